import runpy

import pytest

from domainsim.files import PROJECT, write_json
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study


def test_the_readme_counts_the_claims_as_the_results_page_lists_them():
    results, readme = ((PROJECT / name).read_text("utf-8") for name in ("docs/results.md", "README.md"))
    words = ["general", "weaker", "depends", "not found", "undecided"]
    counts = zip(words, (part.count("\n| C") for part in results.split("\n### ")[1:6]), strict=True)
    assert ", ".join(f"{word}: {count}" for word, count in counts if count) in readme


@pytest.mark.parametrize(("changes", "message"), [({"seed": 7}, "the default seed"), ({}, "newer than")])
def test_the_results_page_is_renewed_only_from_a_whole_default_run(tmp_path, monkeypatch, changes, message):
    write_json(
        tmp_path / "results/open/provenance.json", {"config": load_study(changes, SECTIONS).model_dump()}
    )
    monkeypatch.setattr("domainsim.files.PROJECT", tmp_path)
    with pytest.raises(SystemExit, match=message):
        runpy.run_path(str(PROJECT / "docs" / "renew.py"))
