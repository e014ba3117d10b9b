"""How far a run of the workflow has come, and how long the rest may take."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from domainsim.progress import Task

#: Each stage, and what the paths of its jobs' outputs have in them. The last takes all other jobs.
_STAGES = {
    "Reading the corpora": ("corpora/", "plan.json"),
    "Training and measuring": ("/folds/", "/vectors/", "/runs/", "/distances/"),
    "Making tables and figures": ("",),
}
#: The time left is shown once this share of the jobs is done.
_SHARE_TO_TELL = 0.1


def stage_of(output: str) -> int:
    return next(
        number for number, marks in enumerate(_STAGES.values()) if any(mark in output for mark in marks)
    )


@dataclass(eq=False)
class RunProgress(Task):
    """Its `description` is the earliest stage that has jobs left."""

    _stage: int = 0
    #: The rule and the start of each running job, and the seconds that each rule's finished jobs took.
    _running: dict[int, tuple[str, float]] = field(default_factory=dict)
    _seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    _expected_end: float | None = None

    def job_started(self, job: int, rule: str) -> None:
        self._running[job] = rule, time.monotonic()

    def job_ended(self, job: int) -> None:
        if job in self._running:
            rule, start = self._running.pop(job)
            self._seconds[rule].append(time.monotonic() - start)

    def recount(self, done: int, unfinished: Iterable[tuple[str, int]]) -> None:
        """`unfinished` has the rule and the stage of each job that runs or waits."""
        left = Counter(unfinished)
        self.done, self.total = done, done + left.total()
        self._stage = min((stage for _, stage in left), default=self._stage)
        self.description = list(_STAGES)[self._stage]
        # Most jobs are not known until the corpora have been read, and the first ones are the longest.
        can_tell = self._stage > 0 and bool(self._seconds) and done >= _SHARE_TO_TELL * self.total
        self._expected_end = self._end_of(left) if can_tell else None

    def meter(self, as_bar: bool, width: int | None = None) -> str:
        now = time.monotonic()
        parts = [f"{self.done} of {self.total} jobs" if self._stage else f"{self.done} jobs"]
        parts.append(f"{clock(now - self.start)} so far")
        if self._expected_end:
            minutes = round((self._expected_end - now) / 60)
            parts.append(f"about {minutes} min to go" if minutes > 0 else "under a minute to go")
        return f"{self.description}: {', '.join(parts)}"[:width]

    def _end_of(self, left: Counter[tuple[str, int]]) -> float:
        """A job is expected to take as long as the others of its rule did.

        The longest jobs start first, so a rule that has not run yet is likely a quick one. It gets the lower
        quartile of the rules' times.
        """
        now = time.monotonic()
        means = {rule: fmean(seconds) for rule, seconds in self._seconds.items()}
        quick = sorted(means.values())[len(means) // 4]
        work_left = sum(count * means.get(rule, quick) for (rule, _), count in left.items())
        work_done = sum(map(sum, self._seconds.values())) + sum(
            now - start for _, start in self._running.values()
        )
        return now + (now - self.start) * work_left / work_done


def clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
