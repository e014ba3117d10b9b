"""The runs under other labels and sizes, and the way from them to the figures and the page."""

from itertools import pairwise

import numpy as np
import pytest
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from domainsim import Corpus, distance, make_tagger
from domainsim.corpus.folds import Folds, cut_folds
from domainsim.files import PACKAGE
from domainsim.measures.options import MeasureOptions
from domainsim.plotting.style import render
from domainsim.references import load
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.replication.report.layout import grid
from domainsim.replication.report.page import TEMPLATES
from domainsim.replication.sections.panel.section import PANEL_PARTS
from domainsim.replication.sections.panel_explained.fits import in_order
from domainsim.replication.sections.panel_explained.labellings import first_letters, one_tag_per_word
from domainsim.replication.sections.panel_explained.runs import SIZES, USUAL_LABELS, Design, varied_runs
from domainsim.replication.sections.panel_explained.tables import explained_tables
from domainsim.replication.sections.panel_explained.traits import domain_traits, label_free_traits
from domainsim.replication.study.columns import PAIR
from domainsim.replication.study.tagging_runs import tagging_runs
from domainsim.tables import read_table, write_tables

PART = PANEL_PARTS["explained"]


def folds_of(n_domains, count=5):
    return cut_folds(
        generate("synthetic", Generated(domains=n_domains, sentences=100), 1), count, "sentence", 1
    )


def runs_on(folds):
    return varied_runs(folds, {}, make_tagger("majority"), "js", MeasureOptions(), seed=1)


def usual_of(runs):
    return runs[(runs["labels"] == USUAL_LABELS) & (runs["train_folds"] == 1)]


def page_of(tables):
    loader = FileSystemLoader([TEMPLATES, PACKAGE / "replication" / "sections"])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.globals |= {"grid": grid, "image": str, "tagger_label": str, "FIGURES": PART.figures}
    return environment.get_template(f"{PART.folder}/page.html").render(
        tables=tables, DEFAULT_READING="default"
    )


def test_other_labels():
    corpus = Corpus.from_sentences([["run", "run", "run", "fog"]], tags=[["VB", "NN", "VB", "NNS"]])
    assert next(first_letters(corpus).sentences()).tags == ["V", "N", "V", "N"]
    assert next(one_tag_per_word(corpus).sentences()).tags == ["VB", "VB", "VB", "NNS"]


def test_training_sets_are_nested_and_never_tested_on():
    design = Design(folds_of(3), seed=1)
    for domain, test in design.tests.items():
        sets = [set(design.training(size)[domain]) for size in SIZES]
        assert all(smaller < larger for smaller, larger in pairwise(sets))
        assert not sets[-1] & set(test)


def test_a_run_is_what_the_public_functions_give():
    folds = folds_of(3)
    runs = usual_of(runs_on(folds))
    assert len(runs) == 6
    for run in runs.itertuples():
        train, test = folds.test_set((run.train_domain, 1)), folds.test_set((run.test_domain, 0))
        assert run.accuracy == pytest.approx(make_tagger("majority").fit(train).score(test))
        assert run.distance == pytest.approx(distance(test, train, "js"))


@pytest.mark.parametrize(("count", "sizes", "labels"), [(2, 3, 3), (5, 5, 4)])
def test_labels_change_the_accuracy_and_not_the_distance(count, sizes, labels):
    runs = runs_on(folds_of(3, count))
    assert runs["train_folds"].nunique() == sizes
    one_fold = runs[runs["train_folds"] == 1]
    assert one_fold.groupby("labels")["accuracy"].mean().nunique() == labels
    assert one_fold.groupby(PAIR)["distance"].nunique().eq(1).all()


def test_traits_by_hand_and_without_tags():
    sentences = [["the", "fog", "."], ["the", "Ann", "."], ["the", "sun"], ["sun"]]
    corpus = Corpus.from_sentences(sentences, domains=["a", "a", "b", "b"])
    traits = label_free_traits(Folds(corpus, np.array([0, 1, 0, 1])))
    assert list(traits.loc["a"]) == pytest.approx([3, 14 / 6, 2 / 6, 1 / 3, 4 / 6, 1 / 4])


@pytest.mark.parametrize("domains", [[], [3], [3, 5], [4, 5, 5, 6, 5]], ids=str)
def test_any_panel_gives_every_table_and_figure_and_the_page(domains, tmp_path):
    panel, runs, traits = {}, {}, {}
    for number, n_domains in enumerate(domains):
        name, folds = f"$<{number}>$ (synthetic)", folds_of(n_domains, count=2)
        runs[name] = runs_on(folds)
        traits[name] = domain_traits(folds, tagging_runs(folds, 0, "one", make_tagger("majority")))
        usual = usual_of(runs[name])
        pairs = usual[PAIR].assign(js=usual["distance"], accuracy_majority=usual["accuracy"], corpus=name)
        panel[name, "default"] = [in_order(pairs)]

    paths = {name: tmp_path / f"{name}.tsv" for name in [*PART.tables, *PART.figures]}
    write_tables(explained_tables(panel, runs, traits, "majority", "js"), paths.values())
    assert read_table(paths["panel-offsets"])["corpus"].tolist() == list(runs)
    assert read_table(paths["panel-estimate"])["corpora"].tolist() == [
        sum(n >= fewest for n in domains) for fewest in (3, 4)
    ]
    for name in PART.figures:
        svg = tmp_path / f"{name}.svg"
        render(load(PART.drawing_function(name)), read_table(paths[name]), [svg])
        assert ("Synthetic data" if domains else "No corpus") in svg.read_text()

    page = page_of({name: read_table(paths[name]) for name in PART.tables})
    assert ("$&lt;0&gt;$" if domains else "No corpus") in page
    assert page.count("<img") == (len(PART.figures) if domains else 0)
