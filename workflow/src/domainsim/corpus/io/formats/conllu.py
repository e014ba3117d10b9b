"""CoNLL-U, and the CoNLL-X that it grew from. Range lines and empty nodes are not tokens."""

import re

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder, Frame
from domainsim.corpus.io.text import TextFile

# A token 3, a range 3-4 or an empty node 3.1
_ID = re.compile(r"[0-9]+([-.][0-9]+)?")
# "# sent_id = news-1" or "# newdoc id = news"
_COMMENT = re.compile(r"#\s*(sent_id|newdoc)\b(?:\s+id)?\s*=?\s*(.*)")
_COLUMNS = {"upos": 4, "xpos": 5}


def detect(file: TextFile) -> bool:
    rows = [line for line in file.head if not line.startswith("#")][:50]
    numbered = [row for row in map(_fields, rows) if len(row) == 10 and _ID.fullmatch(row[0])]
    return len(numbered) >= len(rows) / 2 > 0 and any(row[6] == "_" or row[6].isdigit() for row in numbered)


def read(file: TextFile, out: Builder, options: Reading) -> None:
    out.frame = Frame(".conllu")
    out.used_options |= {"word_column", "tag_column"}
    out.markers[-1] = f"# newdoc id = {' '.join(out.documents[-1].name.split())}\n"
    name = (options.tag_column or "upos").lower()
    word_column, tag_column = options.word_column or 2, _COLUMNS.get(name) or int(name)
    if max(word_column, tag_column) > 10:
        raise file.error("has ten columns. Choose the word and the tag among them.")
    for start, lines in file.blocks():
        rows: list[list[str]] = []
        sentence_id, source = "", lines
        for number, line in enumerate(lines, start):
            if comment := _COMMENT.match(line):
                if comment[1] == "sent_id":
                    sentence_id = comment[2]
                else:
                    out.start_document(comment[2] or f"{file.stem}:{number}", marker=f"{line}\n")
                    source = [other for other in source if other != line]
            elif not line.startswith("#"):
                row = _fields(line)
                if len(row) != 10 or not _ID.fullmatch(row[0]):
                    found = f"found {len(row)} in {line[:40]!r}"
                    raise file.error(f"expected ten columns, the first a number; {found}. Mend it.", number)
                if row[0] == "1" and rows:
                    raise file.error(
                        "a sentence starts here without a blank line before it. Add one.", number
                    )
                if row[0].isdigit():
                    rows.append(row)
        if not rows:
            continue
        tags = [row[tag_column - 1] for row in rows]
        if is_blank := set(tags) == {"_"}:
            other = "xpos" if name == "upos" else "upos"
            out.untagged = out.untagged or (
                f"The sentence at {file.name}, line {start} has only _ in column {name.upper()}. "
                f"Choose another tag column, such as {other}."
            )
        words = [row[word_column - 1] for row in rows]
        out.add(words, None if is_blank else tags, source="\n".join([*source, "\n"]))
        out.ids.append(sentence_id)


def _fields(line: str) -> list[str]:
    """Tabs separate the columns. Where an editor made them spaces, form and lemma may hold spaces too."""
    if len(fields := line.split("\t")) == 10:
        return [field.strip() or "_" for field in fields] if " " in line or "" in fields else fields
    if len(fields := re.split(r"\s{2,}|\t", line)) == 10:
        return fields
    fields = line.split()
    width, odd = divmod(len(fields) - 8, 2)
    if width > 1 and not odd and "\t" not in line and fields[1].lower() == fields[1 + width].lower():
        return [fields[0], " ".join(fields[1 : 1 + width]), " ".join(fields[1 + width : -7]), *fields[-7:]]
    return fields
