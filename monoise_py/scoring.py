"""Scores from counts, and the pieces of gold data that count as independent of one another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from monoise_py.text.gold import Post
from monoise_py.text.keys import fold
from monoise_py.text.privacy import is_private

# Longer posts are cut up, so that a file without blank lines still has folds and intervals.
MAX_POST_LENGTH = 200
_PIECE_LENGTH = 50
_SENTENCE_ENDS = ".!?。！？"


class Tally(NamedTuple):
    """Counts that add up over tokens."""

    tokens: float
    needed: float  # the gold changes it
    made: float  # the system changes it
    fixed: float  # both do, alike
    correct: float

    @classmethod
    def of(cls, raw: str, gold: str, predicted: str) -> "Tally":
        return cls(1, gold != raw, predicted != raw, predicted == gold != raw, predicted == gold)


def percent(part: float, whole: float) -> float | None:
    return float(100 * part / whole) if whole else None


def error_reduction(correct: float, correct_as_is: float, needed: float) -> float | None:
    """ERR, from the tokens that are right with and without the system, and the gold's changes.

    >>> error_reduction(9, 6, 4), error_reduction(9, 10, 0)
    (75.0, None)
    """
    return percent(correct - correct_as_is, needed)


def scores(totals: np.ndarray) -> dict[str, float | None]:
    """From a summed ``Tally``. A wrong replacement costs both precision and recall."""
    tokens, needed, made, fixed, correct = totals.tolist()
    return {
        "err": error_reduction(correct, tokens - needed, needed),
        "accuracy": percent(correct, tokens),
        "precision": percent(fixed, made),
        "recall": percent(fixed, needed),
        "f1": percent(2 * fixed, made + needed),
    }


def _sentences(post: Post) -> Iterator[Post]:
    cuts = [
        place
        for place in range(1, len(post.raw))
        if not post.raw[place - 1].strip(_SENTENCE_ENDS) and post.norms[place]
    ]
    for start, end in pairwise((0, *cuts, len(post.raw))):
        yield Post(*(column[start:end] for column in vars(post).values()))


def cut_posts(posts: Sequence[Post], wanted: int) -> list[Post]:
    """The posts in order, cut up where they are long, or fewer than ``wanted``.

    Cuts fall at the ends of sentences first, so that text which is repeated is cut alike.
    """
    distinct = [posts[group[0]] for group in duplicates(posts)]
    longest = MAX_POST_LENGTH
    if len(distinct) < wanted:
        tokens = sum(len(post.raw) for post in distinct)
        longest = max(1, min(_PIECE_LENGTH, tokens // wanted))
    return [
        piece
        for post in posts
        for sentence in (_sentences(post) if len(post.raw) > longest else [post])
        for piece in sentence.pieces(longest)
    ]


def duplicates(posts: Iterable[Post]) -> list[list[int]]:
    """The posts' numbers, grouped where they differ only in case, handles, links and the like."""
    groups = defaultdict(list)
    for number, post in enumerate(posts):
        words = [token for token in post.raw if not is_private(token)] or post.raw
        groups[fold(" ".join(words))].append(number)
    return list(groups.values())
