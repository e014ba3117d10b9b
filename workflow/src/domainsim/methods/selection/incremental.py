"""The distance from a fixed test corpus to a training corpus that gains and loses sentences.

Rényi, KL, sUWR and overlap follow from two running sums over the words, so a sentence costs time in
proportion to its length. In the others each word's term depends on the training size too; words with equal
counts on both sides form a cell, and the sum runs over the cells in use.
"""

from math import log2, sqrt
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints, offsets_of
from domainsim.config.measure_options import MeasureOptions
from domainsim.measures.registry import Measure
from domainsim.runtime.compiled import kernel, step

KINDS = ("renyi", "kl", "suwr", "overlap", "js", "skew", "l1", "euclidean", "bhattacharyya")
_RENYI, _KL, _SUWR, _OVERLAP, _JS, _SKEW, _L1, _EUCLIDEAN, _BHATTACHARYYA = range(len(KINDS))
#: A smaller change than this share of the distance is rounding, and counts as a tie.
TIE = 1e-11


class Formula(NamedTuple):
    kind: int
    parameter: float
    epsilon: float
    #: The option that the kind has: Rényi is smoothed, Skew is swapped, or sUWR and overlap count tokens.
    switch: bool


class State(NamedTuple):
    #: Per word: its test frequency, its training count, and its cell at count 0.
    frequencies: Floats
    counts: Ints
    first_cells: Ints
    #: Two running sums; the training tokens; the shared words; the cells in use; the current distance.
    totals: Floats
    #: Per cell its row in `active`, or -1. Per row: the cell, its words, their frequency and their count.
    rows: Ints
    active: Floats


_FIRST, _SECOND, _TOKENS, _SHARED, _CELLS, _DISTANCE = range(6)


def formula_for(measure: Measure, options: MeasureOptions) -> Formula | None:
    """None for a measure that has to be recomputed at each step."""
    if measure.id == "unknown-tokens":
        return Formula(_SUWR, 0.5, options.epsilon, True)
    if (name := measure.id.partition(":")[0]) not in KINDS:
        return None
    parameter = 0.5 if measure.parameter is None else measure.parameter
    if name == "renyi" and parameter > 1:  # its terms span so many magnitudes that a running sum loses them
        return None
    switches = {"renyi": options.renyi_smoothing == "all", "skew": options.skew_direction == "swapped"}
    switch = switches.get(name, options.unknown_unit == "tokens")
    return Formula(KINDS.index(name), parameter, options.epsilon, switch)


def empty_state(formula: Formula, test_counts: Ints, pool_counts: Ints) -> State:
    _, kinds = np.unique(test_counts, return_inverse=True)
    most = np.zeros(kinds.max() + 1, np.int64)
    np.maximum.at(most, kinds, pool_counts * (formula.kind >= _JS))
    first_cells = offsets_of(most + 1)
    state = State(
        frequencies=test_counts / test_counts.sum(),
        counts=np.zeros(len(test_counts), np.int64),
        first_cells=first_cells[kinds],
        totals=np.array([0, 0, 0, 0, 0, np.inf]),
        rows=np.full(first_cells[-1], -1, np.int32),
        active=np.empty((len(test_counts) + 1, 4)),
    )
    _start(formula, state)
    return state


@kernel
def _start(formula: Formula, state: State) -> None:
    for word in range(len(state.counts)):
        _account(formula, state, word, 1)


@kernel
def try_batches(formula: Formula, state: State, words: Ints, bounds: Ints, epsilon: float) -> Flags:
    """Figure 4.1 on the batches between these token offsets: whether each is kept."""
    kept = np.zeros(len(bounds) - 1, np.bool_)
    totals = state.totals
    for batch in range(len(kept)):
        first, second, old = totals[_FIRST], totals[_SECOND], totals[_DISTANCE]
        for token in range(bounds[batch], bounds[batch + 1]):
            _count(formula, state, words[token], 1)
        new = _distance(formula, state)
        kept[batch] = old == np.inf or new < old + epsilon - TIE * max(1.0, abs(old))
        if kept[batch]:
            totals[_DISTANCE] = new
        else:
            for token in range(bounds[batch], bounds[batch + 1]):
                _count(formula, state, words[token], -1)
            totals[_FIRST], totals[_SECOND] = first, second  # so that a rejected batch leaves no rounding
    return kept


@step
def _count(formula: Formula, state: State, word: int, change: int) -> None:
    _account(formula, state, word, -1)
    state.counts[word] += change
    state.totals[_TOKENS] += change
    _account(formula, state, word, 1)


@step
def _account(formula: Formula, state: State, word: int, sign: int) -> None:
    """Put a word, at its present count, into the sums or its cell; or take it out."""
    p, count, totals = state.frequencies[word], state.counts[word], state.totals
    if formula.kind >= _JS:
        _move(state, state.first_cells[word] + count, p, count, sign)
    elif formula.kind == _OVERLAP:
        weight = count if formula.switch else min(count, 1)
        totals[_FIRST] += sign * weight * (p == 0)
        totals[_SECOND] += sign * weight
    elif p > 0:
        totals[_SHARED] += sign * (count > 0)
        if formula.kind == _SUWR:
            weight = p if formula.switch else 1.0
            totals[_FIRST] += sign * weight * (count == 0)
            totals[_SECOND] += sign * weight
        elif formula.kind == _KL:
            totals[_FIRST] += sign * p * log2(p / (count if count else formula.epsilon))
            totals[_SECOND] += sign * p * (count > 0)
        elif count:
            totals[_FIRST] += sign * p * (count / p) ** (1 - formula.parameter)
        else:
            totals[_SECOND] += sign * p * (formula.epsilon / p) ** (1 - formula.parameter)


@step
def _move(state: State, cell: int, p: float, count: int, sign: int) -> None:
    rows, active, n_active = state.rows, state.active, int(state.totals[_CELLS])
    if rows[cell] < 0:
        rows[cell] = n_active
        active[n_active, 0], active[n_active, 1], active[n_active, 2], active[n_active, 3] = cell, 0, p, count
        n_active += 1
    row = rows[cell]
    active[row, 1] += sign
    if active[row, 1] == 0:
        n_active -= 1
        for column in range(4):
            active[row, column] = active[n_active, column]
        rows[int(active[row, 0])] = row
        rows[cell] = -1
    state.totals[_CELLS] = n_active


@step
def _distance(formula: Formula, state: State) -> float:
    first, second, tokens = state.totals[_FIRST], state.totals[_SECOND], state.totals[_TOKENS]
    if formula.kind == _RENYI:
        if not (state.totals[_SHARED] or formula.switch):
            return 52 / (1 - formula.parameter)
        total = first * tokens ** (formula.parameter - 1) + second * formula.switch
        return log2(total) / (formula.parameter - 1)
    if formula.kind == _KL:
        return first + second * log2(tokens)
    if formula.kind < _JS:
        return first / second
    total = 0.0
    for row in range(int(state.totals[_CELLS])):
        total += state.active[row, 1] * _term(formula, state.active[row, 2], state.active[row, 3] / tokens)
    return sqrt(total) if formula.kind >= _EUCLIDEAN else total


@step
def _term(formula: Formula, p: float, q: float) -> float:
    if formula.kind == _L1:
        return abs(p - q)
    if formula.kind == _EUCLIDEAN:
        return (p - q) ** 2
    if formula.kind == _BHATTACHARYYA:
        return (sqrt(p) - sqrt(q)) ** 2 / 2
    if formula.kind == _SKEW and formula.switch:
        p, q = q, p
    mixture = q + formula.parameter * (p - q)
    from_train = q * log2(q / (mixture if mixture > 0 else formula.epsilon)) if q else 0.0
    if formula.kind == _SKEW:
        return from_train
    return formula.parameter * (p * log2(p / mixture) if p else 0.0) + (1 - formula.parameter) * from_train
