"""Downloads from a server that is busy, fails, and breaks connections."""

import hashlib
import logging
import random
import time

import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.io.layouts.bnc import DOMAINS
from domainsim.replication.datasets import bnc_download
from domainsim.replication.datasets.bnc_download import download_bnc
from domainsim.replication.datasets.downloads import download, download_to
from domainsim.replication.datasets.streaming import UnavailableError
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from support.corpora import content
from support.licensed import deliver_bnc, put
from support.server import serving

CONTENT = random.Random(1).randbytes(3_000_000)


@pytest.fixture(autouse=True)
def waits(monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(time, "sleep", (seconds := []).append)
    return seconds


@pytest.fixture
def web(tmp_path):
    return put(tmp_path / "web/file", CONTENT).parent


def test_it_waits_as_told_then_backs_off_then_resumes(web, waits, caplog):
    with serving(web, [(429, 7), 500, 503, "half"]) as (url, asked):
        assert download(f"{url}/file").read() == CONTENT
    assert waits == [7, 2, 4]
    assert asked == [*["/file"] * 4, "/file bytes=1500000-"]
    assert "Downloading from 127.0.0.1: 3.0 MB." in caplog.text


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("seed", range(2))
def test_any_few_faults_give_the_same_bytes(web, seed, ranges):
    faults = random.Random(seed).choices([429, 500, 502, "half", "half"], k=5)
    with serving(web, faults, ranges) as (url, _):
        assert download(f"{url}/file").read() == CONTENT


@pytest.mark.parametrize(
    ("faults", "ranges", "cause", "n_requests"),
    [
        ([500] * 99, True, "answered 500", 6),
        ([404], True, "answered 404", 1),
        ([(429, 7200)], True, "again in 120 minutes", 1),
        (["half"] * 99, False, "broken", 6),
    ],
)
def test_it_gives_up_with_the_cause(web, faults, ranges, cause, n_requests):
    with serving(web, faults, ranges) as (url, asked), pytest.raises(UnavailableError, match=cause):
        download(f"{url}/file")
    assert len(asked) == n_requests


def test_a_tls_failure_is_named_at_once(web, waits):
    with serving(web) as (url, _), pytest.raises(UnavailableError, match="TLS connection failed"):
        download(f"{url.replace('http', 'https')}/file")
    assert not waits


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("size", [0, 1000, len(CONTENT)])
def test_a_file_is_completed_from_where_it_ends(web, tmp_path, size, ranges):
    path = put(tmp_path / "copy", CONTENT[:size])
    with serving(web, ranges=ranges) as (url, _):
        download_to(path, f"{url}/file")
    assert path.read_bytes() == CONTENT


@pytest.fixture(scope="module")
def bnc():
    return generate("synthetic", Generated(), seed=3, sizes=dict.fromkeys(DOMAINS, 20))


@pytest.mark.parametrize("wrapped", [True, False])
def test_the_bnc_comes_from_the_first_address_that_has_it(bnc, tmp_path, wrapped, caplog):
    delivered = deliver_bnc(bnc, tmp_path, wrapped)
    put(delivered.with_name("login"), "<html>Please log in</html>")
    (folder := tmp_path / "corpora").mkdir()
    with serving(delivered.parent) as (url, _):
        download_bnc(folder / "bnc.zip", [f"{url}/login", f"{url}/{delivered.name}"])
    assert [path.name for path in folder.iterdir()] == ["bnc.zip"]
    assert content(read_corpus(folder / "bnc.zip")) == content(read_corpus(tmp_path / "unpacked"))
    assert read_corpus(folder / "bnc.zip").n_tokens == bnc.n_tokens
    assert "BNC User Licence" in caplog.text
    assert "and the whole BNC 4049" in caplog.text


def test_the_archives_own_bnc_must_have_its_md5_and_is_then_kept(bnc, tmp_path, monkeypatch):
    delivered, archive = deliver_bnc(bnc, tmp_path), tmp_path / "bnc.zip"
    with serving(tmp_path) as (url, asked):
        monkeypatch.setattr(bnc_download, "ADDRESSES", addresses := [f"{url}/{delivered.name}"])
        with pytest.raises(DomainsimError, match="has the MD5"):
            download_bnc(archive, addresses)
        monkeypatch.setattr(bnc_download, "MD5", hashlib.md5(delivered.read_bytes()).hexdigest())
        download_bnc(archive, addresses)
        download_bnc(archive, addresses)
    assert (len(asked), archive.read_bytes()) == (2, delivered.read_bytes())


def test_the_next_run_goes_on_with_the_bnc(bnc, tmp_path):
    delivered = deliver_bnc(bnc, tmp_path)
    with serving(tmp_path, ["half", 404]) as (url, asked):
        addresses = [f"{url}/{delivered.name}"]
        with pytest.raises(DomainsimError, match=r"answered 404.*Run again to resume"):
            download_bnc(tmp_path / "bnc.zip", addresses)
        download_bnc(tmp_path / "bnc.zip", addresses)
    assert (tmp_path / "bnc.zip").read_bytes() == delivered.read_bytes()
    assert asked[-1].endswith(f"bytes={delivered.stat().st_size // 2}-")
