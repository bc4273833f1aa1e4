from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.text.keys import loose_keys, skeleton, squeeze


def _by_share(counts: Mapping[str, int], limit: int) -> Iterator[Candidate]:
    total = sum(counts.values())
    for gold in sorted(counts, key=counts.__getitem__, reverse=True)[:limit]:
        yield Candidate(gold, counts[gold] / (total + 0.5))


class Lookup:
    """The word's replacements in the training data: ``u`` -> ``you``."""

    any_token = True

    def __init__(self, name: str, annotation: Annotation) -> None:
        self.name = name
        self._annotation = annotation

    def propose(self, word: str) -> Iterator[Candidate]:
        return _by_share(self._annotation.counts.get(word, {}), 10)


class NearLookup:
    """What training made of nearly the same spelling: ``plzzz`` -> ``plz`` -> ``please``."""

    name = "near-lookup"

    def __init__(self, annotation: Annotation) -> None:
        self._counts = annotation.pooled

    @cached_property
    def _indexes(self) -> list[dict[str, list[str]]]:
        words = list(self._counts)
        squeezed = squeeze("\n".join(words).replace(".", ""))
        indexes: list[dict[str, list[str]]] = [defaultdict(list), defaultdict(list)]
        for index, keys in zip(indexes, (squeezed, skeleton(squeezed)), strict=True):
            for key, word in zip(keys.split("\n"), words, strict=False):
                index[key].append(word)
        return indexes

    def propose(self, word: str) -> Iterator[Candidate]:
        for loose, key in enumerate(loose_keys(word.replace(".", ""))[1:]):
            counts: dict[str, int] = {}
            for other in self._indexes[loose].get(key, ()):
                for gold, count in self._counts[other].items() if other != word else ():
                    if not loose or gold != other:
                        counts[gold] = counts.get(gold, 0) + count
            for text, share in _by_share(counts, 3 - loose) if counts else ():
                yield Candidate(text, share + 1 - loose)
