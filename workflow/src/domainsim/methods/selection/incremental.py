"""The distance from a fixed test corpus to a training corpus that gains and loses sentences.

A word's training frequency q is its count over the training size N. A new sentence changes few counts, but it
changes N, and with it every q. There are two ways around adding up all words again.

**Running sums.** In Rényi, KL, sUWR and overlap, N can be taken out of the sum. What is left is two sums over
counts, in which a sentence changes only the terms of its own words:

    measure  main sum                        side sum                    distance
    KL       Σ p·log(p/count), with ε for 0  Σ p, count > 0              main + side·log N
    Rényi    Σ p·(count/p)^(1−α), count > 0  Σ p·(ε/p)^(1−α), count = 0  log(main·N^(α−1) + side) / (α − 1)
    sUWR     weight of unknown test words    weight of all test words    main / side
    overlap  as sUWR, with test and training swapped

Rényi's side sum counts only with smoothing.

**Cells.** In the other measures N stays inside each term. But words with the same test count and the same
training count have the same term. They form a cell, and the sum runs over the few cells that hold a word.
"""

from math import log2, sqrt
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints, offsets_of
from domainsim.kernels.compiled import inline, kernel
from domainsim.measures import terms
from domainsim.measures.divergences import DISJOINT_BITS
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import Measure

#: The measures that have an incremental form: first those with running sums, then those with cells.
KINDS = ("renyi", "kl", "suwr", "overlap", "js", "skew", "l1", "euclidean", "bhattacharyya")
_RENYI, _KL, _SUWR, _OVERLAP, _JS, _SKEW, _L1, _EUCLIDEAN, _BHATTACHARYYA = range(len(KINDS))
_FIRST_WITH_CELLS = _JS
#: A smaller change than this share of the distance is rounding, and counts as a tie.
TIE = 1e-11

# The places in `State.totals`, and the columns of `State.cells`.
_MAIN_SUM, _SIDE_SUM, _N_TOKENS, _N_SHARED_WORDS, _N_CELLS, _DISTANCE = range(6)
_CELL_ID, _N_WORDS, _TEST_FREQUENCY, _TRAINING_COUNT = range(4)
_N_CELL_COLUMNS = 4

_kl_term = inline(terms.kl_term)
_mixture = inline(terms.mixture)
_absolute_gap = inline(terms.absolute_gap)
_squared_gap = inline(terms.squared_gap)
_squared_root_gap = inline(terms.squared_root_gap)
_word_weight = inline(terms.word_weight)
_unknown_term = inline(terms.unknown_term)


class Formula(NamedTuple):
    """A measure and its options as plain numbers, which a kernel can read."""

    #: The measure's place in `KINDS`.
    kind: int
    parameter: float
    epsilon: float
    #: Rényi gives ε to the words that training lacks.
    smoothed: bool
    #: Skew has test and training the other way round.
    swapped: bool
    #: sUWR and overlap count tokens, not types.
    by_tokens: bool


class State(NamedTuple):
    """The training corpus so far, in the form that its distance is computed from."""

    #: Per word: its test frequency, its training count, and the id of its cell at count 0.
    frequencies: Floats
    counts: Ints
    first_cells: Ints
    totals: Floats
    #: Per cell id: its row in `cells`, or -1 if it holds no word.
    cell_rows: Ints
    #: The first `totals[_N_CELLS]` rows are the cells that hold a word.
    cells: Floats

    @property
    def distance(self) -> float:
        """The distance to the batches kept so far, which is infinite before the first."""
        return float(self.totals[_DISTANCE])


def formula_for(measure: Measure, options: MeasureOptions) -> Formula | None:
    """Return the measure's incremental form, or None if it has to be recomputed at each step."""
    name = "suwr" if measure.name == "unknown-tokens" else measure.name
    parameter = 0.5 if measure.parameter is None else measure.parameter
    if name not in KINDS:
        return None
    if name == "renyi" and parameter > 1:  # its terms span so many magnitudes that a running sum loses them
        return None
    return Formula(
        kind=KINDS.index(name),
        parameter=parameter,
        epsilon=options.epsilon,
        smoothed=options.renyi_smoothing == "all",
        swapped=options.skew_direction == "swapped",
        by_tokens=options.unknown_unit == "tokens" or measure.name == "unknown-tokens",
    )


def empty_state(formula: Formula, test_counts: Ints, pool_counts: Ints) -> State:
    """The state before any sentence is kept. Both arrays have a count for each word of the vocabulary."""
    # Words with one test count share a run of cell ids, with an id for each training count they can reach.
    distinct_counts, run_of_word = np.unique(test_counts, return_inverse=True)
    highest_counts = np.zeros(len(distinct_counts), np.int64)
    if formula.kind >= _FIRST_WITH_CELLS:
        np.maximum.at(highest_counts, run_of_word, pool_counts)
    run_starts = offsets_of(highest_counts + 1)

    totals = np.zeros(_DISTANCE + 1)
    totals[_DISTANCE] = np.inf
    state = State(
        frequencies=test_counts / test_counts.sum(),
        counts=np.zeros(len(test_counts), np.int64),
        first_cells=run_starts[run_of_word],
        totals=totals,
        cell_rows=np.full(run_starts[-1], -1, np.int32),
        cells=np.empty((len(test_counts) + 1, _N_CELL_COLUMNS)),
    )
    _enter_all_words(formula, state)
    return state


@kernel
def _enter_all_words(formula: Formula, state: State) -> None:
    for word in range(len(state.counts)):
        _update_sums(formula, state, word, 1)


@kernel
def try_batches(formula: Formula, state: State, words: Ints, bounds: Ints, epsilon: float) -> Flags:
    """Run Figure 4.1 on the batches between these token offsets, and return whether each is kept.

    `epsilon` is the figure's: how much further away a batch may take the training corpus and still be kept.
    """
    kept = np.zeros(len(bounds) - 1, np.bool_)
    totals = state.totals
    for batch in range(len(kept)):
        old_main_sum = totals[_MAIN_SUM]
        old_side_sum = totals[_SIDE_SUM]
        old = totals[_DISTANCE]
        for token in range(bounds[batch], bounds[batch + 1]):
            _change_count(formula, state, words[token], 1)
        new = _distance(formula, state)
        kept[batch] = old == np.inf or new < old + epsilon - TIE * max(1.0, abs(old))
        if kept[batch]:
            totals[_DISTANCE] = new
        else:
            for token in range(bounds[batch], bounds[batch + 1]):
                _change_count(formula, state, words[token], -1)
            # Restore the sums exactly, so that a rejected batch leaves no rounding error behind.
            totals[_MAIN_SUM] = old_main_sum
            totals[_SIDE_SUM] = old_side_sum
    return kept


@inline
def _change_count(formula: Formula, state: State, word: int, change: int) -> None:
    _update_sums(formula, state, word, -1)
    state.counts[word] += change
    state.totals[_N_TOKENS] += change
    _update_sums(formula, state, word, 1)


@inline
def _update_sums(formula: Formula, state: State, word: int, sign: int) -> None:
    """Put a word, at its present count, into the running sums or its cell (sign 1); or take it out (-1)."""
    p = state.frequencies[word]
    count = state.counts[word]
    totals = state.totals
    if formula.kind >= _FIRST_WITH_CELLS:
        _update_cell(state, state.first_cells[word] + count, p, count, sign)
    elif formula.kind == _OVERLAP:
        weight = _word_weight(float(count), formula.by_tokens)
        totals[_MAIN_SUM] += sign * _unknown_term(weight, p)
        totals[_SIDE_SUM] += sign * weight
    elif p > 0:
        totals[_N_SHARED_WORDS] += sign * (count > 0)
        if formula.kind == _SUWR:
            weight = _word_weight(p, formula.by_tokens)
            totals[_MAIN_SUM] += sign * _unknown_term(weight, count)
            totals[_SIDE_SUM] += sign * weight
        elif formula.kind == _KL:
            totals[_MAIN_SUM] += sign * _kl_term(p, count, formula.epsilon)
            totals[_SIDE_SUM] += sign * p * (count > 0)
        # Rényi has its own algebra here: N is taken out of the terms with a count, but is no part of ε.
        # The tests hold the result to `divergences.renyi`.
        elif count > 0:
            totals[_MAIN_SUM] += sign * p * (count / p) ** (1 - formula.parameter)
        else:
            totals[_SIDE_SUM] += sign * p * (formula.epsilon / p) ** (1 - formula.parameter)


@inline
def _update_cell(state: State, cell_id: int, p: float, count: int, sign: int) -> None:
    """Add a word to a cell (sign 1) or remove one (-1), and keep the cells in use in the first rows."""
    cell_rows = state.cell_rows
    cells = state.cells
    n_cells = int(state.totals[_N_CELLS])
    if cell_rows[cell_id] < 0:
        cell_rows[cell_id] = n_cells
        cells[n_cells, _CELL_ID] = cell_id
        cells[n_cells, _N_WORDS] = 0
        cells[n_cells, _TEST_FREQUENCY] = p
        cells[n_cells, _TRAINING_COUNT] = count
        n_cells += 1
    row = cell_rows[cell_id]
    cells[row, _N_WORDS] += sign
    if cells[row, _N_WORDS] == 0:  # the last cell in use takes over the empty one's row
        n_cells -= 1
        for column in range(_N_CELL_COLUMNS):
            cells[row, column] = cells[n_cells, column]
        cell_rows[int(cells[row, _CELL_ID])] = row
        cell_rows[cell_id] = -1
    state.totals[_N_CELLS] = n_cells


@inline
def _distance(formula: Formula, state: State) -> float:
    main_sum = state.totals[_MAIN_SUM]
    side_sum = state.totals[_SIDE_SUM]
    n_tokens = state.totals[_N_TOKENS]
    if formula.kind == _RENYI:
        if state.totals[_N_SHARED_WORDS] == 0 and not formula.smoothed:
            return DISJOINT_BITS / (1 - formula.parameter)
        total = main_sum * n_tokens ** (formula.parameter - 1) + side_sum * formula.smoothed
        return log2(total) / (formula.parameter - 1)
    if formula.kind == _KL:
        return main_sum + side_sum * log2(n_tokens)
    if formula.kind in (_SUWR, _OVERLAP):
        return main_sum / side_sum

    total = 0.0
    for row in range(int(state.totals[_N_CELLS])):
        p = state.cells[row, _TEST_FREQUENCY]
        q = state.cells[row, _TRAINING_COUNT] / n_tokens
        total += state.cells[row, _N_WORDS] * _cell_term(formula, p, q)
    return sqrt(total) if formula.kind in (_EUCLIDEAN, _BHATTACHARYYA) else total


@inline
def _cell_term(formula: Formula, p: float, q: float) -> float:
    """What each word of a cell adds to the sum."""
    if formula.kind == _L1:
        return _absolute_gap(p, q)
    if formula.kind == _EUCLIDEAN:
        return _squared_gap(p, q)
    if formula.kind == _BHATTACHARYYA:
        return _squared_root_gap(p, q) / 2
    if formula.kind == _SKEW and formula.swapped:
        p, q = q, p
    mixed = _mixture(p, q, formula.parameter)
    from_train = _kl_term(q, mixed, formula.epsilon) if q else 0.0
    if formula.kind == _SKEW:
        return from_train
    from_test = _kl_term(p, mixed, formula.epsilon) if p else 0.0
    return formula.parameter * from_test + (1 - formula.parameter) * from_train
