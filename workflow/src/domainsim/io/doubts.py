"""Signs that a corpus was not read as its owner meant it."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.errors import counted
from domainsim.io.formats.sentence_cuts import FINAL_MARKS

#: Words are checked in about this many tokens, spread over the corpus, so that the time is bounded.
_SAMPLE = 200_000
#: Fewer tokens than this can well share one tag, or be their own tags.
_MIN_TOKENS = 10
#: From this many tags on, their number as a share of the distinct words that no tag set reaches.
_MAX_TAGS_PER_WORD = {30: 0.8, 1000: 0.3}
_GIANT_SENTENCE = 500
_MAX_MARKUP_SHARE = 0.02
_MARKUP = re.compile(
    r"""</[a-z]\w*> | <(p|s|b|i|br|li|td|em|div|span)\s*/?> | <(a|br|doc|div|img|span|text)$  # HTML, XML
      | ^[a-z]+=["'] | ^&[a-z]{2,6};$                                                # attributes, entities
      | ^\{?\\[a-z]{2,} | ^end(obj|stream)$ | ^/(Type|Length|Filter|Font)$           # RTF, LaTeX, PDF
      | \x1b                                                                         # terminal colours
      | ^\[?'.+'[,\]]$                                                               # a printed list
    """,
    re.VERBOSE,
)
_CHOOSE_COLUMNS = "Name the right columns with --word-column and --tag-column."


def doubts_about(corpus: Corpus) -> Iterator[str]:
    """Yield the warnings for a corpus that was just read, so that its vocabulary and tags are all its own."""
    if corpus.n_tokens and corpus.has_order:
        step = 1 + corpus.n_tokens // _SAMPLE
        if corpus.tags is not None and corpus.n_tokens >= _MIN_TOKENS:
            yield from _about_tags(corpus, corpus.words[::step][:2000], corpus.tags[::step][:2000])
        yield from _about_sentences(corpus)
        yield from _about_markup(corpus, corpus.words[::step])


def _about_tags(corpus: Corpus, words: Ints, tags: Ints) -> Iterator[str]:
    n_tags, n_words = len(corpus.tagset), len(corpus.vocabulary)
    if n_tags == 1:
        yield f"has one tag only, {corpus.tagset[0]!r}, so any tagger would score 100%. {_CHOOSE_COLUMNS}"
    pairs = zip(corpus.vocabulary.decode(words), corpus.tagset.decode(tags), strict=True)
    # Punctuation is its own tag in many tag sets.
    is_own_tag = [word.lower() == tag.lower() for word, tag in pairs if word.isalpha()]
    are_lemmas = len(is_own_tag) >= _MIN_TOKENS and np.mean(is_own_tag) > 0.4
    are_many = any(n_tags >= max(least, share * n_words) for least, share in _MAX_TAGS_PER_WORD.items())
    if are_lemmas or are_many:
        yield (
            f"has nearly as many tags as words ({n_tags:,} for {counted(n_words, 'distinct word')}), such as "
            f"{', '.join(map(repr, corpus.tagset.decode(tags[:3])))}. They may be lemmas, words or numbers "
            f"of tokens. {_CHOOSE_COLUMNS}"
        )


def _about_sentences(corpus: Corpus) -> Iterator[str]:
    remedy = (
        "Samples and intervals are made of whole sentences. Put a blank line after each sentence if the file "
        "has a token per line, and otherwise give each sentence a line or a record of its own."
    )
    longest = int(corpus.lengths.max())
    in_giants = corpus.lengths[corpus.lengths > _GIANT_SENTENCE].sum()
    n_checked = np.searchsorted(corpus.offsets, min(_SAMPLE, corpus.n_tokens))
    if corpus.n_sentences == 1 and (in_giants or _n_inner_ends(corpus) >= 2):
        yield f"has no sentence breaks: its {longest:,} tokens were read as one sentence. {remedy}"
    elif in_giants > corpus.n_tokens / 5 or _n_inner_ends(corpus) >= 4 * n_checked:
        yield f"has too few sentence breaks: its longest sentence has {longest:,} tokens. {remedy}"


def _n_inner_ends(corpus: Corpus) -> int:
    """How often, at the start of the corpus, a sentence goes on with a word after a final mark."""
    words = corpus.words[:_SAMPLE]
    after_marks = 1 + np.flatnonzero(np.isin(words[:-1], corpus.vocabulary.encode(FINAL_MARKS)))
    inner = np.setdiff1d(after_marks, corpus.offsets[:_SAMPLE])
    return sum(word[0].isalpha() for word in corpus.vocabulary.decode(words[inner]))


def _about_markup(corpus: Corpus, words: Ints) -> Iterator[str]:
    ids, numbers = np.unique(words, return_counts=True)
    counts = dict(zip(corpus.vocabulary.decode(ids), numbers.tolist(), strict=True))
    found = Counter({word: number for word, number in counts.items() if _MARKUP.search(word)})
    # A tokenizer cuts <p> into three tokens. Quoted mail has '>' alone.
    found["<"] = 2 * min(counts.get("<", 0), counts.get(">", 0))
    if found.total() >= max(4, _MAX_MARKUP_SHARE * len(words)):
        yield (
            f"{found.total() / len(words):.0%} of its tokens look like markup, such as "
            f"{found.most_common(1)[0][0][:40]!r}, and count as words. Remove the markup, or name the format "
            "with --format."
        )
