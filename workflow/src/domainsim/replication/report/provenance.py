"""What a run was made from: config, versions and digests."""

import hashlib
import platform
from collections.abc import Iterable, Mapping
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.files import StrPath
from domainsim.replication.datasets.manifest import manifest
from domainsim.replication.study.config.study import Config
from domainsim.replication.study.inputs import OWN, own_paths
from domainsim.replication.study.loading import corpus_label, roles
from domainsim.replication.study.plan import RESULTS_VERSION
from domainsim.replication.study.sizes import size_warnings

_PACKAGES = ("domainsim", "snakemake", "numpy", "scipy", "pandas", "numba", "scikit-learn", "matplotlib")


def provenance(
    config: Config, corpus_files: Iterable[StrPath], tables: Mapping[str, pd.DataFrame]
) -> dict[str, Any]:
    return {
        "results_version": RESULTS_VERSION,
        "versions": {"python": platform.python_version(), **{name: _version(name) for name in _PACKAGES}},
        "labels": {role: corpus_label(config, role) for role in roles(config)},
        "corpora": {path.stem: _describe(path, config) for path in map(Path, corpus_files)},
        "warnings": [warning for name, table in tables.items() for warning in size_warnings(name, table)],
        "config": config.model_dump(mode="json"),
    }


def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:  # under conda, a job takes the library from its source
        return "not installed"


def _describe(path: Path, config: Config) -> dict[str, str]:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if source := own_paths(config).get(path.stem):
        return {
            "credit": f"{OWN[path.stem].title}, read from {source}.",
            "digest": digest,
            "source_digest": "",
        }
    if source := next((corpus.path for corpus in config.panel if corpus.name == path.stem), None):
        return {"credit": f"The user's corpus, read from {source}.", "digest": digest, "source_digest": ""}
    if entry := manifest().get(path.stem):
        credit = f"{entry.title}. {entry.citation} Licence: {entry.licence}"
        return {"credit": credit, "digest": digest, "source_digest": entry.digest}
    return {"credit": "Synthetic text, generated from the seed.", "digest": digest, "source_digest": ""}
