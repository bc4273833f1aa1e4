"""What can be said of a candidate without looking at the word's context."""

from collections.abc import Sequence
from functools import lru_cache
from math import log1p
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix

from monoise_py.candidates.annotation import SPAN, Annotation, edit_of
from monoise_py.candidates.channel import UNSEEN_REWRITE, align
from monoise_py.candidates.proposer import Proposals
from monoise_py.language.resources import Language
from monoise_py.text.spelling import shorten_runs, skeleton, squeeze, unaccent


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
        joined = "".join(words)
        bare, squeezed = unaccent(joined), squeeze(joined)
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
        )
        return usage, bare, squeezed, skeleton(squeezed)


def word_features(
    word: str,
    proposals: Proposals,
    generators: Sequence[str],
    usages: Usages,
    annotation: Annotation,
) -> np.ndarray:
    """A row for each candidate, in the half precision in which rows are stored."""
    golds, vocabulary = annotation.counts.get(word, {}), annotation.vocabulary
    seen = sum(golds.values())
    short = shorten_runs(word.replace(SPAN, ""))
    rewrites = annotation.channel.rewrites(short)
    keeps = [rewrites[i].get(short[i : i + 1], UNSEEN_REWRITE) for i in range(len(rewrites))]
    own, bare, squeezed, consonants = usages.of(word)
    written = Written(
        seen=log1p(seen),
        kept_share=(golds.get(word, 0) + 0.25) / (seen + 0.5),
        word_gold_count=log1p(vocabulary.get(word, 0)),
        keep_score=max(sum(keeps), -8),
        run=min(len(word) - len(short), 3),
        digits=any(map(str.isdigit, word)),
        is_span=SPAN in word and golds.get(word, 0) == seen,
    )
    regional = usages.language.profile.are_regional
    columns = {name: 2 * column for column, name in enumerate(generators)}
    values: list[float] = []
    for text, sources in proposals.items():
        usage, other_bare, other_squeezed, other_consonants = usages.of(text)
        original = text == word
        costs = [
            rewrites[position].get(output, UNSEEN_REWRITE) - keeps[position]
            for position, output in (() if original else align(short, text).items())
        ]
        count = golds.get(text, 0)
        values += Pair(
            is_original=original,
            lookup_share=count / (seen + 0.5),
            lookup_count=log1p(count),
            gold_count=log1p(min([vocabulary.get(part, 0) for part in text.split()], default=0)),
            gold_sources=log1p(annotation.sources.get(text, 0)),
            edit_count=0 if original else log1p(annotation.edits.get(edit_of(word, text), 0)),
            rewrite_score=max(sum(costs), -12),
            worst_rewrite=min(costs, default=0),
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
            and regional(word, text),
            generators=len(sources),
        )
        values += usage + written + own
        proposed = [0.0] * (2 * len(columns))
        for name, (rank, score) in sources.items():
            proposed[columns[name] : columns[name] + 2] = 1 / rank, score
        values += proposed
    rows = np.array(values, np.float32).reshape(len(proposals), -1)
    return rows.clip(-6e4, 6e4).astype(np.float16)
