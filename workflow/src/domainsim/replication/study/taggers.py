"""The taggers as a study configures them."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from domainsim.errors import DomainsimError, unknown_name
from domainsim.learners.plugin_settings import Plugin
from domainsim.learners.registry import TAGGERS, make_tagger, plugin_entry

if TYPE_CHECKING:
    from domainsim.learners.tagger import Tagger
    from domainsim.replication.study.config.study import Config

#: The built-in classifier is a plugin that every study has: a linear SVM whose classes weigh the same.
_LINEAR = {"linear": Plugin(estimator="sklearn.svm:LinearSVC", options={"class_weight": "balanced"})}


class TaggerSettings(NamedTuple):
    """What a job is told of a tagger."""

    name: str
    values: dict[str, Any]

    def make(self) -> "Tagger":
        return make_tagger(self.name, **self.values)


def configured_tagger(config: "Config", name: str) -> tuple[TaggerSettings, list[str | Path]]:
    """A tagger's settings in a study, and the code that its results depend on."""
    if plugin := (_LINEAR | config.plugins).get(name):
        if plugin.measure:
            raise DomainsimError(f"plugins.{name} is a measure. List it under `measures`, not `taggers`.")
        return TaggerSettings(name, plugin.model_dump()), [plugin_entry(plugin).code, *_plugin_files(plugin)]
    if name not in TAGGERS:
        raise DomainsimError(unknown_name("tagger", name, [*TAGGERS, *_LINEAR, *config.plugins]))
    values = config.value_at(name) if TAGGERS[name].settings else {}
    return TaggerSettings(name, values), [TAGGERS[name].code]


def taggers_for(config: "Config", labels_texts: bool) -> list[str]:
    """Return the config's classifiers for a corpus of labelled texts, and for any other its taggers."""
    estimators = [name for name, plugin in (_LINEAR | config.plugins).items() if plugin.estimator]
    suited = [name for name in config.taggers if (name in estimators) == labels_texts]
    return suited or (list(_LINEAR) if labels_texts else config.taggers)


def _plugin_files(plugin: Plugin) -> list[Path]:
    """The class's own file or package, or the files that the commands name."""
    module = (plugin.python or plugin.estimator or "").rpartition(":")[0]
    if module and not module.endswith(".py"):
        return [path for folder in sys.path for path in _module_files(Path(folder), module)]
    names = [module, *shlex.split(f"{plugin.train or ''} {plugin.tag or ''}")]
    return [path for path in map(Path, names) if path.is_file()]


def _module_files(folder: Path, module: str) -> list[Path]:
    """The whole package; but of an installed one, which may be as large as NLTK, only the part named."""
    parts = module.split(".")
    if not all(parts):  # the job that loads it will say so
        return []
    stem = folder.joinpath(*(parts if folder.name in ("site-packages", "dist-packages") else parts[:1]))
    return [path for path in (Path(f"{stem}.py"), *stem.rglob("*.py")) if path.is_file()]
