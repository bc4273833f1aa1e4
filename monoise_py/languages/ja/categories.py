"""The subcategories of Kondo et al. (2025), by rule. No labelled corpus is public.

The rules run from the most specific to the least, and an edit that none decides takes a group.
"""

import re
import unicodedata
from collections.abc import Callable
from os.path import commonprefix

import regex
from rapidfuzz.distance import OSA

from monoise_py.languages.ja.kana import drop_inserted, enlarge, spell_long_vowels
from monoise_py.languages.ja.morphology import hiragana, morphemes, reading
from monoise_py.text.keys import is_subsequence

_SYMBOLS = regex.compile(r"[\p{P}\p{S}]")
_KANJI = regex.compile(r"\p{Han}")
_REPEAT = re.compile(r"(.+?)\1+")
_POLITE = re.compile("です|でし[たょ]|ます|まし[たょて]|ませ|ください")
_PARTICLES = re.compile("が|を|に|は|の|と|で|も|へ")
_FUNCTION_WORDS = ("助詞", "助動詞", "接続詞")

# Closed classes of the grammar, as (what was written, what it stands for).
_FORMS = {
    "conjugation-errors": [("([てで])(?=[るたてれなまよ]|$)", r"\1い"), ("(?<!ら)れ", "られ")],
    "pronunciation-variations": [
        ("ん", "の"),
        ("ん", "ら"),
        ("ん", "る"),
        ("ん", "に"),
        ("ん", ""),
        ("りゃ", "れは"),
        ("りゃ", "れば"),
        ("ゃ", "は"),
        ("っぱり?", "はり"),
        ("っか$", "こか"),
        ("っ", ""),
        ("そういや", "そういえば"),
        ("ねえ|ねー|ねぇ", "ない"),
    ],
}
_MARKERS = {
    "regional-dialect": (
        "(?:^や|やん|やろ|やっ|やで|やね|ねん|へん|ひん|ちゃう|ほんま|あかん|せや|じゃけ"
        "|だべ|べさ|ばい|けん|やわ|めっさ|おる|はる)$"
    ),
    "unique-endings": "(?:っす|ッス|わよ|わね|^わ|^ぞ|^ぜ|にゃ|ござる|なり|のだ|ですわ|だお|ぽよ)$",
    "internet-slang": (
        "ワロ|わろた|ググ|ぐぐ|^草$|^垢$|^乙$|ワイ|ンゴ|kwsk|うp|リア充|バズ|ディス|推し"
    ),
}
_FUNCTIONAL = re.compile(
    "^(?:だ?って|っていう|って言う|て|たら|けど|けども|から|なきゃ|なくちゃ|ちゃ|じゃ|みたい|とか|んで)"
)


def _difference(word: str, other: str) -> tuple[str, str]:
    """What is left of each without their common start and end."""
    start = len(commonprefix((word, other)))
    end = len(commonprefix((word[start:][::-1], other[start:][::-1])))
    return word[start : len(word) - end], other[start : len(other) - end]


def _is_functional(text: str) -> bool:
    return all(word.pos in _FUNCTION_WORDS for word in morphemes("それ" + text)[1:])


def _rewrites(category: str) -> Callable[[str, str], bool]:
    def test(word: str, other: str) -> bool:
        return any(
            other == word[: match.start()] + match.expand(new) + word[match.end() :]
            for old, new in _FORMS[category]
            for match in re.finditer(old, word)
        )

    return test


def _marked(category: str) -> Callable[[str, str], bool]:
    def test(word: str, other: str) -> bool:
        found = re.search(_MARKERS[category], word.rstrip("ー〜～っ"))
        return found is not None and found[0] not in other

    return test


def _symbol_edit(word: str, other: str) -> str | None:
    if _SYMBOLS.sub("", word) != _SYMBOLS.sub("", other):
        return None
    if is_subsequence(word, other):
        return "missing-symbols"
    if _is_repetition(word, other):
        return "repetition"
    return "inserted-symbols" if is_subsequence(other, word) else "symbol-conversion"


def _is_repetition(word: str, other: str) -> bool:
    return (
        len(word) > len(other) + 1
        and _REPEAT.sub(r"\1", word) == _REPEAT.sub(r"\1", other)
        and bool(_REPEAT.search(other))
    )


def _is_inserted_sound(word: str, other: str) -> bool:
    single = re.sub(r"(.)\1+", r"\1", word)
    return word != other and other in (single, *drop_inserted(word), *drop_inserted(single))


def _same_reading(word: str, other: str) -> bool:
    return reading(word) == reading(other)


def _changes_inflection(word: str, other: str) -> bool:
    ours, theirs = morphemes(word), morphemes(other)
    if len(ours) != 1 or len(theirs) != 1 or word[0] != other[0] or not theirs[0].conjugation:
        return False
    return (
        ours[0].lemma == theirs[0].lemma
        or len(_difference(word, other)[0] + _difference(word, other)[1]) <= 2
    )


def _is_abbreviation(word: str, other: str) -> bool:
    added = _difference(word, other)[1]
    initials = word.isascii() and word.isalpha() and len(word) <= 3 and len(other) > len(word)
    longer = len(other) > len(word) and bool(regex.search(r"[\p{Han}ァ-ヺA-Za-z]", added))
    overlap = OSA.distance(word, other) <= len(other) - len(word) + 1
    return (
        initials
        or (
            longer
            and overlap
            and not _POLITE.search(added)
            and len(morphemes(other)) <= 4 + len(morphemes(word))
        )
        or (
            is_subsequence(word, other)
            and bool(regex.fullmatch(r"[\p{Han}ァ-ヺー\d]+.{0,3}", word))
            and not _is_functional(added)
            and len(added) > 1
            and len(morphemes(other)) <= 2
        )
    )


def _is_loanword(word: str, other: str) -> bool:
    foreign = word.isascii() or all(entry.origin == "外" for entry in morphemes(word))
    return (
        foreign
        and not any(entry.origin == "外" for entry in morphemes(other))
        and not other.isascii()
    )


def _is_censored(word: str, other: str) -> bool:
    return len(word) == len(other) > 1 and _difference(word, other)[0] in tuple("_○◯●〇*＊")


def _is_homophone(word: str, other: str) -> bool:
    single = re.sub("(?<=[ー〜～])[ー〜～]+", "", word)
    return spell_long_vowels(single) == other or (word.isdigit() and other.isalpha())


def _doubles_particle(word: str, other: str) -> bool:
    removed, added = _difference(word, other)
    return not added and bool(_PARTICLES.fullmatch(removed)) and removed * 2 in word


def _is_misuse(word: str, other: str) -> bool:
    """The wrong kanji for the sound: another word, not another spelling of this one."""
    lemmas = [[entry.lemma for entry in morphemes(text)] for text in (word, other)]
    same_script = len(_KANJI.findall(word)) == len(_KANJI.findall(other)) > 0
    return same_script and _same_reading(word, other) and lemmas[0] != lemmas[1]


def _is_completion(word: str, other: str) -> bool:
    longer = other.startswith(word) and len(morphemes(other)) >= len(morphemes(word)) + 3
    is_name = regex.fullmatch(r"[\p{Han}ァ-ヺー・]+", other)
    return longer and not is_name and not _is_functional(word)


def _adds_particle(word: str, other: str) -> bool:
    removed, added = _difference(word, other)
    return not removed and bool(_PARTICLES.fullmatch(added))


def _is_functional_expression(word: str, other: str) -> bool:
    casual = _FUNCTIONAL.match(word) or _is_functional(word) or word.endswith("から")
    return bool(casual) and not _KANJI.search(_difference(word, other)[1])


def _is_slip(word: str, other: str) -> bool:
    one_kana = OSA.distance(word, other) == 1 and not _KANJI.search(
        "".join(_difference(word, other))
    )
    return one_kana and len(word) > 2 and not word.startswith(("お", "ご"))


_RULES: list[tuple[str, Callable[[str, str], object]]] = [
    ("censored-words", _is_censored),
    ("bullet-points", lambda w, o: len(w) > 1 and w[-1] in ":：" and len(o) > len(w)),
    ("splitting", lambda w, o: "。" in o[:-1] and "。" not in w),
    ("fusion", lambda w, o: "。" in w[:-1] and "。" not in o),
    ("repetition", _is_repetition),
    ("typo", _doubles_particle),
    ("small-characters", lambda w, o: enlarge(w, True) == enlarge(o, True)),
    ("inserted-sounds", _is_inserted_sound),
    ("homophones", _is_homophone),
    ("word-order", lambda w, o: len(w) > 4 and sorted(w) == sorted(o)),
    *((name, _rewrites(name)) for name in _FORMS),
    *((name, _marked(name)) for name in _MARKERS),
    ("deletion", lambda w, o: len(o) < len(w) and (not o or re.search("[(（]", w))),
    ("script", lambda w, o: hiragana(unicodedata.normalize("NFKC", w)) == hiragana(o)),
    ("misuse", _is_misuse),
    ("script", _same_reading),
    ("completion", _is_completion),
    ("sentence-endings", lambda w, o: _POLITE.search(o) and not _POLITE.search(w)),
    ("missing-characters", _adds_particle),
    ("functional-expressions", _is_functional_expression),
    ("abbreviations", _is_abbreviation),
    ("conjugation-errors", _changes_inflection),
    ("missing-characters", is_subsequence),
    ("loanwords", _is_loanword),
    ("typo", _is_slip),
    ("synonyms", lambda w, o: len(morphemes(o)) == 1 and len(morphemes(w.lstrip("おご"))) == 1),
    ("paraphrase", lambda w, o: _KANJI.search(o) and len(w) > 2),
]


def category(word: str, replacement: str) -> str:
    word, other = word.replace(" ", ""), replacement.replace(" ", "")
    if word == other:
        return "spellings"
    if word in ("ー", "〜", "～", "っ") and not other:
        return "inserted-sounds"
    if found := _symbol_edit(word, other):
        return found
    if not _SYMBOLS.sub("", word):
        return (
            "missing-characters" if word == "、" else "script" if word in "+＋&＆" else "homophones"
        )
    if other.endswith("。") and not word.endswith("。"):  # a full stop is added along with the edit
        other = other[:-1]
        if not other:
            return "symbol-conversion"
    for name, applies in _RULES:
        if applies(word, other):
            return name
    return (
        "dialect"
        if _is_functional(other)
        else "simplification"
        if len(other) > len(word) + 2
        else "spellings"
    )
