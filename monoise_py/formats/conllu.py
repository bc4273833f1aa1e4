"""``conllu``: treebanks, with each word's normalization as ``Norm=`` in MISC.

Only MISC is rewritten. A parser library would serialize every column anew, and is too slow here.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from monoise_py.formats.gold import Post
from monoise_py.formats.record import Record, Settings, verbatim
from monoise_py.text.clitics import glue, unglue
from monoise_py.text.files import Lines, blocks

FORM, HEAD, RELATION, MISC = 1, 6, 7, 9
_OTHER_ID = re.compile(r"[0-9]{1,9}(?:-([0-9]{1,9})|\.[0-9]{1,9})")


class Sentence(NamedTuple):
    """The words' columns, their places among the lines, and whether each joins the next."""

    rows: list[list[str]]
    places: list[int]
    attached: list[bool]


def escape(norm: str) -> str:
    """A bar separates MISC's items, so it is written as UD writes it in ``SpacesAfter``."""
    return norm.replace("|", "\\p")


def parse(lines: Lines, first: int, block: list[str]) -> Sentence:
    sentence = rows, places, attached = Sentence([], [], [])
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
            attached.append(in_range > 0 or "SpaceAfter=No" in row[MISC])
            in_range -= 1
        elif other := _OTHER_ID.fullmatch(row[0]):
            in_range = int(other[1]) - len(rows) - 1 if other[1] else in_range
        else:
            raise lines.error(
                f"{row[0][:20]!r} is no word number, range or empty node", first + place
            )
    return sentence


def _render(
    block: list[str], blank: str, sentence: Sentence, sizes: list[int], norms: list[str]
) -> str:
    rows = sentence.rows
    if len(sizes) < len(rows):
        norms = unglue([row[FORM] for row in rows], sizes, norms)
    for place, row, norm in zip(sentence.places, rows, norms, strict=True):
        old, line = row[MISC], block[place]
        misc = f"Norm={escape(norm)}"
        if old not in ("_", ""):
            misc = "|".join(
                [misc, *(item for item in old.split("|") if not item.startswith("Norm="))]
            )
        cut = line.rindex("\t") + 1
        block[place] = f"{line[:cut]}{misc}{line[cut + len(old) :]}"
    return "".join(block) + blank


def read(lines: Lines, settings: Settings) -> Iterator[Record]:
    for first, block, blank in blocks(lines):
        sentence = parse(lines, first, block)
        if sentence.rows:
            forms = [row[FORM] for row in sentence.rows]
            chunks, sizes = glue(forms, sentence.attached if settings.spaced else [])
            yield Record(chunks, partial(_render, block, blank, sentence, sizes))
        else:
            yield verbatim("".join(block) + blank)


def read_trees(lines: Lines) -> Iterator[tuple[Post, Sentence]]:
    """Each sentence as gold data. A word without ``Norm=`` stays as it is."""
    for first, block, _ in blocks(lines):
        sentence, post = parse(lines, first, block), Post()
        for row, place in zip(sentence.rows, sentence.places, strict=True):
            found = [item[5:] for item in row[MISC].split("|") if item.startswith("Norm=")]
            norm = found[0] if found else escape(row[FORM])
            unchanged = norm in (row[FORM], escape(row[FORM]))
            post.add(
                row[FORM], row[FORM] if unchanged else norm.replace("\\p", "|"), "", first + place
            )
        post.attached = sentence.attached
        if post.raw:
            yield post, sentence


def read_posts(lines: Lines) -> Iterator[Post]:
    return (post for post, _ in read_trees(lines))
