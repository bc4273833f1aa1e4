"""Numbers in Japanese: digits and numerals, but not those inside words and idioms."""

import re
from collections.abc import Iterator, Sequence

from monoise_py.text.tokenizer import EDITABLE, NUMBER_TOKEN, Kind, without_digits

_NUMERAL = "〇一二三四五六七八九十百千万億兆"
_KANJI = re.compile("[〇一-龥々]+")
# Four kanji with a numeral are an idiom (十人十色), unless they are a date or hold a long number.
_COUNTED = re.compile(
    rf"(?:[{_NUMERAL}数]+[年月日時分秒泊])+|.*[{_NUMERAL}数]{{2}}.*|.*[{_NUMERAL}](?:時間|週間|年間|[年日月分][前後間目]|[人回個円歳枚本件名])(?<![{_NUMERAL}]...)"
)
# UniDic has these as single words.
_WITH_COUNTER = re.compile(rf"(?:[{_NUMERAL}]|ひと|ふた)(?=[つ人]$)")


def _is_idiom(texts: list[str], start: int, end: int) -> bool:
    before = _KANJI.findall("".join(texts[max(0, start - 5) : start]) + "〇")[-1][:-1]
    after = _KANJI.match("".join(texts[start : end + 5]))
    run = before + after[0] if after else ""
    return len(run) == 4 and not _COUNTED.fullmatch(run)


def find_numbers(
    tokens: Sequence[tuple[str, Kind]], tags: Sequence[str]
) -> Iterator[tuple[int, int, str]]:
    texts = [text for text, _ in tokens]
    is_numeral = [
        tag.startswith("名詞-数詞") and kind in EDITABLE
        for (_, kind), tag in zip(tokens, tags, strict=True)
    ]
    start = 0
    while start < len(texts):
        text, end = texts[start], start + 1
        if is_numeral[start] and text not in ("何", "幾", "なん"):
            while end < len(texts) and (
                is_numeral[end]
                or (
                    texts[end] in (",", ".", "，", "．")
                    and any(is_numeral[end + 1 : end + 2])
                    and texts[end - 1].isdigit()
                )
            ):
                end += 1
            counted = (
                end == len(texts)
                or not _KANJI.match(texts[end])
                or "助数詞" in tags[end]
                or tags[end].startswith("接尾")
            )
            if text[0].isdigit() or (counted and not _is_idiom(texts, start, end)):
                yield start, end, NUMBER_TOKEN
        elif (counter := _WITH_COUNTER.match(text)) and not _is_idiom(texts, start, end):
            yield start, end, NUMBER_TOKEN + text[counter.end() :]
        elif (plain := without_digits(*tokens[start])) != text:
            yield start, end, plain
        start = end
