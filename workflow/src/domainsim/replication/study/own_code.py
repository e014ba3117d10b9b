"""The files behind the user's own taggers and measures, wherever the config names them."""

import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from domainsim.replication.study.config.study import Config
from domainsim.replication.study.taggers import configured_tagger

#: FILE.py:NAME, which in a list of measures may follow the measure's name and an equals sign.
_REFERENCE = re.compile(r"([\w-]+=|)(.+\.py)(:\w+)")


def with_files_moved(settings: Any, new_place: Callable[[str], str]) -> Any:
    """Return the settings with another path in each FILE.py:NAME, at any depth."""
    if isinstance(settings, Mapping):
        return {key: with_files_moved(value, new_place) for key, value in settings.items()}
    if isinstance(settings, list):
        return [with_files_moved(value, new_place) for value in settings]
    found = isinstance(settings, str) and _REFERENCE.fullmatch(settings)
    return f"{found[1]}{new_place(found[2])}{found[3]}" if found else settings


def plugin_files(config: Config) -> dict[str, Path]:
    """Return the files by their paths in the config, or for a module by the path below its root.

    Installed packages are left out.
    """
    files: dict[str, Path] = {}
    with_files_moved(config.model_dump(), lambda path: str(files.setdefault(path, Path(path).expanduser())))
    for name, plugin in config.plugins.items():
        reference = plugin.python or plugin.estimator or plugin.measure
        if _REFERENCE.fullmatch(reference or ""):
            continue
        for path in configured_tagger(config, name)[1]:
            if isinstance(path, Path) and {"site-packages", "dist-packages"}.isdisjoint(path.parts):
                roots = [root for root in sys.path if reference and path.is_relative_to(root)]
                files[min((str(path.relative_to(root)) for root in roots), key=len, default=str(path))] = path
    return {name: path for name, path in files.items() if path.is_file()}
