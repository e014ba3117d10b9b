"""The corpus type: integer arrays and their vocabularies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from domainsim.arrays import Ints, offsets_of, ranges
from domainsim.corpus.trees import Trees, join_trees
from domainsim.corpus.values import clean_sentences, name_per_sentence
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError, counted, unknown_name


class Document(NamedTuple):
    name: str
    domain: str


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str] | None


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Sentences of tokens, perhaps tagged, each from a document that belongs to a domain.

    Make one with `read_corpus` or `Corpus.from_sentences`. Its public members are `n_tokens`, `n_sentences`,
    `domains`, `domain(name)` and `sentences()`; the constructor and the other members are internal.
    A part of a corpus keeps the vocabulary, tag set and document list of the whole.

    Examples
    --------
    >>> corpus = Corpus.from_sentences([["Fog", "lifts"], ["lol"]], domains=["news", "chat"])
    >>> corpus.n_tokens, corpus.n_sentences, corpus.domains
    (3, 2, ('chat', 'news'))
    >>> list(corpus.domain("news").sentences())
    [Sentence(words=['Fog', 'lifts'], tags=None)]
    """

    name: str
    vocabulary: Vocabulary
    tagset: Vocabulary
    documents: tuple[Document, ...]
    #: Per token, its id in `vocabulary`, and in `tagset` if the corpus is tagged.
    words: Ints
    tags: Ints | None
    #: Sentence i is the tokens from `offsets[i]` up to `offsets[i + 1]`. None is empty.
    offsets: Ints
    #: Per sentence, its place in `documents`.
    document_ids: Ints
    trees: Trees | None = None
    #: What the reader left out or changed.
    notes: tuple[str, ...] = ()
    #: Why it has no tags and what to do about that, if the reader knows.
    untagged: str = ""
    #: False for a frequency list, in which each "sentence" is one word as often as it was counted.
    has_order: bool = True
    #: The column or field that the tags were read from, if the format has several.
    tag_column: str = ""
    #: True for classification: each "sentence" is a whole text, and every token's tag is the text's label.
    labels_texts: bool = False

    @classmethod
    def from_sentences(
        cls,
        sentences: Iterable[Iterable[str]],
        tags: Iterable[Iterable[str]] | None = None,
        domains: str | Iterable[str] | None = None,
        documents: str | Iterable[str] | None = None,
    ) -> Corpus:
        """Make a corpus of sentences that are already split into tokens.

        Tuples, arrays and Series do as well as lists. Accents are composed (NFC) and spaces around a token
        are dropped, as when a file is read.

        Parameters
        ----------
        sentences
            A list of tokens for each sentence.
        tags
            A list of tags for each sentence, one per token. By default the corpus is untagged.
        domains
            The domain of each sentence, or one name for all. By default all are in the domain "sentences".
        documents
            The document of each sentence, or one name for all. By default each sentence is a document.

        Raises
        ------
        DomainsimError
            If a sentence is a string or is empty, a value is missing or empty, or lengths do not match.

        Examples
        --------
        >>> corpus = Corpus.from_sentences([["The", "fog"], ["Rain"]], tags=[["DT", "NN"], ["NN"]])
        >>> corpus
        <Corpus 'sentences': 3 tokens, 2 sentences>
        >>> next(corpus.sentences())
        Sentence(words=['The', 'fog'], tags=['DT', 'NN'])
        """
        name = "sentences"
        word_lists = clean_sentences(sentences, "sentences")
        if not word_lists:
            raise DomainsimError("sentences: is empty. Give at least one sentence.")
        vocabulary = Vocabulary(chain.from_iterable(word_lists))

        tag_lists = []
        if tags is not None:
            tag_lists = clean_sentences(tags, "tags")
            _check_one_tag_per_token(word_lists, tag_lists)
        tagset = Vocabulary(chain.from_iterable(tag_lists))

        n_sentences = len(word_lists)
        if documents is None:
            documents = [f"{name}:{number}" for number in range(1, n_sentences + 1)]
        document_names = name_per_sentence(documents, n_sentences, "documents")
        domain_names = name_per_sentence(name if domains is None else domains, n_sentences, "domains")
        distinct_documents, document_ids = _number_documents(map(Document, document_names, domain_names))

        return cls(
            name=name,
            vocabulary=vocabulary,
            tagset=tagset,
            documents=distinct_documents,
            words=vocabulary.encode(chain.from_iterable(word_lists)),
            tags=tagset.encode(chain.from_iterable(tag_lists)) if tag_lists else None,
            offsets=offsets_of([len(words) for words in word_lists]),
            document_ids=document_ids,
            untagged="" if tag_lists else "Pass `tags` to Corpus.from_sentences.",
        )

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {self.n_tokens:,} tokens, {self.n_sentences:,} sentences>"

    @property
    def n_tokens(self) -> int:
        return len(self.words)

    @property
    def n_sentences(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Ints:
        """The number of tokens in each sentence."""
        return np.diff(self.offsets)

    @cached_property
    def domains(self) -> tuple[str, ...]:
        """The names of the domains that have sentences, sorted."""
        return tuple(self._sentences_by_domain)

    @cached_property
    def _sentences_by_domain(self) -> dict[str, Ints]:
        """One pass serves all domains, since a folder of files may have as many of them as files."""
        documents, places = np.unique(self.document_ids, return_inverse=True)
        domains = [self.documents[number].domain for number in documents.tolist()]
        names = Vocabulary(domains)
        ids = names.encode(domains)[places]
        return dict(zip(names, np.split(ids.argsort(kind="stable"), np.bincount(ids).cumsum()), strict=False))

    def sentences(self) -> Iterator[Sentence]:
        """Each sentence as its `words` and its `tags`, which are None in an untagged corpus."""
        self.require_order("listing sentences")
        for start, end in pairwise(self.offsets.tolist()):
            tags = None if self.tags is None else self.tagset.decode(self.tags[start:end])
            yield Sentence(self.vocabulary.decode(self.words[start:end]), tags)

    def domain(self, name: str) -> Corpus:
        """The part that belongs to one domain."""
        return self.take(self.sentences_of(name))

    def sentences_of(self, domain: str) -> Ints:
        """The numbers of one domain's sentences."""
        if domain not in self._sentences_by_domain:
            raise DomainsimError(f"{self.name}: {unknown_name('domain', domain, self.domains)}")
        return self._sentences_by_domain[domain].copy()

    def take(self, sentences: Ints) -> Corpus:
        """The sentences with these numbers, in the order given."""
        lengths = self.lengths[sentences]
        tokens = ranges(self.offsets[sentences], lengths)
        return replace(
            self,
            words=self.words[tokens],
            tags=None if self.tags is None else self.tags[tokens],
            offsets=offsets_of(lengths),
            document_ids=self.document_ids[sentences],
            trees=self.trees and self.trees.take(sentences),
        )

    def head(self, n_tokens: int) -> Corpus:
        """The first tokens, even if that cuts a sentence short. Trees are not kept."""
        n_tokens = min(n_tokens, self.n_tokens)
        n_sentences = int(np.searchsorted(self.offsets, n_tokens))
        return replace(
            self,
            words=self.words[:n_tokens],
            tags=None if self.tags is None else self.tags[:n_tokens],
            offsets=np.append(self.offsets[:n_sentences], n_tokens),
            document_ids=self.document_ids[:n_sentences],
            trees=None,
        )

    def require_tags(self, purpose: str) -> Ints:
        """The tags, or an error that says what they were needed for."""
        if self.tags is None:
            remedy = self.untagged or "Give a tagged corpus."
            raise DomainsimError(f"{self.name}: has no tags, which {purpose} needs. {remedy}")
        return self.tags

    def require_order(self, purpose: str) -> None:
        """Refuse word counts, and say what sentences were needed for."""
        if not self.has_order:
            raise DomainsimError(
                f"{self.name}: holds word counts, but {purpose} needs sentences. Give the text itself, or "
                "use distance with a measure of word frequencies, such as js."
            )

    def with_vocabulary(self, vocabulary: Vocabulary, spellings: Sequence[str] | None = None) -> Corpus:
        """The same text with ids from another vocabulary, its types respelt if `spellings` are given."""
        if spellings is None and vocabulary is self.vocabulary:
            return self
        ids = vocabulary.encode(self.vocabulary if spellings is None else spellings)
        return replace(self, vocabulary=vocabulary, words=ids[self.words])

    def with_tagset(self, tagset: Vocabulary, spellings: Sequence[str] | None = None) -> Corpus:
        """As `with_vocabulary`, for the tags."""
        if self.tags is None or (spellings is None and tagset is self.tagset):
            return self
        ids = tagset.encode(self.tagset if spellings is None else spellings)
        return replace(self, tagset=tagset, tags=ids[self.tags])


def _check_one_tag_per_token(word_lists: list[list[str]], tag_lists: list[list[str]]) -> None:
    if len(tag_lists) != len(word_lists):
        raise DomainsimError(
            f"tags: has {counted(len(tag_lists), 'list')} for {counted(len(word_lists), 'sentence')}. "
            "Give a list of tags for each sentence."
        )
    for index, (words, tags) in enumerate(zip(word_lists, tag_lists, strict=True)):
        if len(tags) != len(words):
            raise DomainsimError(
                f"sentences[{index}]: has {counted(len(words), 'token')} but {counted(len(tags), 'tag')}. "
                "Give one tag for each token."
            )


def _number_documents(per_sentence: Iterable[Document]) -> tuple[tuple[Document, ...], Ints]:
    """The distinct documents in order of appearance, and each sentence's place among them."""
    numbers: dict[Document, int] = {}
    document_ids = [numbers.setdefault(document, len(numbers)) for document in per_sentence]
    return tuple(numbers), np.array(document_ids, np.int32)


def on_shared_vocabulary(corpora: Sequence[Corpus]) -> list[Corpus]:
    """The same corpora with ids that mean the same in all of them."""
    vocabulary = _union([corpus.vocabulary for corpus in corpora])
    tagset = _union([corpus.tagset for corpus in corpora])
    return [corpus.with_vocabulary(vocabulary).with_tagset(tagset) for corpus in corpora]


def concatenate(corpora: Sequence[Corpus], name: str) -> Corpus:
    """One corpus after the other. The result has tags, or trees, if all of them do."""
    parts = on_shared_vocabulary(corpora)
    first = parts[0]
    if len(parts) == 1:
        return replace(first, name=name)
    tags = [part.tags for part in parts if part.tags is not None]
    trees = [part.trees for part in parts if part.trees]
    # Parts of one corpus share its documents. Otherwise each part's documents follow those of the one before.
    if all(part.documents is first.documents for part in parts):
        documents = first.documents
        starts = [0] * len(parts)
    else:
        documents = tuple(document for part in parts for document in part.documents)
        starts = offsets_of([len(part.documents) for part in parts])[:-1].tolist()
    document_ids = [part.document_ids + start for part, start in zip(parts, starts, strict=True)]
    return replace(
        first,
        name=name,
        documents=documents,
        words=np.concatenate([part.words for part in parts]),
        tags=np.concatenate(tags) if len(tags) == len(parts) else None,
        offsets=offsets_of(np.concatenate([part.lengths for part in parts])),
        document_ids=np.concatenate(document_ids),
        trees=join_trees(trees) if len(trees) == len(parts) else None,
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
        has_order=all(part.has_order for part in parts),
    )


def _union(vocabularies: Sequence[Vocabulary]) -> Vocabulary:
    vocabularies = list({id(vocabulary): vocabulary for vocabulary in vocabularies}.values())
    if all(vocabulary == vocabularies[0] for vocabulary in vocabularies):
        return vocabularies[0]
    return Vocabulary(string for vocabulary in vocabularies for string in vocabulary)
