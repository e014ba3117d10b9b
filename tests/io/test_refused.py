"""A format that is not read is refused by its name. Where a library here writes it, that library does."""

import gzip
import io
import pickle
import sqlite3
import tarfile
import zipfile
import zlib
from contextlib import closing

import numpy as np
import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.io.refused import BINARY, TEXT
from support.licensed import put


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


def tarred():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a"))
    return file.getvalue()


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("create table texts (text)")
        return connection.serialize()


def array():
    np.save(file := io.BytesIO(), np.arange(3))
    return file.getvalue()


FILES = [
    ("PDF", b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n"),
    ("PDF", gzip.compress(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")),
    ("Word document", zipped({"[Content_Types].xml": "x" * 9000, "word/document.xml": "<w/>"})),
    ("PowerPoint", zipped({"ppt/presentation.xml": "<p/>"})),
    (".ods", zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"})),
    (".odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text"})),
    ("EPUB", zipped({"mimetype": "application/epub+zip"})),
    ("zip archive", zipped({"a.txt": "fog"})),
    ("tar archive", tarred()),
    (".doc, .xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"),
    ("7z", b"7z\xbc\xaf\x27\x1c\0\4"),
    ("RAR", b"Rar!\x1a\x07\x01\0"),
    ("Zstandard", b"\x28\xb5\x2f\xfd\x24the fog lifts"),
    ("LZ4", b"\x04\x22\x4d\x18the fog lifts"),
    ("(.Z)", b"\x1f\x9d\x90t"),
    (".spacy", zlib.compress(b"\x87\xa7version\xa30.1\xa5attrs")),
    *(("pickle", pickle.dumps(["the fog lifts"], protocol)) for protocol in (0, 2, 5)),
    ("Feather", b"ARROW1\0\0\xff\xff\xff\xff"),
    ("Arrow", b"\xff\xff\xff\xff\x78\1\0\0\x10\0"),
    ("SQLite", database()),
    ("HDF5", b"\x89HDF\r\n\x1a\n"),
    ("NumPy", array()),
    ("Avro", b"Obj\1\4\x14avro.codec"),
    ("R data", gzip.compress(b"X\n\0\0\0\3")),
    ("Stata", b"<stata_dta><header>"),
    ("image", b"\x89PNG\r\n\x1a\n"),
    ("recording", b"RIFF\x24\0\0\0WAVEfmt "),
    ("RTF", "{\\rtf1\\ansi The fog lifts.\\par}"),
    ("PostScript", "%!PS-Adobe-3.0\n(fog) show\n"),
    ("LaTeX", "% draft\n\\documentclass{article}\nThe fog lifts.\n"),
    ("HTML", "<!-- saved -->\n<html><p>The fog lifts.</p></html>"),
    ("HTML", "\n<!doctype html>\nThe fog lifts.".encode("utf-16")),
    ("HTML", "<!DOCTYPE html>\n<html>\n<body>\n<p>\nFog\n</p>\n<p>\nRain\n</p>\n</body>\n</html>\n"),
    ("TEI", "<TEI>\n<text>\n<p>\nThe fog lifts.\n</p>\n<p>\nIt rains.\n</p>\n</text>\n</TEI>\n"),
    ("TEI", '<?xml version="1.0"?>\n<TEI xmlns="x">\n<p>The fog lifts.</p>\n</TEI>'),
    ("ELAN", "<?xml version='1.0'?>\n<ANNOTATION_DOCUMENT/>"),
    ("XMI", "<?xml version='1.0'?><xmi:XMI/>"),
    ("BNC2014", '<text id="a">\n<u n="1" who="b">the fog lifts</u>\n</text>\n'),
    ("XML or SGML", "<reviews>\n<review>The fog lifts.</review>\n</reviews>\n"),
    ("XML or SGML", "<?xml version='1.0'?>\n<a>fog"),
    ("Chinese Treebank", "<DOC>\n<S ID=1>\n( (IP (NP (NN fog)) (VP (VV lifts))))\n</S>\n</DOC>\n"),
    ("fastText", "__label__good the fog lifts\n"),
    ("WebAnno", "#FORMAT=WebAnno TSV 3.2\n\n\n#Text=Fog\n1-1\t0-3\tFog\t\n"),
    ("NEGRA", "%% word tag\n#BOS 1 0 0 1\nFog\tNN\t--\tHD\t0\n#EOS 1\n"),
    ("notebook", '{\n "cells": []\n}'),
    ("brat", "T1\tLOC 15 19\tOslo\nT2\tPER 20 24\tMara\n"),
    ("TextGrid", 'File type = "ooTextFile"\nObject class = "TextGrid"\n'.encode("utf-16")),
    ("CHAT", "@UTF8\n@Begin\n@Languages:\teng\n*CHI:\tmore fog .\n@End\n"),
    ("subtitle", "1\r\n00:00:01,000 --> 00:00:02,000\r\nThe fog lifts.\r\n"),
    ("subtitle", "WEBVTT\n\n00:01.000 --> 00:02.000\nThe fog lifts.\n"),
    ("M2", "S The fog lift .\nA 2 3|||SVA|||lifts|||REQUIRED|||-NONE-|||0\n"),
    ("PubTator", "1|t|Fog.\n1|a|It lifts.\n"),
    ("AMR", "# ::id 1\n# ::snt Fog lifts\n(l / lift-01 :ARG1 (f / fog))\n"),
    ("Weka", "@relation r\n@attribute text string\n@data\n'fog'\n"),
    ("WARC", "WARC/1.0\r\nWARC-Type: warcinfo\r\n"),
    ("Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"),
]


@pytest.mark.parametrize(("name", "data"), FILES, ids=[name for name, _ in FILES])
def test_it_is_named_whatever_the_file_is_called(tmp_path_factory, name, data):
    with pytest.raises(DomainsimError) as refusal:
        read_corpus(put(tmp_path_factory.mktemp("x") / "a.txt", data))
    assert name in str(refusal.value).partition("a.txt: is ")[2]


def test_every_refused_format_has_a_sample():
    assert [known.name for known in BINARY + TEXT if not any(name in known.name for name, _ in FILES)] == []


@pytest.mark.parametrize(
    "text",
    [
        "<s> the fog lifts </s>\n<s> it rains </s>\n",
        "<unk> blamed the fog\n",
        "@mara the fog lifts\n",
        "S is a letter\n",
    ],
)
def test_text_that_starts_somewhat_alike_is_read(tmp_path, text):
    assert read_corpus(put(tmp_path / "a", text)).n_tokens == len(text.split())


def test_tagged_text_inside_one_element_is_read(tmp_path):
    assert (
        read_corpus(put(tmp_path / "a", "<text>\n" + "The_DT fog_NN ._.\n" * 30 + "</text>\n")).n_tokens == 90
    )


def test_a_named_format_overrules_the_look_of_a_text(tmp_path):
    assert read_corpus(put(tmp_path / "a", "WEBVTT is a format\n"), format="tokenised").n_tokens == 4


def test_beside_a_corpus_it_is_left_out_with_a_note(tmp_path):
    put(tmp_path / "a.txt", "the fog left Oslo\n")
    put(tmp_path / "a.ann", "T1\tLOC 13 17\tOslo\n")
    corpus = read_corpus(tmp_path)
    assert (corpus.n_tokens, "a.ann" in corpus.notes[0]) == (4, True)
