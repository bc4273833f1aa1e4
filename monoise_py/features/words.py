"""What can be said of a candidate without looking at the word's context."""

from collections.abc import Sequence, Sized
from functools import lru_cache
from itertools import chain, islice, repeat, starmap
from math import log1p
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix

from monoise_py.candidates.annotation import SPAN, Annotation, edit_of
from monoise_py.candidates.proposer import Proposals
from monoise_py.candidates.rewrites import UNSEEN_REWRITE, align
from monoise_py.lexicon.language import Language
from monoise_py.text.keys import loose_keys, shorten_runs

_SHORTEST_STEM = 4


class Usage(NamedTuple):
    """How a string is used in the language. Of several words, the rarest speaks."""

    clean: float
    noisy: float
    listed: float
    foreign: float
    standard: float
    capitalized: float
    upper: float
    capitalized_in_posts: float
    clean_score: float
    noisy_score: float
    spelling_score: float
    letter_score: float
    length: float
    words: float
    accents: float
    apostrophe: float
    stem: float  # the share of it that is a standard word, from its start
    compound: float  # and the rest is one too


class Pair(NamedTuple):
    """How a candidate relates to the word, and what training made of the two."""

    is_original: float
    lookup_share: float
    lookup_count: float
    gold_count: float
    gold_sources: float
    edit_count: float
    rewrite_score: float
    worst_rewrite: float
    runs: float
    rarest_run: float
    run_score: float
    related_share: float
    related_gold_count: float
    distance: float
    dropped: float
    shared_start: float
    shared_end: float
    same_unaccented: float
    same_squeezed: float
    same_skeleton: float
    regional: float
    generators: float


class Written(NamedTuple):
    """The word itself, apart from its usage."""

    seen: float
    kept_share: float
    word_gold_count: float
    related_seen: float
    related_kept_share: float
    keep_score: float
    run: float
    digits: float
    is_span: float  # and training never changed it


def feature_names(generators: Sequence[str]) -> list[str]:
    return [
        *Pair._fields,
        *Usage._fields,
        *Written._fields,
        *(f"word_{name}" for name in Usage._fields),
        *(f"{name}_{value}" for name in generators for value in ("rank", "score")),
    ]


class Usages:
    """Describes strings. Common words are candidates again and again, so this is cached."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.of = lru_cache(10_000)(self._describe)

    def _describe(self, text: str) -> tuple[Usage, str, str, str]:
        language, words = self.language, text.split()
        facts = min(
            map(language.lexicon.facts, words or [""]), key=lambda row: row.clean + row.listed
        )
        spelling = sum(language.characters.score(" ".join(word)) for word in words)
        stem, is_compound = (
            (1.0, False) if facts.standard else self._stem(max(words, key=len, default=""))
        )
        usage = Usage(
            clean=facts.clean,
            noisy=facts.noisy,
            listed=facts.listed,
            foreign=facts.foreign,
            standard=facts.standard,
            capitalized=facts.capitalized,
            upper=facts.upper,
            capitalized_in_posts=facts.capitalized_in_posts,
            clean_score=language.clean.score(text, False, False),
            noisy_score=language.noisy.score(text, False, False),
            spelling_score=max(spelling, -40),
            letter_score=spelling / (len(text) + 1),
            length=log1p(len(text)),
            words=min(len(words), 4),
            accents=not text.isascii(),
            apostrophe="'" in text,
            stem=stem,
            compound=is_compound,
        )
        return usage, *loose_keys("".join(words))

    def _stem(self, word: str) -> tuple[float, bool]:
        lexicon = self.language.lexicon
        for cut in range(lexicon.known_length(word), _SHORTEST_STEM - 1, -1):
            if word[:cut] in lexicon:
                return cut / len(word), len(word) - cut >= _SHORTEST_STEM and word[cut:] in lexicon
        return 0, False


def clue_names(generators: Sequence[str]) -> list[str]:
    found = (f"{name}_{value}" for name in generators for value in ("found", "best"))
    return [*Written._fields, *Usage._fields, *found]


class WordFeatures:
    """Describes one word, and its candidates."""

    def __init__(
        self, word: str, generators: Sequence[str], usages: Usages, annotation: Annotation
    ) -> None:
        self._word, self._usages, self._annotation = word, usages, annotation
        self._generators = generators
        self._golds = golds = annotation.counts.get(word, {})
        self._related = related = annotation.related.counts.get(word, {})
        seen, related_seen = sum(golds.values()), sum(related.values())
        self._short = short = shorten_runs(word.replace(SPAN, ""))
        self._rewrites = annotation.channel.rewrites(short)
        self._keeps = [
            rewrites.get(letter, UNSEEN_REWRITE)
            for letter, rewrites in zip([*short, ""], self._rewrites, strict=True)
        ]
        written = Written(
            seen=log1p(seen),
            kept_share=(golds.get(word, 0) + 0.25) / (seen + 0.5),
            word_gold_count=log1p(annotation.vocabulary.get(word, 0)),
            related_seen=log1p(related_seen),
            related_kept_share=related.get(word, 0) / (related_seen + 0.5),
            keep_score=max(sum(self._keeps), -8),
            run=min(len(word) - len(short), 3),
            digits=any(map(str.isdigit, word)),
            is_span=SPAN in word and golds.get(word, 0) == seen,
        )
        self._own = written + usages.of(word)[0]

    def clues(self, proposals: Proposals) -> np.ndarray:
        """The word, and for each generator whether it found a rival and its best score."""
        best: dict[str, tuple[float, float]] = {}
        for sources in islice(proposals.values(), 1, None):
            for name, (_, score) in sources.items():
                if name not in best or score > best[name][1]:
                    best[name] = 1, score
        found = chain.from_iterable([best.get(name, (0, 0)) for name in self._generators])
        return np.fromiter(chain(self._own, found), float)

    def rows(self, proposals: Proposals) -> np.ndarray:
        """A row for each candidate, in the half precision in which rows are stored."""
        width = len(Pair._fields) + len(Usage._fields)
        rows = np.zeros((len(proposals), width + len(self._own) + 2 * len(self._generators)))
        values = chain.from_iterable(starmap(self._candidate, proposals.items()))
        rows[:, :width] = np.fromiter(values, float).reshape(-1, width)
        rows[:, width : width + len(self._own)] = self._own
        for row, sources in enumerate(proposals.values()):
            for name, (rank, score) in sources.items():
                column = 2 * (self._generators.index(name) - len(self._generators))
                rows[row, column], rows[row, column + 1] = 1 / rank, max(-6e4, min(6e4, score))
        return rows.astype(np.float16)

    def _candidate(self, text: str, sources: Sized) -> tuple[float, ...]:
        word, short, annotation = self._word, self._short, self._annotation
        own, bare, squeezed, consonants = self._usages.of(word)
        usage, other_bare, other_squeezed, other_consonants = self._usages.of(text)
        original, parts = text == word, text.split() or [""]
        changes = {} if original else align(short, text)
        costs = [
            self._rewrites[position].get(output, UNSEEN_REWRITE) - self._keeps[position]
            for position, output in changes.items()
        ]
        runs, rarest_run, run_score = annotation.channel.run_scores(short, changes)
        count = self._golds.get(text, 0)
        pair = Pair(
            is_original=original,
            lookup_share=count and count / (sum(self._golds.values()) + 0.5),
            lookup_count=log1p(count),
            gold_count=log1p(min(map(annotation.vocabulary.get, parts, repeat(0)))),
            gold_sources=log1p(annotation.sources.get(text, 0)),
            edit_count=0 if original else log1p(annotation.edits.get(edit_of(word, text), 0)),
            rewrite_score=max(sum(costs), -12),
            worst_rewrite=min(costs) if costs else 0,
            runs=min(runs, 5),
            rarest_run=log1p(rarest_run),
            run_score=run_score,
            related_share=self._related.get(text, 0) / (sum(self._related.values()) + 0.5),
            related_gold_count=log1p(annotation.related.vocabulary.get(parts[0], 0)),
            distance=min(OSA.distance(short, text), 6),
            dropped=min(len(short) - LCSseq.similarity(short, text), 4),
            shared_start=Prefix.similarity(short, text) / len(short),
            shared_end=Postfix.similarity(short, text) / len(short),
            same_unaccented=bare == other_bare,
            same_squeezed=squeezed == other_squeezed,
            same_skeleton=consonants == other_consonants,
            regional=own.standard
            and usage.standard
            and not original
            and word[0] == text[:1]
            and self._usages.language.profile.are_regional(word, text),
            generators=len(sources),
        )
        return pair + usage
