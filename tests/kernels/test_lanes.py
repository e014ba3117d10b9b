import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from domainsim.kernels import lanes
from domainsim.kernels.lanes import FULL, LANES


@numba.njit
def every_operation(values, bits, out):
    x, y = lanes.load(values, 1), lanes.load(values, 1 + LANES)
    lanes.store(out[0], 0, lanes.add(x, y))
    lanes.store(out[1], 0, lanes.subtract(x, y))
    lanes.store(out[2], 0, lanes.bitwise_and(x, y))
    lanes.store(out[3], 0, lanes.minimum(x, y))
    lanes.store(out[4], 0, lanes.maximum(x, y))
    lanes.store(out[5], 0, lanes.differing(x, y))
    lanes.store(out[6], 0, lanes.where(bits, x))
    lanes.store(out[7], 0, lanes.repeat(values[0]))
    return lanes.largest(x), lanes.at_least(x, y)


def flags_of(bits):
    return [bool(bits >> lane & 1) for lane in range(LANES)]


@given(st.integers(0, 10**6), st.integers(-(2**63), 2**63 - 1))
def test_every_operation_equals_numpy(seed, bits):
    random = np.random.default_rng(seed)
    values = random.choice(random.integers(FULL + 1, size=5, dtype=np.uint16), 1 + 2 * LANES)
    x, y = values[1:].reshape(2, LANES)
    out = lanes.aligned(np.zeros((8, LANES)))
    largest, at_least = every_operation(values, bits, out)
    expected = [x + y, x - y, x & y, np.minimum(x, y), np.maximum(x, y), FULL * (x != y), x * flags_of(bits)]
    assert (out[:7] == expected).all()
    assert (out[7] == values[0]).all()
    assert largest == x.max()
    assert flags_of(at_least) == (x >= y).tolist()
