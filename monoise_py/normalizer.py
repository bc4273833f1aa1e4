"""The pipeline: tokenize, shortlist, rank in context, guard, and write back."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any, Literal, SupportsIndex, overload

from monoise_py.candidates.annotation import SPAN
from monoise_py.editing.options import (
    Options,
    category_names,
    keep_words,
    protect_patterns,
    replace_pairs,
)
from monoise_py.editing.overrides import Overrides
from monoise_py.editing.passage import Passage
from monoise_py.editing.policy import Policy
from monoise_py.editing.standing import Standing
from monoise_py.editing.writer import Writer
from monoise_py.errors import ModelError
from monoise_py.features.types import Batch
from monoise_py.model import Model
from monoise_py.parallel.batches import is_missing, make_batches, map_batches, runs_of_a_batch
from monoise_py.parallel.collector import collection_paused
from monoise_py.ranking.choices import Choice, choose_words, drop_overlaps
from monoise_py.storage.lines import PathLike
from monoise_py.text.document import Documents
from monoise_py.text.keys import fold
from monoise_py.text.token import Analysis, Token
from monoise_py.text.tokenizer import Tags

# Raw text, or tokens that someone else has cut.
Text = str | Sequence[str]
# Under our own convention, an edit must be likelier right than wrong.
LEAST_SURE = 0.5


class Normalizer:
    """Turns non-standard words into standard ones. One instance is safe to share between threads.

    >>> Normalizer.load("en").normalize("social ppl r anoying")
    'social people are annoying'
    """

    def __init__(self, model: Model, options: Options) -> None:
        self.model = model
        self.options = options
        self.policy = Policy(model, options)
        self._overrides = Overrides(model, options)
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
        return cls(Model.load(model), options)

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
        return list(self.process([_checked(text)], analyze=True)[0])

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
        posts = (t if isinstance(t, str) or is_missing(t) else _checked(t) for t in texts)
        batches = ((None, batch, False) for batch in make_batches(posts))
        results = map_batches(partial(self.process, analyze=analyze), batches, jobs, scheduler)
        flat = chain.from_iterable(batch for _, batch in results)
        return (list(r) if isinstance(r, Analysis) else r for r in flat) if analyze else flat

    def generators(self, token: str, candidate: str) -> list[str]:
        """The names of the generators that propose a candidate for a token."""
        if candidate == token:
            return ["original"]
        word = SPAN.join(map(fold, self.model.language.profile.tokenizer.split(token)))
        found = self.model.proposer.sources([word]).get(word, {word: ["original"]})
        joined = {text.replace(" ", ""): names for text, names in reversed(found.items())}
        names = found.get(fold(candidate)) or joined.get(fold(candidate).replace(" ", ""), [])
        return ["case" if name == "original" else name for name in names]

    def process(self, posts: Sequence[Any], analyze: bool = False) -> list[Any]:
        """Some posts through the pipeline. Every other method comes here."""
        model = self.model
        documents = Documents(posts, model.language.profile.tokenizer, analyze)
        with model.lock, collection_paused():
            try:
                for some in runs_of_a_batch(documents.texts):
                    self._process(documents, some, analyze)
            except BaseException:  # such as Ctrl-C, which can leave a table half written
                vars(model).pop("reader", None)
                raise
        return documents.results()

    def _process(self, documents: Documents, some: slice, analyze: bool) -> None:
        batch = self.model.reader.read(map(self._chunks, documents.texts[some]))
        choices = self._rank(batch, analyze)
        passages = self._passages(documents, some, batch, choices, analyze)
        for passage in passages:
            self.policy.review(passage)
            self._overrides.apply(passage)
        self._standing.strike(passages, batch.types)
        for passage in passages:
            self._writer.write(passage)

    def _chunks(self, text: str | list[str]) -> tuple[list[str], Tags]:
        tokenizer = self.model.language.profile.tokenizer
        return tokenizer.chunks(text) if isinstance(text, str) else (text, tokenizer.tags(text))

    def _rank(self, batch: Batch, everything: bool) -> dict[int, Choice]:
        """Choose among each token's rivals in context, and then choose capitals."""
        model, choices = self.model, dict[int, Choice]()
        as_annotated = self.options.as_annotated or not model.manifest.own_convention
        for slots in model.reader.slots(batch):
            described = model.context.describe(batch, slots, as_annotated)
            probabilities = model.ranker.probabilities(described)
            chosen = choose_words(
                slots, probabilities, everything, 0 if as_annotated else LEAST_SURE
            )
            choices |= {own.start: own for own in chosen}
        choices = drop_overlaps(choices)
        if model.capitals and self.policy.corrects_case:
            model.capitals.choose(batch, choices)
        return choices

    def _passages(
        self,
        documents: Documents,
        some: slice,
        batch: Batch,
        choices: dict[int, Choice],
        analyze: bool,
    ) -> list[Passage]:
        """Objects are made only for the passages in which something may change."""
        wanted: dict[int, list[Choice]] = {}
        if (reads_all := analyze or self._overrides.reads_all) or self.policy.adds_dots:
            texts = enumerate(documents.texts[some])
            wanted = {number: [] for number, text in texts if reads_all or "I" in "".join(text)}
        if not (wanted or choices):
            return []
        edges, passages = batch.edges().tolist(), []
        for start in sorted(choices):
            wanted.setdefault(bisect_left(edges, start) - 1, []).append(choices[start])
        for number, own in sorted(wanted.items()):
            places, row = slice(edges[number], edges[number + 1] + 1), some.start + number
            document, offset = documents[documents.owners[row]], documents.offsets.get(row, 0)
            passages.append(Passage(document, offset, batch, places, own))
        return passages

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the model's name and the options. A process opens each model once."""
        return _reopen, (self.model.name, self.model.checksum, self.options)


@lru_cache(4)
def _reopen(name: str, checksum: str, options: Options) -> Normalizer:
    model = Model.load(name)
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
