from collections.abc import Iterator, Sequence
from heapq import heappushpop
from math import inf, log10
from operator import itemgetter

from kenlm import State

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Proposal
from monoise_py.candidates.rewrites import Rewrite
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.trie import OUTSIDE, ROOT
from monoise_py.text.keys import by_line, shorten_runs

# Scores are log10. A wider beam finds words that need more rewrites, in more time.
# A profile with more paths than the usual number also gets wider margins, and more candidates.
USUAL_PATHS = 8
BEAM_WIDTH = 2.5
# With no lexicon to confirm them, only rewrites this close to the likeliest are tried.
WIDTH_OUTSIDE_LEXICON = 0.5
LIMIT = 5
MARGIN = 2.5  # behind the best finished text, which may be the word itself
_SPELLING_WEIGHT = 0.5
_LETTER_BONUS = 0.45  # about what a letter costs, or deletions would always win
_OUTSIDE_LEXICON = -1.7
_FREQUENCY_WEIGHT = 0.4
# A lexicon made from the gold alone lacks many right answers, and guides the search less.
_SMALL_LEXICON, _PATHS_IF_SMALL = 10_000, 20

# A score, the text so far, the node of its last word in the lexicon's trie, and KenLM's state.
Path = tuple[float, str, int, State]
_SCORE = itemgetter(0)


class Rules:
    """A beam search over learned character rewrites: ``makin`` -> ``making``.

    A character model and the lexicon guide it, but it may leave the lexicon, and it may write
    several words.
    """

    name = "rules"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._language = language
        self._annotation = annotation
        is_small = language.lexicon.size < _SMALL_LEXICON
        self._paths = max(language.profile.beam_size, _PATHS_IF_SMALL * is_small)
        self._outside = _OUTSIDE_LEXICON / (1 + is_small)
        self._slack = max(0, log10(self._paths / USUAL_PATHS) * 2)
        self._spell = language.characters.BaseScore
        self._start, self._end = State(), State()
        language.characters.BeginSentenceWrite(self._start)

    def propose_all(self, words: Sequence[str]) -> Iterator[Proposal]:
        options = self._annotation.rewrites.options(by_line(shorten_runs, words))
        for number, (word, own) in enumerate(zip(words, options, strict=True)):
            finished = [
                (score + self._ending(text, node, state), text)
                for score, text, node, state in self._search(own)
            ]
            finished.sort(reverse=True)
            floor = finished[0][0] - MARGIN - self._slack
            for score, text in finished[: max(LIMIT, self._paths // 3) + 1]:
                if score > floor and text != word and all(text.split(" ")):
                    yield number, text, score / 4

    def _ending(self, text: str, node: int, state: State) -> float:
        """The score for ending the text's last word here."""
        facts = self._language.lexicon.at_node(node)
        known = facts.standard or text.rpartition(" ")[2] in self._annotation.vocabulary
        return (
            _SPELLING_WEIGHT * self._spell(state, "</s>", self._end)
            + _FREQUENCY_WEIGHT * (facts.frequency - 4)
            + self._outside * ((not known) - (node == OUTSIDE))
        )

    def _search(self, options: list[list[Rewrite]]) -> list[Path]:
        """``options`` has the rewrites of each letter and of the word's end, likeliest first."""
        letters, firsts, _ = self._language.lexicon.trie
        step, spell, outside = letters.find, self._spell, self._outside
        width, likely = BEAM_WIDTH + self._slack, WIDTH_OUTSIDE_LEXICON + self._slack / 2
        beam: list[Path] = [(0.0, "", ROOT, self._start)]
        for rewrites in options:
            grown, floor, bar = [], -inf, rewrites[0][0] - likely
            bests = [-inf] * self._paths  # a heap of the scores that a path must beat to be kept
            for before, written, last, previous in beam:
                for cost, output in rewrites:
                    score = before + cost
                    if score < floor or (last == OUTSIDE and cost < bar):
                        break
                    if score + _LETTER_BONUS * len(output) < bests[0] and " " not in output:
                        continue
                    text, node, state = written, last, previous
                    for letter in output:
                        if letter == " ":
                            score += self._ending(text, node, state)
                            node, state = ROOT, self._start
                        else:
                            if node != OUTSIDE:
                                node = step(letter, firsts[node], firsts[node + 1])
                                if node == OUTSIDE:
                                    if cost < bar:  # too unlikely without the lexicon
                                        break
                                    score += outside
                            score += _SPELLING_WEIGHT * spell(state, letter, state := State())
                            score += _LETTER_BONUS
                        text += letter
                    else:
                        if score > floor and score > bests[0]:
                            grown.append((score, text, node, state))
                            heappushpop(bests, score)
                            if score - width > floor:
                                floor = score - width
            grown.sort(key=_SCORE, reverse=True)
            beam = grown[: self._paths]
            while beam[-1][0] < floor:
                beam.pop()
        return beam
