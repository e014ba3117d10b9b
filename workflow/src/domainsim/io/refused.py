"""What is not read: files with the mark of another format, and text that does not look like text."""

import re
from collections import Counter
from itertools import chain, filterfalse, islice

from domainsim.errors import input_error
from domainsim.io.text import TextFile

_SAVE_AS_TEXT = "Save its text as a UTF-8 .txt file."
_TO_CONLLU = "Convert it to CoNLL-U, or its text to a .txt file."
#: A format shows within this many bytes or characters.
_START = 4096

#: How a file starts, and what it then is. Any other binary file is refused when it is decoded.
_BINARY = {
    rb"\s*%PDF-\d": "a PDF document. Extract its text, for instance with pdftotext.",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": (
        "an office document or a zip archive. Save a document as .txt and a sheet as .xlsx, or unpack it."
    ),
    rb"(?s:.){257}ustar[\0 ]|7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18|\x1f\x9d": "an archive. Unpack it first.",
    rb"\x80[\x02-\x05]|\([ld]p[01]\n": (
        "a Python pickle, which can run code when it is loaded. If you trust it, load it and pass the data."
    ),
}
#: The same for text files that would otherwise pass for prose or for columns.
_TEXT = {
    r"(?i:(<\?[^>]*+>\s*+)?<!DOCTYPE html|(<[?!][^>]*+>\s*+)*+<(html|head|body|meta|div|h1)[\s>])": (
        "an HTML page. Extract its text. If you meant to download a corpus, get the raw file."
    ),
    r"\{\\rtf|%!PS|WARC/\d|(%[^\n]*+\s++)*+(\\documentclass|(?i:@relation\s))|WEBVTT\s|@(UTF8|Begin)\s"
    r'|File type = "ooText': f"a document with markup. {_SAVE_AS_TEXT}",
    r"#FORMAT=WebAnno": "WebAnno TSV. Export the project as CoNLL-U or CoNLL 2002.",
    r"#FORMAT [34]\s|([^\n]*+\n)*?#BO(S \d|T [A-Z]+\n)": f"in the NEGRA export format. {_TO_CONLLU}",
    r"T\d+\t\S+ \d+ \d+(;\d+ \d+)*\t": "brat's standoff annotation. Give the .txt file beside it.",
    r"version https://git-lfs\.": "a Git LFS pointer, not the data. Run 'git lfs pull' in its repository.",
}
_BINARY_MARKS = [(re.compile(mark), problem) for mark, problem in _BINARY.items()]
_TEXT_MARKS = [(re.compile(mark), problem) for mark, problem in _TEXT.items()]
# <?xml, <!DOCTYPE, or a first element
_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|([^\W\d][\w:.-]*+)(?:\s[^<>]*+)?>)", re.IGNORECASE)

# What text has that would count as code below: addresses, @names, #topics, <br> and the tokens of models
_ALLOWED = re.compile(
    r"\S*(://|www\.)\S*|[@#]\w+|<br/?>?|</?(s|unk|eos|bos|num|url|user)>|[:;=xX]-?[DPp3|/\\]\B", re.I
)
_CODE = re.compile(
    r"""[^\s|][|\\^=~][^\s|] | \w\|\| | \w_+[^\W_] | __\w | [^\W\d_][#+§][^\W\d_]   # a|b, a=b, a_b, a#b
      | \w[<{\[]\w | </?[a-zA-Z][^>]*> | \\[a-zA-Z]{2} | ::\w | --> | \d:\d\d:\d\d[,.]\d  # markup, times
      | ^:[a-zA-Z]{3} | ^[*%]\w+:$ | ^\{?"\w+": | ^\|\|\|$                       # roles, tiers, keys
      | [^\sA-Z\d][/:][A-Z]{2} | [a-z]\([A-Z]{2} | ^\([A-Z][A-Z$-]+$                # a/NN, a(NN), (NP
      | \]\(([A-Z]{2}|\w+\)) | ^\[[A-Z]{3,}$                                        # [Oslo](LOC), [LOC Oslo]
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"\W*\d[\d\W]*")
_INNER_MARK = re.compile(r"(?<=.)[!-&(-/:-@\[-`{-~](?=\w)")
_SAMPLED_LINES = 200


def refuse_binary(content: bytes, name: str) -> None:
    for mark, problem in _BINARY_MARKS:
        if mark.match(content, 0, _START):
            raise input_error(name, f"is {problem}")


def refuse_marked_text(file: TextFile, may_be_xml: bool = False) -> None:
    start = file.text[:_START].lstrip()
    for mark, problem in _TEXT_MARKS:
        if mark.match(start):
            raise file.error(f"is {problem}")
    # XML has a prologue, or ends by closing its first element. `<s> words </s>` is plain text.
    first = None if may_be_xml else _XML_START.match(start)
    if (
        first
        and first[1] != "s"
        and (not first[1] or file.text[-_START:].rstrip().endswith(f"</{first[1]}>"))
    ):
        raise file.error(f"is markup (XML or SGML) without tagged tokens that can be read. {_TO_CONLLU}")


def refuse_unless_text(file: TextFile) -> None:
    """Refuse a file that no format has claimed, unless its first lines consist of words."""
    if problem := _unlike_text(file):
        raise file.error(
            f"is in no known format, and does not look like text: {problem}. Convert it to CoNLL-U or JSON "
            "Lines, or name its format with --format, such as csv, columns or text."
        )


def _unlike_text(file: TextFile) -> str | None:
    """Say what is wrong with the first lines, if anything. A piece is what stands between spaces."""
    lines = list(islice(filter(str.strip, file.text[:20_000].split("\n")), _SAMPLED_LINES))
    example = repr(lines[len(lines) // 2][:60]) if lines else ""
    by_line = [line.split() for line in lines]
    pieces = list(chain.from_iterable(by_line))
    others = [piece for piece in filterfalse(str.isalpha, pieces) if not piece.rstrip(".,").isalpha()]

    # A tab may indent or follow a sentence, but one word beside a tab is a row with an empty cell.
    if sum("\t" in (line.strip() if " " in line.strip() else line) for line in lines) > len(lines) / 2:
        return f"its lines have columns, as in {example}"
    if len(list(filter(_NUMBER.fullmatch, others))) > max(2, 0.45 * len(pieces)):
        return f"it consists largely of numbers, as in {example}"
    # Whatever mark joins a word to its annotation, it stands inside nearly every piece.
    if len(others) > (most := max(3, 0.6 * len(pieces))):
        marks = Counter(mark for one in others if len(one) < 40 for mark in set(_INNER_MARK.findall(one)))
        if marks and max(marks.values()) > most:
            return f"most of its words have {marks.most_common(1)[0][0]!r} inside them, as in {example}"
    tags_in_capitals = len(pieces) > 9 and "".join(piece for own in by_line for piece in own[1::2]).isupper()
    if tags_in_capitals and sum(map(str.islower, pieces)) > len(pieces) / 5:
        return f"every second word looks like a tag, as in {example}"
    pairs = list(zip(by_line[::2], by_line[1::2], strict=False))
    are_aligned = len(pairs) > 2 and all(len(words) == len(tags) > 1 for words, tags in pairs)
    if are_aligned and "".join(lines[1::2]).isupper() and not "".join(lines[::2]).isupper():
        return f"every second line looks like tags, as in {lines[1][:60]!r}"

    if code := {piece for piece in set(others) if _is_code(piece)}:
        found = [piece for piece in others if piece in code]
        share_of_lines = sum(not code.isdisjoint(own) for own in by_line) / len(lines)
        starts_lines = sum(own[0] in code for own in by_line) > max(1, 0.3 * len(lines))
        is_spread = share_of_lines > 0.3 and len(found) > max(1, 0.05 * len(pieces))
        if starts_lines or is_spread or len(found) > 0.2 * len(pieces):
            return f"it has annotation or markup, such as {found[0][:60]!r}"
    return None


def _is_code(piece: str) -> bool:
    """A long piece outside ASCII is a sentence in a script without spaces."""
    start = piece[:200]
    return (piece.isascii() or len(piece) < 40) and bool(
        _CODE.search(start) and _CODE.search(_ALLOWED.sub("", start))
    )
