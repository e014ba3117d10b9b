"""Jobs that are handed to the warm process behave as they would in a process of their own."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from domainsim.replication.engine.handover import ADDRESS_VARIABLE
from domainsim.replication.engine.warm import OFF_VARIABLE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="there is a warm process only on Linux")

# Stands in for Snakemake: it starts the warm process, says where that is, and waits.
RUN = f"""
import os, sys
from domainsim.replication.engine.warm import start_warm_process
start_warm_process(sys.executable, sys.argv[1] == "here")
print(os.environ.get({ADDRESS_VARIABLE!r}, ""), flush=True)
sys.stdin.read()
"""
SCRIPT = """
import sys
from types import SimpleNamespace
from snakemake.iocontainers import Namedlist
from domainsim.replication.engine.handover import hand_over
job = {"function": f"toy:{sys.argv[1]}", "arguments": {}, "modules": ["numpy.random"]}
status = hand_over(SimpleNamespace(
    log=["log"], params=SimpleNamespace(job=job), input=Namedlist(), output=Namedlist(), wildcards={},
    threads=int(sys.argv[2]),
))
sys.exit(99 if status is None else status)
"""
TOY = """
import json, os, pathlib, signal, tempfile, time
from domainsim.errors import DomainsimError

def report():
    global folder
    folder = tempfile.TemporaryDirectory(dir=".", prefix="scratch")
    print(os.environ["GREETING"], hasattr(json, "mark"))
    json.mark = True

def draw():
    import numpy
    print(numpy.random.randint(2**62))

def refuse():
    raise DomainsimError("no such corpus.")

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def linger():
    pathlib.Path("pid.new").write_text(str(os.getpid()))
    os.rename("pid.new", "pid")
    time.sleep(600)
"""
NOT_HANDED_OVER = 99


def start_run(where="here", **variables):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = {name: value for name, value in os.environ.items() if name != OFF_VARIABLE}
    run = subprocess.Popen([sys.executable, "-c", RUN, where], env=environment | variables, **pipes)
    return run, run.stdout.readline().strip()


@pytest.fixture(scope="module")
def address():
    run, address = start_run()
    yield address
    run.communicate()
    assert not Path(address).parent.exists()


def start_job(folder, address, function, threads=1):
    (folder / "toy.py").write_text(TOY)
    environment = os.environ | {ADDRESS_VARIABLE: address, "GREETING": "hello"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", SCRIPT, function, str(threads)]
    return subprocess.Popen(command, cwd=folder, env=environment, **pipes)


def run_job(*arguments, **named):
    job = start_job(*arguments, **named)
    return (*job.communicate(), job.returncode)


def test_a_job_has_its_scripts_folder_environment_and_output_and_leaves_nothing_behind(tmp_path, address):
    assert [run_job(tmp_path, address, "report") for _ in range(2)] == [("hello False\n", "", 0)] * 2
    assert not list(tmp_path.glob("scratch*"))
    assert (tmp_path / "log").read_text().startswith("Used ")


def test_bad_input_gives_its_message_and_status(tmp_path, address):
    assert run_job(tmp_path, address, "refuse") == ("", "Error: no such corpus.\n", 2)


def test_a_job_that_is_killed_fails_and_the_next_runs(tmp_path, address):
    _, said, status = run_job(tmp_path, address, "die")
    assert status == 1
    assert "the job was killed" in said
    assert run_job(tmp_path, address, "report")[2] == 0


def test_killing_the_script_ends_the_job(tmp_path, address):
    script = start_job(tmp_path, address, "linger")
    while not (tmp_path / "pid").exists():
        assert script.poll() is None
        time.sleep(0.01)
    script.send_signal(signal.SIGKILL)
    assert script.communicate(timeout=60) == ("", "")  # the job holds these pipes for as long as it lives


def test_a_job_with_threads_or_without_a_warm_process_is_left_to_its_script(tmp_path, address):
    assert run_job(tmp_path, address, "report", threads=2)[2] == NOT_HANDED_OVER
    assert run_job(tmp_path, str(tmp_path / "gone"), "report")[2] == NOT_HANDED_OVER


@pytest.mark.parametrize(("where", "variables"), [("on a cluster", {}), ("here", {OFF_VARIABLE: "1"})])
def test_it_is_not_started_or_inherited_where_it_is_not_wanted(address, where, variables):
    run, own_address = start_run(where, **variables, **{ADDRESS_VARIABLE: address})
    run.communicate()
    assert not own_address


def test_it_ends_when_the_run_is_killed():
    run, address = start_run()
    run.kill()
    run.communicate(timeout=60)  # the warm process holds this pipe for as long as it lives
    assert not Path(address).parent.exists()


def test_jobs_do_not_share_a_random_state(tmp_path, address):
    assert len({run_job(tmp_path, address, "draw") for _ in range(2)}) == 2


def test_a_request_that_is_cut_short_harms_no_other_job(tmp_path, address):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        connection.sendall(b".\x80\x04\x95")
    assert run_job(tmp_path, address, "report")[2] == 0


def test_a_temporary_folder_with_too_long_a_path_only_costs_time(tmp_path):
    (folder := tmp_path / ("long" * 30)).mkdir()
    run, address = start_run(TMPDIR=str(folder))
    run.communicate()
    assert (run.returncode, address, list(folder.iterdir())) == (0, "", [])
