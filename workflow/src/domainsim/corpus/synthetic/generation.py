"""Seeded synthetic corpora with Zipfian words, ambiguous tags and domain shift.

A grammar gives each sentence its word classes. Open classes share a stock of made-up stems, so one
spelling can have several tags. Each domain is a point in a space of topics, and prefers the stems that
lie its way: domains that are close there share more words.
"""

from collections.abc import Mapping
from string import ascii_lowercase

import numpy as np

from domainsim.arrays import Floats, Ints, offsets_of, ranges
from domainsim.config.generated import Generated
from domainsim.corpus.corpus import Corpus, Document, concatenate
from domainsim.corpus.synthetic.grammar import category, draw_trees, flatten
from domainsim.corpus.trees import Phrase, Trees
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.seeds import stream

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
# For each open class: the part of speech that a stem needs, and its ending.
_NOUN, _VERB, _ADJECTIVE, _NAME, _NUMBER = range(5)
_OPEN = {
    "NN": (_NOUN, ""), "NNS": (_NOUN, "s"), "VB": (_VERB, ""), "VBZ": (_VERB, "s"), "VBD": (_VERB, "ed"),
    "VBN": (_VERB, "ed"), "VBG": (_VERB, "ing"), "JJ": (_ADJECTIVE, ""), "RB": (_ADJECTIVE, "ly"),
    "NNP": (_NAME, ""), "CD": (_NUMBER, ""),
}  # fmt: skip
_CLASSES = [*_CLOSED, *_OPEN]
_SYLLABLES = [onset + vowel for vowel in "aoiue" for onset in "bdfgklmnprtvz"]
_ZIPF = 1.25
_TOPICS = 3
_SENTENCES_PER_DOCUMENT = 20
_MAX_SHAPES = 5000
#: The chance that an open-class word repeats another of its document.
_BURSTINESS = 0.2


def generate(name: str, settings: Generated, seed: int, sizes: Mapping[str, int] | None = None) -> Corpus:
    """`sizes` gives each domain's name and sentences; by default each is a tenth larger than the last."""
    if sizes is None:
        letters = ascii_lowercase[: settings.domains]
        sizes = {f"synthetic-{a}": round(settings.sentences * 1.1**i) for i, a in enumerate(letters)}
    random = stream(seed, name, "lexicon")
    main_use = random.choice(5, settings.stems, p=[0.45, 0.18, 0.17, 0.16, 0.04])
    other_uses = random.random((5, settings.stems)) ** 12 / 2
    uses = np.where(np.arange(5)[:, None] == main_use, 1.0, other_uses)
    weights = uses * (np.arange(settings.stems) + 10.0) ** -_ZIPF
    topics = random.normal(size=(settings.stems, _TOPICS))
    domains = [
        _domain(domain, n_sentences, weights, topics, settings, stream(seed, name, domain, "text"))
        for domain, n_sentences in sizes.items()
    ]
    return concatenate(domains, name)


def _domain(
    name: str,
    n_sentences: int,
    weights: Floats,
    topics: Floats,
    settings: Generated,
    random: np.random.Generator,
) -> Corpus:
    shift = settings.shift
    trees = list(map(flatten, draw_trees(min(n_sentences, _MAX_SHAPES), shift / 4, random)))
    shapes = [list(map(_CLASSES.index, classes)) for classes, _ in trees]
    shape_lengths = np.array([len(shape) for shape in shapes])
    chosen = random.permutation(n_sentences) % len(shapes)
    lengths = shape_lengths[chosen]
    classes = np.concatenate(shapes).astype(np.int8)[ranges(offsets_of(shape_lengths)[chosen], lengths)]
    document_ids = (np.arange(n_sentences) // _SENTENCES_PER_DOCUMENT).astype(np.int32)
    token_documents = np.repeat(document_ids, lengths)

    leaning = topics @ random.normal(0, shift / _TOPICS**0.5, _TOPICS)
    weights = weights * np.exp(np.tanh(leaning / 3) * 3 + random.normal(0, shift / 4, weights.shape))
    words = np.empty(len(classes), np.int32)
    spellings: list[str] = []
    for number, word_class in enumerate(_CLASSES):
        at = np.flatnonzero(classes == number)
        drawn, new = _draw_words(word_class, token_documents[at], weights, random)
        words[at] = len(spellings) + drawn
        spellings += new

    vocabulary, tagset = Vocabulary(spellings), Vocabulary(map(category, _CLASSES))
    return Corpus(
        name=name,
        vocabulary=vocabulary,
        tagset=tagset,
        documents=tuple(Document(f"{name}-{number:05}", name) for number in range(document_ids[-1] + 1)),
        words=vocabulary.encode(spellings)[words],
        tags=tagset.encode(map(category, _CLASSES))[classes],
        offsets=offsets_of(lengths),
        document_ids=document_ids,
        trees=_as_arrays([phrases for _, phrases in trees]).take(chosen) if settings.trees else None,
    )


def _as_arrays(trees: list[list[Phrase]]) -> Trees:
    labels, *spans = zip(*(phrase for phrases in trees for phrase in phrases), strict=True)
    vocabulary = Vocabulary(labels)
    nodes = np.column_stack([vocabulary.encode(labels), *spans]).astype(np.int32)
    return Trees(vocabulary, nodes, offsets_of(list(map(len, trees))))


def _draw_words(
    word_class: str, documents: Ints, weights: Floats, random: np.random.Generator
) -> tuple[Ints, list[str]]:
    """A word for each token of one class, as its place in a list of spellings."""
    if word_class in _CLOSED:
        spellings = _CLOSED[word_class].split()
        return _choose(
            np.arange(1, len(spellings) + 1, dtype=float) ** -1.5, len(documents), random
        ), spellings
    use, ending = _OPEN[word_class]
    stems = _choose(weights[use], len(documents), random)
    first, end = (np.searchsorted(documents, documents, side) for side in ("left", "right"))
    stems = np.where(random.random(len(stems)) < _BURSTINESS, stems[random.integers(first, end)], stems)
    used, drawn = np.unique(stems, return_inverse=True)
    return drawn, [_spell(stem, use) + ending for stem in used.tolist()]


def _choose(weights: Floats, count: int, random: np.random.Generator) -> Ints:
    return random.choice(len(weights), count, p=weights / weights.sum())


def _spell(stem: int, use: int) -> str:
    if use == _NUMBER:
        return str(stem)
    text, rest = "", stem + len(_SYLLABLES)
    while rest:
        rest, syllable = divmod(rest, len(_SYLLABLES))
        text = _SYLLABLES[syllable] + text
    return text.capitalize() if use == _NAME else text
