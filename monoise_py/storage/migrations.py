"""Models of earlier formats, brought up to date as they are opened. Their folders stay as they are.

A folder of format 1 has neither the names of its features nor its settings. ``format_1.json`` holds
both as they were at that release, and is never edited but to list a new profile's code.
"""

import json
import re
from pathlib import Path
from typing import Any

from monoise_py.storage.profile_files import read_profile

FORMAT_1 = Path(__file__).with_name("format_1.json")
_ONLY_IN_TRAINING = ("standard_uses", "colloquial_clean_text")  # settings that are gone
_RENAMED = {
    "recaser.npz.zst": "capitals.npz.zst",
    "precomputed.npz.zst": "stored.npz.zst",
    "precomputed.txt.zst": "stored.txt.zst",
    "closing.npz.zst": "stored_closing.npz.zst",
    "closing.txt.zst": "stored_closing.txt.zst",
}


def _settings(lang: str, frozen: dict[str, Any]) -> dict[str, Any]:
    """A language that the table lacks had no profile, or one that its user wrote and still has."""
    first, *others = (
        frozen["settings"][code] if code in frozen["settings"] else read_profile(code)
        for code in re.findall(r"[\w-]+", lang)
    )
    settings = frozen["defaults"] | first
    if first.get("full_stop"):
        settings["positions"] = frozen["settings"]["ja"]["positions"]
    settings["regional"] = [pair for own in (first, *others) for pair in own.get("regional", [])]
    kept = {*frozen["defaults"], "positions"}.difference(_ONLY_IN_TRAINING)
    return {name: value for name, value in settings.items() if name in kept}


def migrate_manifest(version: int, fields: dict[str, Any]) -> dict[str, Any]:
    if version > 1:
        return fields
    frozen = json.loads(FORMAT_1.read_text("utf-8"))
    found = [f"{value}:{name}" for name in fields["generators"] for value in ("rank", "score")]
    shortlist = [*frozen["word"], *found]
    inputs = {
        "shortlist": shortlist,
        "ranker": [*shortlist, "shortlist", *frozen["context"]],
        "capitals": frozen["capitals"],
        "categories": frozen["categories"],
    }
    return {**fields, "settings": _settings(fields["lang"], frozen), "inputs": inputs}


def migrate_files(version: int, files: dict[str, bytes]) -> dict[str, bytes]:
    """Format 1 had a gate that turned some words away early. Without it they are ranked too."""
    if version > 1:
        return files
    return {_RENAMED.get(name, name): files[name] for name in files if name != "gate.npz.zst"}
