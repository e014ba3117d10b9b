"""Processes that read files in parallel, and that end when the process that started them does."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from typing import TypeVar

_FILES_PER_TASK = 8
_MIN_FILES_FOR_WORKERS = 4 * _FILES_PER_TASK
_TASKS_PER_BATCH_AND_WORKER = 8

File = TypeVar("File")
Result = TypeVar("Result")


def map_files(read: Callable[[File], Result], files: Sequence[File], workers: int) -> Iterator[Result]:
    """The results, in the order of the files."""
    if workers < 2 or len(files) < _MIN_FILES_FOR_WORKERS:
        yield from map(read, files)
        return
    # Forked, because a spawned worker would run a workflow script again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _follow_parent) as pool:
        # Batches bound the memory of the results that wait to be merged.
        batch_size = workers * _TASKS_PER_BATCH_AND_WORKER * _FILES_PER_TASK
        for start in range(0, len(files), batch_size):
            yield from pool.map(read, files[start : start + batch_size], chunksize=_FILES_PER_TASK)


def _follow_parent() -> None:
    """A killed parent cannot stop its workers, so each watches it. Ctrl-C is the parent's to handle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
