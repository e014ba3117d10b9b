"""What is in no known format and is no text is refused, whatever the file is called."""

import pickle
import zlib

import pytest

from domainsim import DomainsimError, read_corpus
from support.licensed import put

FILES = [
    ("PDF", b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n"),
    ("office document", b"PK\3\4\x14\0word/document.xml"),
    ("archive", b"7z\xbc\xaf\x27\x1c\0\4"),
    ("zlib", zlib.compress(b"\x87\xa7version\xa30.1\xa5attrs")),
    *(("pickle", pickle.dumps(["the fog lifts"], protocol)) for protocol in (0, 2, 5)),
    ("SQLite", b"SQLite format 3\0\x10\0\1\1\0\x40\0\0\0\1"),
    ("image", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    *(
        (f"joined by {mark}", f"The{mark}det fog{mark}noun lifts{mark}verb now{mark}adv\n")
        for mark in "|#:+@-^*\\"
    ),
    ("bracketed tags", "The[DT] fog[NN] lifts[VBZ] .[.]\n"),
    ("alternating", "The DT fog NN lifts VBZ . .\nIt PRP rains VBZ\nWe PRP all DT go VBP\n"),
    ("inline entities", "<PER>Mara</PER> left <LOC>Oslo</LOC> late .\nThen <PER>Ola</PER> did .\n"),
    ("two tags", "The/DT/O fog/NN/O in/IN/O Oslo/NNP/B-LOC\n"),
    ("analyses", "^The/the<det>$ ^fog/fog<n><sg>$ ^lifts/lift<vblex>$\n^It/it<prn>$ ^rains/rain<vblex>$\n"),
    ("entities as links", "[Mara](PER) left [Oslo](LOC) late .\nThen [Ola](PER) did .\n"),
    ("ranked counts", "1 the 600\n2 of 300\n3 fog 20\n4 rain 7\n"),
    ("ids and labels", "id\tlabel\n1\ta\n2\tb\n3\ta\n4\ta\n"),
    ("numbers", "0.1 0.25 3\n7 0.5\n0.3 1 2 4\n"),
    ("vectors", "the 0.1 -0.2 0.31\nfog 0.5 0.7 -0.9\nrain 0.2 0.3 0.4\n"),
    ("only a header", "id\ttext\n"),
    ("only an unknown header", "id\treview\tstars\n"),
    ("only a header with commas", "sentence_id,word,tag"),
    ("only a header of tokens", "word\ttag\n"),
    ("no texts", "label\ttext\npos\t\nneg\t\n"),
    ("no texts and no header", "pos\t\nneg\t\npos\t\n"),
    ("labels and no texts", "1\tpos\t\n2\tneg\t\n3\tpos\t\n"),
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
    ("M2", "S The fog lift .\nA 2 3|||SVA|||lifts|||REQUIRED|||-NONE-|||0\n\n" * 2),
    ("PubTator", "1|t|Fog.\n1|a|It lifts.\n"),
    ("AMR", "# ::id 1\n# ::snt Fog lifts\n(l / lift-01 :ARG1 (f / fog))\n"),
    ("Weka", "@relation r\n@attribute text string\n@data\n'fog'\n"),
    ("WARC", "WARC/1.0\r\nWARC-Type: warcinfo\r\n"),
    ("Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"),
]


@pytest.mark.parametrize(("name", "data"), FILES, ids=[name for name, _ in FILES])
def test_it_is_refused(read, name, data):
    with pytest.raises(DomainsimError):
        read(data, "a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "<s> the fog lifts </s>\n<s> it rains </s>\n",
        "<unk> blamed the fog\n",
        "@mara the fog lifts\n",
        "S is a letter\n",
        "@mara_k see https://a.org/b_c?d=e #so_good\n@ola_n ok <3 :-D\n",
        "we set max_len to 5 and/or 6 in the well-known e-mail of 1/2/99\n",
        "it's 5 o'clock\nI'd say it's 6\n",
    ],
)
def test_text_that_starts_somewhat_alike_is_read(tmp_path, text):
    assert read_corpus(put(tmp_path / "a", text)).n_tokens == len(text.split())


def test_tagged_text_inside_one_element_is_read(read):
    assert read("<text>\n" + "The_DT fog_NN ._.\n" * 30 + "</text>\n").n_tokens == 90


def test_a_named_format_overrules_the_look_of_a_text(read):
    assert read("WEBVTT is a format\n", format="tokenised").n_tokens == 4


def test_beside_a_corpus_it_is_left_out_with_a_note(tmp_path):
    put(tmp_path / "a.txt", "the fog left Oslo\n")
    put(tmp_path / "a.ann", "T1\tLOC 13 17\tOslo\n")
    put(tmp_path / "b.iob", "the|DT|O fog|NN|O\n")
    corpus = read_corpus(tmp_path)
    assert (corpus.n_tokens, "a.ann" in corpus.notes[0]) == (4, True)
