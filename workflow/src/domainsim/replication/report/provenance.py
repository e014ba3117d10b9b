"""What a run was made from: config, code, versions and digests."""

import platform
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.digests import hash_of_file, installed_version
from domainsim.files import PROJECT, StrPath
from domainsim.replication.datasets.manifest import manifest
from domainsim.replication.study.config.study import Config
from domainsim.replication.study.inputs import OWN, own_paths
from domainsim.replication.study.loading import corpus_label, roles
from domainsim.replication.study.own_code import plugin_files
from domainsim.replication.study.plan import RESULTS_VERSION
from domainsim.replication.study.sizes import size_warnings

_PACKAGES = ("domainsim", "snakemake", "numpy", "scipy", "pandas", "numba", "scikit-learn", "matplotlib")
#: A command may also name a model or a lexicon. Those can hold a corpus's text, so only their digest is kept.
_CODE_SUFFIXES = (".py", ".sh", ".pl", ".rb", ".r", ".jl", ".js", ".awk")


def provenance(
    config: Config, corpus_files: Iterable[StrPath], tables: Mapping[str, pd.DataFrame]
) -> dict[str, Any]:
    # Under conda, a job takes the library from its source.
    versions = {name: installed_version(name) or "not installed" for name in _PACKAGES}
    return {
        "results_version": RESULTS_VERSION,
        "versions": {"python": platform.python_version(), **versions},
        "source": _source(),
        "plugin_files": {name: _plugin_file(path) for name, path in plugin_files(config).items()},
        "labels": {role: corpus_label(config, role) for role in roles(config)},
        "corpora": {path.stem: _describe(path, config) for path in map(Path, corpus_files)},
        "warnings": [warning for name, table in tables.items() for warning in size_warnings(name, table)],
        "config": config.model_dump(mode="json"),
    }


def _source() -> dict[str, Any]:
    """Return the clone's commit, and whether it has been edited. An installed copy has neither."""

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", "-C", str(PROJECT), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    with suppress(OSError, subprocess.CalledProcessError):
        if (PROJECT / ".git").exists():
            edits = git("status", "--porcelain", "workflow", "config", "resources")
            return {"commit": git("rev-parse", "HEAD"), "edited": bool(edits)}
    return {"commit": None, "edited": None}


def _plugin_file(path: Path) -> dict[str, str | None]:
    """The code is kept with the run, so that it can be archived after the file has been edited."""
    code = None
    with path.open("rb") as file, suppress(UnicodeDecodeError):
        if path.suffix.lower() in _CODE_SUFFIXES or file.read(2) == b"#!":
            code = path.read_bytes().decode()
    return {"sha256": hash_of_file(path), "code": code}


def _describe(path: Path, config: Config) -> dict[str, str]:
    digest = hash_of_file(path)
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
