"""Reading lines: compression by extension, and one encoding."""

import codecs
import gzip
import os
import select
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO, Any

from monoise_py.errors import InputError

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
BYTE_ORDER_MARK = "\ufeff"
# A line is held in memory whole, at some tens of bytes a character while it is normalized.
MAX_LINE_LENGTH = 1 << 26
ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_COMPRESSION = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": ZSTD}
# Zstandard's largest window, 2 GiB, which Reddit's dumps are packed with.
_ZSTD_WINDOW_LOG = 31
# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKED_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_READ_SIZE = 1 << 16


def extension(path: PathLike) -> str:
    """The extension that tells a file's format: ``csv`` for ``posts.CSV.gz``."""
    name = Path(os.fspath(path).lower())
    return (name.with_suffix("") if name.suffix in _COMPRESSION else name).suffix.lstrip(".")


def compressed(stream: IO[bytes], path: PathLike, mode: str, stack: ExitStack) -> Any:
    suffix = Path(path).suffix.lower()
    if suffix not in _COMPRESSION:
        return stream
    if suffix == ".gz":  # with no name and no time in the header
        return stack.enter_context(gzip.GzipFile("", mode, fileobj=stream, mtime=0))
    module, settings = import_module(_COMPRESSION[suffix]), {}
    if (suffix, mode) == (".zst", "rb"):
        settings["options"] = {module.DecompressionParameter.window_log_max: _ZSTD_WINDOW_LOG}
    return stack.enter_context(module.open(stream, mode, **settings))


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}: try utf-8, cp1252 or utf-16") from None


class Lines:
    """A file's lines with their endings, as soon as they arrive. Only a line feed ends a line.

    A byte-order mark wins over ``encoding``.
    """

    def __init__(self, path: PathLike, encoding: str = "utf-8") -> None:
        check_encoding(encoding)
        self.path = path
        self.name = "standard input" if path == STANDARD_STREAM else os.fspath(path)
        self.encoding = encoding
        self.number = 0
        self.byte_order_mark = ""
        self._available = 0
        self._pipe: IO[bytes] | None = None

    def error(self, problem: str, number: int | None = None) -> InputError:
        return InputError(f"{self.name}, line {number or self.number}: {problem}")

    def refuse_carriage_returns(self, line: str) -> None:
        """For formats in which a carriage return inside a line can only be meant as its end."""
        if "\r" in line.rstrip("\r\n"):
            raise self.error("lines end in carriage returns alone: save with line feeds")

    def waiting(self) -> bool:
        """Whether the next line is yet to be typed or piped in."""
        if self._pipe is None or self.number < self._available:
            return False
        return os.name == "nt" or not select.select([self._pipe], [], [], 0)[0]

    def __iter__(self) -> Iterator[str]:
        self.number = self._available = 0
        pending: list[str] = []
        for text in self._blocks():
            *lines, rest = text.split("\n")
            if lines:
                lines[0] = "".join(pending) + lines[0]
                pending = []
            pending.append(rest)
            if sum(map(len, pending)) > MAX_LINE_LENGTH:
                raise self.error(
                    f"over {MAX_LINE_LENGTH:,} characters long: split it", self.number + 1
                )
            self._available += len(lines)
            for line in lines:
                self.number += 1
                yield line + "\n"
        if last := "".join(pending):
            self.number += 1
            yield last

    def _blocks(self) -> Iterator[str]:
        source = self._bytes()
        first = next(source)
        marked = (e for e in _MARKED_ENCODINGS if first.startswith(BYTE_ORDER_MARK.encode(e)))
        encoding = next(marked, self.encoding)
        decoder = codecs.getincrementaldecoder(encoding)()
        at_start = True
        for block in chain([first], source):
            try:
                text = decoder.decode(block, final=not block)
            except UnicodeError as error:
                good = getattr(error, "object", b"")[: getattr(error, "start", 0)]
                advice = (
                    "its byte-order mark says so, but it is damaged or cut short"
                    if self.byte_order_mark or encoding != self.encoding
                    else "name its encoding with --encoding, such as cp1252"
                )
                raise self.error(
                    f"not {encoding} text: {advice}",
                    self.number + 1 + good.decode(encoding, "replace").count("\n"),
                ) from None
            if at_start and text.startswith(BYTE_ORDER_MARK):
                self.byte_order_mark, text = BYTE_ORDER_MARK, text[1:]
            at_start = at_start and not text
            yield text

    def _bytes(self) -> Iterator[bytes]:
        with ExitStack() as stack:
            try:
                standard = self.path == STANDARD_STREAM
                raw = sys.stdin.buffer if standard else stack.enter_context(open(self.path, "rb"))
                self._pipe = None if raw.seekable() else raw
                stream = compressed(raw, self.path, "rb", stack)
                while block := stream.read1(_READ_SIZE):
                    yield block
            except Exception as error:  # each decompressor has errors of its own
                cause = getattr(error, "strerror", None) or error
                raise InputError(f"cannot read {self.name}: {cause}") from error
            finally:
                self._pipe = None
        yield b""


def split_ending(line: str) -> tuple[str, str]:
    """A line's text, and its line ending."""
    text = line.rstrip("\r\n")
    return text, line[len(text) :]


def blocks(lines: Lines) -> Iterator[tuple[int, list[str], str]]:
    """Each run of lines, with its first line's number and the blank line that ends it."""
    block: list[str] = []
    for line in lines:
        if line.strip(" \t\r\n"):
            lines.refuse_carriage_returns(line)
            block.append(line)
        else:
            yield lines.number - len(block), block, line
            block = []
    if block:
        yield lines.number - len(block) + 1, block, ""
