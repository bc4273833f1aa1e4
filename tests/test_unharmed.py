"""Edits fall only on words that stand free, in running text of the model's language."""

import html
import re
import unicodedata
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from monoise_py import InputError, Normalizer

CASES = [
    line.split("\t")
    for line in (Path(__file__).parent / "cases/unharmed.tsv").read_text("utf-8").splitlines()
]
WORDS = ["u", "ppl", "dont", "can't", "café", "naïve", "sooo", "the", "we", "r", "I’m", "señor"]
posts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)


@cache
def load(model, option=""):
    return Normalizer.load(model, **dict([option.split("=")] if option else []))


@pytest.mark.parametrize(("model", "option", "text", "expected"), CASES)
def test_cases(model, option, text, expected):
    assert load(model, option).normalize(text) == (expected or text)


@given(posts, st.sampled_from(["`{}`", "```\n{}\n```", "f({})", '<a title="{}">', "{{{}}}"]))
def test_nothing_changes_inside_code(en, post, form):
    code = form.format(post)
    assert en.normalize(f"thx again for this {code}") == f"thanks again for this {code}"


@given(posts)
def test_escaped_and_decomposed_text_reads_as_plain_text(en, post):
    escaped = html.escape(post).encode("ascii", "xmlcharrefreplace").decode()
    assert html.unescape(en.normalize(escaped)) == en.normalize(post)
    decomposed = en.normalize(unicodedata.normalize("NFD", post))
    assert unicodedata.normalize("NFC", decomposed) == en.normalize(post)


def test_decomposed_japanese(ja):
    for text in ("バッグが欲しいです。", "やっぱゲーム見てるんです。"):
        result = ja.normalize(unicodedata.normalize("NFD", text))
        assert unicodedata.normalize("NFC", result) == ja.normalize(text)


def test_offsets_count_the_text_as_written(en):
    token = en.analyze("it isn&#39;t u")[2]
    assert (token.start, token.end, token.text, token.norm) == (13, 14, "u", "you")
    assert en.normalize_tokens(["isn&#39;t", "u"]) == ["isn&#39;t", "you"]


@pytest.mark.parametrize("emoji", ["👩🏽‍⚕️", "🏳️‍🌈", "☮️", "7️⃣", "✍🏼", "🇯🇵", "🧑‍🦯‍➡️"])
def test_japanese_keeps_an_emoji_whole(ja, emoji):
    assert [token.text for token in ja.analyze(f"はい{emoji}{emoji}です")][1:3] == [emoji, emoji]


def test_a_fence_spans_the_lines_of_a_file(cli, write):
    text = "thx\n```sh\nu r late\n\nppl\n```\nthx\n```\nthx\n"
    assert cli("normalize", write("notes.md", text)) == text.replace("thx", "thanks")


def test_as_annotated_lifts_the_rules_but_not_protect():
    normalizer = Normalizer.load(as_annotated=True, protect=re.compile("PPL", re.IGNORECASE))
    assert normalizer.normalize("ppl see u.id") == "ppl see you.id"


def test_protect_on_the_command_line(cli, write):
    file = write("posts.txt", "thx ppl, see u\n")
    assert cli("normalize", file, "--protect", "pp", "--protect", "^thx") == "thx ppl, see you\n"
    assert "no regular expression" in cli("normalize", file, "--protect", "(", fails=True)


def test_own_words_and_code():
    normalizer = Normalizer.load(keep=["ppl"], replace={"u": "thou", "c/o": "care of"})
    assert normalizer.normalize("ppl's u c/o f(u) u.id") == "ppl's thou care of f(u) u.id"


def test_a_very_long_phrase_to_keep_is_refused():
    with pytest.raises(InputError, match="limit is 32"):
        Normalizer.load(keep=["so " * 1000])


@pytest.mark.parametrize("model", ["en", "ja"])
@pytest.mark.parametrize("unit", ["!", "\ufe0f", "\u0301"])
def test_a_long_run_of_one_character_passes_through(model, unit):
    assert load(model).normalize(unit * 200_000) == unit * 200_000


def test_a_language_of_ones_own_is_at_home_in_its_nearest_relative(toy_model):
    normalizer = Normalizer.load(toy_model)
    assert normalizer.normalize("we would all like to see ye kyng when it is over").count(
        "the king"
    )
    assert normalizer.normalize(text := "wir wollen ye kyng heute nicht mehr sehen") == text
