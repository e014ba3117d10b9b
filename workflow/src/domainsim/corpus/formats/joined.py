"""A sentence per line, each token joined to its tag: `the/DT` or `the_DT`."""

from dataclasses import dataclass

from domainsim.corpus.builder import Builder
from domainsim.corpus.text import TextFile


@dataclass(frozen=True)
class Joined:
    separator: str

    def detect(self, file: TextFile) -> bool:
        fields = [field for line in file.head for field in line.split()]
        joined = sum(all(field.rpartition(self.separator)[::2]) for field in fields)
        return joined > len(fields) * 2 / 3

    def read(self, file: TextFile, out: Builder) -> None:
        for number, line in file.lines():
            words, tags = [], []
            for field in line.split():
                word, _, tag = field.rpartition(self.separator)
                if word and tag:
                    words.append(word)
                    tags.append(tag)
                else:
                    out.skip("field", "without a word or a tag", file.name, number)
            out.add(words, tags)


SLASH = Joined("/")
UNDERSCORE = Joined("_")
