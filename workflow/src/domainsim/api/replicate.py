"""Run the workflow from Python, and return its verdicts."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from domainsim.api.arguments import as_flag, as_integer, as_path, as_text, is_path, wrong_argument
from domainsim.api.launch import Launch, given_settings, prepare
from domainsim.api.reader import CorpusLike, ReadingOptions, as_reader
from domainsim.api.results import Result, Summary, TextTable, Warnings, records
from domainsim.api.run_plan import PLAN_TARGET, RunPlan, check_not_dry, read_plan
from domainsim.corpus.store import save_corpus
from domainsim.errors import DomainsimError
from domainsim.files import StrPath
from domainsim.io.guard import claim_folder
from domainsim.replication.engine.outdated import KEPT
from domainsim.replication.study.inputs import PATH_KEYS
from domainsim.tables import read_table

#: Where a corpus from memory is saved for the workflow's jobs, below the working directory.
_SAVED_CORPUS = Path("resources", "from-python", "corpus.npz")
_LOG_LINES_SHOWN = 30


@dataclass(frozen=True, eq=False, repr=False)
class Replication(Result):
    #: The study's name.
    study: str
    #: The folder with the study's tables and figures.
    results: Path
    #: The page that shows them, and the rows of `claims.tsv`. A dry run has neither.
    report: Path | None
    claims: pd.DataFrame | None
    #: All that Snakemake printed, which includes the terms of any corpus that it fetched.
    log: str
    #: What a run would do, if only that was asked for.
    plan: RunPlan | None = None

    def _json(self) -> dict[str, Any]:
        if self.plan:
            return self.plan.to_dict()
        return {
            "study": self.study,
            "results": str(self.results),
            "report": self.report and str(self.report),
            "claims": None if self.claims is None else records(self.claims),
        }

    def _summary(self) -> Summary:
        if self.plan:
            return self.plan._summary()
        if self.claims is None:
            return [f"A dry run of the {self.study} study. Its jobs are listed in `log`."]
        rows = [(verdict, str(count)) for verdict, count in self.claims["verdict"].value_counts().items()]
        return [
            f"The {self.study} study:",
            TextTable(["verdict", "claims"], rows),
            "",
            f"The report is {self.report}",
        ]


def replicate(
    study: str | None = None,
    *,
    corpus: "CorpusLike | None" = None,
    bnc: StrPath | None = None,
    ontonotes: StrPath | None = None,
    genia: StrPath | None = None,
    directory: StrPath = ".",
    config: Mapping[str, Any] | None = None,
    cores: int | None = None,
    profile: StrPath | None = None,
    dry_run: bool = False,
    verbose: bool = False,
    reading: ReadingOptions = None,
    accept_licence: str | None = None,
    plan: bool = False,
    name: str | None = None,
    sections: Sequence[str] | str | None = None,
) -> Replication:
    """Run the workflow, from raw corpora to a verdict on each claim. Results that are up to date are kept.

    Args:
        study: "open", "dissertation", "smoke" or "custom". The default is "open", unless a corpus is given.
        corpus: Your own tagged corpus with several domains, for the custom study: a path, a `Corpus`, a
            DataFrame or records. One from memory is saved under `directory`.
        bnc: The path of the BNC, for the dissertation study; or "download", with `accept_licence`.
        ontonotes: The path of OntoNotes, for the same. Either of the two is enough.
        genia: The path of GENIA, instead of its download.
        directory: Where `results/` and `resources/` go.
        config: Further settings, such as `{"sections": ["cross-domain"], "seed": 7}`.
        cores: How many to use. The default is all, or what `profile` says.
        profile: A Snakemake profile, to run the jobs on a cluster.
        dry_run: Only list the jobs.
        verbose: Pass Snakemake's messages on to standard error as they come.
        reading: How to read the corpora that you give, such as `{"tag_column": "xpos"}`.
        accept_licence: "bnc" accepts the BNC User Licence, without which the BNC is not downloaded.
        plan: Only read the corpora, and say what a run would do with them and how long it would take.
        name: The run's folder below `results/`. The default is the study's name. Runs share equal jobs.
        sections: Run only these sections, such as `["cross-domain"]`.

    Returns:
        A result with the DataFrame `claims`, the paths `report` and `results`, and Snakemake's `log`.
        With `plan`, its attribute `plan` has the DataFrames `domains`, `claims` and `panel`, and `minutes`.

    Raises:
        DomainsimError: Also if a job fails. The message then ends with Snakemake's last lines.

    Example:
        The smoke study runs on small synthetic corpora, and downloads nothing.

        >>> import domainsim as ds
        >>> ds.replicate("smoke", directory="replication", dry_run=True)
        A dry run of the smoke study. Its jobs are listed in `log`.
    """
    study = None if study is None else as_text(study, "study", "open")
    folder = as_path(directory, "directory").absolute()
    claim_folder(folder)
    arguments = _snakemake_flags(cores, profile, as_flag(dry_run, "dry_run"))
    verbose = as_flag(verbose, "verbose")
    plan = as_flag(plan, "plan")
    if plan:
        check_not_dry(arguments)
    accept_licence = None if accept_licence is None else as_text(accept_licence, "accept_licence", "bnc")
    name = None if name is None else as_text(name, "name", "xpos")
    if not isinstance(sections, Sequence | None):
        raise wrong_argument("sections", "a list of names", sections)
    settings = _as_settings(config)
    reader = as_reader(reading)

    reading_options = reader.options
    with Warnings() as warnings:
        if corpus is not None and not is_path(corpus):
            save_corpus(reader.as_corpus(corpus, "corpus"), folder / _SAVED_CORPUS)
            corpus = folder / _SAVED_CORPUS
            reading_options = {}  # they have been applied
        given = zip(PATH_KEYS, (corpus, bnc, ontonotes, genia), strict=True)
        paths = {key: as_path(path, key) for key, path in given if path is not None}
        settings |= given_settings(
            study,
            paths,
            reading_options,
            accept_licence or settings.get("accept_licence"),
            name=name,
            sections=sections,
        )
        launch = prepare(settings, folder, [PLAN_TARGET, *arguments] if plan else arguments, full_log=True)

    results = folder / "results" / launch.name
    log = _run(launch, folder, verbose)
    has_run = not (plan or dry_run)
    return Replication(
        launch.study,
        results,
        results / "report.html" if has_run else None,
        read_table(results / "claims.tsv") if has_run else None,
        log,
        read_plan(folder, launch.name, cores) if plan else None,
        warnings=(*warnings.messages, *(line for line in log.splitlines() if line.startswith(KEPT))),
    )


def _as_settings(config: object) -> dict[str, Any]:
    if config is None:
        return {}
    if not isinstance(config, Mapping):
        raise wrong_argument("config", "a dict of settings", config)
    for key in (*PATH_KEYS, "reading"):
        if key in config:
            raise DomainsimError(f"config: {key} is an argument of its own. Write {key}=... instead.")
    return dict(config)


def _snakemake_flags(cores: int | None, profile: StrPath | None, dry_run: bool) -> list[str]:
    flags = ["--dry-run"] if dry_run else []
    if cores is not None:
        flags += ["--cores", str(as_integer(cores, "cores", at_least=1))]
    if profile is not None:
        flags.append(f"--profile={as_path(profile, 'profile')}")
    return flags


def _run(launch: Launch, directory: Path, verbose: bool) -> str:
    """Run Snakemake, and return all that it printed."""
    lines = []
    with subprocess.Popen(
        launch.command,
        env=launch.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if verbose:
                print(line, end="", file=sys.stderr)
    if process.returncode:
        last_lines = "".join(lines[-_LOG_LINES_SHOWN:]).rstrip()
        raise DomainsimError(f"the workflow failed in {directory}. Snakemake ended with:\n{last_lines}")
    return "".join(lines)
