"""A sentence per line, each token joined to its tag: `the/DT` or `the_DT`."""

import re
from dataclasses import dataclass

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder
from domainsim.corpus.io.text import TextFile

# The Penn Treebank's tagged files mark noun chunks as [ the/DT fog/NN ] and paragraphs by a line of =====.
# In such files a sentence is wrapped over several lines.
_MARKUP = re.compile(r"\[|\]|={5,}")
_MARKED_LINE = re.compile(r"^[ \t]*(\[ |={5,}[ \t]*$)", re.MULTILINE)


@dataclass(frozen=True)
class Joined:
    separator: str

    def detect(self, file: TextFile) -> bool:
        fields = [field for line in file.head for field in line.split() if not _MARKUP.fullmatch(field)]
        return sum(map(self._has_word_and_tag, fields)) > len(fields) * 2 / 3

    def _has_word_and_tag(self, field: str) -> bool:
        word, _, tag = field.rpartition(self.separator)
        return bool(word and tag)

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        """A token splits at its last separator. Of a double tag such as `JJ|VBN` the first is kept."""
        wraps = self.separator == "/" and _MARKED_LINE.search(file.text)
        words: list[str] = []
        tags: list[str] = []
        source = ""
        for number, line in [*file.lines(), (0, "")]:  # the added blank line ends the last sentence
            n_words_before = len(words)
            for field in line.split():
                word, _, tag = field.rpartition(self.separator)
                if word and tag:
                    words.append(word.replace("\\/", "/") if self.separator == "/" else word)
                    tags.append(tag.partition("|")[0] or tag)
                elif not _MARKUP.fullmatch(field):
                    out.skip("field", "without a word or a tag", file.name, number)
            line_has_words = len(words) > n_words_before
            if line_has_words:
                source += f"{line.strip()} "
            if not wraps or not line_has_words or tags[-1] == ".":
                out.add(words, tags, source=source.rstrip() + ("\n\n" if wraps else "\n"))
                words = []
                tags = []
                source = ""


SLASH = Joined("/")
UNDERSCORE = Joined("_")
