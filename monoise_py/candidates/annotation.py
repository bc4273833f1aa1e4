"""What the annotators made of each word in training, and the tables that follow from that."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from rapidfuzz.distance import Prefix

from monoise_py.candidates.rewrites import Rewrites

# Joins the tokens of an edit over several. No token or replacement holds it.
SPAN = "\t"


def edit_of(word: str, candidate: str) -> str:
    """What changes at the word's end, apart from the word: ``goin``, ``going`` -> ``>g``."""
    shared = Prefix.similarity(word, candidate)
    return f"{word[shared:]}>{candidate[shared:]}"


class Annotation:
    """``counts[word][replacement]``, folded, with the first seen first. Unchanged words count too.

    ``related`` is from gold data of a close language, or with other conventions.
    """

    def __init__(
        self, counts: dict[str, dict[str, int]], related: "Annotation | None" = None
    ) -> None:
        self.counts = counts
        self._related = related

    @classmethod
    def learn(
        cls, pairs: Iterable[tuple[str, str]], related: "Annotation | None" = None
    ) -> "Annotation":
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for (word, gold), count in Counter(pairs).items():
            counts[word][gold] = count
        return cls(dict(counts), related)

    @cached_property
    def related(self) -> "Annotation":
        return self._related or Annotation({})

    @cached_property
    def pooled(self) -> dict[str, dict[str, int]]:
        """The counts of single words, and the related gold's where ours has none."""
        both = self.related.counts | self.counts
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

    @cached_property
    def rewrites(self) -> Rewrites:
        return Rewrites(self.pooled)
