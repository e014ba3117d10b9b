import os
import socket
from pathlib import Path

import pytest
from hypothesis import settings

from domainsim.cli.main import main
from domainsim.progress import SWITCH
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.manifest import MIRROR_VARIABLE, manifest
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from support.workflow import copy_project, snakemake

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **named):
        assert host in ("127.0.0.1", "localhost", "::1", None), f"a test tried to reach {host}"
        return resolve(host, *arguments, **named)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture(autouse=True)
def without_progress(monkeypatch):
    """Otherwise a command's messages would depend on how busy the machine is."""
    monkeypatch.setenv(SWITCH, "0")


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """Keep the receipts of written files out of the user's own folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def synthetic():
    return generate("synthetic", Generated(domains=4, sentences=300), seed=1)


@pytest.fixture(scope="session")
def mirror():
    if not (folder := os.environ.get(MIRROR_VARIABLE)):
        pytest.skip(f"needs the real corpora: set {MIRROR_VARIABLE} to a folder that holds them")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def brown(mirror):
    return extract(mirror / "brown.zip", "brown", manifest()["brown"])


@pytest.fixture
def command(capsys):
    """Run `domainsim` in this process, and give its status, output and messages."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def smoke(tmp_path_factory):
    """A copy of the project, in a path with a space, in which the smoke study has run."""
    folder = copy_project(tmp_path_factory.mktemp("smoke") / "a project")
    done = snakemake(folder, DOMAINSIM_FULL_LOG="", DOMAINSIM_PROGRESS="1")
    (folder / "printed.txt").write_text(done.stdout)
    return folder
