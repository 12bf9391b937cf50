"""Sharing jobs among workers, so that one that fails or dies costs only its own job."""

from __future__ import annotations

import multiprocessing
import operator
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from functools import partial
from itertools import islice
from typing import Any

Job = Callable[[], Any]
Finished = Generator[tuple[int, Any], None, "list[int]"]
"""Each job's number as it ends, with its result or its error. It returns those left undone."""

_MOST_SUBMITTED = 4096  # For an executor whose number of workers isn't known.


class WorkerDied(Exception):
    """It is given as the result of a job whose process died."""


def run_jobs(jobs: Sequence[Job], workers: int, executor: Executor | None) -> Finished:
    """Do every job on the executor, or else on ``workers`` processes.

    With 0 workers, or jobs that another process couldn't load, they are done in this one.
    """
    queue = deque(range(len(jobs)))
    if executor is not None:
        # Someone else's executor can't be mended if it breaks, so the rest go to a pool.
        queue.extendleft(reversed((yield from _drain(executor, jobs, queue, _MOST_SUBMITTED))))
    has_workers = workers > 0 or executor is not None
    if queue and not (has_workers and _workers_can_load(jobs, queue)):
        return (yield from _run_here(jobs, queue))
    while queue:
        suspects = yield from _drain_a_pool(jobs, queue, max(workers, 1))
        # A death breaks the whole pool. Each job that was in it runs alone, to find the cause.
        for number in suspects:
            if (yield from _drain_a_pool(jobs, deque([number]), 1)):
                yield number, WorkerDied("The worker's process ended in the middle of this run.")
    return []


def _run_here(jobs: Sequence[Job], queue: deque[int]) -> Finished:
    for number in queue:
        try:
            result = jobs[number]()
        except Exception as error:
            result = error
        yield number, result
    return []


def _workers_can_load(jobs: Sequence[Job], queue: deque[int]) -> bool:
    """Unless they are forked, they import each function, and one in a notebook has no file."""
    if multiprocessing.get_start_method() == "fork":
        return True
    try:
        sample = pickle.dumps([jobs[number] for number in islice(queue, _MOST_SUBMITTED)])
    except Exception:  # The user's executor could send what pickle can't.
        return False
    return list(_drain_a_pool([partial(_load, sample)], deque([0]), 1)) == [(0, None)]


def _load(pickled: bytes) -> None:
    pickle.loads(pickled)


def _drain_a_pool(jobs: Sequence[Job], queue: deque[int], workers: int) -> Finished:
    pool = _Pool(min(workers, len(queue)), initializer=_reset_signals)
    all_done = False
    try:
        lost = yield from _drain(pool, jobs, queue, 2 * workers)
        all_done = not lost
        return lost
    finally:
        if not all_done:
            pool.kill()
        pool.shutdown(cancel_futures=True)


def _drain(executor: Executor, jobs: Sequence[Job], queue: deque[int], most: int) -> Finished:
    """Run the queue until it is empty, or the executor breaks."""
    running: dict[Future[Any], int] = {}
    lost: list[int] = []
    try:
        while running or (queue and not lost):
            while queue and not lost and len(running) < most:
                number = queue.popleft()
                try:
                    running[executor.submit(operator.call, jobs[number])] = number
                except BrokenExecutor:
                    lost.append(number)
            # The timeout lets Ctrl-C through on Windows.
            for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                number = running.pop(future)
                error = None if future.cancelled() else future.exception()
                if future.cancelled() or isinstance(error, BrokenExecutor):
                    lost.append(number)
                else:
                    yield number, future.result() if error is None else error
    finally:
        if not isinstance(executor, _Pool):  # A pool that is being killed fails its own futures.
            for future in running:
                future.cancel()
    return sorted(lost)


class _Pool(ProcessPoolExecutor):
    """A pool that aggro made, and so may kill, unlike an executor that the user passed."""

    def kill(self) -> None:
        """Shutting down would wait for the jobs under way, and one of them may never end."""
        for process in list((self._processes or {}).values()):
            process.kill()


def _reset_signals() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is left to the parent.
    # A broken pool ends its workers with SIGTERM, which pygame's handler would catch after a fork.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
