import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from monoise_py import Normalizer

PIECES = [
    "u",
    "R",
    "im",
    "pre order",
    "alot",
    "sooo",
    "İ",
    "don’t",
    "goin'",
    "4",
    "@a",
    ":)",
    "e\u0301",
    "見てる",
    "すごーーい",
    "(^o^)",
    "…",
    "มากๆ",
    "nich",
    "ich",
]
GAPS = [" ", "  ", "\t", "\n", "\u2028", "\x0c", "\x1c", ".", "\0", "\ud800", ""]
texts = st.lists(
    st.one_of(st.sampled_from(PIECES), st.sampled_from(GAPS), st.just(" "), st.text(max_size=5)),
    max_size=14,
).map("".join)


@pytest.fixture(scope="module", params=["en", "de", "ja", "th"])
def normalizer(request):
    return Normalizer.load(
        request.param,
        as_annotated=request.param == "de",
        emotion_tokens=request.param == "ja",
        number_tokens=request.param == "ja",
    )


@given(texts)
def test_analysis_explains_normalization(normalizer, text):
    rebuilt, position = "", 0
    for token in normalizer.analyze(text):
        assert token.text == text[token.start : token.end] != ""
        assert token.start >= position and not text[position : token.start].strip()
        assert sum(probability for _, probability in token.candidates) == pytest.approx(1)
        assert (token.norm, token.confidence) in token.candidates
        assert (token.category is None) == (token.norm == token.text)
        rebuilt += text[position : token.start] + token.norm
        position = token.end
    assert not text[position:].strip()
    assert rebuilt + text[position:] == normalizer.normalize(text)


@given(st.lists(texts, max_size=6))
def test_batches_agree_with_single_calls(normalizer, posts):
    assert list(normalizer.pipe(posts, analyze=True)) == [
        normalizer.analyze(post) for post in posts
    ]


@settings(max_examples=3)
@given(st.lists(texts, min_size=40, max_size=60))
def test_processes_agree_with_single_calls(en, posts):
    assert list(en.pipe(posts, jobs=2)) == [en.normalize(post) for post in posts]


@given(st.lists(texts, max_size=5))
def test_one_norm_for_each_token(normalizer, tokens):
    assert len(normalizer.normalize_tokens(tokens)) == len(tokens)


@given(texts)
def test_line_feeds_survive(normalizer, text):
    assert normalizer.normalize(text).count("\n") == text.count("\n")
