"""Where a word stands can change its shortlist. It does so only in Japanese models of format 1."""

from collections.abc import Callable, Sequence

import numpy as np

from monoise_py.features.types import Batch
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import resolve

ANYWHERE = ""


class Positions:
    """A profile's ``positions`` names a subclass.

    ``shares`` has each position, and the share of the common words whose shortlists are stored.
    """

    shares = {ANYWHERE: 1.0}

    def bias(self, position: str, texts: Sequence[str]) -> np.ndarray | float:
        """What is added to each candidate's score there."""
        return 0.0

    def assign(
        self,
        batch: Batch,
        look_up: Callable[[list[str], str], list[int]],
        candidates: Callable[[int], list[str]],
    ) -> np.ndarray:
        """The number of each token's shortlist, or 0.

        ``look_up`` gives those of some words in a position, and ``candidates`` what one holds.
        """
        return batch.shortlists


def positions_of(language: Language) -> Positions:
    name = language.profile.positions
    return resolve(name)() if name else Positions()
