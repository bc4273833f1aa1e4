"""Synthetic noise, put into careful sentences. It teaches that a misspelling is to be mended."""

import random
from collections import defaultdict
from collections.abc import Sequence

from monoise_py.candidates.annotation import SPAN
from monoise_py.lexicon.context_network import DIGIT, LETTER
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.text.casing import case_of, in_case
from monoise_py.text.gold import Post
from monoise_py.text.keyboard import NEIGHBOURS
from monoise_py.text.keys import fold
from monoise_py.training.evidence import Evidence
from monoise_py.training.spans import halves

# The share of a sentence's words that get noise, of which one is drawn. More makes the model bolder
# with names and rare words.
RATES = (0.02, 0.05, 0.1, 0.2)
_KINDS = {"listed": 46, "slip": 30, "together": 8, "apart": 10, "drawn out": 5}
# From this rate on, a sentence also has confused words, this many times as often as posts do.
_CARELESS, _CONFUSION_BOOST = 0.1, 4
_TWO_SLIPS = 0.25
_COINED = 0.008
# The share of the sentences that have shorthand, and in them, of the words that can be shortened.
TEXTING, _SHORTENED = 0.1, 0.3
# A slip that gives another word is kept if that is this many powers of ten rarer.
RARER = 0.75
_SWAPPED = 0.8
_COMMON_IN_CLEAN = 4 * FREQUENCY_STEPS


class Noise:
    def __init__(self, language: Language, evidence: Evidence, chance: random.Random) -> None:
        self._lexicon, self._chance = language.lexicon, chance
        self._readings, self._lists = evidence.glossary.readings, evidence.listed
        # A very short opening that is a word, such as "in", is more often one run together.
        openings = language.affixes[0].items()
        self._openings = {
            a: n for a, n in openings if len(a) > 2 or language.lexicon.facts(a).frequency < 6
        }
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

    def added(self, words: Sequence[str]) -> Post:
        chance, post, place = self._chance, Post(), 0
        rate, is_texting = chance.choice(RATES), chance.random() < TEXTING
        # Only a writer who misspells much, or writes shorthand, also puts one word for another.
        boost = _CONFUSION_BOOST * (rate >= _CARELESS or is_texting)
        while place < len(words):
            ahead = [fold(word) for word in words[place : place + 4]]
            wrong, size = self.confusion(ahead[0], boost, is_texting), 1
            if is_texting and not wrong:
                wrong, size = self._shortened(ahead)
            if not wrong and chance.random() < rate * min(len(words[place]), 9) / 5:
                wrong, size = self._noisy(ahead)
                is_name = place and not words[place].islower()  # one spelled otherwise is another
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
        """Now and then, a new word that is made of this one and is to be left: ``reinjected``."""
        if self._openings and len(word) > 5 and word.islower() and self._chance.random() < _COINED:
            weights = [10**score for score in self._openings.values()]
            new = self._chance.choices(list(self._openings), weights)[0] + word
            return new if word in self._lexicon and new not in self._lists else word
        return word

    def confusion(self, word: str, boost: float, is_texting: bool = False) -> str:
        for wrong, usual in self._confused.get(word, ()):
            # A letter or digit is a word only among other shorthand.
            rate = usual * (is_texting / TEXTING if len(wrong) == 1 else boost)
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
        if word not in self._lexicon:
            return "", 1
        (kind,) = chance.choices(list(_KINDS), list(_KINDS.values()))
        if kind == "apart" and word in self._halves:
            return self._halves[word], 1
        if kind == "together":
            size = chance.choice((2, 2, 2, 3, 3, 4))
            if not all(own in self._lexicon for own in words[:size]) or len(words) < size:
                return "", 1
            wrong = "".join(words[:size]).replace("'", "")
        elif kind == "drawn out":
            place = chance.choice([len(word) - 1, chance.randrange(len(word))])
            wrong = word[:place] + word[place] * chance.randint(2, 5) + word[place:]
        elif kind == "listed" and word in self._listed:
            return chance.choice(self._listed[word]), 1
        else:
            wrong = slip(word, chance) if len(word) > 2 else word
            if len(word) > 6 and chance.random() < _TWO_SLIPS:
                wrong = slip(wrong, chance)
        own, meant = self._lexicon.facts(wrong), self._lexicon.facts(word)
        is_other_word = wrong in self._readings or (
            own.standard and own.frequency + RARER > meant.frequency
        )
        return ("", 1) if is_other_word or not wrong.replace("'", "").isalpha() else (wrong, size)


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


def slip(word: str, chance: random.Random) -> str:
    """With a letter dropped, swapped, doubled, replaced by a key beside it, or joined by one."""
    place = chance.randrange(chance.random() > 0.2, len(word))  # the first letter is mostly right
    before, letter, after = word[:place], word[place], word[place + 1 :]
    near = chance.choice(NEIGHBOURS.get(letter, word))
    slips = "", after[:1] + letter, 2 * letter, near, chance.choice([near + letter, letter + near])
    (kind,) = chance.choices(range(len(slips)), (32, 20, 10, 26, 12))
    return before + slips[kind] + after[kind == 1 :]
