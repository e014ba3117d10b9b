"""The variants of a study that the target `robustness` runs."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from domainsim.config.study import Config
from domainsim.errors import DomainsimError
from domainsim.files import PROJECT, write_text

READINGS: dict[str, dict[str, Any]] = {
    "equal-tokens": {"roles": {"main": {"equal": "tokens", "size": None}}},
    "four-fifths": {"folds": {"train_on": "rest"}},
    "document-folds": {"folds": {"unit": "document"}},
    "smoothed-renyi": {"measure_options": {"renyi_smoothing": "all"}},
}


def variants(config: Config) -> dict[str, dict[str, Any]]:
    """Each variant's changes to the config."""
    seeds = range(config.seed + 1, config.seed + 1 + config.robustness.seeds)
    return {f"seed-{seed}": {"seed": seed} for seed in seeds} | {
        n: READINGS[n] for n in config.robustness.readings
    }


def run_variant(config: Mapping[str, Any], folder: Path, cores: int) -> Path:
    """Run the workflow under this config in a folder of its own, and give the path of its claims."""
    claims, config_file = folder / "claims.tsv", folder / "config.yaml"
    write_text(config_file, yaml.safe_dump(config))
    command = [sys.executable, "-m", "snakemake", str(claims), "--cores", str(cores)]
    command += ["--snakefile", str(PROJECT / "workflow" / "Snakefile"), "--configfile", str(config_file)]
    # The outer run holds the lock, and this one writes only below its own folder.
    command += ["--workflow-profile", str(PROJECT / "profiles" / "default"), "--profile", "none", "--nolock"]
    environment = {**os.environ, "DOMAINSIM_VARIANT_FOLDER": str(folder)}
    with (folder / "snakemake.log").open("w") as log:
        if subprocess.run(command, env=environment, stdout=log, stderr=log).returncode:
            raise DomainsimError(f"the variant {folder.name} failed. See {log.name}.")
    return claims
