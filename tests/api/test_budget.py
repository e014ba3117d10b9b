"""`budget`: its parts against plain twins, and the function and command as a user meets them."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import domainsim as ds
from domainsim.cli.main import main
from domainsim.corpus.corpus import concatenate
from domainsim.corpus.sampling import sample_tokens
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.io.writing import conllu_text
from domainsim.methods.budget.choice import choose_sentences
from domainsim.methods.budget.unknown_rate import UnknownRate, parts_of


@pytest.fixture(scope="module")
def train(synthetic):
    return synthetic.domain("synthetic-a").head(2000)


@pytest.fixture(scope="module")
def target(synthetic):
    return synthetic.domain("synthetic-d").head(2000)


@pytest.fixture(scope="module")
def result(train, target):
    return ds.budget(target, train=train, tokens=[3000, 0, 200, 1000])


def test_the_unknown_rate_is_that_of_drawing_sentences(train, target):
    unknown = []
    for part in parts_of(target):
        rest = target.take(np.setdiff1d(np.arange(target.n_sentences), part))
        for seed in range(30):
            known = np.append(train.words, sample_tokens(rest, 500, seed).words)
            unknown.extend(~np.isin(target.take(part).words, known))
    rate = UnknownRate(train, target)
    assert rate.before == pytest.approx(ds.distance(target, train, "unknown-tokens"))
    assert rate.before * rate.share_left(np.array([500]))[0] == pytest.approx(np.mean(unknown), rel=0.02)


def test_a_word_that_recurs_only_within_documents_gains_nothing(train):
    words = [[f"name{document}"] * 4 for document in range(7) for _ in range(10)]
    names = ds.Corpus.from_sentences(words, documents=[sentence[0] for sentence in words])
    assert ds.budget(names, train=train, tokens=200, tagger="majority").curve["gain"][0] == 0


def test_the_choice_is_that_of_the_plain_greedy_search(train, target):
    sentences = [set(words) for words, _ in target.sentences()]
    worth = {word: sum(word in other for other in sentences) for word in set().union(*sentences)}
    known = {word for words, _ in train.sentences() for word in words}
    chosen, left = [], 300
    while fitting := [n for n in range(len(sentences)) if n not in chosen and target.lengths[n] <= left]:
        best = max(
            fitting, key=lambda n: sum(worth[w] for w in sentences[n] - known) / (target.lengths[n] + 5)
        )
        chosen.append(best)
        known |= sentences[best]
        left -= target.lengths[best]
    assert choose_sentences(train, target, 300).tolist() == sorted(chosen)


def test_the_curve_starts_at_the_prediction_and_rises(train, target, result):
    start, curve = ds.predict(target, train=train), result.curve
    assert curve["tokens"].tolist() == [0, 200, 1000, 3000]
    assert curve.loc[0, ["accuracy", "low", "high"]].tolist() == pytest.approx(
        [start.accuracy, start.low, start.high]
    )
    assert (curve["gain"].diff()[1:] > 0).all()
    assert curve["gain"].between(curve["gain_low"], curve["gain_high"]).all()
    assert curve["beyond_text"].tolist() == [False, False, False, True]
    assert "3,000 tokens are beyond the text given" in result.warnings[-1]


def test_the_gain_is_near_the_true_one(synthetic, train, target, result):
    domain = synthetic.domain("synthetic-d")
    test = domain.take(np.arange(target.n_sentences, domain.n_sentences))
    before, after = (
        ds.make_tagger("mbt").fit(concatenate(parts, "")).score(test)
        for parts in ([train], [train, sample_tokens(target, 1000, 0)])
    )
    assert result.curve["gain"][2] == pytest.approx(after - before, rel=0.4)


def test_the_targets_tags_play_no_part(train, target, result):
    untagged = ds.budget(replace(target, tags=None), train=train, tokens=result.curve["tokens"])
    assert untagged.curve.equals(result.curve)


def test_a_goal_is_met_reached_or_out_of_reach(train, target, result):
    met, reached, beyond = (
        ds.budget(target, train=train, goal=goal) for goal in (10, result.curve["accuracy"][2] - 1e-9, 100)
    )
    assert (met.tokens_for_goal, reached.tokens_for_goal, beyond.tokens_for_goal) == (0, 1000, None)
    assert reached.tokens_for_goal_low < 1000
    assert 990 <= target.lengths[reached.to_label].sum() <= 1000
    assert "out of reach of 20,000 tokens" in repr(beyond)
    assert beyond.plot().legends[0].texts[-1].get_text() == "Goal 100%: out of reach"


def test_the_command_writes_rows_unchanged_and_never_over_labels(
    train, target, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("train.conllu").write_text("".join(conllu_text(train)), encoding="utf-8")
    rows = [json.dumps({"id": n, "text": " ".join(words)}) for n, (words, _) in enumerate(target.sentences())]
    Path("target.jsonl").write_text("\n".join(rows) + "\n")
    command = ["budget", "--train", "train.conllu", "target.jsonl", "--tokens", "300", "-o", "label.jsonl"]
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--plot", "curve.svg", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["tokens_for_goal"] is None
    assert Path("label.jsonl").read_text().splitlines() == [rows[n] for n in printed["to_label"]] != []
    assert "Tokens labelled" in Path("curve.svg").read_text(encoding="utf-8")

    Path("label.jsonl").write_text("a day of labelling")
    with pytest.raises(SystemExit, match="2"):
        main(command)
    assert Path("label.jsonl").read_text() == "a day of labelling"


def test_accuracy_on_entities_is_said_not_to_be_span_f1(train, target, result):
    tags = ["B-NAME" if number == 0 else "O" for number in range(len(train.tagset))]
    entities = ds.budget(target, train=train.with_tagset(Vocabulary(tags), tags), tagger="majority")
    assert "no span F1" in repr(entities)
    assert "no span F1" not in repr(result)


def test_a_tagger_of_the_users_own_serves(train, target, tmp_path):
    source = """
class Recall:
    def train(self, sentences):
        self.tags = dict(pair for sentence in sentences for pair in sentence)

    def tag(self, words):
        return [(word, self.tags.get(word, min(self.tags.values()))) for word in words]
"""
    (tmp_path / "mine.py").write_text(source)
    own = ds.budget(target, train=train, tagger=f"{tmp_path}/mine.py:Recall")
    truth = ds.make_tagger("mine", python=f"{tmp_path}/mine.py:Recall").fit(train).score(target)
    assert own.low <= truth <= own.high


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"goal": 0.9}, "in percent"),
        ({"tokens": [-1]}, "at least 0"),
        ({"tokens": "1000"}, "a whole number"),
        ({"output": "rows.txt"}, "need a budget"),
        ({"plot": "curve.gif"}, "no name for a plot"),
        ({"target": ["Too short."]}, "too few to show which words recur"),
    ],
)
def test_bad_arguments_get_one_message(train, target, arguments, message):
    with pytest.raises(ds.DomainsimError, match=message):
        ds.budget(**{"target": target, "train": train} | arguments)
