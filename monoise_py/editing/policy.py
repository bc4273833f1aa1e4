"""Which of the model's edits are made."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

import regex

from monoise_py.candidates.annotation import SPAN
from monoise_py.categories.taxonomy import CASE
from monoise_py.editing.context_guards import ContextGuards
from monoise_py.editing.guards import Guards
from monoise_py.editing.options import Options
from monoise_py.editing.passage import Knowledge, Passage
from monoise_py.lexicon.profile import resolve
from monoise_py.ranking.choices import Choice
from monoise_py.ranking.stops import with_stop
from monoise_py.text.casing import Case
from monoise_py.text.keys import fold

_SURE_OF_STOP = 0.85  # headlines end as sentences do, and need none
_CLOSING = regex.compile(r"[\p{Pe}\p{Pf}]")


class Policy:
    def __init__(self, model: Knowledge, options: Options) -> None:
        self._model = model
        self._options = options
        self._in_context = ContextGuards(model)
        self._categories: set[str] | None = None
        if options.only or options.skip or options.preset:
            taxonomy = model.taxonomy
            self._categories = taxonomy.select(options.only or taxonomy.names)
            self._categories -= taxonomy.select(options.skip)
            if options.preset == "sentiment":  # Kondo et al. (2025) found that these hurt
                self._categories.discard("pronunciation-variations")
        self.corrects_case = self._categories is None or CASE in self._categories
        self._adds_dots = model.language.profile.dotted_i and not options.as_annotated
        repair = model.language.guard_lists.repair
        self._repair: Callable[[str], str] | None = resolve(repair) if repair else None
        self.repairs = self._adds_dots or bool(repair)
        self.allows = lru_cache(20_000)(self._allows)

    @cached_property
    def _guards(self) -> Guards:
        return Guards(self._model.language, self._model.annotation)

    def drop_guesses(self, choices: Iterable[Choice]) -> None:
        """An edit that no gold or glossary has must be surer, as must one of a digit."""
        least = self._model.language.guard_lists.least_sure
        for choice in choices:
            if choice.winner and choice.probabilities[choice.winner] < least:
                word, replacement = choice.candidates[0], choice.candidates[choice.winner]
                if word.isdigit() or not self._model.annotation.gives(word, replacement):
                    choice.winner = 0

    def may_repair(self, text: str) -> bool:
        """Whether ``review`` may add a choice of its own to a passage."""
        return (self._adds_dots and "I" in text) or bool(
            self._repair and self._repair(text) != text
        )

    def _allows(
        self, word: str, replacement: str, is_name: bool = False, is_taught: bool = False
    ) -> bool:
        """For folded forms. If they are equal, the edit is one of letter case."""
        options, lexicon = self._options, self._model.language.lexicon
        if options.oov_only and all(
            token in lexicon or token.isdigit() for token in word.split(" ")
        ):
            return False
        if not options.as_annotated and word != replacement:
            guards = self._guards
            if guards.brings_slur(word, replacement) or (
                not is_taught and guards.forbid(word, replacement, is_name)
            ):
                return False
        wanted = self._categories
        return wanted is None or self._model.taxonomy.category(word, replacement) in wanted

    def permits(self, passage: Passage, choice: Choice, candidate: int) -> bool:
        """Whether one of a choice's candidates may be written where it stands."""
        if choice.is_fixed:
            return True
        guards, word = self._in_context, choice.candidates[0].replace(SPAN, " ")
        replacement = choice.candidates[candidate] if candidate else word
        if choice.stop and candidate >= (size := len(choice.candidates) // 2):
            return self._takes_stop(passage, choice, candidate - size)
        if choice.is_taught and candidate and candidate == choice.winner:
            return self.allows(word, fold(replacement), False, True)
        if guards.is_range_mark(passage, choice):
            return False
        if self._options.as_annotated or not candidate:
            return self.allows(word, replacement)
        is_name = guards.is_name(passage, choice, replacement)
        return self.allows(word, replacement, is_name) and not guards.is_guess(
            passage, choice, replacement
        )

    def _takes_stop(self, passage: Passage, choice: Choice, candidate: int) -> bool:
        """A word's edit and the full stop after it are judged apart."""
        last = choice.candidates[candidate].replace(SPAN, " ").rpartition(" ")[2]
        mark = self._model.language.profile.full_stop
        return (not candidate or self.permits(passage, choice, candidate)) and (
            not last or self.allows(last, f"{last} {mark}")
        )

    def _add_stop(self, passage: Passage, choice: Choice) -> None:
        choice.stop, chance = 0.0, choice.stop
        if not self.permits(passage, choice, choice.winner) and choice.end == choice.start + 1:
            choice.winner, choice.candidates, choice.probabilities = 0, choice.candidates[:1], [1.0]
        # Edited text has no full stop before the end of a quotation or of brackets.
        is_doubtful = chance < _SURE_OF_STOP or _CLOSING.match(passage.texts[choice.end])
        is_spared = is_doubtful and not self._options.as_annotated
        is_spared = is_spared or self._in_context.is_range_mark(passage, choice)
        if not is_spared and self._takes_stop(passage, choice, choice.winner):
            choice.stop = chance
            with_stop(choice, self._model.language.profile.full_stop)

    def review(self, passage: Passage) -> None:
        """Spare units and guarded capitals, and mend what the language's script gets wrong."""
        guards, choices = self._in_context, passage.choices
        for choice in () if self._options.as_annotated else list(choices.values()):
            if not choice.is_taught and guards.is_unit(passage, choice):
                del choices[choice.start]
            elif choice.case and guards.keeps_case(passage, choice):
                choice.case, choice.case_probability = Case.WRITTEN, 1.0
        for choice in choices.values():
            if choice.stop:
                self._add_stop(passage, choice)
        if self.repairs and (found := list(self._repairs(passage))):
            edits = [c for c in choices.values() if c.winner or c.case]
            edits = [c for c in edits if self.permits(passage, c, c.winner) or c.end - c.start > 1]
            taken = {place for choice in edits for place in range(choice.start, choice.end)}
            choices.update({own.start: own for own in found if own.start not in taken})

    def _repairs(self, passage: Passage) -> Iterator[Choice]:
        if self._adds_dots:
            yield from self._in_context.missing_dots(passage)
        for place, key in enumerate(passage.keys):
            if self._repair and (mended := self._repair(key)) != key:
                yield Choice(place, place + 1, [key, mended], (0, 1), 1, is_taught=True)
