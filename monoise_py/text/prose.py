"""Whether a chunk is words and the punctuation of prose. Only then may its words be edited.

``ok,thx``, ``(pls)`` and ``*sooo*`` are prose. ``u.id``, ``f(u)`` and ``colo[u]r`` are not.
"""

from collections.abc import Iterable

import regex

from monoise_py.text.tokenizer import Kind

# A chunk's shape has a letter for each token but punctuation: w for a word, p for a picture, f for
# a face, l for a link, handle or hashtag, and o for any other.
_LETTERS = {
    Kind.WORD: "w",
    Kind.NUMBER: "w",
    Kind.EMOJI: "p",
    Kind.EMOTICON: "f",
    Kind.LINK: "l",
    Kind.HANDLE: "l",
    Kind.HASHTAG: "l",
}
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]+")
_BREAK = r"[,!?…—–―p•。、，！？؟،।]|[\p{So}--[\ufffd°]]|\.\.|--"
_QUOTE = r"[\"'\p{Pi}\p{Pf}„‚*「」『』]"
_OPENING = rf"{_QUOTE}|[(（¿¡]"
_CLOSING = rf"{_QUOTE}|[)）.;:~～]"
_BEFORE = regex.compile(rf"(?:l[:,]|(?!--){_BREAK}|{_OPENING}|(?<=\.)\.)*+", regex.V1)
_BETWEEN = regex.compile(rf"(?=.*?(?:{_BREAK}))(?:{_BREAK}|{_OPENING}|{_CLOSING}|-)*+", regex.V1)
_AFTER = regex.compile(rf"(?:{_BREAK}|{_CLOSING}|f|(?<=.)[l-])*+", regex.V1)


def is_prose(tokens: Iterable[tuple[str, Kind]]) -> bool:
    shape = []
    for text, kind in tokens:
        if "\u00ad" in text:  # only typeset text has soft hyphens
            return False
        if kind is Kind.PUNCTUATION:
            shape.append(text)
        elif not _INVISIBLE.fullmatch(text):
            shape.append(_LETTERS.get(kind, "o"))
    before, *between = "".join(shape).split("w")
    return not between or bool(
        _BEFORE.fullmatch(before)
        and _AFTER.fullmatch(between.pop())
        and all(map(_BETWEEN.fullmatch, between))
    )
