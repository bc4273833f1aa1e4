"""The Japanese gold also restyles. By default, what an editor would let stand is left."""

from monoise_py.languages.ja.categories import category
from monoise_py.languages.ja.morphology import Morpheme, morphemes
from monoise_py.lexicon.words import Facts

_REWORDINGS = ("sentence-endings", "synonyms", "completion", "paraphrase", "simplification")
_SENTENCE_MARKS = "。、！？!?"


def _ends_sentence(entry: Morpheme) -> bool:
    """Out of context UniDic takes a deverbal noun, such as ``お知らせ``, for an unfinished verb."""
    is_unfinished = entry.conjugation.startswith(("連用", "未然"))
    return entry.pos not in ("名詞", "代名詞", "接尾辞") and not is_unfinished


def restyles(word: str, replacement: str, facts: Facts) -> bool:
    if replacement == f"{word} 。":  # a lone word, a name or a heading needs no full stop
        return word in "・〜～" or not all(map(_ends_sentence, morphemes(word)[-1:]))
    name = category(word, replacement)
    if name == "abbreviations":
        is_name = any(entry.subclass == "固有名詞" for entry in morphemes(word + " " + replacement))
        return is_name or facts.clean >= facts.noisy > 0
    if word in _SENTENCE_MARKS:  # a comma may turn out to end a sentence, but no mark is lost
        return (word, replacement) != ("、", "。")
    return name in _REWORDINGS or (name == "deletion" and len(word) > 1)
