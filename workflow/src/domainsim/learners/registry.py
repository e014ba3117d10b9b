"""The taggers, by name. Importing this imports none of them, nor their settings.

So the code digest of a job covers only the tagger that it runs.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from domainsim.errors import DomainsimError, unknown_name
from domainsim.references import load
from domainsim.settings import Settings, parse

if TYPE_CHECKING:
    from domainsim.learners.plugin_settings import Plugin
    from domainsim.learners.tagger import Tagger


class Entry(NamedTuple):
    label: str
    #: The class, as 'module:name'.
    code: str
    #: The model of its settings, as 'module:name'. They are the config block with the tagger's name.
    settings: str | None = None


TAGGERS = {
    "majority": Entry("majority tagger", "domainsim.learners.majority:MajorityTagger"),
    "mbt": Entry(
        "memory-based tagger",
        "domainsim.learners.mbt:MemoryBasedTagger",
        "domainsim.learners.knn.settings:Mbt",
    ),
    "svm": Entry(
        "SVM tagger", "domainsim.learners.svm.tagger:SvmTagger", "domainsim.learners.svm.settings:Svm"
    ),
    "encoder": Entry(
        "encoder",
        "domainsim.learners.encoder.tagger:EncoderTagger",
        "domainsim.learners.encoder.settings:Encoder",
    ),
}
_PLUGIN_SETTINGS = "domainsim.learners.plugin_settings:Plugin"
_PLUGIN_KEYS = {"python", "train", "tag", "estimator"}


def tagger_entry(name: str) -> Entry:
    if name not in TAGGERS:
        raise DomainsimError(unknown_name("tagger", name, TAGGERS))
    return TAGGERS[name]


def tagger_label(name: str) -> str:
    return TAGGERS[name].label if name in TAGGERS else "linear classifier" if name == "linear" else name


def headline_tagger(names: Iterable[str], lead: str | None = None) -> str:
    """Return `lead` if it is among the names; or else the dissertation's tagger; or else the first."""
    return min(names, key=lambda name: (name != lead, name != "mbt"))


def make_tagger(name: str, **settings: Any) -> "Tagger":
    """Make an untrained part-of-speech tagger, with the methods `fit`, `predict` and `score`.

    Parameters
    ----------
    name
        "majority" (each word gets its most frequent tag), "mbt" (memory-based), "svm", or "encoder" (a
        pretrained model with a linear head, which needs the extra `models`). "FILE.py:CLASS" is a class of
        your own. Any other name stands for a tagger of your own, which `settings` must then describe.
    **settings
        The keys of the tagger's block in the config, as `known_pattern="dfa"` for "mbt". A tagger of your
        own takes the keys of a block under `plugins`: `python`, or `train` and `tag`.

    Raises
    ------
    DomainsimError
        If the name or a setting is unknown, or a setting has a wrong value.

    Examples
    --------
    >>> import domainsim as ds
    >>> train = ds.Corpus.from_sentences([["the", "fog"], ["fog"]], tags=[["DT", "NN"], ["NN"]])
    >>> test = ds.Corpus.from_sentences([["the", "rain", "fell", "."]], tags=[["DT", "NN", "VBD", "."]])
    >>> ds.make_tagger("majority").fit(train).score(test)
    50.0
    """
    if not isinstance(name, str):
        raise DomainsimError(
            f"a tagger's name must be a string, not {type(name).__name__}. Give one of: {', '.join(TAGGERS)}."
        )
    where = f"tagger {name}"
    if ".py:" in name:
        settings = {"python": name, **settings}
    if name not in TAGGERS and _PLUGIN_KEYS & settings.keys():
        entry = plugin_entry(parse(load(_PLUGIN_SETTINGS), settings, where))
    else:
        entry = tagger_entry(name)
    if entry.settings is None:
        parse(Settings, settings, where)  # refuses any setting
        return load(entry.code)()
    parsed = parse(load(entry.settings), settings, where)
    return load(entry.code)(parsed)


def plugin_entry(plugin: "Plugin") -> Entry:
    """The entry for a tagger of the user's: a Python class, a pair of commands, or an estimator."""
    if plugin.estimator:
        return Entry("", "domainsim.learners.classifiers:Classifier", _PLUGIN_SETTINGS)
    adapter = "ClassTagger" if plugin.python else "CommandTagger"
    return Entry("", f"domainsim.learners.plugins:{adapter}", _PLUGIN_SETTINGS)
