"""The share of a target's tokens that a tagger will still not know once some of the target is labelled."""

import numpy as np

from domainsim.arrays import Flags, Floats, Ints, count_distinct
from domainsim.corpus.corpus import Corpus

_PARTS = 4
#: A text in which one document has more than this share of the tokens counts as a single document.
_ONE_DOCUMENT = 0.8


def has_documents(text: Corpus) -> bool:
    """Return whether the text marks its documents: it is not all one, nor is each sentence its own."""
    sizes = np.bincount(text.document_ids, text.lengths)
    return bool(sizes.max() <= _ONE_DOCUMENT * text.n_tokens and np.sum(sizes > 0) <= text.n_sentences / 2)


def parts_of(text: Corpus) -> list[Ints]:
    """Cut a text into up to four long parts, between documents if it can, and return their sentences.

    A document repeats its own rare words far more often than another does. Long parts keep most of a
    document together even where the text does not mark its documents.
    """
    groups = text.document_ids if has_documents(text) else np.arange(text.n_sentences)
    sizes = np.bincount(groups, text.lengths)
    middles = np.cumsum(sizes) - sizes / 2
    parts = (_PARTS * middles // text.n_tokens)[groups]
    return [np.flatnonzero(parts == part) for part in np.unique(parts)]


def unknown_words(train: Corpus) -> Flags:
    """Return for each word of the vocabulary whether the training corpus lacks it."""
    return np.bincount(train.words, minlength=len(train.vocabulary)) == 0


def words_by_sentence(text: Corpus) -> tuple[Ints, Ints]:
    """Return the distinct pairs of a sentence and a word in it, as two arrays that are sorted by sentence."""
    sentences = np.repeat(np.arange(text.n_sentences, dtype=np.int64), text.lengths)
    pairs, _ = count_distinct(sentences * len(text.vocabulary) + text.words)
    return np.divmod(pairs, len(text.vocabulary))


class UnknownRate:
    """The expected unknown-token rate of new documents, after adding random sentences of the target.

    Each part of the target in turn stands for the new documents, and the sentences are drawn from the other
    parts. If a share f of those is drawn, a word that occurs in s of their sentences stays unknown with the
    chance (1 − f)^s. So nothing has to be sampled. The corpora must share one vocabulary.
    """

    def __init__(self, train: Corpus, target: Corpus) -> None:
        is_unknown = unknown_words(train)
        parts = list(map(target.take, parts_of(target)))
        in_parts = [np.bincount(words_by_sentence(part)[1], minlength=len(is_unknown)) for part in parts]
        in_all = np.sum(in_parts, axis=0)
        columns = []
        for part, in_part in zip(parts, in_parts, strict=True):
            elsewhere, n_tokens = count_distinct((in_all - in_part)[part.words[is_unknown[part.words]]])
            on_offer = np.full(len(elsewhere), target.n_tokens - part.n_tokens)
            columns.append([n_tokens / target.n_tokens, elsewhere, on_offer])
        # An item per kind of unknown token: its share of the target, s, and the tokens of the other parts.
        self._shares, self._elsewhere, self._on_offer = np.hstack(columns)
        # When all is drawn, the rate falls with this elasticity. Beyond the text it is taken to go on so.
        never, once = (self._shares[self._elsewhere == count].sum() for count in (0, 1))
        self._elasticity = min(once / never, 1) if never else 0
        #: The rate with no labelling, from 0 to 1.
        self.before = float(self._shares.sum())

    def share_left(self, tokens: Ints) -> Floats:
        """Return the share of the unknown tokens that stay unknown, for each number of labelled tokens."""
        drawn = tokens[:, None] / self._on_offer
        stays_unknown = (1 - drawn.clip(max=1)) ** self._elsewhere * drawn.clip(min=1) ** -self._elasticity
        return (1 - (1 - stays_unknown) @ self._shares / (self.before or 1)).clip(0)
