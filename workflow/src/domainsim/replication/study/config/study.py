"""The settings that all sections of a study share. `config/config.yaml` shows them with comments."""

from typing import Annotated, Any, Literal

from pydantic import Field

from domainsim.defaults import DEFAULT_SEED
from domainsim.io.options import Reading
from domainsim.learners.encoder.settings import Encoder
from domainsim.learners.knn.settings import Mbt
from domainsim.learners.plugin_settings import Plugin
from domainsim.learners.svm.settings import Svm
from domainsim.measures.compared import PUBLISHED_MEASURES
from domainsim.measures.options import MeasureOptions
from domainsim.metric_names import MetricChoice
from domainsim.replication.datasets.synthetic.settings import Generated
from domainsim.replication.study.config.folds import Folds
from domainsim.replication.study.config.named_domains import NamedDomains
from domainsim.replication.study.config.panel import Panel, PanelOptions
from domainsim.replication.study.config.robustness import Robustness
from domainsim.replication.study.config.roles import Roles
from domainsim.settings import Count, Name, Names, Settings, SomeNames


class Config(Settings):
    """`study.loading.config_model` adds the block of each section that has one."""

    config_version: Literal[1] = 1
    study: str = "open"
    name: Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=100)] | None = None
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
    lead_tagger: str | None = None
    metric: MetricChoice = "auto"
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
