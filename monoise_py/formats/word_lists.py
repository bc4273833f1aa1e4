"""The files behind ``--keep`` and ``--replace``."""

from monoise_py.text.files import Lines, PathLike
from monoise_py.text.spelling import fold


def read_keep(path: PathLike, encoding: str = "utf-8") -> list[str]:
    """A word or phrase a line. What follows a tab, such as a count, is ignored."""
    words = (line.strip().partition("\t")[0].strip() for line in Lines(path, encoding))
    return [word for word in words if word]


def read_replace(path: PathLike, encoding: str = "utf-8") -> dict[str, str]:
    """``word TAB replacement`` a line."""
    lines = Lines(path, encoding)
    pairs: dict[str, str] = {}
    for line in filter(str.strip, lines):
        fields = [field.strip() for field in line.strip().split("\t")]
        if len(fields) != 2:
            raise lines.error("expected a word, one tab and its replacement")
        word, replacement = fields
        if pairs.setdefault(fold(word), replacement) != replacement:
            raise lines.error(f"{word!r} already has another replacement: keep one")
    return pairs
