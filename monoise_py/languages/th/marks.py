"""Vowels and tone marks that look right on a screen, and are typed wrongly."""

import re

_TONE = "\u0e48-\u0e4b"
_STACKED = "\u0e31\u0e34-\u0e39"  # the vowels that stand above or below a consonant
MISTYPED = re.compile(
    f"เเ|[{_TONE}]*\u0e4d[{_TONE}]*า|(?<=[ก-ฮ])[ะาำ][{_TONE}]+|[{_TONE}]+[{_STACKED}]+"
    f"|([{_TONE}{_STACKED}\u0e47\u0e4c])\\1+"
)


def mended(match: re.Match[str]) -> str:
    typed = match[0].replace("เเ", "แ")
    if "\u0e4d" in typed:
        typed = typed.replace("\u0e4d", "").replace("า", "ำ")
    # A vowel above or below comes first, then the tone, and then a vowel that follows.
    return "".join(sorted(dict.fromkeys(typed), key=lambda m: (m in "ะาำ", m >= "\u0e48")))


def mend(text: str) -> str:
    """With each vowel as one character, and the marks of a syllable once and in their order.

    >>> mend("เเมว") == "แมว", mend("น้ําขา้ว") == "น้ำข้าว"
    (True, True)
    """
    return MISTYPED.sub(mended, text)
