import re

from domainsim.files import PROJECT
from domainsim.replication.report.contents import contents
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.targets import numbered_parts

#: How many tables and figures each chapter of the dissertation has.
COUNTS = {"1": (1, 5), "2": (2, 1), "3": (11, 12), "4": (16, 13), "5": (1, 0), "A": (6, 8)}
RESULTS = {name for section in SECTIONS.values() for name in (*section.tables, *section.figures)}


def test_every_table_and_figure_is_listed_with_ours_or_a_reason():
    items = contents({"run": list(SECTIONS), "left_out": {}})
    assert sorted(item.label for item in items if item.part != "The poster") == sorted(
        f"{kind} {chapter}.{number + 1}"
        for chapter, counts in COUNTS.items()
        for kind, count in zip(("Table", "Figure"), counts, strict=True)
        for number in range(count)
    )
    linked = {item.anchor for item in items if item.anchor}
    assert linked == {name for name in RESULTS if name.startswith(("table-", "figure-", "poster-"))}
    assert all(bool(item.data) != bool(item.why_none) for item in items)


def test_a_section_that_did_not_run_gives_its_reason():
    plan = {"run": ["cross-domain"], "left_out": dict.fromkeys(SECTIONS, "It needs trees.")}
    items = {item.label: item for item in contents(plan)}
    assert items["Figure 3.4"].data == "figures/figure-3.4.tsv"
    assert items["Table 3.10"][3:] == ("", "", "Not in this run. It needs trees.")


def test_the_page_on_the_original_programs_names_only_real_targets():
    page = (PROJECT / "docs/original-programs.md").read_text("utf-8")
    targets = set(re.findall(r"`((?:section|table)-[\w.]+)`", page))
    assert len(targets) > 10
    assert targets <= RESULTS | set(numbered_parts(SECTIONS))
