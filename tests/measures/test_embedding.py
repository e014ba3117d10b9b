import json

import numpy as np
import pytest

from domainsim import distance
from domainsim.learners.encoder.vectors import WordEncoder
from domainsim.replication.sections.measures.tables import measure_properties
from support.corpora import plain, tagged, write_mbt
from support.tiny_models import tiny_model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("Model"), layers=2)


def test_it_is_the_distance_between_the_means_over_tokens(model, monkeypatch):
    monkeypatch.setattr("domainsim.learners.encoder.vectors._TOKENS_PER_BLOCK", 3)
    test, train = plain("the fog lifted at dawn", "no", "no"), plain("a storm", "rain fell all day")
    means = [
        np.vstack(list(WordEncoder(model, [1, 2]).blocks(c))).astype(float).mean(0) for c in (test, train)
    ]
    options = {"embedding_model": model, "embedding_layers": [1, 2]}
    value = distance(test, train, "embedding", **options)
    assert value == pytest.approx(np.sqrt(np.sum((means[0] - means[1]) ** 2)))
    assert distance(train, test, "embedding", **options) == value > 0
    assert distance(test, test, "embedding", **options) == 0


def test_the_commands_signature_names_the_model_and_its_layers(model, command, tmp_path):
    test, train = (
        write_mbt(tagged("a/X b/Y"), tmp_path / "a.mbt"),
        write_mbt(tagged("c/X"), tmp_path / "b.mbt"),
    )
    settings = ["--set", f"embedding_model={model}", "--set", "embedding_layers=2,1"]
    status, output, _ = command("distance", test, train, "-m", "embedding", *settings, "--json")
    assert status == 0
    assert json.loads(output)["signature"].startswith(f"embedding_layers:1,2|embedding_model:{model}|")


def test_it_is_not_in_the_dissertations_table_of_measures():
    assert {"kl", "embedding"} & set(measure_properties()["measure"]) == {"kl"}
