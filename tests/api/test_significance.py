"""Which column of a system's file is scored."""

from pathlib import Path

import pytest

import domainsim as ds
from support.licensed import put

TOKENS = [("We", "PRP", "B-NP"), ("left", "VBD", "B-VP"), ("the", "DT", "B-NP"), ("bay", "NN", "I-NP")]


def test_conlleval():
    folder = Path(__file__).parents[1] / "io" / "inputs" / "conlleval"
    result = ds.significance(folder / "gold.txt", folder / "a.txt", folder / "b.txt")
    assert result.scores["accuracy"].round(2).tolist() == [99.17, 90.0]
    assert {"99.17", "90.00"} <= set(str(result).split())


@pytest.mark.parametrize(
    ("gold", "header", "system", "reading"),
    [
        ("{word} {pos} {gold}", "", "{word} {pos} {gold} {answer}", {}),
        ("{word} {pos} {gold}", "", "{word} {pos} {gold} {answer}", {"tag_column": "3"}),
        ("{word} {pos} {gold} {answer}", "", "{word} {pos} {gold} {answer}", {}),
        ("{word} {pos} {gold}", "", "{word} {answer}", {}),
        ("{word} {gold}", "", "{word} {gold} {answer} 0.9", {}),
        ("{word} {gold}", "word\tlabel\tprediction\n", "{word}\t{gold}\t{answer}", {}),
        ("{word} {gold}", "word,tag,gold\n", "{word},{answer},{gold}", {}),
    ],
)
def test_the_answer_is_scored_and_not_the_copy_of_the_gold_tags(tmp_path, gold, header, system, reading):
    def write(name, line, header="", wrong=""):
        lines = [line.format(word=w, pos=p, gold=g, answer="B-NP" if w == wrong else g) for w, p, g in TOKENS]
        return put(tmp_path / name, header + ("\n".join(lines) + "\n\n") * 3)

    paths = write("gold", gold, wrong="bay"), write("a", system, header, "bay"), write("b", system, header)
    assert ds.significance(*paths, reading=reading).scores["accuracy"].tolist() == [75, 100]
