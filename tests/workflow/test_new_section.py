"""The worked example of docs/architecture.md, taken from that page and run."""

import re

import lxml.html

from domainsim.files import PROJECT
from domainsim.replication.sections.registry import FOLDERS
from domainsim.tables import read_table
from support.licensed import put
from support.workflow import copy_project, snakemake

# A block of code whose first line is a comment with the file's path.
FILE_IN_THE_MANUAL = re.compile(r"```\w+\n\{?# (workflow/\S+)(?: #\})?\n(.*?)```", re.DOTALL)


def test_a_section_is_one_folder_one_rule_file_and_one_line(tmp_path):
    project = copy_project(tmp_path)
    files = dict(FILE_IN_THE_MANUAL.findall((PROJECT / "docs/architecture.md").read_text("utf-8")))
    folder = "workflow/src/domainsim/replication/sections/lengths/"
    assert {path for path in files if not path.startswith(folder)} == {"workflow/rules/lengths.smk"}
    for path, text in files.items():
        put(project / path, text)
    registry = project / "workflow/src/domainsim/replication/sections/registry.py"
    put(registry, registry.read_text().replace("FOLDERS = [", 'FOLDERS = [\n    "lengths",'))

    snakemake(project, config=["sections=lengths", "lengths={quantile: 0.9}"])

    page = lxml.html.parse(project / "results/smoke/report.html")
    assert "synthetic-a" in page.xpath("string(//section[@id='lengths']//table)")
    assert page.xpath("//section[@id='lengths']/figure/@id") == ["lengths"]
    assert set(read_table(project / "results/smoke/tables/lengths.tsv")["quantile"]) == {0.9}
    assert read_table(project / "results/smoke/claims.tsv").set_index("id")["verdict"]["X01"] == "holds"
    assert page.xpath("//article[@id='X01']//a/@href") == ["#lengths"]


def test_every_folder_of_sections_is_listed():
    folders = {
        path.parent.name for path in PROJECT.glob("workflow/src/domainsim/replication/sections/*/section.py")
    }
    assert folders == {*FOLDERS, "panel", "encoder", "other_tasks"}, "these three have targets of their own"
