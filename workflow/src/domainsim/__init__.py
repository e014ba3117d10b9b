"""Distances between corpora, and the taggers whose accuracy they predict.

The names in `__all__` are the public interface. Submodules are internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from domainsim.corpus.corpus import Corpus
    from domainsim.corpus.io.reading import read_corpus
    from domainsim.errors import DomainsimError
    from domainsim.learners.registry import make_tagger
    from domainsim.measures.distance import distance

__all__ = ["Corpus", "DomainsimError", "distance", "make_tagger", "read_corpus"]

# Imported on first use, so that a workflow job pays only for the modules it runs.
_HOMES = {
    "Corpus": "corpus.corpus",
    "DomainsimError": "errors",
    "distance": "measures.distance",
    "make_tagger": "learners.registry",
    "read_corpus": "corpus.io.reading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'domainsim' has no attribute {name!r}")
    return getattr(import_module(f"domainsim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
