"""A glossary: what shorthand stands for, and which odd-looking words are to be left."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from monoise_py.storage import profile_files
from monoise_py.storage.lines import Lines

LAUGHTER = "laughter"  # a category that stays as it is, unless a model is built to spell it out
ABBREVIATION = "phrasal-abbreviation"
_READING = re.compile(r"([^|:]+)(?::(\d+))?(?:\||$)")


class Glossary(NamedTuple):
    """``readings[form]`` has each reading's percentage. A form may be a reading of itself."""

    readings: dict[str, dict[str, int]]
    categories: dict[str, str]

    @classmethod
    def parse(cls, lines: Iterable[str], spells_laughter: bool = False) -> "Glossary":
        """A form to leave, or ``form TAB reading:percentage|… TAB category``, a line.

        >>> Glossary.parse(["ur\\tyour:60|you're:40\\tslang", "hella"]).readings
        {'ur': {'your': 60, "you're": 40}, 'hella': {'hella': 100}}
        """
        glossary = cls({}, {})
        for line in lines:
            form, readings, category, *_ = *line.rstrip().split("\t"), "", ""
            if not form or form.startswith("#"):
                continue
            if category == LAUGHTER:
                readings, category = (readings, ABBREVIATION) if spells_laughter else ("", "")
            found = {text: int(share or 100) for text, share in _READING.findall(readings)}
            glossary.readings[form] = found or {form: 100}
            if category:
                glossary.categories[form] = category
        return glossary


def load_glossary(code: str, spells_laughter: bool = False) -> Glossary:
    """``languages/<code>/glossary.tsv``, or an empty one."""
    path = profile_files.FOLDER / code / "glossary.tsv"
    return Glossary.parse(Lines(path) if path.is_file() else (), spells_laughter)
