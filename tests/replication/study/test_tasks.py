"""A study on entities, or on a label for each text: reading, the plan, the runs and the tables."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from seqeval.metrics import f1_score
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from domainsim import DomainsimError, make_tagger, read_corpus
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.store import load_corpus, save_corpus
from domainsim.io.options import Reading
from domainsim.replication.evidence.sample import Sample
from domainsim.replication.sections.cross_domain.tables import cross_domain_tables
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.columns import RUN
from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.corpus_jobs import read_own
from domainsim.replication.study.loading import load_study
from domainsim.replication.study.pairs import Pairs
from domainsim.replication.study.plan import make_plan
from domainsim.replication.study.survey import describe_role
from domainsim.replication.study.taggers import TaggerSettings, configured_tagger, taggers_for
from domainsim.replication.study.tagging_runs import write_accuracies
from domainsim.tables import read_table
from support.tasks import with_entities, write_reviews

NEEDS = {name: section.needs for name, section in SECTIONS.items()}


def read_for_a_study(path, **options):
    read_own("custom", path.with_suffix(".npz"), str(path), Reading(**options), threads=1)
    return load_corpus(path.with_suffix(".npz"))


def runs_of(folds, model, folder):
    folds.save(folder / "folds.npz")
    write_accuracies(folder / "folds.npz", folder / "runs.tsv", 0, "one", model, "auto")
    return read_table(folder / "runs.tsv")


@pytest.fixture
def reviews(tmp_path):
    return read_for_a_study(write_reviews(tmp_path / "reviews.csv"))


def test_a_study_keeps_each_labelled_text_whole_and_a_command_does_not(tmp_path):
    path = tmp_path / "rows.csv"
    rows = ["It broke at once. Never again.,0,1,toys", "Fine,1.0,5,toys", "No idea at all.,,3,books"]
    path.write_text("\n".join(["text,label,stars,domain", *rows]))
    corpus = read_for_a_study(path)
    assert [set(tags) for _, tags in corpus.sentences()] == [{"0"}, {"1"}]
    assert (corpus.labels_texts, corpus.tag_column, corpus.domains) == (True, "label", ("toys",))
    assert "1 record without a label" in corpus.notes[0]
    assert list(read_for_a_study(path, tag_column="stars").tagset) == ["1", "3", "5"]
    assert (read_corpus(path).tags, read_corpus(path).n_sentences) == (None, 4)


@pytest.mark.parametrize("asked", [None, "label"])
def test_tags_for_each_token_are_no_labels(tmp_path, asked):
    path = tmp_path / "rows.csv"
    path.write_text("text,label\nAnn left,B-PER O\nfog came down,O O O\n")
    corpus = read_for_a_study(path, tag_column=asked)
    assert (corpus.labels_texts, list(corpus.tagset), corpus.tag_column) == (False, ["B-PER", "O"], "label")


def test_ratings_are_no_classes(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("text,label\nIt broke at once.,-1.5\nIt works very well.,2.25\n")
    assert read_for_a_study(path).tags is None
    with pytest.raises(DomainsimError, match=r"rows\.csv: .* 'label', such as '-1\.5', which are no classes"):
        read_for_a_study(path, tag_column="label")


def test_the_plan_leaves_out_what_counts_tokens(tmp_path, synthetic, reviews):
    def plan(corpus, metric="auto"):
        save_corpus(corpus, tmp_path / "c.npz")
        facts = describe_role([tmp_path / "c.npz"], Role(corpora=["c"]), Folds(count=2), 1, metric)
        return make_plan({"main": facts, "selection": facts}, NEEDS)

    entities = with_entities(synthetic)
    for corpus, reason in ((entities, "metric is span-f1"), (reviews, "a label for each text")):
        found = plan(corpus)
        assert {"cross-domain", "combined", "in-domain", "matrices"} <= set(found["run"])
        assert all(reason in found["left_out"][name] for name in ("selection", "selftraining", "prediction"))
    assert plan(entities, "accuracy")["run"] == plan(synthetic)["run"]
    assert "span F1 needs" in plan(synthetic, "span-f1")["left_out"]["cross-domain"]


def test_runs_on_entities_have_seqevals_score_and_any_tagger_can_lead(tmp_path, synthetic):
    folds = cut_folds(replace(with_entities(synthetic), tag_column="4"), 2, "sentence", 1)
    runs = runs_of(folds, TaggerSettings("majority", {}), tmp_path)
    for run in runs.iloc[::5].itertuples():
        test = folds.test_set((run.test_domain, run.test_fold))
        given = make_tagger("majority").fit(folds.training_set((run.train_domain, 0), "one")).predict(test)
        tags = ([tags for _, tags in one.sentences()] for one in (test, given))
        assert 0 < run.accuracy == pytest.approx(100 * f1_score(*tags))

    distances = runs[RUN].assign(kl=np.arange(len(runs)))
    pairs = Pairs.from_runs(pd.concat([runs, runs.assign(tagger="mbt")]), distances, lead="majority")
    tables = pairs.with_scoring(cross_domain_tables({"sentences": pairs}, ["kl"]))
    assert (set(tables["table-3.3"]["tagger"]), Sample(tables).lead) == ({"majority"}, "accuracy_majority")
    for table in tables.values():
        assert table[["metric", "tag_column", "baseline"]].iloc[0].tolist() == ["span-f1", "4", 0]


@pytest.mark.parametrize("name", ["linear", "bayes", "pipeline"])
def test_a_classifier_scores_as_scikit_learn_does_alone(tmp_path, reviews, name):
    (tmp_path / "mine.py").write_text(
        "from sklearn.feature_extraction.text import CountVectorizer\n"
        "from sklearn.naive_bayes import MultinomialNB\n"
        "from sklearn.pipeline import make_pipeline\n"
        "model = make_pipeline(CountVectorizer(analyzer='char'), MultinomialNB())\n"
    )
    plugins = {
        "bayes": {"estimator": "sklearn.naive_bayes:MultinomialNB", "options": {"alpha": 0.1}},
        "pipeline": {"estimator": f"{tmp_path}/mine.py:model"},
    }
    tf_idf = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), sublinear_tf=True)
    steps = {
        "linear": (tf_idf, LinearSVC(class_weight="balanced", random_state=0)),
        "bayes": (tf_idf, MultinomialNB(alpha=0.1)),
        "pipeline": (CountVectorizer(analyzer="char"), MultinomialNB()),
    }
    folds = cut_folds(reviews, 2, "sentence", 1)
    model, _ = configured_tagger(load_study({"plugins": plugins}, SECTIONS), name)

    def rows(part):
        return zip(
            *((" ".join(words), tags[0]) for words, tags in folds.test_set(part).sentences()), strict=True
        )

    for run in runs_of(folds, model, tmp_path).iloc[::6].itertuples():
        (texts, labels), (test, gold) = rows((run.train_domain, 0)), rows((run.test_domain, run.test_fold))
        assert run.accuracy == pytest.approx(
            100 * make_pipeline(*steps[name]).fit(texts, labels).score(test, gold)
        )
        assert run.baseline == pytest.approx(
            100 * gold.count(max(sorted(labels), key=labels.count)) / len(gold)
        )


def test_only_the_models_that_suit_the_corpus_run():
    plugins = {"bayes": {"estimator": "sklearn.naive_bayes:MultinomialNB"}}
    config = load_study({"plugins": plugins, "taggers": "mbt,bayes"}, SECTIONS)
    assert (taggers_for(config, True), taggers_for(config, False)) == (["bayes"], ["mbt"])
    assert taggers_for(load_study({}, SECTIONS), True) == ["linear"]


def test_a_faulty_estimator_gets_one_message(reviews, synthetic):
    for estimator, corpus, message in [
        ("sklearn.svm:NoSuch", reviews, "cannot be made .AttributeError"),
        ("sklearn.linear_model:Ridge", reviews, "Ridge failed in training"),
        ("sklearn.svm:LinearSVC", synthetic, "a classifier needs a table with a label for each text"),
    ]:
        with pytest.raises(DomainsimError, match=message):
            make_tagger("mine", estimator=estimator).fit(corpus)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"metric": "f1"}, "unknown metric 'f1'. Choose from: accuracy, auto, macro-f1, span-f1"),
        ({"lead_tagger": "crf"}, "lead_tagger: crf is not among `taggers`"),
    ],
)
def test_a_wrong_setting_is_named(changes, message):
    with pytest.raises(DomainsimError, match=message):
        load_study(changes, SECTIONS)
