from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate, Proposal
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

    def propose(self, word: str) -> Iterable[Candidate]:
        golds = self._annotation.counts.get(word)
        return _by_share(golds, 10) if golds else ()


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

    def propose_all(self, words: Sequence[str]) -> Iterator[Proposal]:
        _, squeezed, skeletons = loose_keys([word.replace(".", "") for word in words])
        near = map(self._indexes[0].get, squeezed), map(self._indexes[1].get, skeletons)
        for number, (word, *found) in enumerate(zip(words, *near, strict=True)):
            for loose, others in enumerate(found) if found[1] else ():
                counts: dict[str, int] = {}
                for other in others or ():
                    for gold, count in self._counts[other].items() if other != word else ():
                        if not loose or gold != other:
                            counts[gold] = counts.get(gold, 0) + count
                for text, share in _by_share(counts, 3 - loose) if counts else ():
                    yield number, text, share + 1 - loose
