"""Runs on stored vectors equal those of the tagger and the measure themselves."""

import pandas as pd
import pytest

from domainsim import DomainsimError, make_tagger
from domainsim.corpus.folds import cut_folds
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import parse_measure
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.replication.study.columns import SCORING
from domainsim.replication.study.distance_runs import distance_runs
from domainsim.replication.study.encoder_runs import write_accuracies, write_distances
from domainsim.replication.study.encoding import StoredVectors, write_vectors
from domainsim.replication.study.tagging_runs import tagging_runs
from domainsim.tables import read_table
from support.tiny_models import tiny_model

LAYERS = [0, 1]
FOLDS = cut_folds(generate("synthetic", Generated(domains=3, sentences=30), seed=1), 3, "sentence", seed=1)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("model"))


@pytest.fixture
def files(model, tmp_path, monkeypatch):
    """The folds and their vectors, which are written and read in several blocks."""
    monkeypatch.setattr("domainsim.learners.encoder.vectors._TOKENS_PER_BLOCK", 500)
    monkeypatch.setattr("domainsim.replication.study.encoding._TOKENS_PER_READ", 70)
    paths = tmp_path / "folds.npz", tmp_path / "vectors.npy"
    FOLDS.save(paths[0])
    write_vectors(*paths, model, LAYERS)
    return paths


@pytest.mark.parametrize("train_on", ["one", "rest"])
def test_accuracies_are_the_taggers(model, files, tmp_path, train_on):
    write_accuracies(*files, tmp_path / "runs.tsv", 1, train_on, ridge=20, metric="auto")
    expected = tagging_runs(FOLDS, 1, train_on, make_tagger("encoder", model=model, layers=LAYERS, ridge=20))
    written = read_table(tmp_path / "runs.tsv").drop(columns=SCORING)
    pd.testing.assert_frame_equal(written, expected.assign(tagger="encoder"))


@pytest.mark.parametrize("train_on", ["one", "rest"])
def test_distances_are_the_measures(model, files, tmp_path, train_on):
    options = MeasureOptions(embedding_model=model, embedding_layers=LAYERS)
    write_distances(*files, tmp_path / "distances.tsv", [0, 2], train_on, options)
    measures = [parse_measure("kl"), parse_measure("embedding")]
    expected = [distance_runs(FOLDS, fold, train_on, measures, options) for fold in (0, 2)]
    pd.testing.assert_frame_equal(
        read_table(tmp_path / "distances.tsv"), pd.concat(expected, ignore_index=True)
    )


@pytest.mark.parametrize("size", [0, 50, 5000])
def test_a_file_that_was_cut_short_is_named(files, size):
    _, vectors = files
    vectors.write_bytes(vectors.read_bytes()[:size])
    with pytest.raises(DomainsimError, match=r"vectors\.npy.*Delete"):
        StoredVectors(vectors, FOLDS.corpus)
