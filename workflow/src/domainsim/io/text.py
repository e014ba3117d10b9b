"""A file as clean text, whichever way it was saved."""

import codecs
import logging
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import PurePath

from bs4 import UnicodeDammit

from domainsim.errors import DomainsimError, input_error
from domainsim.progress import steps

logger = logging.getLogger(__name__)

MAX_LINE = 10_000_000
#: A text with more characters than this may take long enough to show progress.
_LONG = 200_000
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
# A line with a character outside ASCII, up to 1,000 characters after that
_FOREIGN_LINE = re.compile(r"^[\0-\t\x0b-\x7f]*+[^\0-\x7f].{0,1000}", re.MULTILINE)
# What stands between ASCII's spaces, digits and commonest marks
_WORD = re.compile(r"[^\0-@]+")
_UNICODE = ("utf-8", "utf-16", "utf-32")
#: Text in these is valid UTF-8 too, and means something else.
_SEVEN_BIT = ("iso2022", "hz", "utf-7")
_TITLES = {"cp1252": "Windows-1252", "iso8859-1": "Latin-1"}
_NAME_IT = "name the encoding with --encoding, such as cp1250, cp1251 or gbk"


class WrongEncodingError(DomainsimError):
    """The file is not in the encoding that the user named."""


@dataclass(frozen=True)
class TextFile:
    """Text with composed accents and '\\n' for line ends, and the name that messages give it."""

    name: str
    text: str
    encoding: str = "utf-8"
    #: A warning, if its letters may be wrong or it is not in the encoding that the user named.
    doubt: str = ""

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


def decode(content: bytes, name: str, encoding: str | None = None) -> TextFile:
    """As `decode_quietly`, with a warning if the encoding is in doubt."""
    file = decode_quietly(content, name, encoding)
    if file.doubt:
        logger.warning("%s", file.doubt)
    return file


def decode_quietly(content: bytes, name: str, encoding: str | None = None) -> TextFile:
    """Read bytes by their byte order mark, else as UTF-8, else in `encoding` or as Windows-1252.

    UTF-8 comes first because one `encoding` serves all corpora of a command, of which some may be UTF-8.
    """
    if content in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return TextFile(name, "")
    named = codec_named(encoding) if encoding else None
    encodings = ["utf-8", named or "cp1252"]
    if named and (named.startswith(_SEVEN_BIT) or b"\0" in content):  # as UTF-16 has
        encodings = [named]
    # Latin-1 takes any bytes, so the library never goes on to guess.
    decoded = UnicodeDammit(content, user_encodings=[*encodings, "latin-1"])
    if decoded.unicode_markup is None or decoded.original_encoding is None:
        raise MemoryError  # the library hides it
    text, used = decoded.unicode_markup, codec_named(decoded.original_encoding)

    if "\0" in text or len(_CONTROL.findall(text, 0, 2000)) > min(len(text), 2000) / 20:
        remedy = (
            "Save it as UTF-8 text, or if it is UTF-16 without a byte order mark, use --encoding utf-16-le."
        )
        raise input_error(name, f"is a binary file, where text was looked for. {remedy}")
    doubt = _doubt(content, name, text, used, named)
    # Joining files leaves their byte order marks in the middle, and DOS editors end a file with Ctrl-Z.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n").removesuffix("\x1a")
    file = TextFile(name, unicodedata.normalize("NFC", text), used, doubt)
    _check_line_lengths(file)
    return file


def _doubt(content: bytes, name: str, text: str, used: str, named: str | None) -> str:
    """What to tell the user about the encoding that was `used`. Refuses a file that is not as `named`."""
    if named and used.startswith(named):
        return ""
    if used.startswith(_UNICODE):
        if named and not text.isascii():
            return f"{name}: is {used}, and was read so. --encoding {named} does not apply to it."
        return ""
    if named:
        problem = f"is not {named}. Mend the line if the file is damaged, or else {_NAME_IT}."
        raise WrongEncodingError(input_error(name, problem, _first_bad_line(content, named)))
    problem = (
        f"is not UTF-8, so the whole file was read as {_TITLES.get(used, used)}, which gives "
        f"{_foreign_words(text)}. If those letters are wrong, {_NAME_IT}; "
        f"--encoding {used} confirms them."
    )
    return str(input_error(name, problem, _first_bad_line(content, "utf-8")))


def _foreign_words(text: str) -> str:
    """Three early words with the most letters outside ASCII, in which a wrong encoding shows best."""
    lines = (match[0] for match in islice(_FOREIGN_LINE.finditer(text), 200))
    words = dict.fromkeys(word for line in lines for word in _WORD.findall(line) if not word.isascii())
    ranked = sorted(words, key=lambda word: -sum(not letter.isascii() for letter in word))
    return ", ".join(repr(word[:20]) for word in ranked[:3])


def _first_bad_line(content: bytes, encoding: str) -> int | None:
    try:
        content.decode(encoding)
    except UnicodeError as error:
        return len(content[: error.start + 1].splitlines()) if isinstance(error, UnicodeDecodeError) else None
    return None


def _check_line_lengths(file: TextFile) -> None:
    start = 0
    while len(file.text) - start > MAX_LINE:
        end = file.text.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            problem = f"is longer than the limit of {MAX_LINE:,} characters. Break it into lines."
            raise file.error(problem, file.line_at(start))
        start = end + 1
