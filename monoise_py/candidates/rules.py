from collections.abc import Iterator
from functools import lru_cache

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.language.resources import Language
from monoise_py.text.spelling import shorten_runs

# Scores are log10. A wider beam finds words that need more rewrites, in more time.
BEAM_SIZE = 10
BEAM_WIDTH = 3.2
LIMIT = 6
_SPELLING_WEIGHT = 0.5
_LETTER_BONUS = 0.35  # about what a letter costs, or deletions would always win
_OUTSIDE_LEXICON = -1.0
_FREQUENCY_WEIGHT = 0.4


class Rules:
    """A beam search over learned character rewrites: ``makin`` -> ``making``.

    A character model and the lexicon guide it, but it may leave the lexicon, and it may write
    several words.
    """

    name = "rules"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._language = language
        self._annotation = annotation
        self._promise = lru_cache(30_000)(self._score_prefix)

    def _score_prefix(self, text: str) -> float:
        finished, space, prefix = text.rpartition(" ")
        score = self._spelling(prefix, False) + (self._score_words(finished) if space else 0)
        return score if self._language.lexicon.has_prefix(prefix) else score + _OUTSIDE_LEXICON

    def _spelling(self, word: str, whole: bool) -> float:
        score = self._language.characters.score(" ".join(word), True, whole)
        return _SPELLING_WEIGHT * score + _LETTER_BONUS * len(word)

    def _score_words(self, text: str) -> float:
        score = 0.0
        for word in text.split(" "):
            facts = self._language.lexicon.facts(word)
            score += self._spelling(word, True) + _FREQUENCY_WEIGHT * (facts.frequency - 4)
            if not facts.standard and word not in self._annotation.vocabulary:
                score += _OUTSIDE_LEXICON
        return score

    def propose(self, word: str) -> Iterator[Candidate]:
        promise = self._promise
        beam = [(0.0, 0.0, "")]  # the score with the prefix's promise, the rewrites' own, the text
        for rewrites in self._annotation.channel.rewrites(shorten_runs(word)):
            grown: dict[str, tuple[float, float, str]] = {}
            floor = -1e9
            for total, own, prefix in beam:
                for output, cost in rewrites.items():
                    if total + cost < floor:
                        break
                    text = prefix + output
                    score = own + cost + promise(text)
                    if score > floor and text not in grown:
                        grown[text] = score, own + cost, text
                        if score - BEAM_WIDTH > floor:
                            floor = score - BEAM_WIDTH
            beam = [step for step in sorted(grown.values())[: -BEAM_SIZE - 1 : -1] if step[0] > floor]
        finished = [
            (own + self._score_words(text), text)
            for _, own, text in beam
            if text != word and all(text.split(" "))
        ]
        for score, text in sorted(finished, reverse=True)[:LIMIT]:
            yield Candidate(text, score / 4)
