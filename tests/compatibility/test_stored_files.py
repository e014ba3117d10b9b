"""What users stored with a release opens whole. The files in `released/` were written by 5bb786a."""

from pathlib import Path

import pytest
import yaml

import domainsim
from domainsim.files import read_json
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study
from domainsim.tables import read_table

RELEASED = Path(__file__).parent / "released"


def released_config(name):
    return yaml.safe_load((RELEASED / "config" / f"{name}.yaml").read_text("utf-8"))


def is_part_of(old, new):
    """Say whether every key of `old` has the same value in `new`, which may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_part_of(value, new[key]) for key, value in old.items())
    return old == new


def test_a_whole_copy_of_the_released_defaults_still_means_the_defaults():
    assert load_study(released_config("config"), SECTIONS) == load_study({}, SECTIONS)


@pytest.mark.parametrize("study", ["smoke", "dissertation"])
def test_every_key_of_a_released_overlay_still_counts(study):
    overlay = released_config(study)
    assert is_part_of(overlay, load_study({"study": "custom", **overlay}, SECTIONS).model_dump())


def test_the_config_in_released_provenance_loads_whole():
    config = read_json(RELEASED / "results/provenance.json")["config"]
    assert is_part_of(config, load_study(config, SECTIONS).model_dump())


def test_released_results_open_whole():
    claims = read_table(RELEASED / "results/claims.tsv")
    assert claims["verdict"].value_counts().to_dict() == {"holds": 25, "fails": 12}
    assert len(read_table(RELEASED / "results/tables/stability.tsv")) == 40


def test_a_released_corpus_file_opens_whole():
    corpus = domainsim.read_corpus(RELEASED / "corpus.npz")
    assert (corpus.n_tokens, corpus.n_sentences, corpus.domains) == (11, 3, ("sea", "sky"))
    assert [(s.words, s.tags) for s in corpus.domain("sea").sentences()] == [
        (["The", "tide", "turned"], ["DT", "NN", "VBD"]),
        (["Gulls", "circled", "over", "the", "café"], ["NNS", "VBD", "IN", "DT", "NN"]),
    ]
    assert corpus.trees is not None
