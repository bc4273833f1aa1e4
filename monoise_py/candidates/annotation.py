"""What the annotators made of each word in training, and the tables that follow from that."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from rapidfuzz.distance import Prefix

from monoise_py.candidates.rewrite_learning import learn_rewrites
from monoise_py.candidates.rewrites import PART as REWRITES
from monoise_py.candidates.rewrites import Rewrites
from monoise_py.lexicon.misspellings import Misspellings
from monoise_py.storage.parts import Parts

# Joins the tokens of an edit over several. No token or replacement holds it.
SPAN = "\t"


def edit_of(word: str, candidate: str) -> str:
    """What changes at the word's end, apart from the word: ``goin``, ``going`` -> ``>g``."""
    shared = Prefix.similarity(word, candidate)
    return f"{word[shared:]}>{candidate[shared:]}"


class Annotation:
    """``counts[word][replacement]``, folded, with the first seen first. Unchanged words count too.

    Other evidence stands beside it: ``related`` is from gold data of a close language or with other
    conventions, and ``glossary`` has percentages for counts. Each is unpacked from ``parts`` when
    first needed, unless training has set it.
    """

    def __init__(self, counts: dict[str, dict[str, int]], parts: Parts | None = None) -> None:
        self.counts = counts
        self._parts = parts or Parts()

    @classmethod
    def learn(cls, pairs: Iterable[tuple[str, str]]) -> "Annotation":
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for (word, gold), count in Counter(pairs).items():
            counts[word][gold] = count
        return cls(dict(counts))

    @classmethod
    def load(cls, parts: Parts) -> "Annotation":
        return cls(parts.json("lookup.json"), parts)

    def save(self, parts: Parts) -> None:
        for name, own in (("lookup", self), ("related", self.related), ("glossary", self.glossary)):
            parts.put_json(f"{name}.json", dict(sorted(own.counts.items())))
        self.misspellings.save(parts)
        if len(self.misspellings):  # otherwise they follow from the above, and are quick to learn
            self.rewrites.save(parts)

    def _other(self, name: str) -> "Annotation":
        return Annotation(self._parts.json(name) if name in self._parts else {})

    @cached_property
    def related(self) -> "Annotation":
        return self._other("related.json")

    @cached_property
    def glossary(self) -> "Annotation":
        return self._other("glossary.json")

    @cached_property
    def misspellings(self) -> Misspellings:
        return Misspellings.load(self._parts)

    @cached_property
    def rewrites(self) -> Rewrites:
        """They are learned afresh for a model that does not store them."""
        is_stored = f"{REWRITES}.json" in self._parts
        return Rewrites.load(self._parts) if is_stored else learn_rewrites(self.pooled)

    def gives(self, word: str, replacement: str) -> bool:
        """Whether the gold or the glossary has this reading."""
        return any(replacement in own.counts.get(word, ()) for own in (self, self.glossary))

    @cached_property
    def pooled(self) -> dict[str, dict[str, int]]:
        """For each single word, the counts of the glossary, else the gold, else the related."""
        both = self.related.counts | self.counts | self.glossary.counts
        return {word: golds for word, golds in both.items() if SPAN not in word}

    def is_changed(self, word: str) -> bool:
        """Whether the gold ever changed it."""
        golds = self.counts.get(word, ())
        return len(golds) > (word in golds)

    @cached_property
    def changes(self) -> list[tuple[str, str, int]]:
        return [
            (word, gold, count)
            for word, golds in self.counts.items()
            for gold, count in golds.items()
            if gold != word
        ]

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        """How often each word stands on the normalized side."""
        counts: dict[str, int] = {}
        for word, golds in self.counts.items():
            for gold, count in golds.items() if SPAN not in word else ():
                for part in gold.split():
                    counts[part] = counts.get(part, 0) + count
        return counts

    @cached_property
    def sources(self) -> Counter[str]:
        """How many different words were changed into each replacement."""
        return Counter(gold for _, gold, _ in self.changes)

    @cached_property
    def edits(self) -> Counter[str]:
        """How many different words had each edit."""
        return Counter(edit_of(word, gold) for word, gold, _ in self.changes)
