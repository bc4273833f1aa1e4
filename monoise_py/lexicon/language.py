"""A language's resources, each unpacked when it is first needed."""

from collections.abc import Sequence
from functools import cached_property

import kenlm
import numpy as np

from monoise_py.arrays import spread
from monoise_py.lexicon.context_network import Confusions, ContextNetwork
from monoise_py.lexicon.ngrams import load_arpa
from monoise_py.lexicon.profile import Profile, Regional
from monoise_py.lexicon.words import Lexicon
from monoise_py.storage.parts import Parts

ENDING_LENGTHS = (3, 2, 1)
LONGEST_AFFIX, SHORTEST_BASE = 5, 3


class Language:
    def __init__(self, code: str, parts: Parts, profile: Profile) -> None:
        self.code = code
        self.parts = parts
        self.profile = profile

    @cached_property
    def are_regional(self) -> Regional:
        return Regional(self.profile.regional)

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
    def context(self) -> ContextNetwork | None:
        return ContextNetwork.load(self.parts)

    @property
    def confusions(self) -> Confusions:
        """Those of the context network, if there is one."""
        return self.context.confusions if self.context else {}

    @cached_property
    def relies_on_network(self) -> bool:
        return self.profile.relies_on_network and self.context is not None

    @cached_property
    def affixes(self) -> list[dict[str, float]]:
        """Openings and endings, with the log of the number of standard words that each derives."""
        name = "language/affixes.json"
        return self.parts.json(name) if name in self.parts else [{}, {}]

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
        counts = np.append(arrays["counts"], np.uint8(0))  # for an absent word
        return {**arrays, "counts": counts, "starts": counts.cumsum(dtype=np.int32) - counts}

    def neighbours(self, words: Sequence[str]) -> tuple[list[int], list[str], list[float]]:
        """The words that word2vec puts close to these: whose each is, the word, and its cosine."""
        rows, table = self.lexicon.rows(words), self._neighbours
        counts = table["counts"][rows].astype(int)
        found = spread(table["starts"][rows], counts)
        owners = np.arange(len(words)).repeat(counts)
        cosines = table["cosines"][found] / 100
        return owners.tolist(), self.lexicon.words(table["rows"][found]), cosines.tolist()

    def ending(self, word: str) -> list[int]:
        """The usual word class of words that end like this one, and how capitalized they are."""
        for length in ENDING_LENGTHS:
            if found := self._endings.get(word[-length:]):
                return found
        return [0, 0]

    def word_class(self, word: str) -> int:
        return self.lexicon.facts(word).word_class or self.ending(word)[0]
