"""Taggers from elsewhere: a Python class with NLTK's interface, or a pair of commands."""

import random
import re
import runpy
import shlex
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError
from domainsim.learners.plugin_settings import Plugin
from domainsim.learners.tagger import Tagger, Tagging
from domainsim.references import load

_DELIMITER = "<utt>"


class ClassTagger(Tagger):
    """Wraps a class with NLTK's methods `train(tagged_sentences)` and `tag(words)`."""

    def __init__(self, settings: Plugin) -> None:
        self.settings = settings
        module, _, name = str(settings.python).rpartition(":")
        try:
            self._class = runpy.run_path(module)[name] if module.endswith(".py") else load(f"{module}:{name}")
        except (ImportError, AttributeError, KeyError, OSError) as error:
            raise DomainsimError(
                f"cannot load the tagger {settings.python}: {error!r}. Check its path."
            ) from None

    def _fit(self, train: Corpus, tags: Ints) -> None:
        self._tags = train.tagset
        random_state = random.getstate()
        random.seed(0)  # NLTK's perceptron shuffles with the global generator
        try:
            self._model: Any = self._class(**self.settings.options)
            self._model.train(
                [list(zip(words, tags or (), strict=True)) for words, tags in train.sentences()]
            )
        finally:
            random.setstate(random_state)

    def _tag(self, test: Corpus) -> Tagging:
        tags = [tag for words, _ in test.sentences() for _, tag in self._model.tag(words)]
        return _tag_ids(tags, self._tags, test, str(self.settings.python)), None


class CommandTagger(Tagger):
    """Wraps two commands, which run without a shell. `docs/taggers.md` describes their files."""

    def __init__(self, settings: Plugin) -> None:
        self.settings = settings

    def _fit(self, train: Corpus, tags: Ints) -> None:
        self._tags = train.tagset
        self._folder = TemporaryDirectory(prefix="domainsim-")
        Path(self._folder.name, "model").mkdir()
        self._write("train", train, ([f"\t{tag}" for tag in tags or ()] for _, tags in train.sentences()))
        self._run(str(self.settings.train))

    def _tag(self, test: Corpus) -> Tagging:
        for name, ending in (("test", "\t?"), ("words", "")):
            self._write(name, test, ([ending] * length for length in test.lengths))
        rows = map(str.split, self._run(str(self.settings.tag)).split("\n"))
        tags = [fields[-1] for fields in rows if fields and fields != [_DELIMITER]]
        return _tag_ids(tags, self._tags, test, str(self.settings.tag)), None

    def _write(self, name: str, corpus: Corpus, endings: Iterable[list[str]]) -> None:
        with Path(self._folder.name, name).open("w", encoding="utf-8") as file:
            for (words, _), ends in zip(corpus.sentences(), endings, strict=True):
                safe = ("<utt>_" if word == _DELIMITER else "_".join(word.split()) for word in words)
                file.writelines([*map("{}{}\n".format, safe, ends), f"{_DELIMITER}\n"])

    def _run(self, command: str) -> str:
        def fill(argument: str) -> str:
            return re.sub(
                r"\{(train|test|words|model)\}", lambda m: str(Path(self._folder.name, m[1])), argument
            )

        try:
            done = subprocess.run(
                list(map(fill, shlex.split(command))), capture_output=True, stdin=subprocess.DEVNULL
            )
        except (OSError, ValueError) as error:
            raise DomainsimError(f"cannot run `{command}`: {error}. Check the tagger's commands.") from None
        if done.returncode:
            error_output = " ".join(done.stderr.decode(errors="replace").split())[-300:]
            raise DomainsimError(f"`{command}` failed with status {done.returncode}: {error_output}")
        return done.stdout.decode(errors="replace")


def _tag_ids(tags: list[str], tagset: Vocabulary, test: Corpus, source: str) -> Ints:
    if len(tags) != test.n_tokens:
        raise DomainsimError(
            f"`{source}` gave {len(tags):,} tags for {test.n_tokens:,} tokens. Give one for each."
        )
    ids = tagset.encode(tags)
    if ids.min() < 0:
        raise DomainsimError(f"`{source}` gave the tag {tags[ids.argmin()]!r}, which training does not have.")
    return ids
