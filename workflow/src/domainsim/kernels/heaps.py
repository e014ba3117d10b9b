"""A heap in an array, for kernels. Numba's `heapq` takes seconds to compile.

The heap holds numbers, which index an array of scores. The highest score is on top, and among equal scores
the lowest number. Numbers that are sorted in that order already form a heap.
"""

from domainsim.arrays import Floats, Ints
from domainsim.kernels.compiled import inline


@inline
def sink_top(heap: Ints, scores: Floats) -> None:
    """Restore the heap after the score of its top has changed."""
    place, child = 0, 1
    while child < len(heap):
        if child + 1 < len(heap) and _is_above(heap[child + 1], heap[child], scores):
            child += 1
        if _is_above(heap[place], heap[child], scores):
            break
        heap[place], heap[child] = heap[child], heap[place]
        place, child = child, 2 * child + 1


@inline
def _is_above(first: int, second: int, scores: Floats) -> bool:
    return bool(scores[first] > scores[second] or (scores[first] == scores[second] and first < second))
