"""The arguments of `select`, checked before any corpus is read."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from domainsim.api.arguments import as_integer, as_measure, as_number, as_path, as_text, wrong_argument
from domainsim.defaults import DEFAULT_MEASURE
from domainsim.errors import DomainsimError, input_error, unknown_name
from domainsim.io.guard import claim_folder, is_stream, real_path
from domainsim.io.output import check_output
from domainsim.measures.options import MeasureOptions
from domainsim.measures.registry import MeasureLike
from domainsim.settings import parse

METHODS = ("keywords", "sequential", "greedy", "moore-lewis", "random")
_BUDGETS = "--fraction, --rows, --tokens or --sentences"


class Request:
    """`select` explains each argument. `amounts` has the budgets in tokens, sentences and rows."""

    def __init__(
        self,
        *,
        method: str | None,
        measure: MeasureLike | None,
        amounts: Mapping[str, int | None],
        fraction: float | None,
        unit: str,
        stratify: str | None,
        epsilon: float,
        step: int,
        seed: int,
        jobs: int | None,
        options: Mapping[str, Any],
        output: Any,
        to: str | None,
        scores_file: Any,
        profile: Any,
        snakemake_arguments: Sequence[str],
    ) -> None:
        self.measure = as_measure(DEFAULT_MEASURE if measure is None else measure)
        self.options = parse(MeasureOptions, dict(options), "select")
        self._amounts = {
            name: as_integer(n, name, at_least=1) for name, n in amounts.items() if n is not None
        }
        self._fraction = None if fraction is None else as_number(fraction, "fraction")
        self.unit = as_text(unit, "unit", "row")
        self.stratify = None if stratify is None else as_text(stratify, "stratify", "label")
        self.epsilon = as_number(epsilon, "epsilon")
        self.step = as_integer(step, "step", at_least=1)
        self.seed = as_integer(seed, "seed")
        self.asked_jobs = None if jobs is None else as_integer(jobs, "jobs", at_least=1)
        self.output = None if output is None else as_path(output, "output")
        self.is_folder = self.output is not None and (
            self.output.is_dir() or os.fspath(output).endswith(("/", os.sep))
        )
        self.to = None if to is None else as_text(to, "to", "jsonl")
        self.scores_file = None if scores_file is None else as_path(scores_file, "scores")
        self.profile = None if profile is None else as_path(profile, "profile")
        self.snakemake_arguments = snakemake_arguments
        if not isinstance(snakemake_arguments, list | tuple) or not all(
            isinstance(one, str) for one in snakemake_arguments
        ):
            raise wrong_argument("snakemake_arguments", "a list of strings", snakemake_arguments)
        if snakemake_arguments and not profile:
            raise DomainsimError(f"{snakemake_arguments[0]}: flags for Snakemake need --profile.")
        if self._fraction is not None and not 0 < self._fraction <= 1:
            raise wrong_argument("fraction", "above 0 and at most 1", fraction)
        if unit not in ("row", "sentence"):
            raise DomainsimError(unknown_name("unit", unit, ("row", "sentence")))

        self.has_budget = bool(self._amounts or fraction)
        tunes_sequential = bool(epsilon or step != 1)
        if method is None:
            is_keywords = self.has_budget and measure is None and not tunes_sequential
            method = "keywords" if is_keywords else "sequential"
        self.method = as_text(method, "method", "greedy")
        self._check_method(measure is not None, tunes_sequential)
        self._check_files()

    @property
    def jobs(self) -> int:
        """The number of threads, which is at most that of the cores that this process may use."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return min(self.asked_jobs or cores, cores)

    @property
    def counts_sentences(self) -> bool:
        return self.unit == "sentence" or "sentences" in self._amounts

    def budget(self, n_rows: int) -> dict[str, int]:
        """Return the most that may be chosen from this many rows, in each amount that is limited."""
        budget = dict(self._amounts)
        if self._fraction:
            budget["rows"] = min(budget.get("rows", n_rows), max(1, round(self._fraction * n_rows)))
        return budget

    def _check_method(self, has_measure: bool, tunes_sequential: bool) -> None:
        method = self.method
        if method not in METHODS:
            raise DomainsimError(unknown_name("method", method, METHODS))
        if method != "keywords" and (self.scores_file or self.profile):
            raise DomainsimError(
                f"--scores and --profile are for the method keywords, not for {method}. "
                f"Give {_BUDGETS}, and no other method or measure."
            )
        if method == "sequential":
            if self.stratify:
                raise DomainsimError(
                    f"the method sequential cannot keep shares. Give {_BUDGETS}, and no measure."
                )
            return
        if not self.has_budget:
            raise DomainsimError(f"the method {method} needs a budget. Give {_BUDGETS}.")
        if tunes_sequential:
            raise DomainsimError(f"--epsilon and --step are for the method sequential, not for {method}.")
        if method != "greedy" and has_measure:
            raise DomainsimError(
                f"the method {method} uses no measure. Leave out -m, or use sequential or greedy."
            )
        if self.measure.name != "renyi" or (self.measure.parameter or 0) >= 1:
            raise DomainsimError(
                "the greedy method works with Rényi below 1 only. "
                f"Use the measure {DEFAULT_MEASURE}, or another method."
            )
        if unused := self.options.model_dump(exclude_defaults=True, exclude={"lowercase"}):
            raise DomainsimError(
                f"the method {method} takes only the option lowercase. Leave out {', '.join(unused)}."
            )

    def _check_files(self) -> None:
        claim_folder(self.output if self.is_folder else None)
        named = None if self.is_folder else check_output(self.output)
        if self.output and self.to and named not in (None, self.to):
            raise input_error(self.output, f"is named as {named}, but --to asks for {self.to}. Rename it.")
        self.format = self.to or named
        if self.profile and not self.scores_file:
            raise DomainsimError("--profile needs --scores FILE, in a folder that the cluster's nodes share.")
        if path := self.scores_file:
            is_compressed = path.suffix.lower() in (".gz", ".bz2", ".xz", ".zst", ".zstd")
            if is_compressed or is_stream(path) or check_output(path) not in (None, "parquet"):
                raise input_error(path, f"would hold Parquet. Name it {Path(path.stem).stem}.parquet.")
            if self.output and real_path(path) == real_path(self.output):
                raise input_error(path, "is named for both the scores and the rows. Name two files.")
