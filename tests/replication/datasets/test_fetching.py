import io
import json
import logging
import re
import shutil
import socket
import tarfile
from types import SimpleNamespace

import nltk
import pytest

from domainsim import DomainsimError
from domainsim.corpus.sampling import domain_sizes
from domainsim.replication.datasets import fetching
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.fetching import content_digest, fetch, pack
from domainsim.replication.datasets.manifest import MIRROR_VARIABLE, Entry, manifest
from domainsim.replication.study import fetching as jobs
from support.server import serving

FILES = {"a01": b"The/at-tl cat/nn\n", "a02": b"Ciao/fw-uh\n", "cats.txt": b"a01 pets\na02 talk\n"}
TOY = Entry(
    title="Toy",
    licence="Free to all.",
    citation="Written for this test.",
    nltk="toy",
    files=r"a\d\d|cats\.txt",
    file_count=3,
    digest=content_digest(FILES),
    format="slash",
)


@pytest.fixture
def places(tmp_path, monkeypatch, caplog):
    """Every source, empty, with the remote ones on a local server."""
    caplog.set_level(logging.INFO)
    folders = {name: tmp_path / name for name in ("mirror", "nltk", "web")}
    folders["web"].mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(MIRROR_VARIABLE, str(folders["mirror"]))
    monkeypatch.setattr(nltk.data, "path", [str(folders["nltk"])])
    with serving(folders["web"]) as (url, asked):
        monkeypatch.setattr(fetching, "NLTK_URL", url)
        monkeypatch.setattr(fetching, "CONDA_CHANNEL", f"{url}/channel")
        yield SimpleNamespace(**folders, asked=asked)


def publish_conda_package(web, corpora):
    name, channel = "nltk_data-2022.05.27-0.tar.bz2", web / "channel" / "linux-64"
    channel.mkdir(parents=True)
    with tarfile.open(channel / name, "w:bz2") as archive:
        for corpus in corpora:
            for file, content in {"README": b"", **FILES}.items():
                member = tarfile.TarInfo(f"nltk_data/corpora/{corpus}/{file}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    record = {"name": "nltk_data", "version": "2022.05.27", "build": "0", "build_number": 0, "depends": []}
    (channel / "repodata.json").write_text(
        json.dumps({"info": {"subdir": "linux-64"}, "packages": {name: record}})
    )
    return channel / name


def test_the_mirror_comes_first_and_the_terms_are_shown(places, caplog):
    pack(FILES, places.mirror / "toy.zip")
    pack(FILES, places.web / "toy.zip")
    assert fetch({"toy": TOY}) == {"toy": FILES}
    assert places.asked == []
    assert all(text in caplog.text for text in ("from a local folder", TOY.licence, TOY.citation))


def test_an_altered_copy_is_passed_over_for_an_unpacked_one(places, caplog):
    pack({**FILES, "a01": b"The/at dog/nn\n"}, places.mirror / "toy.zip")
    (folder := places.nltk / "corpora" / "toy").mkdir(parents=True)
    for name, content in {**FILES, "extra.txt": b"not part of it"}.items():
        (folder / name).write_bytes(content)
    assert fetch({"toy": TOY}) == {"toy": FILES}
    assert "from NLTK's data folders" in caplog.text


def test_an_optional_corpus_comes_once_its_server_is_back_and_then_stays(places, monkeypatch, tmp_path):
    monkeypatch.setattr(jobs, "manifest", lambda: {"toy": TOY})
    archive, receipt = tmp_path / "toy.zip", tmp_path / "toy.json"

    def problem():
        jobs.fetch_optional("toy", archive, receipt, {})
        return json.loads(receipt.read_text())["problem"]

    assert "answered 404" in problem()
    pack(FILES, places.web / "toy.zip")
    assert problem() is None
    good = (places.web / "toy.zip").rename(tmp_path / "gone").read_bytes()
    assert (problem(), archive.read_bytes()) == (None, good)
    monkeypatch.setattr(jobs, "manifest", lambda: {"toy": TOY.model_copy(update={"digest": "newer"})})
    assert (bool(problem()), archive.read_bytes()) == (True, good)


def test_a_broken_download_falls_back_on_conda_which_is_read_once(places):
    pack(FILES, places.web / "toy.zip")
    (places.web / "toy.zip").write_bytes((places.web / "toy.zip").read_bytes()[:100])
    publish_conda_package(places.web, ["toy", "toy_other", "twin"])
    assert fetch({"toy": TOY, "twin": TOY.model_copy(update={"nltk": "twin"})}) == {
        "toy": FILES,
        "twin": FILES,
    }
    assert sum(path.endswith(".tar.bz2") for path in places.asked) == 1


def test_when_all_fail_each_cause_is_given(places, monkeypatch):
    package = publish_conda_package(places.web, ["toy"])
    package.write_bytes(package.read_bytes()[:120])
    pack({**FILES, "a01": b""}, places.mirror / "toy.zip")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(fetching, "NLTK_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(DomainsimError, match=r"digest.*not there.*cannot be reached.*broken.*toy\.zip"):
            fetch({"toy": TOY})


def test_a_treebank_is_streamed_from_its_origin_and_verified(places):
    pack(FILES, places.mirror / "top.zip")
    shutil.unpack_archive(places.mirror / "top.zip", places.nltk)
    shutil.make_archive(places.web / "origin", "gztar", places.nltk, "top")
    changes = {
        "nltk": None,
        "local": "toy",
        "url": f"{fetching.NLTK_URL}/origin.tar.gz",
        "by_hand": "the toy",
    }
    assert fetch({"toy": TOY.model_copy(update=changes)}) == {"toy": FILES}
    with pytest.raises(
        DomainsimError, match=r"origin: its files differ.*Put the toy in resources/corpora/local/"
    ):
        fetch({"toy": TOY.model_copy(update={**changes, "digest": "0"})})


@pytest.mark.parametrize("faults", [[], [500, "half"]])
def test_only_the_listed_files_are_asked_for(places, monkeypatch, faults):
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(Entry, "listed_files", lambda _: list(FILES))
    (places.web / "texts").mkdir()
    for name, content in {**FILES, "a03": b"not needed"}.items():
        (places.web / "texts" / name).write_bytes(content)
    with serving(places.web, faults) as (url, asked):
        entry = TOY.model_copy(update={"nltk": None, "url": url, "folder": "texts", "file_list": "toy.txt"})
        assert fetch({"toy": entry}) == {"toy": FILES}
        assert set(asked) == {f"/texts/{name}" for name in FILES}
        (places.web / "texts" / "a02").unlink()
        with pytest.raises(DomainsimError, match="origin: the server answered 404"):
            fetch({"toy": entry})


def test_each_list_of_files_agrees_with_its_entry():
    listed = [entry for entry in manifest().values() if entry.file_list]
    counts = [sum(bool(re.fullmatch(one.files, name)) for name in one.listed_files()) for one in listed]
    assert counts == [entry.file_count for entry in listed] != []


@pytest.mark.parametrize("half", ["half", "half, unstated"])
@pytest.mark.parametrize("name", ["toy.zip", "toy.tar.gz"])
def test_a_busy_then_failing_then_broken_server_still_yields_the_corpus(places, monkeypatch, name, half):
    monkeypatch.setattr("time.sleep", lambda _: None)
    pack(FILES, places.web / "toy.zip")
    shutil.unpack_archive(places.web / "toy.zip", places.web)
    shutil.make_archive(places.web / "toy", "gztar", places.web, "toy")
    with serving(places.web, [(429, 1), 500, half]) as (url, asked):
        monkeypatch.setattr(fetching, "NLTK_URL", url)
        entry = TOY if name == "toy.zip" else TOY.model_copy(update={"nltk": None, "url": f"{url}/{name}"})
        assert fetch({"toy": entry}) == {"toy": FILES}
    assert len(asked) == 4


def test_extraction_rewrites_tags_and_groups_domains(tmp_path):
    pack(FILES, tmp_path / "toy.zip")
    changes = {"tag_rewrites": manifest()["brown"].tag_rewrites, "domains": {"all": ["pets", "talk"]}}
    corpus = extract(tmp_path / "toy.zip", "toy", TOY.model_copy(update=changes))
    assert (list(corpus.tagset), corpus.domains) == (["at", "fw", "nn"], ("all",))


def test_the_real_corpora_match_the_manifest_and_their_known_sizes(mirror, brown):
    assert len(fetch(manifest())) == len(manifest())
    assert len(brown.tagset) == 182
    assert (brown.domain("learned").n_tokens, brown.domain("government").n_sentences) == (181_888, 3032)
    masc = extract(mirror / "masc_tagged.zip", "masc", manifest()["masc"])
    assert sum(domain_sizes(masc, "tokens").values()) == 583_292 - 89
    assert "89 fields" in masc.notes[-1]
