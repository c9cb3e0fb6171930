from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from drawodds.columns.tally import NO_HITS, Tally

values = st.integers(-20, 20) | st.sampled_from([1 - 2**63, 2**63 - 1, 10**6])


@given(st.lists(st.lists(values)))
def test_tallies_add_up_as_counters_do(blocks):
    tallies = [Tally(*np.unique(np.array(block, np.int64), return_counts=True)) for block in blocks]
    expected = Counter(value for block in blocks for value in block)
    halves = sum(tallies[::2], NO_HITS) + sum(tallies[1::2], NO_HITS)
    assert halves.hits_by_value() == expected
    assert halves.seen == len(expected)
