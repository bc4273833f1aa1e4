"""Model folders: finding, checking, reading and writing them."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from monoise_py.errors import InputError, ModelError
from monoise_py.storage.lines import PathLike
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.migrations import migrate_files, migrate_manifest
from monoise_py.storage.parts import MAX_PART_BYTES, Parts

FORMAT = "monoise-py model"
FORMAT_VERSION = 2
MANIFEST, CARD = "manifest.json", "README.md"
LANGUAGE = "language/"

_PACKAGE = Path(__file__).resolve().parent.parent
# Installed, the models are inside the package; in a checkout they are beside it.
BUNDLED = (
    _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
)


class Stored(NamedTuple):
    """A model as its folder holds it."""

    manifest: Manifest
    parts: Parts
    name: str = ""  # a bundled name, or the absolute path of a folder
    checksum: str = ""


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{MANIFEST}"))


def find_model(name: PathLike) -> Path:
    """A bundled name comes first: ``./en`` is how to name a folder called ``en``."""
    if isinstance(name, str) and name in bundled_names():
        return BUNDLED / name
    if not Path(name).is_dir() or not os.fspath(name):
        raise ModelError(
            f"there is no model {os.fspath(name)!r}: name a model's folder, or one of "
            + ", ".join(bundled_names())
        )
    return Path(name).resolve()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _seal(record: dict[str, Any]) -> str:
    return _digest(json.dumps(record, sort_keys=True).encode())


def _damaged(folder: Path, problem: str) -> ModelError:
    return ModelError(f"the model in {folder} is damaged: {problem}; copy or train it again")


def _read(folder: Path, name: str) -> bytes:
    path = (folder / name).resolve()
    # A bundled model's files may be links, because some installers make them so.
    if not path.is_relative_to(folder) and folder.parent != BUNDLED:
        raise _damaged(folder, f"{name} leads outside its folder")
    if not path.is_file() or path.stat().st_size > MAX_PART_BYTES:
        raise _damaged(folder, f"{name} is {'too large' if path.is_file() else 'missing'}")
    return path.read_bytes()


def read_manifest(folder: Path) -> tuple[Manifest, dict[str, str], int]:
    """A model's manifest, the checksum of each of its files, and its format version."""
    if not (folder / MANIFEST).exists():
        raise ModelError(
            f"{folder} is not a model: it has no {MANIFEST}; make one with monoise train"
        )
    text = _read(folder, MANIFEST)
    try:
        record = json.loads(text)
        newer = record["format_version"] > FORMAT_VERSION
        if not newer:
            if record.pop("checksum") != _seal(record) or record.pop("format") != FORMAT:
                raise ValueError
            version, files = record.pop("format_version"), dict(record.pop("files"))
            return Manifest(**migrate_manifest(version, record)), files, version
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _damaged(folder, f"{MANIFEST} is truncated or altered") from None
    raise ModelError(
        f"the model in {folder} has format version {record['format_version']}, newer than this "
        f"release's {FORMAT_VERSION}: upgrade monoise-py"
    )


def read_model(name: PathLike) -> Stored:
    folder = find_model(name)
    manifest, checksums, version = read_manifest(folder)
    if manifest.shares and folder.parent != BUNDLED:
        raise ModelError(
            f"the model in {folder} needs files from the bundled {manifest.shares!r}: "
            "load it by its bundled name"
        )
    files = {}
    for file, checksum in checksums.items():
        if not re.fullmatch(rf"(domain\d+/|as_annotated/)?({LANGUAGE})?\w[\w.]*", file):
            raise _damaged(folder, f"{file!r} leads outside its folder")
        shared = manifest.shares and file.startswith(LANGUAGE)
        files[file] = _read(find_model(manifest.shares) if shared else folder, file)
        if _digest(files[file]) != checksum:
            raise _damaged(folder, f"{file} is truncated or altered")
    name = folder.name if folder.parent == BUNDLED else str(folder)
    return Stored(manifest, Parts(migrate_files(version, files)), name, _seal(checksums))


def check_replaceable(folder: PathLike) -> None:
    refuse_other_files(folder, "model", lambda path: {MANIFEST, CARD, *read_manifest(path)[1]})


def refuse_other_files(folder: PathLike, kind: str, files_of: Callable[[Path], set[str]]) -> None:
    """Refuse a destination that holds anything but the files of one model or parser."""
    path = Path(folder).resolve()
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    try:
        own = files_of(path)
    except ModelError:
        raise InputError(f"{folder} exists and is not a {kind}: choose another folder") from None
    for file in sorted(path.rglob("*")):
        if not file.is_dir() and file.relative_to(path).as_posix() not in own:
            raise InputError(f"{file} is no part of a {kind}: move it, or choose another folder")


def _copy_permissions(old: Path, new: Path) -> None:
    """Of a folder and all in it. A file that the old model lacks gets those of its manifest."""
    for path in (*new.rglob("*"), new):
        source = old / path.relative_to(new)
        if path.is_file() and not source.exists():
            source = old / MANIFEST
        if source.exists():
            with suppress(PermissionError, AttributeError):  # not the user's group, or on Windows
                os.chown(path, -1, source.stat().st_gid)
            shutil.copystat(source, path)  # access control lists too
            os.utime(path)


def write_model(manifest: Manifest, parts: Parts, folder: PathLike, card: str) -> None:
    check_replaceable(folder)
    files = dict(sorted(parts.files.items()))
    record = {"format": FORMAT, "format_version": FORMAT_VERSION, **asdict(manifest)}
    record["files"] = {name: _digest(data) for name, data in files.items()}
    record["checksum"] = _seal(record)
    if manifest.shares:
        files = {name: data for name, data in files.items() if not name.startswith(LANGUAGE)}
    files[CARD] = card.encode()
    files[MANIFEST] = json.dumps(record, indent=1).encode() + b"\n"
    write_folder(files, folder)


def write_folder(files: dict[str, bytes], folder: PathLike) -> None:
    """It appears whole or not at all, with the permissions of the one it replaces."""
    target = Path(folder).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    old = draft.with_suffix(".old")
    try:
        draft.mkdir(0o700 if target.exists() else 0o777, parents=True)
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with open(draft / name, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file)
        if target.exists():
            _copy_permissions(target, draft)
            target.rename(old)
        draft.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
