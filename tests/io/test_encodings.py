"""Letters are right, or the user is told."""

import pytest

from domainsim import DomainsimError, read_corpus
from support.corpora import content
from support.licensed import put

TEXTS = {
    "cp1250": "Gęsta mgła zatrzymała prom",
    "cp1251": "Густой туман задержал паром",
    "gbk": "大雾 耽误 了 渡轮",
    "shift_jis": "霧 で 船 が 遅れた",
    "koi8-r": "Густой туман задержал паром",
    "cp1252": "Le départ était retardé",
    "utf-16-le": "Gęsta mgła zatrzymała prom",
    "utf-16-be": "Gęsta mgła zatrzymała prom",
    "iso2022_jp": "霧 で 船 が 遅れた",
}


@pytest.mark.parametrize("encoding", TEXTS)
def test_a_named_encoding_gives_its_letters_without_a_warning(tmp_path, caplog, encoding):
    path = put(tmp_path / "a", f"{TEXTS[encoding]}\n".encode(encoding))
    assert content(read_corpus(path, encoding=encoding)) == [(TEXTS[encoding].split(), None)]
    assert not caplog.records


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "gbk", "shift_jis", "koi8-r", "cp1252"])
def test_an_unnamed_legacy_encoding_gets_one_warning_for_all_files(tmp_path, caplog, encoding):
    for name in "ab":
        put(tmp_path / f"{name}.txt", f"plain {name}\n{TEXTS[encoding]}\n".encode(encoding))
    corpus = read_corpus(tmp_path)
    (warning,) = caplog.messages
    assert "a.txt, line 2: is not UTF-8" in warning
    assert "Windows-1252" in warning or "Latin-1" in warning
    assert "--encoding" in warning
    assert "1 other file" in warning
    assert any(repr(word) in warning for word in corpus.vocabulary if not word.isascii())


def test_the_warning_names_the_bad_line_of_damaged_utf8(tmp_path, caplog):
    read_corpus(put(tmp_path / "a", "мы тут\nвы там\n".encode() + b"caf\xe9\n"))
    assert "a, line 3: is not UTF-8" in caplog.text


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("named", ["cp1250", "gbk"])
def test_a_unicode_file_stays_right_whatever_is_named(tmp_path, caplog, saved, named):
    path = put(tmp_path / "a", TEXTS["cp1250"].encode(saved))
    corpus = read_corpus(path, encoding=named)
    assert content(corpus) == [(TEXTS["cp1250"].split(), None)]
    assert f"--encoding {named} does not apply" in caplog.text


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("utf-8", "a, line 2: is not utf-8"),
        ("ascii", "a, line 2: is not ascii"),
        ("gbk", "a, line 2: is not gbk"),
        ("klingon", "unknown encoding 'klingon'"),
        ("hex", "unknown encoding 'hex'"),
    ],
)
def test_a_wrong_or_unknown_encoding_gets_one_message(command, tmp_path, encoding, message):
    path = put(tmp_path / "a", "plain\nbył późno\n".encode("cp1250"))
    status, output, messages = command("stats", path, "--encoding", encoding)
    assert (status, output, messages.count("\n")) == (2, "", 1)
    assert message in messages


def test_utf16_without_a_mark_is_refused_with_the_flag(tmp_path):
    with pytest.raises(DomainsimError, match="--encoding utf-16-le"):
        read_corpus(put(tmp_path / "a", "the fog lifts".encode("utf-16-le")))


def test_the_sheet_of_domains_has_the_named_encoding(tmp_path):
    put(tmp_path / "a.txt", "the fog")
    put(tmp_path / "domains.tsv", "a.txt\tновости\n".encode("cp1251"))
    assert read_corpus(tmp_path, encoding="cp1251").domains == ("новости",)
