"""Matrix products on one thread. On matrices as small as ours, more only burn time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from threading import Lock
from typing import Any

from threadpoolctl import ThreadpoolController

# The limit is the whole process's. Two threads that set it at once could not both put it back.
_LIMITING = Lock()
# OpenBLAS keeps a product of fewer multiplications than this on one thread anyway.
_SMALL, _AS_IT_IS = 250_000, nullcontext()


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def _limited() -> Iterator[None]:
    with _LIMITING:
        busy = [(each, threads) for each in _libraries() if (threads := each.num_threads) > 1]
        try:
            for library, _ in busy:
                library.set_num_threads(1)
            yield
        finally:
            for library, threads in busy:
                library.set_num_threads(threads)


def one_thread(multiplications: int = _SMALL) -> AbstractContextManager[None]:
    """Afterwards the host has its own setting again."""
    return _AS_IT_IS if multiplications < _SMALL else _limited()
