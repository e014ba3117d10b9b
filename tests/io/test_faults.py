"""Input that is too large, and a command that is killed."""

import bz2
import gzip
import lzma
import os
import signal
import subprocess
import sys
import tarfile
import time
import tracemalloc
import zipfile
from pathlib import Path
from threading import Thread

import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.io import sources
from support.licensed import put

MB = 1024**2
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc, or a limit on address space")


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 16 * MB)
    monkeypatch.setattr(sources, "_UNCHECKED_BYTES", MB)
    monkeypatch.setattr(sources, "_CHUNK", MB // 4)


def pack(folder, kind, data):
    path = folder / f"big.{kind}"
    if kind == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a", data)
    elif kind == "tar.gz":
        with tarfile.open(path, "w:gz", compresslevel=1) as archive:
            for start in range(0, len(data), MB // 2):
                archive.add(put(folder / "part", data[start : start + MB // 2]), f"{start:09}")
    elif kind == "pipe":
        os.mkfifo(path)
        Thread(target=subprocess.run, args=[["cp", put(folder / "data", data), path]], daemon=True).start()
    else:
        compress = {"txt": bytes, "gz": gzip.compress, "bz2": bz2.compress}
        put(path, lzma.compress(data, preset=0) if kind == "xz" else compress[kind](data))
    return path


KINDS = ["txt", "gz", "bz2", "xz", "zip", "tar.gz", "pipe"]


@pytest.mark.parametrize("kind", KINDS)
def test_too_much_is_refused_before_it_is_held(tmp_path, small_limits, kind):
    path = pack(tmp_path, kind, b"a" * 17 * MB)
    tracemalloc.start()
    try:
        with pytest.raises(DomainsimError, match=r"big.*: holds over .* GiB"):
            read_corpus(path)
        assert tracemalloc.get_traced_memory()[1] < 5 * MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_measured_first_is_still_read_whole(tmp_path, small_limits, kind):
    data = b"".join(b"%d\n" % number for number in range(300_000))
    assert b"".join(source.read() for source in sources.list_sources(pack(tmp_path, kind, data))) == data


@on_linux
@pytest.mark.parametrize(("n_megabytes", "message"), [(2100, "holds over 2 GiB"), (600, "does not fit in")])
def test_under_a_memory_cap_there_is_one_message(tmp_path, n_megabytes, message):
    path = put(tmp_path / "big.gz", gzip.compress(b"fog\n" * (MB // 4)) * n_megabytes)
    capped = f'ulimit -v {900 * 1024}; exec "$@"'
    arguments = ["sh", "-c", capped, "sh", sys.executable, "-m", "domainsim", "stats", path]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(arguments, capture_output=True, text=True, env=environment, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert message in done.stderr


#: The command with two workers, each of which names a file after its process and then hangs on its input.
HANGING = """
import os, sys, time
from pathlib import Path
from domainsim.cli import main, read_options
from domainsim.io.sources import Source

def hang(*_):
    Path(sys.argv[2], str(os.getpid())).touch()
    time.sleep(120)

Source.read = hang
read_options._cores = lambda: 2
main.main(["stats", sys.argv[1]])
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text("utf-8").rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def hanging(tmp_path):
    for number in range(40):
        put(tmp_path / "corpus" / f"{number}.txt", "fog " * 1000)  # small files get no workers
    (started := tmp_path / "started").mkdir()
    arguments = [sys.executable, "-c", HANGING, tmp_path / "corpus", started]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: len(list(started.iterdir())) == 2)
            yield process, [int(path.name) for path in started.iterdir()]
        finally:
            process.kill()
            for pid in filter(is_running, (path.name for path in started.iterdir())):
                os.kill(int(pid), signal.SIGKILL)


@on_linux
@pytest.mark.parametrize("killer", [signal.SIGTERM, signal.SIGKILL])
def test_killing_the_command_ends_its_workers(hanging, killer):
    process, workers = hanging
    assert all(map(is_running, workers))
    process.send_signal(killer)
    wait_until(lambda: not any(map(is_running, workers)))


@on_linux
def test_a_killed_worker_gives_one_message(hanging):
    process, workers = hanging
    os.kill(workers[0], signal.SIGKILL)
    messages = process.communicate(timeout=60)[1]
    assert (process.returncode, messages.count("\n")) == (2, 1)
    assert "was killed, perhaps for lack of memory" in messages
