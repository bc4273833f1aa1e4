"""``norm``, MultiLexNorm's format: ``raw TAB norm`` a line, and a blank line after each post."""

from collections.abc import Iterator
from functools import partial

from monoise_py.formats.record import Record, Settings, verbatim
from monoise_py.storage.lines import Lines, blocks, split_ending
from monoise_py.text.gold import Post


def _render(raw: list[str], block: list[str], blank: str, norms: list[str]) -> str:
    ending, last = split_ending(block[0])[1], split_ending(block[-1])[1]
    return ending.join(map("\t".join, zip(raw, norms, strict=True))) + last + blank


def _raw(lines: Lines, first: int, block: list[str]) -> list[str]:
    raw = [line.partition("\t")[0].rstrip("\r\n") for line in block]
    if not all(raw):
        raise lines.error(
            "the first column is empty: put the raw token there", first + raw.index("")
        )
    for number, line in enumerate(block, first):
        if "\t" not in line and " " in line.strip():
            raise lines.error("spaces but no tab: put a tab between raw and norm", number)
    return raw


def read(lines: Lines, settings: Settings) -> Iterator[Record]:
    for first, block, blank in blocks(lines):
        if raw := _raw(lines, first, block):
            yield Record(raw, partial(_render, raw, block, blank))
        else:
            yield verbatim(blank)


def read_posts(lines: Lines) -> Iterator[Post]:
    for first, block, _ in blocks(lines):
        post = Post()
        for number, (raw, line) in enumerate(
            zip(_raw(lines, first, block), block, strict=True), first
        ):
            fields = line.rstrip(" \t\r\n").split("\t")
            if len(fields) > 3:
                raise lines.error(
                    f"{len(fields)} columns: write raw, norm and at most a category", number
                )
            norm, category = [*fields[1:], "", ""][:2]
            post.add(raw.strip(" ") or raw, norm, category.strip(), number)
        if post.raw:
            yield post
