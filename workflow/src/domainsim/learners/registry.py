"""The taggers, by name. Importing this imports none of them."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from domainsim.config import Config, Mbt, Plugin, Settings, Svm, parse
from domainsim.errors import DomainsimError, unknown_name
from domainsim.fingerprint import load

if TYPE_CHECKING:
    from domainsim.learners.tagger import Tagger


class Entry(NamedTuple):
    label: str
    #: The class, as 'module:name'.
    code: str
    #: The model of its settings, which are the config block with the tagger's name.
    settings: type[Settings] | None = None


TAGGERS = {
    "majority": Entry("majority tagger", "domainsim.learners.majority:MajorityTagger"),
    "mbt": Entry("memory-based tagger", "domainsim.learners.mbt:MemoryBasedTagger", Mbt),
    "svm": Entry("SVM tagger", "domainsim.learners.svm.tagger:SvmTagger", Svm),
}


def tagger_entry(name: str) -> Entry:
    if name not in TAGGERS:
        raise DomainsimError(unknown_name("tagger", name, TAGGERS))
    return TAGGERS[name]


def tagger_label(name: str) -> str:
    return TAGGERS[name].label if name in TAGGERS else name


def headline_tagger(names: Iterable[str]) -> str:
    """The tagger that the dissertation's tables are about, or failing that the first."""
    return min(names, key=lambda name: name != "mbt")


def make_tagger(name: str, **settings: Any) -> "Tagger":
    """An untrained tagger. `settings` are the keys of its block in the config, as `known_pattern="dfa"`.

    A name of your own takes the keys of a block under `plugins`: `python`, or `train` and `tag`.
    """
    is_plugin = name not in TAGGERS and {"python", "train", "tag"} & settings.keys()
    entry = _plugin_entry(parse(Plugin, settings, f"tagger {name}")) if is_plugin else tagger_entry(name)
    parsed = parse(entry.settings or Settings, settings, f"tagger {name}")
    return load(entry.code)(parsed) if entry.settings else load(entry.code)()


def configured_tagger(config: Config, name: str) -> tuple[dict[str, Any], list[str | Path]]:
    """A tagger's settings in a study, and the code that its results depend on."""
    if name not in {*TAGGERS, *config.plugins}:
        raise DomainsimError(unknown_name("tagger", name, [*TAGGERS, *config.plugins]))
    if plugin := config.plugins.get(name):
        return plugin.model_dump(), [_plugin_entry(plugin).code, *_plugin_files(plugin)]
    return config.model_dump()[name] if TAGGERS[name].settings else {}, [TAGGERS[name].code]


def _plugin_entry(plugin: Plugin) -> Entry:
    return Entry(
        "", f"domainsim.learners.plugins:{'ClassTagger' if plugin.python else 'CommandTagger'}", Plugin
    )


def _plugin_files(plugin: Plugin) -> list[Path]:
    """The class's own file or package, or the files that the commands name."""
    module = (plugin.python or "").rpartition(":")[0]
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
