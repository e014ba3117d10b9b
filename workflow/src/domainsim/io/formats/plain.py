"""Text without annotation: tokenised with a sentence per line, or running text that we tokenise."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import regex  # type: ignore[import-untyped]

from domainsim.io.builder import Builder
from domainsim.io.options import Reading
from domainsim.io.text import TextFile
from domainsim.io.tokenizers import TOKENIZERS, UNSPACED, Sentences

# Final marks outside ASCII, and those with commas and the like, as Unicode lists them for every script
_OTHER_MARKS = "".join(regex.findall(r"\p{Terminal_Punctuation}", "".join(map(chr, range(0x80, 0x10000)))))
_OTHER_FINALS = "".join(regex.findall(r"\p{STerm}", _OTHER_MARKS))
# Punctuation against a word: "fog, rain", or a full stop that is unlikely to end an abbreviation.
# Each pattern starts at the mark, since a search for one is many times quicker than a search for a letter.
_LETTER = r"[^\s!-@\[-`{-~]"  # unlike \w, this takes in the vowel signs of Indian scripts
_ATTACHED = re.compile(
    rf"""[,;!?.{_OTHER_MARKS}] (?: (?<={_LETTER}[,;!?]) (?!\S)
                                 | (?<={_LETTER}{{2}}\.) ["”’)]?$
                                 | (?<={_LETTER}{{4}}\.) \s
                                 | (?<=\S[{_OTHER_MARKS}])
                               )""",
    re.MULTILINE | re.VERBOSE,
)
# Punctuation between spaces: "fog , rain".
_SEPARATE = re.compile(rf"[,;.!?{_OTHER_MARKS}](?<!\S.)(?!\S)")
_UNSPACED_RUN = re.compile(rf"[{UNSPACED}]+")
# A final mark, perhaps inside quotation marks or brackets: lifts.")
_ENDS_SENTENCE = re.compile(rf"[.!?…:{_OTHER_FINALS}][\"”’»')\]」]*$")
# The same anywhere in a line
_HAS_SENTENCE_END = re.compile(rf"[.!?…{_OTHER_FINALS}][\"”’»')\]」]*(\s|$)")
#: Prose is not wrapped at fewer characters than this.
_MIN_WRAPPED_WIDTH = 40


@dataclass(frozen=True)
class Plain:
    tokenised: bool
    #: Whether a sentence never goes on in the next line.
    by_line: bool

    def detect(self, file: TextFile) -> bool:
        if is_tokenised(file.head) != self.tokenised:
            return False
        # Prose has a full stop somewhere. Lines without any are posts, titles or queries.
        return self.tokenised or self.by_line != any(map(_HAS_SENTENCE_END.search, file.head))

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        tokenizer = tokenizer_for(self.tokenised, options)
        out.used_options.add("tokenizer")
        out.columns = f"tokenizer {tokenizer}"
        joins = not self.by_line and tokenizer != "whitespace" and _is_wrapped(file.head)
        joins = joins and (options.format == "text" or _fills_its_lines(file))
        if joins:
            out.columns += "; lines joined, --format lines keeps them apart"
        ending = "\n" if self.by_line else "\n\n"
        for _, lines in file.blocks():
            for unit in [" ".join(lines)] if joins else lines:
                for source, words in TOKENIZERS[tokenizer](unit):
                    out.add(words, source=source + ending)


TOKENISED = Plain(tokenised=True, by_line=True)
LINES = Plain(tokenised=False, by_line=True)
RUNNING = Plain(tokenised=False, by_line=False)


def is_tokenised(texts: Iterable[str]) -> bool:
    """Whether punctuation stands apart from the words at least as often as it is attached."""
    return _is_tokenised("\n".join(texts))


@lru_cache(maxsize=1)  # each of the three formats asks about the same text
def _is_tokenised(text: str) -> bool:
    # Chinese or Thai that is cut into words has runs of a few characters only.
    runs = [] if text.isascii() else _UNSPACED_RUN.findall(text, 0, 20_000)
    if (
        runs
        and sum(len(run) for run in runs if len(run) > (6 if run[0] > "\u3000" else 15))
        > len(text[:20_000]) / 3
    ):
        return False
    n_separate = len(_SEPARATE.findall(text))
    return n_separate >= len(_ATTACHED.findall(text)) if n_separate else not _ATTACHED.search(text)


def tokenizer_for(tokenised: bool, options: Reading | None) -> str:
    if options and options.tokenizer:
        return options.tokenizer
    return "whitespace" if tokenised else "standard"


def split_text(text: str, tokenised: bool, options: Reading | None = None) -> Sentences:
    """Each sentence, and its tokens."""
    return TOKENIZERS[tokenizer_for(tokenised, options)](text)


def _is_wrapped(lines: list[str]) -> bool:
    """Lines that mostly stop in mid-sentence were wrapped, and only a blank line ends a paragraph."""
    return len(lines) > 1 and sum(bool(_ENDS_SENTENCE.search(line[-20:])) for line in lines) <= len(lines) / 2


def _fills_its_lines(file: TextFile) -> bool:
    """Wrapped prose fills its lines up to one width. Other lines are texts of their own."""
    start = TextFile(file.name, file.text[:100_000])
    breaks = [
        (line, following)
        for _, lines in start.blocks()
        for line, following in pairwise(lines)
        if not _ENDS_SENTENCE.search(line[-20:])
    ]
    if len(breaks) < 3:  # too few to show a width
        return bool(breaks)
    width = sorted(len(line) for line, _ in breaks)[len(breaks) * 9 // 10]
    n_full = sum(len(line) + 1 + len(following.split()[0]) > 0.85 * width for line, following in breaks)
    return width >= _MIN_WRAPPED_WIDTH and n_full >= 0.7 * len(breaks)
