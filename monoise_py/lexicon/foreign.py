"""Recognizing a post in another language, by naive Bayes on word frequencies."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path
from zlib import crc32

import numpy as np

from monoise_py.arrays import spread
from monoise_py.lexicon.words import FREQUENCY_STEPS, Lexicon
from monoise_py.text.keys import unaccent

TABLE = Path(__file__).with_name("frequencies.npz")  # from scripts/build_word_frequencies.py

# In powers of ten. A word that a list lacks counts as this frequent in a billion.
UNLISTED = 2
# No one word, such as a name or a loan, speaks for or against a language by more than this.
MOST_EVIDENCE = 4
# Another language must be this much likelier. Less spares more foreign posts, and leaves more short
# posts of the model's own language as they are.
MARGIN = 3
# After a dot, a word this much likelier at home than in English is no extension or attribute.
_NATIVE = 1.5
# A language without a list is at home in the listed one that holds this share of its gold, if any.
_KINSHIP = 0.3
LISTS = {"sh": ["hr", "sr"]}  # where the table has several for one of wordfreq's languages


def word_hashes(words: Sequence[str]) -> np.ndarray:
    """Without accents, which posts often leave out."""
    bare = unaccent("\n".join(words)).encode("utf-8", "surrogatepass").split(b"\n")
    return np.fromiter(map(crc32, bare), np.uint32, len(words))


class Frequencies:
    """The common words of some forty languages."""

    def __init__(self) -> None:
        with np.load(TABLE) as arrays:
            self.codes: list[str] = arrays["codes"].tolist()
            self._keys = arrays["steps"].T.copy().view("<u4").cumsum(dtype=np.uint32)
            self._languages, self._frequencies = arrays["languages"], arrays["frequencies"]

    def of(self, words: Sequence[str]) -> np.ndarray:
        """A row for each word and a column for each language, in the lexicon's steps."""
        keys = word_hashes(words)
        starts = self._keys.searchsorted(keys)
        sizes = self._keys.searchsorted(keys, "right") - starts
        rows = np.arange(len(words)).repeat(sizes)
        entries = spread(starts, sizes)
        table = np.zeros((len(words), len(self.codes)), np.int8)
        table[rows, self._languages[entries]] = self._frequencies[entries]
        return table


word_frequencies = cache(Frequencies)


class ForeignEvidence:
    """What words say for each other language, against the model's own.

    The model's own text and gold speak for its slang, which no list has.
    """

    def __init__(
        self, codes: Sequence[str], lexicon: Lexicon, gold: Mapping[str, Mapping[str, int]]
    ) -> None:
        self._codes, self._lexicon = codes, lexicon
        self._gold = {word: sum(forms.values()) for word, forms in gold.items()}
        self._gold_tokens = sum(self._gold.values())

    @cached_property
    def _own_columns(self) -> list[int]:
        listed = word_frequencies().codes
        codes = [own for code in self._codes for own in LISTS.get(code, [code])]
        if columns := [listed.index(code) for code in codes if code in listed]:
            return columns
        table, counts = word_frequencies().of(list(self._gold)), np.array(list(self._gold.values()))
        nearest = int((counts @ table).argmax())
        return [nearest] * bool(counts @ (table[:, nearest] > 0) > _KINSHIP * self._gold_tokens)

    def of(self, words: Sequence[str]) -> np.ndarray:
        """A row for each folded word. Summed over a post, the rows go to ``is_foreign``."""
        floor, most = UNLISTED * FREQUENCY_STEPS, MOST_EVIDENCE * FREQUENCY_STEPS
        table = np.maximum(word_frequencies().of(words), floor)
        counts = np.fromiter(map(self._gold.get, words, repeat(0)), float)
        in_gold = np.log10(np.maximum(1, 1e9 * (counts - 0.9) / (self._gold_tokens or 1)))
        in_text = self._lexicon.peaks(words)[:, None]
        own = np.hstack([table[:, self._own_columns], in_text, FREQUENCY_STEPS * in_gold[:, None]])
        return (table - own.max(axis=1, initial=floor).astype(np.int8)[:, None]).clip(-most, most)

    def lacks_space(self, before: str, after: str) -> bool:
        """Whether a dot between two words is no part of a file name or of code, which are English.

        The word after it is far likelier in the model's language, and the other is no less likely.
        """
        first, second = self.of([before, after])[:, word_frequencies().codes.index("en")].tolist()
        return first <= 0 and second <= -_NATIVE * FREQUENCY_STEPS


def is_foreign(totals: np.ndarray) -> np.ndarray:
    return totals.max(axis=-1) >= MARGIN * FREQUENCY_STEPS
