"""What default settings do to text that they should leave: code, escapes and other languages."""

import ast
import html
import sysconfig
import tokenize
from collections.abc import Iterator
from functools import cache
from html.entities import codepoint2name
from pathlib import Path

from sources import RECIPES
from tabulate import tabulate

from monoise_py import Normalizer
from monoise_py.formats.gold_files import read_gold

LANGUAGES = ("da", "de", "en", "es", "hr", "id", "it", "nl", "sl", "tr")
# Besides a model's own languages, those that are too close to tell from a few words.
RELATIVES = {"gsw": "de", "hr": "sl", "sl": "hr", "sr": "hr sl"}
_STRINGS_AND_COMMENTS = {"STRING", "FSTRING_START", "FSTRING_MIDDLE", "COMMENT"}


def _statements(path: Path) -> Iterator[str]:
    with tokenize.open(path) as file:
        lines = file.readlines()
    nodes = ast.walk(ast.parse("".join(lines)))
    numbers = {n.lineno for n in nodes if isinstance(n, ast.Call | ast.Assign | ast.AugAssign)}
    for token in tokenize.generate_tokens(iter(lines).__next__):
        if tokenize.tok_name[token.type] in _STRINGS_AND_COMMENTS:
            numbers -= set(range(token.start[0], token.end[0] + 1))
    return (lines[number - 1].rstrip() for number in sorted(numbers))


@cache
def code_lines() -> list[str]:
    """The standard library's lines with a call or an assignment, and no string or comment."""
    paths = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    return [line for path in paths for line in _statements(path)]


def altered(normalizer: Normalizer, posts: list[str]) -> float:
    """The percentage of posts that change."""
    return 100 * sum(map(str.__ne__, posts, normalizer.pipe(posts))) / len(posts)


def with_entities(text: str) -> str:
    def entity(letter: str) -> str:
        name = codepoint2name.get(ord(letter), f"#{ord(letter)}")
        return f"&{name};" if letter in "'’" or (letter.isalpha() and letter > "z") else letter

    return "".join(map(entity, text))


def spoiled_by_entities(normalizer: Normalizer, path: Path) -> float:
    """The percentage of escaped lines that come out as neither the input nor the plain output."""
    lines = [line for line in path.read_text("utf-8").split("\n") if with_entities(line) != line]
    outputs = zip(normalizer.pipe(map(with_entities, lines)), normalizer.pipe(lines), strict=True)
    spoiled = sum(
        html.unescape(escaped) not in (html.unescape(line), html.unescape(plain))
        for line, (escaped, plain) in zip(lines, outputs, strict=True)
    )
    return 100 * spoiled / len(lines)


@cache
def _dev_posts(data: Path, language: str) -> list[str]:
    posts = read_gold(data / "gold" / language / "dev.norm")
    return [" ".join(post.raw) for post in posts if sum(map(str.isalpha, post.raw)) >= 6]


def foreign_posts(data: Path, name: str) -> list[str]:
    """The dev posts of six words or more in the languages that a model is not for."""
    own = [*RECIPES[name].lang.split("+"), *RELATIVES.get(name, "").split()]
    return [post for other in LANGUAGES if other not in own for post in _dev_posts(data, other)]


def damage(data: Path) -> None:
    rows, code = [], code_lines()
    for name, recipe in RECIPES.items():
        normalizer = Normalizer.load(name)
        edited = data / "edited" / f"{recipe.lang.partition('+')[0]}.txt"
        marked = [form.format(line) for line in code[::5] for form in ("`{}`", "```\n{}\n```")]
        rows.append(
            [
                name,
                altered(normalizer, code),
                altered(normalizer, marked),
                spoiled_by_entities(normalizer, edited) if edited.exists() else None,
                altered(normalizer, foreign_posts(data, name)),
            ]
        )
    headers = ["model", "% of code lines", "in backticks or fences", "% with entities", "% foreign"]
    print(tabulate(rows, headers, "github", floatfmt=".2f"))
