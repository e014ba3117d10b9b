"""Text without annotation: tokenised with a sentence per line, or running text that we tokenise."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder
from domainsim.corpus.io.formats.markup import is_markup
from domainsim.corpus.io.text import TextFile

# Punctuation against a word: "fog, rain", or a full stop that is unlikely to end an abbreviation.
_ATTACHED = re.compile(r"[^\W\d][,;!?](?=\s|$)|[^\W\d]{2}\.[\"”’)]?$|[^\W\d]{4}\.\s", re.MULTILINE)
# Punctuation between spaces: "fog , rain".
_SEPARATE = re.compile(r"(?<!\S)[,;.!?](?!\S)")
# A final mark, perhaps inside quotation marks or brackets: lifts.")
_ENDS_SENTENCE = re.compile(r"[.!?…:][\"”’»')\]]*$")
_ABBREVIATIONS = "mr mrs ms dr prof st jr sr vs etc e.g i.e cf fig no inc ltd co u.s u.k a.m p.m"


@dataclass(frozen=True)
class Plain:
    tokenised: bool

    def detect(self, file: TextFile) -> bool:
        return not is_markup(file) and is_tokenised(file.head) == self.tokenised

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        # Lines that mostly stop in mid-sentence were wrapped, and only a blank line ends a paragraph.
        wrapped = sum(bool(_ENDS_SENTENCE.search(line[-20:])) for line in file.head) <= len(file.head) / 2
        for _, lines in file.blocks():
            for unit in [" ".join(lines)] if wrapped and not self.tokenised else lines:
                for source, words in split_text(unit, self.tokenised, options):
                    out.add(words, source=f"{source}\n" if self.tokenised else f"{source}\n\n")


TOKENISED = Plain(tokenised=True)
RUNNING = Plain(tokenised=False)


def is_tokenised(texts: Iterable[str]) -> bool:
    """Whether punctuation stands apart from the words at least as often as it is attached."""
    text = "\n".join(texts)
    return len(_SEPARATE.findall(text)) >= len(_ATTACHED.findall(text))


def split_text(text: str, tokenised: bool, options: Reading | None = None) -> Iterator[tuple[str, list[str]]]:
    """Each sentence, and its tokens. Running text is cut by the Penn Treebank's rules for English."""
    if options and options.tokenizer in ("english", "whitespace"):
        tokenised = options.tokenizer == "whitespace"
    if tokenised:
        yield from ((line, line.split()) for line in text.split("\n"))
        return
    splitter, tokeniser = _tokenisers()
    for sentence in splitter.tokenize(text):
        # The rules know clitics only by the straight apostrophe, and respell the straight double quote.
        words = tokeniser.tokenize(re.sub(r"(?<=\w)’(?=\w)", "'", sentence))
        yield sentence, [('"' if word in ("``", "''") and word not in sentence else word) for word in words]


@cache
def _tokenisers() -> tuple[Any, Any]:
    from nltk.tokenize import NLTKWordTokenizer
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters), NLTKWordTokenizer()
