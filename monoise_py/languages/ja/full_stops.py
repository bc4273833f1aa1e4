"""The full stop as models of format 1 restore it: as part of a candidate for the word before."""

from collections.abc import Callable, Sequence

import numpy as np

from monoise_py.arrays import lengths, pick
from monoise_py.features.types import Batch
from monoise_py.ranking.positions import ANYWHERE, Positions

FULL_STOP = "。"
_CLOSING = "closing"  # no other word follows
_CLOSING_BONUS = 4.0  # there, the chance of a full stop is far greater
_STOPS = ".!?。！？"
_FINAL_PARTICLE = "助詞-終助詞"


class FullStops(Positions):
    shares = {ANYWHERE: 1.0, _CLOSING: 1 / 3}  # those take more room, and fewer are met

    def bias(self, position: str, texts: Sequence[str]) -> np.ndarray | float:
        if position == ANYWHERE:
            return 0.0
        return _CLOSING_BONUS * np.array([text.endswith(FULL_STOP) for text in texts])

    def assign(
        self,
        batch: Batch,
        look_up: Callable[[list[str], str], list[int]],
        candidates: Callable[[int], list[str]],
    ) -> np.ndarray:
        keys, numbers = pick(batch.types.keys, batch.numbers), batch.shortlists.copy()
        is_word, tags = lengths(keys) > 0, batch.tags or [""] * len(keys)
        for place in ((numbers[:-1] > 0) & is_word[1:]).nonzero()[0].tolist():
            ends_later = keys[place + 1][0] in _STOPS or tags[place + 1].startswith(_FINAL_PARTICLE)
            if ends_later and candidates(numbers[place])[1:] == [f"{keys[place]} {FULL_STOP}"]:
                numbers[place] = 0
        last = (is_word[:-1] & ~is_word[1:]).nonzero()[0].tolist()
        closing = [place for place in last if keys[place][-1] not in _STOPS]
        numbers[closing] = look_up([keys[place] for place in closing], _CLOSING)
        return numbers
