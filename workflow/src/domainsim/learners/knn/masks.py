"""Find the training rows that matter to a query, whichever of some sets of features is omitted.

A row's mask has a bit for each feature that differs from the query, the heaviest feature being the lowest
bit. Rows with one mask lie at one distance under every set. The nearest row with all features is the
reference: no set's nearest row is further than that one, so few masks are worth keeping.

Like rows are stored together, 64 to a block and 64 blocks to a group. The mask of a block or group has only
the features in which all of its rows differ. If that is out of reach, none of the rows is looked at.
"""

from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of
from domainsim.kernels import lanes
from domainsim.kernels.bits import trailing_zeros
from domainsim.kernels.compiled import inline, kernel
from domainsim.kernels.lanes import LANES

#: What the distance between two rows that differ in all features counts in a rounded distance.
_UNITS = 60_000


class Rows(NamedTuple):
    values: Ints  # block × feature × lane, flattened. The last block is filled up with a repeated row.
    classes: Ints
    #: Each value of each feature has a number, its slot. A feature's last slot is for all unseen values.
    first_slots: Ints
    #: Slot × group: a bit for each block that has the slot.
    holders: Ints
    #: Each feature's weight in units, rounded down, and what a distance of 1 counts in units.
    weights: Ints
    unit: float
    #: Scratch: the query's values and slots, each group's mask, and the masks of one block's rows.
    query: Ints
    slots: Ints
    group_masks: Ints
    row_masks: Ints
    #: Per block that `find_reference` opened: the query's stamp plus the nearest row's distance in units.
    #: Stamps rise by more than any distance, so what earlier queries left here rules out nothing.
    nearest: Ints
    stamp: Ints


class Kept(NamedTuple):
    """The masks that a scan has kept, and the classes that their rows have."""

    sizes: Ints  # the number of each, at `MASKS` and `CLASSES`
    masks: Ints
    classes: Ints
    #: Each mask's and each class's place among those kept, or -1, and the number of rows at two such places.
    mask_places: Ints
    class_places: Ints
    counts: Ints


MASKS, CLASSES = range(2)


def like_together(values: Ints, weights: Floats, n_values: Ints) -> Ints:
    """Order instances so that like ones are adjacent, first by heavy features with few values."""
    return np.lexsort([values[feature] for feature in np.argsort(weights / n_values)])


def index_rows(values: Ints, classes: Ints, weights: Floats, n_values: Ints) -> Rows:
    """Index a row of 16-bit values per feature, heaviest first. In a query, `n_values` means unseen."""
    order = like_together(values, weights, n_values)
    padded = np.pad(order, (0, -len(order) % LANES), "edge")
    blocks = lanes.aligned(values.take(padded, axis=1).reshape(len(values), -1, LANES).transpose(1, 0, 2))
    first_slots = offsets_of(n_values + 1)
    n_groups = lanes.whole_vectors(len(blocks)) // LANES
    holders = np.zeros((first_slots[-1], n_groups), np.int64)
    _note_holders(blocks, first_slots, holders)
    unit = _UNITS / max(float(weights.sum()), 1e-9)
    return Rows(
        values=blocks.ravel(),
        classes=classes[order],
        first_slots=first_slots,
        holders=holders,
        weights=(weights * unit).astype(np.uint16),
        unit=unit,
        query=np.empty(len(values), np.uint16),
        slots=np.empty(len(values), np.int64),
        group_masks=lanes.zeros(lanes.whole_vectors(n_groups)),
        row_masks=lanes.zeros(LANES),
        nearest=np.zeros(len(blocks), np.int64),
        stamp=np.zeros(1, np.int64),
    )


@kernel
def _note_holders(blocks: Ints, first_slots: Ints, holders: Ints) -> None:
    for block in range(len(blocks)):
        for feature in range(blocks.shape[1]):
            for lane in range(LANES):
                slot = first_slots[feature] + blocks[block, feature, lane]
                holders[slot, block // LANES] |= 1 << block % LANES


def nothing_kept(rows: Rows, n_classes: int) -> Kept:
    n_masks = 1 << len(rows.query)
    most = min(n_masks, len(rows.classes))
    return Kept(
        sizes=np.zeros(2, np.int64),
        masks=np.empty(most, np.int64),
        classes=np.empty(n_classes, np.int64),
        mask_places=np.full(n_masks, -1, np.int32),
        class_places=np.full(n_classes, -1, np.int32),
        counts=np.zeros((most, n_classes), np.int32),
    )


@inline
def start_query(rows: Rows, kept: Kept, query: Ints) -> None:
    """Forget what was kept, and find the groups' masks."""
    for place in range(kept.sizes[MASKS]):
        kept.mask_places[kept.masks[place]] = -1
        for column in range(kept.sizes[CLASSES]):
            kept.counts[place, column] = 0
    for column in range(kept.sizes[CLASSES]):
        kept.class_places[kept.classes[column]] = -1
    kept.sizes[MASKS] = kept.sizes[CLASSES] = 0

    rows.stamp[0] += lanes.FULL + 1
    masks = rows.group_masks
    for group in range(len(masks)):
        masks[group] = 0
    for feature in range(len(query)):
        rows.query[feature] = query[feature]
        slot = rows.slots[feature] = rows.first_slots[feature] + query[feature]
        holders = rows.holders[slot]
        for group in range(len(holders)):
            masks[group] |= (holders[group] == 0) << feature


@inline
def find_reference(rows: Rows, distances: Floats, first_group: int) -> tuple[int, int]:
    """Return the mask and the group of the nearest row, up to rounding. Start at `first_group`."""
    n_groups = rows.holders.shape[1]
    reference = (1 << len(rows.query)) - 1  # no row is further than one that differs in everything
    its_group = first_group
    least = lanes.FULL
    for turn in range(first_group, first_group + n_groups):
        group = turn if turn < n_groups else turn - n_groups
        if distances[rows.group_masks[group]] >= distances[reference]:
            continue
        at_best = _distances(rows, _block_masks(rows, group))
        blocks = _real(len(rows.classes), group, LANES) & ~lanes.at_least(at_best, lanes.repeat(least))
        while blocks:
            block = group * LANES + trailing_zeros(blocks)
            of_rows = _row_distances(rows, block)
            blocks &= blocks - 1  # clears the lowest bit
            nearest = lanes.FULL - lanes.largest(lanes.subtract(lanes.repeat(lanes.FULL), of_rows))
            rows.nearest[block] = rows.stamp[0] + nearest
            if nearest < least:
                least = nearest
                _row_masks(rows, block)
                reference = int(rows.row_masks[trailing_zeros(lanes.at_least(lanes.repeat(least), of_rows))])
                its_group = group
                blocks &= ~lanes.at_least(at_best, lanes.repeat(least))
    return reference, its_group


@inline
def scan(rows: Rows, kept: Kept, reference: int, distance: float, omittable: int, n_omitted: int) -> None:
    """Keep every mask that is within `distance` once it loses `n_omitted` of the bits in `omittable`.

    Omitting a feature in which the reference differs too brings both nearer alike, and does not count.
    """
    reach = int(min(distance * rows.unit + 1, lanes.FULL))
    omittable &= ~reference
    too_far = rows.stamp[0] + reach  # for a row with all its features, whichever set is omitted
    heaviest = omittable
    for _ in range(n_omitted):
        too_far += rows.weights[trailing_zeros(heaviest)] if heaviest else 0
        heaviest &= heaviest - 1
    n_rows = len(rows.classes)
    first_new = kept.sizes[MASKS]
    for part in range(len(rows.group_masks) // LANES):
        groups = _in_reach(rows, lanes.load(rows.group_masks, part * LANES), omittable, n_omitted, reach)
        groups &= _real(n_rows, part, LANES * LANES)
        while groups:
            group = part * LANES + trailing_zeros(groups)
            groups &= groups - 1
            blocks = _in_reach(rows, _block_masks(rows, group), omittable, n_omitted, reach)
            blocks &= _real(n_rows, group, LANES)
            while blocks:
                block = group * LANES + trailing_zeros(blocks)
                blocks &= blocks - 1
                if rows.nearest[block] > too_far:
                    continue
                near = _in_reach(rows, _row_masks(rows, block), omittable, n_omitted, reach)
                _keep(rows, kept, block, near & _real(n_rows, block, 1), first_new)


@inline
def _real(n_rows: int, vector: int, rows_per_lane: int) -> int:
    """Return a bit for each lane of a vector of rows, blocks or groups that is not mere padding."""
    n_left = (n_rows + rows_per_lane - 1) // rows_per_lane - vector * LANES
    return -1 if n_left >= LANES else (1 << n_left) - 1


@inline
def _block_masks(rows: Rows, group: int) -> lanes.Lanes:
    masks = lanes.repeat(0)
    for feature in range(len(rows.slots)):
        lacking = ~rows.holders[rows.slots[feature], group]
        masks = lanes.add(masks, lanes.where(lacking, lanes.repeat(1 << feature)))
    return masks


@inline
def _row_masks(rows: Rows, block: int) -> lanes.Lanes:
    """Return the masks of a block's rows, and leave them in `rows.row_masks` too."""
    masks = lanes.repeat(0)
    for feature in range(len(rows.query)):
        theirs = lanes.load(rows.values, (block * len(rows.query) + feature) * LANES)
        differs = lanes.differing(theirs, lanes.repeat(rows.query[feature]))
        masks = lanes.add(masks, lanes.bitwise_and(differs, lanes.repeat(1 << feature)))
    lanes.store(rows.row_masks, 0, masks)
    return masks


@inline
def _row_distances(rows: Rows, block: int) -> lanes.Lanes:
    distances = lanes.repeat(0)
    for feature in range(len(rows.query)):
        theirs = lanes.load(rows.values, (block * len(rows.query) + feature) * LANES)
        differs = lanes.differing(theirs, lanes.repeat(rows.query[feature]))
        distances = lanes.add(distances, lanes.bitwise_and(differs, lanes.repeat(rows.weights[feature])))
    return distances


@inline
def _distances(rows: Rows, masks: lanes.Lanes) -> lanes.Lanes:
    distances = lanes.repeat(0)
    for feature in range(len(rows.weights)):
        differs = lanes.differing(lanes.bitwise_and(masks, lanes.repeat(1 << feature)), lanes.repeat(0))
        distances = lanes.add(distances, lanes.bitwise_and(differs, lanes.repeat(rows.weights[feature])))
    return distances


@inline
def _in_reach(rows: Rows, masks: lanes.Lanes, omittable: int, n_omitted: int, reach: int) -> int:
    """Return a bit for each mask that is in reach if its heaviest `omittable` features are omitted."""
    left = lanes.bitwise_and(masks, lanes.repeat(omittable))
    fixed = lanes.subtract(masks, left)
    for _ in range(n_omitted):
        left = lanes.bitwise_and(left, lanes.subtract(left, lanes.repeat(1)))
    return int(lanes.at_least(lanes.repeat(reach), _distances(rows, lanes.add(fixed, left))))


@inline
def _keep(rows: Rows, kept: Kept, block: int, near: int, first_new: int) -> None:
    """Count a block's near rows. The masks before `first_new` got all their rows in an earlier scan."""
    while near:
        lane = trailing_zeros(near)
        near &= near - 1
        mask = rows.row_masks[lane]
        label = rows.classes[block * LANES + lane]
        if kept.mask_places[mask] < 0:
            kept.mask_places[mask] = kept.sizes[MASKS]
            kept.masks[kept.sizes[MASKS]] = mask
            kept.sizes[MASKS] += 1
        if kept.class_places[label] < 0:
            kept.class_places[label] = kept.sizes[CLASSES]
            kept.classes[kept.sizes[CLASSES]] = label
            kept.sizes[CLASSES] += 1
        kept.counts[kept.mask_places[mask], kept.class_places[label]] += kept.mask_places[mask] >= first_new
