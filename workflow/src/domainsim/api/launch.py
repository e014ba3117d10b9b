"""The one launcher of the workflow, behind both the command `replicate` and the function."""

import hashlib
import json
import logging
import os
import re
import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from platformdirs import user_cache_path

from domainsim.errors import DomainsimError
from domainsim.files import PROJECT, WORKFLOW_STATE, StrPath, write_text
from domainsim.io.guard import claim_folder
from domainsim.replication.datasets.manifest import MIRROR_VARIABLE
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.inputs import DOWNLOAD, PATH_KEYS, wants_download
from domainsim.replication.study.loading import load_study, merged, own_corpora, read_config
from domainsim.replication.study.members import run_name
from domainsim.replication.study.own_code import with_files_moved

logger = logging.getLogger(__name__)

# With any of these the user has said where jobs run, and `--cores all` would cap a cluster at this machine.
_SAYS_WHERE = re.compile(r"-[cje]|--(cores|jobs|executor|profile)")


class Launch(NamedTuple):
    """A run whose settings have been checked, and which is ready to start."""

    study: str
    #: The folder below `results/`.
    name: str
    command: list[str]
    environment: dict[str, str]


def prepare(
    settings: Mapping[str, Any], directory: Path, arguments: Sequence[str], full_log: bool = False
) -> Launch:
    """Refuse a wrong setting or a missing corpus, and otherwise say how to start Snakemake.

    `arguments` are further targets and flags for Snakemake. `settings` override their `--configfile`, and
    their `--config` overrides both. All reach Snakemake in one JSON file, because it would read `batch #2`
    on its command line as `batch`, and `2024_01` as a number.
    """
    end = arguments.index("--") if "--" in arguments else len(arguments)
    parser = ArgumentParser("domainsim replicate --", add_help=False, allow_abbrev=False)
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[], type=Path)
    theirs, flags = parser.parse_known_args(arguments[:end])
    changes: dict[str, Any] = {}
    files = [_read_with_plugins(path, directory) for path in theirs.configfile]
    for layer in (*files, settings, *map(_as_setting, theirs.config)):
        changes = merged(changes, layer)

    directory = directory.absolute()
    claim_folder(directory)
    with chdir(directory if directory.is_dir() else "."):  # where Snakemake looks for a relative path
        config = load_study(changes, SECTIONS)
        own_corpora(config)

    command = snakemake_command(PROJECT / "workflow/Snakefile", changes, directory, flags)
    return Launch(
        config.study,
        run_name(config),
        [*command, *arguments[end:]],
        snakemake_environment(directory, full_log),
    )


def snakemake_command(
    snakefile: Path, settings: Mapping[str, Any], directory: Path, flags: Sequence[str]
) -> list[str]:
    """Return the command that runs a workflow in `directory`, with `settings` as its config."""
    # Without -P, Python would import a tokenize.py in the current folder in place of its own.
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(snakefile)]
    command += ["--configfile", str(_saved(settings, directory))]
    if not any(map(_SAYS_WHERE.match, flags)):
        command += ["--cores", "all"]
    command += ["--workflow-profile", str(PROJECT / "profiles" / "default"), "--directory", str(directory)]
    return [*command, *flags]


def given_settings(
    study: str | None,
    paths: Mapping[str, StrPath | None],
    reading: Mapping[str, Any],
    accept_licence: str | None = None,
    **others: Any,
) -> dict[str, Any]:
    """Return the settings that were given. Paths become absolute, as Snakemake changes to another folder."""
    changes: dict[str, Any] = {key: _absolute(path) for key, path in paths.items() if path}
    if wants_download(paths.get("bnc"), accept_licence):
        changes["bnc"] = DOWNLOAD
    given = {"accept_licence": accept_licence, "study": study, **others}
    changes |= {key: value for key, value in given.items() if value is not None}
    if reading:
        changes["reading"] = dict(reading)
    if reading.get("domain_sheet"):
        changes["reading"]["domain_sheet"] = _absolute(reading["domain_sheet"])
    return changes


def cores_in(arguments: Sequence[str]) -> int | None:
    """Return the number of cores that these arguments for Snakemake ask for, if they give one."""
    numbers = re.findall(r"(?:^| )(?:-[cj] ?|--(?:cores|jobs)[ =])(\d+)", " ".join(arguments))
    return int(numbers[-1]) if numbers else None


def _read_with_plugins(path: Path, directory: Path) -> dict[str, Any]:
    """Read a config file, whose Python plugins may lie beside it, as they do in an archive."""

    def place(file: str) -> str:
        is_beside = (path.parent / file).is_file() and not (directory / file).is_file()
        return _absolute(path.parent / file) if is_beside else file

    return dict(with_files_moved(read_config(path), place))


def _as_setting(entry: str) -> dict[str, Any]:
    """Read KEY=VALUE as Snakemake does, except that a path stays as it is and that a key may be dotted."""
    key, is_pair, text = entry.partition("=")
    if not is_pair:
        raise DomainsimError(f"--config: {entry!r} is not KEY=VALUE. Put targets before --config.")
    value: Any = text or None
    if text and key not in PATH_KEYS:
        try:
            value = yaml.load(text, yaml.BaseLoader)
        except yaml.YAMLError:
            value = text
    for part in reversed(key.split(".")):
        value = {part: value}
    return value


def _saved(settings: Mapping[str, Any], directory: Path) -> Path:
    """The file is in the working directory, where a cluster's jobs can read it too."""
    try:
        text = json.dumps(settings)
    except TypeError as error:
        raise DomainsimError(f"config: {error}. Use dicts, lists, strings and numbers.") from None
    path = directory / WORKFLOW_STATE / "settings" / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.json"
    write_text(path, text)
    return path


def snakemake_environment(directory: Path, full_log: bool = False) -> dict[str, str]:
    environment = dict(os.environ)
    if full_log:
        environment["DOMAINSIM_FULL_LOG"] = "1"  # which profiles/default reads
    if environment.get(MIRROR_VARIABLE):
        environment[MIRROR_VARIABLE] = _absolute(environment[MIRROR_VARIABLE])
    if not _can_write(user_cache_path("snakemake")):  # as on many clusters and in containers
        cache = directory / ".snakemake" / "cache"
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


def _absolute(path: StrPath) -> str:
    return str(Path(path).expanduser().absolute())
