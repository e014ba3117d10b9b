"""Letters are right, or the file is refused."""

import pytest

from domainsim import DomainsimError, read_corpus
from support.corpora import shown
from support.licensed import put

TEXTS = {
    "cp1250": "Gęsta mgła zatrzymała prom",
    "cp1251": "Густой туман задержал паром",
    "gbk": "大雾 耽误 了 渡轮",
    "shift_jis": "霧 で 船 が 遅れた",
    "koi8-r": "Густой туман задержал паром",
    "mac_roman": "Le départ était retardé à cause de la fête",
    "cp850": "Le départ était retardé à cause de la fête",
    "cp1252": "Le départ était retardé",
    "utf-16-le": "Gęsta mgła zatrzymała prom",
    "utf-16-be": "Gęsta mgła zatrzymała prom",
    "iso2022_jp": "霧 で 船 が 遅れた",
}


@pytest.mark.parametrize("encoding", TEXTS)
@pytest.mark.parametrize("is_named", [True, False])
def test_an_encoding_gives_its_letters_without_a_warning(read, caplog, encoding, is_named):
    corpus = read(f"{TEXTS[encoding]}\n".encode(encoding), encoding=encoding if is_named else None)
    assert shown(corpus) == [TEXTS[encoding]]
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It costs £5 a day", "cp1252"),
        ("„Fuß“ für «CAFÉ»", "cp1252"),
        ("the fog lifts\n" * 20_000 + "Gęsta mgła zatrzymała prom", "cp1250"),
    ],
    ids=["one sign", "valid UTF-8 here and there", "late"],
)
def test_few_or_late_letters_are_right(read, text, encoding):
    assert shown(read(text.encode(encoding)))[-1] == text.split("\n")[-1]


def test_damaged_utf8_is_refused_with_its_line(read):
    with pytest.raises(DomainsimError, match="line 3: is not utf-8"):
        read("мы тут\nвы там\n".encode() + b"caf\xe9\n")


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("named", ["cp1250", "gbk"])
def test_a_unicode_file_stays_right_whatever_is_named(read, saved, named):
    assert shown(read(TEXTS["cp1250"].encode(saved), encoding=named)) == [TEXTS["cp1250"]]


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


def test_the_sheet_of_domains_has_the_named_encoding(tmp_path):
    put(tmp_path / "a.txt", "the fog")
    put(tmp_path / "domains.tsv", "a.txt\tновости\n".encode("cp1251"))
    assert read_corpus(tmp_path, encoding="cp1251").domains == ("новости",)
