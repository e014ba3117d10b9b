"""The settings of a study."""

from typing import Annotated, Any, Literal

from pydantic import Field

from domainsim.config.base import Count, Name, Names, Positive, Settings, SomeNames
from domainsim.config.folds import Folds
from domainsim.config.generated import Generated
from domainsim.config.mbt import Mbt
from domainsim.config.measure_options import MeasureOptions
from domainsim.config.measures import PUBLISHED_MEASURES
from domainsim.config.named_domains import NamedDomains
from domainsim.config.plugins import Plugin
from domainsim.config.reading import Reading
from domainsim.config.robustness import Robustness
from domainsim.config.roles import Roles
from domainsim.config.svm import Svm


class Stability(Settings):
    steps: Annotated[int, Field(ge=4)] = 100
    measures: SomeNames = ["renyi:0.99", "euclidean"]


class CrossDomain(Settings):
    plotted: SomeNames = ["renyi:0.95", "kl", "overlap", "euclidean", "cosine-top:500", "asl4"]
    matrix_measure: str = "renyi:0.99"
    both_normalisations: bool = True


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
