"""What is counted in the gold data: the contexts of the right candidates."""

from hashlib import sha256

import numpy as np

from monoise_py.arrays import find

# Each combination has a number of its own, which goes into its keys and must never change.
TEMPLATES = {
    "before first": 0,  # these two are the bigrams of the normalized side, and share their counts
    "last after": 0,
    "word before candidate": 2,
    "word after candidate": 3,
    "word before after candidate": 4,
    "word before second_before candidate": 5,
    "word after second_after candidate": 6,
    "word second_after candidate": 7,  # as from an article, past an adjective, to its noun
    "word tag_before candidate": 8,
    "word tag_after candidate": 9,
    "word tag_before tag_after candidate": 10,
    "word tag_after tag_second_after candidate": 11,
    "word tag candidate": 12,
    "tag tag_after edit": 13,
    "tag after edit": 14,
    "after edit": 15,
    "tag_after edit": 16,
    "before edit": 17,
    "second_before edit": 18,
    "tag_before edit": 19,
}
BIGRAM_TEMPLATES = 2
# What templates are made of: first those of a candidate, then those of its place.
FIELDS = [
    *("first", "last", "candidate", "edit", "word"),
    *("second_before", "before", "own", "after", "second_after"),
    *("tag_before", "tag", "tag_after", "tag_second_after"),
]


def _mixer(template: str, field: str) -> int:
    """What a field is multiplied by in a template's key: a large odd number, or 0."""
    if field not in (fields := template.split()):
        return 0
    seed = f"{TEMPLATES[template]} {fields.index(field)}"
    return int.from_bytes(sha256(seed.encode()).digest()[:8]) | 1


_MIXERS = np.array([[_mixer(t, field) for t in TEMPLATES] for field in FIELDS], np.uint64)


def template_keys(fields: np.ndarray, mixers: np.ndarray = _MIXERS) -> np.ndarray:
    """32-bit keys, which cannot be read back as words."""
    return (fields @ mixers >> np.uint64(32)).astype(np.uint32)


def bigram_keys(pairs: np.ndarray) -> np.ndarray:
    return template_keys(pairs, _MIXERS[[FIELDS.index("before"), FIELDS.index("first")], 0])


class Counts:
    """How often the gold data had each key."""

    def __init__(self, keys: np.ndarray, counts: np.ndarray) -> None:
        self.keys, self.counts = keys, counts

    @classmethod
    def learn(cls, keys: np.ndarray) -> "Counts":
        found, counts = np.unique(keys, return_counts=True)
        return cls(found, counts.clip(0, 0xFFFF).astype(np.uint16))

    def of(self, keys: np.ndarray) -> np.ndarray:
        if not len(self.keys):  # there was no gold
            return np.zeros(keys.shape)
        return find(self.keys, keys, self.counts, 0).astype(float)
