"""Run every block of code in the README and the tutorial, in order, and compare what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import pytest

from domainsim.files import PROJECT
from support.licensed import put
from support.markdown import blocks
from support.workflow import copy_project, environment

README = PROJECT / "README.md"
TUTORIAL = PROJECT / "docs" / "tutorial.md"


class StandIn(NamedTuple):
    """What is run in place of a command that cannot run in a test, and what that must print."""

    pattern: str
    replacement: str
    prints: str


STAND_INS = [
    # Installing needs the network. The new environment stays empty, and later commands use that of the tests.
    StandIn(r"python3 -m venv venv", r"\g<0> --without-pip && ls venv/bin", "activate"),
    StandIn(r"\. venv/bin/activate", r"\g<0> && command -v python", "/venv/bin/python"),
    StandIn(
        r"pip install \.",
        "python -m pip install . --dry-run --no-index --no-deps --no-build-isolation",
        "Would install domainsim-",
    ),
    # The open study downloads corpora and takes many minutes, and a profile needs its cluster.
    StandIn(r"\./run snakemake .*", r"\g<0> --dry-run --quiet rules", "write_report"),
    # The tests would start themselves again.
    StandIn(r"\./run pytest", r"\g<0> --collect-only -n0 tests/test_tables.py", "tests collected"),
]
#: The commands that run as they are written.
AS_WRITTEN = re.compile(r"(\./run )?(domainsim (?!replicate)|python docs/example_data\.py |head )")
#: The messages that the pages say they leave out. Any other, such as a warning, must be shown.
ROUTINE = re.compile(r"\S+: read (\d+ files )?as |Compiling for this processor")


class Command(NamedTuple):
    line: str
    #: None if the page does not show what it prints.
    shown: str | None


def commands(block):
    text = re.sub(r" *\\\n *", " ", block.text)
    if block.language == "sh":
        return [Command(re.sub(r" +# .*", "", line), None) for line in text.splitlines()]
    assert block.language == "console", f"no test runs a block of {block.language!r}"
    before, *sessions = re.split(r"^\$ ", text, flags=re.MULTILINE)
    assert not before, f"no command prints {before!r}"
    return [Command(*session.split("\n", 1)) for session in sessions]


def stand_in_for(line):
    for stand_in in STAND_INS:
        if re.fullmatch(stand_in.pattern, line):
            return stand_in
    assert AS_WRITTEN.match(line), f"no test knows how to run {line!r}"
    return None


def shell(line, clone):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = environment(clone, PATH=path, PYTHONUNBUFFERED="1", PYTHONUTF8="1", PYTEST_ADDOPTS="")
    done = subprocess.run(
        line,
        shell=True,
        cwd=clone,
        env=variables,
        encoding="utf-8",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert done.returncode == 0, f"{line}\n{done.stdout[-5000:]}"
    return done.stdout


def check_output(command, printed):
    """A line of three dots stands for lines that the page leaves out."""
    shown = command.shown.strip().splitlines()
    kept = [line.rstrip() for line in printed.splitlines() if line in shown or not ROUTINE.match(line)]
    pattern = "\n".join("(?s:.+)" if line == "..." else re.escape(line) for line in shown)
    assert re.fullmatch(pattern, "\n".join(kept)), f"{command.line} now prints:\n{printed}"


def run_command(command, clone):
    if stand_in := stand_in_for(command.line):
        assert command.shown is None, f"a stand-in cannot check what {command.line!r} prints"
        assert stand_in.prints in shell(re.sub(stand_in.pattern, stand_in.replacement, command.line), clone)
        return
    printed = shell(command.line, clone)
    if command.shown is not None:
        check_output(command, printed)


def run_python(text, clone):
    report = []
    with chdir(clone):
        session = doctest.DocTestParser().get_doctest(text, {}, "the page", None, 0)
        outcome = doctest.DocTestRunner(verbose=False).run(session, out=report.append)
    assert outcome.attempted
    assert not outcome.failed, "".join(report)


def starts_the_workflow(command):
    return command.line.startswith("./run snakemake")


@pytest.fixture
def clone(tmp_path):
    """A copy of the project whose `./run` uses the environment of the tests, and so installs nothing."""
    folder = copy_project(tmp_path / "a clone")
    for name in ("pyproject.toml", "README.md", "LICENSE", "docs/example_data.py", "tests/test_tables.py"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(PROJECT / name, folder / name)
    put(folder / "run", '#!/bin/sh\nexec "$@"\n').chmod(0o755)
    return folder


@pytest.mark.parametrize("page", [README, TUTORIAL], ids=lambda page: page.name)
def test_the_page_runs_as_written(page, clone):
    assert blocks(page)
    for block in blocks(page):
        if block.language == "pycon":
            run_python(block.text, clone)
            continue
        for command in commands(block):
            if page != README or not starts_the_workflow(command):
                run_command(command, clone)


@pytest.mark.slow
def test_the_readmes_runs_of_the_workflow_can_be_planned(clone):
    runs = [
        command for block in blocks(README) for command in commands(block) if starts_the_workflow(command)
    ]
    assert runs
    for command in runs:
        run_command(command, clone)


def test_an_unknown_command_fails():
    with pytest.raises(AssertionError, match="no test knows"):
        stand_in_for("conda env create")


@pytest.mark.parametrize("printed", ["Accuracy: 91%\nrest\n", "A warning.\nAccuracy: 90%\nrest\n"])
def test_another_figure_or_a_hidden_warning_fails(printed):
    command = Command("domainsim tag", "Accuracy: 90%\n...\n")
    check_output(command, "a.txt: read as text\nAccuracy: 90%\nrest\n")
    with pytest.raises(AssertionError, match="now prints"):
        check_output(command, printed)
