"""Synthetic noise, put into careful sentences. It teaches that a misspelling is to be mended."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase

from monoise_py.candidates.annotation import SPAN
from monoise_py.lexicon.context_network import DIGIT, LETTER
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.text.casing import case_of, in_case
from monoise_py.text.gold import Post
from monoise_py.text.keyboard import NEIGHBOURS
from monoise_py.text.keys import DIGRAPHS, drop_accents, fold, unaccent
from monoise_py.training.evidence import Evidence
from monoise_py.training.spans import halves

# The share of a sentence's words that get noise, of which one is drawn. More makes the model bolder
# with names and rare words.
RATES = (0.02, 0.05, 0.1, 0.2)
# The weight of each kind. A word that has no listed misspelling gets a slip in its place.
KINDS: Mapping[str, float] = {"listed": 46, "slip": 30, "together": 8, "apart": 10, "drawn out": 5}
# Where no spaces show the words, the segmenter decides what a slip does to them.
KINDS_WITHOUT_SPACES: Mapping[str, float] = {"drawn out": 1, "none": 9}
# The share of the sentences that lose all their accents.
WITHOUT_ACCENTS = 0.25
# From this rate on, a sentence also has confused words, this many times as often as posts do.
_CARELESS_RATE, _CONFUSED_MORE = 0.1, 4
_TWO_SLIPS = 0.25
_COINED = 0.008
# The share of the sentences that have shorthand, and in them, of the words that can be shortened.
TEXTING, _SHORTENED = 0.1, 0.3
# A slip that gives another word is kept if that is this many powers of ten rarer.
_REAL_WORD_GAP = 0.75
_SWAPPED = 0.8
_SHORTEST_CLIPPED = 4
_CLIPPED_WORD = 3.75  # a standard word that is as common as this is no clipping of another
_COMMON_IN_CLEAN = 4 * FREQUENCY_STEPS


class Noise:
    def __init__(
        self,
        language: Language,
        evidence: Evidence,
        kinds: Mapping[str, float],
        chance: random.Random,
        least_shortened: float = 0,
    ) -> None:
        """A careless writer puts ambiguous shorthand for at least that share of its word's uses."""
        self._least_shortened = least_shortened
        self._lexicon, self._kinds, self._chance = language.lexicon, kinds, chance
        self._host = language.host
        common = language.lexicon.common[:2000]
        self._alphabet = "".join(filter(str.isalpha, common))
        self._ways: list[Callable[[str], str]] = []
        if sum(drop_accents(word) != word for word in common) > len(common) / 50:
            self._ways = [drop_accents, drop_accents, self._with_apostrophe]
            self._ways += [_with_digraphs] * 2 * any(map(self._alphabet.__contains__, "äæå"))
        self._split = language.profile.tokenizer.split
        self._readings, self._lists = evidence.glossary.readings, evidence.listed
        # A very short opening that is a word, such as "in", is more often one run together.
        openings = language.affixes[0].items()
        self._openings = {
            a: n for a, n in openings if len(a) > 2 or language.lexicon.facts(a).frequency < 6
        }
        lexicon = language.lexicon
        is_foreign = (lexicon.column("foreign") > lexicon.column("listed")) & (
            lexicon.column("standard") == 0
        )
        self._foreign = [
            word
            for word in lexicon.words(is_foreign.nonzero()[0])
            if len(word) > 3 and word not in self._readings and not lexicon.facts(word).is_name
        ]
        self._listed: dict[str, list[str]] = defaultdict(list)
        self._shorthand: dict[str, list[str]] = defaultdict(list)
        for wrong, (word, trust) in evidence.listed.items():
            self._listed[word] += [wrong] * min(trust, 4)
        for form, readings in self._readings.items():
            for text, percentage in readings.items():
                if text != form and percentage > 50:
                    self._shorthand[text].append(form)
        self._halves = {pair.replace(SPAN, ""): pair for pair in halves(language)}
        self._confused: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for word, shares in language.confusions.items():
            own = self._lexicon.facts(word)
            for text, share in shares.items():
                # Of a rarer word, the sentences have no right uses to set against these.
                if text != word and (own.clean >= _COMMON_IN_CLEAN or share > 0.5):
                    lead = (own.noisy - self._lexicon.facts(text).noisy) / FREQUENCY_STEPS
                    self._confused[text].append((word, share * 10**lead))

    def _with_apostrophe(self, word: str) -> str:
        """For a last accent, if that is a word of the language: ``perche'``."""
        bare = drop_accents(word)
        is_marked = bare[-1:] != word[-1:] and self._split(f"{bare}'") == [f"{bare}'"]
        return bare + "'" * is_marked

    def keyboard(self) -> Callable[[str], str] | None:
        """Now and then, how a writer who has no keys for accents spells each word."""
        has_none = self._ways and self._chance.random() < WITHOUT_ACCENTS
        return self._chance.choice(self._ways) if has_none else None

    def added(self, words: Sequence[str]) -> Post:
        chance, post, place = self._chance, Post(), 0
        rate, is_texting = chance.choice(RATES), chance.random() < TEXTING
        # Only a writer who misspells much, or writes shorthand, also puts one word for another.
        is_cased = 2 * sum(map(str.islower, words)) > len(words)
        boost = _CONFUSED_MORE * (rate >= _CARELESS_RATE or is_texting)
        while place < len(words):
            ahead = [fold(word) for word in words[place : place + 4]]
            wrong, size = self.confusion(ahead[0], boost, is_texting), 1
            if is_texting and not wrong:
                wrong, size = self._shortened(ahead)
            if not wrong and chance.random() < rate * min(len(words[place]), 9) / 5:
                wrong, size = self._noisy(ahead)
                # A name that is spelled otherwise is another name.
                is_name = place and is_cased and not words[place].islower()
                if (is_name and wrong not in self._lists) or (wrong in self._lexicon and not boost):
                    wrong, size = "", 1
            norm = " ".join(words[place : place + size])
            first, *others = (in_case(wrong, case_of(words[place])) or norm).split(SPAN)
            post.add(first, norm)
            for other in others:
                post.add(other, "")
            place += size
        return post

    def coined(self, word: str) -> str:
        """Now and then a word to leave: a foreign one, or one made of this, as ``reinjected``."""
        if self._foreign and len(word) > 5 and word.islower() and self._chance.random() < _COINED:
            return self._chance.choice(self._foreign)
        if self._openings and len(word) > 5 and word.islower() and self._chance.random() < _COINED:
            weights = [10**score for score in self._openings.values()]
            new = self._chance.choices(list(self._openings), weights)[0] + word
            return new if word in self._lexicon and new not in self._lists else word
        return word

    def confusion(self, word: str, boost: float, is_texting: bool = False) -> str:
        for wrong, usual in self._confused.get(word, ()):
            # A letter or digit is a word only among other shorthand.
            rate = usual * (is_texting / TEXTING if len(wrong) == 1 else boost)
            if boost and wrong in self._readings:
                rate = max(rate, self._least_shortened * self._readings[wrong].get(word, 0) / 100)
            if self._chance.random() < min(rate, 0.5):
                return wrong
        return ""

    def _shortened(self, words: list[str]) -> tuple[str, int]:
        for size in range(len(words), 0, -1):
            forms = self._shorthand.get(" ".join(words[:size]))
            if forms and self._chance.random() < _SHORTENED:
                return self._chance.choice(forms), size
        return "", 1

    def _noisy(self, words: list[str]) -> tuple[str, int]:
        """What is written for the first of some words, or for several, and for how many."""
        chance, word, size = self._chance, words[0], 1
        (kind,) = chance.choices(list(self._kinds), list(self._kinds.values()))
        if kind == "none" or not (word in self._lexicon or self._host(word) in self._lexicon):
            return "", 1
        if kind == "apart" and word in self._halves:
            return self._halves[word], 1
        if kind == "together":
            size = chance.choice((2, 2, 2, 3, 3, 4))
            if not all(own in self._lexicon for own in words[:size]) or len(words) < size:
                return "", 1
            wrong = "".join(words[:size]).replace("'", "")
        elif kind == "drawn out":
            place = chance.choice([len(word) - 1, chance.randrange(len(word))])
            wrong = word[:place] + word[place] * chance.randint(1, 4) + word[place:]
        elif kind == "clipped":
            wrong = clipped(word, chance)
            if wrong in self._lexicon and self._lexicon.facts(wrong).frequency >= _CLIPPED_WORD:
                return "", 1
        elif kind == "listed" and word in self._listed:
            return chance.choice(self._listed[word]), 1
        else:
            wrong = slip(word, self._alphabet, chance) if len(word) > 2 else word
            if len(word) > 6 and chance.random() < _TWO_SLIPS:
                wrong = slip(wrong, self._alphabet, chance)
        own, meant = self._lexicon.facts(wrong), self._lexicon.facts(word)
        is_other_word = wrong in self._readings or (
            own.standard and own.frequency + _REAL_WORD_GAP > meant.frequency
        )
        return ("", 1) if is_other_word or not unaccent(wrong).isalpha() else (wrong, size)


def as_themselves(
    words: list[str], language: Language, chance: random.Random, is_edited: bool
) -> dict[int, str]:
    """For each number or letter that is surely one, a confusable one to put in its place."""
    if not (network := language.context):
        return {}
    kinds, swaps = network.meanings, {}
    for place, word in enumerate(words):
        kind = kinds.get(word)
        if (kind == DIGIT and word not in network.confusions) or (kind == LETTER and is_edited):
            others = [w for w in network.confusions if len(w) == 1 and kinds.get(w) == kind]
            if others and chance.random() < _SWAPPED:
                swaps[place] = chance.choice(others)
    return swaps


def _with_digraphs(word: str) -> str:
    for letter, pair in DIGRAPHS.items():
        word = word.replace(letter, pair).replace(letter.upper(), pair.title())
    return word


def clipped(word: str, chance: random.Random) -> str:
    """Without its end, or without most of its vowels."""
    if len(word) < _SHORTEST_CLIPPED:
        return word
    if chance.random() < 0.6:
        return word[: chance.randint(3, len(word) - 1)]
    kept = (c for c in word[1:] if unaccent(c) not in "aeiou" or chance.random() < 0.15)
    return word[0] + "".join(kept)


def slip(word: str, alphabet: str, chance: random.Random) -> str:
    """With a letter dropped, swapped, doubled, replaced by another, or joined by one.

    That other is mostly a key beside it.
    """
    place = chance.randrange(chance.random() > 0.2, len(word))  # the first letter is mostly right
    before, letter, after = word[:place], word[place], word[place + 1 :]
    others = chance.choices([NEIGHBOURS.get(letter), alphabet, ascii_lowercase], (6, 2, 2))[0]
    near = chance.choice(others or word)
    slips = "", after[:1] + letter, 2 * letter, near, chance.choice([near + letter, letter + near])
    (kind,) = chance.choices(range(len(slips)), (32, 20, 10, 26, 12))
    return before + slips[kind] + after[kind == 1 :]
