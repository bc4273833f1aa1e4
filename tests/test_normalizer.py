import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest

from monoise_py import InputError, Normalizer

CASES = [
    line.split("\t")
    for line in (Path(__file__).parent / "cases/en.tsv").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_cases(en, text, expected):
    assert en.normalize(text) == expected


def test_tokens_keep_their_number(en):
    assert en.normalize_tokens(["u", "can", "pre", "order", "alot", "", "(u)", "u,"]) == [
        "you",
        "can",
        "preorder",
        "",
        "a lot",
        "",
        "(u)",
        "you,",
    ]
    assert en.normalize_tokens([]) == []


def test_analysis(en):
    see, _, tomorrow = en.analyze("see  u tmrw")
    assert (see.norm, see.category) == ("see", None)
    assert (tomorrow.start, tomorrow.end, tomorrow.norm) == (7, 11, "tomorrow")
    assert tomorrow.candidates[0] == ("tomorrow", tomorrow.confidence)
    assert tomorrow.category.startswith("shortening")


def test_a_merge_is_one_token_and_one_edit(en):
    merged = en.analyze("you can pre order it")[2]
    assert (merged.text, merged.norm, merged.category) == ("pre order", "preorder", "split")
    assert Normalizer.load(skip="split").normalize("u can pre order it") == "you can pre order it"


def test_min_confidence_holds_back_exactly_the_less_sure(en):
    text = "yo dat b wat u r lookin 4 n stuf"
    floor = sorted(token.confidence for token in en.analyze(text) if token.category)[2]
    expected = [
        token.norm if token.confidence >= floor else token.text for token in en.analyze(text)
    ]
    assert Normalizer.load(min_confidence=floor).normalize_tokens(text.split()) == expected
    assert expected not in (text.split(), en.normalize_tokens(text.split()))


def test_oov_only_leaves_words_of_the_lexicon(en):
    assert en.normalize("ppl stay cause its late") != "people stay cause its late"
    assert (
        Normalizer.load(oov_only=True).normalize("ppl stay cause its late")
        == "people stay cause its late"
    )


def test_keep_and_replace():
    normalizer = Normalizer.load(
        keep=["PPL", "order", "u"], replace={"u": "thou", "brb": "be right back", "ny c": "NYC"}
    )
    assert (
        normalizer.normalize("Brb, ppl pre order in ny c 4 u")
        == "Be right back, ppl pre order in NYC for thou"
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"only": "repetition"}, "im so late cuz of u"),
        ({"skip": ["repetition"]}, "I'm soooo late because of you"),
        ({"only": "unintended"}, "I'm soooo late cuz of u"),
        (
            {"only": "intended", "skip": "repetition,other-transformation"},
            "im soooo late because of u",
        ),
    ],
)
def test_categories_choose_edits(options, expected):
    assert Normalizer.load(**options).normalize("im soooo late cuz of u") == expected


def test_a_misspelt_category_lists_the_right_ones():
    with pytest.raises(InputError, match="'slag'.*repetition.*slang"):
        Normalizer.load(skip="slag")


def test_guards_hold_unless_lifted(en):
    text = "my nigga loves that colour"
    assert en.normalize(text) == text
    assert all(
        len(token.candidates) == 1
        for token in en.analyze(text)
        if token.text in ("nigga", "colour")
    )
    changed = set(Normalizer.load(as_annotated=True).normalize(text).split()) - set(text.split())
    assert len(changed) == 2 and "color" in changed


@pytest.mark.parametrize(
    ("word", "replacement", "allowed"),
    [
        ("duck", "fuck", False),
        ("shirt", "shit", False),
        ("fakin", "fucking", False),
        ("ish", "shit", False),
        ("cnt", "cunt", False),
        ("as", "ass", False),
        ("fagg", "fag", False),
        ("fuckn", "fucking", True),
        ("shiiit", "shit", True),
        ("travelled", "traveled", False),
        ("color", "colour", False),
        ("centre", "center", False),
        ("four", "for", True),
        ("tomorow", "tomorrow", True),
        ("untill", "until", True),
        ("parents'", "parents", False),
        ("4million", "million", False),
        ("x-ray", "ray", False),
    ],
)
def test_what_the_guards_allow(en, word, replacement, allowed):
    assert en.policy.allows(word, replacement) == allowed


def test_emotion_and_number_tokens():
    normalizer = Normalizer.load(preset="sentiment")
    assert (
        normalizer.normalize("u owe 1,500 :( 😡 :) 😭 🤮 at 5pm")
        == "you owe <num> <sadness> <anger> <joy> <sadness> <disgust> at <num>pm"
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda n: n.normalize(b"u"),
        lambda n: n.normalize(None),
        lambda n: n.normalize(["u"]),
        lambda n: n.normalize_tokens("u r"),
        lambda n: n.normalize_tokens([b"u"]),
        lambda n: n.analyze(b"u"),
        lambda n: n.pipe("u r"),
        lambda n: list(n.pipe([b"u"])),
        lambda n: list(n.pipe([3])),
    ],
)
def test_wrong_types_are_named(en, call):
    with pytest.raises(TypeError, match="str|list"):
        call(en)


def test_pipe_is_lazy(en):
    assert list(islice(en.pipe(f"ppl {n}0" for n in count(1)), 2)) == ["people 10", "people 20"]


def test_processes_and_threads_agree_with_one_call(en):
    texts = [f"{text} wrd{n}" for n in range(30) for text, _ in CASES]
    expected = [en.normalize(text) for text in texts]
    assert list(en.pipe(texts, jobs=2)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Normalizer.load().normalize, texts)) == expected


def test_a_pickle_is_a_small_reference():
    pickled = pickle.dumps(Normalizer.load(keep=["u"]))
    assert len(pickled) < 1000
    assert pickle.loads(pickled).normalize("ppl like u") == "people like u"


def test_stored_shortlists_are_those_that_would_be_computed(en):
    words = ["u", "ur", "the", "goin", "tmrw", "its"]
    stored, others = en.model.stored("").get(words)
    (computed,) = en.model.shortlister.shortlists(words, "")
    assert not others and stored.texts == computed.texts
    assert stored.rows == pytest.approx(computed.rows, rel=0.002, abs=0.002)


@pytest.mark.parametrize(
    "unit", ["a", "so", "a.", "@", "a-", "1,", "http://", "(", "a'", "x_", "é", "😀\u200d"]
)
def test_a_very_long_token_passes_through(en, unit):
    token = unit * 20_000
    assert en.normalize(f"ppl {token}") == f"people {token}"


def test_the_library_prints_nothing(capfd):
    Normalizer.load().analyze("wrdz nevr seeen")
    assert capfd.readouterr() == ("", "")
