"""Score a tagged corpus against its gold tags: by token, by span, or by text where each text has a label."""

import re
from dataclasses import replace
from typing import cast

import numpy as np

from domainsim.arrays import Floats, Ints
from domainsim.corpus.corpus import Corpus
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.errors import DomainsimError
from domainsim.metric_names import METRIC_CHOICES
from domainsim.scoring import metrics
from domainsim.scoring.metrics import Metric
from domainsim.scoring.spans import KNOWN_SCHEMES, OUTSIDE, Scheme, Spans, is_outside, type_in

#: A tag is a stray one if it has less than this share of the tokens inside spans.
_STRAY_SHARE = 0.001
_FEATURE_NAME = re.compile(r"^\w+=(?=.)")


def check_metric(asked: object) -> None:
    if asked not in METRIC_CHOICES:
        raise DomainsimError(f"metric: unknown metric {asked!r}. Choose from: {', '.join(METRIC_CHOICES)}.")


def metric_for(gold: Corpus, asked: str = "auto") -> Metric:
    """Return the metric that was asked for. For "auto" that is span F1 if the tags mark spans, or accuracy.

    Accuracy on spans counts every O, so that finding nothing can beat a tagger. It must be asked for.
    """
    check_metric(asked)
    if asked not in ("auto", "span-f1"):
        return cast(Metric, asked)
    counts = _tag_counts(gold)
    scheme = None if gold.labels_texts else _scheme_of(counts)
    # Without letters, O may be a part of speech. Among entities it is most of the tags.
    is_mostly_outside = 2 * sum(n for name, n in counts.items() if is_outside(name)) > gold.n_tokens
    if scheme and (asked == "span-f1" or scheme.form or is_mostly_outside):
        return "span-f1"
    if asked == "auto" and (gold.labels_texts or not is_mostly_outside):
        return "accuracy"
    examples = ", ".join(sorted(counts, key=lambda name: -counts[name])[:5])
    raise DomainsimError(
        f"{gold.name}: span F1 needs a tag for each token in a known scheme ({KNOWN_SCHEMES}), but the tags "
        f"are such as {examples}. Rename them, or choose the metric accuracy or macro-f1."
    )


def score_tagging(gold: Corpus, predicted: Corpus, metric: Metric) -> float:
    """Return the score of a tagging of the gold text, in percent."""
    return metrics.score(metric, tagging_counts(gold, predicted, metric)[0])


def trivial_tagging(train: Corpus, test: Corpus) -> Corpus:
    """Answer always with the commonest tag or label of `train`. Among entities that is O."""
    commonest = int(np.bincount(_per_unit(train, train.require_tags("scoring"))).argmax())
    return replace(test, tags=np.zeros(test.n_tokens, np.int32), tagset=Vocabulary([train.tagset[commonest]]))


def tagging_counts(gold: Corpus, predicted: Corpus, metric: Metric, groups: Ints | None = None) -> Floats:
    """Return the counts that `metrics.score` takes, as group × 3 × class.

    `groups` has a number for each gold sentence, and by default all are one group. Only macro F1 tells the
    classes apart, so the other metrics have one column for all.
    """
    groups = np.zeros(gold.n_sentences, np.int64) if groups is None else groups
    group_of_token = np.repeat(groups, gold.lengths)
    n_groups, n_classes = int(groups.max()) + 1, 1
    if metric == "span-f1":
        cells = [group_of_token[starts] for starts in _span_starts(gold, predicted)]
    else:
        tagset = Vocabulary([*gold.tagset, *predicted.tagset])
        given, right = (
            _per_unit(gold, one.with_tagset(tagset).require_tags("scoring")) for one in (predicted, gold)
        )
        n_classes = len(tagset) if metric == "macro-f1" else 1
        first_cell = _per_unit(gold, group_of_token) * n_classes
        of_given, of_gold = (first_cell + tags % n_classes for tags in (given, right))
        cells = [of_gold[given == right], of_given, of_gold]
    counts = (np.bincount(one, minlength=n_groups * n_classes).reshape(n_groups, -1) for one in cells)
    return metrics.stack_counts(*counts)


def _scheme_of(counts: dict[str, int]) -> Scheme | None:
    """A few mistyped tags do not hide the scheme. As in conlleval, each counts as a type of its own."""
    inside = sum(count for name, count in counts.items() if not is_outside(name))
    usual = [name for name, count in counts.items() if count >= _STRAY_SHARE * inside]
    return Scheme.of(list(counts)) or Scheme.of(usual)


def _per_unit(corpus: Corpus, per_token: Ints) -> Ints:
    """Keep a value for each thing that is scored: every token, or the first of each labelled text."""
    return per_token[corpus.offsets[:-1]] if corpus.labels_texts else per_token


def _span_starts(gold: Corpus, predicted: Corpus) -> tuple[Ints, Ints, Ints]:
    """Return the first tokens of the spans that are right, of those predicted, and of the gold ones."""
    scheme = cast(Scheme, _scheme_of(_tag_counts(gold)))
    # A system may use types that the gold text lacks. Their spans are false ones.
    names = [*_names(gold), *_names(predicted)]
    others = dict.fromkeys(type_in(name) for name in names if not is_outside(name) and not scheme.read(name))
    scheme = replace(scheme, classes=(*scheme.classes, OUTSIDE), types=(*scheme.types, *others))

    def spans_of(corpus: Corpus) -> Spans:
        return scheme.spans(_names(corpus), corpus.require_tags("scoring"), gold.offsets)

    found, right = spans_of(predicted), spans_of(gold)
    starts, at_found, at_right = np.intersect1d(found.starts, right.starts, True, return_indices=True)
    is_same = (found.ends[at_found] == right.ends[at_right]) & (
        found.types[at_found] == right.types[at_right]
    )
    return starts[is_same], found.starts, right.starts


def _names(corpus: Corpus) -> list[str]:
    """Return the tag set. A column of features, as CoNLL-U's last, writes B-PER as name=B-PER."""
    return [_FEATURE_NAME.sub("", name) for name in corpus.tagset]


def _tag_counts(corpus: Corpus) -> dict[str, int]:
    """Count the tags that occur. A part of a corpus keeps the tag set of the whole."""
    counts = np.bincount(corpus.require_tags("scoring"), minlength=len(corpus.tagset))
    return {name: count for name, count in zip(_names(corpus), counts.tolist(), strict=True) if count}
