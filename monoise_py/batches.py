"""Work in batches: in this process, on several, or on a Dask cluster. Results keep their order."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from monoise_py.errors import InputError, require

Note = TypeVar("Note")
# A note that stays in this process, the posts to work on, and whether the input has run dry.
Task = tuple[Note, list[Any], bool]

# Larger batches spread the fixed costs, and hold more in memory.
BATCH_POSTS = 400
BATCH_LENGTH = 100_000
_QUEUED_PER_WORKER, _BATCHES_PER_JOB = 3, 8


def is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA."""
    if isinstance(value, float):
        return value != value
    return value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def make_batches(
    items: Iterable[Any],
    post_of: Callable[[Any], Any] = lambda item: item,
    waiting: Callable[[], bool] = lambda: False,
) -> Iterator[list[Any]]:
    """Batches that start small, so that the first answer is quick, and end when input pauses."""
    batch, length, limit = [], 0, 1
    for item in items:
        batch.append(item)
        post = post_of(item)
        length += len(post) if isinstance(post, str | list) else 0
        if len(batch) >= limit or length >= BATCH_LENGTH or waiting():
            yield batch
            batch, length, limit = [], 0, min(4 * limit, BATCH_POSTS)
    if batch:
        yield batch


def map_batches(
    work: Callable[[list[Any]], list[Any]],
    tasks: Iterable[Task[Note]],
    jobs: int,
    scheduler: str | None,
) -> Iterator[tuple[Note, list[Any]]]:
    if not isinstance(jobs, int) or (jobs < 1 and jobs != -1):
        raise InputError(f"jobs is {jobs!r}: give a number of processes, or -1 for all cores")
    if jobs == 1 and not scheduler:
        return ((note, work(posts)) for note, posts, _ in tasks)
    return _map_remotely(work, tasks, jobs, scheduler)


def _map_remotely(
    work: Callable[[list[Any]], list[Any]],
    tasks: Iterable[Task[Note]],
    jobs: int,
    scheduler: str | None,
) -> Iterator[tuple[Note, list[Any]]]:
    """On one machine this process is one of the jobs: it takes a batch when the others are busy."""
    from concurrent.futures import Future

    # Only a few batches are under way at once, so a slow reader never lets results pile up.
    pending: deque[tuple[Note, Future[list[Any]]]] = deque()
    with _cluster(scheduler) if scheduler else _processes(jobs) as (submit, workers):
        for note, posts, dry in tasks:
            busy = sum(not future.done() for _, future in pending)
            if scheduler or (busy < _QUEUED_PER_WORKER * workers and not dry):
                pending.append((note, submit(work, posts)))
            else:
                pending.append((note, Future()))
                pending[-1][1].set_result(work(posts))
            most = 0 if dry else _BATCHES_PER_JOB * (workers + 1)
            while pending and (pending[0][1].done() or len(pending) > most):
                done, future = pending.popleft()
                yield done, future.result()
        for done, future in pending:
            yield done, future.result()


def _in_worker(work: Callable[[list[Any]], list[Any]], posts: list[Any]) -> list[Any]:
    results = work(posts)
    # What outlives a batch is the model and its caches. Full collections need not visit them again.
    gc.collect()
    gc.freeze()
    return results


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Callable[..., Any], int]]:
    import signal

    from joblib import effective_n_jobs
    from joblib.externals.loky import ProcessPoolExecutor

    workers = effective_n_jobs(jobs) - 1
    executor = ProcessPoolExecutor(
        max(1, workers),
        initializer=signal.signal,  # Ctrl-C is for the parent to handle
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env=dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    )
    try:
        yield partial(executor.submit, _in_worker), workers
    finally:
        executor.shutdown()


@contextmanager
def _cluster(scheduler: str) -> Iterator[tuple[Callable[..., Any], int]]:
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error
    with client:
        threads = max(2, sum(client.nthreads().values()))
        yield client.get_executor(pure=False).submit, threads
