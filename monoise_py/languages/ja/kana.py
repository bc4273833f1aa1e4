"""The ways in which kana are played with."""

import re

from monoise_py.languages.ja.morphology import hiragana, katakana

_LARGE = str.maketrans("ぁぃぅぇぉゎァィゥェォヮ", "あいうえおわアイウエオワ")
_ALL_LARGE = str.maketrans("っゃゅょッャュョヵヶ", "つやゆよツヤユヨカケ")
_VOWELS = {
    kana: vowel
    for vowel, row in {
        "あ": "あかさたなはまやらわがざだばぱゃぁ",
        "い": "いきしちにひみりぎじぢびぴぃ",
        "う": "うくすつぬふむゆるぐずづぶぷゅぅ",
        "え": "えけせてねへめれげぜでべぺぇ",
        "お": "おこそとのほもよろをごぞどぼぽょぉ",
    }.items()
    for kana in row
}
_LONG_MARK = re.compile("(.)[ー〜～~]")


def enlarge(text: str, consonants: bool = False) -> str:
    """``まぁ`` -> ``まあ``."""
    return text.translate(_LARGE | _ALL_LARGE if consonants else _LARGE)


def spell_long_vowels(text: str) -> str:
    """``そー`` -> ``そう``, ``へー`` -> ``へえ``."""

    def spelled(match: re.Match[str]) -> str:
        vowel = _VOWELS.get(hiragana(match[1]), "ー").replace("お", "う")
        return match[1] + (vowel if match[1] in _VOWELS else katakana(vowel))

    return _LONG_MARK.sub(spelled, text)


def drop_inserted(text: str) -> list[str]:
    """Without long-vowel marks and small vowels; then also without ``っ``, or an echoed vowel."""
    plain = re.sub("[ー〜～~ぁぃぅぇぉ]", "", text)
    unechoed = "".join(
        kana
        for before, kana in zip(" " + plain, plain, strict=False)
        if _VOWELS.get(before) != kana
    )
    return [plain, plain.rstrip("っッ"), re.sub("[っッ]", "", plain), unechoed]
