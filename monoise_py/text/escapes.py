"""Text as it reads: with escaped letters spelled out, and accents composed."""

import html
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator

import regex

_ESCAPE = r"&(?:amp;){0,3}(?:[A-Za-z]{2,8}|#[0-9]{1,7}|#[xX]\p{AHex}{1,6});|\\['’\"]|\\u\p{AHex}{4}"
_COMPOSES = regex.compile(r"[\p{NFC_QC=M}\p{NFC_QC=N}]")
# Bounded, because composing takes quadratic time in the number of marks.
_DECOMPOSED = rf"[^\s\p{{M}}]?\p{{M}}{{0,8}}?{_COMPOSES.pattern}[\p{{M}}\p{{NFC_QC=M}}]{{0,8}}"
_SHORT = 500  # a text that cannot have many marks
_PIECES = [regex.compile(f"(?P<escape>{_ESCAPE}){more}") for more in ("", f"|{_DECOMPOSED}")]
# Spaces and the characters of markup stay escaped, since they would not read as they do bare.
_READS_BARE = regex.compile(r"[\p{L}\p{M}\u00ad'\"‘’‚“”„«»´¿¡…–—]")


def _may_compose(text: str) -> bool:
    if len(text) <= _SHORT:
        return not unicodedata.is_normalized("NFC", text)
    return not text.isascii() and bool(_COMPOSES.search(text))


def may_be_escaped(text: str) -> bool:
    return "&" in text or "\\" in text or _may_compose(text)


class Unescaped:
    """``text`` is what the pipeline reads. Its offsets lead back into ``written``.

    >>> Unescaped("it wasn&#39;t").text
    "it wasn't"
    """

    def __init__(self, written: str) -> None:
        self.written = written
        self._places, self._shifts = [0], [0]
        self._escapes: dict[int, str] = {}
        self.text = "".join(self._pieces())

    def _pieces(self) -> Iterator[str]:
        position = 0
        for match in _PIECES[_may_compose(self.written)].finditer(self.written):
            piece = match[0]
            plain = _unescape(piece) if match["escape"] else unicodedata.normalize("NFC", piece)
            if plain == piece or len(plain) > len(piece):
                continue
            if match["escape"]:
                self._escapes.setdefault(ord(plain), piece)
            yield self.written[position : match.start()] + plain
            position = match.end()
            self._shifts.append(self._shifts[-1] + len(piece) - len(plain))
            self._places.append(position - self._shifts[-1])
        yield self.written[position:]

    def offset(self, place: int) -> int:
        """Where a place in ``text`` is in ``written``."""
        return place + self._shifts[bisect_right(self._places, place) - 1]

    def escape(self, replacement: str) -> str:
        """With the escapes that the writer uses for the same characters."""
        return replacement.translate(self._escapes)


def _unescape(piece: str) -> str:
    if piece[0] == "\\":
        plain = chr(int(piece[2:], 16)) if piece[1] == "u" else piece[1]
    else:
        plain = html.unescape(piece.replace("amp;", ""))
    return plain if _READS_BARE.fullmatch(plain) else piece
