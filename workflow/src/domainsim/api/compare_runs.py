"""Compare two runs of the workflow."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any

import pandas as pd

from domainsim.api.arguments import as_path
from domainsim.api.results import Result, Summary, TextTable, Warnings, records
from domainsim.api.saving import check_plot_name, save_plot
from domainsim.files import StrPath
from domainsim.io.guard import guarded
from domainsim.labels import is_synthetic
from domainsim.replication.engine.outdated import differing_settings
from domainsim.replication.evidence.wording import number
from domainsim.replication.report import differences
from domainsim.replication.report.stored_run import StoredRun, open_run

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, repr=False)
class RunComparison(Result):
    #: The folders of run A and of run B.
    runs: tuple[Path, Path]
    #: Both values of each key of the config that differs.
    settings: dict[str, tuple[Any, Any]]
    #: The same for package versions, the commit, and the digests of corpora and of plugins' files.
    provenance: dict[str, tuple[Any, Any]]
    #: Each claim's `verdict_a` and `verdict_b`, and the `difference` B − A of its effect, `low` to `high`.
    claims: pd.DataFrame
    #: The same for each effect, since a claim may have several.
    effects: pd.DataFrame

    def _json(self) -> dict[str, Any]:
        claims = [
            {
                "id": row["id"],
                "verdicts": [row["verdict_a"], row["verdict_b"]],
                "across_corpora": [row["across_corpora_a"], row["across_corpora_b"]],
                **{key: row[key] for key in differences.DIFFERENCE},
            }
            for row in records(self.claims)
        ]
        about = {"runs": list(map(str, self.runs)), "settings": self.settings, "provenance": self.provenance}
        return {**about, "claims": claims, "effects": records(self.effects)}

    def _summary(self) -> Summary:
        settings = [[key, *map(_brief, pair)] for key, pair in (self.settings | self.provenance).items()]
        verdicts = [
            [row["id"] + where, row[f"{column}_a"] or "", row[f"{column}_b"] or ""]
            for row in records(self.claims)
            for column, where in (("verdict", ""), ("across_corpora", " across corpora"))
            if row[f"{column}_a"] != row[f"{column}_b"]
        ]
        effects = [
            [part, shorten(words, 50, placeholder="…"), number(a), number(b), differences.in_figures(*change)]
            for part, words, a, b, *change in self.effects.to_numpy()
        ]
        summary: Summary = [f"A: {self.runs[0]}", f"B: {self.runs[1]}"]
        for table, if_empty in (
            (TextTable(["differs", "A", "B"], settings, (0, 1, 2)), "No setting differs."),
            (TextTable(["verdict", "A", "B"], verdicts, (0, 1, 2)), "No verdict changed."),
            (
                TextTable(["claim", "effect", "A", "B", "B − A (95%)"], effects, (0, 1)),
                "Neither has effects.",
            ),
        ):
            summary += ["", table if table.rows else if_empty]
        return summary


@guarded()
def compare(run_a: StrPath, run_b: StrPath, *, plot: StrPath | None = None) -> RunComparison:
    """Show which settings of two finished runs differ, which verdicts changed, and how far each effect moved.

    Each difference has a 95% interval, from leaving each domain out of both runs in turn. It is about the
    studies' own corpora, not their panels, and is not corrected for the number of effects.

    Args:
        run_a: A run's folder, or its name below `results/`.
        run_b: The run to set against it. Differences are B − A.
        plot: A .svg, .pdf or .png file to draw the differences in.

    Returns:
        A result with the dict `settings`, and the DataFrames `claims` and `effects`. What a run of an earlier
        release lacks is left empty.

    Raises:
        DomainsimError: If a run is missing or unfinished.

    Example:
        With the runs of `docs/own-study.md`:

        >>> import domainsim as ds
        >>> ds.compare("upos", "xpos").settings["reading.tag_column"]
        (None, 'xpos')
    """
    a, b = open_run(as_path(run_a, "run_a")), open_run(as_path(run_b, "run_b"))
    effects = differences.effect_differences(a, b)
    with Warnings() as warnings:
        if plot is not None:
            _draw(effects.dropna(subset="difference"), a, b, as_path(plot, "plot"))
    return RunComparison(
        (a.folder, b.folder),
        differing_settings(a.provenance["config"], b.provenance["config"]),
        differing_settings(_made_from(a), _made_from(b)),
        differences.claim_differences(a, b, effects),
        effects,
        warnings=warnings.messages,
    )


def _made_from(run: StoredRun) -> dict[str, Any]:
    record = run.provenance
    return {
        "versions": record["versions"],
        "source": record.get("source", {}),
        "corpora": {name: corpus["digest"][:12] for name, corpus in record["corpora"].items()},
        "plugin_files": {name: file["sha256"][:12] for name, file in record.get("plugin_files", {}).items()},
    }


def _draw(effects: pd.DataFrame, a: StoredRun, b: StoredRun, path: Path) -> None:
    check_plot_name(path)
    if effects.empty:
        logger.warning("%s was not drawn, since no effect is in both runs.", path)
        return
    labels = [label for run in (a, b) for label in run.provenance["labels"].values()]
    names = [
        f"{part}  {shorten(words, 60, placeholder='…')}"
        for part, words in effects[["id", "effect"]].to_numpy()
    ]
    figures = [differences.in_figures(*change) for change in effects[differences.DIFFERENCE].to_numpy()]
    points = effects.assign(
        name=names,
        figures=figures,
        run_a=a.folder.name,
        run_b=b.folder.name,
        corpus=max(labels, key=is_synthetic, default=""),
    )
    save_plot(path, "differences:draw_differences", points)


def _brief(value: Any) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 44 else f"{text[:21]}…{text[-22:]}"
