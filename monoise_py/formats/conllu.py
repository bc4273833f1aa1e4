"""``conllu``: treebanks, with each word's normalization as ``Norm=`` in MISC.

Only MISC is rewritten. A parser library would serialize every column anew, and is too slow here.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from monoise_py.formats.record import Record, Settings, verbatim
from monoise_py.storage.lines import Lines, blocks
from monoise_py.text.clitics import glue, unglue
from monoise_py.text.gold import Post
from monoise_py.text.keys import fold

FORM, TAG, HEAD, RELATION, ENHANCED, MISC = 1, 3, 6, 7, 8, 9
NO_SPACE = "SpaceAfter=No"
_OTHER_ID = re.compile(r"[0-9]{1,9}(?:-([0-9]{1,9})|\.[0-9]{1,9})")


class Sentence(NamedTuple):
    """The words' columns, their places among the lines, and whether each joins the next."""

    rows: list[list[str]]
    places: list[int]
    attached: list[bool]
    # Multiword tokens that their words do not spell (``al``: ``a el``), by their first word's
    # index. Each has its written form and its number of words.
    fused: dict[int, tuple[str, int]]


def _escape(norm: str) -> str:
    """A bar separates MISC's items, so it is written as UD writes it in ``SpacesAfter``."""
    return norm.replace("|", "\\p")


def with_norm(misc: str, norm: str) -> str:
    """MISC with this ``Norm=`` in place of any other."""
    if misc.strip() in ("_", ""):
        return f"Norm={_escape(norm)}"
    others = (item for item in misc.split("|") if not item.startswith("Norm="))
    return "|".join([f"Norm={_escape(norm)}", *others])


def blank_row(number: int | str, form: str, attached: bool) -> list[str]:
    return [str(number), form, *"_______", NO_SPACE if attached else "_"]


def parse(lines: Lines, first: int, block: list[str]) -> Sentence:
    sentence = rows, places, attached, fused = Sentence([], [], [], {})
    ranges: list[tuple[int, int, str]] = []
    in_range = 0  # words of a multiword token that still have one after them
    for place, line in enumerate(block):
        if line[0] == "#":
            continue
        row = line.rstrip("\r\n").split("\t")
        if len(row) != 10 or not row[FORM]:
            raise lines.error(
                "expected a comment, or ten columns with tabs between them", first + place
            )
        if row[0].isdigit():
            rows.append(row)
            places.append(place)
            attached.append(in_range > 0 or NO_SPACE in row[MISC])
            in_range -= 1
        elif other := _OTHER_ID.fullmatch(row[0]):
            if other[1]:
                in_range = int(other[1]) - len(rows) - 1
                ranges.append((len(rows), int(other[1]), row[FORM]))
        else:
            raise lines.error(
                f"{row[0][:20]!r} is no word number, range or empty node", first + place
            )
    # Each range is cut off where the next starts, so that none overlap.
    for (start, end, form), (limit, _, _) in pairwise([*ranges, (len(rows), 0, "")]):
        words = [row[FORM] for row in rows[start : min(end, limit)]]
        if words and fold("".join(words)) != fold(form):
            fused[start] = form, len(words)
            for index in range(max(0, start - 1), start + len(words)):
                attached[index] = False
    return sentence


def written_tokens(sentence: Sentence) -> list[tuple[int, str]]:
    """The tokens as their writer wrote them, each with the index of its first word."""
    tokens, index = [], 0
    while index < len(sentence.rows):
        form, size = sentence.fused.get(index) or (sentence.rows[index][FORM], 1)
        tokens.append((index, form))
        index += size
    return tokens


def _render(
    block: list[str], blank: str, sentence: Sentence, sizes: list[int], results: list[str]
) -> str:
    rows, written = sentence.rows, written_tokens(sentence)
    norms = [row[FORM] for row in rows]
    shares = unglue([form for _, form in written], sizes, results)
    for (index, _), share in zip(written, shares, strict=True):
        if index not in sentence.fused:  # whose words the treebank has already restored
            norms[index] = share
    for place, row, norm in zip(sentence.places, rows, norms, strict=True):
        old, line = row[MISC], block[place]
        cut = line.rindex("\t") + 1
        block[place] = f"{line[:cut]}{with_norm(old, norm)}{line[cut + len(old) :]}"
    return "".join(block) + blank


def read(lines: Lines, settings: Settings) -> Iterator[Record]:
    for first, block, blank in blocks(lines):
        sentence = parse(lines, first, block)
        if sentence.rows:
            written = written_tokens(sentence)
            attached = [sentence.attached[index] for index, _ in written if settings.spaced]
            chunks, sizes = glue([form for _, form in written], attached)
            yield Record(chunks, partial(_render, block, blank, sentence, sizes))
        else:
            yield verbatim("".join(block) + blank)


def _gold(row: list[str]) -> str:
    """``Norm=``, or else UD's ``CorrectForm=``, or else the word as it is."""
    misc = dict(item.partition("=")[::2] for item in row[MISC].split("|"))
    norm = misc.get("Norm", misc.get("CorrectForm", row[FORM]))
    if norm in (row[FORM], _escape(row[FORM])):
        return row[FORM]
    if "Norm" not in misc and norm == "_":  # a word too many
        return ""
    return norm.replace("\\p", "|")


def read_trees(lines: Lines) -> Iterator[tuple[Post, Sentence]]:
    """Each sentence as gold data."""
    for first, block, _ in blocks(lines):
        sentence, post = parse(lines, first, block), Post()
        for row, place in zip(sentence.rows, sentence.places, strict=True):
            post.add(row[FORM], _gold(row), "", first + place)
        post.attached = sentence.attached
        if post.raw:
            yield post, sentence


def read_posts(lines: Lines) -> Iterator[Post]:
    return (post for post, _ in read_trees(lines))
