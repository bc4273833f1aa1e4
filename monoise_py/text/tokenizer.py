"""Tokens of social text.

A post is first cut into chunks (at white space, or by a language's own segmenter), and each chunk
into tokens. Chunks recur, so the work on them can be cached, and text that comes already tokenized
is simply a list of chunks.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

import regex

from monoise_py.text.keys import fold

# Longer tokens pass through: no word is this long, and the work on a word grows with its length.
MAX_WORD_LENGTH = 48
# A longer chunk is one token. Up to here, no pattern can take long to fail.
MAX_CHUNK_LENGTH = 1000
# A longer post is ranked in passages, which bounds the memory. At a cut, a word loses some context.
MAX_PASSAGE_LENGTH = 20_000


class Kind(StrEnum):
    WORD = "word"
    NUMBER = "number"
    PUNCTUATION = "punctuation"
    LINK = "link"
    HANDLE = "handle"
    HASHTAG = "hashtag"
    EMOJI = "emoji"
    EMOTICON = "emoticon"
    OTHER = "other"


EDITABLE = frozenset({Kind.WORD, Kind.NUMBER, Kind.PUNCTUATION})
_IS_WORD = Kind.WORD

_LETTER = r"[\p{L}\p{M}\p{N}\u00ad\u200c]"
_PICTURE = r"\p{Extended_Pictographic}[\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]*"
_DOMAINS = "com|org|net|edu|gov|info|io|co|ly|tv|fm|uk|de|nl|dk|jp|eu|ca|au|hr|rs|br|ru|fr"

# Repeats that can fail late are bounded, so that time stays linear in a chunk's length.
PROTECTED = {
    Kind.LINK: (
        r"(?i:[a-z]{2,8}://|www\.)[^\s<>\"\u3000-\u303f\uff01-\uff0f]*"
        r"[^\s<>\"\u3000-\u303f\uff01-\uff0f.,;:!?)\]'’”]"
        r"|[\w.+'-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]+)+"
        rf"|(?:[A-Za-z0-9-]{{1,63}}+\.){{1,5}}(?:(?i:{_DOMAINS})\b|[a-z]{{2,6}}(?=/))(?:/[!-~]*)?"
    ),
    Kind.HANDLE: r"[@＠]\w+|/?\b[ur]/\w{3,}",
    Kind.HASHTAG: r"[#＃]\w+(?:['’]\w+)?|\$[A-Za-z]{1,6}\b",
    Kind.EMOJI: (
        rf"\p{{Regional_Indicator}}{{2}}|[0-9#*]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*"
    ),
    Kind.EMOTICON: (
        r"(?:>?[:;=]['’]?[-^o]?(?:[)(\]\[/\\|*]+|(?:[Dd]+|[Pp]+|[Oo]+|[Ss]+|[3xXcv$@])(?!\w))"
        r"|(?:<|&lt;)/?3+(?!\d)|\b[xX]-?[Dd]+\b|\bD:(?![\w\\/])|\([-']?[:;](?!\w)"
        r"|\^[_.-]*\^|-[_.]+-|>[_.]+<|\b[oO0][_.][oO0]\b|\bT[_.]+T\b|;_+;|\\[om]/)"
    ),
}
_OTHER = (
    r"&#?\w{1,8};|</?[A-Za-z]{1,20}/?>|`[^`]{1,200}`"  # entities, tags and code
    r"|\p{L}(?:\.\p{L})+\b\.?"  # U.S.
    rf"|(?:{_LETTER}*+[_\\=]|{_LETTER}++\*+(?=\p{{L}}))(?:[\w*\\=]|\.(?=\w))*\w"  # a_b, a=b, f**k
    r"|(?<!\w)(?:~|\.\.?)?/\w[\w.-]{0,99}+/[\w./-]*"  # paths
    r"|\w{1,64}+\.(?:txt|py|js|jpe?g|png|gif|pdf|docx?|csv|html?|exe|zip|mp[34])\b"
    r"|\p{L}{1,2}&(?:amp;)?\p{L}{1,2}\b"  # R&B
    r"|\(\p{L}\)|(?<=\p{L})\(\p{L}{2}\)|^--?[A-Za-z]$|\b[A-Z](?:\+\+|#)"  # (c), box(es), -r, C++
)
_NUMBER = (
    rf"\p{{N}}+(?:[.,:/-]\p{{N}}+)+{_LETTER}*|\p{{Sc}}\p{{N}}[\w.,]*(?<![.,])|\p{{N}}++(?:%"
    rf"|(?![-'’]?\p{{L}}))"
)
_WORD = rf"\b[a-zA-Z]/[a-zA-Z]\b|\b[wW]/(?!\w)|(?![\ufe0e\ufe0f]){_LETTER}+(?:['’´`-]{_LETTER}+)*"
# Letters alone are a word, also before one of these. That is the commonest chunk by far.
_CLOSERS = '.,!?")…'
_PUNCTUATION = r"(?P<mark>[\p{P}\p{S}])(?P=mark)*"
_PAUSE = r"\.{3}|[,!?]{2}"  # parts words as a space does
_CUTS = ("\n", "。", ". ", " ")
_DIGITS = regex.compile(r"\d+(?:[.,]\d+)*")
NUMBER_TOKEN = "<num>"
RETWEET = "RT"
UNIVERSAL_TAGS = {
    Kind.HANDLE: "PROPN",
    Kind.LINK: "X",
    Kind.HASHTAG: "X",
    Kind.EMOJI: "SYM",
    Kind.EMOTICON: "SYM",
}

Tags = Sequence[str] | None


class Tokenizer:
    """For languages that put spaces between words.

    ``elision`` matches words whose apostrophe at the start or end is no quotation mark.
    """

    # Whether gold data is cut so differently that training must see it cut both ways.
    resegments = False
    # What running text has between two words.
    joint = " "
    # What may be glued to a word.
    _glue = r"\S"

    def __init__(self, elision: str = "") -> None:
        word = rf"(?i:{elision})(?!\w)|{_WORD}" if elision else _WORD
        patterns = {
            Kind.HANDLE: "",  # these two are common, so they get the first places
            Kind.HASHTAG: "",
            **PROTECTED,
            Kind.OTHER: _OTHER,
            Kind.NUMBER: _NUMBER,
            Kind.WORD: word,
            Kind.PUNCTUATION: _PUNCTUATION,
        }
        groups = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items())
        self._pattern = regex.compile(rf"{groups}|\S")
        most = f"{{0,{MAX_CHUNK_LENGTH}}}"
        self._glued_left = regex.compile(f"(?r)(?:{self._glue}(?<!{_PAUSE})){most}")
        self._glued_right = regex.compile(f"(?:(?!{_PAUSE}){self._glue}){most}")
        self._glued_rest = regex.compile(f"{self._glue}*+")
        self._kinds: dict[str | None, Kind] = {kind.value: kind for kind in Kind}
        self._closing = lru_cache(200)(self._matched)

    def passages(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each, cut where a line or a sentence ends if one does."""
        bounds, start = [], 0
        while len(text) > (limit := start + MAX_PASSAGE_LENGTH):
            cuts = (text.rfind(mark, limit - MAX_PASSAGE_LENGTH // 2, limit) for mark in _CUTS)
            end = 1 + next((cut for cut in cuts if cut >= 0), 0)
            if end == 1:
                end = self._glued_rest.match(text, limit).end()  # type: ignore[union-attr]
            bounds.append((start, start := end))
        bounds.append((start, len(text)))
        return bounds

    def chunks(self, text: str) -> tuple[list[str], Tags]:
        """A post's chunks and, where the language has a tagger, a tag for each."""
        return text.split(), None

    def tags(self, chunks: Sequence[str]) -> Tags:
        """Tags for chunks that someone else has cut."""
        return None

    def tokens(self, chunk: str) -> list[tuple[str, Kind]]:
        if len(chunk) > MAX_CHUNK_LENGTH:
            return [(chunk, Kind.OTHER)]
        word = chunk.rstrip(_CLOSERS)
        if word.isalpha() and len(word) <= MAX_WORD_LENGTH and word[0] not in "xX":  # xD is a face
            if word is chunk:
                return [(word, _IS_WORD)]
            if len(word) > 1:
                return [(word, _IS_WORD), *self._closing(chunk[len(word) :])]
        return self._matched(chunk)

    def _matched(self, chunk: str) -> list[tuple[str, Kind]]:
        tokens = []
        for match in self._pattern.finditer(chunk):
            text, kind = match[0], self._kinds.get(match.lastgroup, Kind.OTHER)
            too_long = len(text) > MAX_WORD_LENGTH and kind in EDITABLE
            tokens.append((text, Kind.OTHER if too_long else kind))
        return tokens

    def glued_to(self, text: str, start: int, end: int) -> tuple[int, int]:
        """A stretch of text, widened to all that is written together with it."""
        left, right = self._glued_left.match(text, 0, start), self._glued_right.match(text, end)
        return (left.start(), right.end()) if left and right else (start, end)

    def is_range_mark(self, before: str, mark: str, after: str) -> bool:
        """Whether punctuation is part of a range or a time. ``before`` is two tokens."""
        return before[-1:].isnumeric() and after[:1].isnumeric()

    def split(self, text: str) -> list[str]:
        return [token for chunk in self.chunks(text)[0] for token, _ in self.tokens(chunk)]

    def parts_of_speech(self, text: str) -> dict[int, str]:
        """The universal tag of the token at each offset, where it is known."""
        chunks, tags = self.chunks(text)
        tokens = [
            (*token, tags[i] if tags else "")
            for i, chunk in enumerate(chunks)
            for token in self.tokens(chunk)
        ]
        return {
            start: "X"
            if token == RETWEET
            else UNIVERSAL_TAGS.get(kind) or self.universal_tag(tag, kind)
            for start, (token, kind, tag) in zip(
                locate(text, (t[0] for t in tokens)), tokens, strict=True
            )
        }

    def universal_tag(self, tag: str, kind: Kind) -> str:
        return "PUNCT" if kind is Kind.PUNCTUATION else "_"

    def written(self, replacement: str) -> str:
        """A replacement as it stands in running text."""
        return replacement

    def numbers(
        self, tokens: Sequence[tuple[str, Kind]], tags: Tags
    ) -> Iterator[tuple[int, int, str]]:
        """The start and end of each number among some tokens, and its text with ``<num>``."""
        for place, (text, kind) in enumerate(tokens):
            if (plain := without_digits(text, kind)) != text:
                yield place, place + 1, plain


class Segmenter(Tokenizer):
    """Base for languages without spaces between words, where each chunk is one token."""

    joint = ""
    _glue = "[!-~]"  # code and file names stand out by their script

    def glued_to(self, text: str, start: int, end: int) -> tuple[int, int]:
        return super().glued_to(text, start, end) if text[start:end].isascii() else (start, start)

    def tokens(self, chunk: str) -> list[tuple[str, Kind]]:
        if "\n" in chunk or "\t" in chunk:
            return [(chunk, Kind.OTHER)]
        pieces = super().tokens(chunk)
        kinds = {kind for _, kind in pieces}
        if len(pieces) == 1:
            return [(chunk, pieces[0][1])]
        editable = kinds <= EDITABLE and 0 < len(chunk) <= MAX_WORD_LENGTH
        return [(chunk, Kind.WORD if editable else Kind.OTHER)]


def without_digits(text: str, kind: Kind) -> str:
    """``5pm`` -> ``<num>pm``."""
    starts_with_digit = kind is Kind.WORD and text[:1].isdigit()
    return _DIGITS.sub(NUMBER_TOKEN, text) if kind is Kind.NUMBER or starts_with_digit else text


def locate(text: str, tokens: Iterable[str], position: int = 0) -> list[int]:
    """The offset at which each of a text's tokens starts, from a position on."""
    offsets = []
    for token in tokens:
        position = text.index(token, position)
        offsets.append(position)
        position += len(token)
    return offsets


def symbol(text: str, kind: Kind) -> str:
    """How a token appears to the n-gram models."""
    if kind is Kind.WORD:
        return fold(text)
    if kind is Kind.PUNCTUATION:
        return text[:2]
    return text if kind is Kind.NUMBER and len(text) == 1 else f"<{kind}>"
