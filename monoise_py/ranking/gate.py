"""An early exit for words that will have no rival worth ranking."""

from dataclasses import dataclass

import numpy as np

from monoise_py.ranking.network import Network


@dataclass
class Gate:
    """Judges a word by the quick generators' finds, before any candidate is described."""

    network: Network
    threshold: float

    def arrays(self) -> dict[str, np.ndarray]:
        return {"threshold": np.array(self.threshold), **self.network.arrays()}

    @classmethod
    def load(cls, arrays: dict[str, np.ndarray]) -> "Gate":
        threshold = float(arrays.pop("threshold"))
        return cls(Network.load(arrays), threshold)

    def is_closed(self, clues: np.ndarray) -> bool:
        return bool(self.network.scores(clues) < self.threshold)
