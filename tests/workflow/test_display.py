"""What a run prints."""

import os
import pty
import re
import shutil
import signal
import subprocess
import sys

import pytest

from support.licensed import put
from support.small import COMMAND, run_small
from support.workflow import environment, jobs

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("small")]
QUIET = {"DOMAINSIM_FULL_LOG": "", "DOMAINSIM_PROGRESS": "1"}
TAGGER = """
import os, signal

class Tagger:
    def train(self, sentences):
        {}

    def tag(self, words):
        return []
"""


def test_a_terminal_gets_one_line_of_progress_and_the_log_gets_the_jobs(small):
    shutil.rmtree(small / "results")
    reader, writer = pty.openpty()
    command = [sys.executable, "-m", *COMMAND, "--cores", "2"]
    with subprocess.Popen(command, cwd=small, env=environment(small, TERM="xterm", **QUIET), stderr=writer):
        os.close(writer)
        shown = b""
        while more := read_until_closed(reader):
            shown += more
    text = shown.decode()
    assert re.search(r"\rRunning: \d+ of \d+ jobs, 0:\d\d so far", text)
    assert text.count("\n") < 10
    assert "texts: read 3 files" in text
    log = max(small.glob(".snakemake/log/*")).read_text()
    assert len(re.findall("Finished jobid", log)) == int(re.search(r"Ran (\d+) jobs", text)[1])


def read_until_closed(descriptor):
    try:
        return os.read(descriptor, 4096)
    except OSError:
        return b""


@pytest.mark.parametrize("flag", ["--dry-run", "--verbose"])
def test_snakemakes_flags_show_the_jobs_as_ever(small, flag):
    (small / "results/custom/claims.tsv").unlink()
    assert jobs(run_small(small, flag, **QUIET)) == {"judge_claims": 1}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("raise ValueError('no such tag')", "no such tag"), ("os.kill(os.getpid(), signal.SIGKILL)", "killed")],
)
def test_a_failed_job_is_named_with_its_cause(small, fault, cause):
    put(small / "faulty.py", TAGGER.format(fault))
    plugin = ["--config", "plugins={faulty: {python: 'faulty.py:Tagger'}}", "taggers=mbt,faulty"]
    done = run_small(small, *plugin, cores=1, check=False, **QUIET)
    assert done.returncode == 1
    assert cause in done.stdout
    assert re.search(r"Failed: run_tagger \(.*tagger=faulty", done.stdout)
    assert done.stdout.count("Its log: results/custom/logs/") == 1
    assert "CalledProcessError" not in done.stdout


def test_a_run_that_is_stopped_blames_no_job(small):
    put(small / "faulty.py", TAGGER.format("os.killpg(0, signal.SIGINT); __import__('time').sleep(20)"))
    plugin = ["--config", "plugins={faulty: {python: 'faulty.py:Tagger'}}", "taggers=mbt,faulty"]
    command = [sys.executable, "-m", *COMMAND, "--cores", "1", *plugin]
    done = subprocess.run(
        command,
        cwd=small,
        env=environment(small, **QUIET),
        capture_output=True,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert "Stopped. Run again to resume." in done.stderr
    assert "Traceback" not in done.stderr
    assert "failed" not in done.stderr


def test_a_run_that_asks_for_no_report_shows_no_earlier_findings(small):
    put(small / "results/custom/report.html", "")
    printed = run_small(small, **QUIET).stdout
    assert printed.endswith("Nothing to be done.\n")
