"""Parsing files into CoNLL-U, a batch at a time."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, pairwise
from typing import NamedTuple

import regex

from monoise_py.formats import conllu
from monoise_py.formats.conllu import ENHANCED, FORM, HEAD, MISC, NO_SPACE, RELATION, TAG
from monoise_py.formats.record import Settings
from monoise_py.formats.stream import READERS, with_formats
from monoise_py.parallel.batches import Task, make_batches, map_batches
from monoise_py.parsing.parser import Parser
from monoise_py.parsing.tree import Given, Word, join_trees, sentences_of
from monoise_py.parsing.words import Words
from monoise_py.progress import Progress, silent
from monoise_py.storage.lines import STANDARD_STREAM, Lines, PathLike, blocks
from monoise_py.storage.output import refuse_overwriting, whole_file

# Parsing is slow beside normalizing, so smaller batches share the work out better.
_BATCH_POSTS = 250
# Composing takes quadratic time in a run of marks, which Unicode's stream-safe format breaks up.
_MANY_MARKS, _JOINER = regex.compile(r"\p{M}{30}(?=\p{M})"), "\u034f"
# Tweebank has this for a line break, where the format allows only No.
_OTHER_SPACE = regex.compile(r"(?<![^|])SpaceAfter=(?=\\)")
# What is left of a character that was lost before it came here. The format forbids both kinds.
_LOST, _BOX = regex.compile(r"[\p{Cs}\ufffd]"), "□"


class Job(NamedTuple):
    """A post with its number. ``block`` has its lines, if it came as CoNLL-U."""

    number: int
    post: str | Given
    block: Sequence[str] = ()


def _valid(text: str) -> str:
    """As the format wants it: composed, and with no trace of a wrong encoding."""
    if text.isascii():
        return text
    safe = _MANY_MARKS.sub(rf"\g<0>{_JOINER}", _LOST.sub(_BOX, text))
    return type(text)(unicodedata.normalize("NFC", safe))


def _cell(text: str) -> str:
    return " ".join(text.split())


def _jobs(lines: Lines, source: str, settings: Settings, numbers: Iterator[int]) -> Iterator[Job]:
    if source == "conllu":
        for first, block, _ in blocks(lines):
            block = list(map(_valid, block))
            if (sentence := conllu.parse(lines, first, block)).rows:
                forms = [row[FORM] for row in sentence.rows]
                yield Job(next(numbers), Given(forms, sentence.attached), block)
        return
    for post, _, _ in READERS[source](lines, settings):
        if isinstance(post, str):
            yield Job(next(numbers), _valid(post))
        elif post is not None:
            forms = [form for token in post if (form := _cell(_valid(token)))]
            yield Job(next(numbers), Given(forms, [False] * len(forms)))


def _text(rows: list[list[str]]) -> str:
    pieces, covered = [], 0
    for row in rows:
        first, _, last = row[0].partition("-")
        if int(first) > covered:
            pieces.append(row[FORM] + " " * (NO_SPACE not in row[MISC].split("|")))
            covered = int(last or first)
    return "".join(pieces).rstrip()


def _sentence(
    comments: list[str], name: str, rows: list[list[str]], tree: list[Word], norms: list[str]
) -> str:
    """The rows, which include those of multiword tokens, with the tree and the norms filled in."""
    numbers = {word: str(number) for number, word in enumerate(tree, 1)}
    for row, word, norm in zip((r for r in rows if r[0].isdigit()), tree, norms, strict=True):
        row[0], row[TAG], row[RELATION], row[ENHANCED] = numbers[word], word.tag, word.relation, "_"
        row[HEAD] = numbers[word.head] if word.head else "0"
        joiner = _JOINER * norm.startswith("\u0338")  # which would make a ≠ of the = before it
        row[MISC] = conllu.with_norm(row[MISC], joiner + _cell(norm))
    keys = {comment[1:].partition("=")[0].strip() for comment in comments}
    needed = {"sent_id": name, "text": _text(rows)}
    added = [f"# {key} = {value}" for key, value in needed.items() if key not in keys]
    return "\n".join([*comments, *added, *map("\t".join, rows), "", ""])


def _rewritten(job: Job, words: Words, tree: list[Word]) -> str:
    """A treebank's sentence stays one. Its empty nodes belong to the old tree, and go with it."""
    lines = [line.rstrip(" \r\n") for line in job.block]
    rows = [line.split("\t") for line in lines if line[0] != "#"]
    join_trees(tree)
    comments = [line for line in lines if line[0] == "#"]
    rows = [row for row in rows if "." not in row[0]]
    for row in rows:
        row[MISC] = _OTHER_SPACE.sub("SpacesAfter=", row[MISC])
    return _sentence(comments, str(job.number), rows, tree, words.norms)


def _new_sentences(job: Job, words: Words, tree: list[Word]) -> Iterator[str]:
    attached = list(words.attached)
    for place, (form, following) in enumerate(pairwise(words.forms)):
        attached[place] &= following.isascii() or _valid(form + following) == form + following
    inside = {first + n for first, (_, size) in words.fused.items() for n in range(1, size)}
    for number, some in enumerate(sentences_of(tree, inside), 1):
        rows = []
        for own, place in enumerate(range(some.start, some.stop), 1):
            if fused := words.fused.get(place):
                span = f"{own}-{own + fused[1] - 1}"
                rows.append(conllu.blank_row(span, fused[0], attached[place]))
            is_attached = attached[place] and not (fused or place in inside)
            rows.append(conllu.blank_row(own, _cell(words.forms[place]), is_attached))
        comments = [f"# newdoc id = {job.number}"] * (number == 1)
        yield _sentence(comments, f"{job.number}-{number}", rows, tree[some], words.norms[some])


def _parse(parser: Parser, jobs: list[Job]) -> list[str]:
    found = parser.finder.find([job.post for job in jobs])
    return [
        _rewritten(job, words, tree) if job.block else "".join(_new_sentences(job, words, tree))
        for job, words, tree in zip(jobs, found, parser.parse(found), strict=True)
    ]


def parse_files(
    parser: Parser,
    inputs: Sequence[PathLike],
    output: PathLike = STANDARD_STREAM,
    *,
    source: str | None = None,
    columns: Sequence[str] = (),
    encoding: str = "utf-8",
    jobs: int = 1,
    progress: Progress = silent,
) -> None:
    """The output is UTF-8, as the format demands."""
    settings, numbers = Settings(columns or ["text"], writes=False), count(1)
    files = with_formats(inputs, source, settings, bool(columns))
    refuse_overwriting(inputs, output)

    def tasks() -> Iterator[Task[None]]:
        for path, own in files:
            lines = Lines(path, encoding)
            found = progress(_jobs(lines, own, settings, numbers), lines.name)
            for batch in make_batches(found, lambda job: job.post, lines.waiting, _BATCH_POSTS):
                yield None, batch, lines.waiting()

    with whole_file(output) as stream:
        for _, posts in map_batches(partial(_parse, parser), tasks(), jobs, None):
            stream.write("".join(posts).encode())
            stream.flush()
