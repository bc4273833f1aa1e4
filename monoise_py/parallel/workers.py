"""Other processes to work on, here or on a Dask cluster, and what to say when they fail."""

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from multiprocessing import Pipe, resource_tracker
from typing import Any, NamedTuple

from monoise_py.errors import InputError, ModelError, MonoiseError, require

# Seconds to wait for a scheduler, or for it to have a worker. Longer is slower to report a mistake.
PATIENCE = 10


class Workers(NamedTuple):
    submit: Callable[[bytes, list[Any]], Any]  # takes pickled work and posts, and gives a future
    result: Callable[[Any], list[Any]]
    size: int


def _run(pickled: bytes, posts: list[Any]) -> list[Any]:
    """Unpickling opens the model. Inside the task, a failure to do so comes back as an error."""
    try:
        work = pickle.loads(pickled)
    except ModelError as error:
        raise ModelError(f"a worker cannot open the model: {error}") from None
    return work(posts)


def _run_and_freeze(pickled: bytes, posts: list[Any]) -> list[Any]:
    results = _run(pickled, posts)
    # What outlives a batch is the model and its caches. Full collections need not visit them again.
    gc.collect()
    gc.freeze()
    return results


def _start_worker(lifeline: Any) -> None:
    """The parent alone holds the pipe's other end, which closes however the parent ends."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    from joblib.externals.loky import process_executor

    # loky takes a worker that has grown by 300 MB for one that leaks, and restarts it with a
    # warning. Ours grow that much as they open models, and their caches are bounded.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process that starts in here inherits the mask, and so is deaf to Ctrl-C as it loads."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    resource_tracker.ensure_running()  # or it starts with the first worker, and clears the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def local_processes(size: int) -> Iterator[Workers]:
    from joblib.externals.loky import ProcessPoolExecutor

    def submit(pickled: bytes, posts: list[Any]) -> Any:
        with _interrupts_held():
            return executor.submit(_run_and_freeze, pickled, posts)

    lifeline, held = Pipe(duplex=False)
    executor = ProcessPoolExecutor(
        size,
        initializer=_start_worker,
        initargs=(lifeline,),
        env=dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    )
    try:
        with lifeline, held, executor:
            yield Workers(submit, lambda future: future.result(), size)
    except BrokenExecutor as error:
        raise MonoiseError(
            "a worker process was killed, perhaps for lack of memory: try fewer jobs"
        ) from error


@contextmanager
def cluster(scheduler: str) -> Iterator[Workers]:
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(scheduler, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error

    @contextmanager
    def explained() -> Iterator[None]:
        try:
            yield
        except MonoiseError:
            raise
        except distributed.KilledWorker as error:
            raise MonoiseError(
                f"the workers at {scheduler} keep dying, perhaps for lack of memory: see their logs"
            ) from error
        except Exception as error:  # a lost connection shows as errors of many types
            if client.status != "running" or isinstance(error, CancelledError | OSError):
                raise MonoiseError(
                    f"lost the Dask scheduler at {scheduler}: see its log"
                ) from error
            raise MonoiseError(
                f"the cluster at {scheduler} cannot do the work ({error!r:.200}): install this "
                "version of the package on the scheduler and on every worker"
            ) from error

    def submit(pickled: bytes, posts: list[Any]) -> Any:
        with explained():
            return client.submit(_run, pickled, posts, pure=False)

    def result(future: Any) -> list[Any]:
        with explained():
            while True:
                with suppress(TimeoutError):
                    return future.result(timeout=PATIENCE / 10)
                try:
                    client.wait_for_workers(1, timeout=PATIENCE)
                except TimeoutError:
                    raise MonoiseError(
                        f"the Dask scheduler at {scheduler} has no workers: start one with "
                        f"dask worker {scheduler}"
                    ) from None

    with client:
        with explained():
            threads = sum(client.nthreads().values())
        yield Workers(submit, result, max(2, threads))
