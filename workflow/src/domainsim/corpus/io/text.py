"""A file as clean text, whichever way it was saved."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from bs4 import UnicodeDammit

from domainsim.errors import DomainsimError, input_error

MAX_LINE = 10_000_000
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")


class NotTextError(DomainsimError):
    """The file is binary."""


class DamagedTextError(DomainsimError):
    """The file is UTF-8 but for a few bytes."""


@dataclass(frozen=True)
class TextFile:
    """Text with composed accents and '\\n' for line ends, and the name that messages give it."""

    name: str
    text: str

    @property
    def stem(self) -> str:
        """The name without its folders and suffixes."""
        return PurePath(self.name).name.partition(".")[0]

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, stripped: enough to tell the format by."""
        lines = self.text.lstrip()[:100_000].split("\n", 3000)[:3000]
        return [stripped for line in lines if (stripped := line.strip())][:1000]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number."""
        return enumerate(self.text.split("\n"), start=1)

    def blocks(self) -> Iterator[tuple[int, list[str]]]:
        """Each run of lines that are not blank, stripped, with the number of its first."""
        block: list[str] = []
        for number, line in enumerate([*self.text.split("\n"), ""], start=1):
            if line := line.strip():
                block.append(line)
            elif block:
                yield number - len(block), block
                block = []

    def line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def error(self, problem: str, line: int | None = None) -> DomainsimError:
        return input_error(self.name, problem, line)


def decode(content: bytes, name: str) -> TextFile:
    """Read bytes by their byte order mark, else as UTF-8, else as Windows-1252."""
    encodings = ["utf-8", "windows-1252", "latin-1"]
    decoded = UnicodeDammit(content, user_encodings=encodings) if content else None
    text = decoded.unicode_markup if decoded else ""
    if text is None or "\0" in text or len(_CONTROL.findall(text, 0, 2000)) > min(len(text), 2000) / 20:
        raise NotTextError(f"{name}: is a binary file, where text was looked for. Save it as UTF-8 text.")
    if decoded and decoded.original_encoding in encodings[1:]:
        _refuse_damaged_utf8(content, name)
    # Joining files leaves their byte order marks in the middle, and DOS editors end a file with Ctrl-Z.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n").removesuffix("\x1a")
    file = TextFile(name, unicodedata.normalize("NFC", text))
    _check_line_lengths(file)
    return file


def _refuse_damaged_utf8(content: bytes, name: str) -> None:
    """Read as Windows-1252, it would have every letter outside ASCII garbled."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        valid = content.decode(errors="ignore")
        n_multibyte = len(valid) - len(valid.encode("ascii", errors="ignore"))
        if n_multibyte > 2 * (len(content) - len(valid.encode())):
            problem = (
                f"has the byte 0x{content[error.start]:02X}, which is not UTF-8 as the rest is. "
                "Mend the line; the file may be cut short, or joined from two encodings."
            )
            line = len(content[: error.end].splitlines())
            raise DamagedTextError(input_error(name, problem, line)) from None


def _check_line_lengths(file: TextFile) -> None:
    start = 0
    while len(file.text) - start > MAX_LINE:
        end = file.text.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            problem = f"is longer than the limit of {MAX_LINE:,} characters. Break it into lines."
            raise file.error(problem, file.line_at(start))
        start = end + 1
