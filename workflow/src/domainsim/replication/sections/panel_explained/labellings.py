"""Other labels for the same text. Each can be made from any corpus, whatever its tag set."""

from dataclasses import replace

import numpy as np

from domainsim.arrays import count_distinct
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary


def first_letters(corpus: Corpus) -> Corpus:
    """Coarse tags. In many tag sets the first letter is the word class."""
    letters = [tag[:1] for tag in corpus.tagset]
    return corpus.with_tagset(Vocabulary(letters), letters)


def one_tag_per_word(corpus: Corpus) -> Corpus:
    """Every word has its commonest tag, so no word is ambiguous and no domain has a convention of its own."""
    n_tags = len(corpus.tagset)
    pairs, counts = count_distinct(
        corpus.words.astype(np.int64) * n_tags + corpus.require_tags("relabelling")
    )
    words, tags = np.divmod(pairs[np.argsort(-counts, kind="stable")], n_tags)
    distinct, commonest = np.unique(words, return_index=True)
    tag_of_word = np.zeros(len(corpus.vocabulary), np.int32)
    tag_of_word[distinct] = tags[commonest]
    return replace(corpus, tags=tag_of_word[corpus.words])
