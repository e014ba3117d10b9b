import re
import runpy

import pytest

from domainsim.files import PROJECT, write_json
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study


def test_the_readme_counts_the_claims_as_the_results_page_lists_them():
    results, readme = ((PROJECT / name).read_text("utf-8") for name in ("docs/results.md", "README.md"))
    across = results.partition("\n### Tried on one corpus")[0].split("\n### ")[1:]
    counts = [part.count("\n| C") for part in across]
    assert counts
    assert sorted(counts) == sorted(map(int, re.findall(r"\((\d+) claims?\):", readme)))


@pytest.mark.parametrize(
    ("changes", "message"), [(None, "not the folder"), ({"seed": 7}, "the default seed"), ({}, "newer than")]
)
def test_the_results_page_is_renewed_only_from_a_whole_default_run(tmp_path, monkeypatch, changes, message):
    if changes is not None:
        write_json(tmp_path / "provenance.json", {"config": load_study(changes, SECTIONS).model_dump()})
    monkeypatch.setattr("sys.argv", ["renew.py", str(tmp_path)])
    with pytest.raises(SystemExit, match=message):
        runpy.run_path(str(PROJECT / "docs" / "renew.py"))
