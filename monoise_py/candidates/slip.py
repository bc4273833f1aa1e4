from collections.abc import Iterator

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.trie import OUTSIDE, ROOT
from monoise_py.text.keyboard import NEIGHBOURS

LIMIT = 4
_SHORTEST = 4
_RARE = 3  # powers of ten in a billion: a commoner standard word is not looked at
# How much less likely each slip is than a dropped letter, in powers of ten.
_NEAR_KEY, _ANY_KEY = 0.7, 1.3


class Slip:
    """Any standard word, however rare, that one slip of a finger turns into this one.

    A language with many forms of each word has too few of them among those that ``spelling`` knows.
    """

    name = "slip"

    def __init__(self, language: Language) -> None:
        self._language = language

    def propose(self, word: str) -> Iterator[Candidate]:
        lexicon, host = self._language.lexicon, self._language.host(word)
        facts = lexicon.facts(host)
        if len(host) < _SHORTEST or (facts.standard and facts.frequency >= _RARE):
            return
        scores: dict[str, float] = {}
        for text, node, cost in self._near(host):
            own = lexicon.at_node(node)
            if text != host and (own.standard or own.frequency > facts.frequency + 1):
                score = max(own.frequency, 1) - cost - (not own.standard)
                scores[text] = max(score, scores.get(text, score))
        for text in sorted(scores, key=scores.__getitem__, reverse=True)[:LIMIT]:
            yield Candidate(word.removesuffix(host) + text, scores[text] / 4)

    def _near(self, word: str) -> Iterator[tuple[str, int, float]]:
        """Each word of the trie that is one edit away, with its node and the edit's cost."""
        letters, firsts, rows = self._language.lexicon.trie
        step = letters.find

        def walk(node: int, rest: str) -> int:
            """The node of a word, if these letters end one."""
            for letter in rest:
                if (node := step(letter, firsts[node], firsts[node + 1])) == OUTSIDE:
                    return OUTSIDE
            return node if rows[node] >= 0 else OUTSIDE

        node = ROOT
        for place in range(len(word) + 1):
            before, rest = word[:place], word[place:]
            typed, after = rest[:1], rest[1:]
            near = NEIGHBOURS.get(typed, "")
            for child in range(firsts[node], firsts[node + 1]):
                following = letters[firsts[child] : firsts[child + 1]]
                if typed in following and (end := walk(child, rest)) != OUTSIDE:
                    yield before + letters[child] + rest, end, 0
                is_other = after[:1] in following and typed not in ("", letters[child])
                if is_other and (end := walk(child, after)) != OUTSIDE:
                    cost = _NEAR_KEY if letters[child] in near else _ANY_KEY
                    yield before + letters[child] + after, end, cost
            if typed and (end := walk(node, after)) != OUTSIDE:
                is_near = bool({before[-1:], after[:1]} & set(near))
                cost = 0 if before[-1:] == typed else _NEAR_KEY if is_near else _ANY_KEY
                yield before + after, end, cost
            if after and (end := walk(node, swapped := after[0] + typed + after[1:])) != OUTSIDE:
                yield before + swapped, end, 0
            if (node := step(typed, firsts[node], firsts[node + 1])) == OUTSIDE:
                return
