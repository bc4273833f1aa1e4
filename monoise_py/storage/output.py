"""Writing files that appear whole, and never over their input."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from monoise_py.errors import InputError
from monoise_py.storage.lines import STANDARD_STREAM, PathLike, compressed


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


def descriptor(output: PathLike) -> int | None:
    """The open file that an output such as ``-``, ``/dev/stdout`` or ``/dev/fd/3`` stands for."""
    if output == STANDARD_STREAM:
        return 1
    path = Path(output)
    if not path.exists():
        return None
    if path.name.isdigit() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    return descriptor(path.parent / path.readlink()) if path.is_symlink() else None


@contextmanager
def whole_file(path: PathLike) -> Iterator[IO[bytes]]:
    """A binary stream whose content appears at ``path`` only once the block has ended well."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    if os.path.isdir(path) or os.path.basename(path) in ("", ".", ".."):
        raise InputError(f"cannot write {path}: that names a folder, so add a file's name")
    # An open file, a device or a named pipe is written where it stands, and never replaced.
    number = descriptor(path)
    if number is not None or (os.path.exists(path) and not os.path.isfile(path)):
        with open(path if number is None else os.dup(number), "wb") as device, ExitStack() as stack:
            yield compressed(device, path, "wb", stack)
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
            yield compressed(raw, path, "wb", stack)
        with open(draft, "ab") as written:
            os.fsync(written)
        draft.replace(target)
    except OSError as error:
        if error.filename != str(draft):
            raise
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
