"""What a token, its neighbours and the rest of its post look like."""

import numpy as np

from monoise_py.arrays import spread
from monoise_py.features.columns import Columns
from monoise_py.features.types import Batch, TypeTable
from monoise_py.lexicon.words import Facts, Lexicon
from monoise_py.text.casing import is_mixed
from monoise_py.text.tokenizer import EDITABLE, Kind

_STOPS = ".!?。！？…"
# ``noise`` is the chance that the token needs a change, which its shortlist gives.
_OF_WORDS = ("is_word", "capitalized", "upper", "mixed", "noise", "foreign", "accented", "unknown")
# It is ``bare`` if its likeliest reading is the same with accents.
# A standard word is ``casual`` if it is far commoner in posts than in edited text, or ``formal``.
_OF_POSTS = (*_OF_WORDS, "social", "casual", "formal", "bare")
_TRAITS = (*_OF_POSTS, "stop", "edge")
_IS_WORD, _IS_SOCIAL = map(_TRAITS.index, ("is_word", "social"))
_FROM_SHORTLIST = [_TRAITS.index("noise"), _TRAITS.index("bare")]
_NAMES = (
    *(f"{at}_{name}" for at in ("token", "left", "right") for name in _TRAITS),
    *(f"post_{name}" for name in _OF_POSTS),
)


def _only(trait: str) -> bytes:
    return bytes(name == trait for name in _TRAITS)


_EDGE, _STOP = _only("edge"), _only("stop")
_OTHERS = {kind: _only("" if kind in {*EDITABLE, Kind.OTHER} else "social") for kind in Kind}
_WORD, _PUNCTUATION = Kind.WORD, Kind.PUNCTUATION


def _traits(text: str, kind: Kind, key: str, facts: Facts) -> bytes:
    if kind is not _WORD:
        is_stop = kind is _PUNCTUATION and text[-1] in _STOPS
        return _STOP if is_stop else _OTHERS[kind] if text else _EDGE
    capitalized = upper = mixed = False
    if not text.islower():
        upper, mixed = len(text) > 1 and text.isupper(), is_mixed(text)
        capitalized = not upper and text[0].isupper()
    foreign = facts.foreign - 2 > facts.listed and facts.foreign - 2 > facts.clean
    accented, unknown = not key.isascii(), not facts.standard
    lead = facts.noisy - facts.clean
    casual, formal = (0, 0) if unknown else (lead > 1, lead < -1)
    return bytes(
        (1, capitalized, upper, mixed, 0, foreign, accented, unknown, 0, casual, formal, 0, 0, 0)
    )


class Traits:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def _describe(self, types: TypeTable, numbers: list[int]) -> np.ndarray:
        texts, kinds = map(types.texts.__getitem__, numbers), map(types.kinds.__getitem__, numbers)
        keys = list(map(types.keys.__getitem__, numbers))
        rows = b"".join(map(_traits, texts, kinds, keys, self._lexicon.all_facts(keys)))
        return np.frombuffer(rows, np.uint8).reshape(len(numbers), -1)

    def around(
        self, batch: Batch, starts: np.ndarray, ends: np.ndarray, of_row: np.ndarray
    ) -> Columns:
        """``of_row`` has each row's stretch of tokens. Only their passages are described."""
        edges = batch.edges()
        lasts = edges.searchsorted(starts)
        needed = np.bincount(lasts).nonzero()[0]
        firsts = edges[needed - 1]
        sizes = edges[needed] - firsts + 1
        places = spread(firsts, sizes)
        traits = batch.types.described(self._describe, batch.numbers[places]).astype(np.float32)
        traits[:, _FROM_SHORTLIST] = batch.noise.take(batch.shortlists[places], 0)

        own = places.searchsorted(starts)
        near = traits.take(np.array([own, own - 1, own + ends - starts]), 0)
        totals = np.add.reduceat(traits, sizes.cumsum() - sizes, dtype=float)
        rest = (totals.take(needed.searchsorted(lasts), 0) - near[0])[:, : len(_OF_POSTS)]
        words = rest[:, _IS_WORD]
        shares = np.sqrt(
            np.abs(np.rint(rest * 100) / 100) / (words + rest[:, _IS_SOCIAL] + 2)[:, None]
        )
        shares[:, _IS_WORD] = np.log1p(np.minimum(words, 40))
        return {_NAMES: np.concatenate([*near, shares], axis=1).take(of_row, 0)}
