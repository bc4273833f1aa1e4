from collections.abc import Iterator
from math import log10
from operator import itemgetter

from kenlm import State

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import UNKNOWN
from monoise_py.text.keys import shorten_runs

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

# A score, the text so far, its last word if the lexicon can continue that, and KenLM's state.
Path = tuple[float, str, str | None, State]
_SCORE = itemgetter(0)


class Rules:
    """A beam search over learned character rewrites: ``makin`` -> ``making``.

    A character model and the lexicon guide it, but it may leave the lexicon, and it may write
    several words.
    """

    name = "rules"
    is_slow = True

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._language = language
        self._annotation = annotation
        is_small = len(language.lexicon.words) < _SMALL_LEXICON
        self._paths = max(language.profile.beam_size, _PATHS_IF_SMALL * is_small)
        self._outside = _OUTSIDE_LEXICON / (1 + is_small)
        self._slack = max(0, log10(self._paths / USUAL_PATHS) * 2)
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
            + self._outside * ((not known) - (prefix is None))
        )

    def _search(self, word: str) -> list[Path]:
        spell, following = self._language.characters.BaseScore, self._language.lexicon.following
        width = BEAM_WIDTH + self._slack
        beam: list[Path] = [(0.0, "", "", self._start)]
        for rewrites in self._annotation.channel.rewrites(word):
            grown, floor = [], -1e9
            bar = next(iter(rewrites.values())) - WIDTH_OUTSIDE_LEXICON - self._slack / 2
            for before, written, opened, previous in beam:
                onward = "" if opened is None else following(opened) + " "
                for output, cost in rewrites.items():
                    if (score := before + cost) < floor or (opened is None and cost < bar):
                        break
                    # An unlikely rewrite needs the lexicon's support.
                    if cost < bar and output[:1] not in onward:
                        continue
                    text, prefix, state = written, opened, previous
                    for letter in output:
                        if letter == " ":
                            score += self._ending(text, prefix, state)
                            prefix, state = "", self._start
                        else:
                            if prefix is not None and letter in following(prefix):
                                prefix += letter
                            elif prefix is not None:
                                if cost < bar:
                                    score = floor
                                    break
                                score, prefix = score + self._outside, None
                            after = State()
                            score += _SPELLING_WEIGHT * spell(state, letter, after) + _LETTER_BONUS
                            state = after
                        text += letter
                    if score > floor:
                        grown.append((score, text, prefix, state))
                        if score - width > floor:
                            floor = score - width
            grown.sort(key=_SCORE, reverse=True)
            beam = grown[: self._paths]
            while beam[-1][0] < floor:
                beam.pop()
        return beam

    def propose(self, word: str) -> Iterator[Candidate]:
        finished = sorted(
            (score + self._ending(text, prefix, state), text)
            for score, text, prefix, state in self._search(shorten_runs(word))
        )[::-1]
        for score, text in finished[: max(LIMIT, self._paths // 3) + 1]:
            if (
                text != word
                and score > finished[0][0] - MARGIN - self._slack
                and all(text.split(" "))
            ):
                yield Candidate(text, score / 4)
