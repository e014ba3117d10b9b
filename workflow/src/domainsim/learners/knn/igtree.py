"""IGTree: a trie over the features by falling weight, with the best class at every node."""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.compiled import kernel, step
from domainsim.learners.knn.casebase import CaseBase

_FREE = -1


class Tree(NamedTuple):
    """The edges are an open-addressed hash table with rows (parent, value, child). The root is node 0."""

    features: Ints  # the place in a query of the feature at each depth
    edges: Ints
    #: Per node: its best class, and that class's count over one more than the node's instances.
    classes: Ints
    confidences: Floats


NO_TREE = Tree(np.empty(0, np.int64), np.empty((0, 3), np.int32), np.empty(0, np.int32), np.empty(0))


def grow_tree(base: CaseBase, weights: Floats, places: Ints) -> Tree:
    """`places` says where in a query each feature of the case base is found."""
    order = np.argsort(-weights, kind="stable")
    nodes = _nodes(base.values, base.classes, order)
    return Tree(
        places[order], _hash_edges(nodes), nodes[:, 2].astype(np.int32), nodes[:, 3] / (nodes[:, 4] + 1)
    )


@step
def walk(tree: Tree, query: Ints) -> int:
    """The last node that the query reaches."""
    features, edges, node = tree.features, tree.edges, 0
    for depth in range(len(features)):
        value = query[features[depth]]
        slot = _hash(node, value) & (len(edges) - 1)
        while edges[slot, 0] != node or edges[slot, 1] != value:
            if edges[slot, 0] == _FREE:
                return node
            slot = (slot + 1) & (len(edges) - 1)
        node = edges[slot, 2]
    return node


@step
def _hash(node: int, value: int) -> int:
    return ((node * 0x1F123BB5 + value) * 0x2545F4914F6CDD1D) >> 32


@kernel
def _hash_edges(nodes: Ints) -> Ints:
    size = 4
    while size < 3 * len(nodes):
        size *= 2
    edges = np.full((size, 3), _FREE, np.int32)
    for child in range(1, len(nodes)):
        slot = _hash(nodes[child, 0], nodes[child, 1]) & (size - 1)
        while edges[slot, 0] != _FREE:
            slot = (slot + 1) & (size - 1)
        edges[slot, 0], edges[slot, 1], edges[slot, 2] = nodes[child, 0], nodes[child, 1], child
    return edges


@kernel
def _nodes(values: Ints, classes: Ints, order: Ints) -> Ints:
    """Rows (parent, value, best class, its count, all counts). A node of one class is a leaf."""
    rows = np.arange(len(classes))
    spare = np.empty_like(rows)
    free = np.zeros(values.max() + 1, np.int64)
    present = np.empty_like(free)
    nodes = [(0, 0, 0, 0, 0)][:0]
    pending = [(0, len(rows), 0, -1, 0)]
    while pending:
        start, end, depth, parent, value = pending.pop()
        best, most = _best_class(classes, rows, start, end)
        nodes.append((parent, value, best, most, end - start))
        if depth == len(order) or most == end - start:
            continue
        # A stable counting sort of this node's rows by their next value, so classes stay together.
        column = values[order[depth]]
        n_present = 0
        for i in range(start, end):
            spare[i] = rows[i]
            if free[column[rows[i]]] == 0:
                present[n_present] = column[rows[i]]
                n_present += 1
            free[column[rows[i]]] += 1
        position = start
        for j in range(n_present):
            size = free[present[j]]
            pending.append((position, position + size, depth + 1, len(nodes) - 1, present[j]))
            free[present[j]] = position
            position += size
        for i in range(start, end):
            rows[free[column[spare[i]]]] = spare[i]
            free[column[spare[i]]] += 1
        for j in range(n_present):
            free[present[j]] = 0
    return np.array(nodes)


@step
def _best_class(classes: Ints, rows: Ints, start: int, end: int) -> tuple[int, int]:
    """The class and length of the longest run, since the rows of a class are adjacent."""
    best = most = run = 0
    for i in range(start, end):
        run += 1
        current = classes[rows[i]]
        if i + 1 == end or classes[rows[i + 1]] != current:
            if run > most or (run == most and current < best):
                best, most = current, run
            run = 0
    return best, most
