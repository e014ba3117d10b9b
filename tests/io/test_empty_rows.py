import pytest

from domainsim import read_corpus
from support.licensed import put

SENTENCES = [["The", "fog", "lifted"], ["A", "boat", "left", "."], ["The", "boat", "sank"]]
TAGS = dict(zip(["The", "A", "fog", "boat", "."], ["DT", "DT", "NN", "NN", "."], strict=True))
PLAIN, NUMBERED, CONLLU = "{word}\t{tag}", "{n}\t{word}\t{tag}", "{n}\t{word}\t_\t{tag}\t_\t_\t0\t_\t_\t_"


def lines(template, between="", counts_on=False):
    written, n = [], 0
    for sentence in SENTENCES:
        n *= counts_on
        for word in sentence:
            n += 1
            written.append(template.format(n=n, word=word, tag=TAGS.get(word, "VBD")))
        written.append(between)
    return written


def words(folder, written):
    return [one.words for one in read_corpus(put(folder / "a", "\n".join(written))).sentences()]


@pytest.mark.parametrize("place", [1, 2, 5, 7, 11])
@pytest.mark.parametrize(
    ("template", "row"), [(PLAIN, "\t"), (NUMBERED, ""), (NUMBERED, "\t\t"), (CONLLU, ""), (CONLLU, "\t" * 9)]
)
def test_an_empty_row_inside_a_sentence_does_not_end_it(tmp_path, caplog, template, row, place):
    written = lines(template)
    written.insert(place, row)
    assert words(tmp_path, written) == SENTENCES
    assert f"line {place + 1}" in caplog.text


@pytest.mark.parametrize(
    "written", [lines(PLAIN, between="\t"), lines(NUMBERED, counts_on=True), lines(CONLLU, counts_on=True)]
)
def test_a_files_usual_breaks_end_sentences(tmp_path, written):
    assert words(tmp_path, written) == SENTENCES
