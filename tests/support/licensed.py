"""Write a synthetic corpus in the formats and layouts of the BNC, OntoNotes and GENIA."""

import shutil
from itertools import groupby
from pathlib import Path

import numpy as np

from domainsim.io.layouts.bnc import DOMAINS

ONTONOTES_FOLDERS = {"bc": "bc/cnn", "bn": "bn/voa", "mz": "mz/sinorama", "enw": "nw/xinhua", "wsj": "nw/wsj"}


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def documents(corpus):
    for number, group in groupby(range(corpus.n_sentences), key=corpus.document_ids.__getitem__):
        yield number, corpus.documents[number].domain, corpus.take(np.array(list(group)))


def write_bnc(corpus, folder, edition):
    """The corpus's domains must have the BNC's names."""
    for number, domain, text in documents(corpus):
        name = np.base_repr(10 * 36**2 + number, 36)
        codes = f"wri alltyp3 wrimed1 wridom{DOMAINS.index(domain) + 1}"
        if edition == "baby":
            codes = f"alltim3 acad wriase0 wridom{DOMAINS.index(domain) + 1} wrista1"
        if edition != "world":
            head = (
                f'<bncDoc xml:id="{name}"><teiHeader><catRef targets="{codes.upper()}"/></teiHeader><wtext>'
            )
            token, end, foot = '<w c5="{1}" hw="{0}" pos="UNC">{0} </w>', "</s>", "</wtext></bncDoc>\n"
        else:
            head = f'<bncDoc id={name}>\n<teiHeader>\n<catRef target="{codes}">\n</teiHeader>\n<text><body>'
            token, end, foot = "<w {1}>{0} ", "", "</body></text></bncDoc>\n"
        lines = [
            f'<s n="{n}">{"".join(map(token.format, *s))}{end}' for n, s in enumerate(text.sentences(), 1)
        ]
        file = name + ("" if edition == "world" else ".xml")
        below = "aca" if edition == "baby" else f"{name[0]}/{name[:2]}"
        put(folder / "Texts" / below / file, "\n".join([head, *lines, foot]))
    return folder


def bracketed(corpus, opening="({} ", leaf="({1} {0})", closing=")"):
    for number, (words, tags) in enumerate(corpus.sentences()):
        pieces = list(map(leaf.format, words, tags))
        for phrase in reversed(corpus.trees.of(number)[1:]):
            pieces[phrase.start] = opening.format(phrase.label) + pieces[phrase.start]
            pieces[phrase.end - 1] += closing
        yield " ".join(pieces)


def write_ontonotes(corpus, folder):
    for number, domain, text in documents(corpus):
        stem = (
            folder
            / "data/files/data/english/annotations"
            / ONTONOTES_FOLDERS[domain]
            / "00"
            / f"t_{number:04}"
        )
        put(stem.with_suffix(".parse"), "".join(f"(TOP {tree})\n\n" for tree in bracketed(text)))
        put(stem.with_suffix(".coref"), "<DOC></DOC>\n")
    return folder


def write_genia(corpus, folder):
    for number, _, text in documents(corpus):
        trees = bracketed(text, '<cons cat="{}">', '<tok cat="{1}">{0}</tok>', "</cons>")
        put(
            folder / f"{number}.xml",
            f"<Annotation>{''.join(f'<sentence>{t}</sentence>' for t in trees)}</Annotation>",
        )
    return folder


def deliver_bnc(corpus, folder, wrapped=True):
    """As the Oxford Text Archive does: 2554.zip, or that inside the zip of its button "download all"."""
    write_bnc(corpus, folder / "unpacked/download", "xml")
    put(folder / "unpacked/download/Etc/bncHdr.xml", "<teiHeader/>")
    inner = shutil.make_archive(folder / "item/2554", "zip", folder / "unpacked")
    put(folder / "item/header2554.xml", "<teiHeader/>")
    return Path(shutil.make_archive(folder / "allzip", "zip", folder / "item") if wrapped else inner)
