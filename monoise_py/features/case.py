"""What says whether a word takes a capital."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from monoise_py.arrays import Groups, RowCache, lengths, pick
from monoise_py.features.columns import Columns, join, names_of, stack
from monoise_py.features.traits import Traits
from monoise_py.features.types import Batch, TypeTable
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import COLUMN, SHARE_STEPS
from monoise_py.text.casing import Case, case_of, is_mixed
from monoise_py.text.keys import has_digit
from monoise_py.text.tokenizer import Kind

# How often the gold had a word in lower case, as a title and in capitals, inside a sentence.
CaseCounts = Mapping[str, Sequence[int]]

_SOURCES = ("text", "gold", "posts")
_CASES = tuple(f"case_{case.name}" for case in Case)
_SHARES_IN = tuple(f"share_in_{source}" for source in _SOURCES)
_TEXT, _GOLD, _POSTS = (tuple(f"{s}_{case.name}" for case in Case if case) for s in _SOURCES)
_MOST_SKIPPED = 11  # handles, links and the like, to find what stands before a word
_WORDS_AT_ONCE = 1000  # so that their rows stay in the processor's cache
_VOWELS = frozenset("aeiouy")


class CaseRows(NamedTuple):
    """For each word whose case is in question, a row for leaving it and one for each other case."""

    places: np.ndarray
    cases: np.ndarray
    columns: Columns
    groups: Groups


def shown_case(text: str) -> Case:
    """The case that there is no need to give a word, since it has it."""
    return Case.LOWER if text.islower() else Case.WRITTEN if is_mixed(text) else case_of(text)


def count_cases(golds: Iterable[tuple[str, str]]) -> dict[str, list[int]]:
    """From each word's folded and cased form."""
    counts: dict[str, list[int]] = {}
    for folded, cased in golds:
        counts.setdefault(folded, [0, 0, 0])[case_of(cased) - Case.LOWER] += 1
    return counts


def _shares(capitalized: np.ndarray, upper: np.ndarray | int = 0) -> np.ndarray:
    """Of lower case, a title and capitals, from the steps that the lexicon stores."""
    title = (capitalized - 1.0) / SHARE_STEPS
    capitals = np.zeros(len(title)) + upper / SHARE_STEPS
    return (np.array([1 - title - capitals, title, capitals]) * (capitalized > 0)).T


class _Written(NamedTuple):
    """How each token is written."""

    is_word: np.ndarray
    shown: np.ndarray
    is_lower: np.ndarray
    follows_dot: np.ndarray
    is_protected: np.ndarray
    length: np.ndarray
    is_mark: np.ndarray
    is_dot: np.ndarray
    ends_sentence: np.ndarray
    is_colon: np.ndarray
    is_comma: np.ndarray
    is_ellipsis: np.ndarray


def _written(types: TypeTable, numbers: list[int]) -> np.ndarray:
    rows = []
    for number in numbers:
        text, kind = types.texts[number], types.kinds[number]
        is_word = kind is Kind.WORD
        rows.append(
            (
                *(is_word, is_word and shown_case(text), text.islower(), types.follows_dot(number)),
                *(
                    bool(text) and not types.keys[number],
                    min(len(text), 3),
                    kind is Kind.PUNCTUATION,
                ),
                *(text == ".", text.endswith(("!", "?")) or text == "."),
                *(text == ":", text == ",", text.startswith(("..", "…"))),
            )
        )
    return np.array(rows, np.uint8)


class CaseFeatures:
    def __init__(self, language: Language, counts: CaseCounts, traits: Traits) -> None:
        self._language, self._counts, self._traits = language, counts, traits
        self._facts = RowCache[str](lambda texts: stack(self._word_columns(texts), np.float32))
        names = names_of(self._word_columns([""]))
        self._always_lower = names.index("always_lower")
        self._names = [tuple(f"{at}_{name}" for name in names) for at in ("before", "own", "after")]

    def _word_columns(self, texts: list[str]) -> Columns:
        words, lexicon = [text.partition(" ")[0] for text in texts], self._language.lexicon
        facts = lexicon.describe(words)
        stems = lexicon.describe([word.partition("'")[0] for word in words])
        stems = np.where(facts[:, COLUMN["capitalized"], None] > 0, facts, stems)
        fact, stem = (dict(zip(COLUMN, table.T, strict=True)) for table in (facts, stems))
        counts = np.array(list(map(self._counts.get, words, repeat((0, 0, 0)))))
        total, endings = counts.sum(axis=1), [self._language.ending(word)[1] for word in words]
        is_plain = (fact["capitalized"] == 1) & (fact["upper"] == 0)
        return {
            _TEXT: _shares(stem["capitalized"], stem["upper"]),
            _GOLD: counts / (total[:, None] + 0.5),
            _POSTS: _shares(stem["capitalized_in_posts"]),
            "next_capitalized": _shares(fact["next_capitalized"])[:, 1],
            "ending_capitalized": _shares(np.array(endings))[:, 1],
            "is_name": stem["capitalized"] >= SHARE_STEPS,
            "clean": stem["clean"],
            **{name: fact[name] for name in ("noisy", "listed", "foreign", "standard")},
            "length": np.log1p(lengths(words)),
            "no_vowel": [word.isascii() and _VOWELS.isdisjoint(word) for word in words],
            "digits": list(map(has_digit, words)),
            "apostrophe": ["'" in word for word in words],
            "gold_count": np.log1p(total),
            "always_lower": is_plain & (counts[:, 0] >= 10 * (total - counts[:, 0])),
        }

    def describe(self, batch: Batch, decided: list[str]) -> Iterator[CaseRows]:
        """``decided`` has each token's folded form, which is empty if its case is no question."""
        written = _Written(*batch.types.described(_written, batch.numbers).T)
        facts, is_word = self._facts(decided), np.asarray(written.is_word, bool)
        is_settled = np.roll(is_word, 1) & (written.is_lower * facts[:, self._always_lower] > 0)
        is_open = is_word & (lengths(decided) > 0) & (written.follows_dot == 0) & ~is_settled
        places = is_open.nonzero()[0]
        for start in range(0, len(places), _WORDS_AT_ONCE):
            yield self._rows(batch, decided, written, facts, places[start : start + _WORDS_AT_ONCE])

    def _rows(
        self,
        batch: Batch,
        decided: list[str],
        written: _Written,
        facts: np.ndarray,
        places: np.ndarray,
    ) -> CaseRows:
        shown, cases = written.shown[places], np.arange(len(Case))
        of_row, cases = ((cases != shown[:, None]) | (cases == Case.WRITTEN)).nonzero()
        results, at = np.where(cases == Case.WRITTEN, shown[of_row], cases), places[of_row]
        kinds = np.eye(len(Case))[results]
        kinds[:, Case.WRITTEN] = cases == Case.WRITTEN
        shares = facts[at[:, None], np.arange(len(_SOURCES)) * 3 + results[:, None] - 1]
        position = _position(batch, written, places, pick(decided, places))
        columns = join(
            {_CASES: kinds, _SHARES_IN: shares * (results > 0)[:, None]},
            {names: facts[at + step] for step, names in enumerate(self._names, -1)},
            {names_of(position): stack(position)[of_row]},
            self._traits.around(batch, places, places + 1, of_row),
        )
        return CaseRows(places, cases, columns, Groups(np.bincount(of_row)))


def _position(batch: Batch, written: _Written, places: np.ndarray, decided: list[str]) -> Columns:
    """What stands before each word, past any handles and the like, and what became of the word."""
    plain = (written.is_protected == 0).nonzero()[0]
    before = np.maximum(plain[plain.searchsorted(places) - 1], places - 1 - _MOST_SKIPPED)
    keys = pick(batch.types.keys, batch.numbers[places])
    return {
        "opens_post": written.length[before] == 0,
        "after_stop": written.ends_sentence[before],
        "after_colon": written.is_colon[before],
        "after_comma": written.is_comma[before],
        "after_ellipsis": written.is_ellipsis[before],
        "after_mark": written.is_mark[before],
        "after_abbreviation": written.is_dot[before] * (written.length[before - 1] < 3),
        "skipped": np.minimum(places - before - 1, 2),
        "changed": list(map(str.__ne__, decided, keys)),
        "split": [" " in text for text in decided],
        "one_letter": written.length[places] == 1,
    }
