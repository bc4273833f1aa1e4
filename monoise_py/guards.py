"""The edits that are never made by default, whatever the gold data taught."""

import re
from collections.abc import Callable, Container
from itertools import takewhile
from string import ascii_lowercase

from monoise_py.language.lexicon import SHARE_STEPS, Facts
from monoise_py.language.profile import resolve
from monoise_py.language.resources import Language
from monoise_py.ranking.choices import Choice
from monoise_py.ranking.words import Word
from monoise_py.text.casing import Case, case_of, is_mixed
from monoise_py.text.spelling import shorten_runs, squeeze, unaccent
from monoise_py.text.tokenizer import Kind

_HALF = SHARE_STEPS / 2
# For a word that edited text writes both ways. Lower corrects more capitals, and spoils more.
_SURE_OF_CAPITAL = 0.8
_SCRAP = 4  # characters


def _any_of(patterns: list[str], whole_words: bool) -> re.Pattern[str]:
    either = "|".join(patterns) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)" if whole_words else either)


class Guards:
    """All words here are folded, and the tokens of a span are joined by spaces."""

    def __init__(
        self, language: Language, annotated: Callable[[str], Container[str] | None]
    ) -> None:
        self._language = language
        self._annotated = annotated  # a word's replacements in the gold
        self._profile = profile = language.profile
        self.slurs = _any_of(profile.slurs, not profile.segmenter)
        self.obscenities = _any_of(profile.obscenities, not profile.segmenter)
        self._own = resolve(profile.guard) if profile.guard else None

    def forbid(self, word: str, replacement: str, is_name: bool) -> bool:
        facts = self._language.lexicon.facts(word)
        return (
            not set(self.slurs.findall(replacement)) <= set(self.slurs.findall(word))
            or self._brings_obscenity(word, replacement, facts)
            or (is_name and not self._respells(word, replacement))
            or self._strips_marks(word, replacement, facts)
            or self._profile.are_regional(word, replacement)
            or (not self._profile.edits_punctuation and self._loses_text(word, replacement))
            or bool(self._own and self._own(word, replacement, facts))
        )

    def _facts(self, word: Word) -> Facts:
        """Of a name with an ending, such as ``Chelsea'nin``, those of the name."""
        facts = self._language.lexicon.facts
        return facts(word.key if facts(word.key).clean else word.key.partition("'")[0])

    def is_name(self, words: list[Word], start: int, end: int, replacement: str) -> bool:
        """Whether the first of these words looks like a name or an acronym where it stands."""
        text, before, after = words[start].text, words[start - 1].text, words[end].text
        if self._profile.cuts_unknown_words:  # a foreign name comes out as a row of scraps
            return len(text) <= _SCRAP and any(map(self._is_scrap, (words[start - 1], words[end])))
        if len(text) < 2 or not text[0].isupper():
            return False
        facts = self._facts(words[start])
        if text.isupper():  # unlike LOL, it is not much commoner in posts than in edited text
            return facts.upper > _HALF and 0 < facts.clean >= facts.noisy - 5
        if facts.is_name or (before.islower() and after.istitle()):  # met Lil Wayne
            return True
        # Inside a sentence, a capital on a word that nobody has normalized is a name's, unless the
        # replacement has one too, like a German noun.
        return (
            words[start - 1].kind is Kind.WORD
            and not self._annotated(words[start].key)
            and not self._language.lexicon.facts(replacement).is_name
        )

    def _is_scrap(self, word: Word) -> bool:
        return (
            word.kind is Kind.WORD and len(word.text) <= _SCRAP and self._facts(word).frequency < 5
        )

    def is_quoted(self, words: list[Word], place: int) -> bool:
        """Whether the apostrophe at one end of a standard word has a partner in its post."""
        key = words[place].key
        if (bare := key.strip("'")) == key or bare not in self._language.lexicon:
            return False
        opens = key[0] == "'"
        others = words[place + 1 : place + 40] if opens else words[max(0, place - 40) : place][::-1]
        in_post = takewhile(lambda word: word.text, others)
        return any(word.text[-opens] in "'‘’" for word in in_post)

    def keeps_case(self, words: list[Word], choice: Choice) -> bool:
        """Whether a word's case must stay: it opens a sentence, may be a name, or is standard."""
        word, before, after = (words[choice.start + step] for step in (0, -1, 1))
        facts, written = self._facts(word), case_of(word.text)
        is_plain = facts.clean and facts.capitalized + facts.upper <= _HALF
        inside = before.kind is Kind.WORD or before.text == ","
        if is_mixed(word.text):
            return not is_plain and not choice.winner
        if choice.case >= written:
            either_way = inside and facts.clean and facts.capitalized + facts.upper < SHARE_STEPS
            return bool(either_way) and choice.case_probability < _SURE_OF_CAPITAL
        if written is Case.TITLE:
            return not (is_plain and inside) or before.text.istitle() or after.text.istitle()
        if before.text.isupper() or after.text.isupper():  # shouting
            return facts.upper > _HALF or (choice.case is Case.LOWER and facts.is_name)
        return not is_plain

    @staticmethod
    def _respells(word: str, replacement: str) -> bool:
        """Whether the edit only adds accents or an apostrophe, or shortens drawn-out letters."""
        is_drawn_out = shorten_runs(word) != word and squeeze(word) == squeeze(replacement)
        stem, other = word.partition("'")[0], replacement.partition("'")[0]
        gains_marks = stem.isascii() and (stem != other or "'" not in word)
        return is_drawn_out or (gains_marks and unaccent(word) == unaccent(replacement))

    def _brings_obscenity(self, word: str, replacement: str, facts: Facts) -> bool:
        if not self.obscenities.search(replacement) or self.obscenities.search(word):
            return False
        # Dictionaries list most pairs of letters as abbreviations, so those must be in real use.
        harmless = facts.standard and (len(word) != 2 or facts.clean + 2 >= facts.noisy)
        if len(word) > 2 and not harmless:  # in edited text, or a letter short of a decent word
            lexicon = self._language.lexicon
            whole = (word.rstrip("'") + letter for letter in ascii_lowercase)
            harmless = facts.clean > 0 or any(
                w in lexicon and not self.obscenities.search(w) for w in whole
            )
        annotated = replacement in (self._annotated(word) or ())
        drawn_out = shorten_runs(word) != word and squeeze(word) == squeeze(replacement)
        return bool(harmless) or not (annotated or drawn_out)

    @staticmethod
    def _strips_marks(word: str, replacement: str, facts: Facts) -> bool:
        """Whether the edit only takes away hyphens, apostrophes, or a standard word's accents."""
        bare = unaccent(word) if facts.standard else re.sub("['-]", "", word)
        return bare != word and bare == replacement.replace(" ", "")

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
