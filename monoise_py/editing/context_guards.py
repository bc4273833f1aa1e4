"""The guards that look at where a word stands, and at its capitals."""

from itertools import takewhile

from monoise_py.features.types import Word
from monoise_py.lexicon.words import FREQUENCY_STEPS, SHARE_STEPS, Facts
from monoise_py.model import Model
from monoise_py.ranking.choices import Choice
from monoise_py.text.casing import Case, case_of, is_mixed
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import Kind
from monoise_py.text.units import is_measure, is_unit

_HALF = SHARE_STEPS / 2
# For a word that edited text writes both ways. Lower corrects more capitals, and spoils more.
_SURE_OF_CAPITAL = 0.8
# A scrap has at most this many characters, and is rarer than this many powers of ten in a billion.
_SCRAP, _SCRAP_FREQUENCY = 4, 5
_LONGEST_QUOTATION = 40  # tokens
_LONGEST_ACRONYM = 5
_SIZES = ("xs", "s", "m", "l", "xl", "xxl")  # written so in every language


class ContextGuards:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._language = model.language

    def _facts(self, word: Word) -> Facts:
        """Of a name with an ending, such as ``Chelsea'nin``, those of the name."""
        facts = self._language.lexicon.facts
        return facts(word.key if facts(word.key).clean else word.key.partition("'")[0])

    def is_name(self, words: list[Word], start: int, end: int, replacement: str) -> bool:
        """Whether the first of these words looks like a name or an acronym where it stands."""
        text, before, after = words[start].text, words[start - 1].text, words[end].text
        if self._language.profile.cuts_unknown_words:  # a foreign name comes out as a row of scraps
            return len(text) <= _SCRAP and any(map(self._is_scrap, (words[start - 1], words[end])))
        if len(text) < 2 or not text[0].isupper():
            return False
        facts = self._facts(words[start])
        is_annotated = replacement in self._model.annotation.counts.get(words[start].key, ())
        if text.isupper():  # unlike LOL, it is not much commoner in posts than in edited text
            if facts.upper > _HALF:
                return 0 < facts.clean >= facts.noisy - 5
            # Among small letters, only shorthand that could be nothing else is taken for shouting.
            stands_out = before.islower() or (after.islower() and not before.isupper())
            is_shorthand = is_annotated and len(text) > 2 and not facts.standard
            return stands_out and len(text) <= _LONGEST_ACRONYM and not is_shorthand
        if facts.is_name or (before.islower() and after.istitle()):  # met Lil Wayne
            return True
        # Inside a sentence, a capital is a name's, unless the replacement has one too, like a
        # German noun, or the gold normalizes the word and capitals do not stand out.
        return (
            words[start - 1].kind is Kind.WORD
            and not self._language.lexicon.facts(replacement).is_name
            and (not is_annotated or (before.islower() and bool(facts.standard)))
        )

    def lacks_dot(self, words: list[Word], place: int) -> bool:
        """Whether a shouted Turkish word has I for İ: its ``i`` makes a word, and ``ı`` none."""
        word, facts = words[place], self._language.lexicon.facts
        if "I" not in word.text or not word.text.isupper() or not self._language.profile.dotted_i:
            return False
        own, dotless = facts(word.key), facts(fold(word.text.replace("I", "ı")))
        is_shouted = words[place - 1].text.isupper() or words[place + 1].text.isupper()
        is_native = own.standard and own.foreign < own.listed and own.upper <= _HALF
        return bool(is_shouted and is_native and not dotless.standard)

    def is_unit(self, words: list[Word], choices: dict[int, Choice], place: int) -> bool:
        """Whether a word is a unit after a number, or a size. In ``4 u`` the 4 is no number."""
        word, before, choice = words[place], words[place - 1], choices[place]
        if is_measure(word.key):
            return word.key[1].isdigit() or word.key[0] in choice.candidates[choice.winner]
        if before.kind is Kind.NUMBER and is_unit(word.key):
            number = choices.get(place - 1)
            is_word = number and number.winner and len(before.text) == 1
            return not is_word or (word.text.isupper() and words[place + 1].text.islower())
        return before.key == "size" and word.key in _SIZES

    def _is_scrap(self, word: Word) -> bool:
        facts = self._facts(word)
        is_rare = max(facts.clean, facts.listed, facts.noisy) < _SCRAP_FREQUENCY * FREQUENCY_STEPS
        return word.kind is Kind.WORD and len(word.text) <= _SCRAP and is_rare

    def is_guess(self, words: list[Word], choice: Choice, replacement: str) -> bool:
        """Whether the edit misreads a quotation mark or initials, or completes a cut-off post."""
        word = choice.candidates[0]
        completes = len(replacement) > len(word) + 1 > 4 and replacement.startswith(word)
        text, before = words[choice.start].text, words[choice.start - 1]
        is_initials = len(text) == 2 and text.isupper() and before.text != before.text.upper()
        return (
            (completes and words[choice.end].text == "…")
            or (is_initials and "'" in replacement and before.kind is Kind.WORD)
            or self._is_quoted(words, choice.start)
        )

    def _is_quoted(self, words: list[Word], place: int) -> bool:
        """Whether the apostrophe at one end of a standard word has a partner in its post."""
        key = words[place].key
        if (bare := key.strip("'")) == key or bare not in self._language.lexicon:
            return False
        opens = key[0] == "'"
        others = (
            words[place + 1 : place + _LONGEST_QUOTATION]
            if opens
            else words[max(0, place - _LONGEST_QUOTATION) : place][::-1]
        )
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
