"""A glossary, lists of misspellings and a context network, in a toy language."""

import random
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

import monoise_py
from monoise_py import Normalizer
from monoise_py.candidates.registry import generator_names
from monoise_py.editing.guards import Guards
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.glossary import Glossary, load_glossary
from monoise_py.lexicon.language import Language
from monoise_py.model import Model
from monoise_py.storage.folder import write_model
from monoise_py.storage.manifest import Manifest
from monoise_py.text.privacy import is_private
from monoise_py.training import context_network, language
from monoise_py.training.evidence import Evidence, list_misspellings
from monoise_py.training.fit import fit_model, precompute
from monoise_py.training.material import Material
from monoise_py.training.noise import slip
from monoise_py.training.train import language_source

NOUNS = ["king", "ship", "river", "mill", "bridge", "winter", "village", "silver", "kitchen"]
GLOSSARY = ["kg\tking\tabbreviation", "shp\tship\tabbreviation", "vlg\tvillage\tabbreviation"]
GLOSSARY += ["rvr\triver\tabbreviation", "slv\tsilver\tabbreviation", "kingly"]


def sentences(count, seed, drops=0.0):
    """Posts drop some apostrophes, which makes one standard word of another: its, it's."""
    chance = random.Random(seed)
    for _ in range(count):
        one, two, three = chance.sample(NOUNS, 3)
        middle = chance.choice(["lost its", "says it's near the", "doesn't like the"])
        if chance.random() < drops:
            middle = middle.replace("'", "")
        yield f"the {one} {middle} {two} by the {three} ."


@pytest.fixture(scope="module")
def folder(tmp_path_factory, toy_text):
    here = tmp_path_factory.mktemp("knowledge")
    # This gold leaves the shorthand that the glossary spells out.
    shorthand = [entry.split("\t")[0] for entry in GLOSSARY[:3]]
    left = [f"a\ta\n{form}\t{form}\n{noun}\t{noun}\n\n" for form in shorthand for noun in NOUNS]
    (here / "gold.norm").write_text(toy_text(80) + "".join(left))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(language, "MIN_TOKENS_FOR_CONTEXT", 10_000)
        patch.setattr(context_network, "MAX_EPOCHS", 100)
        resources = language_source(
            Language.blank("xx"), sentences(3000, 1, drops=0.2), sentences(3000, 0), []
        )([])
    names = generator_names(resources, [])
    manifest = Manifest("xx", False, names, asdict(resources.profile), own_convention=True)
    pairs = [("cuisine", "kitchen", 3), ("kichin", "kitchen", 3), ("brij", "bridge", 3)]
    evidence = Evidence(
        glossary=Glossary.parse(GLOSSARY), listed=list_misspellings(pairs, resources.lexicon)
    )
    material = Material(lambda _: resources, manifest, list(sentences(600, 2)), 0, evidence)
    model = fit_model(read_gold(here / "gold.norm"), material)
    precompute(model, 100)
    write_model(model.manifest, model.parts, here / "model", "")
    return here / "model"


def test_the_glossary_overrules_the_gold_unless_the_gold_s_convention_is_asked_for(folder):
    assert Normalizer.load(folder).normalize("a kg by the rvr") == "a king by the river"
    assert Normalizer.load(folder, as_annotated=True).normalize("a kg mill") == "a kg mill"
    assert Normalizer.load(folder).normalize("a kingly ship") == "a kingly ship"


def test_misspellings_that_the_gold_lacks_are_mended(folder):
    normalizer = Normalizer.load(folder)
    assert normalizer.normalize("the vilalge by the kichin") == "the village by the kitchen"
    assert "misspelled" in normalizer.generators("kichin", "kitchen")
    assert not normalizer.generators("cuisine", "kitchen")  # a list's far-off pairs are dropped


def test_the_network_finds_the_confused_words_and_tells_them_apart(folder):
    normalizer = Normalizer.load(folder)
    assert set(normalizer.model.language.context.confusions) == {"its"}
    text = "the king says its near the mill . the ship lost its silver by the river ."
    assert normalizer.normalize(text) == text.replace("says its", "says it's")


def test_such_a_model_can_be_a_base(folder, toy_gold, tmp_path):
    own = monoise_py.train(toy_gold, tmp_path / "own", base=folder).folder
    assert Normalizer.load(own).normalize("ye kyng lost its ship") == "the king lost its ship"


@pytest.mark.parametrize(
    "path", sorted(Path(monoise_py.__file__).parent.glob("languages/*/glossary.tsv")), ids=str
)
def test_a_bundled_glossary_is_well_formed(path):
    model, glossary = Model.load(path.parent.name), load_glossary(path.parent.name, True)
    slurs = Guards(model.language, model.annotation).slurs
    assert set(glossary.categories.values()) <= set(model.taxonomy.names)
    for form, readings in glossary.readings.items():
        assert model.language.profile.segmenter or model.language.profile.tokenizer.split(form) == [
            form
        ]
        assert 97 <= sum(readings.values()) <= 103, form
        # A run of fives is laughter in Thai, and no one's number.
        assert not any(is_private(text) for text in (form, *readings) if text.strip("5")), form
        assert not any(slurs.search(text) for text in readings if text != form), form


@given(st.text("abcxyzé", min_size=2, max_size=9), st.randoms(use_true_random=False))
def test_a_slip_is_at_most_one_edit(word, chance):
    assert OSA.distance(word, slip(word, "abc", chance)) <= 1
