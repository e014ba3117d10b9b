"""The measures, by id, with their properties (Table 2.1). Importing this imports none of them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf, nan
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from domainsim.defaults import DEFAULT_ALPHA
from domainsim.errors import DomainsimError, unknown_name
from domainsim.measures.own import MeasureFunction, file_of

#: Which way a measure moves as corpora grow apart: up, down, or neither.
Direction = Literal["distance", "similarity", "none"]


class Parameter(NamedTuple):
    """The number after the colon in a measure's id."""

    symbol: str
    accepts: Callable[[float], bool]
    #: The values that it accepts, in words.
    allowed: str
    example: float
    #: Whether the id may leave it out, which then means `example`.
    optional: bool = False
    #: The one value at which the measure is symmetric.
    symmetric_at: float | None = None


@dataclass(frozen=True)
class Family:
    """A measure, or a set of measures that differ only in a parameter. `low` and `high` are its range."""

    label: str
    #: The function, as 'module:name' within this package. It takes `test`, `train`, any parameter, and
    #: the `options` by name. `takes` says whether the first two are frequency arrays or `Profile`s.
    code: str
    low: float = 0
    high: float = inf
    symmetric: bool = False
    direction: Direction = "distance"
    takes: Literal["frequencies", "profiles"] = "frequencies"
    options: tuple[str, ...] = ()
    parameter: Parameter | None = None
    low_excluded: bool = False
    #: What it does about a word that only one corpus has.
    zero_frequency: Literal["handled", "smoothing", "depends_on_alpha", "irrelevant"] = "handled"
    #: Whether it needs a pretrained model, and so the extra `models`. Table 2.1 leaves such a measure out.
    pretrained: bool = False


_RENYI = Parameter(
    "α",
    lambda a: 0 <= a <= 10 and a != 1,
    "from 0 to 10, but not 1 (that is kl)",
    DEFAULT_ALPHA,
    symmetric_at=0.5,
)
_SKEW = Parameter("α", lambda a: 0 <= a <= 1, "from 0 to 1", 0.25)
_WEIGHT = Parameter("λ", lambda w: 0 < w < 1, "between 0 and 1", 0.5, optional=True, symmetric_at=0.5)
_TOP_WORDS = Parameter("K", lambda k: k >= 1 and k.is_integer(), "a whole number from 1", 500)
_LANGUAGE_MODEL = ("lm_order", "lm_smoothing")
_UNIT = ("unknown_unit",)
_PROXY = ("proxy_error", "proxy_loss")
_EMBEDDING = ("embedding_model", "embedding_layers")

# fmt: off
FAMILIES = {
    "kl": Family("Kullback-Leibler", "divergences:kl", options=("epsilon",), zero_frequency="smoothing"),
    "renyi": Family("Rényi", "divergences:renyi", -inf, parameter=_RENYI,
                    options=("renyi_smoothing", "epsilon"), zero_frequency="depends_on_alpha"),
    "bhattacharyya": Family("Bhattacharyya", "divergences:bhattacharyya", 0, 1, symmetric=True),
    "js": Family("Jensen-Shannon", "divergences:jensen_shannon", 0, 1, symmetric=True, parameter=_WEIGHT),
    "skew": Family("Skew", "divergences:skew", parameter=_SKEW, options=("skew_direction", "epsilon")),
    "euclidean": Family("Euclidean", "divergences:euclidean", 0, 2**0.5, symmetric=True),
    "l1": Family("Variational (L1)", "divergences:l1", 0, 2, symmetric=True),
    "cosine": Family("Cosine", "divergences:cosine", 0, 1, symmetric=True, direction="similarity"),
    "cosine-top": Family("Cosine, top", "divergences:cosine_top", 0, 1, symmetric=True,
                         direction="similarity", parameter=_TOP_WORDS),
    "recurrence": Family("Recurrence R", "divergences:recurrence", 0, 1, symmetric=True),
    "recurrence-sq": Family("Recurrence Rsq", "divergences:recurrence_squared", 0, 0.5, symmetric=True),
    "kendall-tau": Family("Kendall's τb", "ranks:tau_b", -1, 1, symmetric=True, direction="similarity"),
    "kendall-tau-a": Family("Kendall's τa", "ranks:tau_a", -1, 1, symmetric=True, direction="similarity"),
    "asl1": Family("Test sentence length (ASL1)", "lengths:asl1", 1, direction="none",
                   takes="profiles", zero_frequency="irrelevant"),
    "asl2": Family("Sentence length gap (ASL2)", "lengths:asl2", symmetric=True,
                   takes="profiles", zero_frequency="irrelevant"),
    "asl3": Family("Sentence length ratio (ASL3)", "lengths:asl3", direction="none", low_excluded=True,
                   takes="profiles", zero_frequency="irrelevant"),
    "asl4": Family("Sentence length difference (ASL4)", "lengths:asl4", -inf, direction="none",
                   takes="profiles", zero_frequency="irrelevant"),
    "suwr": Family("Unknown word rate (sUWR)", "unknowns:suwr", 0, 1,
                   options=_UNIT, zero_frequency="irrelevant"),
    "overlap": Family("Overlap", "unknowns:overlap", 0, 1, options=_UNIT, zero_frequency="irrelevant"),
    "unknown-tokens": Family("Unknown token rate", "unknowns:unknown_tokens", 0, 1,
                             zero_frequency="irrelevant"),
    "uptr": Family("Unknown tag trigrams (UPTR)", "unknowns:uptr", 0, 1,
                   takes="profiles", options=("uptr_boundaries", *_UNIT), zero_frequency="irrelevant"),
    "perplexity": Family("Perplexity", "perplexity:perplexity", 1,
                         takes="profiles", options=_LANGUAGE_MODEL, zero_frequency="irrelevant"),
    "reverse-perplexity": Family("Reverse perplexity", "perplexity:reverse_perplexity", 1,
                                 takes="profiles", options=_LANGUAGE_MODEL, zero_frequency="irrelevant"),
    "proxy-a-distance": Family("Proxy A-distance", "instances:proxy_a_distance", 0, 100, symmetric=True,
                               takes="profiles", options=_PROXY, zero_frequency="irrelevant"),
    "mahalanobis": Family("Mahalanobis (ITML)", "mahalanobis:mahalanobis", symmetric=True, takes="profiles",
                          parameter=_TOP_WORDS._replace(optional=True)),
    "mmd2": Family("MMD²", "mmd:mmd2", -2, 2, symmetric=True),
    "expected-feature": Family("Expected-feature distance", "instances:expected_feature", symmetric=True,
                               takes="profiles"),
    "embedding": Family("Mean embedding distance", "embedding:embedding", symmetric=True, takes="profiles",
                        options=_EMBEDDING, zero_frequency="irrelevant", pretrained=True),
}
# fmt: on

#: The family of every measure of the user's own. All that is assumed is that it grows with distance.
OWN = Family("", "own:apply_own", -inf, takes="profiles", zero_frequency="irrelevant")
#: FILE.py:FUNCTION, after NAME= if tables are to call it that.
_OWN_ID = re.compile(r"(?:(?P<name>[\w-]+)=)?(?P<source>.+\.py:\w+)")


class Measure(NamedTuple):
    """A family, with its parameter if it has one. `id` is the one way to write it."""

    id: str
    family: Family
    parameter: float | None = None
    #: For a measure of the user's own: the function, or 'FILE.py:FUNCTION'.
    source: str | MeasureFunction | None = None

    @property
    def name(self) -> str:
        """The id without the parameter: the family's key in `FAMILIES`."""
        return self.id.partition(":")[0]

    @property
    def code(self) -> str:
        return f"domainsim.measures.{self.family.code}"

    @property
    def spelling(self) -> str:
        """The text that `parse_measure` reads as this measure: the id, with any file and function."""
        is_named = isinstance(self.source, str) and self.source != self.id
        return f"{self.id}={self.source}" if is_named else self.id

    @property
    def depends_on(self) -> str | Path:
        """The code whose change makes stored values out of date."""
        return file_of(self.source) if isinstance(self.source, str) else self.code

    @property
    def label(self) -> str:
        if self.family is OWN:
            return self.id
        if self.family.parameter is None or self.parameter is None:
            return self.family.label
        return f"{self.family.label} {self.family.parameter.symbol} = {self.id.partition(':')[2]}"

    @property
    def symmetric(self) -> bool:
        symmetric_at = self.family.parameter.symmetric_at if self.family.parameter else None
        if symmetric_at is None or self.parameter is None:
            return self.family.symmetric
        return self.parameter == symmetric_at

    @property
    def low(self) -> float:
        """The least value. Rényi can be negative only for α above 1."""
        is_bounded = self.family is FAMILIES["renyi"] and (self.parameter or 0) < 1
        return 0 if is_bounded else self.family.low

    def as_distance(self, value: Any) -> Any:
        """A similarity as 1 minus it; any other value as it is."""
        return 1 - value if self.family.direction == "similarity" else value


#: An id, a function of the test and the training corpus, or a measure that has been parsed.
MeasureLike: TypeAlias = str | MeasureFunction | Measure


def require_measure(measure: MeasureLike, own_names: Iterable[str] = ()) -> Measure:
    """Return the measure that a user names, and refuse one that cannot be computed.

    `own_names` are further names to suggest for a misspelt one.
    """
    if isinstance(measure, Measure):
        return measure
    if callable(measure):
        name = getattr(measure, "__name__", type(measure).__name__)
        return Measure(own_id(name), OWN, source=measure)
    parsed = parse_measure(measure)
    if parsed.family is not OWN:
        return parsed
    if isinstance(parsed.source, str):
        file_of(parsed.source)
        return parsed
    if ".py" in measure:
        raise DomainsimError(f"measure {measure!r} names no function. Write it as FILE.py:FUNCTION.")
    suggestions = [*_example_ids(measure.partition(":")[2].strip()), *own_names]
    raise DomainsimError(unknown_name("measure", measure, suggestions))


def own_id(name: str) -> str:
    """Return an id for a user's measure of this name that no table can take for a built-in one."""
    return f"own-{name}" if name.lower().partition(":")[0].strip() in FAMILIES else name


def parse_measure(text: str) -> Measure:
    """Read an id such as 'kl', 'skew:0.25' or 'mine.py:chardist'.

    Any other text is taken for the name of a user's measure, as a table's heading has it. Such a measure can
    be labelled and fitted, but not computed. For what a user has typed, call `require_measure`.
    """
    if own := _OWN_ID.fullmatch(text):
        return Measure(own_id(own["name"] or text), OWN, source=own["source"])
    name, colon, written = (part.strip() for part in text.lower().partition(":"))
    if name not in FAMILIES:
        return Measure(text, OWN)
    family = FAMILIES[name]
    if not colon and not _needs_value(family):
        return Measure(name, family)
    if (parameter := family.parameter) is None:
        raise DomainsimError(f"measure {text!r} takes no parameter. Write {name!r}.")
    try:
        value = float(written)
    except ValueError:
        value = nan
    if not parameter.accepts(value):
        raise DomainsimError(
            f"measure {text!r} needs {parameter.symbol}, {parameter.allowed}. "
            f"Write it as in '{name}:{parameter.example}'."
        )
    return Measure(f"{name}:{value:.15g}", family, value)


def _example_ids(written_parameter: str) -> list[str]:
    """An id per family to suggest. One that needs a parameter gets the user's, or else its example."""
    ids = []
    for name, family in FAMILIES.items():
        if family.parameter and _needs_value(family):
            ids.append(f"{name}:{written_parameter or family.parameter.example}")
        else:
            ids.append(name)
    return ids


def _needs_value(family: Family) -> bool:
    return family.parameter is not None and not family.parameter.optional
