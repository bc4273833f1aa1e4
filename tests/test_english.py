"""English as people write it: shorthand, misspellings and one word for another."""

import pytest

from monoise_py import Normalizer
from monoise_py.text.keys import likeness

MENDED = {
    "shorthand": [
        ("idk what she wants tbh", "I don't know what she wants to be honest"),
        ("lmk when the bus comes", "let me know when the bus comes"),
        ("tea w/o sugar, ty", "tea without sugar, thank you"),
        ("the soup was gr8 btw", "the soup was great by the way"),
        ("OMG", "Oh my god"),
    ],
    "misspellings": [
        ("We could not find any accomodation.", "We could not find any accommodation."),
        ("Keep the reciept, I was suprised too.", "Keep the receipt, I was surprised too."),
        ("Goverments often change.", "Governments often change."),
        ("the kitchn window is borken", "the kitchen window is broken"),
    ],
    "spaces": [
        ("we drove tothe coast", "we drove to the coast"),
        ("well imissyou already", "well i miss you already"),
    ],
    "one word for another": [
        ("i guess its going to rain", "i guess it's going to rain"),
        ("thanks, your the best", "thanks, you're the best"),
        ("this one is way better then the last", "this one is way better than the last"),
        ("r u going 2 the party", "are you going to the party"),
    ],
}
LEFT = [
    "lol that was so funny haha",
    "yeah dude the boss fight is hella hard",
    "the mods upvoted my subreddit",
    "The company raised its prices and lost their trust.",
    "my sister has 2 cats and 4 goldfish",
    "The fuel is then reinjected into the chamber.",
    "S U M M E R time",
    "Dr Marrow met Jayden Whitlocke in Ashbourne.",
]


@pytest.mark.parametrize(("text", "expected"), [pair for own in MENDED.values() for pair in own])
def test_mended(en, text, expected):
    assert en.normalize(text) == expected


@pytest.mark.parametrize("text", LEFT)
def test_left(en, text):
    assert en.normalize(text) == text


def test_one_model_serves_both_conventions():
    text = "idk why u left lol"
    assert Normalizer.load("en").normalize(text) == "I don't know why you left lol"
    assert Normalizer.load("en", as_annotated=True).normalize(text) == "idk why you left lol"
    skipping = Normalizer.load("en", skip="phrasal-abbreviation")
    assert skipping.normalize(f"ngl {text}") == "ngl idk why you left lol"
    assert Normalizer.load("en-expand").normalize(text).endswith("you left laughing out loud")


def test_no_candidate_rests_on_word2vec_alone(en):
    sources = en.model.proposer.sources(["l8r", *list(en.model.annotation.glossary.counts)[::20]])
    pairs = [
        (w, text) for w in sources for text, names in sources[w].items() if "word2vec" in names
    ]
    assert len(pairs) > 5 and all(likeness(*pair) >= 0.5 for pair in pairs)
    assert "tomorrow" not in sources["l8r"]


def test_a_real_word_error_has_a_category_and_a_probability(en):
    (token,) = [token for token in en.analyze("i guess its going to rain") if token.category]
    assert (token.category, token.candidates[0].text) == ("missing-apostrophe", "it's")
    assert 0.5 < token.confidence < 1
    assert "confused" in en.generators("its", "it's")
