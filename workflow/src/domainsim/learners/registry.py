"""The taggers, by name. Importing this imports none of them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from domainsim.config.base import Settings, parse
from domainsim.config.mbt import Mbt
from domainsim.config.plugins import Plugin
from domainsim.config.svm import Svm
from domainsim.errors import DomainsimError, unknown_name
from domainsim.runtime.references import load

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
    entry = plugin_entry(parse(Plugin, settings, f"tagger {name}")) if is_plugin else tagger_entry(name)
    parsed = parse(entry.settings or Settings, settings, f"tagger {name}")
    return load(entry.code)(parsed) if entry.settings else load(entry.code)()


def plugin_entry(plugin: Plugin) -> Entry:
    return Entry(
        "", f"domainsim.learners.plugins:{'ClassTagger' if plugin.python else 'CommandTagger'}", Plugin
    )
