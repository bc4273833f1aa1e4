"""The pipeline: tokenize, generate and shortlist, rank in context, write back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Literal, SupportsIndex, overload

from monoise_py.candidates.annotation import SPAN
from monoise_py.editing.options import (
    Options,
    category_names,
    keep_words,
    protect_patterns,
    replace_pairs,
)
from monoise_py.editing.policy import Policy
from monoise_py.editing.standing import Standing
from monoise_py.editing.writer import Page, Writer
from monoise_py.errors import ModelError
from monoise_py.features.context import Rows, Surroundings
from monoise_py.features.types import Batch
from monoise_py.model import Model
from monoise_py.parallel.batches import is_missing, make_batches, map_batches
from monoise_py.ranking.choices import Choice, choose_words, drop_overlaps
from monoise_py.ranking.ranker import find_slots
from monoise_py.storage.folder import read_model
from monoise_py.storage.lines import PathLike
from monoise_py.text.code import Fenced
from monoise_py.text.edits import apply_edits, share_edits
from monoise_py.text.escapes import Unescaped, may_be_escaped
from monoise_py.text.keys import fold
from monoise_py.text.token import Token

# Raw text, or tokens that someone else has cut.
Text = str | Sequence[str]

# The forest gets no more tokens than this at once, which bounds the memory for any line.
_SLOTS_AT_ONCE = 1000


class Normalizer:
    """Turns non-standard words into standard ones. One instance is safe to share between threads.

    >>> Normalizer.load("en").normalize("social ppl r anoying")
    'social people are annoying'
    """

    def __init__(self, model: Model, options: Options) -> None:
        self.model = model
        self.options = options
        self.policy = Policy(model, options)
        self._standing = Standing(model, options)
        self._writer = Writer(model, self.policy, options)

    @classmethod
    def load(
        cls,
        model: PathLike = "en",
        *,
        min_confidence: float = 0.0,
        oov_only: bool = False,
        keep: PathLike | Iterable[str] | None = None,
        replace: PathLike | Mapping[str, str] | None = None,
        protect: str | Iterable[str] | None = None,
        only: str | Iterable[str] | None = None,
        skip: str | Iterable[str] | None = None,
        as_annotated: bool = False,
        emotion_tokens: bool = False,
        number_tokens: bool = False,
        preset: str | None = None,
        n_best: int | None = None,
        encoding: str = "utf-8",
    ) -> "Normalizer":
        """Open a bundled model by name, or a model's folder. The options are those of the command.

        ``keep`` and ``replace`` are collections, or the paths of files in ``encoding``.
        """
        options = Options(
            min_confidence=min_confidence,
            oov_only=oov_only,
            keep=keep_words(keep, encoding),
            replace=replace_pairs(replace, encoding),
            protect=protect_patterns(protect),
            only=category_names(only),
            skip=category_names(skip),
            as_annotated=as_annotated,
            emotion_tokens=emotion_tokens,
            number_tokens=number_tokens,
            preset=preset,
            n_best=n_best,
        )
        return cls(read_model(model), options)

    def normalize(self, text: str) -> str:
        """The text with its words normalized, and all else as it was."""
        if not isinstance(text, str):
            raise TypeError(
                f"normalize takes a str, not {type(text).__name__}: decode bytes first, give "
                "tokens to normalize_tokens, and a column with missing values to pipe"
            )
        return self.process([text])[0]

    def normalize_tokens(self, tokens: Sequence[str]) -> list[str]:
        """One string a token: ``"a lot"`` for a split, ``""`` for the tail of a merge."""
        if isinstance(tokens, str):
            raise TypeError("normalize_tokens takes a list of tokens: give a str to normalize")
        return self.process([_checked(tokens)])[0]

    def analyze(self, text: Text) -> list[Token]:
        """Each token with its candidates. For a list, offsets count one space between tokens."""
        return self.process([_checked(text)], analyze=True)[0]

    @overload
    def pipe(
        self,
        texts: Iterable[str],
        jobs: SupportsIndex | None = ...,
        *,
        analyze: Literal[False] = ...,
        scheduler: str | None = ...,
    ) -> Iterator[str]: ...

    @overload
    def pipe(
        self,
        texts: Iterable[Any],
        jobs: SupportsIndex | None = ...,
        *,
        analyze: bool = ...,
        scheduler: str | None = ...,
    ) -> Iterator[Any]: ...

    def pipe(
        self,
        texts: Iterable[Any],
        jobs: SupportsIndex | None = 1,
        *,
        analyze: bool = False,
        scheduler: str | None = None,
    ) -> Iterator[Any]:
        """Normalize or analyze many texts or token lists, lazily and in order.

        Missing values (None, NaN) come back as they are. The work is done on ``jobs`` processes
        (-1 for all cores), or on the Dask cluster at ``scheduler``.
        """
        if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
            raise TypeError(f"pipe takes a list or a column of texts, not a {type(texts).__name__}")
        posts = (text if is_missing(text) else _checked(text) for text in texts)
        batches = ((None, batch, False) for batch in make_batches(posts))
        results = map_batches(partial(self.process, analyze=analyze), batches, jobs, scheduler)
        return (result for _, batch in results for result in batch)

    def generators(self, token: str, candidate: str) -> list[str]:
        """The names of the generators that propose a candidate for a token."""
        if candidate == token:
            return ["original"]
        word = SPAN.join(map(fold, self.model.language.profile.tokenizer.split(token)))
        proposals = self.model.proposer.propose(word)
        found = [
            names
            for text, names in proposals.items()
            if text.replace(" ", "") == fold(candidate).replace(" ", "")
        ]
        return [
            "case" if name == "original" else name
            for name in proposals.get(fold(candidate), found[0] if found else ())
        ]

    def process(self, posts: Sequence[Any], analyze: bool = False) -> list[Any]:
        """One batch through the pipeline. Every other method comes here."""
        results = list(posts)
        present = [i for i, post in enumerate(posts) if isinstance(post, str | list)]
        batch, pages = self._read([posts[i] for i in present])
        choices = self._rank(batch, analyze)
        self.policy.overrule(batch, choices)
        for start in sorted(choices):
            pages[batch.post_of(start)].choices.append(choices[start])
        self._standing.strike(pages)
        for index, page in zip(present, pages, strict=True):
            if analyze:
                results[index] = self._writer.tokens(page)
            elif page.is_raw:
                results[index] = apply_edits(page.written, self._writer.edits(page))
            else:
                results[index] = share_edits(posts[index], list(self._writer.edits(page)))
        return results

    def _read(self, posts: list[Any]) -> tuple[Batch, list[Page]]:
        """Tokenize. Each word comes with its shortlist, from a cache, a table or the generators."""
        tokenizer, read = self.model.language.profile.tokenizer, self.model.reader.read
        written = [post if isinstance(post, str) else " ".join(post) for post in posts]
        views = [Unescaped(text) if may_be_escaped(text) else None for text in written]
        posts = [
            post
            if view is None or isinstance(post, Fenced)
            else view.text
            if isinstance(post, str)
            else [Unescaped(token).text for token in post]
            for post, view in zip(posts, views, strict=True)
        ]
        cut = [tokenizer.chunks(p) if isinstance(p, str) else (p, tokenizer.tags(p)) for p in posts]
        batch = Batch([read(chunks) for chunks, _ in cut], [tags for _, tags in cut])
        ends = [*batch.starts[1:], len(batch.words)]
        pages = [
            Page(
                post if (raw := isinstance(post, str)) else " ".join(post),
                raw,
                batch.words,
                start,
                end - 1,
                None if isinstance(post, Fenced) else view,
            )
            for post, view, start, end in zip(posts, views, batch.starts, ends, strict=False)
        ]
        return batch, pages

    def _rank(self, batch: Batch, everything: bool) -> dict[int, Choice]:
        model = self.model
        choices: dict[int, Choice] = {}
        slots = find_slots(batch, model.reader, model.spans)
        if not batch.starts or not (slots or model.recaser):
            return choices
        place = Surroundings(batch)
        for start in range(0, len(slots), _SLOTS_AT_ONCE):
            some = slots[start : start + _SLOTS_AT_ONCE]
            rows = Rows(place, some, model.language)
            probabilities = model.ranker.probabilities(rows.features(model.counts), rows.groups)
            choose_words(some, probabilities, rows.groups, choices, everything)
        choices = drop_overlaps(choices)
        if model.recaser and self.policy.corrects_case:
            model.recaser.choose(place, choices)
        return choices

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the model's name and the options. A process opens each model once."""
        return _reopen, (self.model.name, self.model.checksum, self.options)


@lru_cache(4)
def _reopen(name: str, checksum: str, options: Options) -> Normalizer:
    model = read_model(name)
    if checksum != model.checksum and not model.is_bundled:
        raise ModelError(f"the model in {name} has changed since it was loaded: load it again")
    return Normalizer(model, options)


def _checked(post: Any) -> Text:
    if isinstance(post, str):
        return post
    if isinstance(post, bytes | bytearray) or not isinstance(post, Iterable):
        raise TypeError(f"expected a str or a list of str, not {type(post).__name__}")
    tokens = list(post)
    for token in tokens:
        if not isinstance(token, str):
            raise TypeError(f"each token must be a str, not {type(token).__name__}")
    return tokens
