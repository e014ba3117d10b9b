"""Choose the sentences whose labels teach a tagger the most words of the target."""

import heapq

import numpy as np

from domainsim.arrays import Ints, offsets_of
from domainsim.corpus.corpus import Corpus
from domainsim.methods.budget.unknown_rate import unknown_words, words_by_sentence

#: A sentence costs this many tokens more than it has, so that headings and fragments do not come first.
_OVERHEAD = 5


def choose_sentences(train: Corpus, target: Corpus, n_tokens: int) -> Ints:
    """Return the rising numbers of sentences that fit in `n_tokens` tokens together.

    An unknown word is worth the number of sentences that have it, until a chosen sentence makes it known.
    Each step takes the sentence with the most worth for its cost. The corpora must share one vocabulary.
    """
    sentences, words = words_by_sentence(target)
    starts = offsets_of(np.bincount(sentences))
    worth = np.bincount(words, minlength=len(target.vocabulary)) * unknown_words(train)
    costs = target.lengths + _OVERHEAD
    ranks = -np.bincount(sentences, worth[words]) / costs
    queue = [(rank, sentence) for sentence, rank in enumerate(ranks.tolist())]
    heapq.heapify(queue)

    chosen = []
    while queue:
        queued_rank, sentence = heapq.heappop(queue)
        if target.lengths[sentence] > n_tokens:
            continue
        its_words = words[starts[sentence] : starts[sentence + 1]]
        rank = float(-worth[its_words].sum() / costs[sentence])
        # Worth only falls, so a sentence that has lost none since it was queued is the best.
        if rank > queued_rank:
            heapq.heappush(queue, (rank, sentence))
        else:
            chosen.append(sentence)
            n_tokens -= int(target.lengths[sentence])
            worth[its_words] = 0
    return np.sort(np.array(chosen, np.int64))
