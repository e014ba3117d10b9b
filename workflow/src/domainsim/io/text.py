"""A file as clean text, whichever way it was saved."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from io import StringIO, TextIOWrapper
from pathlib import PurePath

from domainsim.errors import DomainsimError, input_error
from domainsim.io.sources import Source
from domainsim.progress import steps

MAX_LINE = 10_000_000
#: A text with more characters than this may take long enough to show progress.
_LONG = 200_000
# On Windows, the csv module ends lines with two carriage returns unless it is told not to.
_LINE_END = re.compile(r"\r(?:\r?\n)?")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
# What the error handler "surrogateescape" makes of a byte that does not belong to the encoding
_BAD_BYTE = re.compile("[\udc80-\udcff]")
#: Text in these is valid UTF-8 too, and means something else.
_SEVEN_BIT = ("iso2022", "hz", "utf-7")
_MEND_OR_NAME = "Mend the line if the file is damaged, or else name the encoding with --encoding."


class WrongEncodingError(DomainsimError):
    """The file has bytes that its encoding lacks."""


@dataclass(frozen=True)
class TextFile:
    """Text with composed accents and '\\n' for line ends, and the name that messages give it."""

    name: str
    #: All of the file, or its start if it is to be streamed.
    text: str
    encoding: str = "utf-8"
    source: Source | None = None

    @property
    def stem(self) -> str:
        """The name without its folders and suffixes."""
        return PurePath(self.name).name.partition(".")[0]

    @property
    def suffix(self) -> str:
        return self.source.suffix if self.source else PurePath(self.name).suffix.lower()

    def stored_lines(self) -> Iterator[str]:
        """Stream the whole file's lines as they are stored, with their line ends."""
        if not self.source:
            yield from StringIO(self.text)
            return
        with self.source.open() as stream:
            for number, line in enumerate(TextIOWrapper(stream, self.encoding, "surrogateescape", ""), 1):
                if not line.isascii() and _BAD_BYTE.search(line):
                    raise self.error(
                        f"is not {self.encoding}, as the lines above are. {_MEND_OR_NAME}", number
                    )
                if line != "\x1a":  # with which DOS editors end a file
                    yield line.removeprefix("\ufeff")

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, stripped: enough to tell the format by."""
        lines = self.text.lstrip()[:100_000].split("\n", 3000)[:3000]
        return [stripped for line in lines if (stripped := line.strip())][:1000]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number."""
        lines = self.text.split("\n")
        return enumerate(steps(lines, f"Reading {self.name}") if len(self.text) > _LONG else lines, start=1)

    def blocks(self) -> Iterator[tuple[int, list[str]]]:
        """Each run of lines that are not blank, stripped, with the number of its first."""
        block: list[str] = []
        for number, line in self.lines():
            if line := line.strip():
                block.append(line)
            elif block:
                yield number - len(block), block
                block = []
        if block:
            yield number + 1 - len(block), block

    def line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def error(self, problem: str, line: int | None = None) -> DomainsimError:
        return input_error(self.name, problem, line)


@cache
def codec_named(encoding: str) -> str:
    """Python's own name for an encoding."""
    try:
        "a".encode(encoding)  # unlike a look-up, this refuses codecs that are not for text, such as hex
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except (LookupError, ValueError):
        remedy = "Give a name that Python knows, such as utf-8, utf-16-le, cp1250, cp1251 or gbk."
        raise DomainsimError(f"unknown encoding {encoding!r}. {remedy}") from None


def decode(
    content: bytes,
    name: str,
    encoding: str | None = None,
    source: Source | None = None,
    is_whole: bool = True,
) -> TextFile:
    """Turn a file's bytes, or its first ones, into text. `encoding` is the one that the user named."""
    used = _encoding_of(content, encoding and codec_named(encoding))
    try:
        text = codecs.getincrementaldecoder(used)().decode(content, final=is_whole)
    except UnicodeError as error:
        line = len(content[: getattr(error, "start", 0) + 1].splitlines())
        raise WrongEncodingError(input_error(name, f"is not {used}. {_MEND_OR_NAME}", line)) from None
    if "\0" in text or len(_CONTROL.findall(text, 0, 2000)) > min(len(text), 2000) / 20:
        remedy = "Save its text as UTF-8, or its rows as CSV, JSON Lines or Parquet."
        raise input_error(name, f"is a binary file, where text was looked for. {remedy}")
    # Joining files leaves their byte order marks in the middle, and DOS editors end a file with Ctrl-Z.
    text = (_LINE_END.sub("\n", text) if "\r" in text else text).replace("\n\ufeff", "\n")
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff").removesuffix("\x1a"))
    file = TextFile(name, text, used, source)
    _check_line_lengths(file)
    return file


def _encoding_of(content: bytes, named: str | None) -> str:
    """Return UTF-8 if the bytes are that, else the `named` encoding, else the one that chardet finds.

    UTF-8 comes first because one `named` serves all corpora of a command, of which some may be UTF-8.
    """
    has_mark = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    if named and not has_mark and (named.startswith(_SEVEN_BIT) or b"\0" in content):
        return named
    if not has_mark and b"\0" not in content and b"\x1b$" not in content:  # as UTF-16 and ISO 2022 have
        try:
            content.decode()
        except UnicodeDecodeError as error:
            start = error.start
        else:
            return "utf-8"
        # Damaged UTF-8 is to be refused as such: any other encoding would spoil its sound letters.
        sample = content[max(0, start - 10**6) : start + 10**6].decode(errors="replace")
        n_bad = sample.count("\ufffd")
        if len(sample) - len(sample.encode("ascii", "ignore")) - n_bad >= (4 * n_bad if named else n_bad):
            return "utf-8"
        if named:
            return named
        content = content[content.rfind(b"\n", 0, start) + 1 :]  # chardet looks at the start only
    import chardet

    # With only one or two kinds of sign to go by, a code page of DOS beats the right one by chance: £5 is ú5.
    eras = chardet.EncodingEra.ALL
    if sum(byte > 127 for byte in set(content[:200_000])) < 3:
        eras &= ~chardet.EncodingEra.DOS
    found = chardet.detect(content, encoding_era=eras, prefer_superset=True)["encoding"]
    return codec_named(found or "latin-1")


def _check_line_lengths(file: TextFile) -> None:
    start = 0
    while len(file.text) - start > MAX_LINE:
        end = file.text.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            problem = f"is longer than the limit of {MAX_LINE:,} characters. Break it into lines."
            raise file.error(problem, file.line_at(start))
        start = end + 1
