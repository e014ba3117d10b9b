"""A sentence per line, each token joined to its tag: `the/DT` or `the_DT`."""

import re
from dataclasses import dataclass

from domainsim.config.reading import Reading
from domainsim.corpus.io.builder import Builder
from domainsim.corpus.io.text import TextFile

# The Penn Treebank's tagged files mark noun chunks and paragraphs, and wrap sentences over lines.
_MARKUP = re.compile(r"\[|\]|={5,}")
_MARKED_LINE = re.compile(r"^[ \t]*(\[ |={5,}[ \t]*$)", re.MULTILINE)


@dataclass(frozen=True)
class Joined:
    separator: str

    def detect(self, file: TextFile) -> bool:
        fields = [field for line in file.head for field in line.split() if not _MARKUP.fullmatch(field)]
        joined = sum(all(field.rpartition(self.separator)[::2]) for field in fields)
        return joined > len(fields) * 2 / 3

    def read(self, file: TextFile, out: Builder, options: Reading) -> None:
        """A token splits at its last separator. Of a double tag such as `JJ|VBN` the first is kept."""
        wraps = self.separator == "/" and _MARKED_LINE.search(file.text)
        words: list[str] = []
        tags: list[str] = []
        source = ""
        for number, line in [*file.lines(), (0, "")]:
            before = len(words)
            for field in line.split():
                word, _, tag = field.rpartition(self.separator)
                if word and tag:
                    words.append(word.replace("\\/", "/") if self.separator == "/" else word)
                    tags.append(tag.partition("|")[0] or tag)
                elif not _MARKUP.fullmatch(field):
                    out.skip("field", "without a word or a tag", file.name, number)
            if len(words) > before:
                source += f"{line.strip()} "
            if not wraps or len(words) == before or tags[-1] == ".":
                out.add(words, tags, source=source.rstrip() + ("\n\n" if wraps else "\n"))
                words, tags, source = [], [], ""


SLASH = Joined("/")
UNDERSCORE = Joined("_")
