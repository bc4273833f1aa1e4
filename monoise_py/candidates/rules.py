from collections.abc import Iterator
from operator import itemgetter

from kenlm import State

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.language.lexicon import UNKNOWN
from monoise_py.language.resources import Language
from monoise_py.text.spelling import shorten_runs

# Scores are log10. A wider beam finds words that need more rewrites, in more time.
BEAM_WIDTH = 2.5
# With no lexicon to confirm them, only rewrites this close to the likeliest are tried.
WIDTH_OUTSIDE_LEXICON = 0.5
LIMIT = 5
MARGIN = 2.5  # behind the best finished text, which may be the word itself
_SPELLING_WEIGHT = 0.5
_LETTER_BONUS = 0.45  # about what a letter costs, or deletions would always win
_OUTSIDE_LEXICON = -1.7
_FREQUENCY_WEIGHT = 0.4

# A score, the text so far, its last word if the lexicon can continue that, and KenLM's state.
Path = tuple[float, str, str | None, State]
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
        self._start = State()
        language.characters.BeginSentenceWrite(self._start)

    def _ending(self, text: str, prefix: str | None, state: State) -> float:
        """The score for ending the text's last word here."""
        word = text.rpartition(" ")[2]
        facts = UNKNOWN if prefix is None else self._language.lexicon.facts(word)
        known = facts.standard or word in self._annotation.vocabulary
        return (
            _SPELLING_WEIGHT * self._language.characters.BaseScore(state, "</s>", State())
            + _FREQUENCY_WEIGHT * (facts.frequency - 4)
            + _OUTSIDE_LEXICON * ((not known) - (prefix is None))
        )

    def _search(self, word: str) -> list[Path]:
        spell, has_prefix = self._language.characters.BaseScore, self._language.lexicon.has_prefix
        size = self._language.profile.beam_size
        beam: list[Path] = [(0.0, "", "", self._start)]
        for rewrites in self._annotation.channel.rewrites(word):
            grown, floor = [], -1e9
            bar = next(iter(rewrites.values())) - WIDTH_OUTSIDE_LEXICON
            for before, written, opened, previous in beam:
                for output, cost in rewrites.items():
                    score, text, prefix, state = before + cost, written, opened, previous
                    if score < floor or (opened is None and cost < bar):
                        break
                    for letter in output:
                        if letter == " ":
                            score += self._ending(text, prefix, state)
                            prefix, state = "", self._start
                        else:
                            following = State()
                            score += (
                                _SPELLING_WEIGHT * spell(state, letter, following) + _LETTER_BONUS
                            )
                            state = following
                            if prefix is not None and not has_prefix(prefix := prefix + letter):
                                score, prefix = score + _OUTSIDE_LEXICON, None
                        text += letter
                    if score > floor:
                        grown.append((score, text, prefix, state))
                        if score - BEAM_WIDTH > floor:
                            floor = score - BEAM_WIDTH
            grown.sort(key=_SCORE, reverse=True)
            beam = grown[:size]
            while beam[-1][0] < floor:
                beam.pop()
        return beam

    def propose(self, word: str) -> Iterator[Candidate]:
        finished = sorted(
            (score + self._ending(text, prefix, state), text)
            for score, text, prefix, state in self._search(shorten_runs(word))
        )[::-1]
        for score, text in finished[: LIMIT + 1]:
            if text != word and score > finished[0][0] - MARGIN and all(text.split(" ")):
                yield Candidate(text, score / 4)
