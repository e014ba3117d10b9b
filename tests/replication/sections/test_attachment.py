import numpy as np
import pytest
from scipy import stats

from domainsim import make_tagger
from domainsim.learners.attachment.attacher import Attacher, attachment_f1, nearest_candidates
from domainsim.learners.attachment.instances import attachments
from domainsim.replication.sections.attachment.runs import attachment_runs, harmonised
from domainsim.replication.sections.attachment.tables import attachment_tables
from domainsim.replication.study.columns import FOLD_COLUMNS, RUN
from domainsim.replication.study.pairs import Pairs
from support import noise
from support.by_hand import accuracy
from support.claims import verdict
from support.corpora import tagged, tags_of


def test_an_attachment_run(two_domain_folds):
    folds = two_domain_folds
    parts = (folds.corpus.domains[0], 0), (folds.corpus.domains[1], 1)
    runs = attachment_runs(folds, attachments(folds.corpus), 0, "one", make_tagger("majority"))
    row = runs.set_index(RUN).loc[parts[0] + parts[1]]
    train, test = (attachments(folds.corpus).of_sentences(folds.parts[part]) for part in parts)
    assert row["attachment_f1"] == attachment_f1(test, Attacher().fit(train).predict(test))
    assert row["nearest_f1"] == attachment_f1(test, nearest_candidates(test))
    train, test = (harmonised(folds.test_set(part)) for part in parts)
    assert row["harmonised_accuracy"] == pytest.approx(accuracy(test, train), rel=1e-12)


def test_harmonising_changes_only_the_preposition_to():
    assert tags_of(harmonised(tagged("To/IN in/IN to/RB"))) == ["TO", "IN", "RB"]


def test_slopes_equal_scipy():
    pairs = noise.pairs(np.random.default_rng(0), 4, ["renyi:0.99"])
    runs = pairs.accuracy[["majority", "svm"]].set_axis(["attachment_f1", "harmonised_accuracy"], axis=1)
    tables = attachment_tables(runs.assign(**dict.fromkeys(FOLD_COLUMNS, 0)).reset_index(), pairs)
    points, fits = tables["figure-3.11"], tables["attachment-fits"].set_index("task")
    for task, column in (("attachment", "attachment_f1"), ("tagging", "accuracy")):
        line = stats.linregress(points["distance"], points[column])
        assert fits.loc[task, ["slope", "r2"]].tolist() == pytest.approx([line.slope, line.rvalue**2])


def test_an_attacher_whose_score_never_changes_is_insensitive():
    distance = noise.pairs(np.random.default_rng(0), 4, ["renyi:0.99"]).distance
    accuracy = 95 - distance.set_axis(["mbt"], axis=1)
    runs = accuracy[[]].assign(attachment_f1=80.0, harmonised_accuracy=90.0, **dict.fromkeys(FOLD_COLUMNS, 0))
    tables = attachment_tables(runs.reset_index(), Pairs(accuracy, distance))
    assert [verdict(judge, tables) for judge in ("C18", "C18 fairer")] == ["holds", "holds"]
