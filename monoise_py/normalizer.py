"""The pipeline: tokenize, shortlist, rank in context, guard, and write back."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, starmap
from operator import itemgetter
from typing import Any, Literal, SupportsIndex, overload

from monoise_py.candidates.annotation import SPAN
from monoise_py.domain import Domain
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
from monoise_py.errors import InputError, ModelError
from monoise_py.features.types import Batch
from monoise_py.model import LEAST_SURE, Model
from monoise_py.parallel.batches import is_missing, make_batches, map_batches, runs_of_a_batch
from monoise_py.parallel.collector import collection_paused
from monoise_py.ranking.choices import Choice
from monoise_py.routing import AUTO, Assigned, Router, language_tag, plain_tokenizer
from monoise_py.storage.lines import PathLike
from monoise_py.text.document import Documents
from monoise_py.text.keys import fold
from monoise_py.text.token import Analysis, Token
from monoise_py.text.tokenizer import Tags, Tokenizer

# Raw text, or tokens that someone else has cut.
Text = str | Sequence[str]


class Normalizer:
    """Turns non-standard words into standard ones. One instance is safe to share between threads.

    >>> Normalizer.load("en").normalize("social ppl r anoying")
    'social people are annoying'
    """

    def __init__(
        self, model: Model, options: Options, domains: Sequence[Domain] | None = None
    ) -> None:
        self.model = model = model.as_annotated() if options.as_annotated else model
        self.domains = Domain.all_of(model) if domains is None else domains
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

        With ``"auto"``, each post gets the bundled model of its language.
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
        return AutoNormalizer(options) if model == AUTO else cls(Model.load(model), options)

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
        models: Iterable[Any] | None = ...,
        scheduler: str | None = ...,
    ) -> Iterator[str]: ...

    @overload
    def pipe(
        self,
        texts: Iterable[Any],
        jobs: SupportsIndex | None = ...,
        *,
        analyze: bool = ...,
        models: Iterable[Any] | None = ...,
        scheduler: str | None = ...,
    ) -> Iterator[Any]: ...

    def pipe(
        self,
        texts: Iterable[Any],
        jobs: SupportsIndex | None = 1,
        *,
        analyze: bool = False,
        models: Iterable[Any] | None = None,
        scheduler: str | None = None,
    ) -> Iterator[Any]:
        """Normalize or analyze many texts or token lists, lazily and in order.

        Missing values (None, NaN) come back as they are. The work is done on ``jobs`` processes
        (-1 for all cores), or on the Dask cluster at ``scheduler``. With ``"auto"``, ``models`` may
        have each text's model or language code.
        """
        if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
            raise TypeError(f"pipe takes a list or a column of texts, not a {type(texts).__name__}")
        posts = (t if isinstance(t, str) or is_missing(t) else _checked(t) for t in texts)
        if models is None:
            some = make_batches(posts)
        elif isinstance(self, AutoNormalizer) and not isinstance(models, str):
            tags = ("" if is_missing(tag) else language_tag(str(tag)) for tag in models)
            some = make_batches(starmap(Assigned, zip(posts, tags, strict=True)), itemgetter(0))
        else:
            raise TypeError('models takes a name for each text, and needs Normalizer.load("auto")')
        batches = ((None, batch, False) for batch in some)
        results = map_batches(partial(self.process, analyze=analyze), batches, jobs, scheduler)
        flat = chain.from_iterable(batch for _, batch in results)
        return (list(r) if isinstance(r, Analysis) else r for r in flat) if analyze else flat

    def model_for(self, text: Text) -> str | None:
        """The name of the model that a post gets. With ``"auto"``, None means that it is left."""
        return self.model.name

    def for_model(self, name: str | None) -> "Normalizer | None":
        """What does the work on a post that got this model."""
        return self

    def tokenizer_of(self, name: str | None) -> Tokenizer:
        own = self.for_model(name)
        return own.model.language.profile.tokenizer if own else plain_tokenizer()

    def generators(self, token: str, candidate: str) -> list[str]:
        """The names of the generators that propose a candidate for a token."""
        if candidate == token:
            return ["original"]
        word = SPAN.join(map(fold, self.model.language.profile.tokenizer.split(token)))
        found = self.sources([word]).get(word, {word: ["original"]})
        joined = {text.replace(" ", ""): names for text, names in reversed(found.items())}
        names = found.get(fold(candidate)) or joined.get(fold(candidate).replace(" ", ""), [])
        return ["case" if name == "original" else name for name in names]

    def sources(self, words: Sequence[str]) -> dict[str, dict[str, list[str]]]:
        """For each folded word that has a rival, and each of its candidates, who proposed that."""
        found = self.model.proposer.sources(words)
        for domain in self.domains:
            for word, own in domain.sources(words).items():
                found[word] = own | found.get(word, {})
        return found

    def process(self, posts: Sequence[Any], analyze: bool = False) -> list[Any]:
        """Some posts through the pipeline. Every other method comes here."""
        model = self.model
        documents = Documents(posts, model.language.profile.tokenizer, analyze)
        with model.lock, collection_paused():
            try:
                for some in runs_of_a_batch(documents.texts):
                    self._process(documents, some, analyze)
            except BaseException:  # such as Ctrl-C, which can leave a table half written
                model.forget()
                raise
        return documents.results()

    def _process(self, documents: Documents, some: slice, analyze: bool) -> None:
        chunks = list(map(self._chunks, documents.texts[some]))
        batch = self.model.reader.read(chunks)
        choices = self._rank(batch, chunks, analyze)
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

    def _rank(
        self, batch: Batch, chunks: list[tuple[list[str], Tags]], everything: bool
    ) -> dict[int, Choice]:
        """Choose words, let the user's domains overrule that, and add capitals and full stops."""
        model = self.model
        choices = model.choose(batch, everything, 0 if model.follows_gold else LEAST_SURE)
        if not model.follows_gold:
            self.policy.drop_guesses(choices.values())
        for domain in self.domains:
            domain.overrule(batch, chunks, choices)
        if model.capitals and self.policy.corrects_case:
            model.capitals.choose(batch, choices)
        if model.stops:
            model.stops.choose(batch, choices)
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
        if (reads_all := analyze or self._overrides.reads_all) or self.policy.repairs:
            texts, may_repair = enumerate(documents.texts[some]), self.policy.may_repair
            wanted = {n: [] for n, text in texts if reads_all or may_repair("".join(text))}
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


class AutoNormalizer(Normalizer):
    """What ``Normalizer.load("auto")`` gives."""

    def __init__(self, options: Options) -> None:
        self.options, self._router = options, Router(options, Normalizer)

    def __getattr__(self, name: str) -> Any:
        if name in ("model", "policy", "domains"):
            raise InputError("this needs one model, and not auto: name it with -m")
        raise AttributeError(name)

    def model_for(self, text: Text) -> str | None:
        return self._router.names([Assigned(_checked(text), "")])[0]

    def for_model(self, name: str | None) -> Normalizer | None:
        return self._router.open(name) if name else None

    def process(self, posts: Sequence[Any], analyze: bool = False) -> list[Any]:
        return self._router.process(posts, analyze)

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (AUTO, "", self.options)


@lru_cache(4)
def _reopen(name: str, checksum: str, options: Options) -> Normalizer:
    if name == AUTO:
        return AutoNormalizer(options)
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
