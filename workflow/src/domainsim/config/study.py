"""The settings that all sections of a study share. `config/config.yaml` shows them with comments."""

from typing import Any, Literal

from domainsim.config.base import Count, Name, Names, Settings, SomeNames
from domainsim.config.defaults import DEFAULT_SEED
from domainsim.config.encoder import Encoder
from domainsim.config.folds import Folds
from domainsim.config.generated import Generated
from domainsim.config.mbt import Mbt
from domainsim.config.measure_options import MeasureOptions
from domainsim.config.measures import PUBLISHED_MEASURES
from domainsim.config.named_domains import NamedDomains
from domainsim.config.panel import Panel, PanelOptions
from domainsim.config.plugins import Plugin
from domainsim.config.reading import Reading
from domainsim.config.robustness import Robustness
from domainsim.config.roles import Roles
from domainsim.config.svm import Svm


class Config(Settings):
    """`study.loading.config_model` adds the block of each section that has one."""

    config_version: Literal[1] = 1
    study: str = "open"
    seed: Count = DEFAULT_SEED
    sections: Names = []
    bnc: str | None = None
    accept_licence: Literal["bnc"] | None = None
    bnc_url: str | None = None
    ontonotes: str | None = None
    genia: str | None = None
    corpus: str | None = None
    reading: Reading = Reading()
    synthetic: bool = False
    tags_as_distributed: bool = False
    measures: SomeNames = PUBLISHED_MEASURES
    measure_options: MeasureOptions = MeasureOptions()
    taggers: SomeNames = ["majority", "mbt", "svm"]
    mbt: Mbt = Mbt()
    svm: Svm = Svm()
    encoder: Encoder = Encoder()
    plugins: dict[Name, Plugin] = {}
    folds: Folds = Folds()
    generated: dict[Name, Generated] = {}
    roles: Roles = Roles()
    named_domains: NamedDomains = NamedDomains()
    panel: Panel = []
    panel_options: PanelOptions = PanelOptions()
    robustness: Robustness = Robustness()

    def value_at(self, key: str) -> Any:
        """The value of a dotted key, such as 'folds.count', as plain data."""
        first, *rest = key.split(".")
        value = self.model_dump(mode="json", include={first})[first]
        for part in rest:
            value = value[part]
        return value
