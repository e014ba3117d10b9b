"""OntoNotes as the columns of CoNLL-2012: document, part, index, word, tag, tree fragment, …, coreference."""

import re
from itertools import groupby

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.treebank import Tree, unescape
from domainsim.io.layouts.ontonotes import ONTONOTES, domain_of
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

# The brackets that open before a token and close after it, with * for the token: (S(NP* or *))
_FRAGMENT = re.compile(r"((?:\([^\s()*]*+)*+)\*(\)*+)")
_TEXT_ID, _PART, _INDEX, _WORD, _TAG, _TREE = range(6)
_MIN_COLUMNS = 6
#: A text with more than this share of the placeholder tag XX was never annotated.
_MAX_PLACEHOLDERS = 0.8

#: The number of a sentence's first line, and its rows.
_Sentence = tuple[int, list[list[str]]]


def detect(file: TextFile) -> bool:
    row = next((line for line in file.head if not line.startswith("#")), "").split(maxsplit=_MIN_COLUMNS)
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
    for text_id, group in groupby(sentences, key=lambda sentence: sentence[1][0][_TEXT_ID]):
        _read_text(text_id, list(group), file, out, options)


def _is_row(row: list[str]) -> bool:
    if len(row) < _MIN_COLUMNS:
        return False
    # Release 5.0 gives most texts the part -1.
    is_part = row[_PART].removeprefix("-").isdigit()
    return is_part and row[_INDEX].isdigit() and bool(_FRAGMENT.fullmatch(row[_TREE]))


def _read_text(
    text_id: str, sentences: list[_Sentence], file: TextFile, out: Builder, options: Reading
) -> None:
    line, _ = sentences[0]
    rows = [row for _, own in sentences for row in own]
    if all(row[_WORD] == "[WORD]" for row in rows):
        raise file.error(
            "is a skeleton file: its words are masked as [WORD]. Fill them in from the licensed OntoNotes "
            "with the shared task's skeleton2conll script, or read OntoNotes' own .parse files.",
            line,
        )
    has_chains = any("(" in row[-1] for row in rows if len(row) > _MIN_COLUMNS)
    domain = domain_of(text_id, has_chains, options.all_texts)
    if domain is None:
        out.skip("text", ONTONOTES.not_selected, file.name, line)
    elif sum(row[_TAG] == "XX" for row in rows) > _MAX_PLACEHOLDERS * len(rows):
        out.skip("text", "without tags and trees", file.name, line)
    else:
        out.start_document(text_id, domain)
        for line, rows in sentences:
            _read_sentence(line, rows, file, out)


def _read_sentence(line: int, rows: list[list[str]], file: TextFile, out: Builder) -> None:
    tree = Tree(file)
    for row in rows:
        opening, _, closing = row[_TREE].partition("*")
        for label in opening.split("(")[1:]:
            tree.open(label)
        tree.leaf(row[_TAG], unescape(row[_WORD]))
        for _ in range(min(len(closing), tree.depth)):
            tree.close()
    source = "".join("\t".join(row) + "\n" for row in rows) + "\n"
    tree.finish(out, source, line)
