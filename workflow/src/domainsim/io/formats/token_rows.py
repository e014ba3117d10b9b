"""What the formats with a token per line share: blank words, blank tags and withheld words."""

from collections.abc import Sequence

from domainsim.io.builder import BLANK_TAG, Builder
from domainsim.io.text import TextFile

#: Where a file does not mark its sentences, they end after these words.
FINAL_MARKS = frozenset(".!?。！？।؟۔")


def add_sentence(
    file: TextFile,
    out: Builder,
    lines: Sequence[int],
    words: Sequence[str],
    tags: Sequence[str] | None,
    source: str,
) -> bool:
    """Add the tokens, which stand on `lines`. Returns whether the sentence has tags.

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
    if tags and (BLANK_TAG in tags or "" in tags):
        tags = [tag or BLANK_TAG for tag in tags]
        follows_tagged = out.n_sentences > 0 and out.is_tagged
        if set(tags) == {BLANK_TAG} and not (follows_tagged and _is_punctuation(words)):
            tags = None
        else:
            for line, tag in zip(lines, tags, strict=True):
                if tag == BLANK_TAG:
                    out.warn("1 blank tag, which is read as the tag _. Fill it in.", file.name, line)
    out.add(words, tags, source=source)
    return tags is not None


def are_masked(words: Sequence[str]) -> bool:
    """Whether underscores stand for all the words, as in corpora whose text needs a licence."""
    return words[0].startswith("_") and not "".join(words).strip("_")


def withheld_words(file: TextFile) -> Exception:
    return file.error(
        "has only _ for words: the words are withheld. Fill them in with the script that comes with the "
        "corpus, or leave this file out."
    )


def _is_punctuation(words: Sequence[str]) -> bool:
    return not any(character.isalnum() for word in words for character in word)
