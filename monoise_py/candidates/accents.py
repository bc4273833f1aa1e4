import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.trie import OUTSIDE, ROOT
from monoise_py.lexicon.words import Facts
from monoise_py.text.keys import DIGRAPHS, drop_accents

LIMIT = 8
# A compound has at most so many parts, of at least so many letters. Fewer and commoner parts win.
_PARTS, _SHORTEST_PART, _PART_COST = 3, 3, 9


class Accents:
    """Any word or compound that has the same letters and other accents: ``toi`` -> ``tôi``."""

    name = "accents"

    def __init__(self, language: Language) -> None:
        self._language = language

    @cached_property
    def _variants(self) -> dict[str, list[str]]:
        """For each letter of the common words, those that differ from it in their accents."""
        alike = defaultdict(list)
        for letter in sorted(set("".join(self._language.lexicon.common[:5000]))):
            alike[drop_accents(letter)].append(letter)
        return {letter: own for own in alike.values() for letter in own if len(own) > 1}

    @cached_property
    def _digraphs(self) -> Callable[[str], str]:
        """What puts the language's own letters for the pairs that stand in for them."""
        letters = set("".join(self._language.lexicon.common[:1000]))
        own = {pair: letter for letter, pair in DIGRAPHS.items() if letter in letters}
        return partial(re.compile("|".join(own) or "(?!)").sub, lambda match: own[match[0]])

    def _starts(self, word: str) -> Iterator[tuple[str, Facts]]:
        """The words of the lexicon that this one begins with, give or take accents."""
        lexicon, variants = self._language.lexicon, self._variants
        (letters, firsts, rows), paths = lexicon.trie, [("", ROOT)]
        for written in word:
            paths = [
                (text + letter, child)
                for text, node in paths
                for letter in variants.get(written) or written
                if (child := letters.find(letter, firsts[node], firsts[node + 1])) != OUTSIDE
            ]
            if not paths:
                return
            for text, node in paths:
                if rows[node] >= 0 and (len(text) >= _SHORTEST_PART or len(text) == len(word)):
                    yield text, lexicon.at_node(node)

    def _whole(self, word: str) -> list[tuple[float, str]]:
        return [
            (facts.frequency + facts.standard / 2, text)
            for text, facts in self._starts(word)
            if len(text) == len(word) and (facts.standard or facts.frequency)
        ]

    def _compound(self, word: str, parts: int) -> tuple[float, str] | None:
        """The likeliest reading of a word as one or more, each perhaps with a linking letter."""
        found = []
        for text, facts in self._starts(word):
            score, rest = facts.frequency - _PART_COST, word[len(text) :]
            if facts.standard and not rest:
                found.append((score, text))
            elif facts.standard and parts > 1:
                for link in ("", "s") if rest[0] == "s" else ("",):
                    end = rest.removeprefix(link)
                    if len(end) >= _SHORTEST_PART and (best := self._compound(end, parts - 1)):
                        found.append((score + best[0], text + link + best[1]))
        return max(found, default=None)

    def propose(self, word: str) -> Iterator[Candidate]:
        if self._variants.keys().isdisjoint(word):
            return
        host = self._language.host(word)
        found, is_standard = self._whole(host), host in self._language.lexicon
        if not is_standard and (single := self._digraphs(host)) != host:
            found += self._whole(single)
        if not found and len(host) > 2 * _SHORTEST_PART + 1:
            pieces = [self._compound(piece, _PARTS) or (0, piece) for piece in host.split("-")]
            found = [(-1.0, "-".join(text for _, text in pieces))]
        for score, text in sorted(found, reverse=True)[:LIMIT]:
            # No standard word or compound loses all of its accents.
            if text != host and not (text.isascii() and (is_standard or score < 0)):
                yield Candidate(word.removesuffix(host) + text, score / 4)
