"""OntoNotes as the columns of CoNLL-2012: document, part, index, word, tag, tree fragment, …, coreference."""

import re
from itertools import groupby

from domainsim.config.reading import Reading
from domainsim.corpus.datasets.layouts import OUTSIDE_TABLE_3_2, ontonotes_domain
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.formats.treebank import Tree, unescape
from domainsim.corpus.io.text import TextFile

_FRAGMENT = re.compile(r"((?:\([^\s()*]*+)*+)\*(\)*+)")
Rows = list[list[str]]


def detect(file: TextFile) -> bool:
    row = next((line for line in file.head if not line.startswith("#")), "").split()
    return file.head[0].startswith("#begin document") or _is_row(row)


def read(file: TextFile, out: Builder, options: Reading) -> None:
    out.frame = Frame(".gold_conll")
    sentences = []
    for start, lines in file.blocks():
        rows = []
        for number, line in enumerate(lines, start):
            if not line.startswith("#"):
                rows.append(line.split())
                if not _is_row(rows[-1]):
                    expected = "expected a document, part, index, word, tag and tree fragment"
                    raise file.error(f"{expected}, found {line[:60]!r}. Mend the line.", number)
        if rows:
            sentences.append((start, rows))
    for name, group in groupby(sentences, key=lambda sentence: sentence[1][0][0]):
        _read_text(name, list(group), file, out, options)


def _is_row(row: list[str]) -> bool:
    return len(row) >= 6 and row[1].isdigit() and row[2].isdigit() and bool(_FRAGMENT.fullmatch(row[5]))


def _read_text(
    name: str, sentences: list[tuple[int, Rows]], file: TextFile, out: Builder, options: Reading
) -> None:
    line, tokens = sentences[0][0], [row for _, rows in sentences for row in rows]
    if all(row[3] == "[WORD]" for row in tokens):
        raise file.error(
            "is a skeleton file: its words are masked as [WORD]. Fill them in from the licensed OntoNotes "
            "with the shared task's skeleton2conll script, or read OntoNotes' own .parse files.",
            line,
        )
    domain = ontonotes_domain(name, any("(" in row[-1] for row in tokens if len(row) > 6), options.all_texts)
    if domain is None:
        return out.skip("text", OUTSIDE_TABLE_3_2, file.name, line)
    if sum(row[4] == "XX" for row in tokens) > 0.8 * len(tokens):
        return out.skip("text", "without tags and trees", file.name, line)
    out.start_document(name, domain)
    for start, rows in sentences:
        tree = Tree(file)
        for _, _, _, word, tag, fragment, *_ in rows:
            opening, _, closing = fragment.partition("*")
            for label in opening.split("(")[1:]:
                tree.open(label)
            tree.leaf(tag, unescape(word))
            for _ in closing[: tree.depth]:
                tree.close()
        tree.finish(out, "".join("\t".join(row) + "\n" for row in rows) + "\n", start)
    return None
