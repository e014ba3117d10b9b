"""Read a gold text and systems' taggings of it, from files that may have several columns of tags.

A system's file often repeats the gold tags before its answer, as conlleval wants: word, POS, gold, answer.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from domainsim.api.reader import Reader, label_of
from domainsim.corpus.corpus import Corpus, on_shared_vocabulary
from domainsim.errors import DomainsimError

logger = logging.getLogger(__name__)
#: In these formats each column has one meaning, so no other can hold a system's answer.
_FIXED_COLUMNS = (".conllu", ".conll09")

#: A corpus for each column that may hold tags, by that column's name. The reader's choice is called "".
Columns = dict[str, Corpus]


def read_taggings(reader: Reader, given: dict[str, Any]) -> list[Corpus]:
    """Return the gold corpus, which is given first, and each system's, all on one vocabulary."""
    gold, *systems = (_columns_of(reader, value, name) for name, value in given.items())
    is_asked = bool(reader.options.get("tag_column"))
    names = ["" if is_asked else _gold_column(gold, systems)]
    names += [_answer_column(system, gold[names[0]], is_asked) for system in systems]
    for (argument, value), name in zip(given.items(), names, strict=True):
        if name:
            logger.info(
                "%s: the tags that are scored are those in column %s.", label_of(value, argument), name
            )
    return on_shared_vocabulary([one[name] for one, name in zip([gold, *systems], names, strict=True)])


def _columns_of(reader: Reader, value: Any, name: str) -> Columns:
    if isinstance(value, Iterator):
        value = list(value)  # it is read several times
    corpus, source = reader.with_source(value, name)
    columns = {"": corpus}
    if not source or (source.frame and source.frame.suffix in _FIXED_COLUMNS):
        return columns
    readers_log = logging.getLogger("domainsim.io")
    level = readers_log.level
    readers_log.setLevel(logging.ERROR)
    try:
        for column in source.unread:
            with suppress(DomainsimError):  # it holds no tags
                other = replace(reader, options={**reader.options, "tag_column": column}).as_corpus(
                    value, name
                )
                if other.tags is not None and _words(other) == _words(corpus):
                    columns[column] = other
    finally:
        readers_log.setLevel(level)
    return columns


def _gold_column(gold: Columns, systems: list[Columns]) -> str:
    """Return the gold column that goes with the systems' last column that is no copy of the gold text's."""
    answers = [_tags(corpus) for system in systems for corpus in reversed(system.values())]
    right = {name: _tags(corpus) for name, corpus in gold.items()}
    for answer in sorted(answers, key=lambda tags: tags in right.values()):
        alike = {name: _n_equal(answer, tags) for name, tags in right.items() if _is_drawn_from(answer, tags)}
        if alike:
            # The first good match, since the gold text's file may hold a system's answers too.
            return next(name for name, n_equal in alike.items() if n_equal >= max(alike.values()) / 2)
    return ""


def _answer_column(system: Columns, gold: Corpus, is_asked: bool) -> str:
    """Return the column asked for, or else the last in the gold tag set. A copy of the gold comes last."""
    right = _tags(gold)
    order = [*[""] * is_asked, *reversed(system)]
    differing = [name for name in order if _tags(system[name]) != right]
    if is_asked and "" in differing:
        return ""
    copies = [name for name in order if name not in differing]
    return next((name for name in differing + copies if _is_drawn_from(_tags(system[name]), right)), "")


def _words(corpus: Corpus) -> list[str]:
    return corpus.vocabulary.decode(corpus.words)


def _tags(corpus: Corpus) -> list[str]:
    return [] if corpus.tags is None else corpus.tagset.decode(corpus.tags)


def _is_drawn_from(tags: list[str], others: list[str]) -> bool:
    """Whether most of the different tags are among the others. Chunks and entities share only O."""
    return len(set(tags) & set(others)) > len(set(tags)) / 2


def _n_equal(tags: list[str], others: list[str]) -> int:
    return sum(map(str.__eq__, tags, others))
