"""Keep a results folder true to one config.

Before a run looks for work, every file that its config, code and corpora would not make the same leaves the
folder. If results are among those, all of the folder's results are first copied to a new folder beside it.
So however a run starts or ends, the folder holds no mix of two configs, and no result is lost.
"""

import json
import re
import shutil
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from domainsim.files import write_json
from domainsim.replication.engine.records import Record, digest, read_records

PROVENANCE = "provenance.json"
#: How the message starts that says where the earlier results went.
KEPT = "The earlier results are kept in "
#: What an earlier release or config has left in these folders leaves too, though no rule makes it any more.
_OWN_FOLDERS = {"tables", "figures", "panel", "robustness", "runs", "distances", "logs", "benchmarks"}
#: Corpus files, folds and vectors are large and quick to make again, so outdated ones are not kept.
_BULKY = (".npz", ".npy")


class Recipe(NamedTuple):
    """How the present config would make a file. `params` is None while that depends on an outdated plan."""

    params: Mapping[str, Any] | None
    inputs: list[str]
    #: All files of the job, with its log and benchmark.
    products: list[str]


#: Gives a file's recipe, or None if no rule makes it. It is told which plans it may read; with None it
#: only looks for the rule.
RecipeOf = Callable[[str, Collection[str] | None], Recipe | None]


def is_result(name: Path) -> bool:
    """Whether a path within a run's folder is a table, a figure, the claims, the findings or a report."""
    if len(name.parts) == 1:
        return name.stem in ("claims", "findings") or name.match("report*.html")
    return name.parts[0] in ("tables", "figures")


def clear_outdated(
    run: Path, config: Mapping[str, Any], recipe_of: RecipeOf, spared: Collection[str]
) -> Path | None:
    """Apply the rule above, and return the folder with the earlier results if one was needed.

    `spared` has the files that the user's corpora are read from.
    """
    records = read_records(run)
    recorded = {*records, *(run / name for record in records.values() for name in record.outputs)}
    files = [path for path in run.rglob("*") if path.is_file()]
    kept = _current_files(run, records, recipe_of) | {Path(path).absolute() for path in spared}
    others = [path for path in files if path not in kept and path.absolute() not in kept]
    outdated = {path for path in others if path in recorded or recipe_of(str(path), None)}

    aside = None
    if any(is_result(path.relative_to(run)) for path in outdated):
        outdated |= {path for path in others if path.relative_to(run).parts[0] in _OWN_FOLDERS}
        results = {path for path in files if is_result(path.relative_to(run))}
        proofs = {path for path, job in records.items() if any(run / name in results for name in job.outputs)}
        aside = _copy_aside(run, results | proofs | {run / PROVENANCE, run / "plan.json"}, config)
    # The provenance goes last, so that even after a kill it describes whatever is left.
    for path in sorted(outdated, key=lambda path: (path.name == PROVENANCE, path.suffix != ".html")):
        if aside and path.suffix not in _BULKY:
            shutil.move(path, _place_in(aside, path.relative_to(run)))
        else:
            path.unlink()
    for folder in sorted({folder for path in outdated for folder in path.parents}, reverse=True):
        if run in folder.parents:
            with suppress(OSError):  # it still holds files
                folder.rmdir()
    return aside


def note_unfinished(run: Path, config: Mapping[str, Any], results_version: int) -> None:
    """Until the report's job writes the whole provenance, let the file say which config the folder holds."""
    if not (run / PROVENANCE).exists():
        write_json(
            run / PROVENANCE, {"results_version": results_version, "finished": False, "config": config}
        )


def differing_settings(a: Mapping[str, Any], b: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    """Return both values of each dotted key in which two configs differ. A missing key counts as None."""
    found: dict[str, tuple[Any, Any]] = {}
    for key in dict.fromkeys([*a, *b]):
        first, second = a.get(key), b.get(key)
        if isinstance(first, Mapping) and isinstance(second, Mapping):
            found |= {f"{key}.{inner}": pair for inner, pair in differing_settings(first, second).items()}
        elif first != second:
            found[key] = first, second
    return found


def _current_files(run: Path, records: Mapping[Path, Record], recipe_of: RecipeOf) -> set[Path]:
    """Return the files of each job that was made as it would be now, from files of which the same holds."""
    maker = {name: path for path, record in records.items() for name in record.outputs}
    plans: set[str] = set()

    @cache
    def products(job: Path) -> list[str]:
        record = records[job]
        recipe = recipe_of(str(run / min(record.outputs)), plans)
        if not recipe or digest(recipe.params) != record.params:
            return []
        inputs = {path.removeprefix(f"{run}/"): path for path in recipe.inputs}
        made = {path.removeprefix(f"{run}/") for path in recipe.products}
        if list(inputs) != list(record.inputs) or not made.issuperset(record.outputs):
            return []
        for name, checksum in record.inputs.items():
            source = maker.get(name)
            if checksum and not (source and records[source].outputs[name] == checksum and products(source)):
                return []
        return recipe.products

    # The plans come first, since they decide what many other jobs read.
    plans |= {str(run / name) for name, job in maker.items() if name.endswith("plan.json") and products(job)}
    plans -= {plan for plan in plans if not Path(plan).exists()}
    current = set(filter(products, maker.values()))
    return current | {Path(path) for job in current for path in products(job)}


def _copy_aside(run: Path, files: Collection[Path], config: Mapping[str, Any]) -> Path:
    """Copy files to a folder that is named for their date, and for the settings that set them apart."""
    files = [path for path in files if path.exists()]
    date = datetime.fromtimestamp(max(path.stat().st_mtime for path in files))
    stem = f"{run.name}.{date:%Y-%m-%d-%H%M}.{_what_it_was(run, config)}"
    names = (f"{stem}.{number}" if number > 1 else stem for number in count(1))
    aside = next(run.with_name(name) for name in names if not run.with_name(name).exists())
    scratch = run.with_name(f".{run.name}.partial")
    shutil.rmtree(scratch, ignore_errors=True)
    for path in files:
        shutil.copy2(path, _place_in(scratch, path.relative_to(run)))
    return scratch.rename(aside)


def _what_it_was(run: Path, config: Mapping[str, Any]) -> str:
    try:
        before = json.loads((run / PROVENANCE).read_bytes())["config"]
    except (OSError, ValueError, KeyError):
        return "unknown-settings"
    words = []
    for key, (value, _) in differing_settings(before, config).items():
        if key.partition(".")[0] in before:  # and not a key that a later release has added
            text = "-".join(re.findall(r"[A-Za-z0-9]+", Path(str(value or "default")).name))
            words.append(f"{key.rpartition('.')[2][:20]}={0 if value == 0 else text[:20].rstrip('-')}")
    return ",".join(words[:3]) or "earlier-code-or-corpus"


def _place_in(folder: Path, name: Path) -> Path:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    return folder / name
