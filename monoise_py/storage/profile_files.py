"""Reading ``languages/<code>/profile.toml``, or a user's own profile."""

import tomllib
from pathlib import Path
from typing import Any

from monoise_py.errors import InputError
from monoise_py.storage.lines import Lines, PathLike

FOLDER = Path(__file__).parent.parent / "languages"


def read_profile(code: str) -> dict[str, Any]:
    """One language's fields. It may have no file."""
    path = FOLDER / code / "profile.toml"
    return read_profile_file(path) if path.is_file() else {}


def read_profile_file(path: PathLike, encoding: str = "utf-8") -> dict[str, Any]:
    """Its fields, with those of the profile that it extends."""
    try:
        fields = tomllib.loads("".join(Lines(path, encoding)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is no profile in TOML: {error}") from None
    if not (base := fields.pop("extends", "")):
        return fields
    if not (FOLDER / str(base) / "profile.toml").is_file():
        raise InputError(f"{path} extends {base!r}, which has no profile")
    return {"wordfreq": base, **read_profile(base), **fields}
