import re
import runpy
from collections import Counter

import pytest

from domainsim.files import PROJECT, write_json
from domainsim.sections.registry import SECTIONS
from domainsim.study.loading import load_study


def test_the_readme_counts_the_verdicts_as_the_results_page_gives_them():
    results, readme = ((PROJECT / name).read_text("utf-8") for name in ("docs/results.md", "README.md"))
    verdicts = Counter(re.findall(r"^\| C\d+ \| ([\w-]+) \|", results, re.MULTILINE))
    said = re.search(r"(\d+) of the (\d+) claims hold\W+(\w+) fail\s+and\s+(\w+) \w+ inconclusive", readme)
    words = ["none", "one", "two", "three", "four", "five"]
    counts = [words.index(count) if count in words else int(count) for count in said.groups()]
    assert counts == [verdicts["holds"], verdicts.total(), verdicts["fails"], verdicts["inconclusive"]]


@pytest.mark.parametrize(("changes", "message"), [({"seed": 7}, "the default seed"), ({}, "newer than")])
def test_the_results_page_is_renewed_only_from_a_whole_default_run(tmp_path, monkeypatch, changes, message):
    write_json(
        tmp_path / "results/open/provenance.json", {"config": load_study(changes, SECTIONS).model_dump()}
    )
    monkeypatch.setattr("domainsim.files.PROJECT", tmp_path)
    with pytest.raises(SystemExit, match=message):
        runpy.run_path(str(PROJECT / "docs" / "renew.py"))
