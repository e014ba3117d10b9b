"""Signs of life on standard error, for work that takes longer than two seconds.

Code that loops says so with `steps` or `task`, which show nothing by themselves. A command or a public
function decides that progress is `shown`. A thread then looks now and again at how far the work has come, so
the loops pay nearly nothing, and the time keeps running through a step that cannot be counted.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from operator import length_hint
from typing import IO, ParamSpec, TypeVar

from domainsim.printable import printable_line

#: Set this environment variable to 0 for no progress at all.
SWITCH = "DOMAINSIM_PROGRESS"
#: In seconds: the wait before anything shows, between two drawings of a bar, and at most between two lines.
DELAY = 2.0
_BAR_INTERVAL = 0.2
_MAX_LINE_INTERVAL = 60.0
#: A task is named only once it has run for this share of the delay. Until then the one around it is.
_SETTLED = 0.25
_MAX_DESCRIPTION = 36

Item = TypeVar("Item")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


@dataclass(eq=False)
class Task:
    description: str
    #: The number of its steps, or 0 if they cannot be counted.
    total: int = 0
    done: int = 0
    #: The steps to come, if these tell how many are done.
    remaining: Iterator[object] | None = None
    start: float = field(default_factory=time.monotonic)

    def update(self, done: int) -> None:
        self.done = done

    def meter(self, as_bar: bool) -> str:
        # The step that was taken last is still under way.
        done = self.done if self.remaining is None else max(0, self.total - length_hint(self.remaining) - 1)
        description = printable_line(self.description)
        if as_bar and len(description) > _MAX_DESCRIPTION:
            description = f"{description[:12]}...{description[15 - _MAX_DESCRIPTION :]}"
        elapsed = time.monotonic() - self.start
        if not (self.total and done):
            return f"{description}: {clock(elapsed)} so far"
        share = min(done / self.total, 1)
        bar = f"{share:4.0%}|{'#' * round(10 * share):10}|" if as_bar else f"{share:.0%},"
        return f"{description}: {bar} {clock(elapsed)} so far, {clock(elapsed / share - elapsed)} to go"


def clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


class Display:
    """Shows the innermost task: as a bar that is drawn over and then erased, or as ever rarer lines."""

    def __init__(self, whole: Task, stream: IO[str], as_bar: bool) -> None:
        self.tasks = [whole]
        self.is_paused = False
        self._finished = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._stream = stream
        self._as_bar = as_bar
        #: How many cells of the terminal the bar has covered.
        self._width = 0

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._finished.set()
        self._thread.join()
        self.erase()

    def _run(self) -> None:
        wait = DELAY
        while not self._finished.wait(wait):
            with _drawing, suppress(OSError, ValueError):  # the work goes on if the stream is closed
                if not self.is_paused:
                    self._draw()
            elapsed = time.monotonic() - self.tasks[0].start
            wait = _BAR_INTERVAL if self._as_bar else min(elapsed, _MAX_LINE_INTERVAL)

    def _draw(self) -> None:
        from rich.cells import cell_len, set_cell_size

        whole, *inner = self.tasks
        settled = time.monotonic() - _SETTLED * DELAY
        current = next((task for task in reversed(inner) if task.start <= settled), whole)
        line = current.meter(self._as_bar)
        if self._as_bar:
            self._width = min(max(self._width, cell_len(line)), _width_of(self._stream))
        self._stream.write(f"\r{set_cell_size(line, self._width)}" if self._as_bar else f"{line}\n")
        self._stream.flush()

    def erase(self) -> None:
        with _drawing, suppress(OSError, ValueError):
            if self._width:
                self._stream.write(f"\r{' ' * self._width}\r")
                self._stream.flush()
                self._width = 0


_display: ContextVar[Display | None] = ContextVar("display", default=None)
#: Held while drawing. A process that was forked just then would find standard error locked for ever.
_drawing = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_drawing.acquire, after_in_parent=_drawing.release, after_in_child=_drawing.release
    )


@contextmanager
def shown(description: str, also_as_lines: bool = False) -> Iterator[None]:
    """Show the progress of this block on a terminal or in a notebook, or `also_as_lines` anywhere else."""
    as_bar = is_watched(sys.stderr)
    if _display.get() or os.environ.get(SWITCH) == "0" or not sys.stderr or not (as_bar or also_as_lines):
        with task(description):
            yield
        return
    display = Display(Task(description), sys.stderr, as_bar)
    display.start()
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)
        display.stop()


def shows(
    description: str, also_as_lines: bool = False
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """`shown` as a decorator, for a command or a public function."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def wrapped(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            with shown(description, also_as_lines):
                return function(*arguments, **named)

        return wrapped

    return decorate


@contextmanager
def task(description: str, total: int = 0) -> Iterator[Task]:
    """Name a part of the work. If it has a `total` of steps, `update` it with the number that are done."""
    current = Task(description, total)
    tasks = display.tasks if (display := _display.get()) else []
    tasks.append(current)
    try:
        yield current
    finally:
        tasks.remove(current)


def steps(items: Sequence[Item], description: str) -> Iterator[Item]:
    """Iterate over a list, a tuple or a range as a task."""
    with task(description, len(items)) as current:
        current.remaining = remaining = iter(items)
        yield from remaining


@contextmanager
def paused() -> Iterator[None]:
    """Keep progress out of the way while something else is written."""
    if not (display := _display.get()) or display.is_paused:
        yield
        return
    display.is_paused = True
    display.erase()
    try:
        yield
    finally:
        display.is_paused = False


def is_watched(stream: IO[str] | None) -> bool:
    """Whether it goes to a terminal that can draw over a line, or to a notebook."""
    if type(stream).__module__.startswith("ipykernel."):
        return True
    with suppress(AttributeError, ValueError):
        return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"
    return False


def _width_of(stream: IO[str]) -> int:
    """One less than the terminal's, so that the cursor stays on the line."""
    with suppress(OSError, ValueError):
        return (os.get_terminal_size(stream.fileno()).columns or 80) - 1
    return 79
