"""What `replicate` finds if it is only to plan."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.api.results import Result, Summary, TextTable, records
from domainsim.errors import DomainsimError, counted
from domainsim.files import read_json
from domainsim.printable import printable_line
from domainsim.replication.study.plan import OUTLINES

PLAN_TARGET = "outline"
_COLUMNS = {
    "domains": ["role", "corpus", "domain", "tokens", "sentences", "too_small"],
    "claims": ["id", "claim", "obstacle"],
    "panel": ["corpus", "claims", "seeds", "problem"],
}
#: More cores than this mostly wait for the longest jobs.
_USEFUL_CORES = 8


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RunPlan(Result):
    """What a study has read, which claims that allows, and about how long a run from scratch takes."""

    #: The study's name.
    study: str
    #: Each role's domains with their sizes. `too_small` says why a domain is, if it is.
    domains: pd.DataFrame
    #: Each claim, with the `obstacle` to judging it, if there is one.
    claims: pd.DataFrame
    #: Each corpus of the panel, with the number of claims that it allows.
    panel: pd.DataFrame
    #: What was left out of the corpora, or sampled down.
    notes: tuple[str, ...]
    #: The time on this many cores. It may well be off by a factor of two.
    minutes: float
    cores: int

    def _json(self) -> dict[str, Any]:
        tables = {name: records(getattr(self, name)) for name in _COLUMNS}
        return {
            "study": self.study,
            **tables,
            "notes": self.notes,
            "minutes": self.minutes,
            "cores": self.cores,
        }

    def _summary(self) -> Summary:
        return [
            *self._what_was_read(),
            *self._small_domains(),
            "",
            *self._claims(),
            *self._panel(),
            "",
            self._time(),
        ]

    def _what_was_read(self) -> Summary:
        rows = [
            [row.role, row.corpus, row.domain, f"{row.tokens:,}", f"{row.sentences:,}"]
            for row in self.domains.itertuples()
        ]
        table = TextTable(_COLUMNS["domains"][:-1], rows, left=(0, 1, 2))
        return [f"The {self.study} study has read:", table, *map(printable_line, self.notes)]

    def _small_domains(self) -> Summary:
        small = self.domains.dropna(subset="too_small")
        if small.empty:
            return ["", "No domain is too small."]
        return [
            "",
            "Too small, as all domains of a role are cut to the size of its smallest:",
            *(
                printable_line(f"  {role}: {', '.join(rows['domain'])} ({why})")
                for (role, why), rows in small.groupby(["role", "too_small"], sort=False)
            ),
            "To merge domains or to leave some out, set `merge` or `domains` under `roles` in the config.",
        ]

    def _claims(self) -> Summary:
        possible = self.claims["id"][self.claims["obstacle"].isna()]
        return [
            f"The data allows {len(possible)} of the {len(self.claims)} claims to be judged: "
            f"{', '.join(possible) or 'none'}.",
            *(
                printable_line(f"Not {', '.join(rows['id'])}: {why}")
                for why, rows in self.claims.groupby("obstacle", sort=False)
            ),
        ]

    def _panel(self) -> Summary:
        lines = [
            printable_line(f"  {row['corpus']}: {row['problem'] or counted(row['claims'], 'claim')}")
            for row in records(self.panel)
        ]
        return (
            ["", f"The panel, with {counted(self.panel['seeds'].max(), 'seed')} each:", *lines]
            if lines
            else []
        )

    def _time(self) -> str:
        minutes = max(1, round(self.minutes))
        return (
            f"From scratch, the run takes about {counted(minutes, 'minute')} on "
            f"{counted(self.cores, 'core')}. That may be off by a factor of two."
        )


def check_not_dry(arguments: Sequence[str]) -> None:
    """Refuse these arguments for Snakemake if they would keep it from bringing the plan up to date."""
    if any(re.fullmatch(r"--dry-?run|-[kfFpv]*n[kfFpv]*", argument) for argument in arguments):
        raise DomainsimError(
            "a plan has to read the corpora, so it cannot be a dry run. Ask for one of the two."
        )


def read_plan(directory: Path, name: str, cores: int | None) -> RunPlan:
    """Return the plan that a run of `PLAN_TARGET` has left."""
    outline = read_json(directory / OUTLINES / f"{name}.json")
    cores = cores or os.cpu_count() or 1
    return RunPlan(
        study=outline["study"],
        **{key: pd.DataFrame(outline[key], columns=columns) for key, columns in _COLUMNS.items()},
        notes=tuple(outline["notes"]),
        minutes=round(outline["processor_seconds"] / min(cores, _USEFUL_CORES) / 60, 1),
        cores=cores,
    )
