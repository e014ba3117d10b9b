"""From scores to a choice: leave out duplicates and the target's own text, and fill a budget, best first.

All of this takes about 20 bytes for each row of the pool. So arrays are sorted in place, with a row's number
in the low bits of its key, where `argsort` would need a second array.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from domainsim.arrays import Flags, Floats, Ints
from domainsim.errors import DomainsimError
from domainsim.kernels.compiled import kernel
from domainsim.methods.selection.keywords import TELLING_TOKENS
from domainsim.methods.selection.score_file import ScoreFile

#: What an amount can be asked for in.
AMOUNTS = ("rows", "sentences", "tokens")
#: Why a row is not on offer, if it is not.
ELIGIBLE, EMPTY, OWN_TEXT, DUPLICATE = range(4)
MAX_GROUPS = 10_000
_ROW_BITS = 32


class Groups(NamedTuple):
    """The values of a field. Those after the first `MAX_GROUPS` share the name "(others)"."""

    names: list[str]
    #: For each row, its place in `names`.
    ids: Ints


def groups_of(values: Iterable[Any]) -> Groups:
    """Number the values in some Arrow arrays of strings, in the order in which they first occur."""
    numbers: dict[str, int] = {}
    ids = bytearray()
    for array in values:
        encoded = array.dictionary_encode()
        places = [
            numbers.setdefault(
                name if len(numbers) < MAX_GROUPS or name in numbers else "(others)", len(numbers)
            )
            for name in encoded.dictionary.to_pylist()
        ]
        ids += np.array(places, np.int16)[encoded.indices.to_numpy()].tobytes()
    return Groups(list(numbers), np.frombuffer(ids, np.int16))


class Ranked(NamedTuple):
    #: For each row of the pool. `states` has `ELIGIBLE` or the reason why not.
    scores: Floats
    tokens: Ints
    states: Ints
    #: The eligible rows, best first. Of two with the same score, the earlier comes first.
    order: Ints


def rank_rows(file: ScoreFile, target_tokens: int | None) -> Ranked:
    """`target_tokens` is None if the target's own text has been taken out of the pool already."""
    if file.n_rows >= 2**_ROW_BITS:
        raise DomainsimError(
            f"the pool has over {2**_ROW_BITS:,} rows, which is the limit. Give a part of it."
        )
    scores, tokens = file.column("score"), file.column("tokens")
    states = np.where(tokens > 0, np.uint8(ELIGIBLE), np.uint8(EMPTY))

    keys = file.column("fingerprint")
    _number_keys(keys)
    keys.sort()
    _flag_duplicates(keys, scores, tokens, states)
    if target_tokens is not None:
        states[_own_rows(file, tokens, states, target_tokens)] = OWN_TEXT

    order = keys[: _keys_by_score(scores.view(np.int32), states, keys)]
    order.sort()
    order &= 2**_ROW_BITS - 1
    return Ranked(scores, tokens, states, order)


def _own_rows(file: ScoreFile, tokens: Ints, states: Ints, target_tokens: int) -> Ints:
    """Return the rows of which half, or one telling sentence, is in the target.

    Unrelated texts share rows such as "Thank you." So short ones count only if, with the others, they make up
    half of the target or of the pool.
    """
    found, start = [np.empty((2, 0), np.int64)], 0
    for batch in file.batches("shared"):
        shared = batch["shared"].to_numpy()
        half_or_more = 2 * shared >= np.clip(tokens[start : start + len(shared)], 1, target_tokens)
        found.append(np.stack([start + np.flatnonzero(half_or_more), shared[half_or_more]]))
        start += len(shared)
    rows, shared = np.concatenate(found, axis=1)
    pool_tokens = tokens.sum(where=states == ELIGIBLE)
    holds_target = 2 * shared[states[rows] == ELIGIBLE].sum() >= min(target_tokens, pool_tokens)
    return rows if holds_target else rows[shared >= TELLING_TOKENS]


def fill_budget(
    order: Ints,
    tokens: Ints,
    sentences: Ints | None,
    budget: Mapping[str, int],
    strata: Groups | None = None,
    may_skip: bool = True,
) -> Flags:
    """Flag the first rows of `order` that fit in the budget, which has some of the `AMOUNTS`.

    Each stratum gets the share of the budget that it has of the pool's rows with text. At a row that does not
    fit, the choice goes on with the next if it `may_skip`, and otherwise ends for that stratum.
    """
    ids = strata.ids if strata else np.zeros(len(tokens), np.int16)
    sentences = tokens if sentences is None else sentences
    quotas = totals(ids, len(strata.names) if strata else 1, tokens > 0, sentences, tokens)
    for place, name in enumerate(AMOUNTS):
        if name in budget:
            quotas[:, place] = _shared_out(budget[name], quotas[:, place])
    return _take(order, ids, sentences, tokens, quotas, may_skip)


def _shared_out(amount: int, sizes: Ints) -> list[int]:
    """Share out a whole number by the largest remainders."""
    total = max(1, int(sizes.sum()))
    parts = [divmod(min(amount, total) * size, total) for size in sizes.tolist()]
    shares = [whole for whole, _ in parts]
    for place in sorted(range(len(parts)), key=lambda place: -parts[place][1])[
        : min(amount, total) - sum(shares)
    ]:
        shares[place] += 1
    return shares


@kernel
def totals(ids: Ints, n_groups: int, flags: Flags, sentences: Ints, tokens: Ints) -> Ints:
    """Return each group's `AMOUNTS` in the flagged rows. `bincount` would copy the arrays."""
    sums = np.zeros((n_groups, 3), np.int64)
    for row in range(len(ids)):
        if flags[row]:
            sums[ids[row], 0] += 1
            sums[ids[row], 1] += sentences[row]
            sums[ids[row], 2] += tokens[row]
    return sums


@kernel
def _take(order: Ints, ids: Ints, sentences: Ints, tokens: Ints, quotas: Ints, may_skip: bool) -> Flags:
    chosen = np.zeros(len(ids), np.bool_)
    for row in order:
        group = ids[row]
        if quotas[group, 0] > 0 and quotas[group, 1] >= sentences[row] and quotas[group, 2] >= tokens[row]:
            chosen[row] = True
            quotas[group, 0] -= 1
            quotas[group, 1] -= sentences[row]
            quotas[group, 2] -= tokens[row]
        elif not may_skip:
            quotas[group, 0] = 0
    return chosen


@kernel
def _number_keys(keys: Ints) -> None:
    for row in range(len(keys)):
        keys[row] = keys[row] >> _ROW_BITS << _ROW_BITS | row


@kernel
def _flag_duplicates(keys: Ints, scores: Floats, tokens: Ints, states: Ints) -> None:
    """A row repeats an earlier one if 32 bits of their fingerprints, their scores and their lengths agree."""
    start = 0
    for place in range(len(keys)):
        if keys[place] >> _ROW_BITS != keys[start] >> _ROW_BITS:
            start = place
        row = keys[place] & 2**_ROW_BITS - 1
        for other in range(start, place if states[row] == ELIGIBLE else start):
            earlier = keys[other] & 2**_ROW_BITS - 1
            if scores[earlier] == scores[row] and tokens[earlier] == tokens[row]:
                states[row] = DUPLICATE
                break


@kernel
def _keys_by_score(score_bits: Ints, states: Ints, keys: Ints) -> int:
    """Write a key for each eligible row that sorts higher scores first, and return how many there are."""
    n_keys = 0
    for row in range(len(states)):
        if states[row] == ELIGIBLE:
            # As whole numbers, the bits of floats sort as the floats do, but for the negative ones.
            bits = np.int64(score_bits[row])
            rising = bits ^ 0x7FFFFFFF if bits < 0 else bits
            keys[n_keys] = ~rising << _ROW_BITS | row
            n_keys += 1
    return n_keys
