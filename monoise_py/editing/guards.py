"""The edits that are never made by default, whatever the gold data taught."""

import re
from string import ascii_lowercase

from monoise_py.candidates.annotation import Annotation
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import Regional, resolve
from monoise_py.lexicon.words import FREQUENCY_STEPS, Facts
from monoise_py.text.keys import shorten_runs, squeeze, unaccent

_COMMON_ABROAD = 4 * FREQUENCY_STEPS  # ten times in a million words, as lol is in English
_MOSTLY_RUDE = 80  # shorthand that is an obscenity in this percentage of its uses is not harmless


def _any_of(patterns: list[str], whole_words: bool) -> re.Pattern[str]:
    either = "|".join(patterns) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)" if whole_words else either)


def _is_drawn_out(word: str, replacement: str) -> bool:
    return shorten_runs(word) != word and squeeze(word) == squeeze(replacement)


class Guards:
    """All words here are folded, and the tokens of a span are joined by spaces."""

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._language, self._annotation = language, annotation
        self._lists = lists = language.guard_lists
        self._are_regional = Regional(lists.regional)
        is_spaced = bool(language.profile.tokenizer.joint)
        self.slurs = _any_of(lists.slurs, is_spaced)
        self.obscenities = _any_of(lists.obscenities, is_spaced)
        self._own = resolve(lists.guard) if lists.guard else None

    def brings_slur(self, word: str, replacement: str) -> bool:
        return not set(self.slurs.findall(replacement)) <= set(self.slurs.findall(word))

    def forbid(self, word: str, replacement: str, is_name: bool) -> bool:
        facts = self._language.lexicon.facts(word)
        return (
            self.brings_slur(word, replacement)
            or self._brings_obscenity(word, replacement, facts)
            or (is_name and not self._respells(word, replacement))
            or self._strips_marks(word, replacement, facts)
            or self._are_regional(word, replacement)
            or (not self._lists.edits_punctuation and self._loses_text(word, replacement))
            or bool(self._own and self._own(word, replacement, facts))
        )

    @staticmethod
    def _respells(word: str, replacement: str) -> bool:
        """Whether the edit only adds accents or an apostrophe, or shortens drawn-out letters."""
        stem, other = word.partition("'")[0], replacement.partition("'")[0]
        gains_marks = stem.isascii() and (stem != other or "'" not in word)
        is_marked = gains_marks and unaccent(word) == unaccent(replacement)
        return is_marked or _is_drawn_out(word, replacement)

    def _brings_obscenity(self, word: str, replacement: str, facts: Facts) -> bool:
        if not self.obscenities.search(replacement) or self.obscenities.search(word):
            return False
        if readings := self._annotation.glossary.counts.get(word):
            return readings.get(replacement, 0) < _MOSTLY_RUDE
        # Dictionaries list most pairs of letters as abbreviations, so those must be in real use.
        harmless = facts.standard and (len(word) != 2 or facts.clean + 2 >= facts.noisy)
        if len(word) > 2 and not harmless:  # in edited text, foreign, or short of a decent word
            lexicon = self._language.lexicon
            whole = (word.rstrip("'") + letter for letter in ascii_lowercase)
            is_foreign = facts.foreign >= _COMMON_ABROAD
            harmless = (
                facts.clean > 0
                or is_foreign
                or any(w in lexicon and not self.obscenities.search(w) for w in whole)
            )
        annotated = self._annotation.gives(word, replacement)
        return bool(harmless) or not (annotated or _is_drawn_out(word, replacement))

    def _strips_marks(self, word: str, replacement: str, facts: Facts) -> bool:
        """Whether the edit only takes away hyphens, apostrophes, or a standard word's accents."""
        bare = unaccent(word) if facts.standard else re.sub("['-]", "", word)
        if bare == word or bare != replacement.replace(" ", ""):
            return False
        network = self._language.context  # which can tell it's from its
        return not (network and replacement in network.confusions.get(word, ()))

    @staticmethod
    def _loses_text(word: str, replacement: str) -> bool:
        """A deletion of a word, a part or a number, or a change to punctuation or quotation."""
        tokens = word.split(" ")
        numbers = re.findall(r"\d\d+", word)
        return (
            not any(map(str.isalnum, replacement))
            or not all(any(map(str.isalnum, token)) for token in tokens)
            # An apostrophe at either end is a quotation mark, unless it stood for letters.
            or (word[0] == "'" and replacement[0] == word[1:2])
            or (word[-1] == "'" and replacement[-1] == word[-2:-1])
            or not all(number in replacement for number in numbers)
            or replacement in (word.strip("0123456789"), *word.split("-"))
        )
