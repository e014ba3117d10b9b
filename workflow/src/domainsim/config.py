"""Every setting, with its default. `config/config.yaml` shows the same defaults with comments."""

import shlex
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from domainsim.errors import DomainsimError, unknown_name


def _as_list(value: Any) -> Any:
    """Let `--config measures=kl,js` stand for a list."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


Names = Annotated[list[str], BeforeValidator(_as_list)]
SomeNames = Annotated[Names, Field(min_length=1)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]
Positive = Annotated[int, Field(ge=1)]
Count = Annotated[int, Field(ge=0)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, values: Any) -> Any:
        """A block that is empty, or sets some of its keys, keeps the defaults of the others."""
        if not isinstance(values, dict):
            return values
        filled = dict(values)
        for key, field in cls.model_fields.items():
            if isinstance(field.default, Settings) and isinstance(given := values.get(key) or {}, dict):
                filled[key] = {**field.default.model_dump(), **given}
        return filled


class Knn(Settings):
    """TiMBL's options; the letters are its flags."""

    algorithm: Literal["ib1", "igtree"] = "ib1"  # -a
    metric: Literal["overlap", "mvdm"] = "overlap"  # -m
    weighting: Literal["gain-ratio", "information-gain", "none"] = "gain-ratio"  # -w
    k: Positive = 1  # -k
    vote: Literal["majority", "inverse-distance"] = "majority"  # -d
    mvdm_min_count: Positive = 1  # -L
    ignore: Annotated[list[Positive], BeforeValidator(_as_list)] = []  # -m:I, counted from 1


class Mbt(Settings):
    """MBT's options; the letters are the flags of `mbtg`."""

    known_pattern: str = "ddfa"  # -p
    unknown_pattern: str = "dFapsss"  # -P
    ambitag_percent: Annotated[int, Field(ge=0, le=100)] = 5  # -%
    frequent_words: Count = 100  # -M
    rare_count: Count = 5  # -n
    known: Knn = Knn(algorithm="igtree")
    unknown: Knn = Knn()


class Svm(Settings):
    """The soft-margin costs of SVMTool's sample settings."""

    known_c: Annotated[float, Field(gt=0)] = 0.1086
    unknown_c: Annotated[float, Field(gt=0)] = 0.07975


class Plugin(Settings):
    """A tagger from elsewhere: a class and its keyword arguments, or two commands."""

    python: Annotated[str, Field(pattern=r".:\w+$")] | None = None
    options: dict[str, Any] = {}
    train: str | None = None
    tag: str | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if bool(self.python) == bool(self.train) or bool(self.train) != bool(self.tag):
            raise ValueError("should have either `python`, or both `train` and `tag`")
        shlex.split(self.train or ""), shlex.split(self.tag or "")  # raises for an unclosed quote
        return self


class MeasureOptions(Settings):
    """The readings that the dissertation leaves open. `docs/measures.md` explains each."""

    lowercase: bool = False
    epsilon: Annotated[float, Field(gt=0, lt=1)] = 2.0**-52
    renyi_smoothing: Literal["none", "above-1", "all"] = "none"
    skew_direction: Literal["printed", "swapped"] = "printed"
    unknown_unit: Literal["types", "tokens"] = "types"
    uptr_boundaries: bool = True
    lm_order: Annotated[int, Field(ge=1, le=9)] = 3
    lm_smoothing: Literal["good-turing", "witten-bell"] = "good-turing"
    proxy_error: Literal["training", "held-out"] = "training"
    proxy_loss: Literal["zero-one", "hinge"] = "zero-one"


class Reading(Settings):
    """How to read a corpus where detection is not enough. `docs/corpora.md` explains each."""

    format: str | None = None
    word_column: Positive | None = None
    tag_column: Annotated[str, Field(pattern=r"^(?i:upos|xpos|[1-9]\d*)$")] | None = None
    text_field: str | None = None
    domains: Literal["auto", "folders", "files", "one"] = "auto"
    domain_pattern: str | None = None
    domain_sheet: str | None = None
    all_texts: bool = False


class Folds(Settings):
    count: Annotated[int, Field(ge=2)] = 5
    unit: Literal["sentence", "document"] = "sentence"
    train_on: Literal["one", "rest"] = "one"


class Role(Settings):
    """The domains that play one part in the study."""

    corpora: Names = []
    merge: dict[str, SomeNames] = {}
    domains: Names = []
    equal: Literal["sentences", "tokens"] = "tokens"
    size: Positive | None = None


class Roles(Settings):
    main: Role = Role(equal="sentences")
    second: Role = Role()
    selection: Role = Role()
    treebanks: Role = Role()


class Generated(Settings):
    """A synthetic corpus."""

    domains: Annotated[int, Field(ge=1, le=26)] = 5
    sentences: Positive = 400
    stems: Annotated[int, Field(ge=100)] = 3000
    shift: Annotated[float, Field(ge=0, le=10)] = 1.5
    trees: bool = True


class Stability(Settings):
    steps: Annotated[int, Field(ge=4)] = 100
    measures: SomeNames = ["renyi:0.99", "euclidean"]


class CrossDomain(Settings):
    plotted: SomeNames = ["renyi:0.95", "kl", "overlap", "euclidean", "cosine-top:500", "asl4"]
    matrix_measure: str = "renyi:0.99"
    both_normalisations: bool = True


class NamedDomains(Settings):
    """The domains that stand for those of the BNC which the dissertation singles out."""

    imaginative: str | None = None
    science: str | None = None
    applied_science: str | None = None
    arts: str | None = None
    world_affairs: str | None = None


class Homogeneity(Settings):
    shuffles: Positive = 20


class Ablation(Settings):
    folds: Positive | None = 1


class Conditional(Settings):
    undefined_tau: Literal["zero", "one-tag-is-one"] = "zero"
    weight: Literal["types", "tokens"] = "types"


class Mahalanobis(Settings):
    words: Positive = 500
    draws: Positive = 20


class Selection(Settings):
    epsilon: float = 0.0
    other_epsilons: list[float] = [1.0, -0.01, -1.0]
    steps: list[Positive] = [5, 10, 20, 100]
    random_draws: Positive = 10


class SyntheticFeatures(Settings):
    draws: Positive = 10
    runs: Literal["thirds", "pairs"] = "thirds"


class RealFeatures(Settings):
    known_instances: Annotated[int, Field(ge=3)] | None = 20_000
    unknown_instances: Annotated[int, Field(ge=3)] | None = 20_000
    injected_instances: Annotated[int, Field(ge=3)] | None = 3000


class SelfTraining(Settings):
    tokens: Positive = 1_500_000
    gain: Literal["any", "significant"] = "any"


class Prediction(Settings):
    test_folds: Positive = 2


class Robustness(Settings):
    seeds: Count = 3
    readings: Annotated[
        list[Literal["equal-tokens", "four-fifths", "document-folds", "smoothed-renyi"]],
        BeforeValidator(_as_list),
    ] = ["equal-tokens", "four-fifths", "document-folds", "smoothed-renyi"]
    sections: Names = []


#: The 39 measures of Table 3.3.
PUBLISHED_MEASURES = [
    "kl",
    *(f"renyi:{alpha}" for alpha in (0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)),
    *(f"renyi:{alpha}" for alpha in (1.05, 1.1, 1.5, 2, 3)),
    *(f"skew:{alpha}" for alpha in (0.25, 0.5, 0.75, 0.8, 0.9, 0.95, 0.99)),
    *("js", "bhattacharyya", "l1", "euclidean", "cosine-top:50", "cosine-top:500", "cosine-top:5000"),
    *("asl1", "asl2", "asl3", "asl4", "suwr", "overlap", "perplexity"),
]


class Config(Settings):
    config_version: Literal[1] = 1
    study: str = "open"
    seed: Count = 2012
    sections: Names = []
    bnc: str | None = None
    ontonotes: str | None = None
    genia: str | None = None
    corpus: str | None = None
    reading: Reading = Reading()
    synthetic: bool = False
    measures: SomeNames = PUBLISHED_MEASURES
    measure_options: MeasureOptions = MeasureOptions()
    taggers: SomeNames = ["majority", "mbt", "svm"]
    mbt: Mbt = Mbt()
    svm: Svm = Svm()
    plugins: dict[Name, Plugin] = {}
    folds: Folds = Folds()
    generated: dict[Name, Generated] = {}
    roles: Roles = Roles()
    stability: Stability = Stability()
    cross_domain: CrossDomain = CrossDomain()
    named_domains: NamedDomains = NamedDomains()
    homogeneity: Homogeneity = Homogeneity()
    ablation: Ablation = Ablation()
    conditional: Conditional = Conditional()
    selection: Selection = Selection()
    synthetic_features: SyntheticFeatures = SyntheticFeatures()
    real_features: RealFeatures = RealFeatures()
    selftraining: SelfTraining = SelfTraining()
    mahalanobis: Mahalanobis = Mahalanobis()
    prediction: Prediction = Prediction()
    robustness: Robustness = Robustness()

    def slice(self, *keys: str) -> dict[str, Any]:
        """The values of these dotted keys as plain data, under the last part of each key."""
        values = {}
        for key in keys:
            value = self.model_dump(mode="json")
            for part in key.split("."):
                value = value[part]
            values[part] = value
        return values


Model = TypeVar("Model", bound=Settings)


def parse(model: type[Model], values: Any, place: str) -> Model:
    """Validate settings. `place` says in the message where they came from."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise DomainsimError(f"{place}: {_explain(model, error.errors()[0])}") from None


def _explain(model: type[Settings], error: ErrorDetails) -> str:
    path = [str(part) for part in error["loc"]]
    if error["type"] == "extra_forbidden":
        block = "".join(f"{part}." for part in path[:-1])
        return unknown_name("key", ".".join(path), (block + key for key in _keys_at(model, path[:-1])))
    if error["type"] == "literal_error":
        choices = [choice.strip("'") for choice in error["ctx"]["expected"].replace(" or ", ", ").split(", ")]
        return unknown_name(".".join(path), str(error["input"]), choices)
    expected = "should be a block of keys" if error["type"] == "model_type" else error["msg"]
    if error["type"] == "string_pattern_mismatch" and path[-1] == "tag_column":
        expected = "should be upos, xpos or a column's number"
    expected = expected.removeprefix("Input ").removeprefix("Value error, ")
    return f"{'.'.join(path)}: {expected}, but is {error['input']!r}."


def _keys_at(model: Any, path: list[str]) -> list[str]:
    for part in path:
        # A part that is no field is a name in a mapping, whose values are the model.
        model = model.model_fields[part].annotation if hasattr(model, "model_fields") else get_args(model)[1]
    return list(model.model_fields)
