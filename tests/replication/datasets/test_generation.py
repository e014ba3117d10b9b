import numpy as np

from domainsim import distance
from domainsim.replication.datasets.synthetic.generation import generate
from domainsim.replication.datasets.synthetic.settings import Generated
from support.corpora import content


def test_follows_from_the_seed():
    first, again, other = (content(generate("s", Generated(sentences=20), seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_words_are_zipfian_and_tags_ambiguous():
    corpus = generate("s", Generated(domains=1, sentences=5000), seed=1)
    counts = np.sort(np.bincount(corpus.words))[::-1][:1000]
    slope, _ = np.polyfit(np.log(np.arange(1, 1001)), np.log(counts), 1)
    assert -1.4 < slope < -0.8
    tags_per_word = np.bincount(np.unique(np.stack([corpus.words, corpus.tags]), axis=1)[0])
    assert 0.2 < np.mean(tags_per_word[corpus.words] > 1) < 0.8


def test_shift_moves_domains_apart():
    def gap(shift):
        corpus = generate("s", Generated(domains=2, sentences=1000, shift=shift), seed=1)
        return distance(*map(corpus.domain, corpus.domains), "js")

    assert gap(0) < gap(1.5) < gap(4)
