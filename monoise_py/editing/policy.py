"""Which of the model's edits are made."""

from functools import cached_property, lru_cache

from monoise_py.candidates.annotation import SPAN
from monoise_py.categories.taxonomy import CASE
from monoise_py.editing.context_guards import ContextGuards
from monoise_py.editing.guards import Guards
from monoise_py.editing.options import Options
from monoise_py.editing.passage import Knowledge, Passage
from monoise_py.ranking.choices import Choice
from monoise_py.text.casing import Case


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
        self.adds_dots = model.language.profile.dotted_i and not options.as_annotated
        self.allows = lru_cache(20_000)(self._allows)

    @cached_property
    def _guards(self) -> Guards:
        return Guards(self._model.language, self._model.annotation)

    def _allows(self, word: str, replacement: str, is_name: bool = False) -> bool:
        """For folded forms. If they are equal, the edit is one of letter case."""
        options, lexicon = self._options, self._model.language.lexicon
        if options.oov_only and all(
            token in lexicon or token.isdigit() for token in word.split(" ")
        ):
            return False
        if (
            not options.as_annotated
            and word != replacement
            and self._guards.forbid(word, replacement, is_name)
        ):
            return False
        wanted = self._categories
        return wanted is None or self._model.taxonomy.category(word, replacement) in wanted

    def permits(self, passage: Passage, choice: Choice, candidate: int) -> bool:
        """Whether one of a choice's candidates may be written where it stands."""
        if choice.is_fixed:
            return True
        guards, word = self._in_context, choice.candidates[0].replace(SPAN, " ")
        if guards.is_range_mark(passage, choice):
            return False
        replacement = choice.candidates[candidate] if candidate else word
        if self._options.as_annotated or not candidate:
            return self.allows(word, replacement)
        is_name = guards.is_name(passage, choice, replacement)
        return self.allows(word, replacement, is_name) and not guards.is_guess(
            passage, choice, replacement
        )

    def review(self, passage: Passage) -> None:
        """Spare units and guarded capitals, and dot a capital I where the language has one."""
        if self._options.as_annotated:
            return
        guards, choices = self._in_context, passage.choices
        for choice in list(choices.values()):
            if guards.is_unit(passage, choice):
                del choices[choice.start]
            elif choice.case and guards.keeps_case(passage, choice):
                choice.case, choice.case_probability = Case.WRITTEN, 1.0
        if self.adds_dots and (dots := guards.missing_dots(passage)):
            edits = (choice for choice in choices.values() if choice.winner or choice.case)
            taken = {place for choice in edits for place in range(choice.start, choice.end)}
            choices.update({dot.start: dot for dot in dots if dot.start not in taken})
