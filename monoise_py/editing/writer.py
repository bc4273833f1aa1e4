"""From choices to text: replacements as the writer would have written them."""

from collections.abc import Iterator

from monoise_py.editing.options import Options
from monoise_py.editing.policy import Policy
from monoise_py.editing.speller import Speller, writers_case
from monoise_py.features.types import Word
from monoise_py.model import Model
from monoise_py.ranking.choices import Choice
from monoise_py.text.casing import Case, in_case
from monoise_py.text.edits import Edit
from monoise_py.text.escapes import Unescaped
from monoise_py.text.token import Alternative, Token
from monoise_py.text.tokenizer import Kind, locate


class Page:
    """A post's text, its place in a batch, and the choices made for it, in order."""

    __slots__ = ("choices", "end", "is_raw", "start", "text", "view", "words", "written")

    def __init__(
        self,
        text: str,
        is_raw: bool,
        words: list[Word],
        start: int,
        end: int,
        view: Unescaped | None,
    ) -> None:
        self.view, self.written = view, view.written if view else text
        self.text, self.is_raw = text, is_raw
        self.words, self.start, self.end = words, start, end
        self.choices: list[Choice] = []

    def offsets(self, end: int) -> list[int]:
        return locate(self.text, [word.text for word in self.words[self.start : end]])

    def as_written(self, start: int, end: int) -> tuple[int, int]:
        return (self.view.offset(start), self.view.offset(end)) if self.view else (start, end)

    def extent(self, choice: Choice, offsets: list[int]) -> tuple[int, int]:
        last = choice.end - 1
        return offsets[choice.start - self.start], offsets[last - self.start] + len(
            self.words[last].text
        )


class Writer:
    def __init__(self, model: Model, policy: Policy, options: Options) -> None:
        self._model = model
        self._permits = policy.permits
        self._options = options
        self._speller = Speller(model.language)
        self._tokenizer = model.language.profile.tokenizer

    def edits(self, page: Page) -> Iterator[Edit]:
        offsets = page.offsets(page.choices[-1].end) if page.choices else []
        for choice in page.choices:
            start, end = page.extent(choice, offsets)
            written = page.text[start:end]
            if (norm := self._norm(page, choice, written)) != written:
                yield *page.as_written(start, end), page.view.escape(norm) if page.view else norm

    def tokens(self, page: Page) -> list[Token]:
        offsets = page.offsets(page.end)
        tokens = [
            Token(
                text := word.text,
                start,
                start + len(text),
                text,
                1.0,
                None,
                [Alternative(text, 1.0)],
            )
            for word, start in zip(page.words[page.start : page.end], offsets, strict=True)
        ]
        merged: set[int] = set()
        for choice in page.choices:
            start, end = page.extent(choice, offsets)
            written, first = page.text[start:end], choice.start - page.start
            norm = self._norm(page, choice, written)
            if norm == written and choice.end - choice.start > 1:
                continue
            chances = self._chances(page, choice, written)
            ranked = sorted(chances.items(), key=lambda pair: -pair[1])[: self._options.n_best]
            category = None if norm == written else self._category(page, choice)
            alternatives = [Alternative(*pair) for pair in ranked]
            tokens[first] = Token(written, start, end, norm, chances[norm], category, alternatives)
            merged.update(range(first + 1, choice.end - page.start))
        for token in tokens:
            if (view := page.view) is None:
                break
            token.start, token.end = page.as_written(token.start, token.end)
            plain, token.text = token.text, page.written[token.start : token.end]
            token.norm = token.text if token.norm == plain else view.escape(token.norm)
            token.candidates = [
                Alternative(token.text if text == plain else view.escape(text), probability)
                for text, probability in token.candidates
            ]
        return [token for i, token in enumerate(tokens) if i not in merged] if merged else tokens

    def _norm(self, page: Page, choice: Choice, written: str) -> str:
        if not (choice.winner or choice.case) or not self._permits(
            page.words, choice, choice.winner
        ):
            return written
        norm = self._form(page, choice, written, choice.winner, choice.case)
        floor = self._options.min_confidence
        return written if floor and self._chances(page, choice, written)[norm] < floor else norm

    def _chances(self, page: Page, choice: Choice, written: str) -> dict[str, float]:
        """The probability of each form that may be written.

        If the winner may not, the word stays.
        """
        if choice.is_fixed:
            return {self._form(page, choice, written, choice.winner, choice.case): 1.0}
        if (choice.winner or choice.case) and not self._permits(page.words, choice, choice.winner):
            return {written: 1.0}
        cases = {Case.WRITTEN: 1 - choice.case_probability, choice.case: choice.case_probability}
        chances: dict[str, float] = {}
        for candidate, probability in enumerate(choice.probabilities):
            for case, share in cases.items():
                if not (candidate or case) or self._permits(page.words, choice, candidate):
                    form = self._form(page, choice, written, candidate, case)
                    chances[form] = chances.get(form, 0) + probability * share
        total = sum(chances.values())
        return {form: chance / total for form, chance in chances.items()}

    def _form(self, page: Page, choice: Choice, written: str, candidate: int, case: Case) -> str:
        if not (candidate or case):
            return written
        text, words = choice.candidates[candidate], page.words
        before = words[choice.start - 1]
        opens = before.kind is not Kind.WORD and before.text != ","
        shown = writers_case(written, text, before.text, words[choice.end].text, opens)
        if choice.is_fixed:
            return in_case(text, shown) if text.islower() and not choice.category else text
        text = self._speller.spell(written, text, case, shown)
        if self._options.as_annotated:
            manifest = self._model.manifest
            text = text.partition(" ")[0] if manifest.first_word_only else text
            text = text.replace(" ", manifest.word_joint)
        return self._tokenizer.written(text) if page.is_raw else text

    def _category(self, page: Page, choice: Choice) -> str:
        word = " ".join(word.key or word.text for word in page.words[choice.start : choice.end])
        word = word if choice.is_fixed else choice.candidates[0].replace("\t", " ")
        replacement = choice.candidates[choice.winner].lower() if choice.winner else word
        return choice.category or self._model.taxonomy.category(word, replacement)
