"""What every model does to edited text: as it is, with a slip, and without its accents."""

import random
from pathlib import Path
from string import ascii_lowercase

import regex

from monoise_py import Normalizer
from monoise_py.formats.gold_files import read_gold
from monoise_py.storage.lines import Lines
from monoise_py.text.keys import drop_accents

# The language of the edited text, where that is not the model's name. Swiss German has none.
EDITED = {"en-expand": "en", "iden": "id", "trde": "tr", "gsw": None}
# For each dev set whose text is not of one language alone, the models that will do.
RELATIVES = {
    **dict.fromkeys(("hr", "sr"), ("hr", "sr")),
    "iden": ("id", "en"),
    "trde": ("tr", "de"),
    "gsw": ("gsw", "de"),
    "en-expand": ("en",),
}
_LOWER_CASE_WORD = regex.compile(r"(?<!\S)\p{Ll}{5,}(?=[.,]?(?!\S))")


def edited_lines(data: Path, name: str) -> list[str]:
    language = EDITED.get(name, name)
    return [line.strip() for line in Lines(data / "edited" / f"{language}.txt")] if language else []


def false_changes(normalizer: Normalizer, lines: list[str]) -> float:
    """The percentage of words that are changed."""
    tokens = [token for post in normalizer.pipe(lines, analyze=True) for token in post]
    words = sum(any(map(str.isalnum, token.text)) for token in tokens)
    return 100 * sum(token.norm != token.text for token in tokens) / words


def slipped(word: str, chance: random.Random) -> str:
    """With any one letter dropped, swapped, doubled, or replaced by any other."""
    place = chance.randrange(len(word) - 1 if (kind := chance.randrange(4)) == 1 else len(word))
    before, letter, after = word[:place], word[place], word[place + 1 :]
    middle = ("", after[:1] + letter, 2 * letter, chance.choice(ascii_lowercase))[kind]
    wrong = before + middle + after[kind == 1 :]
    return wrong if wrong != word else slipped(word, chance)


def slips(normalizer: Normalizer, lines: list[str]) -> list[tuple[str, str, str]]:
    """For one slip in each sentence: the word, how it was written, and what became of it."""
    chance, cases = random.Random(0), []
    for line in lines:
        if words := list(_LOWER_CASE_WORD.finditer(line)):
            match = chance.choice(words)
            wrong = slipped(match[0], chance)
            cases.append((match, wrong, line[: match.start()] + wrong + line[match.end() :]))
    outputs = normalizer.pipe((text for *_, text in cases), analyze=True)
    return [
        (match[0], wrong, next((t.norm for t in tokens if t.start == match.start()), ""))
        for (match, wrong, _), tokens in zip(cases, outputs, strict=True)
    ]


def slips_mended(normalizer: Normalizer, lines: list[str]) -> float:
    found = slips(normalizer, lines)
    return 100 * sum(word == norm for word, _, norm in found) / len(found)


def accents_restored(normalizer: Normalizer, lines: list[str]) -> float:
    """ERR, on the words between spaces."""
    golds = [line.split() for line in lines]
    raws = [list(map(drop_accents, gold)) for gold in golds]
    posts = zip(golds, raws, normalizer.pipe(raws), strict=True)
    rows = [row for post in posts for row in zip(*post, strict=True)]
    gained = sum((norm == gold) - (raw == gold) for gold, raw, norm in rows)
    return 100 * gained / sum(raw != gold for gold, raw, _ in rows)


def chosen_rightly(auto: Normalizer, data: Path, name: str) -> float:
    """The percentage of the dev posts of four words or more that get a model that will do."""
    joint, right = " " * (name not in ("ja", "th")), RELATIVES.get(name, (name,))
    posts = [post.raw for post in read_gold(data / "gold" / name / "dev.norm")]
    texts = [joint.join(raw) for raw in posts if sum(token[0].isalpha() for token in raw) >= 4]
    return 100 * sum(auto.model_for(text) in right for text in texts) / len(texts)
