"""The formats that can be read."""

from typing import Protocol

from domainsim.errors import DomainsimError, unknown_name
from domainsim.io.builder import Builder
from domainsim.io.formats import (
    bnc,
    columns,
    conll2012,
    conllu,
    delimited,
    genia,
    joined,
    json_records,
    mbt,
    parquet,
    penn,
    plain,
    vertical,
    xlsx,
    xml_tokens,
)
from domainsim.io.options import Reading
from domainsim.io.text import TextFile


class Format(Protocol):
    def detect(self, file: TextFile) -> bool:
        """Whether a file that is not blank looks like this format."""

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        """Add the file's sentences. A document named after the file has been started."""


class BinaryFormat(Protocol):
    def detect(self, content: bytes) -> bool:
        """Whether a file's bytes, decompressed but not decoded, look like this format."""

    def read(self, content: bytes, name: str, out: Builder, options: Reading) -> None:
        """Add the file's sentences. `name` is the file's, for messages. A document has been started."""


#: These are tried before a file is decoded.
BINARY_FORMATS: dict[str, BinaryFormat] = {"parquet": parquet, "xlsx": xlsx}

#: In order of detection: the first that recognises a file reads it.
FORMATS: dict[str, Format] = {
    "bnc": bnc,
    "genia": genia,
    "xml": xml_tokens,
    "conllup": conllu.PLUS,
    "conll2012": conll2012,
    "conllu": conllu.CONLLU,
    "conll2009": conllu.CONLL_2009,
    "jsonl": json_records,
    "mbt": mbt,
    "vertical": vertical,
    "penn": penn,
    "csv": delimited,
    "slash": joined.SLASH,
    "underscore": joined.UNDERSCORE,
    "columns": columns,
    "tokenised": plain.TOKENISED,
    "lines": plain.LINES,
    "text": plain.RUNNING,
}
#: What any stray file can pass for.
WEAKLY_DETECTED = ("csv", "tokenised", "lines", "text")


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise DomainsimError(unknown_name("format", name, FORMATS))
    return FORMATS[name]


def detect_format(file: TextFile) -> str | None:
    return next((name for name, candidate in FORMATS.items() if candidate.detect(file)), None)
