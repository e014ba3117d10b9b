import pytest

from domainsim import Corpus
from domainsim.corpus.tagsets import tagset_mismatch


def with_tags(**counts):
    tags = [tag for tag, count in counts.items() for _ in range(count)]
    return Corpus.from_sentences([["word"] * len(tags)], [tags])


@pytest.mark.parametrize(
    ("text", "reference", "named"),
    [
        ({"NOUN": 5, "VERB": 3}, {"NN": 5, "VB": 3}, "100% of the tokens of text"),
        ({"O": 970, "person": 30}, {"O": 970, "PER": 30}, "3% of the tokens of text"),
        ({"O": 900, "I": 100}, {"O": 900, "B": 60, "I": 40}, "6% of the tokens of reference"),
        ({"NN": 600, "VB": 370, "UH": 30}, {"NN": 600, "VB": 390, "FW": 10}, None),
        ({"NN": 5, "VB": 3, "UH": 1}, {"NN": 600, "VB": 200, "JJ": 200}, None),
    ],
    ids=["other set", "other entities", "part of the set", "rare tags", "short text"],
)
def test_a_mismatch_is_told_from_rare_tags(text, reference, named):
    warning = tagset_mismatch(with_tags(**text), "text", with_tags(**reference), "reference")
    assert named in warning if named else warning is None


def test_only_the_tags_in_use_count():
    corpus = with_tags(NN=50, NOUN=500)
    assert "'NOUN'" in tagset_mismatch(corpus, "text", corpus.head(50), "reference")
