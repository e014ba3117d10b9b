"""Small corpora for tests."""

from hypothesis import strategies as st

from domainsim.io.builder import Builder
from domainsim.io.writing import mbt_text


def corpus_of(sentences, name="toy"):
    """From pairs of a word list and a tag list."""
    out = Builder()
    out.start_document(name, name)
    for words, tags in sentences:
        out.add(words, tags)
    return out.build(name)


def plain(*lines):
    return corpus_of((line.split(), None) for line in lines)


def tagged(*lines):
    """From sentences such as 'the/D cat/N'."""
    return corpus_of(
        tuple(zip(*(token.rsplit("/", 1) for token in line.split()), strict=True)) for line in lines
    )


def content(corpus):
    return [tuple(sentence) for sentence in corpus.sentences()]


def tags_of(corpus):
    return corpus.tagset.decode(corpus.tags)


def write_mbt(corpus, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(mbt_text(corpus)), encoding="utf-8")
    return path


def corpora(words="abcdefgh", tags="XYZ", max_sentences=8):
    token = st.tuples(st.sampled_from(words), st.sampled_from(tags))
    sentence = st.lists(token, min_size=1, max_size=7).map(lambda tokens: tuple(zip(*tokens, strict=True)))
    return st.lists(sentence, min_size=1, max_size=max_sentences).map(corpus_of)


def shown(corpus):
    return [
        " ".join(map("{}/{}".format, words, tags) if tags else words) for words, tags in corpus.sentences()
    ]
