"""The per-word terms against their plain twins, on arrays and on single numbers."""

import subprocess
import sys
from math import log2, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domainsim.measures import terms

#: Each term, and the same with `math` and `if`.
TWINS = {
    "kl": (lambda p, q: terms.kl_term(p, q, 1e-9), lambda p, q: p * (log2(p) - log2(q if q else 1e-9))),
    "mixture": (lambda p, q: terms.mixture(p, q, 0.3), lambda p, q: 0.3 * p + 0.7 * q),
    "absolute": (terms.absolute_gap, lambda p, q: max(p, q) - min(p, q)),
    "squared": (terms.squared_gap, lambda p, q: p * p - 2 * p * q + q * q),
    "root": (terms.squared_root_gap, lambda p, q: p + q - 2 * sqrt(p * q)),
    "unknown": (terms.unknown_term, lambda p, q: 0 if q else p),
    "by types": (lambda p, q: terms.word_weight(q, False), lambda p, q: 1 if q else 0),
    "by tokens": (lambda p, q: terms.word_weight(q, True), lambda p, q: q),
}


@pytest.mark.parametrize("name", TWINS)
@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 9)), min_size=1, max_size=6))
def test_a_term_equals_its_plain_twin(name, counts):
    term, twin = TWINS[name]
    words = np.array(counts) / 9
    expected = pytest.approx([twin(p, q) for p, q in words.tolist()])
    assert term(*words.T).tolist() == expected
    assert [term(p, q) for p, q in words.tolist()] == expected


def test_a_distance_on_frequencies_does_not_import_numba(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("a b b")
    program = """
import sys, domainsim
corpus = domainsim.read_corpus(sys.argv[1])
for measure in ("renyi:0.99", "kl", "js", "suwr"):
    domainsim.distance(corpus, corpus, measure)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program, path], check=True)
