"""Reading ``languages/<code>/profile.toml``."""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent.parent / "languages"


def read_profile(code: str) -> dict[str, Any]:
    """One language's fields, with those of the profile that it extends. It may have no file."""
    path = FOLDER / code / "profile.toml"
    fields = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
    base = fields.pop("extends", "")
    return {"wordfreq": base, **read_profile(base), **fields} if base else fields
