"""Models that users trained in a released format must keep giving what they gave.

The models and their frozen results are never rebuilt: see the READMEs in ``cases/format-*``.
"""

import json
from pathlib import Path

import pytest

from monoise_py import Normalizer, train

FOLDER = Path(__file__).parent / "cases/format-1"
# Room for sums in another order. One tree of a forest that votes otherwise usually exceeds it.
TOLERANCE = 0.005

SENTENCES = {
    "gold-only": (
        "ur frend is walk ing 2 the libary with out ur jacket",
        "your friend is walking to the library without your jacket",
    ),
    "capitals": (
        "mir gönd morn mit anna nach bern.",
        "Wir gehen morgen mit Anna nach Bern.",
    ),
    "japanese": ("明日は学校でｶﾒﾗを使ってる", "明日は学校でカメラを使っている。"),
}


@pytest.mark.parametrize(
    ("model", "results", "as_annotated"),
    [
        *((f"format-1/{name}", f"{name}.jsonl", True) for name in SENTENCES),
        ("format-2/adapted", "adapted.jsonl", False),
        ("format-2/adapted", "adapted-as-annotated.jsonl", True),
    ],
)
def test_a_model_gives_its_frozen_results(model, results, as_annotated):
    normalizer = Normalizer.load(folder := FOLDER.parent / model, as_annotated=as_annotated)
    lines = (folder.parent / results).read_text("utf-8").splitlines()
    assert lines
    for frozen in map(json.loads, lines):
        tokens = normalizer.analyze(frozen["post"])
        found = [(t.text, t.norm, t.category, dict(t.candidates)) for t in tokens]
        expected = [
            (text, norm, category, pytest.approx(candidates, abs=TOLERANCE))
            for text, norm, category, candidates in frozen["tokens"]
        ]
        assert found == expected, frozen["post"]


@pytest.mark.parametrize("name", SENTENCES)
def test_a_model_normalizes_with_default_settings(name):
    raw, norm = SENTENCES[name]
    assert Normalizer.load(FOLDER / name).normalize(raw) == norm


def test_a_model_of_format_1_can_be_a_base(toy_gold, tmp_path):
    folder = train(toy_gold, tmp_path / "model", base=FOLDER / "gold-only").folder
    # The new gold teaches y for i, and only the base's lexicon has the last word.
    assert Normalizer.load(folder).normalize("ye kyng hydes ye pyllow") == (
        "the king hides the pillow"
    )


def test_a_model_of_format_1_still_opens():
    tokens = Normalizer.load(FOLDER / "toy").analyze("ye kyng hydes ye sylvver")
    assert [token.norm for token in tokens] == ["The", "King", "hides", "the", "silver"]
    assert tokens[2].category == "spelling"
