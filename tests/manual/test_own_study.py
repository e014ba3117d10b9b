"""Follow docs/own-study.md on a folder whose domains have awkward names, and look at all that it makes."""

import doctest
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import domainsim
from domainsim.files import PROJECT
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.tables import read_table
from support.licensed import put
from support.markdown import blocks
from support.workflow import tables

# One worker takes the group, so that the page is followed once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("own study")]

DOMAINS = ["R&D_50%", "a#b$c{x}", "новини", "[sic] ~^ <é>", "one--two"]


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a study")
    corpus = generate("synthetic", Generated(domains=len(DOMAINS), sentences=80), seed=5)
    for domain, name in zip(corpus.domains, DOMAINS, strict=True):
        lines = []
        for words, tags in corpus.domain(domain).sentences():
            for number, (word, tag) in enumerate(zip(words, tags, strict=True), 1):
                lines.append(f"{number}\t{word}\t_\t{tag[0]}\t{tag}\t_\t_\t_\t_\t_\n")
            lines.append("\n")
        put(folder / "texts" / name / "text.conllu", "".join(lines))

    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = {**os.environ, "PATH": path, "PYTHONPATH": str(PROJECT / "workflow/src")}
    for block in blocks(PROJECT / "docs" / "own-study.md"):
        if block.language == "sh":
            done = subprocess.run(["sh", "-ec", block.text], cwd=folder, env=variables, capture_output=True)
            assert done.returncode == 0, done.stderr.decode()
        else:  # a file, named in its first line
            put(folder / block.text.split()[1], block.text)
    return folder


@pytest.fixture(autouse=True)
def in_the_folder(followed, monkeypatch):
    monkeypatch.chdir(followed)


def test_the_own_measure_is_in_the_tables_and_the_archive_runs_again_to_the_same_ones():
    assert "chardist" in read_table("results/xpos/tables/table-3.3.tsv")["measure"].to_list()
    assert "chardist & " in Path("paper/table-3.3.tex").read_text()
    assert tables(Path("again/results/xpos")) == tables(Path("results/xpos")) != tables(Path("results/upos"))


def test_a_difference_is_that_of_the_two_effects(command):
    found = json.loads(command("compare", "upos", "xpos", "--json")[1])
    assert found["settings"] == {"name": ["upos", "xpos"], "reading.tag_column": [None, "xpos"]}
    a, b = (read_table(f"results/{name}/claims.tsv").set_index("id").loc["C01"] for name in ("upos", "xpos"))
    (claim,) = (claim for claim in found["claims"] if claim["id"] == "C01")
    assert claim["verdicts"] == [a["verdict"], b["verdict"]]
    assert claim["low"] < claim["difference"] == pytest.approx(b["effect"] - a["effect"], abs=1e-5)
    assert "<svg" in Path("differences.svg").read_text()


def test_the_archive_has_the_plugin_and_no_path_but_that_of_the_corpus(followed):
    with ZipFile("xpos.zip") as archive:
        assert archive.read("mine.py") == Path("mine.py").read_bytes()
        for name in archive.namelist():
            content = archive.read(name).replace(os.fsencode(followed / "texts"), b"")
            assert os.fsencode(followed.name) + b"/" not in content.replace(b"/texts", b""), name
            assert os.fsencode(PROJECT) not in content, name
            assert not name.endswith((".npz", ".log"))


def test_an_edited_table_of_a_run_fails_and_is_not_exported(command, tmp_path):
    run = shutil.copytree("results/xpos", tmp_path / "run")
    assert command("verify", run)[0] == 0
    put(run / "tables/table-3.3.tsv", "measure\tr2\nchardist\t0.99\n")
    assert command("verify", run)[:2] == (3, "tables/table-3.3.tsv has changed.\n")
    assert (
        "has changed since the run" in command("export", run, "--to", "archive", "-o", tmp_path / "a.zip")[2]
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_paper_compiles_with_the_domains_names():
    domainsim.export("xpos", "pairs", to="latex", output="paper")
    paper = (
        Path("paper.tex")
        .read_text()
        .replace(r"\bibliographystyle", r"\input{paper/pairs.tex}\bibliographystyle")
    )
    put(Path("whole.tex"), paper)
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "whole"], stdin=subprocess.DEVNULL, capture_output=True
    )
    assert done.returncode == 0, done.stdout[-2000:]


@pytest.mark.parametrize("name", ["compare", "export", "verify"])
def test_a_docstrings_example_runs(name):
    (example,) = doctest.DocTestFinder().find(getattr(domainsim, name))
    outcome = doctest.DocTestRunner(verbose=False).run(example)
    assert outcome.attempted > 1
    assert not outcome.failed
