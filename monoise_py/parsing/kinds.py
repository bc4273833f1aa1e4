"""Which words are handles, links, hashtags or pictures, and what a parser reads for them."""

from functools import lru_cache

import regex

from monoise_py.text.tokenizer import Kind, Tokenizer, symbol

_ANONYMOUS_LINK = regex.compile(r"(?:HTTP)?URL\d+|HTTPURL|<url>")
# These only look like an emoji or a hashtag.
_ONLY_SIGN = regex.compile(r"[©®™]|#\d+$")
# A kaomoji among words with spaces: it has brackets or an underscore, a sign that prose lacks, and
# no two letters or digits together.
KAOMOJI = regex.compile(
    r"(?=.{3,30}$)(?!.*(?:[\p{L}\p{N}--\p{Lm}]{2}|\p{Emoji_Presentation}))"
    r"(?:(?=.*(?:[(（ʕ].{2,}[)）ʔ]|_\(.\)_))(?=.*[_^\P{ASCII}--[\p{Latin}\p{Sc}\p{Pi}\p{Pf}\p{Pd}…]]).+"
    r"|([^\x00-\x7f\p{Latin}])[_ω▽]+\1)",
    regex.V1,
)


@lru_cache(20_000)
def kind_of(form: str, tokenizer: Tokenizer) -> Kind:
    if _ANONYMOUS_LINK.fullmatch(form):
        return Kind.LINK
    if KAOMOJI.fullmatch(form):
        return Kind.EMOTICON
    if _ONLY_SIGN.match(form):
        return Kind.OTHER
    kinds = {kind for _, kind in tokenizer.tokens(form)}
    return kinds.pop() if len(kinds) == 1 else Kind.OTHER


def stand_in(form: str, kind: Kind) -> list[tuple[str, float]]:
    """One handle is as good as another, but a hashtag's word may be part of the sentence."""
    name = symbol(form, kind)
    return [(name, 0.5), (form[1:], 0.5)] if kind is Kind.HASHTAG else [(name, 1.0)]
