"""The distance between two corpora, as one number."""

from typing import Any

from domainsim.api.arguments import as_measure
from domainsim.api.reader import CorpusLike, as_reader
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.measures.distance import apply_by_id
from domainsim.measures.options import MeasureOptions
from domainsim.measures.profile import Profile, comparable
from domainsim.measures.registry import MeasureLike
from domainsim.progress import shows
from domainsim.settings import parse


@shows("Measuring the distance")
def distance(
    test: CorpusLike, train: CorpusLike, measure: MeasureLike = DEFAULT_MEASURE, **options: Any
) -> float:
    """How far `test` lies from `train`. Most measures are asymmetric, so the order matters.

    Args:
        test: The text to be tagged: a `Corpus`, a path, texts, token lists, a DataFrame or records.
        train: The text to learn from, in any of the same forms. Neither needs tags.
        measure: A measure's id, such as "kl", "js" or "renyi:0.5". Or a function of your own, from the test
            and the training `Corpus` to a number, given as itself or as "FILE.py:FUNCTION".
        options: Keys of the config's block `measure_options`, such as `lowercase=True`.

    Example:
        One of the four test tokens is missing from the training text:

        >>> import domainsim as ds
        >>> ds.distance(["The fog lifted."], ["The rain lifted."], "unknown-tokens")
        0.25
    """
    settings = parse(MeasureOptions, options, "distance")
    reader = as_reader(None)
    corpora = [
        reader.as_corpus(test, "test", or_counts=True),
        reader.as_corpus(train, "train", or_counts=True),
    ]
    test_profile, train_profile = map(Profile, comparable(corpora, settings.lowercase))
    return apply_by_id(as_measure(measure), test_profile, train_profile, settings)
