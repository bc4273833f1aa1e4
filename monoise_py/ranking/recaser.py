"""Capitals, for gold data that corrects them.

They are chosen after the words, by their own forest.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from monoise_py.language.resources import Language
from monoise_py.ranking.context_features import Surroundings
from monoise_py.ranking.words import Word
from monoise_py.text.casing import Case, case_of
from monoise_py.text.tokenizer import Kind

# How often the gold had a word in lower case, as a title and in capitals, inside a sentence.
CaseCounts = Mapping[str, Sequence[int]]


class CaseFacts(NamedTuple):
    capitalized: float
    upper: float
    in_posts: float
    next_capitalized: float
    noisy: float
    ending_capitalized: float
    frequency: float
    foreign: float
    standard: float
    word_class: float
    length: float
    gold_count: float
    gold_title: float
    gold_upper: float


class CaseFeatures:
    def __init__(self, language: Language, counts: CaseCounts) -> None:
        self._language = language
        self._counts = counts
        self._facts = lru_cache(20_000)(self._describe)

    def _describe(self, text: str) -> tuple[bool, bytes]:
        """Whether the word is always in lower case, and its ``CaseFacts``."""
        word = text.partition(" ")[0]
        facts = self._language.lexicon.facts(word)
        stem = facts if facts.capitalized else self._language.lexicon.facts(word.partition("'")[0])
        lower, title, upper = self._counts.get(word, (0, 0, 0))
        total = lower + title + upper
        described = CaseFacts(
            capitalized=stem.capitalized,
            upper=stem.upper,
            in_posts=stem.capitalized_in_posts,
            next_capitalized=facts.next_capitalized,
            noisy=facts.noisy,
            ending_capitalized=self._language.ending(word)[1],
            frequency=facts.frequency,
            foreign=facts.foreign,
            standard=facts.standard,
            word_class=facts.word_class,
            length=len(word),
            gold_count=total,
            gold_title=(title + 0.1) / (total + 0.5),
            gold_upper=upper / (total + 0.5),
        )
        plain = facts.capitalized == 1 and not facts.upper and lower >= 10 * (title + upper)
        return plain, np.array(described, np.float32).tobytes()

    def rows(self, place: Surroundings, decided: Sequence[str]) -> tuple[list[int], np.ndarray]:
        """The words whose case is in question, and their features.

        ``decided`` has each folded form.
        """
        words, facts = place.words, self._facts
        chosen = [
            i
            for i, word in enumerate(words)
            if word.kind is Kind.WORD
            and decided[i]
            and not word.after_dot
            and not (
                words[i - 1].kind is Kind.WORD and word.text.islower() and facts(decided[i])[0]
            )
        ]
        if not chosen:
            return [], np.zeros(0)
        at = np.array(chosen)
        described = b"".join([facts(decided[i + step])[1] for i in chosen for step in (-1, 0, 1)])
        own = [_position(words, i, decided[i]) for i in chosen]
        columns = [np.frombuffer(described, np.float32).reshape(len(at), -1), own]
        return chosen, np.concatenate([*columns, *place.around(at, at + 1)], axis=1)


def _position(words: list[Word], index: int, decided: str) -> tuple[float, ...]:
    """What stands before the word, past any handles and the like, and how the word was written."""
    before = index - 1
    while words[before].text and not words[before].key and index - before < 12:
        before -= 1
    word, mark = words[index], words[before].text
    return (
        not mark,
        mark[-1:] in ("!", "?", "."),
        mark == ":",
        mark == ",",
        mark.startswith(("..", "…")),
        len(words[before - 1].text) if mark == "." else 0,
        index - before,
        decided != word.key,
        " " in decided,
        case_of(word.text),
        not (word.text.islower() or word.text.istitle() or word.text.isupper()),
    )


def count_cases(golds: Iterable[tuple[str, str]]) -> dict[str, list[int]]:
    """From each word's folded and cased form."""
    counts: dict[str, list[int]] = {}
    for folded, cased in golds:
        counts.setdefault(folded, [0, 0, 0])[case_of(cased) - Case.LOWER] += 1
    return counts
