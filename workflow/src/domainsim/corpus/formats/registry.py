"""The formats that can be read."""

from typing import Protocol

from domainsim.corpus.builder import Builder
from domainsim.corpus.formats import joined, mbt
from domainsim.corpus.text import TextFile
from domainsim.errors import DomainsimError, unknown_name


class Format(Protocol):
    def detect(self, file: TextFile) -> bool:
        """Whether the file looks like this format."""

    def read(self, file: TextFile, out: Builder) -> None:
        """Add the file's sentences to the current document."""


#: In order of detection: the first that recognises a file reads it.
FORMATS: dict[str, Format] = {
    "mbt": mbt,
    "slash": joined.SLASH,
    "underscore": joined.UNDERSCORE,
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise DomainsimError(unknown_name("format", name, FORMATS))
    return FORMATS[name]


def detect_format(file: TextFile) -> Format:
    for candidate in FORMATS.values():
        if candidate.detect(file):
            return candidate
    raise file.error(f"is in none of the formats {', '.join(FORMATS)}. Convert it, or force a format.")
