"""Capitals, for gold data that corrects them. They are ranked after the words are chosen."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import exp, log1p
from typing import NamedTuple

import numpy as np

from monoise_py.features.context import AROUND, Surroundings
from monoise_py.features.types import Word
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import SHARE_STEPS
from monoise_py.ranking.choices import Choice, decided_words
from monoise_py.ranking.network import Groups, Network
from monoise_py.text.casing import Case, case_of, is_mixed
from monoise_py.text.tokenizer import Kind

# How often the gold had a word in lower case, as a title and in capitals, inside a sentence.
CaseCounts = Mapping[str, Sequence[int]]


class CaseFacts(NamedTuple):
    next_capitalized: float
    ending_capitalized: float
    is_name: float
    clean: float
    noisy: float
    listed: float
    foreign: float
    standard: float
    length: float
    no_vowel: float
    digits: float
    apostrophe: float
    gold_count: float


class Position(NamedTuple):
    """What stands before the word, past any handles and the like, and how the word was written."""

    opens_post: float
    after_stop: float
    after_colon: float
    after_comma: float
    after_ellipsis: float
    after_mark: float
    after_abbreviation: float
    skipped: float
    changed: float
    split: float
    one_letter: float


_SUREST = 0.999  # the writer's own case is never ruled out
_SOURCES = ("text", "gold", "posts")
_SHARES = [f"{source}_{case.name}" for source in _SOURCES for case in Case if case]
NAMES = [
    *(f"case_{case.name}" for case in Case),
    *(f"share_in_{source}" for source in _SOURCES),
    *(
        f"{at}_{name}"
        for at in ("before", "own", "after")
        for name in (*_SHARES, *CaseFacts._fields)
    ),
    *Position._fields,
    *AROUND,
]


class CaseRows(NamedTuple):
    """For each word whose case is in question, a row for leaving it and one for each other case."""

    places: list[int]
    cases: np.ndarray
    features: np.ndarray
    groups: Groups


def shown_case(text: str) -> Case:
    """The case that there is no need to give a word, since it has it."""
    return Case.WRITTEN if is_mixed(text) else case_of(text)


def _shares(capitalized: int, upper: int = 0) -> tuple[float, float, float]:
    """From the steps that the lexicon stores."""
    if not capitalized:
        return 0, 0, 0
    title, capitals = (capitalized - 1) / SHARE_STEPS, upper / SHARE_STEPS
    return 1 - title - capitals, title, capitals


class CaseFeatures:
    def __init__(self, language: Language, counts: CaseCounts) -> None:
        self._language = language
        self._counts = counts
        self._facts = lru_cache(20_000)(self._describe)

    def _describe(self, text: str) -> tuple[bool, bytes]:
        """Whether the word is always in lower case, and its shares and ``CaseFacts``."""
        word = text.partition(" ")[0]
        facts = self._language.lexicon.facts(word)
        stem = facts if facts.capitalized else self._language.lexicon.facts(word.partition("'")[0])
        lower, title, upper = counts = self._counts.get(word, (0, 0, 0))
        shares = [
            *_shares(stem.capitalized, stem.upper),
            *(count / (sum(counts) + 0.5) for count in counts),
            *_shares(stem.capitalized_in_posts),
        ]
        described = CaseFacts(
            next_capitalized=_shares(facts.next_capitalized)[1],
            ending_capitalized=_shares(self._language.ending(word)[1])[1],
            is_name=stem.is_name,
            clean=stem.clean,
            noisy=facts.noisy,
            listed=facts.listed,
            foreign=facts.foreign,
            standard=facts.standard,
            length=log1p(len(word)),
            no_vowel=word.isascii() and not set(word) & set("aeiouy"),
            digits=any(map(str.isdigit, word)),
            apostrophe="'" in word,
            gold_count=log1p(sum(counts)),
        )
        plain = facts.capitalized == 1 and not facts.upper and lower >= 10 * (title + upper)
        return plain, np.array([*shares, *described], np.float32).tobytes()

    def rows(self, place: Surroundings, decided: Sequence[str]) -> CaseRows | None:
        """``decided`` has each word's folded form."""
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
            return None
        at = np.array(chosen)
        packed = b"".join([facts(decided[i + step])[1] for i in chosen for step in (-1, 0, 1)])
        described = np.frombuffer(packed, np.float32).reshape(len(at), 3, -1)
        own = [_position(words, i, decided[i]) for i in chosen]
        shared = np.hstack([described.reshape(len(at), -1), own, *place.around(at, at + 1)])

        shown = np.array([shown_case(words[i].text) for i in chosen])
        cases = np.arange(len(Case))
        of_row, cases = np.nonzero((cases != shown[:, None]) | (cases == Case.WRITTEN))
        results = np.where(cases == Case.WRITTEN, shown[of_row], cases)
        shares = described[:, 1, : len(_SHARES)].reshape(len(at), len(_SOURCES), 3)[
            of_row, :, results - 1
        ]
        kinds = np.eye(len(Case))[results]
        kinds[:, Case.WRITTEN] = cases == Case.WRITTEN
        features = np.hstack([kinds, shares * (results > 0)[:, None], shared[of_row]])
        return CaseRows(chosen, cases, features, Groups(np.bincount(of_row)))


class Recaser(NamedTuple):
    features: CaseFeatures
    network: Network

    def choose(self, place: Surroundings, choices: dict[int, Choice]) -> None:
        """Add the changes of case to the choices of words."""
        rows = self.features.rows(place, decided_words(place.words, choices))
        if rows is None:
            return
        groups = rows.groups
        scores = self.network.scores(rows.features)
        winners = groups.winners(scores)
        for start in choices.keys() & rows.places:  # a new word keeps the capitals that it had
            if choices[start].winner and (case := shown_case(place.words[start].text)) > Case.LOWER:
                choices[start].case, choices[start].case_probability = case, _SUREST
        for group in np.flatnonzero(winners).tolist():
            start, first = rows.places[group], groups.starts[group]
            best = first + winners[group]
            choice = choices.setdefault(start, Choice(start, start + 1, [place.words[start].key]))
            choice.case = Case(rows.cases[best])
            choice.case_probability = min(_SUREST, 1 / (1 + exp(scores[first] - scores[best])))


def _position(words: list[Word], index: int, decided: str) -> Position:
    before = index - 1
    while words[before].text and not words[before].key and index - before < 12:
        before -= 1
    word, mark = words[index], words[before].text
    return Position(
        opens_post=not mark,
        after_stop=mark[-1:] in ("!", "?") or mark == ".",
        after_colon=mark == ":",
        after_comma=mark == ",",
        after_ellipsis=mark.startswith(("..", "…")),
        after_mark=words[before].kind is Kind.PUNCTUATION,
        after_abbreviation=mark == "." and len(words[before - 1].text) < 3,
        skipped=min(index - before - 1, 2),
        changed=decided != word.key,
        split=" " in decided,
        one_letter=len(word.text) == 1,
    )


def count_cases(golds: Iterable[tuple[str, str]]) -> dict[str, list[int]]:
    """From each word's folded and cased form."""
    counts: dict[str, list[int]] = {}
    for folded, cased in golds:
        counts.setdefault(folded, [0, 0, 0])[case_of(cased) - Case.LOWER] += 1
    return counts
