"""Which of the model's edits are made, and which the user's options make instead."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from monoise_py.candidates.annotation import SPAN
from monoise_py.categories.taxonomy import CASE
from monoise_py.editing.context_guards import ContextGuards
from monoise_py.editing.emotions import Emotions
from monoise_py.editing.guards import Guards
from monoise_py.editing.options import Options
from monoise_py.errors import InputError
from monoise_py.features.types import EDGE, Batch, Word
from monoise_py.model import Model
from monoise_py.ranking.choices import Choice
from monoise_py.text.casing import Case
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import Kind

# Matching a phrase takes time that grows with its length.
MAX_PHRASE_TOKENS = 32


class Policy:
    def __init__(self, model: Model, options: Options) -> None:
        self._model = model
        self._options = options
        self._in_context = ContextGuards(model)
        self._tokenizer = model.language.profile.tokenizer
        sentiment = options.preset == "sentiment"
        self._emotions = Emotions.bundled() if options.emotion_tokens or sentiment else None
        self._numbers = options.number_tokens or sentiment
        self._placeholders = model.manifest.placeholders if options.as_annotated else {}
        self._categories: set[str] | None = None
        if options.only or options.skip or sentiment:
            taxonomy = model.taxonomy
            self._categories = taxonomy.select(options.only or taxonomy.names)
            self._categories -= taxonomy.select(options.skip)
            if sentiment:  # Kondo et al. (2025) found that normalizing these hurts
                self._categories.discard("pronunciation-variations")
        pairs = [*((word, None) for word in options.keep), *options.replace]
        self._own = {self._phrase(text): replacement for text, replacement in pairs}
        self._own.pop((), None)
        self._longest = max(map(len, self._own), default=0)
        if self._longest > MAX_PHRASE_TOKENS:
            raise InputError(
                f"a phrase to keep or replace has {self._longest:,} tokens, and the limit is "
                f"{MAX_PHRASE_TOKENS}: give each word or phrase on its own"
            )
        self.corrects_case = self._categories is None or CASE in self._categories
        self.allows = lru_cache(20_000)(self._allows)

    def _phrase(self, text: str) -> tuple[str, ...]:
        return tuple(map(fold, self._tokenizer.split(text)))

    @cached_property
    def _guards(self) -> Guards:
        return Guards(self._model.language, lambda word: self._model.annotation.counts.get(word))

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

    def permits(self, words: list[Word], choice: Choice, candidate: int) -> bool:
        """Whether one of a choice's candidates may be written where it stands."""
        if choice.is_fixed:
            return True
        word = choice.candidates[0].replace(SPAN, " ")
        for place in range(choice.start, choice.end):
            if words[place].kind is Kind.PUNCTUATION:
                before = words[place - 1].text and words[place - 2].text + words[place - 1].text
                if self._tokenizer.is_range_mark(before, words[place].text, words[place + 1].text):
                    return False
        replacement = choice.candidates[candidate] if candidate else word
        if self._options.as_annotated or not candidate:
            return self.allows(word, replacement)
        is_name = self._in_context.is_name(words, choice.start, choice.end, replacement)
        return self.allows(word, replacement, is_name) and not self._in_context.is_guess(
            words, choice, replacement
        )

    def overrule(self, batch: Batch, choices: dict[int, Choice]) -> None:
        """Put the user's own choices in place of the model's, and spare guarded capitals."""
        if self._model.recaser and not self._options.as_annotated:
            for choice in choices.values():
                if choice.case and self._in_context.keeps_case(batch.words, choice):
                    choice.case, choice.case_probability = Case.WRITTEN, 1.0
        if not self._options.as_annotated:
            for start, word in (
                enumerate(batch.words) if self._model.language.profile.dotted_i else ()
            ):
                own = choices.get(start)
                is_left = not (own and (own.winner or own.case))
                is_merged = any(c.end > start for i in range(1, 6) if (c := choices.get(start - i)))
                if is_left and self._in_context.lacks_dot(batch.words, start) and not is_merged:
                    readings = [fold(word.text.replace("I", "ı")), word.key]
                    choices[start] = Choice(start, start + 1, readings, (0.05, 0.95), 1, Case.UPPER)
            for start in [
                start for start in choices if self._in_context.is_unit(batch.words, choices, start)
            ]:
                del choices[start]
        fixed = [*self._by_kind(batch, choices), *self._listed(batch)]
        if not fixed:
            return
        covering = {
            i: choice for choice in choices.values() for i in range(choice.start, choice.end)
        }
        for choice in fixed:
            for index in range(choice.start, choice.end):
                if (other := covering.get(index)) and choices.get(other.start) is other:
                    del choices[other.start]
                covering[index] = choice
            choices[choice.start] = choice

    def _listed(self, batch: Batch) -> Iterator[Choice]:
        if not self._own:
            return
        keys = ["\n" if word is EDGE else fold(word.text) for word in batch.words]
        start = 0
        while start < len(keys):
            for end in range(min(start + self._longest, len(keys)), start, -1):
                if (phrase := tuple(keys[start:end])) in self._own:
                    if (replacement := self._own[phrase]) is not None:
                        yield Choice.fixed(start, end, replacement)
                    else:
                        yield from (Choice.fixed(i, i + 1, None) for i in range(start, end))
                    break
            else:  # a word to keep is kept with its ending too: ppl's
                if self._own.get((keys[start].partition("'")[0],), "") is None:
                    yield Choice.fixed(start, end, None)
            start = end

    def _by_kind(self, batch: Batch, choices: dict[int, Choice]) -> Iterator[Choice]:
        if self._numbers:
            tokenizer, tokens = self._tokenizer, [(word.text, word.kind) for word in batch.words]
            for start, end, text in tokenizer.numbers(tokens, batch.tags):
                choice = choices.get(start)
                # A number that the model reads as a word, such as the 2 of "go 2 bed", is none.
                if not (choice and choice.winner and choice.candidates[choice.winner].isalpha()):
                    yield Choice.fixed(start, end, text, "numbers")
        for index, word in enumerate(batch.words) if self._emotions or self._placeholders else ():
            if self._emotions and (found := self._emotions.token(word.text, word.kind)):
                yield Choice.fixed(index, index + 1, *found)
            elif word.kind in self._placeholders:
                yield Choice.fixed(index, index + 1, self._placeholders[word.kind], "other")
