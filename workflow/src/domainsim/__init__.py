"""Distances between corpora, and the taggers whose accuracy they predict.

The names in `__all__` are the public interface. Submodules are internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Type checkers read these imports, and so does the digest that decides whether a workflow job runs again.
if TYPE_CHECKING:
    from domainsim.api.budget import budget
    from domainsim.api.compare_runs import compare
    from domainsim.api.distance import distance
    from domainsim.api.estimate import estimate
    from domainsim.api.export import export, verify
    from domainsim.api.features import features
    from domainsim.api.fit import fit
    from domainsim.api.predict import predict
    from domainsim.api.rank import rank
    from domainsim.api.replicate import replicate
    from domainsim.api.select import select
    from domainsim.api.selftrain import selftrain
    from domainsim.api.significance import significance
    from domainsim.corpus.corpus import Corpus
    from domainsim.errors import DomainsimError
    from domainsim.io.corpora import read_corpus
    from domainsim.learners.registry import make_tagger

__all__ = [
    "Corpus",
    "DomainsimError",
    "budget",
    "compare",
    "distance",
    "estimate",
    "export",
    "features",
    "fit",
    "make_tagger",
    "predict",
    "rank",
    "read_corpus",
    "replicate",
    "select",
    "selftrain",
    "significance",
    "verify",
]

# Each name's module. It is imported on first use, so that a program pays only for what it runs.
_MODULES = {
    "Corpus": "corpus.corpus",
    "DomainsimError": "errors",
    "budget": "api.budget",
    "compare": "api.compare_runs",
    "distance": "api.distance",
    "estimate": "api.estimate",
    "export": "api.export",
    "features": "api.features",
    "fit": "api.fit",
    "make_tagger": "learners.registry",
    "predict": "api.predict",
    "rank": "api.rank",
    "read_corpus": "io.corpora",
    "replicate": "api.replicate",
    "select": "api.select",
    "selftrain": "api.selftrain",
    "significance": "api.significance",
    "verify": "api.export",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'domainsim' has no attribute {name!r}")
    return getattr(import_module(f"domainsim.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
