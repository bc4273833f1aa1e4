"""Kinds of noise that are common in posts and rare in the gold data, added to teach them."""

import random
import unicodedata

import regex

from monoise_py.text.gold import Post

# Higher rates teach a kind better, and skew the real counts.
_DROPPED_STOP, _HALF_WIDTH, _REPEATED_MARK, _DRAWN_OUT = 0.25, 0.04, 0.06, 0.015
_LONG_VOWEL = 0.05
_SPELLED_VOWEL = regex.compile("(?<=[おこそとのほもよろごぞどぼょ])う|(?<=[いきしにみりじ])い$")
# The gold has no emoji or kaomoji, which in posts often stand for a full stop.
_FACE_FOR_STOP, _FACES = 0.2, ("😊", "(^_^)")
_NARROW = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFF66, 0xFFA0)}


def _roughen(token: str, chance: float, draw: random.Random) -> tuple[str, str]:
    """A standard token as it might have been typed, and what that is normalized to."""
    if chance < _HALF_WIDTH and regex.fullmatch("[ァ-ヺー]{2,}", token):
        return "".join(
            _NARROW.get(kana, kana) for kana in unicodedata.normalize("NFD", token)
        ), token
    if chance < _REPEATED_MARK and token in ("！", "？", "!", "?"):
        return token * draw.randint(3, 7), token * 2
    if chance < _LONG_VOWEL and (vowel := _SPELLED_VOWEL.search(token)):
        mark = draw.choice(["ー", "ー", "ーー", "〜", "ぉ" if vowel[0] == "う" else "ぃ"])
        return token[: vowel.start()] + mark + token[vowel.end() :], token
    if chance < _DRAWN_OUT and regex.fullmatch(r"\w*\p{Hiragana}{2}", token):
        cut = len(token) - draw.randint(0, 1)
        return token[:cut] + draw.choice("ーーー〜") * draw.randint(1, 4) + token[cut:], token
    return token, token


def add_noise(post: Post, draw: random.Random) -> Post:
    result = Post()
    for raw, norm in zip(post.raw, post.norms, strict=True):
        chance = draw.random()
        follows_word = result.raw and result.norms[-1] and result.raw[-1].isalpha()
        if raw == norm == "。" and follows_word and chance < _DROPPED_STOP:
            result.norms[-1] += " 。"
        elif raw == norm == "。" and chance > 1 - _FACE_FOR_STOP:
            result.add(face := draw.choice(_FACES), face)
        else:
            result.add(*(_roughen(raw, chance, draw) if raw == norm else (raw, norm)))
    return result
