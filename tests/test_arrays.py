from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from domainsim.arrays import count_distinct


@given(st.lists(st.integers(0, 9)) | st.lists(st.integers(0, 2**31 - 1)))
def test_counting_by_tally_or_by_sort_gives_the_distinct_numbers_in_order(numbers):
    distinct, counts = count_distinct(np.array(numbers, np.int32))
    assert list(zip(distinct, counts, strict=True)) == sorted(Counter(numbers).items())
    assert distinct.dtype == np.int32
