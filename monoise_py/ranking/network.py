"""A small network that compares a token's candidates with each other."""

from dataclasses import dataclass

import numpy as np


class Groups:
    """Consecutive rows that belong together: the candidates of each token."""

    def __init__(self, sizes: np.ndarray) -> None:
        self.sizes = sizes
        self.starts = sizes.cumsum() - sizes
        self.of_row = np.arange(len(sizes)).repeat(sizes)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Each row's group's sum."""
        return np.add.reduceat(values, self.starts)[self.of_row]

    def best(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.starts)[self.of_row]

    def first(self, values: np.ndarray) -> np.ndarray:
        """The value of each row's group's first row, which is the original word."""
        return values[self.starts[self.of_row]]

    def softmax(self, scores: np.ndarray) -> np.ndarray:
        weights = np.exp(scores - self.best(scores))
        return weights / self.total(weights)

    def winners(self, values: np.ndarray) -> np.ndarray:
        """Each group's highest row, counted within the group. The earliest wins a tie."""
        rows = np.where(values == self.best(values), np.arange(len(values)), len(values))
        return np.minimum.reduceat(rows, self.starts) - self.starts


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
        # A product's last bits depend on the size of the batch. Computed in double precision and
        # then rounded, a row's score does not.
        units = rows @ self.hidden
        units += self.bias
        np.maximum(units, 0, out=units)
        return (units @ self.output + rows @ self.direct).round(4)
