"""Finding the code, markup and formulas in a post, where they run over several chunks."""

import re
from collections.abc import Iterator
from itertools import pairwise

from monoise_py.text.edits import Span


class Fenced(str):
    """A post that is code as a whole, since it is a line between the fences of its file."""

    __slots__ = ()


# Every repeat is possessive or bounded, or cannot fail, so that time stays linear.
_MARKED = re.compile(
    r"```.*?(?:```+|\Z)|^~~~[~\w]*+\r?\n.*?(?:^~~~|\Z)"
    r"|``(?:[^`]++|`(?!`))*+``|`(?<![^\W_]`)[^`]++`"
    r"|[<\[](?P<element>(?i:code|pre|script|style|kbd|samp|tt|math))(?=[\s>\]=])"
    r".*?(?:[<\[]/(?P=element)[>\]]|\Z)"
    r"|(?:<|&lt;)(?:/?[A-Za-z]|[!?])(?:(?!&[lg]t;)[^<>])*+(?:>|&gt;)",
    re.DOTALL | re.MULTILINE,
)
_BRACKET = re.compile(r"(?P<code>\{|(?<=[A-Za-z0-9_])[(\[])|[(\[]|(?P<end>[)\]}])")
_LETTER = r"(?<![^\s(])[^\W\d](?![^\s).,;:])"
_OPERANDS = re.compile(
    r"(?<!\S)\S++(?= [-+*/%<>!:=|&^]{0,2}= (?P<value>\S++))"
    rf"|{_LETTER}(?= [+*/%<>^×÷≤≥≠≈] | - (?:{_LETTER}|\d))"
    rf"|(?:(?<= [+*/%<>^×÷≤≥≠≈] )|(?<= [^\W_] - )){_LETTER}"
)

# Of the common programming languages. Only they put a bare word beside another.
_KEYWORDS = frozenset(
    """
    and as assert async await auto bool boolean by case catch char class const def del distinct do
    double elif else except export extends final finally float fn for foreach from func function
    global group if import in insert instanceof int into is join lambda let limit local long mut new
    nonlocal not of on or order private protected pub public raise return select set static string
    struct then throw typeof unsigned update val values var void where while with yield
    """.split()  # noqa: SIM905
)
_DATA_OR_PROMPT = re.compile(
    r"""\s*+(?:[\[{]\s*+["'\[{]|"[^"]*+"\s*+:\s*+(?:["\[{\d-]|true|false|null)|\$ [a-z./]|>>> )"""
)
_NO_SYNTAX = re.compile(
    r""""[^"]*+"|(?<!\w)[rbfu]?'[^']*+'(?!\w)|://\S*+|(?<!\S)(?:#|//|--)\s.*"""
)  # strings, links and comments
_SYNTAX = re.compile(
    r"\w[(\[](?![:;])|[\w)\]](?:[-+*/%<>!:=|&^]{0,2}=[\w\[{-]| [-+*/%<>!:=|&^]{0,2}= )"
)
_STATEMENT = re.compile(
    r"\s*+(?:(?:if|elif|for|while|with|except|class|case) .*:\s*+$|(?:import|return|yield|del) \w"
    r"|def \w++ \("
    r"|from [\w.]++ import |(?:SELECT|INSERT|UPDATE|DELETE) .*(?:FROM|INTO|SET|WHERE) )"
    r"|\s{2,}+(?:if|for|and|or|not|assert|raise|global) |\s*+\w[\w ]*+;\s*+$"
)
_ENDS_STATEMENT = re.compile(r"(?:[)\]];|\) ?\{)\s*+$")
_BARE_WORDS = re.compile(r"(?<![\w.@#$'’])[A-Za-z]++(?: ++[A-Za-z'’]++(?![\w(\[=]|\.\w))++")
_FOREIGN_TO_CODE = re.compile(r"[^\W\x00-\x7f]")
# What a post has if any of the above can match. Most posts have none of it.
_SIGN = re.compile(
    r"[`<{=\[\n;]|\((?<=\w\()|[-+*/%>^×÷≤≥≠≈$](?<!\S.) |:\s*$|\":"
    r"|^(?:\s|>>>|import|from|def |return|yield|del|SELECT|INSERT|UPDATE|DELETE)"
)


def _bracketed(text: str) -> Iterator[Span]:
    """Braces, and the brackets of a call or an index, with what they hold."""
    opened: list[int | None] = []
    for match in _BRACKET.finditer(text):
        if not match["end"]:
            opened.append(match.start() if match["code"] else None)
        elif opened and (start := opened.pop()) is not None:
            yield start, match.end()


def _is_code(line: str) -> bool:
    """Whether a line has the syntax of code, and no words side by side as prose has them."""
    if _DATA_OR_PROMPT.match(line):
        return True
    bare = _NO_SYNTAX.sub("0", line)
    if not (_SYNTAX.search(bare) or _STATEMENT.match(bare)) or _FOREIGN_TO_CODE.search(bare):
        return False
    return bool(_ENDS_STATEMENT.search(bare)) or all(
        first in _KEYWORDS or second in _KEYWORDS
        for run in _BARE_WORDS.findall(bare)
        for first, second in pairwise(run.lower().split())
    )


def code_spans(text: str) -> Iterator[Span]:
    """In no order, and some may overlap."""
    if not _SIGN.search(text):
        return
    yield from (match.span() for match in _MARKED.finditer(text))
    yield from _bracketed(text)
    for match in _OPERANDS.finditer(text):
        yield match.start(), max(match.end(), match.end("value"))
    start = 0
    for line in text.split("\n"):
        if _is_code(line):
            yield start, start + len(line)
        start += len(line) + 1
