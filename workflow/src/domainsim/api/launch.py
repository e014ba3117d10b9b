"""What starts the workflow: its config, its command line and its environment."""

import json
import logging
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from domainsim.files import PROJECT, StrPath
from domainsim.replication.datasets.manifest import MIRROR_VARIABLE
from domainsim.replication.engine.terminal import FULL_LOG_VARIABLE
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.inputs import DOWNLOAD, wants_download
from domainsim.replication.study.loading import load_study, own_corpora

logger = logging.getLogger(__name__)

#: The keys of the config that hold the path of a corpus.
CORPUS_KEYS = ("corpus", "bnc", "ontonotes", "genia")

# With any of these the user has said where jobs run, and `--cores all` would cap a cluster at this machine.
_SAYS_WHERE = re.compile(r"-[cje]|--(cores|jobs|executor|profile)")
# Snakemake's --config, perhaps with a value attached. Its short form may follow flags that take no value.
_CONFIG = re.compile(r"(?:--config(?==|$)|-[ntkfFlSDvpa]*C)=?(?P<attached>.*)", re.DOTALL)


def config_changes(
    study: str | None,
    paths: Mapping[str, StrPath | None],
    reading: Mapping[str, Any],
    accept_licence: str | None = None,
) -> dict[str, Any]:
    """The settings that were given. Paths become absolute, because Snakemake changes to another folder."""
    changes: dict[str, Any] = {key: _absolute(path) for key, path in paths.items() if path}
    if wants_download(paths.get("bnc"), accept_licence):
        changes["bnc"] = DOWNLOAD
    if accept_licence:
        changes["accept_licence"] = accept_licence
    if study:
        changes["study"] = study
    if reading:
        changes["reading"] = dict(reading)
    if reading.get("domain_sheet"):
        changes["reading"]["domain_sheet"] = _absolute(reading["domain_sheet"])
    return changes


def check_study(changes: Mapping[str, Any]) -> str:
    """Refuse a wrong setting or a missing corpus before Snakemake starts, and give the study's name."""
    config = load_study(changes, SECTIONS)
    own_corpora(config)
    return config.study


def gives_config(arguments: Sequence[str]) -> bool:
    """Whether these arguments for Snakemake hold settings, by --config or --configfile."""
    return any(argument.startswith("--config") or _CONFIG.match(argument) for argument in arguments)


def cores_in(arguments: Sequence[str]) -> int | None:
    """The number of cores that these arguments for Snakemake ask for, if they give one."""
    numbers = re.findall(r"(?:^| )(?:-[cj] ?|--(?:cores|jobs)[ =])(\d+)", " ".join(arguments))
    return int(numbers[-1]) if numbers else None


def snakemake_environment(directory: Path, full_log: bool = False) -> dict[str, str]:
    environment = dict(os.environ)
    if full_log:
        environment[FULL_LOG_VARIABLE] = "1"
    if environment.get(MIRROR_VARIABLE):
        environment[MIRROR_VARIABLE] = _absolute(environment[MIRROR_VARIABLE])
    if not _can_write(user_cache_path("snakemake")):  # as on many clusters and in containers
        cache = directory.absolute() / ".snakemake" / "cache"
        logger.warning("%s cannot be written, so caches go to %s.", user_cache_path(), cache)
        environment["XDG_CACHE_HOME"] = str(cache)
        environment.setdefault("MPLCONFIGDIR", str(cache / "matplotlib"))
    return environment


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)


def snakemake_command(changes: Mapping[str, Any], directory: Path, arguments: Sequence[str]) -> list[str]:
    """`arguments` are further targets and flags for Snakemake."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PROJECT / "workflow" / "Snakefile")]
    command += ["--workflow-profile", str(PROJECT / "profiles" / "default"), "--directory", str(directory)]
    if not any(map(_SAYS_WHERE.match, arguments)):
        command += ["--cores", "all"]
    # Snakemake reads each value as YAML, of which JSON is a part.
    settings = [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in changes.items()]
    return command + _with_settings(list(arguments), settings)


def _with_settings(arguments: list[str], settings: list[str]) -> list[str]:
    """Snakemake heeds only the last --config, so one must hold both our settings and the user's."""
    if not settings:
        return arguments
    end_of_flags = arguments.index("--") if "--" in arguments else len(arguments)
    flags = arguments[:end_of_flags]
    targets = arguments[end_of_flags:]
    for place in reversed(range(len(flags))):
        config = _CONFIG.match(flags[place])
        if config and config["attached"]:  # as in -Cseed=1, which takes no further values
            return [*flags, "--config", *settings, config["attached"], *targets]
        if config:
            return [*flags[: place + 1], *settings, *flags[place + 1 :], *targets]
    return [*flags, "--config", *settings, *targets]


def _absolute(path: StrPath) -> str:
    return str(Path(path).expanduser().absolute())
