"""Work in batches: in this process, on several, or on a Dask cluster. Results keep their order."""

import pickle
import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from itertools import accumulate
from numbers import Integral, Real
from typing import Any, SupportsIndex, TypeVar

from monoise_py.errors import InputError

Note = TypeVar("Note")
# A note that stays in this process, the posts to work on, and whether the input has run dry.
Task = tuple[Note, list[Any], bool]

# Larger batches spread the fixed costs, and hold more in memory.
BATCH_POSTS = 4000
BATCH_LENGTH = 300_000
_OVERSHOOT = 1.1
_QUEUED_PER_WORKER, _BATCHES_PER_JOB = 3, 8


def is_missing(value: Any) -> bool:
    """None, a NaN of any width, or pandas' NA or NaT."""
    if isinstance(value, str):
        return False
    if isinstance(value, Real):
        return value != value
    pandas = sys.modules.get("pandas")
    return value is None or any(value is getattr(pandas, name, None) for name in ("NA", "NaT"))


def make_batches(
    items: Iterable[Any],
    post_of: Callable[[Any], Any] = lambda item: item,
    waiting: Callable[[], bool] = lambda: False,
    most_posts: int = BATCH_POSTS,
) -> Iterator[list[Any]]:
    """Batches that start small, so that the first answer is quick, and end when input pauses."""
    batch, length, limit = [], 0, 1
    for item in items:
        batch.append(item)
        post = post_of(item)
        length += len(post) if isinstance(post, str | list) else 0
        if len(batch) >= limit or length >= BATCH_LENGTH or waiting():
            yield batch
            batch, length, limit = [], 0, min(16 * limit, most_posts)
    if batch:
        yield batch


def runs_of_a_batch(passages: Sequence[Sized]) -> Iterator[slice]:
    """One run, unless a very long post has made the passages far longer than a batch."""
    ends, start = list(accumulate(map(len, passages), initial=0)), 0
    while start < len(passages):
        end = bisect_right(ends, ends[start] + _OVERSHOOT * BATCH_LENGTH, start + 2) - 1
        yield slice(start, end)
        start = end


def map_batches(
    work: Callable[[list[Any]], list[Any]],
    tasks: Iterable[Task[Note]],
    jobs: SupportsIndex | None,
    scheduler: str | None,
) -> Iterator[tuple[Note, list[Any]]]:
    """``jobs`` counts as in joblib: -1 is all cores, -2 all but one, and None its default."""
    if jobs is not None and (not isinstance(jobs, Integral) or jobs == 0):
        raise InputError(f"jobs is {jobs!r}: give a number of processes, or -1 for all cores")
    processes = 1
    if jobs != 1:
        from joblib import effective_n_jobs

        processes = int(effective_n_jobs(jobs))
    if processes == 1 and not scheduler:
        return ((note, work(posts)) for note, posts, _ in tasks)
    return _map_remotely(work, tasks, processes, scheduler)


def _map_remotely(
    work: Callable[[list[Any]], list[Any]],
    tasks: Iterable[Task[Note]],
    jobs: int,
    scheduler: str | None,
) -> Iterator[tuple[Note, list[Any]]]:
    """On one machine this process is one of the jobs: it takes a batch when the others are busy."""
    from concurrent.futures import Future

    from monoise_py.parallel.workers import cluster, local_processes

    pickled = pickle.dumps(work)
    # Only a few batches are under way at once, so a slow reader never lets results pile up.
    pending: deque[tuple[Note, Any]] = deque()
    with cluster(scheduler) if scheduler else local_processes(jobs - 1) as workers:
        for note, posts, dry in tasks:
            busy = sum(not future.done() for _, future in pending)
            if scheduler or (busy < _QUEUED_PER_WORKER * workers.size and not dry):
                pending.append((note, workers.submit(pickled, posts)))
            else:
                pending.append((note, Future()))
                pending[-1][1].set_result(work(posts))
            most = 0 if dry else _BATCHES_PER_JOB * (workers.size + 1)
            while pending and (pending[0][1].done() or len(pending) > most):
                done, future = pending.popleft()
                yield done, workers.result(future)
        for done, future in pending:
            yield done, workers.result(future)
