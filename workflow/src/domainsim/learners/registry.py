"""The taggers, by name. Importing this imports none of them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from domainsim.config import Mbt, Settings, parse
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
}


def tagger_entry(name: str) -> Entry:
    if name not in TAGGERS:
        raise DomainsimError(unknown_name("tagger", name, TAGGERS))
    return TAGGERS[name]


def tagger_label(name: str) -> str:
    return TAGGERS[name].label if name in TAGGERS else name


def make_tagger(name: str, **settings: Any) -> "Tagger":
    """An untrained tagger. `settings` are the keys of its block in the config, as `known_pattern="dfa"`."""
    entry = tagger_entry(name)
    parsed = parse(entry.settings or Settings, settings, f"tagger {name}")
    return load(entry.code)(parsed) if entry.settings else load(entry.code)()
