import json

import numpy as np
import pytest

from domainsim import distance, make_tagger, read_corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.tables import read_table
from support.corpora import write_mbt
from support.licensed import put


def test_predict_brackets_the_truth_without_the_targets_tags(command, files, tmp_path):
    command("convert", files[1], "--to", "text", "-o", tmp_path / "target")
    tagged, plain = (
        command("predict", "--train", files[0], t, "--json")[1] for t in (files[1], tmp_path / "target")
    )
    result, truth = (
        json.loads(plain),
        make_tagger("mbt").fit(read_corpus(files[0])).score(read_corpus(files[1])),
    )
    assert tagged == plain
    assert result["low"] < truth < result["high"] < result["low"] + 8


def test_predict_uses_the_training_domains_and_warns_of_a_strange_target(command, files, synthetic, tmp_path):
    spellings = [f"{word}x" for word in synthetic.vocabulary]
    strange = write_mbt(synthetic.with_vocabulary(Vocabulary(spellings), spellings), tmp_path / "strange")
    _, out, err = command("predict", "--train", files[0].parent, strange)
    assert ("4 domains of all" in out, "lies outside" in err) == (True, True)
    _, out, err = command("predict", "--train", files[0], "--calibrate", files[2], files[3])
    assert "5 parts of c" in out
    assert (
        "100% of it is in the training corpus"
        in command("predict", "--train", files[0], "--calibrate", files[0], files[3])[2]
    )


def test_rank_counts_size_unless_told_not_to(command, files, synthetic, tmp_path):
    own = synthetic.sentences_of("synthetic-a")
    scrap = write_mbt(synthetic.take(own[:30]), tmp_path / "scrap")
    target = write_mbt(synthetic.take(own[30:]), tmp_path / "target")
    for flags, first in (([], files[1]), (["--equal-size"], scrap)):
        ranking = json.loads(command("rank", target, scrap, files[1], "--json", *flags)[1])["ranking"]
        assert ranking[0]["corpus"] == str(first)
    assert "the first was best for" in command("rank", files[0], files[0].parent)[1]


@pytest.mark.parametrize("saved", ["plain", "spreadsheet"])
def test_fit_finds_a_planted_line_and_predicts_the_empty_row(command, files, tmp_path, saved):
    smallest = min(read_corpus(path).n_tokens for path in files)
    corpora = {path.name: read_corpus(write_mbt(read_corpus(path).head(smallest), path)) for path in files}
    rows = [
        [f"all/{a}", f"all/{b}", 99 - 2 * distance(corpora[b], corpora[a], "kl")]
        for a in corpora
        for b in corpora
    ]
    truth, rows[1][2] = rows[1][2], ""
    text = "train\ttest\tscore\n" + "".join("{}\t{}\t{}\n".format(*row) for row in rows)
    if saved == "spreadsheet":
        lines = (f"{a};{b};{str(s).replace('.', ',')}{' %' * (s != '')};\r\n" for a, b, s in rows)
        text = (
            "Results;;\r\n;;\r\nTrain path;Test path;LAS;\r\n" + "".join(lines).replace("/", "\\")
        ).encode("utf-16")
    flags = ["-m", "js", "-m", "kl", "-o", tmp_path / "out"]
    result = json.loads(command("fit", put(tmp_path / "scores", text), *flags, "--json")[1])
    assert (result["best"], result["predictions"][0]["predicted"]) == ("kl", pytest.approx(truth))
    assert result["leave_one_domain_out"]["best measure"]["mae"] == pytest.approx(0, abs=1e-6)
    assert (tmp_path / "out/figure-3.4.svg").exists()
    assert "Predictions from kl" in command("fit", tmp_path / "scores", *flags)[1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,b\n1,2", "has no header"),
        ("train;test;score\nall/a.mbt;nowhere;1", "line 2: the corpus 'nowhere' does not exist"),
        ("train;test;score\nall/a.mbt;all/b.mbt;high", "line 2: the score 'high' is not a number"),
        ("train;test;score\nall/a.mbt;all/b.mbt;1,234", "decimals or thousands"),
        ("train;test;score\nall/a.mbt;all/b.mbt;1", "has 1 score"),
    ],
)
def test_a_bad_sheet_is_named(command, files, tmp_path, rows, message):
    status, _, err = command("fit", put(tmp_path / "scores.csv", rows))
    assert (status, message in err) == (2, True)


def test_distance_gives_a_matrix_with_training_on_the_rows(command, files, tmp_path):
    result = json.loads(command("distance", files[0].parent, "-m", "kl", "-o", tmp_path / "out", "--json")[1])
    assert result["matrix"]["kl"]["a"]["b"] == distance(read_corpus(files[1]), read_corpus(files[0]), "kl")
    assert read_table(tmp_path / "out/matrix-kl.tsv")["on:b"][0] == pytest.approx(
        result["matrix"]["kl"]["a"]["b"], 1e-5
    )
    assert {"heatmap-kl.svg", "map-kl.pdf"} <= {path.name for path in (tmp_path / "out").iterdir()}
    assert "train \\ test" in command("distance", *files)[1]


def test_an_interval_is_as_wide_as_plain_resamples_are_spread(command, files, tmp_path):
    flags = ["-m", "js", "--bootstrap", 400, "-o", tmp_path / "out", "--json"]
    result, random = json.loads(command("distance", *files[:2], *flags)[1]), np.random.default_rng(0)
    corpora = list(map(read_corpus, files[:2]))

    def resampled(corpus):
        stretches = np.array_split(np.arange(corpus.n_sentences), 20)
        return corpus.take(np.concatenate([stretches[number] for number in random.integers(20, size=20)]))

    plain = np.quantile([distance(*map(resampled, corpora), "js") for _ in range(400)], [0.025, 0.975])
    (low, high), value = result["intervals"]["js"], result["distances"]["js"]
    assert high - low == pytest.approx(plain[1] - plain[0], rel=0.15)
    assert (low + high) / 2 == pytest.approx(value, abs=0.1 * (high - low))
    saved = read_table(tmp_path / "out/distances.tsv").set_index("measure").loc["js"]
    assert saved.to_dict() == pytest.approx({"distance": value, "low": low, "high": high}, rel=1e-4)


def test_distance_checks_its_views_before_it_writes(command, files, tmp_path):
    flags = ["-m", "perplexity", "-o", tmp_path / "out"]
    status, _, err = command("distance", *files[:2], *flags, "--stability", "--explain")
    assert (status, "cannot be explained" in err, (tmp_path / "out").exists()) == (2, True, False)
    command("distance", *files[:2], *flags)
    assert read_table(tmp_path / "out/distances.tsv")["measure"].tolist() == ["perplexity"]


def test_distance_gives_growth_and_words(command, files, tmp_path):
    flags = ["--bootstrap", 30, "--stability", "--explain", "-o", tmp_path / "out"]
    result = json.loads(command("distance", *files[:2], *flags, "--json")[1])
    assert result["intervals"].keys() == result["distances"].keys()
    assert result["stability"][-5] == {
        "measure": "kl",
        "share_pct": 100,
        "distance": result["distances"]["kl"],
    }
    assert result["words"][0]["train_count"] == 0
    assert {"words.svg", "stability.svg"} <= {path.name for path in (tmp_path / "out").iterdir()}
    assert "settled" in command("distance", *files[:2], *flags[:4])[1]
