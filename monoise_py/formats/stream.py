"""Normalizing files, a batch at a time."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from operator import attrgetter

from monoise_py.errors import InputError
from monoise_py.formats import conllu, jsonl, norm, table, text
from monoise_py.formats.conversions import WRITERS, Analyzed
from monoise_py.formats.record import Record, Settings
from monoise_py.normalizer import Normalizer
from monoise_py.parallel.batches import Task, make_batches, map_batches
from monoise_py.progress import Progress, silent
from monoise_py.storage.lines import STANDARD_STREAM, Lines, PathLike, extension
from monoise_py.storage.output import descriptor, refuse_overwriting, whole_file
from monoise_py.text.tokenizer import Segmenter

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


def normalize_files(
    normalizer: Normalizer,
    inputs: Sequence[PathLike],
    output: PathLike = STANDARD_STREAM,
    *,
    source: str | None = None,
    target: str | None = None,
    column: str | None = None,
    new_column: str | None = None,
    encoding: str = "utf-8",
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> None:
    n_best = normalizer.options.n_best is not None
    source, target = _formats(inputs, output, source, target, n_best)
    if (column or new_column) and source not in _WITH_COLUMNS:
        raise InputError(
            f"{source} has no columns: name the format with -f csv, -f tsv or -f jsonl"
        )
    converts = target != source
    is_open = descriptor(output) is not None
    # Only an added column leaves all of the input in the output.
    if source not in _WITH_COLUMNS or converts or is_open:
        refuse_overwriting(inputs, output)
    tokenizer = normalizer.model.language.profile.tokenizer
    settings = Settings(column or "text", new_column, n_best, not isinstance(tokenizer, Segmenter))
    files = [Lines(path, encoding) for path in inputs]

    def tasks() -> Iterator[Task[tuple[Lines, list[Record]]]]:
        for lines in files:
            records = progress(READERS[source](lines, settings), lines.name)
            for batch in make_batches(records, attrgetter("post"), lines.waiting):
                yield (lines, batch), [record.post for record in batch], lines.waiting()

    numbers = count(1)
    work = partial(normalizer.process, analyze=converts or n_best)
    encoder = codecs.getincrementalencoder(encoding)()
    with whole_file(output) as stream:
        current, tail = None, ""
        for (lines, records), results in map_batches(work, tasks(), jobs, scheduler):
            pairs = zip(records, results, strict=True)
            rendered: Iterable[Iterable[str]]
            if converts:
                posts = (
                    Analyzed(record.post, analysis, next(numbers), tokenizer)
                    for record, analysis in pairs
                    if record.post is not None
                )
                rendered = map(WRITERS[target], posts)
            else:
                rendered = (record.render(result) for record, result in pairs)
                if lines is not current:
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
