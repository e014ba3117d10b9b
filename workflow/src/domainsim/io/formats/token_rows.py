"""What the formats with a token per line share: sentences from rows, with their blank or withheld words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domainsim.io.builder import BLANK_TAG, Builder
from domainsim.io.column_choice import Choice
from domainsim.io.text import TextFile

#: The tags of a line of underscores that belongs to the text.
_NO_WORD_TAGS = {"PUNCT", "SYM", "X"}


class RowSentence(NamedTuple):
    """A sentence with a row of cells for each token."""

    #: The number of each row's line.
    lines: Sequence[int]
    rows: Sequence[Sequence[str]]
    #: The sentence as the file has it.
    source: str
    #: None in a format whose sentences have no ids.
    id: str | None = None


def add_sentences(
    file: TextFile,
    out: Builder,
    choice: Choice,
    sentences: Iterable[RowSentence],
    skips_withheld: bool = False,
) -> int | None:
    """Add the chosen columns, and return the line of the first sentence that has only blank tags.

    Corpora whose text needs a licence have underscores for words. A file with no other words is refused.
    """
    out.columns, out.tag_column = choice.description, choice.tag_name
    out.used_options |= {"word_column", "tag_column"}
    if out.verbatim:
        out.verbatim.unread = list(choice.unread)
    has_words = has_withheld = False
    first_untagged = None
    for lines, rows, source, sentence_id in sentences:
        words = [row[choice.word] for row in rows]
        if not words[0].startswith("_") or "".join(words).strip("_"):
            has_words = True
        elif not skips_withheld or not _are_real_underscores(rows):
            has_withheld = True
            if skips_withheld:
                out.skip("sentence", "whose words are withheld", file.name, lines[0])
                continue
        tags = None if choice.tag is None else [row[choice.tag] for row in rows]
        if not add_sentence(file, out, lines, words, tags, source) and tags:
            first_untagged = first_untagged or lines[0]
        if sentence_id is not None and len(out.ids) < out.n_sentences:
            out.ids.append(sentence_id)
    if has_withheld and not has_words:
        raise file.error(
            "has only _ for words: the words are withheld. Fill them in with the script that comes with the "
            "corpus, or leave this file out."
        )
    return first_untagged


def add_sentence(
    file: TextFile,
    out: Builder,
    lines: Sequence[int],
    words: Sequence[str],
    tags: Sequence[str] | None,
    source: str,
) -> bool:
    """Add the tokens, which stand on `lines`. Returns whether the sentence has the tags that it needs.

    A token without a word is left out. A sentence with only blank tags is untagged, unless it is mere
    punctuation among tagged sentences: some tag sets have no tags for that.
    """
    if "" in words:
        for line, word in zip(lines, words, strict=True):
            if not word:
                out.skip("token", "whose word is blank", file.name, line)
        kept = [place for place, word in enumerate(words) if word]
        lines = [lines[place] for place in kept]
        words = [words[place] for place in kept]
        tags = tags and [tags[place] for place in kept]
    needs_tags = True
    if tags and (BLANK_TAG in tags or "" in tags):
        tags = [tag or BLANK_TAG for tag in tags]
        needs_tags = any(map(str.isalnum, "".join(words)))
        if set(tags) == {BLANK_TAG} and (needs_tags or not out.n_sentences or not out.is_tagged):
            tags = None
        else:
            for line, tag in zip(lines, tags, strict=True):
                if tag == BLANK_TAG:
                    out.warn("1 blank tag, which is read as the tag _. Fill it in.", file.name, line)
    out.add(words, tags, source=source, needs_tags=needs_tags)
    return tags is not None or not needs_tags


def _are_real_underscores(rows: Sequence[Sequence[str]]) -> bool:
    """Whether they are tagged as marks, or are just one that has no annotation at all."""
    is_lone_and_bare = len(rows) == 1 and set(rows[0][1:]) == {"_"}
    return is_lone_and_bare or all(_NO_WORD_TAGS.intersection(row) for row in rows)
