"""A small network that compares a token's candidates with each other."""

from dataclasses import dataclass

import numpy as np

from monoise_py.blas import one_thread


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
        with one_thread(rows.size * len(self.bias)):
            units = rows @ self.hidden
            units += self.bias
            np.maximum(units, 0, out=units)
            # A product's last bits depend on the size of the batch. Computed in double precision
            # and then rounded, a row's score does not.
            return np.rint((units @ self.output + rows @ self.direct) * 1e4) / 1e4
