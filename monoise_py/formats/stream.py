"""Normalizing files, a batch at a time."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from operator import attrgetter
from typing import Any

from monoise_py.errors import InputError
from monoise_py.formats import conllu, jsonl, norm, table, text
from monoise_py.formats.conversions import WRITERS, Analyzed
from monoise_py.formats.record import Record, Settings
from monoise_py.normalizer import AutoNormalizer, Normalizer
from monoise_py.parallel.batches import Task, make_batches, map_batches
from monoise_py.progress import Progress, silent
from monoise_py.routing import Assigned
from monoise_py.storage.lines import STANDARD_STREAM, Lines, PathLike, extension
from monoise_py.storage.output import descriptor, refuse_overwriting, whole_file
from monoise_py.text.edits import share_edits
from monoise_py.text.token import Analysis

READERS: dict[str, Callable[[Lines, Settings], Iterator[Record]]] = {
    "text": text.read_text,
    "tokens": text.read_tokens,
    "norm": norm.read,
    "conllu": conllu.read,
    "jsonl": jsonl.read,
    "csv": partial(table.read, ",;\t|"),
    "tsv": partial(table.read, "\t"),
}
_SYNONYMS = {"json": "jsonl", "ndjson": "jsonl", "tab": "tsv"}
_PIECES_AT_ONCE = 50
_WITH_COLUMNS = ("jsonl", "csv", "tsv")


def _format_of(path: PathLike) -> str:
    name = _SYNONYMS.get(extension(path), extension(path))
    return name if name in READERS or name in WRITERS else "text"


def has_columns(path: PathLike) -> bool:
    return _format_of(path) in _WITH_COLUMNS


def _formats(
    inputs: Sequence[PathLike],
    output: PathLike,
    source: str | None,
    target: str | None,
    n_best: bool,
) -> tuple[str, str]:
    found = {source} if source else set(map(_format_of, inputs))
    if len(found) > 1 or not found <= set(READERS):
        raise InputError(
            f"the input is in {' and '.join(sorted(found))}: give files of one readable "
            "format, or -f"
        )
    source = found.pop()
    if (
        not target
        and source in ("text", "tokens")
        and _format_of(output) in ("norm", "conllu", "jsonl", "fst")
    ):
        target = _format_of(output)
    target = target or ("jsonl" if n_best else source)
    if target != source and target not in WRITERS:
        raise InputError(f"cannot write {source} as {target}: choose from {', '.join(WRITERS)}")
    if n_best and target not in ("jsonl", "fst"):
        raise InputError(f"--n-best is written as jsonl or fst, not as {target}")
    return source, target


def _check_columns(source: str, settings: Settings, given: bool) -> None:
    columns, new = settings.columns, settings.new_columns
    if given and source not in _WITH_COLUMNS:
        raise InputError(
            f"{source} has no columns: name the format with -f csv, -f tsv or -f jsonl"
        )
    if new and len(new) != len(columns):
        raise InputError("give --new-column once for each --column, or not at all")
    if any(len(set(map(str.lower, names))) < len(names) for names in (columns, new)):
        raise InputError("a column is named twice: name each once")


def with_formats(
    inputs: Sequence[PathLike], source: str | None, settings: Settings, has_named_columns: bool
) -> list[tuple[PathLike, str]]:
    """Each file with its format, for a command that reads posts and writes none of them back."""
    sources = [_formats([path], STANDARD_STREAM, source, None, False)[0] for path in inputs]
    _check_columns(max(sources, key=_WITH_COLUMNS.count, default=""), settings, has_named_columns)
    return list(zip(inputs, sources, strict=True))


def read_posts(
    inputs: Sequence[PathLike],
    source: str | None = None,
    columns: Sequence[str] = (),
    encoding: str = "utf-8",
    spaced: bool = True,
) -> Iterator[str | list[str]]:
    """The posts of files in any formats, as text or as tokens."""
    settings = Settings(columns or ["text"], spaced=spaced, writes=False)
    for path, own in with_formats(inputs, source, settings, bool(columns)):
        records = READERS[own](Lines(path, encoding), settings)
        yield from (record.post for record in records if record.post is not None)


def _plain(post: Any, analysis: Analysis | None) -> Any:
    """What ``process`` would have given without ``analyze``."""
    if analysis is None or isinstance(post, str):
        return analysis and analysis.norm
    return share_edits(post, list(analysis.edits()))


def normalize_files(
    normalizer: Normalizer,
    inputs: Sequence[PathLike],
    output: PathLike = STANDARD_STREAM,
    *,
    source: str | None = None,
    target: str | None = None,
    columns: Sequence[str] = (),
    new_columns: Sequence[str] = (),
    model_column: str | None = None,
    encoding: str = "utf-8",
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
    observe: Callable[[Analysis], None] | None = None,
) -> None:
    """``observe`` is shown each post's analysis."""
    n_best, is_auto = normalizer.options.n_best is not None, isinstance(normalizer, AutoNormalizer)
    source, target = _formats(inputs, output, source, target, n_best)
    is_spaced = bool(normalizer.tokenizer_of(None).joint)
    # With --n-best, the readers of records with columns write the JSON, to keep the other columns.
    keeps_columns = source in _WITH_COLUMNS and n_best and target == "jsonl"
    converts = target != source and not keeps_columns
    settings = Settings(
        columns or ["text"],
        new_columns,
        model_column,
        keeps_columns,
        is_auto,
        not converts,
        is_spaced,
    )
    _check_columns(source, settings, bool(columns or new_columns or model_column))
    is_open = descriptor(output) is not None
    # Only an added column leaves all of the input in the output.
    if source not in _WITH_COLUMNS or target != source or is_open:
        refuse_overwriting(inputs, output)
    files = [Lines(path, encoding) for path in inputs]

    def tasks() -> Iterator[Task[tuple[Lines, list[Record]]]]:
        for lines in files:
            records = progress(READERS[source](lines, settings), lines.name)
            for batch in make_batches(records, attrgetter("post"), lines.waiting):
                posts = [Assigned(r.post, r.model) if r.model else r.post for r in batch]
                yield (lines, batch), posts, lines.waiting()

    numbers = count(1)
    writes_analysis = converts or keeps_columns or (is_auto and source == "jsonl")
    work = partial(normalizer.process, analyze=writes_analysis or bool(observe))
    encoder = codecs.getincrementalencoder(encoding)()
    with whole_file(output) as stream:
        current, tail = None, ""
        for (lines, records), results in map_batches(work, tasks(), jobs, scheduler):
            if observe:
                for analysis in filter(None, results):
                    observe(analysis)
                if not writes_analysis:
                    results = [_plain(r.post, own) for r, own in zip(records, results, strict=True)]
            pairs = zip(records, results, strict=True)
            rendered: Iterable[Iterable[str]]
            if converts:
                posts = (
                    Analyzed(
                        r.post, own, next(numbers), normalizer.tokenizer_of(own.model), is_auto
                    )
                    for r, own in pairs
                    if r.post is not None
                )
                rendered = map(WRITERS[target], posts)
            else:
                rendered = (record.render(result) for record, result in pairs)
                if lines is not current and target == source:
                    rendered = chain(
                        [_separator(tail, source) if current else _mark(lines)], rendered
                    )
            current = lines
            for block in _blocks(rendered):
                tail = (tail + block[-4:])[-4:]
                try:
                    stream.write(encoder.encode(block))
                except UnicodeEncodeError as error:
                    character = error.object[error.start]
                    raise InputError(
                        f"{encoding} cannot write {character!r}: convert the input to UTF-8"
                    ) from None
            if is_open:
                stream.flush()


def _blocks(rendered: Iterable[Iterable[str]]) -> Iterator[str]:
    pieces = chain.from_iterable((each,) if isinstance(each, str) else each for each in rendered)
    while some := list(islice(pieces, _PIECES_AT_ONCE)):
        yield "".join(some)


def _mark(lines: Lines) -> str:
    """The input's byte-order mark, unless the output's encoding has none or writes its own."""
    mark, encoding = lines.byte_order_mark, lines.encoding
    return mark if mark.encode(encoding, "ignore") and not "".encode(encoding) else ""


def _separator(tail: str, source: str) -> str:
    """What must follow one file's output, so that the next file's starts on its own."""
    endings = tail.replace("\r", "")
    needed = 2 if source in ("norm", "conllu") else 1
    return "\n" * max(0, needed - len(endings) + len(endings.rstrip("\n"))) if tail else ""
