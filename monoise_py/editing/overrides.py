"""The choices that the user's options make in place of the model's."""

from collections import defaultdict
from collections.abc import Iterator

from monoise_py.editing.emotions import Emotions
from monoise_py.editing.options import Options
from monoise_py.editing.passage import Knowledge, Passage
from monoise_py.editing.phrases import Phrase, Phrases
from monoise_py.ranking.choices import Choice
from monoise_py.text.keys import fold, fold_marks


class Overrides:
    """``reads_all`` says whether they may change a passage in which the model changes nothing."""

    def __init__(self, model: Knowledge, options: Options) -> None:
        self._tokenizer = tokenizer = model.language.profile.tokenizer
        sentiment = options.preset == "sentiment"
        self._emotions = Emotions.bundled() if options.emotion_tokens or sentiment else None
        self._numbers = options.number_tokens or sentiment
        self._placeholders = model.manifest.placeholders if options.as_annotated else {}
        # For each folded phrase: its replacement under None, or under a spelling with capitals.
        self._own: dict[Phrase, dict[Phrase | None, str | None]] = defaultdict(dict)
        for word in options.keep:
            self._own[tuple(map(fold, tokenizer.split(word)))][None] = None
        for word, new in options.replace:
            tokens = tuple(map(fold_marks, tokenizer.split(word)))
            spelling = None if word == word.lower() else tokens
            self._own[tuple(map(fold, tokens))][spelling] = None if new == word else new
        self._phrases = Phrases(self._own)
        self.reads_all = any((self._emotions, self._numbers, self._placeholders, options.replace))

    def apply(self, passage: Passage) -> None:
        if not (self.reads_all or self._own):
            return
        choices = passage.choices
        covering = {i: own for own in choices.values() for i in range(own.start, own.end)}
        for choice in [*self._by_kind(passage), *self._listed(passage)]:
            for place in range(choice.start, choice.end):
                if (other := covering.get(place)) and choices.get(other.start) is other:
                    del choices[other.start]
                covering[place] = choice
            choices[choice.start] = choice

    def _listed(self, passage: Passage) -> Iterator[Choice]:
        keys, start = tuple(map(fold, passage.texts)) if self._own else (), 1
        while start < len(keys):
            for phrase in self._phrases.at(keys, start):
                end, own = start + len(phrase), self._own[phrase]
                spelling = tuple(map(fold_marks, passage.texts[start:end]))
                if spelling in own or None in own:
                    if (replacement := own[spelling if spelling in own else None]) is not None:
                        yield Choice.fixed(start, end, replacement)
                    else:
                        yield from (Choice.fixed(i, i + 1, None) for i in range(start, end))
                    break
            else:  # a word to keep is kept with its ending too: ppl's
                end = start + 1
                if self._own.get((keys[start].partition("'")[0],), {}).get(None, "") is None:
                    yield Choice.fixed(start, end, None)
            start = end

    def _by_kind(self, passage: Passage) -> Iterator[Choice]:
        tokens = list(zip(passage.texts, passage.kinds, strict=True))
        for start, end, text in (
            self._tokenizer.numbers(tokens, passage.tags) if self._numbers else ()
        ):
            choice = passage.choices.get(start)
            # A number that the model reads as a word, such as the 2 of "go 2 bed", is none.
            if not (choice and choice.winner and choice.candidates[choice.winner].isalpha()):
                yield Choice.fixed(start, end, text, "numbers")
        for place, (text, kind) in (
            enumerate(tokens) if self._emotions or self._placeholders else ()
        ):
            if self._emotions and (found := self._emotions.token(text, kind)):
                yield Choice.fixed(place, place + 1, *found)
            elif kind in self._placeholders:
                yield Choice.fixed(place, place + 1, self._placeholders[kind], "other")
