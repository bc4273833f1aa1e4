"""The words of a user's text that a shorter one in it may stand for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import OSA

from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.text.keys import is_subsequence, skeleton, squeeze

# In powers of ten in a billion. A standard word that is commoner than this is no clipping.
USUAL = 4.75
# Nor is it one if it is longer than this, or if the text has it less than so many times as often as
# the language does, or if the text has it this many times as often as its full form.
_SHORT, _OVERUSED, _MOST_CLIPPED = 5, 10, 20
_FULL_FORMS = 5000


def lacks_vowels(word: str) -> bool:
    return skeleton(squeeze(f"x{word}")) == squeeze(f"x{word}")


class FullForms:
    def __init__(self, counts: Mapping[str, int], language: Language) -> None:
        self._counts, self._total = counts, sum(counts.values())
        self._lexicon, self._endings = language.lexicon, language.affixes[1]
        self._words = defaultdict(list)
        standard = [word for word in counts if word in self._lexicon]
        for word in sorted(standard, key=lambda word: -counts[word])[:_FULL_FORMS]:
            self._words[word[0]].append(word)

    def may_be_short(self, word: str) -> bool:
        """Of a standard word: whether it is short, and the text has it far too often."""
        facts = self._lexicon.facts(word)
        usual = 10 ** (facts.peak / FREQUENCY_STEPS - 9)
        is_overused = self._counts[word] / self._total > _OVERUSED * usual
        return len(word) <= _SHORT and facts.frequency <= USUAL and is_overused

    def of(self, word: str) -> Iterator[str]:
        """The commonest first."""
        is_standard, is_bare = word in self._lexicon, lacks_vowels(word)
        if not word.isalpha() or len(word) < 2 or (is_standard and not self.may_be_short(word)):
            return
        for other in self._words[word[0]]:
            if other.startswith(word):
                rest = other[len(word) :]
                is_derived = (
                    rest.removeprefix(word[-1]) in self._endings
                    or rest in self._endings
                    or (len(rest) > 2 and self._lexicon.facts(rest).frequency > USUAL - 1)
                    or self._counts[word] > _MOST_CLIPPED * self._counts[other]
                )
                if len(rest) > 1 and not (is_standard and is_derived):
                    yield other
            elif (is_bare or not is_standard) and (
                is_subsequence(word, other) or (len(word) > 4 and OSA.distance(word, other) == 1)
            ):
                yield other
