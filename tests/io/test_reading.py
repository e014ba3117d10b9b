"""Every format, however the file was saved, packed or damaged."""

import bz2
import gzip
import lzma
import shutil
import tarfile
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domainsim import DomainsimError, read_corpus
from domainsim.io.corpora import read
from domainsim.io.formats.registry import FORMATS
from domainsim.io.options import Reading
from domainsim.io.writing import Output
from support.corpora import content
from support.licensed import put
from support.samples import SAMPLES, expected

SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "spaces": lambda text: text.replace("\t", " ").encode(),
    "wide-spaces": lambda text: text.replace("\t", "    ").encode(),
    "trailing-blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "no-final-newline": lambda text: text.rstrip().encode(),
    "blank-lines": lambda text: ("\n\n" + text.replace("\n\n", "\n\n \n\n") + "\n\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "bzip2-fast": lambda text: bz2.compress(text.encode(), 1),
}


def test_every_format_has_a_sample():
    of_one_corpus = {"osis", "pl196x", "underscore-whole"}  # see tests/replication/datasets/test_panel.py
    assert {*SAMPLES, "counts", *of_one_corpus} == set(FORMATS)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("saved", SAVED)
def test_reads_the_same_however_it_was_saved(tmp_path, name, saved):
    path = put(tmp_path / "my corpus", SAVED[saved](SAMPLES[name]))
    assert content(read_corpus(path)) == content(read_corpus(path, format=name)) == expected(name)


@pytest.mark.parametrize("name", SAMPLES)
def test_sentences_written_back_verbatim_read_the_same(tmp_path, name):
    output = Output(*read(put(tmp_path / "in", SAMPLES[name]), Reading(), verbatim=True))
    written = put(tmp_path / f"out{output.suffix}", "".join(output.text()))
    assert content(read_corpus(written)) == expected(name)


@pytest.mark.parametrize("packing", [None, "zip", "tar", "gztar", "xztar"])
def test_a_folder_or_archive_reads_without_its_clutter(tmp_path, packing):
    folder = tmp_path / "my corpus"
    for name in (
        "news/a.conllu",
        "web text/b.conllu",
        "news/a.conllu~",
        "news/a.conllu.bak",
        "news/a - Copy.conllu",
    ):
        put(folder / name, SAMPLES["conllu"])
    put(folder / "news/a.conllu.gz", gzip.compress(SAMPLES["conllu"].encode()))
    for name in (".DS_Store", "news/._a.conllu", "__MACOSX/x", ".git/HEAD", "Thumbs.db", "logo.png"):
        put(folder / name, b"\0\1\2")
    for name in ("README.md", "news/readme.txt", "_README_.txt", "LICENSE", "notes.txt"):
        put(folder / name, "Some words about this corpus, for people.\n")
    put(folder / "stats.xml", "<?xml version='1.0'?><size/>")
    corpus = read_corpus(shutil.make_archive(folder, packing, tmp_path, "my corpus") if packing else folder)
    assert (corpus.name, corpus.domains, content(corpus)) == (
        "my corpus",
        ("news", "web text"),
        2 * expected("conllu"),
    )
    assert "left out 3 files unlike" in corpus.notes[0]


def test_a_file_is_not_dropped_for_its_name_without_a_note(tmp_path):
    for name in ("ad.mbt", "ad - Copy.mbt", "license_terms.mbt", "LICENSE-MIT", "readme.txt"):
        put(tmp_path / name, SAMPLES["mbt"])
    assert (read_corpus(tmp_path).domains, read_corpus(tmp_path).notes) == (("ad", "license_terms"), ())
    for name in ("ad copy.mbt", "ad.mbt.gz", "license.mbt"):
        put(tmp_path / name, "other X\n<utt>\n")
    copies, licences = read_corpus(tmp_path).notes
    assert "2 files named like a copy of another" in copies
    assert "1 file named like a README or a licence" in licences


@pytest.mark.parametrize("name", ["mbt", "tokenised", "jsonl"])
@pytest.mark.parametrize(
    "stray",
    ['{\n "name": "mine"\n}', '{"text": "about it"}', '{"tokens": 7}', '[{"file": "a"}, {"file": "b"}]'],
)
def test_json_that_describes_a_corpus_is_a_stray_file(tmp_path, name, stray):
    put(tmp_path / "text.txt", SAMPLES[name])
    put(tmp_path / "meta.json", stray)
    corpus = read_corpus(tmp_path)
    assert (content(corpus), "meta.json" in corpus.notes[0]) == (expected(name), True)


@pytest.mark.parametrize("last", ['{"text": "b is here"}', '[{"text": "b is"}, {"text": "here"}]'])
def test_json_files_with_a_text_each_are_a_corpus(tmp_path, last):
    for name, text in {"a.json": '{"text": "a is here"}', "b.json": last, "notes.txt": "For people."}.items():
        put(tmp_path / name, text)
    assert [word for words, _ in read_corpus(tmp_path).sentences() for word in words][::3] == ["a", "b"]


@pytest.mark.parametrize("ending", ["ж".encode()[:1], "café".encode("cp1252")])
def test_a_bad_byte_in_utf8_is_named_unless_the_file_is_a_stray_one(tmp_path, ending):
    damaged = put(tmp_path / "notes.txt", "мы тут .\r\nвы там .\r\n".encode() + ending)
    with pytest.raises(DomainsimError, match=r"notes\.txt, line 3: is not utf-8"):
        read_corpus(damaged, encoding="utf-8")
    put(tmp_path / "a.mbt", SAMPLES["mbt"])
    assert content(read_corpus(tmp_path, encoding="utf-8")) == expected("mbt")
    put(tmp_path / "b.slash", "мы/X тут/Y\n".encode() + ending + b"/Z")
    with pytest.raises(DomainsimError, match=r"b\.slash, line 2: is not utf-8"):
        read_corpus(tmp_path, encoding="utf-8")


def test_reading_in_parallel_gives_the_same_corpus_and_finds_its_repeats(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("domainsim.io.file_reading._SMALL_FILE", 0)
    for number in range(70):
        put(
            tmp_path / f"{number % 3}" / f"{number}.ptb",
            SAMPLES["penn"].replace("Go", f"w{number % 35}") + ")",
        )
    one, two = (read(tmp_path, Reading(), workers)[0] for workers in (1, 2))
    assert (content(one), one.documents, one.notes) == (content(two), two.documents, two.notes)
    assert one.trees.of(139) == two.trees.of(139)
    assert caplog.text.count("245 tokens in 35 files") == 2


def test_one_untagged_file_makes_the_corpus_untagged_and_is_named(tmp_path):
    put(tmp_path / "a.txt", SAMPLES["slash"])
    put(tmp_path / "b.txt", SAMPLES["text"])
    corpus = read_corpus(tmp_path)
    assert corpus.n_sentences == 4
    with pytest.raises(DomainsimError, match=r"b\.txt was read as text"):
        corpus.require_tags("training")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("folder/README", b"Nothing else.", "folder: holds no sentences. Looked for .*conllu"),
        ("empty", b"", "empty: holds no sentences. Looked for .*conllu"),
        ("blank", b" \n\n", "blank: holds no sentences"),
        ("image", bytes(range(256)), "image: is a binary file, where text was looked for"),
        ("page", b"<!DOCTYPE html><p>Hello", "page: is an HTML page"),
        ("cut.gz", gzip.compress(b"a/X " * 999)[:-9], r"cut\.gz: cannot be read"),
        ("cut.zip", b"PK\3\4", r"cut\.zip: cannot be read"),
        ("cut.tar.gz", b"\x1f\x8b", r"cut\.tar\.gz: cannot be read"),
        ("deep", b"(S " * 100_000 + b"(NN x)" + b")" * 100_000, "nested over 200 deep"),
        ("deep-bare", b"(" * 100_000 + b"(NN x)" + b")" * 100_000, "nested over 200 deep"),
        ("deep.xml", b"<sentence>" + b"<cons>" * 100_000 + b"<tok cat='NN'>", "nested too deep"),
        ("deep.jsonl", b'{"text": ' + b"[" * 100_000, "line 1: is not one whole JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_what_cannot_be_read_gets_one_message(tmp_path, name, data, message):
    put(tmp_path / name, data)
    with pytest.raises(DomainsimError, match=message):
        read_corpus(tmp_path / name.partition("/")[0])


def test_a_line_of_100_mb_is_refused(tmp_path):
    with pytest.raises(DomainsimError, match="line 2: is longer than the limit of 10,000,000"):
        read_corpus(put(tmp_path / "long", b"a/X\n" + b"a/X " * 25_000_000))


@pytest.mark.parametrize(
    "body", [SAMPLES["bnc"], SAMPLES["genia"], "<other>Go</other>"], ids=["bnc", "genia", "other"]
)
def test_an_entity_bomb_is_refused(tmp_path, body):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    path = put(
        tmp_path / "bomb.xml", f'<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]>\n{body.replace("Go", "&e9;")}'
    )
    with pytest.raises(DomainsimError, match="line 1: declares entities"):
        read_corpus(path)


@pytest.mark.parametrize("member", ["../x", "/x", "a/../../x"])
def test_an_archive_member_that_points_outside_is_refused(tmp_path, member):
    (folder := tmp_path / "inner").mkdir()
    with zipfile.ZipFile(folder / "a.zip", "w") as zipped, tarfile.open(folder / "a.tar", "w") as tarred:
        zipped.writestr(member, "a/X")
        tarred.addfile(tarfile.TarInfo(member))
    for name in ("a.zip", "a.tar"):
        with pytest.raises(DomainsimError, match="points outside the archive"):
            read_corpus(folder / name)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.tar", "a.zip", "inner"]


_NOISE = st.sampled_from(
    [*(bytes([b]) for b in b"()<>/_\"'\t\n #*&;,[]{}-0\\\xff\xc3"), b"", b"<utt>", b"\n\n", b"</"]
)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=150)
@given(
    edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), _NOISE), min_size=1, max_size=6),
    force=st.booleans(),
)
def test_damage_gives_a_sound_corpus_or_our_own_error(tmp_path_factory, name, edits, force):
    data = SAMPLES[name].encode()
    for place, length, noise in edits:
        start = int(place * len(data))
        data = data[:start] + noise + data[start + length :]
    try:
        corpus = read_corpus(put(tmp_path_factory.getbasetemp() / name, data), format=name if force else None)
    except DomainsimError as error:
        assert name in str(error)  # noqa: PT017
        return
    assert corpus.lengths.min() > 0
    assert all(text and text == text.strip() for text in [*corpus.vocabulary, *corpus.tagset])
    assert corpus.tags is None or len(corpus.tags) == corpus.n_tokens
    for number in range(corpus.n_sentences if corpus.trees else 0):
        assert all(
            0 <= phrase.start < phrase.end <= corpus.lengths[number] for phrase in corpus.trees.of(number)
        )


def test_one_long_json_text_is_no_metadata(tmp_path):
    put(tmp_path / "a.jsonl", '{"text": "a is here"}')
    put(tmp_path / "b.json", '{"text": "' + "b is here . " * 100 + '"}')
    assert read_corpus(tmp_path).domains == ("a", "b")


def test_a_folder_that_holds_only_an_archive_is_that_archive(tmp_path):
    put(tmp_path / "README.md", "For people.")
    with zipfile.ZipFile(tmp_path / "2554.zip", "w") as archive:
        archive.writestr("Texts/A/A0/A00.xml", SAMPLES["bnc"])
    assert content(read_corpus(tmp_path)) == expected("bnc")
