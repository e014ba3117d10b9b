"""Signs that a corpus was not read as its owner meant it. Each check gives a warning or None."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.errors import counted

#: Words are checked in about this many tokens, spread over the corpus, so that the time is bounded.
_SAMPLE = 200_000
#: Fewer tokens than this can well share one tag, or be their own tags.
_MIN_TOKENS = 10
#: From this many tags on, their number as a share of the distinct words that no tag set reaches.
_MAX_TAGS_PER_WORD = {30: 0.8, 1000: 0.3}
_GIANT_SENTENCE = 500
_FINAL_MARKS = (".", "!", "?", "。", "！", "？", "।")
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


class _Sample:
    """Evenly spaced tokens of a corpus, with each distinct word and its count."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.step = 1 + corpus.n_tokens // _SAMPLE
        self.words = corpus.words[:: self.step]
        ids, counts = np.unique(self.words, return_counts=True)
        self.counts = dict(zip(corpus.vocabulary.decode(ids), counts.tolist(), strict=True))

    @cached_property
    def tags(self) -> Ints | None:
        tags = self.corpus.tags
        return None if tags is None or len(tags) < _MIN_TOKENS else tags[:: self.step]

    def commonest(self, words: list[str]) -> str:
        return repr(max(words, key=self.counts.__getitem__)[:40])


def doubts_about(corpus: Corpus) -> Iterator[str]:
    """For a corpus that was just read, so that its vocabulary and its tag set are all its own."""
    if not corpus.n_tokens or not corpus.has_order:
        return iter(())
    sample = _Sample(corpus)
    return filter(None, (check(sample) for check in _CHECKS))


def _one_tag(sample: _Sample) -> str | None:
    tagset = sample.corpus.tagset
    if sample.tags is None or len(tagset) > 1:
        return None
    return f"has one tag only, {tagset[0]!r}, so any tagger would score 100%. {_CHOOSE_COLUMNS}"


def _tags_like_words(sample: _Sample) -> str | None:
    if sample.tags is None:
        return None
    corpus = sample.corpus
    n_tags, n_words = len(corpus.tagset), len(corpus.vocabulary)
    pairs = zip(
        corpus.vocabulary.decode(sample.words[:2000]), corpus.tagset.decode(sample.tags[:2000]), strict=True
    )
    # Punctuation is its own tag in many tag sets.
    is_own_tag = [word.lower() == tag.lower() for word, tag in pairs if word.isalpha()]
    are_lemmas = len(is_own_tag) >= _MIN_TOKENS and np.mean(is_own_tag) > 0.4
    are_many = any(n_tags >= max(least, share * n_words) for least, share in _MAX_TAGS_PER_WORD.items())
    if not are_lemmas and not are_many:
        return None
    examples = ", ".join(map(repr, corpus.tagset.decode(sample.tags[:3])))
    return (
        f"has nearly as many tags as words ({n_tags:,} for {counted(n_words, 'distinct word')}), such as "
        f"{examples}. They may be lemmas, words or numbers of tokens. {_CHOOSE_COLUMNS}"
    )


def _no_sentence_breaks(sample: _Sample) -> str | None:
    corpus = sample.corpus
    remedy = (
        "Samples and intervals are made of whole sentences. Put a blank line after each sentence if the file "
        "has a token per line, and otherwise give each sentence a line or a record of its own."
    )
    longest = int(corpus.lengths.max())
    if corpus.n_sentences == 1 and (longest > _GIANT_SENTENCE or _n_inner_ends(corpus) >= 2):
        return f"has no sentence breaks: its {longest:,} tokens were read as one sentence. {remedy}"
    in_giants = corpus.lengths[corpus.lengths > _GIANT_SENTENCE].sum()
    n_checked = np.searchsorted(corpus.offsets, min(_SAMPLE, corpus.n_tokens))
    if in_giants > corpus.n_tokens / 5 or _n_inner_ends(corpus) >= 4 * n_checked:
        return f"has too few sentence breaks: its longest sentence has {longest:,} tokens. {remedy}"
    return None


def _n_inner_ends(corpus: Corpus) -> int:
    """How often, at the start of the corpus, a sentence goes on with a word after a final mark."""
    words = corpus.words[:_SAMPLE]
    after_marks = 1 + np.flatnonzero(np.isin(words[:-1], corpus.vocabulary.encode(_FINAL_MARKS)))
    inner = np.setdiff1d(after_marks, corpus.offsets[:_SAMPLE])
    return sum(word[0].isalpha() for word in corpus.vocabulary.decode(words[inner]))


def _markup(sample: _Sample) -> str | None:
    found = [word for word in sample.counts if _MARKUP.search(word)]
    n_found = sum(sample.counts[word] for word in found)
    # A tokenizer cuts <p> into three tokens. Quoted mail has '>' alone.
    if n_pairs := min(sample.counts.get("<", 0), sample.counts.get(">", 0)):
        found.append("<")
        n_found += 2 * n_pairs
    if n_found < max(4, _MAX_MARKUP_SHARE * len(sample.words)):
        return None
    return (
        f"{n_found / len(sample.words):.0%} of its tokens look like markup, such as "
        f"{sample.commonest(found)}, and count as words. Remove the markup, or name the format with --format."
    )


_CHECKS: tuple[Callable[[_Sample], str | None], ...] = (
    _one_tag,
    _tags_like_words,
    _no_sentence_breaks,
    _markup,
)
