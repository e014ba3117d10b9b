"""Notice that two corpora are tagged with different tag sets, which makes any score between them mislead."""

from collections import Counter

from domainsim.arrays import count_distinct
from domainsim.corpus.corpus import Corpus

#: Under one tag set, a corpus lacks only rare tags. They make up less than this share of another's tokens,
_MAX_SHARE = 0.05
#: and less than this share if its commonest tag is left out, which for named entities is nearly every token.
_MAX_SHARE_OF_REST = 0.25
#: Fewer tokens than this are no evidence, unless they are most of the text.
_MIN_TOKENS = 20
#: A shorter text may lack common tags by chance.
_LONG_TEXT = 1000


def tagset_mismatch(text: Corpus, text_name: str, reference: Corpus, reference_name: str) -> str | None:
    """A warning if the tag sets differ. None if they match, or if a corpus has no tags."""
    if text.tags is None or reference.tags is None:
        return None
    in_text = _tag_counts(text)
    in_reference = _tag_counts(reference)

    extra = _absent(in_text, in_reference)
    is_common = extra.total() > _MAX_SHARE * text.n_tokens or _is_much_of_rest(extra, in_text)
    if is_common and extra.total() > min(_MIN_TOKENS, text.n_tokens / 2):
        return _message(extra, text.n_tokens, text_name, reference_name)

    # The text's tags may be a part of the reference's, as I and O are of B, I and O.
    lacking = _absent(in_reference, in_text)
    if text.n_tokens >= _LONG_TEXT and _is_much_of_rest(lacking, in_reference):
        return _message(lacking, reference.n_tokens, reference_name, text_name)
    return None


def _tag_counts(corpus: Corpus) -> Counter[str]:
    ids, counts = count_distinct(corpus.require_tags("comparing tag sets"))
    return Counter(dict(zip(corpus.tagset.decode(ids), counts.tolist(), strict=True)))


def _absent(counts: Counter[str], other: Counter[str]) -> Counter[str]:
    return Counter({tag: count for tag, count in counts.items() if tag not in other})


def _is_much_of_rest(part: Counter[str], counts: Counter[str]) -> bool:
    return part.total() > _MAX_SHARE_OF_REST * (counts.total() - max(counts.values()))


def _message(tags: Counter[str], n_tokens: int, having: str, lacking: str) -> str:
    examples = ", ".join(repr(tag) for tag, _ in tags.most_common(3))
    return (
        f"The tag sets do not match: {tags.total() / n_tokens:.0%} of the tokens of {having} have a tag that "
        f"never occurs in {lacking}, such as {examples}. "
        "If that is unexpected, check --tag-column (in Python, `reading`), or map the tags to one set."
    )
