"""Seeded synthetic corpora with Zipfian words, ambiguous tags and domain shift.

A grammar gives each sentence its word classes. Open classes share a stock of made-up stems, so one
spelling can have several tags. Each domain is a point in a space of topics, and prefers the stems that
lie its way: domains that are close there share more words.
"""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of, ranges
from domainsim.corpus.corpus import Corpus, Document, concatenate
from domainsim.corpus.trees import Phrase, Trees
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.replication.datasets.synthetic.grammar import category, draw_trees, flatten
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.seeds import stream

#: The words of each closed class, the most frequent first.
_CLOSED = {
    "DT": "the a this that some each",
    "IN.n": "of in for with on about",
    "IN.v": "to with in at by on after",
    "IN.s": "that if after",
    "PRP": "it they she he we you",
    "MD": "will can may must",
    "VBZ.be": "is",
    "TO": "to",
    "CC": "and or but",
    ",": ",",
    ".": ". ? !",
}
# The uses that a stem can have, and the share of stems that have each as their main use.
_NOUN, _VERB, _ADJECTIVE, _NAME, _NUMBER = range(5)
_MAIN_USE_SHARES = (0.45, 0.18, 0.17, 0.16, 0.04)
#: For each open class, the use that a stem needs, and its ending.
_OPEN = {
    "NN": (_NOUN, ""), "NNS": (_NOUN, "s"), "VB": (_VERB, ""), "VBZ": (_VERB, "s"), "VBD": (_VERB, "ed"),
    "VBN": (_VERB, "ed"), "VBG": (_VERB, "ing"), "JJ": (_ADJECTIVE, ""), "RB": (_ADJECTIVE, "ly"),
    "NNP": (_NAME, ""), "CD": (_NUMBER, ""),
}  # fmt: skip
_CLASSES = [*_CLOSED, *_OPEN]
_SYLLABLES = [onset + vowel for vowel in "aoiue" for onset in "bdfgklmnprtvz"]
#: A stem's weight is (its rank + offset) ** -exponent: the Zipf-Mandelbrot law.
_ZIPF_EXPONENT = 1.25
_ZIPF_OFFSET = 10.0
_CLOSED_ZIPF_EXPONENT = 1.5
#: The most that a domain's topics add to, or take from, the logarithm of a stem's weight.
_MAX_PREFERENCE = 3
_TOPICS = 3
_SENTENCES_PER_DOCUMENT = 20
#: A domain with more sentences reuses its trees with other words, since drawing trees is slow.
_MAX_SHAPES = 5000
#: The chance that an open-class word repeats another of its document.
_BURSTINESS = 0.2


def generate(name: str, settings: Generated, seed: int, sizes: Mapping[str, int] | None = None) -> Corpus:
    """`sizes` gives each domain's name and sentences; by default each is a tenth larger than the last."""
    if sizes is None:
        letters = ascii_lowercase[: settings.domains]
        sizes = {
            f"synthetic-{letter}": round(settings.sentences * 1.1**place)
            for place, letter in enumerate(letters)
        }
    lexicon = _draw_lexicon(settings.stems, stream(seed, name, "lexicon"))
    domains = [
        _draw_domain(domain, n_sentences, lexicon, settings, stream(seed, name, domain, "text"))
        for domain, n_sentences in sizes.items()
    ]
    return concatenate(domains, name)


class _Lexicon(NamedTuple):
    """The stems that all domains share."""

    #: A row per use and a column per stem: how often the stem is used so.
    weights: Floats
    #: A row per stem: its place in the space of topics.
    topics: Floats


def _draw_lexicon(n_stems: int, random: np.random.Generator) -> _Lexicon:
    n_uses = len(_MAIN_USE_SHARES)
    main_use = random.choice(n_uses, n_stems, p=_MAIN_USE_SHARES)
    is_main_use = np.arange(n_uses)[:, None] == main_use
    # The high power makes most other uses rare, and none is more than half as frequent as the main one.
    other_uses = random.random((n_uses, n_stems)) ** 12 / 2
    frequencies = (np.arange(n_stems) + _ZIPF_OFFSET) ** -_ZIPF_EXPONENT
    weights = np.where(is_main_use, 1.0, other_uses) * frequencies
    return _Lexicon(weights, topics=random.normal(size=(n_stems, _TOPICS)))


def _draw_domain_weights(lexicon: _Lexicon, shift: float, random: np.random.Generator) -> Floats:
    """The lexicon's weights, raised for the stems that lie in the direction of a new domain."""
    direction = random.normal(0, shift / _TOPICS**0.5, _TOPICS)
    preference = np.tanh(lexicon.topics @ direction / _MAX_PREFERENCE) * _MAX_PREFERENCE
    noise = random.normal(0, shift / 4, lexicon.weights.shape)
    return lexicon.weights * np.exp(preference + noise)


def _draw_domain(
    name: str, n_sentences: int, lexicon: _Lexicon, settings: Generated, random: np.random.Generator
) -> Corpus:
    # Give each sentence a shape: a tree, and the word class of each of its tokens.
    trees = list(map(flatten, draw_trees(min(n_sentences, _MAX_SHAPES), settings.shift / 4, random)))
    shapes = [list(map(_CLASSES.index, classes)) for classes, _ in trees]
    shape_lengths = np.array([len(shape) for shape in shapes])
    shape_ids = random.permutation(n_sentences) % len(shapes)
    lengths = shape_lengths[shape_ids]
    shape_starts = offsets_of(shape_lengths)[shape_ids]
    classes = np.concatenate(shapes).astype(np.int8)[ranges(shape_starts, lengths)]

    document_ids = (np.arange(n_sentences) // _SENTENCES_PER_DOCUMENT).astype(np.int32)
    token_documents = np.repeat(document_ids, lengths)

    # Give each token a word, one class at a time.
    weights = _draw_domain_weights(lexicon, settings.shift, random)
    spelling_ids = np.empty(len(classes), np.int32)
    spellings: list[str] = []
    for number, word_class in enumerate(_CLASSES):
        tokens = np.flatnonzero(classes == number)
        drawn, class_spellings = _draw_words(word_class, token_documents[tokens], weights, random)
        spelling_ids[tokens] = len(spellings) + drawn
        spellings += class_spellings

    vocabulary = Vocabulary(spellings)
    tagset = Vocabulary(map(category, _CLASSES))
    return Corpus(
        name=name,
        vocabulary=vocabulary,
        tagset=tagset,
        documents=tuple(Document(f"{name}-{number:05}", name) for number in range(document_ids[-1] + 1)),
        words=vocabulary.encode(spellings)[spelling_ids],
        tags=tagset.encode(map(category, _CLASSES))[classes],
        offsets=offsets_of(lengths),
        document_ids=document_ids,
        trees=_as_arrays([phrases for _, phrases in trees]).take(shape_ids) if settings.trees else None,
    )


def _as_arrays(trees: list[list[Phrase]]) -> Trees:
    labels, starts, ends, depths = zip(*(phrase for phrases in trees for phrase in phrases), strict=True)
    vocabulary = Vocabulary(labels)
    nodes = np.column_stack([vocabulary.encode(labels), starts, ends, depths]).astype(np.int32)
    return Trees(vocabulary, nodes, offsets_of(list(map(len, trees))))


def _draw_words(
    word_class: str, documents: Ints, weights: Floats, random: np.random.Generator
) -> tuple[Ints, list[str]]:
    """A word for each token of one class, as its place in a list of spellings. `documents` is per token."""
    n_tokens = len(documents)
    if word_class in _CLOSED:
        spellings = _CLOSED[word_class].split()
        ranks = np.arange(1, len(spellings) + 1, dtype=float)
        return _choose(ranks**-_CLOSED_ZIPF_EXPONENT, n_tokens, random), spellings

    use, ending = _OPEN[word_class]
    stems = _choose(weights[use], n_tokens, random)
    is_repeat = random.random(n_tokens) < _BURSTINESS
    document_starts = np.searchsorted(documents, documents, "left")
    document_ends = np.searchsorted(documents, documents, "right")
    token_in_same_document = random.integers(document_starts, document_ends)
    stems = np.where(is_repeat, stems[token_in_same_document], stems)
    distinct_stems, drawn = np.unique(stems, return_inverse=True)
    return drawn, [_spell(stem, use) + ending for stem in distinct_stems.tolist()]


def _choose(weights: Floats, count: int, random: np.random.Generator) -> Ints:
    return random.choice(len(weights), count, p=weights / weights.sum())


def _spell(stem: int, use: int) -> str:
    """Write the stem's number with syllables for digits."""
    if use == _NUMBER:
        return str(stem)
    text = ""
    rest = stem + len(_SYLLABLES)  # so that there are at least two syllables
    while rest:
        rest, syllable = divmod(rest, len(_SYLLABLES))
        text = _SYLLABLES[syllable] + text
    return text.capitalize() if use == _NAME else text
