"""From choices to text: replacements as the writer would have written them."""

from operator import add

from monoise_py.candidates.annotation import SPAN
from monoise_py.editing.options import Options
from monoise_py.editing.passage import Knowledge, Passage
from monoise_py.editing.policy import Policy
from monoise_py.editing.speller import Speller, writers_case
from monoise_py.ranking.choices import Choice
from monoise_py.text.casing import Case, in_case
from monoise_py.text.token import Alternative, Analysis, Token
from monoise_py.text.tokenizer import Kind


class Writer:
    def __init__(self, model: Knowledge, policy: Policy, options: Options) -> None:
        self._model = model
        self._permits = policy.permits
        self._options = options
        self._speller = Speller(model.language)
        self._tokenizer = model.language.profile.tokenizer

    def write(self, passage: Passage) -> None:
        """Add the passage's edits, or its tokens, to its document."""
        document = passage.document
        if document.analysis is not None:
            self._analyze(passage, document.analysis)
            return
        for _, choice in sorted(passage.choices.items()):
            start, end = passage.extent(choice)
            written = document.text[start:end]
            if (norm := self._norm(passage, choice, written)) != written:
                norm = document.view.escape(norm) if document.view else norm
                document.edits.append((*document.as_written(start, end), norm))

    def _analyze(self, passage: Passage, analysis: Analysis) -> None:
        document, done = passage.document, 1
        passage.locate(len(passage.texts))
        starts, ends = passage.offsets, list(map(add, passage.offsets, map(len, passage.texts)))
        if document.view:
            starts, ends = (list(map(document.view.offset, own)) for own in (starts, ends))
        for _, choice in sorted(passage.choices.items()):
            plain = document.text[slice(*passage.extent(choice))]
            norm = self._norm(passage, choice, plain)
            if norm == plain and choice.end - choice.start > 1:
                continue
            chances = self._chances(passage, choice, plain)
            confidence, start, end = chances[norm], starts[choice.start], ends[choice.end - 1]
            category = None if norm == plain else self._category(passage, choice)
            written = document.written[start:end]
            if view := document.view:
                forms = {form: written if form == plain else view.escape(form) for form in chances}
                norm, chances = forms[norm], {forms[form]: chances[form] for form in forms}
            ranked = sorted(chances.items(), key=lambda pair: -pair[1])[: self._options.n_best]
            candidates = list(map(Alternative._make, ranked))
            analysis.add_plain(starts[done : choice.start], ends[done : choice.start])
            analysis.add(Token(written, start, end, norm, confidence, category, candidates))
            done = choice.end
        analysis.add_plain(starts[done:-1], ends[done:-1])

    def _norm(self, passage: Passage, choice: Choice, written: str) -> str:
        if not (choice.winner or choice.case) or not self._permits(passage, choice, choice.winner):
            return written
        norm = self._form(passage, choice, written, choice.winner, choice.case)
        floor = self._options.min_confidence
        return written if floor and self._chances(passage, choice, written)[norm] < floor else norm

    def _chances(self, passage: Passage, choice: Choice, written: str) -> dict[str, float]:
        """The probability of each form that may be written.

        If the winner may not, the word stays.
        """
        if choice.is_fixed:
            return {self._form(passage, choice, written, choice.winner, choice.case): 1.0}
        if (choice.winner or choice.case) and not self._permits(passage, choice, choice.winner):
            return {written: 1.0}
        cases = {Case.WRITTEN: 1 - choice.case_probability, choice.case: choice.case_probability}
        chances: dict[str, float] = {}
        for candidate, probability in enumerate(choice.probabilities):
            for case, share in cases.items():
                if not (candidate or case) or self._permits(passage, choice, candidate):
                    form = self._form(passage, choice, written, candidate, case)
                    chances[form] = chances.get(form, 0) + probability * share
        total = sum(chances.values())
        return {form: chance / total for form, chance in chances.items()}

    def _form(
        self, passage: Passage, choice: Choice, written: str, candidate: int, case: Case
    ) -> str:
        if not (candidate or case):
            return written
        text, before = choice.candidates[candidate], passage.texts[choice.start - 1]
        opens = passage.kinds[choice.start - 1] is not Kind.WORD and before != ","
        shown = writers_case(written, text, before, passage.texts[choice.end], opens)
        if choice.is_fixed:
            return in_case(text, shown) if text.islower() and not choice.category else text
        if choice.is_taught and text != text.lower():  # the user's own capitals
            return text
        text = self._speller.spell(written, text, case, shown)
        if self._options.as_annotated:
            manifest = self._model.manifest
            text = text.partition(" ")[0] if manifest.first_word_only else text
            text = text.replace(" ", manifest.word_joint)
        return self._tokenizer.written(text) if isinstance(passage.document.post, str) else text

    def _category(self, passage: Passage, choice: Choice) -> str:
        word = choice.candidates[0].replace(SPAN, " ")
        if choice.is_fixed:
            places = range(choice.start, choice.end)
            word = " ".join(passage.keys[place] or passage.texts[place] for place in places)
        replacement = choice.candidates[choice.winner].lower() if choice.winner else word
        return choice.category or self._model.taxonomy.category(word, replacement)
