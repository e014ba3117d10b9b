"""The formats that can be read."""

from collections.abc import Callable
from typing import NamedTuple

from domainsim.io.builder import Builder
from domainsim.io.formats import (
    bnc,
    columns,
    conll2012,
    conllu,
    counts,
    genia,
    joined,
    mbt,
    osis,
    penn,
    pl196x,
    plain,
    tables,
    vertical,
    xml_tokens,
)
from domainsim.io.options import Reading
from domainsim.io.rows.json_rows import is_json
from domainsim.io.rows.sheets import is_sheet
from domainsim.io.text import TextFile


class Format(NamedTuple):
    #: Whether a file that is not blank looks like this format.
    detect: Callable[[TextFile], bool]
    #: Adds the file's sentences. A document named after the file has been started.
    read: Callable[[TextFile, Builder, Reading], None]


#: In order of detection: the first that recognises a file reads it.
FORMATS = {
    "bnc": Format(bnc.detect, bnc.read),
    "genia": Format(genia.detect, genia.read),
    "osis": Format(osis.detect, osis.read),
    "pl196x": Format(pl196x.detect, pl196x.read),
    "xml": Format(xml_tokens.detect, xml_tokens.read),
    "conllup": Format(conllu.detect_plus, conllu.read_plus),
    "conll2012": Format(conll2012.detect, conll2012.read),
    "conllu": Format(conllu.detect, conllu.read),
    "conll2009": Format(conllu.detect_2009, conllu.read_2009),
    "jsonl": Format(is_json, tables.read_json),
    "mbt": Format(mbt.detect, mbt.read),
    "vertical": Format(vertical.detect, vertical.read),
    "penn": Format(penn.detect, penn.read),
    "counts": Format(counts.detect, counts.read),
    "csv": Format(is_sheet, tables.read_sheet),
    "slash": Format(joined.SLASH.detect, joined.SLASH.read),
    "underscore": Format(joined.UNDERSCORE.detect, joined.UNDERSCORE.read),
    "underscore-whole": Format(lambda file: False, joined.WHOLE_TAGS.read),  # only when asked for
    "columns": Format(columns.detect, columns.read),
    "tokenised": Format(plain.TOKENISED.detect, plain.TOKENISED.read),
    "lines": Format(plain.LINES.detect, plain.LINES.read),
    "text": Format(plain.RUNNING.detect, plain.RUNNING.read),
}
PLAIN = ("tokenised", "lines", "text")
#: What any stray file can pass for.
WEAKLY_DETECTED = ("csv", "counts", *PLAIN)


def detect_format(file: TextFile) -> str | None:
    return next((name for name, candidate in FORMATS.items() if candidate.detect(file)), None)
