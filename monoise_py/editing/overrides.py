"""The choices that the user's options make in place of the model's."""

from collections.abc import Iterator

from monoise_py.editing.emotions import Emotions
from monoise_py.editing.options import Options
from monoise_py.editing.passage import Knowledge, Passage
from monoise_py.errors import InputError
from monoise_py.ranking.choices import Choice
from monoise_py.text.keys import fold

# Matching a phrase takes time that grows with its length.
MAX_PHRASE_TOKENS = 32


class Overrides:
    """``reads_all`` says whether they may change a passage in which the model changes nothing."""

    def __init__(self, model: Knowledge, options: Options) -> None:
        self._tokenizer = tokenizer = model.language.profile.tokenizer
        sentiment = options.preset == "sentiment"
        self._emotions = Emotions.bundled() if options.emotion_tokens or sentiment else None
        self._numbers = options.number_tokens or sentiment
        self._placeholders = model.manifest.placeholders if options.as_annotated else {}
        pairs = [*((word, None) for word in options.keep), *options.replace]
        self._own = {tuple(map(fold, tokenizer.split(text))): new for text, new in pairs}
        self._own.pop((), None)
        self._longest: dict[str, int] = {}  # of the phrases that each word opens
        for phrase in sorted(self._own, key=len):
            self._longest[phrase[0]] = len(phrase)
            if len(phrase) > MAX_PHRASE_TOKENS:
                raise InputError(
                    f"a phrase to keep or replace has {len(phrase):,} tokens, and the limit is "
                    f"{MAX_PHRASE_TOKENS}: give each word or phrase on its own"
                )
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
            for end in range(min(start + self._longest.get(keys[start], 1), len(keys)), start, -1):
                if (phrase := keys[start:end]) in self._own:
                    if (replacement := self._own[phrase]) is not None:
                        yield Choice.fixed(start, end, replacement)
                    else:
                        yield from (Choice.fixed(i, i + 1, None) for i in range(start, end))
                    break
            else:  # a word to keep is kept with its ending too: ppl's
                if self._own.get((keys[start].partition("'")[0],), "") is None:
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
