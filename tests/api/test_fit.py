"""`fit` on synthetic domains, with the majority tagger's real accuracies as scores."""

import json
from contextlib import nullcontext
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import domainsim as ds
from domainsim.corpus.sampling import sample_tokens
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from support.corpora import write_mbt


@pytest.fixture(scope="module")
def corpora():
    whole = generate("synthetic", Generated(), seed=4, sizes={**dict.fromkeys("abcde", 500), "new": 2500})
    return {name: whole.domain(name) for name in whole.domains}


@pytest.fixture(scope="module")
def scores(corpora):
    rows = [
        (train, test, ds.make_tagger("majority").fit(corpora[train]).score(corpora[test]))
        for train, test in permutations("abcde", 2)
    ]
    return pd.DataFrame(rows, columns=["train", "test", "score"])


def asking(scores, *tests):
    return pd.concat([scores, pd.DataFrame({"train": "a", "test": tests})], ignore_index=True)


@pytest.mark.parametrize("measure", ["js", "suwr"])
def test_the_targets_size_hardly_moves_the_prediction(corpora, scores, measure):
    targets = {str(size): sample_tokens(corpora["new"], size, seed=1) for size in (1000, 7000, 30_000)}
    predictions = ds.fit(asking(scores, *targets), corpora | targets, measures=measure).predictions

    distances = [ds.distance(corpora[row.test], corpora[row.train], measure) for row in scores.itertuples()]
    line = np.polynomial.Polynomial.fit(distances, scores["score"], 1)
    ignoring_size = [line(ds.distance(target, corpora["a"], measure)) for target in targets.values()]
    assert np.ptp(predictions["predicted"]) < np.ptp(ignoring_size) / 3
    assert predictions["sampled_tokens"].notna().all()


def test_a_target_in_one_long_line_is_cut_to_size_too(corpora, scores):
    target = corpora["new"]
    one_line = [[word for words, _ in target.sentences() for word in words]]
    result = ds.fit(asking(scores, "new", "line"), corpora | {"line": one_line}, measures="js")
    in_sentences, in_one_line = result.predictions.itertuples()
    assert in_sentences.low < in_one_line.predicted < in_sentences.high


@pytest.mark.parametrize("top", [1, 100])
def test_intervals_stay_within_the_range_of_a_share_or_a_percentage(corpora, scores, top):
    near_the_top = scores.assign(score=top * (0.995 - (scores["score"].max() - scores["score"]) / 1000))
    result = ds.fit(asking(near_the_top, "a"), corpora, measures="js")
    assert result.predictions[["predicted", "high"]].iloc[0].tolist() == [top, top]
    assert result.points["high"].max() <= top
    assert any(f"between 0 and {top}" in warning for warning in result.warnings)

    unbounded = ds.fit(asking(near_the_top, "a"), corpora, measures="js", score_range=(0, np.inf))
    assert unbounded.predictions["high"][0] > top


def test_a_loss_is_not_cut_off_at_the_top(corpora, scores):
    losses = scores.assign(score=0.99 - (scores["score"] - scores["score"].min()) / 100)
    result = ds.fit(asking(losses, "other"), corpora | {"other": ["ж з и"] * 3000}, measures="js")
    assert result.predictions["predicted"][0] > 1


def test_repeated_pairs_are_runs_of_one_model_unless_a_column_names_two(corpora, scores):
    twice = pd.concat([scores.assign(seed=1), scores.assign(seed=2)])
    unused, repeated = ds.fit(twice, corpora, measures="js").warnings
    assert "Not used: 'seed'" in unused
    assert "more than one score for training on a and testing on b" in repeated
    with pytest.raises(ds.DomainsimError, match="Fit each model apart"):
        ds.fit(twice.rename(columns={"seed": "model"}), corpora)


@pytest.mark.parametrize(
    ("cells", "is_mixed"),
    [
        (["0.848", "79.1%", "80%", "81%"], True),
        (["0,848", "0,8", "0,7", "79,1 %"], True),
        ([0.848, 79.1, 80, 81], True),
        (["84.8", "79.1%", "80", "81%"], False),
        (["0.8%", "79.1%", "80%", "81%"], False),
        ([0.8, 1.3, 2.5, 14], False),
    ],
)
def test_shares_beside_percentages_are_refused(corpora, scores, cells, is_mixed):
    with pytest.raises(ds.DomainsimError, match="on one scale") if is_mixed else nullcontext():
        assert len(ds.fit(scores.head(4).assign(score=cells), corpora, measures="js").points) == 4


@pytest.mark.parametrize("name", ["predictions.tsv", "scores.xlsx", "scores.json"])
def test_any_table_is_read_and_the_output_never_replaces_it(command, corpora, scores, tmp_path, name):
    for domain in "abcde":
        write_mbt(corpora[domain], tmp_path / domain)
    save = {"tsv": partial(scores.to_csv, sep="\t"), "xlsx": scores.to_excel, "json": scores.to_json}
    save[name.partition(".")[2]](tmp_path / name)
    before = (tmp_path / name).read_bytes()
    status, _, err = command("fit", tmp_path / name, "-m", "js", "-o", tmp_path)
    assert (status, "part of the input" in err) == ((2, True) if name == "predictions.tsv" else (0, False))
    assert ((tmp_path / name).read_bytes(), (tmp_path / "unseen.tsv").exists()) == (before, status == 0)


@pytest.mark.parametrize(("n_rows", "warned"), [(20, False), (18, True)])
def test_a_table_of_all_pairs_that_stops_early(corpora, scores, n_rows, warned):
    warnings = ds.fit(scores.head(n_rows), corpora, measures="js").warnings
    assert any("ends after 2 rows for the train corpus e" in warning for warning in warnings) == warned


def test_the_command_takes_a_score_column_and_measure_options(command, corpora, scores, tmp_path):
    for name in "abcde":
        write_mbt(corpora[name], tmp_path / name)
    sheet = scores.rename(columns={"score": "accuracy"}).assign(F1=100 - scores["score"])
    sheet.to_csv(tmp_path / "scores.csv", index=False)

    def r(*flags):
        _, out, err = command(
            "fit", tmp_path / "scores.csv", "-m", "suwr", "-o", tmp_path / "out", "--json", *flags
        )
        return json.loads(out)["measures"][0]["r"], err

    default, said = r()
    assert "the scores are those under 'accuracy'. Not used: 'F1'" in said
    assert r("--score-column", "f1")[0] == pytest.approx(-default)
    by_tokens = ds.fit(scores, corpora, measures="unknown-tokens").measures["r"][0]
    assert r("--set", "unknown_unit=tokens")[0] == pytest.approx(by_tokens)
    assert by_tokens != pytest.approx(default)
