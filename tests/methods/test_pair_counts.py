from collections import Counter
from itertools import chain

from domainsim.methods.prediction.pair_counts import PairCounts, Pairs


def tagged_words(*corpora):
    return list(chain(*(zip(corpus.words, corpus.tags, strict=True) for corpus in corpora)))


def test_a_total_less_one_part_counts_the_other_parts(synthetic):
    first, *others = (synthetic.domain(name) for name in synthetic.domains)
    total = PairCounts.total([PairCounts.of(part) for part in (first, *others)])
    own = Pairs.of(first)
    with_tag, with_word = (total.for_pairs(own) - PairCounts.of(first).for_pairs(own))[:, own.places]

    pairs = Counter(tagged_words(*others))
    words = Counter(word for word, _ in tagged_words(*others))
    assert with_tag.tolist() == [pairs[pair] for pair in tagged_words(first)]
    assert with_word.tolist() == [words[word] for word in first.words]
