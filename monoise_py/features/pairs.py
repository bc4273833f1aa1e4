"""What can be said of a word and a candidate without looking at the word's context."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import repeat
from operator import eq

import numpy as np
from jellyfish import metaphone
from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix

from monoise_py.arrays import Groups, lengths, pick
from monoise_py.candidates.alignment import align
from monoise_py.candidates.annotation import SPAN, Annotation, edit_of
from monoise_py.candidates.proposer import Proposals
from monoise_py.candidates.rewrites import Letters, Rewrites
from monoise_py.features.columns import Columns, join, names_of, stack
from monoise_py.features.usage import usage_columns, words_of
from monoise_py.lexicon.language import LONGEST_AFFIX, SHORTEST_BASE, Language
from monoise_py.text.keys import by_line, has_digit, loose_keys, shorten_runs

_LARGEST_SCORE = 6e4  # rows are stored in half precision


def pair_columns(found: Proposals, language: Language, annotation: Annotation) -> Columns:
    """A row for each candidate. The first of each group is the word itself."""
    texts, groups = found.texts, found.groups
    words, of_text = words_of(texts)
    shorts = by_line(shorten_runs, [word.replace(SPAN, "") for word in found.words])
    usage = usage_columns(texts, words, of_text, language)
    names, word_names = _usage_names(tuple(usage))
    rows = stack(usage)
    return join(
        _gold(found, words, of_text, annotation),
        _rewrites(shorts, texts, groups, annotation.rewrites),
        _likeness(found, shorts),
        {
            "regional": _regional(found, rows[:, names.index("standard")] > 0, language),
            "generators": np.count_nonzero(found.ranks, axis=1),
            names: rows,
            word_names: groups.first(rows),
        },
        _sources(found),
        _glossary(found, annotation.glossary),
        _derivation(found, rows[groups.starts, names.index("standard")], language),
    )


@cache
def _usage_names(keys: tuple[str | tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    names = names_of(dict.fromkeys(keys))
    return names, tuple(f"word_{name}" for name in names)


def _counts(counts: Mapping[str, int], keys: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(counts.get, keys, repeat(0)), float)


def _lookups(found: Proposals, annotation: Annotation) -> tuple[np.ndarray, np.ndarray]:
    """How often the gold made each candidate of its word, and how often it had the word."""
    golds = list(map(annotation.counts.get, found.words, repeat({})))
    owned = map(golds.__getitem__, found.groups.of_row.tolist())
    seen = np.fromiter(map(sum, map(dict.values, golds)), float)
    counts = np.fromiter(map(dict.get, owned, found.texts, repeat(0)), float)
    return counts, seen[found.groups.of_row]


def _gold(found: Proposals, words: list[str], of_text: Groups, annotation: Annotation) -> Columns:
    """What training made of the two."""
    groups, of_row = found.groups, found.groups.of_row
    count, seen = _lookups(found, annotation)
    related, related_seen = _lookups(found, annotation.related)
    is_original = np.arange(len(of_row)) == groups.starts[of_row]
    is_span = np.array([SPAN in word for word in found.words])[of_row]
    edits = _counts(annotation.edits, map(edit_of, pick(found.words, of_row), found.texts))
    in_gold = np.minimum.reduceat(_counts(annotation.vocabulary, words), of_text.starts)
    first_words = pick(words, of_text.starts)
    return {
        "is_original": is_original,
        "lookup_share": count / (seen + 0.5),
        "lookup_count": np.log1p(count),
        "gold_count": np.log1p(in_gold),
        "gold_sources": np.log1p(_counts(annotation.sources, found.texts)),
        "edit_count": np.log1p(edits) * ~is_original,
        "related_share": related / (related_seen + 0.5),
        "related_gold_count": np.log1p(_counts(annotation.related.vocabulary, first_words)),
        "seen": np.log1p(seen),
        "kept_share": (groups.first(count) + 0.25) / (seen + 0.5),
        "word_gold_count": np.log1p(_counts(annotation.vocabulary, found.words))[of_row],
        "related_seen": np.log1p(related_seen),
        "related_kept_share": groups.first(related) / (related_seen + 0.5),
        "is_span": is_span & (groups.first(count) == seen),  # and training never changed it
    }


def _glossary(found: Proposals, glossary: Annotation) -> Columns:
    share, total = _lookups(found, glossary)
    return {
        "glossary_share": share / 100,
        "in_glossary": total > 0,
        "glossary_kept_share": found.groups.first(share) / 100,
    }


def _derivation(found: Proposals, standard: np.ndarray, language: Language) -> Columns:
    """How productive an affix makes the word of a standard one, as ``re`` does ``reinjected``."""
    (openings, endings), lexicon = language.affixes, language.lexicon
    scores = np.zeros((len(found.words), 2))
    for number in (standard == 0).nonzero()[0].tolist() if endings else ():
        word = found.words[number]
        for size in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_BASE) + 1):
            if word[:size] in openings and word[size:] in lexicon:
                scores[number, 0] = max(scores[number, 0], openings[word[:size]])
            if word[-size:] in endings and word[:-size] in lexicon:
                scores[number, 1] = max(scores[number, 1], endings[word[-size:]])
    return {("word_prefixed", "word_suffixed"): scores[found.groups.of_row]}


def _rewrites(shorts: list[str], texts: list[str], groups: Groups, rewrites: Rewrites) -> Columns:
    """How likely the character rules find the changes, a letter at a time and in runs."""
    letters = Letters.of(shorts)
    contexts, seen = rewrites.contexts(letters)
    keeps = rewrites.keep_scores(letters, contexts)
    is_rival = np.ones(len(texts), bool)
    is_rival[groups.starts] = False
    rivals = is_rival.nonzero()[0]
    owners = groups.of_row[rivals]
    words, others, firsts = pick(shorts, owners), pick(texts, rivals), letters.groups.starts[owners]

    changes = align(words, others)
    places, rows = firsts[changes.pairs] + changes.starts, rivals[changes.pairs]
    costs = rewrites.change_scores(contexts[places], changes.old(words), changes.new(others))
    costs -= keeps[places]

    runs = changes.runs()
    pairs, run_rows = zip(runs.old(words), runs.new(others), strict=True), rivals[runs.pairs]
    counts, totals = rewrites.run_counts(runs, pairs, firsts[runs.pairs] + runs.starts, seen)
    chances = np.log10((counts + 0.05) / (np.maximum(counts, totals) + 5))
    return {
        "rewrite_score": np.maximum(np.bincount(rows, costs, len(texts)), -12),
        "worst_rewrite": _least(rows, costs, len(texts)),
        "runs": np.minimum(np.bincount(run_rows, minlength=len(texts)), 5),
        "rarest_run": np.log1p(_least(run_rows, counts, len(texts))),
        "run_score": np.maximum(np.bincount(run_rows, chances, len(texts)), -10),
        "keep_score": np.maximum(np.add.reduceat(keeps, letters.groups.starts), -8)[groups.of_row],
    }


def _least(rows: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """The least of each row's values, or 0 if it has none."""
    least = np.zeros(size)
    least[rows] = values
    np.minimum.at(least, rows, values)
    return least


def _likeness(found: Proposals, shorts: list[str]) -> Columns:
    """How alike the strings are, once the word's runs of letters are shortened."""
    texts, groups, of_row = found.texts, found.groups, found.groups.of_row
    words, sizes = pick(shorts, of_row), lengths(shorts)
    measures = OSA.distance, LCSseq.similarity, Prefix.similarity, Postfix.similarity
    distance, shared, start, end = (np.fromiter(map(f, words, texts), float) for f in measures)
    originals = groups.starts[of_row]
    bare, squeezed, skeleton = (
        np.fromiter(map(eq, keys, pick(keys, originals)), bool)
        for keys in loose_keys([text.replace(" ", "").replace(SPAN, "") for text in texts])
    )
    sounds = [metaphone(text) if text.isascii() else text for text in texts]
    sound = np.fromiter(map(OSA.distance, sounds, pick(sounds, originals)), float)
    return {
        "distance": np.minimum(distance, 6),
        "sound_distance": np.minimum(sound, 4),
        "dropped": np.minimum(sizes[of_row] - shared, 4),
        "shared_start": start / sizes[of_row],
        "shared_end": end / sizes[of_row],
        "same_unaccented": bare,
        "same_squeezed": squeezed,
        "same_skeleton": skeleton,
        "run": np.minimum(lengths(found.words) - sizes, 3)[of_row],
        "digits": np.array(list(map(has_digit, found.words)))[of_row],
    }


def _regional(found: Proposals, is_standard: np.ndarray, language: Language) -> np.ndarray:
    is_regional = is_standard & found.groups.first(is_standard)
    is_regional[found.groups.starts] = False
    for row in is_regional.nonzero()[0].tolist():
        word, text = found.words[found.groups.of_row[row]], found.texts[row]
        is_regional[row] = word[0] == text[:1] and language.are_regional(word, text)
    return is_regional


def _sources(found: Proposals) -> Columns:
    """Each generator's rank for the candidate, as its inverse, and its score."""
    ranks, scores = _source_names(tuple(found.generators))
    return {
        ranks: (found.ranks > 0) / np.maximum(found.ranks, 1),
        scores: found.scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE),
    }


@cache
def _source_names(generators: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(f"{value}:{name}" for name in generators) for value in ("rank", "score")]
