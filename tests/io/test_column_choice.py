"""Which column is the word and which the tag."""

import random

import pytest

from domainsim import DomainsimError
from domainsim.io.column_choice import choose_columns
from domainsim.io.options import Reading

WORDS = "The ferry left Oslo late . The crew blamed the fog .".split()  # noqa: SIM905
COLUMNS = {
    "word": WORDS,
    "capitals": [word.upper() for word in WORDS],
    "lemma": "the ferry leave Oslo late . the crew blame the fog .".split(),  # noqa: SIM905
    "pos": "DT NN VBD NNP RB . DT NN VBD DT NN .".split(),  # noqa: SIM905
    "bio": ["O"] * 3 + ["B-LOC"] + ["O"] * 8,
    "class": list("000300000100"),
    "index": list("123456123456"),
    "offset": [f"{5 * place}-{5 * place + 4}" for place in range(12)],
    "sentence": ["s-a"] * 6 + ["s-b"] * 6,
    "language": ["en"] * 12,
    "outside": ["O"] * 12,
    "-X-": ["-X-"] * 12,
    "_": ["_"] * 12,
}


def choose(kinds, header="", **options):
    rows = list(zip(*(COLUMNS[kind] for kind in kinds.split()), strict=True))
    return choose_columns("a", rows, Reading(**options), header.split())


@pytest.mark.parametrize(
    ("kinds", "word", "tag"),
    [
        ("word pos bio", 0, 1),
        ("capitals pos bio", 0, 1),
        ("word -X- _ bio", 0, 3),
        ("word -X- _ outside", 0, 3),
        ("word outside bio", 0, 1),
        ("word lemma pos", 0, 2),
        ("word language bio", 0, 2),
        ("word class", 0, 1),
        ("word offset index bio", 0, 3),
        ("index word lemma lemma pos pos", 1, 4),
        ("index capitals pos", 1, 2),
        ("sentence index word bio", 2, 3),
        ("bio word", 1, 0),
        ("pos word lemma", 1, 0),
        ("word lemma", 0, None),
        ("index word _", 1, None),
    ],
)
def test_the_columns_are_told_by_their_values(kinds, word, tag):
    assert choose(kinds)[:2] == (word, tag)


def test_a_header_outweighs_the_values_and_an_option_the_header():
    kinds, header = "lemma word bio pos", "Lemma Token Mine POS"
    assert choose(kinds, header).description == "word 2 (Token), tag 4 (POS)"
    assert choose(kinds, header, word_column=1, tag_column="3")[:2] == (0, 2)


@pytest.mark.parametrize(
    ("kinds", "options", "message"),
    [
        ("word class pos", {}, r"column 2 or in 3. Its first rows are 'The \| 0 \| DT', .*--tag-column"),
        ("word pos", {"tag_column": "3"}, "has no column 3, but only 2"),
        ("word pos", {"tag_column": "xpos"}, "has no header, .* a column's number"),
    ],
)
def test_doubt_is_refused_with_the_first_rows_and_the_flag(kinds, options, message):
    with pytest.raises(DomainsimError, match=message):
        choose(kinds, **options)


def test_a_column_as_varied_as_the_words_is_no_tag():
    rng = random.Random(0)
    rows = [(f"w{number}", f"gloss{number}", rng.choice("abc")) for number in rng.choices(range(99), k=300)]
    assert choose_columns("a", rows, Reading()).tag == 2
    with pytest.raises(DomainsimError, match="column 2 has nearly as many different values"):
        choose_columns("a", [row[:2] for row in rows], Reading())
