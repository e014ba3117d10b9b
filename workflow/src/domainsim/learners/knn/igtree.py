"""IGTree, TiMBL's decision tree: a trie over the features by falling weight.

Training splits the instances by the value of one feature after another, until a node has one class only. Each
node keeps its most frequent class. To classify, follow the query's values down from the root for as long as
there is a child for them, and answer with the last node's class.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import inline, kernel
from domainsim.learners.knn.casebase import CaseBase

# In the parent column: a row that holds no node, and the root.
_FREE = -1
_NO_PARENT = -2
# The columns of `Tree.nodes`.
_PARENT, _VALUE, _CLASS, _CHILDREN = range(4)


class Tree(NamedTuple):
    """An open-addressed hash table with a row per node. The root is row 0.

    A node's hash comes from the values on its path, so the processor can fetch a whole path at once.
    """

    features: Ints  # the place in a query of the feature at each depth
    nodes: Ints
    #: Per row: its best class's count over one more than the node's instances.
    confidences: Floats


def grow_tree(base: CaseBase, weights: Floats, places: Ints) -> Tree:
    """Train an IGTree. `places` says where in a query each feature of the case base is found."""
    order = np.argsort(-weights, kind="stable")
    n_instances = len(base.classes)
    listed = np.empty((1 + len(order) * n_instances, 5), np.int32)  # only the rows in use take up memory
    pending = np.empty((n_instances + 1, 5), np.int32)
    rows, spare = np.arange(n_instances, dtype=np.int32), np.empty(n_instances, np.int32)
    next_place, present = np.zeros((2, base.values.max() + 1), np.int32)
    n_nodes = _list_nodes(base.values, base.classes, order, listed, pending, rows, spare, next_place, present)
    size = 2 << n_nodes.bit_length()
    tree = Tree(places[order], np.full((size, 4), _FREE, np.int32), np.empty(size))
    _hash_nodes(listed[:n_nodes], tree.nodes, tree.confidences, *np.zeros((2, n_nodes), np.int64))
    return tree


@inline
def walk(tree: Tree, query: Ints) -> tuple[int, float]:
    """Return the class and the confidence of the last node that the query reaches."""
    features = tree.features
    nodes = tree.nodes
    node = 0
    path = 0
    for depth in range(len(features)):
        value = query[features[depth]]
        path = _hash(path, value)
        row = path & (len(nodes) - 1)
        while nodes[row, _PARENT] != _FREE and (nodes[row, _PARENT] != node or nodes[row, _VALUE] != value):
            row = (row + 1) & (len(nodes) - 1)
        if nodes[row, _PARENT] == _FREE:
            break
        node = row
        if not nodes[node, _CHILDREN]:
            break
    return nodes[node, _CLASS], tree.confidences[node]


@inline
def _hash(path: int, value: int) -> int:
    """The hash of a path with one more value. The multipliers are arbitrary odd numbers that mix bits."""
    return ((path * 0x1F123BB5 + value + 1) * 0x2545F4914F6CDD1D) >> 32


@kernel
def _hash_nodes(listed: Ints, nodes: Ints, confidences: Floats, rows: Ints, paths: Ints) -> None:
    """Enter the rows of `_list_nodes`, in which a parent comes before its children, in the hash table."""
    size = len(nodes)
    for number in range(len(listed)):
        parent, value, best, best_count, total = listed[number]
        if number:
            paths[number] = _hash(paths[parent], value)
            nodes[rows[parent], _CHILDREN] += 1
        row = paths[number] & (size - 1)
        while nodes[row, _PARENT] != _FREE:
            row = (row + 1) & (size - 1)
        rows[number] = row
        confidences[row] = best_count / (total + 1)
        nodes[row, _PARENT] = rows[parent] if number else _NO_PARENT
        nodes[row, _VALUE] = value
        nodes[row, _CLASS] = best
        nodes[row, _CHILDREN] = 0


@kernel
def _list_nodes(
    values: Ints,
    classes: Ints,
    order: Ints,
    nodes: Ints,
    pending: Ints,
    rows: Ints,
    spare: Ints,
    next_place: Ints,
    present: Ints,
) -> int:
    """Fill `nodes` with (parent, value, best class, its count, all counts), and return their number.

    A node is a stretch of `rows`, and one that has a single class is a leaf. `pending` is a stack of the
    nodes still to be split, as (start, end, depth, parent, value). The other arrays are working space.
    """
    _set_row(pending, 0, (0, len(rows), 0, -1, 0))
    n_nodes, n_pending = 0, 1
    while n_pending:
        n_pending -= 1
        start, end, depth, parent, value = pending[n_pending]
        best, best_count = _best_class(classes, rows, start, end)
        _set_row(nodes, n_nodes, (parent, value, best, best_count, end - start))
        n_nodes += 1
        if depth == len(order) or best_count == end - start:
            continue
        # A stable counting sort of this node's rows by their next value, so classes stay together.
        # `next_place` first counts each value's rows, and then says where its next row goes.
        column = values[order[depth]]
        n_present = 0
        for i in range(start, end):
            spare[i] = rows[i]
            if next_place[column[rows[i]]] == 0:
                present[n_present] = column[rows[i]]
                n_present += 1
            next_place[column[rows[i]]] += 1
        position = start
        for j in range(n_present):
            size = next_place[present[j]]
            _set_row(pending, n_pending, (position, position + size, depth + 1, n_nodes - 1, present[j]))
            n_pending += 1
            next_place[present[j]] = position
            position += size
        for i in range(start, end):
            rows[next_place[column[spare[i]]]] = spare[i]
            next_place[column[spare[i]]] += 1
        for j in range(n_present):
            next_place[present[j]] = 0
    return n_nodes


@inline
def _set_row(table: Ints, row: int, values: tuple[int, int, int, int, int]) -> None:
    table[row, 0], table[row, 1], table[row, 2], table[row, 3], table[row, 4] = values


@inline
def _best_class(classes: Ints, rows: Ints, start: int, end: int) -> tuple[int, int]:
    """Return a node's most frequent class and its count. The rows of a class are adjacent."""
    best = best_count = run = 0
    for i in range(start, end):
        run += 1
        current = classes[rows[i]]
        if i + 1 == end or classes[rows[i + 1]] != current:
            if run > best_count or (run == best_count and current < best):
                best = current
                best_count = run
            run = 0
    return best, best_count
