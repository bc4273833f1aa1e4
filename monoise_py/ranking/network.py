"""A small network that compares a token's candidates with each other."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

# The limit is the whole process's. Two threads that set it at once could not both put it back.
_LIMITING = Lock()


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def _one_thread() -> Iterator[None]:
    """On matrices this small, more BLAS threads only burn time. The host gets its own back."""
    with _LIMITING:
        busy = [(each, threads) for each in _libraries() if (threads := each.num_threads) > 1]
        try:
            for library, _ in busy:
                library.set_num_threads(1)
            yield
        finally:
            for library, threads in busy:
                library.set_num_threads(threads)


@dataclass
class Network:
    """One hidden layer of rectified units."""

    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray
    direct: np.ndarray

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: weights.astype(np.float32) for name, weights in vars(self).items()}

    @classmethod
    def load(cls, arrays: dict[str, np.ndarray]) -> "Network":
        return cls(**{name: weights.astype(float) for name, weights in arrays.items()})

    def scores(self, rows: np.ndarray) -> np.ndarray:
        with _one_thread():
            units = rows @ self.hidden
            units += self.bias
            np.maximum(units, 0, out=units)
            # A product's last bits depend on the size of the batch. Computed in double precision
            # and then rounded, a row's score does not.
            return (units @ self.output + rows @ self.direct).round(4)
