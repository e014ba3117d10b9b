"""Frequency lists."""

from collections import Counter
from pathlib import Path

import pytest

import domainsim as ds

COUNTS = {"the": 1200, "fog": 30, ",": 7, "café": 7, "1999": 1, "rain": 1}
LISTS = Path(__file__).parent / "inputs" / "frequency-list"


@pytest.mark.parametrize(
    ("name", "header", "line"),
    [
        ("a.txt", "", "{word} {count}"),
        ("a.txt", "", "{count:7} {word}"),
        ("a.tsv", "", "{word}\t{count:,}"),
        ("a.tsv", "word\tcount\n", "{word}\t{count}"),
        ("a.tsv", "rank\tword\tfreq\n", "0\t{word}\t{count}"),
        ("a.csv", "", '"{word}",{count}'),
        ("a.csv", "Frequency;Term\n", "{count};{word}"),
        ("a.jsonl", "", '{{"word": "{word}", "count": {count}}}'),
    ],
)
def test_each_word_counts_as_often_as_the_list_says(read, name, header, line):
    corpus = read(header + "".join(line.format(word=w, count=n) + "\n" for w, n in COUNTS.items()), name)
    assert (Counter(corpus.vocabulary.decode(corpus.words)), corpus.has_order) == (COUNTS, False)


def test_numbered_tags_are_no_counts(read):
    assert read("We 1\ngo 2\nto 4\nOslo 3\n\nNo 1\nway 2\n").tags is not None


def test_counts_serve_the_measures_of_frequencies():
    assert ds.distance(LISTS / "a.txt", LISTS / "b.txt", "js") == pytest.approx(0.3341786)


@pytest.mark.parametrize("measure", ["perplexity", "asl1", "proxy-a-distance"])
def test_a_measure_that_needs_sentences_refuses_them(measure):
    with pytest.raises(ds.DomainsimError, match="holds word counts"):
        ds.distance(LISTS / "a.txt", LISTS / "b.txt", measure)


def test_a_command_that_needs_sentences_refuses_them(command):
    status, _, message = command("convert", LISTS / "a.txt", "--to", "text")
    assert (status, "holds word counts" in message) == (2, True)
