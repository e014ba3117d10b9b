"""Processes that read files in parallel, and that end when the process that started them does."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from typing import TypeVar

from domainsim.progress import task

_MIN_FILES_PER_TASK = 8
_MAX_TASKS = 500
_MIN_FILES_FOR_WORKERS = 4 * _MIN_FILES_PER_TASK
_TASKS_PER_BATCH_AND_WORKER = 8

File = TypeVar("File")
Result = TypeVar("Result")


def map_files(
    read: Callable[[File], Result], files: Sequence[File], workers: int, description: str
) -> Iterator[Result]:
    """The results, in the order of the files. `description` is for the progress bar."""
    with task(description, len(files)) as progress:
        can_fork = "fork" in multiprocessing.get_all_start_methods()  # Windows cannot
        is_parallel = can_fork and workers > 1 and len(files) >= _MIN_FILES_FOR_WORKERS
        results = _map_in_parallel(read, files, workers) if is_parallel else map(read, files)
        for number, result in enumerate(results, start=1):
            progress.update(number)
            yield result


def _map_in_parallel(read: Callable[[File], Result], files: Sequence[File], workers: int) -> Iterator[Result]:
    files_per_task = max(_MIN_FILES_PER_TASK, len(files) // _MAX_TASKS)
    # Forked, because a spawned worker would run a workflow script again.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _follow_parent) as pool:
        # Batches bound the memory of the results that wait to be merged.
        batch_size = workers * _TASKS_PER_BATCH_AND_WORKER * files_per_task
        for start in range(0, len(files), batch_size):
            yield from pool.map(read, files[start : start + batch_size], chunksize=files_per_task)


def _follow_parent() -> None:
    """A killed parent cannot stop its workers, so each watches it. Ctrl-C is the parent's to handle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
