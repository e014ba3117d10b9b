"""A full disk, a home that cannot be written, and text that a terminal would obey."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import lxml.etree
import pytest

from domainsim.errors import explain_os_error
from domainsim.files import replacing
from support.licensed import put
from support.workflow import replicate

COMMAND = [sys.executable, "-m", "domainsim"]
CLEAR_SCREEN = "\x1b[2J"
FULL = "No space left on device. Free some space, and run the same command again."
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture
def corpus(tmp_path):
    """Two domains. One has escapes in its name and in a word."""
    put(tmp_path / f"texts/{CLEAR_SCREEN}sea/a.pos", f"the/DT {CLEAR_SCREEN}\x9b1mtide/NN rose/VB ./.\n" * 30)
    put(tmp_path / "texts/sky/a.pos", "the/DT fog/NN rose/VB ./.\n" * 30)
    return tmp_path / "texts"


@needs_full_device
@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["stats"], "standard output"),
        (["convert", "--to", "mbt"], "standard output"),
        (["convert", "--to", "mbt", "-o", "/dev/full"], "/dev/full"),
    ],
)
def test_a_full_disk_gets_one_message_that_names_the_file(corpus, flags, named):
    with Path(os.devnull if "-o" in flags else "/dev/full").open("w") as out:
        done = subprocess.run(
            [*COMMAND, *flags, corpus / "sky"], stdout=out, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 2
    assert done.stderr.endswith(f"Error: {named}: {FULL}\n")


@needs_full_device
def test_a_result_that_does_not_fit_is_named_and_not_its_scratch_file(tmp_path):
    def write_to_a_full_disk():
        with replacing(tmp_path / "table.tsv") as scratch:
            scratch.unlink()
            scratch.symlink_to("/dev/full")
            scratch.write_text("a row")

    with pytest.raises(OSError, match="No space") as caught:
        write_to_a_full_disk()
    assert explain_os_error(caught.value) == f"{tmp_path / 'table.tsv'}: {FULL}"
    assert not list(tmp_path.iterdir())


def test_the_workflow_runs_without_a_home_that_can_be_written(tmp_path):
    home = put(tmp_path / "a file", "") / "home"
    done = replicate(
        tmp_path / "run", "--study", "smoke", "--", "table-A.5", HOME=str(home), XDG_CACHE_HOME=""
    )
    assert done.stdout.count("cannot be written, so caches go to") == 1
    assert (tmp_path / "run/results/smoke/tables/table-A.5.tsv").exists()


@pytest.mark.parametrize(
    "line",
    [
        "stats {texts}",
        "distance {texts}",
        "distance {sea} {sky} --explain",
        "distance {sea} {sky} --explain --json",
        "rank {sky} {texts}",
        "stats {sea}/missing",
    ],
)
def test_no_escape_character_is_printed(command, corpus, line):
    places = {"texts": corpus, "sea": corpus / f"{CLEAR_SCREEN}sea", "sky": corpus / "sky"}
    _, out, err = command(*(word.format(**places) for word in line.split()))
    assert "\\u001b[2J" in out + err
    assert not {"\x1b", "\x9b"} & set(out + err)


def test_json_and_files_keep_the_text_as_it_is(command, corpus):
    assert f"{CLEAR_SCREEN}sea" in json.loads(command("stats", corpus, "--json")[1])["domains"]
    assert f"{CLEAR_SCREEN}\x9b1mtide" in command("convert", corpus, "--to", "mbt")[1]


def test_a_corpus_that_is_written_to_a_terminal_cannot_drive_it(corpus):
    screen, terminal = pty.openpty()
    subprocess.run(
        [*COMMAND, "sample", corpus / f"{CLEAR_SCREEN}sea", "--sentences", "1"], stdout=terminal, check=True
    )
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "\\u001b[2J\\u009b1mtide" in shown


def test_plots_of_such_text_are_well_formed(command, corpus, tmp_path):
    assert command("distance", corpus, "-o", tmp_path / "out")[0] == 0
    plots = list(tmp_path.glob("out/*.svg"))
    assert len(plots) == 2
    for plot in plots:
        assert "\\u001b[2Jsea" in lxml.etree.tostring(lxml.etree.parse(plot), encoding=str)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_utf_8_can_be_ranked(corpus):
    latin_1 = put(corpus / os.fsdecode(b"caf\xe9.pos"), "the/DT fog/NN\n")
    # In a process of its own, since pytest's workers cannot pass on a log that holds such a name.
    line = [*COMMAND, "rank", corpus / "sky", latin_1, corpus / "sky"]
    assert b"caf\\udce9.pos" in subprocess.run(line, capture_output=True, check=True).stdout


def test_a_table_can_be_printed_where_output_is_not_utf_8(tmp_path):
    (tmp_path / "a.txt").write_text("The fog lifts.\n")
    command = [sys.executable, "-m", "domainsim", "stats", tmp_path / "a.txt"]
    assert b"-----" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "latin-1"})
