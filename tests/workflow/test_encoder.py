"""The target `encoder`, and the tagger of that name in a study."""

import json

import numpy as np
import pytest

from domainsim.tables import read_table
from support.licensed import put
from support.small import make_small
from support.tiny_models import tiny_model
from support.workflow import copy_project, jobs, run, snakemake

ON_VECTORS = {"encode_sample", "run_encoder", "embedding_distances", "encoder_fits"}
TABLE = "results/smoke/tables/table-3.3.tsv"


def planned(folder, *arguments, config=()):
    return jobs(snakemake(folder, *arguments, "--dry-run", config=config))


def run_small_encoder(folder, target="encoder", *config, check=True, **settings):
    block = json.dumps({"model": "model", "layers": [0, 1], **settings})
    command = ["snakemake", target, "--cores", "2", "--configfile", "small.yaml"]
    return run(folder, *command, "--config", f"encoder={block}", *config, check=check)


def test_the_default_target_needs_no_model(tmp_path):
    assert not planned(copy_project(tmp_path)).keys() & ON_VECTORS


def test_a_study_with_the_tagger_encodes_each_sample_once(tmp_path):
    counts = planned(copy_project(tmp_path), TABLE, config=["taggers=encoder"])
    assert (counts["encode_sample"], counts["run_encoder"]) == (counts["cut_folds"], 2 * counts["cut_folds"])
    assert not counts["run_tagger"]


@pytest.mark.slow
def test_without_the_extra_the_run_says_how_to_install_it(tmp_path):
    project = make_small(tmp_path)
    put(project / "workflow/src/sitecustomize.py", "import sys\nsys.modules['torch'] = None\n")
    done = run_small_encoder(project, check=False)
    assert done.returncode != 0
    assert "pip install 'domainsim[models]'" in done.stdout
    assert "Traceback" not in done.stdout


@pytest.mark.slow
def test_the_target_encodes_once_and_fits_as_section_3_4_2_does(tmp_path):
    project = make_small(tmp_path / "a project")
    tiny_model(project / "model")
    tables = project / "results/custom/tables"
    done = run_small_encoder(project)
    assert (jobs(done)["encode_sample"], jobs(done)["run_encoder"]) == (1, 2)
    assert "longer than the 14 subwords" in done.stdout
    assert (project / "results/custom/figures/encoder-pairs.svg").exists()
    fits = read_table(tables / "encoder-fits.tsv").set_index(["tagger", "measure"])
    assert fits.index.tolist() == [(t, m) for t in ("encoder", "mbt") for m in ("kl", "embedding")]

    def would_rerun():
        return jobs(run_small_encoder(project, "encoder", "--dry-run", ridge=9)).keys() & ON_VECTORS

    assert would_rerun() == {"run_encoder", "encoder_fits"}

    options = "measure_options={embedding_model: model, embedding_layers: [0, 1]}"
    done = run_small_encoder(project, "table-3.3", "taggers=encoder,mbt", "measures=kl,embedding", options)
    assert not jobs(done).keys() & {"run_tagger", *ON_VECTORS}
    pooled = read_table(tables / "correlations.tsv").set_index(["tagger", "measure"])["r2"]
    np.testing.assert_allclose(fits["r2"], pooled[fits.index], atol=1e-4)
    per_target = read_table(tables / "table-3.4.tsv").set_index("measure")["r2"]
    np.testing.assert_allclose(fits.loc["mbt", "r2_per_target"], per_target[["kl", "embedding"]], atol=1e-4)
    accuracy = read_table(tables / "table-3.5.tsv").set_index("tagger")["mean_accuracy"]
    np.testing.assert_allclose(fits["accuracy"], accuracy.repeat(2), atol=1e-3)

    tiny_model(project / "model", layers=2)
    assert would_rerun() == ON_VECTORS
