"""How a replacement is written: in the writer's case, or in its own standard one."""

import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import SHARE_STEPS
from monoise_py.text.casing import Case, case_of, in_case
from monoise_py.text.keys import drop_accents, fold, unaccent

_ACRONYM = 3  # with its ending


class Speller:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.spell = lru_cache(10_000)(self._spell)
        self._standard = lru_cache(10_000)(self._standard_form)

    def _standard_form(self, word: str) -> str:
        """``i'm`` -> ``I'm``, ``london`` -> ``London``, ``usa`` -> ``USA``."""
        facts = self._language.lexicon.facts(word)
        if facts.upper >= SHARE_STEPS - 1:
            return self._cased(word, Case.UPPER)
        return self._cased(word, Case.TITLE) if facts.is_name else word

    def _cased(self, text: str, case: Case) -> str:
        dotted = self._language.profile.dotted_i
        if dotted and "+" in self._language.code:
            facts = self._language.lexicon.facts(text.partition(" ")[0])
            dotted = facts.foreign <= facts.listed
        return in_case(text, case, dotted)

    def _spell(self, written: str, folded: str, case: Case, writers_case: Case) -> str:
        """``folded`` in place of ``written``. A case other than WRITTEN overrules the writer's."""
        if case is Case.WRITTEN and folded == fold(written):
            return written
        words = folded.split(" ")
        if case is Case.WRITTEN:
            # Where only spaces were missing, the writer has already chosen a small i.
            is_split = len(words) > 1 and unaccent("".join(words)) == unaccent(fold(written))
            forms = (w if is_split and w[1:2] in "'" else self._standard(w) for w in words)
            text = self._cased(" ".join(forms), writers_case)
        else:
            text = " ".join([self._cased(words[0], case), *map(self._standard, words[1:])])
        if written[1:] != written[1:].lower() and not written.isupper() and case is not Case.LOWER:
            text = self._with_inner_capitals(text, written)
        return text.replace("'", "’") if "’" in written else text

    def _with_inner_capitals(self, text: str, written: str) -> str:
        """``Baden-Württemberg``, ``dell'Università`` and ``FN's`` keep those that they had."""
        written, letters = unicodedata.normalize("NFC", written), list(text)
        is_slip = written[:2].isupper() and written[2:].islower() and len(written) > _ACRONYM
        if is_slip or not any(mark in text for mark in "-'"):  # as in THier and pLz
            return text
        for edit in Levenshtein.opcodes(drop_accents(fold(written)), drop_accents(fold(text))):
            pairs = zip(
                range(edit.src_start, edit.src_end),
                range(edit.dest_start, edit.dest_end),
                strict=False,
            )
            for source, target in pairs if edit.tag == "equal" else ():
                if written[source : source + 1].isupper() and target < len(letters):
                    letters[target] = self._cased(letters[target], Case.UPPER)
        return "".join(letters)


def writers_case(written: str, replacement: str, before: str, after: str, opens: bool) -> Case:
    """The case for a replacement to take, given its neighbours and if it ``opens`` a sentence."""
    if written.lower() == written and not written.isdigit():
        return Case.LOWER
    letters, case = sum(map(str.isalpha, written)), case_of(written)
    shown = {case_of(word) for word in (before, after) if len(word) > 1 and word.isalpha()}
    # A lone capital or an acronym is no sign of shouting, so there the neighbours decide.
    is_acronym = case is Case.UPPER and letters <= replacement.count(" ") + 2 and " " in replacement
    if letters > 1 and not is_acronym:
        return case
    if shown == {Case.UPPER}:
        return Case.UPPER
    if written.isdigit():
        return Case.LOWER
    return Case.TITLE if opens or (shown == {Case.TITLE} and letters == 1) else Case.LOWER
