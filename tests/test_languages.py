"""What the models besides English make of real posts, and what they leave."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from monoise_py import Normalizer
from monoise_py.candidates.slip import Slip
from monoise_py.languages.th.marks import mend

load = cache(Normalizer.load)

MENDED = {
    "shorthand": [
        ("es", "Dime q quieres, xq no lo sé", "Dime qué quieres, porque no lo sé"),
        ("id", "makasih banyak, bsk aku datang", "terima kasih banyak, besok aku datang"),
        ("nl", "Dat is idd mss beter", "Dat is inderdaad misschien beter"),
        ("pt", "falei c/ ele tbm", "falei com ele também"),
    ],
    "slips": [
        ("hr", "Vlada je jučer objavlia novi zakon.", "Vlada je jučer objavila novi zakon."),
        ("fr", "Il a quitté l'univeristé hier.", "Il a quitté l'université hier."),
        ("tr", "Yarın toplantıya katılacağzı.", "Yarın toplantıya katılacağız."),
    ],
    "accents": [
        ("vi", "toi muon di hoc", "tôi muốn đi học"),
        ("it", "La citta e molto piu bella", "La città è molto più bella"),
        ("fr", "Il est alle a la gare", "Il est allé à la gare"),
        (
            "de",
            "Die Schuler aus Baden-Wurttemberg",
            "Die Schüler aus Baden-Württemberg",
        ),
        ("de", "Das waere fuer die Gaeste", "Das wäre für die Gäste"),
    ],
    "scripts": [
        ("th", "ฉันชอบกินน้ําเเข็ง", "ฉันชอบกินน้ำแข็ง"),
        ("th", "กินขา้วหรือยัง", "กินข้าวหรือยัง"),
        ("ja", "みなさん、おめでとーございます！", "みなさん、おめでとうございます！"),
        ("ja", "さよーなら。", "さようなら。"),
    ],
}


@pytest.mark.parametrize(("name", "text", "norm"), [row for own in MENDED.values() for row in own])
def test_mended(name, text, norm):
    assert load(name).normalize(text) == norm


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("es", "Esta casa es de mi hermano jajaja"),
        ("it", "Il pane e il vino sono già qui."),
        ("ja", "彼は「明日は行きます」と言った。"),
        ("ja", "やったε=ε=(っ*´□`)っ"),
    ],
)
def test_left(name, text):
    assert load(name).normalize(text) == text


def test_a_pronoun_s_initial_never_becomes_the_rude_one():
    assert not {"mày", "tao"} & set(load("vi").normalize("t gửi cho m rồi nhé m ơi").split())


def test_the_full_stop_is_decided_apart_from_the_word():
    text = "毎日テレビを見てるんです"
    assert load("ja").normalize(text) == "毎日テレビを見ているのです。"
    assert Normalizer.load("ja", only="missing-symbols").normalize(text) == f"{text}。"
    assert Normalizer.load("ja", skip="missing-symbols").normalize(text).endswith("のです")


@given(st.text("กนเแาะำิุ่้ํ", max_size=12))
def test_thai_marks_are_mended_without_loss(text):
    consonants = [letter for letter in text if letter in "กน"]
    assert [letter for letter in mend(text) if letter in "กน"] == consonants
    assert "".join(load("th").model.language.profile.tokenizer.split(text)) == text


@pytest.mark.parametrize("word", ["kyng", "rivr", "brdige", "summmer", "wilage", "xhill"])
def test_slip_finds_the_words_at_one_edit(toy_model, word):
    language = Normalizer.load(toy_model).model.language
    expected = {other for other in language.lexicon if OSA.distance(word, other) == 1}
    assert {text for text, _ in Slip(language).propose(word)} == expected


@given(st.lists(st.text("aeilnsß'-é\u0301\u0308\u0327đıİ2", min_size=1, max_size=12), max_size=6))
def test_the_generators_take_any_word(words):
    for name in ("fr", "de"):
        assert len(load(name).normalize_tokens(["le", *words])) == 1 + len(words)
