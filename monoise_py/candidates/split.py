from collections.abc import Iterator
from functools import cached_property

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.language import Language
from monoise_py.text.keys import unaccent

LIMIT = 3
_WORDS_IN_THREES = 1500  # three-way splits are sought among the commonest words only


class Split:
    """Words written as one, each perhaps non-standard itself: ``luvu`` -> ``love you``."""

    name = "split"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._language = language
        self._annotation = annotation

    @cached_property
    def _forms(self) -> dict[str, str]:
        """What each possible part is most likely normalized to."""
        common = self._language.lexicon.common
        accented = [word for word in reversed(common) if not word.isascii()]
        forms = dict(zip(unaccent("\n".join(accented)).split("\n"), accented, strict=False))
        forms.update(zip(common, common, strict=True))
        for word, golds in self._annotation.pooled.items():
            if word.isalpha() and (gold := max(golds, key=golds.__getitem__)):
                forms[word] = gold
        return forms

    @cached_property
    def _commonest(self) -> frozenset[str]:
        return frozenset(self._language.lexicon.common[:_WORDS_IN_THREES])

    def propose(self, word: str) -> Iterator[Candidate]:
        forms, commonest = self._forms, self._commonest
        splits: list[str] = []
        for cut in range(1, len(word)):
            left, right = word[:cut], word[cut:]
            if left in forms and right in forms:
                others = self._annotation.pooled.get(right, ())
                splits.append(f"{left} {right}")
                splits += (f"{forms[left]} {end}" for end in (forms[right], *others) if end)
            elif left in commonest:
                splits += (
                    f"{left} {right[:second]} {right[second:]}"
                    for second in range(2, len(right) - 1)
                    if right[:second] in commonest and right[second:] in commonest
                )
        score = self._language.clean.score
        for fit, text in sorted(
            {(score(text, False, False), text) for text in splits}, reverse=True
        )[:LIMIT]:
            yield Candidate(text, fit / 4)
