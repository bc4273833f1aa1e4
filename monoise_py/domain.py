"""What a model has learned of a user's own text, on top of all that its base knows.

The base chooses first, as it would alone. The user's terms and a second ranker then overrule it.
Whatever is an everyday word elsewhere, such as ``rep``, is overruled only in posts that look like
the user's text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from monoise_py.arrays import pick, spread
from monoise_py.candidates.annotation import SPAN
from monoise_py.editing.phrases import Phrase, Phrases
from monoise_py.features.types import Batch, TypeTable
from monoise_py.lexicon.full_forms import USUAL
from monoise_py.lexicon.misspellings import TRUSTED
from monoise_py.lexicon.words import FREQUENCY_STEPS, SHARE_STEPS, Lexicon
from monoise_py.model import LEAST_SURE, Model
from monoise_py.ranking.choices import Choice
from monoise_py.text.casing import case_of, in_case
from monoise_py.text.keys import fold, fold_marks, squeeze
from monoise_py.text.tokenizer import Kind, Tags

# A term with one reading in this share of its uses needs no ranker.
SURE = 0.9
# A standard word is an everyday one from this frequency on, in powers of ten in a billion.
EVERYDAY = 3.75
# No one word speaks for the user's text by more powers of ten than this.
_MOST_EVIDENCE = 3
_SHORTEST_MENDED, _LONG = 4, 6  # letters


def general_frequencies(words: Sequence[str], lexicon: Lexicon) -> np.ndarray:
    """The share of all words that each is, wherever it is commonest."""
    return 10 ** (lexicon.peaks(words) / FREQUENCY_STEPS - 9)


def near_keys(word: str) -> Iterator[str]:
    """Two words share one of these if a single slip makes one of the other."""
    yield word
    yield from (word[:place] + word[place + 1 :] for place in range(len(word)))


@dataclass
class Terms:
    """``readings`` has each term's commonest reading, or None to leave it, and that one's share.

    A term has ``SPAN`` between its tokens. It is folded, unless it matches only with its capitals.
    ``shares`` has the frequencies of the words of the user's text, and what they lack of 1 is the
    chance of a new word. ``joints`` has what the user makes of a mark between two words: ``a/b``.
    """

    readings: dict[str, tuple[str | None, float]] = field(default_factory=dict)
    shares: dict[str, float] = field(default_factory=dict)
    joints: dict[str, str] = field(default_factory=dict)


class Domain:
    def __init__(self, terms: Terms, ranker: Model | None, base: Model) -> None:
        self.terms, self.ranker = terms, ranker
        self._base, self._lexicon = base, base.language.lexicon
        self._phrases = Phrases(tuple(fold(term).split(SPAN)) for term in terms.readings)
        self._novelty = 1 - sum(terms.shares.values())

    @classmethod
    def all_of(cls, model: Model) -> list["Domain"]:
        """Those that a model was adapted to, the latest last."""
        return [cls(Terms(**terms), ranker, model) for terms, ranker in model.domains]

    def _is_everyday(self, word: str) -> bool:
        facts = self._lexicon.facts(word)
        return not any(map(str.isalpha, word)) or bool(
            facts.standard and facts.frequency >= EVERYDAY
        )

    @cached_property
    def _jargon(self) -> set[str]:
        return {word for word in self.terms.shares if not self._is_everyday(word)}

    @cached_property
    def _near_jargon(self) -> set[str]:
        return {key for word in self._jargon for key in near_keys(word)}

    def _describe(self, types: TypeTable, numbers: list[int]) -> np.ndarray:
        """What each type says for the user's text, and whether it may matter in any other."""
        words = [fold(types.texts[number]) for number in numbers]
        own = np.array([self.terms.shares.get(word, 0) for word in words])
        general = general_frequencies(words, self._lexicon)
        # That the user's text lacks a word says the less, the rarer that word is anywhere.
        lacking = self._novelty ** (np.log10(general * 1e6) / 2).clip(0, 1)
        evidence = np.log10(own / general + lacking)
        is_word = [types.kinds[number] is Kind.WORD for number in numbers]
        matters = [
            word in self._phrases
            or (
                len(word) >= _SHORTEST_MENDED
                and bool(types.keys[number])
                and word not in self._lexicon
                and not self._near_jargon.isdisjoint(near_keys(word))
            )
            for word, number in zip(words, numbers, strict=True)
        ]
        return np.array([np.minimum(evidence, _MOST_EVIDENCE) * is_word, matters]).T

    def overrule(
        self,
        batch: Batch,
        passages: Sequence[tuple[Sequence[str], Tags]],
        choices: dict[int, Choice],
    ) -> None:
        """Change the base's choices for a batch, which was read from ``passages``."""
        edges, rows = batch.edges(), batch.types.described(self._describe, batch.numbers)
        evidence, matters = np.add.reduceat(rows, edges[:-1]).T
        is_home = evidence.round(3) > 0 if self.terms.shares else matters > 0
        wanted = (is_home | (matters > 0)).nonzero()[0]
        ranked = self._rank([passages[number] for number in wanted.tolist()], edges, wanted)
        for number in wanted.tolist():
            first, last = int(edges[number]), int(edges[number + 1])
            texts = pick(batch.types.texts, batch.numbers[first:last])
            edits = [choices[place] for place in range(first, last) if place in choices]
            covering = {i: own for own in edits for i in range(own.start, own.end)}
            line, at_home = " ".join(passages[number][0]), bool(is_home[number])
            for choice in self._choices(texts, line, first, ranked, choices, at_home):
                for place in range(choice.start, choice.end):
                    if place in covering:
                        choices.pop(covering[place].start, None)
                        covering.pop(covering[place].start, None)
                choices[choice.start] = choice

    def _rank(
        self, passages: list[tuple[Sequence[str], Tags]], edges: np.ndarray, wanted: np.ndarray
    ) -> dict[int, Choice]:
        """The second ranker's choices for some passages, at their places in the whole batch."""
        if not (self.ranker and passages):
            return {}
        places = spread(edges[wanted], np.diff(edges)[wanted]).tolist()
        found = self.ranker.choose(self.ranker.reader.read(passages), True, LEAST_SURE)
        for choice in found.values():
            choice.start, choice.end = places[choice.start], places[choice.end - 1] + 1
        return {choice.start: choice for choice in found.values()}

    def _choices(
        self,
        texts: list[str],
        line: str,
        first: int,
        ranked: dict[int, Choice],
        bases: dict[int, Choice],
        is_home: bool,
    ) -> list[Choice]:
        """For one passage, ``line``, whose tokens are ``texts`` from the place ``first`` on."""
        keys, found, place = list(map(fold, texts)), [], 1
        while place < len(keys):
            start, own = first + place, ranked.get(first + place)
            term = self._term_at(texts, keys, place, is_home)
            joined = self._joined(texts, keys, place, first) if is_home else None
            is_glued = joined and "".join(texts[place : joined.end - first]) in line
            if joined and is_glued and joined.end > start + len(term):
                choice: Choice | None = joined
            elif term and not (own and own.end > start + len(term) and is_home):
                choice = self._of_term(SPAN.join(term), start, own)
            else:
                choice = self._of_other_word(own, bases.get(start), is_home)
            if choice and choice.winner and choice is own and self.ranker:
                edit = choice.candidates[0], choice.candidates[choice.winner]
                choice.is_taught = self.ranker.annotation.gives(*edit)
            found += [choice] if choice else []
            place += choice.end - start if choice else 1
        return found

    def _term_at(self, texts: list[str], keys: list[str], place: int, is_home: bool) -> Phrase:
        """The longest that begins at a place and holds in this post, or nothing."""
        for phrase in self._phrases.at(keys, place):
            written = tuple(map(fold_marks, texts[place : place + len(phrase)]))
            if written != phrase and SPAN.join(written) in self.terms.readings:
                return written
            if SPAN.join(phrase) in self.terms.readings and (
                is_home or self._holds_anywhere(phrase)
            ):
                return phrase
        return ()

    def _joined(self, texts: list[str], keys: list[str], place: int, first: int) -> Choice | None:
        """For known words that the user's joints hold together, if some begin at a place."""
        readings, joints, pieces, end = self.terms.readings, self.terms.joints, [], place
        if place + 2 >= len(keys) or keys[place + 1] not in joints:
            return None
        while keys[end] in readings or (len(keys[end]) > 2 and keys[end] in self._lexicon):
            reading = readings.get(keys[end], (None, 0))[0]
            pieces.append(in_case(reading, case_of(texts[end])) if reading else texts[end])
            if end + 2 >= len(keys) or keys[end + 1] not in joints:
                break
            pieces.append(joints[keys[end + 1]])
            end += 2
        if len(pieces) < 3 or len(pieces) % 2 == 0 or not all(map(str.isalpha, keys[place:end:2])):
            return None
        candidates = SPAN.join(keys[place : end + 1]), "".join(pieces)
        return Choice(
            first + place, first + end + 1, candidates, (1 - SURE, SURE), 1, is_taught=True
        )

    def _holds_anywhere(self, term: Phrase) -> bool:
        """Whether a term is no everyday word or phrase."""
        words = [token for token in term if any(map(str.isalnum, token))]
        is_glued = 0 < len(words) < len(term)
        return is_glued or not all(map(self._is_everyday, words))

    def _of_term(self, term: str, start: int, own: Choice | None) -> Choice:
        (reading, share), end = self.terms.readings[term], start + term.count(SPAN) + 1
        if own and own.end == end and share < SURE:
            return own
        if reading is None:
            return Choice(start, end, [fold(term)], is_taught=True)
        return Choice(start, end, [fold(term), reading], (1 - share, share), 1, is_taught=True)

    def _of_other_word(
        self, own: Choice | None, base: Choice | None, is_home: bool
    ) -> Choice | None:
        """For a word that is no term: a choice in place of the base's, if there is a better one."""
        if base and base.is_taught:  # in an earlier domain
            return None
        if base and base.winner:
            word, replacement = base.candidates[0], base.candidates[base.winner]
            if is_home and self._is_wild(word, replacement):
                base = Choice(base.start, base.start + 1, [word.partition(SPAN)[0]])
                return own if own and self._is_sound(own, is_home) else base
            if own and own.end <= base.end:
                is_surer = own.probabilities[own.winner] > base.probabilities[base.winner]
                own = own if is_surer else None
        return own if own and self._is_sound(own, is_home) else None

    def _is_wild(self, word: str, replacement: str) -> bool:
        """Whether the base takes what may well be jargon for a word that the user never writes."""
        annotation = self._base.annotation
        return (
            (word in self._lexicon or len(word) < _LONG)
            and replacement not in self.terms.shares
            and squeeze(word) != squeeze(replacement.replace(" ", ""))
            and word not in self._base.language.confusions
            and not annotation.gives(word, replacement)
            and annotation.misspellings.trust(word) < TRUSTED
        )

    def _is_sound(self, own: Choice, is_home: bool) -> bool:
        """Whether the second ranker's edit can be trusted. It has seen few words to leave."""
        word, replacement = own.candidates[0], own.candidates[own.winner]
        if not own.winner or not (is_home or replacement in self._jargon):
            return False
        if SPAN in word or self._lexicon.facts(word).standard < 2:
            return SPAN in word or not self._is_everyday(word)
        # A dictionary has many clippings, such as cyl and eng, but no slips.
        is_clipped = len(word) < min(_LONG, len(replacement) - 1)
        facts = self._lexicon.facts(word)
        is_plain = facts.clean >= EVERYDAY * FREQUENCY_STEPS and facts.capitalized < SHARE_STEPS / 2
        is_usual = is_plain or facts.frequency > USUAL  # pin is no pinion
        return is_clipped and not is_usual and replacement in self.terms.shares

    def sources(self, words: Sequence[str]) -> dict[str, dict[str, list[str]]]:
        """As ``Proposer.sources``."""
        found = self.ranker.proposer.sources(words) if self.ranker else {}
        for word in words:
            if reading := self.terms.readings.get(word, (None, 0))[0]:
                found.setdefault(word, {}).setdefault(fold(reading), ["lookup"])
        return found
