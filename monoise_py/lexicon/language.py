"""A language's resources, each unpacked when it is first needed."""

from functools import cached_property

import kenlm
import numpy as np

from monoise_py.lexicon.ngrams import load_arpa
from monoise_py.lexicon.profile import Profile, load_profile
from monoise_py.lexicon.words import Lexicon
from monoise_py.storage.parts import Parts

ENDING_LENGTHS = (3, 2, 1)


class Language:
    def __init__(self, code: str, parts: Parts) -> None:
        self.code = code
        self.parts = parts

    @cached_property
    def profile(self) -> Profile:
        return load_profile(self.code)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.parts)

    @cached_property
    def clean(self) -> kenlm.Model:
        return load_arpa(self.parts.get("language/clean.arpa"))

    @cached_property
    def noisy(self) -> kenlm.Model:
        return load_arpa(self.parts.get("language/noisy.arpa"))

    @cached_property
    def characters(self) -> kenlm.Model:
        """A model of standard spellings, in which a word is a sentence of characters."""
        return load_arpa(self.parts.get("language/characters.arpa"))

    @cached_property
    def class_affinity(self) -> np.ndarray:
        """Pointwise mutual information of each word class with the one that follows it."""
        return self.parts.arrays("language/classes.npz")["affinity"].astype(np.float32)

    @cached_property
    def _endings(self) -> dict[str, list[int]]:
        return self.parts.json("language/endings.json")

    @cached_property
    def _neighbours(self) -> dict[str, np.ndarray]:
        arrays = self.parts.arrays("language/neighbours.npz")
        return {**arrays, "ends": np.cumsum(arrays["counts"], dtype=np.int32)}

    def neighbours(self, word: str) -> list[tuple[str, float]]:
        """Words that word2vec puts close to this one, with their cosines."""
        row, table = self.lexicon.row(word), self._neighbours
        if row is None or not table["counts"][row]:
            return []
        end = int(table["ends"][row])
        found = slice(end - int(table["counts"][row]), end)
        pairs = zip(table["rows"][found].tolist(), table["cosines"][found].tolist(), strict=True)
        return [(self.lexicon.words[other], cosine / 100) for other, cosine in pairs]

    def ending(self, word: str) -> list[int]:
        """The usual word class of words that end like this one, and how capitalized they are."""
        for length in ENDING_LENGTHS:
            if found := self._endings.get(word[-length:]):
                return found
        return [0, 0]

    def word_class(self, word: str) -> int:
        return self.lexicon.facts(word).word_class or self.ending(word)[0]
