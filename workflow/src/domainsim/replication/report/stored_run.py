"""A finished run as it lies in its folder, from this release or an earlier one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.errors import input_error
from domainsim.files import read_json
from domainsim.io.guard import note_input
from domainsim.replication.engine.outdated import PROVENANCE, is_result
from domainsim.replication.study.plan import RESULTS_VERSION
from domainsim.tables import read_table

#: Version 1 of the results negated the Rényi divergence in these tables, and its r in all.
_NEGATED_DISTANCE = ("table-4.1", "table-4.6", "selection")


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    provenance: dict[str, Any]

    @property
    def files(self) -> list[str]:
        """The tables, figures, claims, findings and reports, with the plan and the provenance."""
        paths = [*self.folder.glob("*"), *self.folder.glob("*/*")]
        names = [path.relative_to(self.folder) for path in paths if path.is_file() and path.name[0] != "."]
        return sorted(
            name.as_posix() for name in names if is_result(name) or str(name) in (PROVENANCE, "plan.json")
        )

    @property
    def table_names(self) -> list[str]:
        return ["claims", *sorted(path.stem for path in self.folder.glob("tables/*.tsv"))]

    def table(self, name: str) -> pd.DataFrame:
        """Read a table with today's signs. One that the run lacks is empty."""
        path = self.folder / ("claims.tsv" if name == "claims" else f"tables/{name}.tsv")
        table = read_table(path) if path.exists() else pd.DataFrame()
        if self.provenance["results_version"] == 1 and "measure" in table:
            is_renyi = table["measure"].astype(str).str.fullmatch(r"renyi:[\d.]+")
            for column in {"r", "distance" if name in _NEGATED_DISTANCE else "r"} & set(table):
                table.loc[is_renyi, column] *= -1
        return table


def locate(path: Path) -> Path:
    """A run is given by its folder, or by its name below `results/`."""
    named = Path("results", path)
    return named if named.is_dir() and not (path / PROVENANCE).exists() and not path.is_file() else path


def open_run(path: Path) -> StoredRun:
    """Refuse a folder that holds no run, or one that is unfinished. The run's files are then guarded."""
    folder = locate(path)
    if not any((folder / name).exists() for name in (PROVENANCE, "plan.json", "logs")):
        runs = ", ".join(sorted(found.parent.name for found in Path("results").glob(f"[!.]*/{PROVENANCE}")))
        remedy = f"results/ has: {runs}." if runs else "Give a folder such as results/open."
        raise input_error(path, f"is no run of the workflow. {remedy}")
    provenance = read_json(folder / PROVENANCE) if (folder / PROVENANCE).exists() else {"finished": False}
    if not provenance.get("finished", True) or not (folder / "claims.tsv").exists():
        raise input_error(
            folder,
            "is an unfinished run: it is still going, has failed, or was asked for single targets. "
            "Run it again with the same settings and no target, and let it end.",
        )
    if not {"results_version", "config"} <= provenance.keys():
        raise input_error(folder / PROVENANCE, "was not written by domainsim. Give a run's folder.")
    if provenance["results_version"] > RESULTS_VERSION:
        raise input_error(folder, "was written by a later release. Upgrade domainsim.")
    run = StoredRun(folder, provenance)
    for name in run.files:
        note_input(folder / name)
    return run
