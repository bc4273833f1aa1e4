"""What a token's neighbours and its post say about each of its candidates."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

import numpy as np

from monoise_py.features.types import Batch, Contest, Sides, Traits, hashed
from monoise_py.features.words import Pair, Usage
from monoise_py.lexicon.language import Language
from monoise_py.ranking.network import Groups

# The words from a start up to an end, and what they may become.
Slot = tuple[int, int, Contest]

_EDGE = Traits._fields.index("edge")
_POST_TRAITS = len(Traits._fields) - 2  # stops and edges say nothing of a post
_INNER_SCORES = [len(Pair._fields) + Usage._fields.index(n) for n in ("clean_score", "noisy_score")]

# What is counted in the gold data: each of these combinations, for the right candidates.
TEMPLATES = [
    "before first",  # these two are the bigrams of the normalized side
    "last after",
    "word before candidate",
    "word after candidate",
    "word before after candidate",
    "word before second_before candidate",
    "word after second_after candidate",
    "word second_after candidate",  # as from an article, past an adjective, to its noun
    "word tag_before candidate",
    "word tag_after candidate",
    "word tag_before tag_after candidate",
    "word tag_after tag_second_after candidate",
    "word tag candidate",
    "tag tag_after edit",
    "tag after edit",
    "after edit",
    "tag_after edit",
    "before edit",
    "second_before edit",
    "tag_before edit",
]
BIGRAM_TEMPLATES = 2
_COLUMNS = [
    *Sides._fields,
    *("candidate", "edit", "word"),
    *("second_before", "before", "after", "second_after"),
    *("tag_before", "tag", "tag_after", "tag_second_after"),
]


def _mixer(template: int, column: str) -> int:
    """What a column is multiplied by in a template's key: a large odd number, or 0."""
    names = TEMPLATES[template].split()
    if column not in names:
        return 0
    seed = f"{template * (template >= BIGRAM_TEMPLATES)} {names.index(column)}"
    return int.from_bytes(sha256(seed.encode()).digest()[:8]) | 1


_MIXERS = np.array([[_mixer(t, c) for t in range(len(TEMPLATES))] for c in _COLUMNS], np.uint64)

AROUND = [
    *(f"{place}_{name}" for place in ("token", "left", "right") for name in Traits._fields),
    *(f"post_{name}" for name in Traits._fields[:_POST_TRAITS]),
]
NAMES = [
    *(f"{name}_{side}" for side in ("before", "after") for name in ("clean", "noisy", "class")),
    *(f"{name}_gain" for name in ("clean", "noisy")),
    *(f"{name}_{names.replace(' ', '_')}" for name in ("count", "share") for names in TEMPLATES),
    *AROUND,
]


def _keys(columns: np.ndarray, mixers: np.ndarray = _MIXERS) -> np.ndarray:
    """32-bit keys, which cannot be read back as words."""
    return (columns @ mixers >> np.uint64(32)).astype(np.uint32)


def bigram_keys(pairs: np.ndarray) -> np.ndarray:
    return _keys(pairs, _MIXERS[[_COLUMNS.index("before"), _COLUMNS.index("first")], 0])


class Counts:
    """How often the gold data had each key."""

    def __init__(self, keys: np.ndarray, counts: np.ndarray) -> None:
        self.keys, self.counts = keys, counts

    @classmethod
    def learn(cls, keys: np.ndarray) -> "Counts":
        # The greatest key is always there, so that no search runs off the end.
        found, counts = np.unique(np.append(keys, np.uint32(0xFFFFFFFF)), return_counts=True)
        return cls(found, counts.clip(0, 0xFFFF).astype(np.uint16))

    def of(self, keys: np.ndarray) -> np.ndarray:
        places = self.keys.searchsorted(keys.T).T  # one template's keys repeat, and stay in cache
        return np.multiply(self.counts[places], self.keys[places] == keys, dtype=float)


_tag_number = lru_cache(5000)(hashed)


class Surroundings:
    """A batch's words and posts, as arrays."""

    def __init__(self, batch: Batch) -> None:
        self.words = batch.words
        self.traits, self.sides = batch.tables()
        self.tags = self.sides[:, 2:]
        if batch.tags is not None:
            self.tags = np.array(list(map(_tag_number, batch.tags)), np.uint32)[:, None].repeat(
                2, 1
            )
        self._starts = np.array(batch.starts)
        self._totals = np.add.reduceat(self.traits[:, :_POST_TRAITS], self._starts, dtype=float)

    def around(self, starts: np.ndarray, ends: np.ndarray) -> list[np.ndarray]:
        """The traits of some tokens, of their neighbours, and of the rest of their posts."""
        own = self.traits[starts]
        rest = self._totals[self._starts.searchsorted(starts, "right") - 1] - own[:, :_POST_TRAITS]
        shares = np.sqrt(np.abs(rest.round(2)) / (rest[:, :1] + rest[:, -1:] + 2))
        shares[:, 0] = np.log1p(np.minimum(rest[:, 0], 40))
        return [own, self.traits[starts - 1], self.traits[ends], shares]


class Rows:
    """The candidates of some slots, a row each."""

    def __init__(self, place: Surroundings, slots: list[Slot], language: Language) -> None:
        starts, ends, sizes = np.array([(s, e, len(c.candidates)) for s, e, c in slots]).T
        self.groups = groups = Groups(sizes)
        starts, ends, size = starts[groups.of_row], ends[groups.of_row], len(groups.of_row)
        self.word = _joined((c.rows for _, _, c in slots), np.float16, size).astype(float)
        numbers = _joined((c.numbers for _, _, c in slots), np.uint32, size)
        before, after = place.sides[starts - 1], place.sides[ends]

        second_before = starts - 2 + place.traits[starts - 1, _EDGE].astype(int)
        second_after = ends + 1 - place.traits[ends, _EDGE].astype(int)
        sides, tags = place.sides, place.tags
        near = [sides[second_before, 1], before[:, 1], after[:, 0], sides[second_after, 0]]
        near += [tags[starts - 1, 1], tags[ends - 1, 1], tags[ends, 0], tags[second_after, 0]]
        self.keys = _keys(np.concatenate([numbers, np.array(near).T], axis=1, dtype=np.uint64))

        clean, noisy = language.clean.score, language.noisy.score
        scores: list[float] = []
        for start, end, contest in slots:
            left, right = place.words[start - 1].last, place.words[end].first
            opens = left == "<s>"
            left = "" if opens else left
            base = clean(left, False, False), noisy(left, False, False)
            ahead = clean(right, False, False), noisy(right, False, False)
            for text in contest.candidates:
                first, second = f"{left} {text}", f"{text} {right}"
                scores += (
                    clean(first, opens, False) - base[0],
                    noisy(first, opens, False) - base[1],
                    clean(second, False, False) - ahead[0],
                    noisy(second, False, False) - ahead[1],
                )
        inner = self.word[:, _INNER_SCORES]
        fit = np.array(scores).reshape(size, 2, 2) - inner[:, None]
        whole = fit.sum(axis=1) + inner
        affinity = language.class_affinity
        self._fit = [
            fit[:, 0],
            affinity[before[:, 3], numbers[:, 2], None],
            fit[:, 1],
            affinity[numbers[:, 3], after[:, 2], None],
            (whole - groups.first(whole)).clip(-10, 10),
        ]
        self._around = place.around(starts, ends)

    def features(self, counts: Counts) -> np.ndarray:
        """The word's features, its shortlist probability, then ``NAMES``."""
        seen = counts.of(self.keys)
        shares = seen / (self.groups.total(seen) + 1)
        return np.concatenate(
            [self.word, *self._fit, np.log1p(seen), shares, *self._around], axis=1
        )


def _joined(blocks: Iterable[bytes], dtype: type, rows: int) -> np.ndarray:
    return np.frombuffer(b"".join(blocks), dtype).reshape(rows, -1)
