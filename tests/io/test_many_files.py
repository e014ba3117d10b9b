"""A folder of many small files gives what one file gives."""

import random

import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.api.stats import count
from domainsim.io.builder import Column
from support.licensed import put


@pytest.mark.parametrize(
    "text",
    [
        "But I do, sir.",
        "WOW, AMAZING!",
        "STAR RATING is what they call it, but who knows why",
        "The BBC said that fog, not rain, held up the ferry.",
        "So I SAID TO HIM, I SAID, NO WAY.",
    ],
)
def test_a_lone_sentence_whose_second_word_is_in_capitals_is_no_tagged_token(read, text):
    corpus = read(text)
    assert corpus.tags is None
    assert "".join(next(corpus.sentences()).words) == text.replace(" ", "")


@pytest.mark.parametrize("text", ["fog NN", "EU NNP B-NP B-ORG", "went VBD go", "went\tVBD\tgo"])
def test_a_lone_token_keeps_its_tag(read, text):
    word, tag, *_ = text.split()
    assert list(read(text).sentences()) == [([word], [tag])]


def test_a_lone_header_is_no_text(read):
    with pytest.raises(DomainsimError):
        read("sentence_id,word,tag")


def test_each_file_is_a_domain_with_its_own_size(tmp_path):
    sizes = {f"{number:03}": 1 + number % 7 for number in range(300)}
    for name, size in sizes.items():
        put(tmp_path / f"{name}.txt", f"I said {name}, sir. " * size)
    expected = {name: {"tokens": 6 * size, "sentences": size} for name, size in sizes.items()}
    assert count([read_corpus(tmp_path)]).domains == expected


@pytest.mark.parametrize("seed", range(5))
def test_a_column_keeps_its_order_however_it_is_filled(seed):
    draw = random.Random(seed)
    whole = Column()
    expected = []
    for _ in range(30):
        part = draw.choice([whole, Column()])
        for _ in range(3):
            strings = [str(draw.randrange(200)) for _ in range(draw.choice([0, 5, 700]))]
            part.extend(strings)
            expected += strings
        if part is not whole:
            whole.absorb(part)
    assert len(whole) == len(expected)
    vocabulary, ids = whole.finish()
    assert vocabulary.decode(ids) == expected


@pytest.mark.parametrize("row", ["Yes UH yes root", "went V go", "Fog NN nsubj O", "Fog NN a b c d e"])
def test_a_lone_token_with_further_columns_keeps_its_tag(read, row):
    word, tag, *_ = row.split()
    assert list(read(row).sentences()) == [([word], [tag])]
