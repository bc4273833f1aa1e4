"""Lines in and text out: compression by extension, one encoding, and files that appear whole."""

import codecs
import os
import select
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from monoise_py.errors import InputError

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
BYTE_ORDER_MARK = "\ufeff"
# A line is held in memory whole, at some tens of bytes a character while it is normalized.
MAX_LINE_LENGTH = 1 << 26
_COMPRESSION = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": "zstandard"}
_READ_SIZE = 1 << 16


def extension(path: PathLike) -> str:
    """The extension that tells a file's format: ``csv`` for ``posts.CSV.gz``."""
    name = Path(os.fspath(path).lower())
    return (name.with_suffix("") if name.suffix in _COMPRESSION else name).suffix.lstrip(".")


def _compressed(stream: IO[bytes], path: PathLike, mode: str, stack: ExitStack) -> Any:
    module = _COMPRESSION.get(Path(path).suffix.lower())
    return stack.enter_context(import_module(module).open(stream, mode)) if module else stream


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}: try utf-8, cp1252 or utf-16") from None


class Lines:
    """A file's lines with their endings, as soon as they arrive. Only a line feed ends a line."""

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
        decoder = codecs.getincrementaldecoder(self.encoding)()
        at_start = True
        for block in self._bytes():
            try:
                text = decoder.decode(block, final=not block)
            except UnicodeError as error:
                good = getattr(error, "object", b"")[: getattr(error, "start", 0)]
                raise self.error(
                    f"not {self.encoding} text: name its encoding with --encoding, such as cp1252",
                    self.number + 1 + good.count(b"\n"),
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
                stream = _compressed(raw, self.path, "rb", stack)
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
            block.append(line)
        else:
            yield lines.number - len(block), block, line
            block = []
    if block:
        yield lines.number - len(block) + 1, block, ""


def refuse_overwriting(inputs: Iterable[PathLike | None], output: PathLike) -> None:
    def status(path: PathLike, standard: IO[str]) -> os.stat_result | None:
        try:
            return os.fstat(standard.fileno()) if path == STANDARD_STREAM else os.stat(path)
        except (OSError, ValueError):
            return None

    written = status(output, sys.stdout)
    for path in filter(None, inputs) if written and stat.S_ISREG(written.st_mode) else ():
        if written and (read := status(path, sys.stdin)) and os.path.samestat(read, written):
            name = path if output == STANDARD_STREAM else output
            raise InputError(
                f"{name} is both input and output, and would be lost: write to another file"
            )


@contextmanager
def whole_file(path: PathLike) -> Iterator[IO[bytes]]:
    """A binary stream whose content appears at ``path`` only once the block has ended well."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a named pipe
        with open(path, "wb") as device:
            yield device
        return
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {target.parent}")
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(open(draft, "xb"))
            if target.exists():
                shutil.copymode(target, draft)
            yield _compressed(raw, path, "wb", stack)
        with open(draft, "ab") as written:
            os.fsync(written)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
