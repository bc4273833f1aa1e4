"""The guards that look at where a word stands, and at its capitals."""

from monoise_py.editing.passage import Knowledge, Passage
from monoise_py.lexicon.misspellings import TRUSTED
from monoise_py.lexicon.words import FREQUENCY_STEPS, SHARE_STEPS, Facts
from monoise_py.ranking.choices import Choice
from monoise_py.text.casing import Case, case_of, is_mixed
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import Kind
from monoise_py.text.units import is_measure, is_unit

_HALF = SHARE_STEPS / 2
# For a word that edited text writes both ways. Lower corrects more capitals, and spoils more.
_SURE_OF_CAPITAL = 0.8
# A piece of an unknown word has at most this many characters, and is rarer than this many powers of
# ten in a billion.
_PIECE, _PIECE_FREQUENCY = 4, 5
_LONGEST_QUOTATION = 40  # tokens
_LONGEST_ACRONYM = 5
_SPACED_OUT = 4  # so many lone capitals in a row are one word
_OFTEN = 25  # percent of its uses
_SIZES = ("xs", "s", "m", "l", "xl", "xxl")  # written so in every language
_DOT_CHANCES = (0.05, 0.95)  # no model ranks these, and the word may yet be a name


class ContextGuards:
    def __init__(self, model: Knowledge) -> None:
        self._model = model
        self._language = model.language
        lists = model.language.guard_lists
        self._least_sure = lists.least_sure
        self._cuts_unknown_words = lists.cuts_unknown_words
        self._capitalizes_nouns = lists.capitalizes_nouns

    def _facts(self, key: str) -> Facts:
        """Of a name with an ending, such as ``Chelsea'nin``, those of the name."""
        facts = self._language.lexicon.facts
        return facts(key if facts(key).clean else key.partition("'")[0])

    def is_name(self, passage: Passage, choice: Choice, replacement: str) -> bool:
        """Whether a choice's first word looks like a name or an acronym where it stands."""
        start, end, texts = choice.start, choice.end, passage.texts
        text, before, after = texts[start], texts[start - 1], texts[end]
        if self._cuts_unknown_words:  # a foreign name comes out as a row of short pieces
            return len(text) <= _PIECE and any(self._is_piece(passage, i) for i in (start - 1, end))
        if not text[0].isupper():
            return False
        if len(text) == 1:  # as in W I N T E R
            near = texts[max(0, start - _SPACED_OUT + 1) : start + _SPACED_OUT]
            return b"\1" * _SPACED_OUT in bytes(len(own) == 1 and own.isupper() for own in near)
        key, annotation = passage.keys[start], self._model.annotation
        facts, is_annotated = self._facts(key), annotation.gives(key, replacement)
        if text.isupper():
            if facts.upper > _HALF:  # unlike LOL, it is not much commoner in posts than in news
                return 0 < facts.clean >= facts.noisy - 5
            # Among small letters, only shorthand that could be nothing else is taken for shouting.
            stands_out = before.islower() or (after.islower() and not before.isupper())
            is_shorthand = is_annotated and len(text) > 2 and not facts.standard
            return stands_out and len(text) <= _LONGEST_ACRONYM and not is_shorthand
        if facts.is_name or (before.islower() and after.istitle()):  # met Lil Wayne
            return True
        keeps_capital = self._language.lexicon.facts(replacement).is_name
        is_known = is_annotated or annotation.misspellings.trust(key) >= TRUSTED
        opens_name = after.istitle() and len(after) > 1
        # Where nouns have capitals, only a word that is in use somewhere is taken for a name.
        may_be_noun = self._capitalizes_nouns and not (facts.listed or facts.foreign)
        if (keeps_capital or opens_name) and not (is_known or may_be_noun):
            return True  # a name that looks like another word is no misspelling of it
        # Inside a sentence, a capital is a name's, unless the replacement has one too, or the word
        # is known shorthand that is seldom anything else.
        is_often_meant = annotation.glossary.counts.get(key, {}).get(key, 0) >= _OFTEN
        return (
            passage.kinds[start - 1] is Kind.WORD
            and not keeps_capital
            and (not is_annotated or is_often_meant or (before.islower() and bool(facts.standard)))
        )

    def _is_piece(self, passage: Passage, place: int) -> bool:
        is_rare = self._facts(passage.keys[place]).peak < _PIECE_FREQUENCY * FREQUENCY_STEPS
        return passage.kinds[place] is Kind.WORD and len(passage.texts[place]) <= _PIECE and is_rare

    def is_unit(self, passage: Passage, choice: Choice) -> bool:
        """Whether a word is a unit after a number, or a size. In ``4 u`` the 4 is no number."""
        place, texts = choice.start, passage.texts
        key = passage.keys[place]
        if key[:1].isdigit() and is_measure(key):
            return key[1].isdigit() or key[0] in choice.candidates[choice.winner]
        if texts[place - 1][-1:].isdigit() and passage.kinds[place - 1] is Kind.NUMBER:
            number = passage.choices.get(place - 1)
            is_word = number and number.winner and len(texts[place - 1]) == 1
            stands_out = texts[place].isupper() and texts[place + 1].islower()
            return bool(is_unit(key)) and (not is_word or stands_out)
        return passage.keys[place - 1] == "size" and key in _SIZES

    def is_range_mark(self, passage: Passage, choice: Choice) -> bool:
        """Whether a choice takes in the punctuation of a range or a time."""
        texts, is_mark = passage.texts, self._language.profile.tokenizer.is_range_mark
        for place in range(choice.start, choice.end):
            if not texts[place].isalpha() and passage.kinds[place] is Kind.PUNCTUATION:
                before = "".join(texts[max(0, place - 2) : place])
                if is_mark(before, texts[place], texts[place + 1]):
                    return True
        return False

    def is_guess(self, passage: Passage, choice: Choice, replacement: str) -> bool:
        """Whether the edit misreads a mark or initials, or completes a cut-off post."""
        word, start, texts = choice.candidates[0], choice.start, passage.texts
        if not replacement and len(word) == 1:  # an arm of a face, or the long vowel of a name
            is_long_vowel = word.isalpha() and not self._facts(passage.keys[start - 1]).standard
            return is_long_vowel or Kind.EMOTICON in passage.kinds[start - 1 : start + 2]
        if texts[choice.end] == "…" and len(replacement) > len(word) + 1 > 4:
            return replacement.startswith(word)
        if len(texts[start]) == 2 and texts[start].isupper() and "'" in replacement:
            before = texts[start - 1]
            return passage.kinds[start - 1] is Kind.WORD and before != before.upper()
        return "'" in word and self._is_quoted(passage, start)

    def _is_quoted(self, passage: Passage, place: int) -> bool:
        """Whether the apostrophe at one end of a standard word has a partner in its post."""
        key, texts = passage.keys[place], passage.texts
        if (bare := key.strip("'")) == key or bare not in self._language.lexicon:
            return False
        if key[0] == "'":
            return any(
                t.endswith(tuple("'‘’")) for t in texts[place + 1 : place + _LONGEST_QUOTATION]
            )
        return any(
            t.startswith(tuple("'‘’")) for t in texts[max(0, place - _LONGEST_QUOTATION) : place]
        )

    def keeps_case(self, passage: Passage, choice: Choice) -> bool:
        """Whether a word's case must stay: it opens a sentence, may be a name, or is standard."""
        before, text, after = passage.texts[choice.start - 1 : choice.start + 2]
        facts, written = self._facts(passage.keys[choice.start]), case_of(text)
        is_plain = facts.clean and facts.capitalized + facts.upper <= _HALF
        inside = passage.kinds[choice.start - 1] is Kind.WORD or before == ","
        if choice.case_probability < self._least_sure and not choice.winner:
            return True
        if is_mixed(text):
            return not is_plain and not choice.winner
        if choice.case >= written:
            either_way = inside and facts.clean and facts.capitalized + facts.upper < SHARE_STEPS
            return bool(either_way) and choice.case_probability < _SURE_OF_CAPITAL
        if written is Case.TITLE:
            is_sure = choice.case_probability >= _SURE_OF_CAPITAL  # many surnames are plain words
            return not (is_plain and inside and is_sure) or before.istitle() or after.istitle()
        if before.isupper() or after.isupper():  # shouting
            may_be_acronym = facts.upper > _HALF or not (facts.standard or choice.winner)
            return may_be_acronym or (choice.case is Case.LOWER and facts.is_name)
        return not is_plain

    def missing_dots(self, passage: Passage) -> list[Choice]:
        """Where a shouted word has I for İ: its ``i`` makes a word, and ``ı`` makes none."""
        texts, facts, found = passage.texts, self._language.lexicon.facts, []
        for place, text in enumerate(texts):
            if "I" in text and text.isupper():
                readings = [fold(text.replace("I", "ı")), passage.keys[place]]
                dotless, dotted = map(facts, readings)
                is_shouted = texts[place - 1].isupper() or texts[place + 1].isupper()
                is_native = dotted.foreign < dotted.listed and dotted.upper <= _HALF
                if is_shouted and is_native and dotted.standard and not dotless.standard:
                    found.append(Choice(place, place + 1, readings, _DOT_CHANCES, 1, Case.UPPER))
        return found
