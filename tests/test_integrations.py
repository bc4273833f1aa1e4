import shutil
import subprocess

import joblib
import numpy as np
import pandas as pd
import pytest
import spacy
from gensim.models import KeyedVectors
from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from spacy.training import Example
from spacy.util import fix_random_seed

from monoise_py import Alternative, Normalizer, Token, weighted_embeddings, word_graph
from monoise_py.integrations.sklearn import NormalizerTransformer


def test_scikit_learn(tmp_path):
    pipeline = make_pipeline(NormalizerTransformer(keep=["ok"]), CountVectorizer(), MultinomialNB())
    texts, labels = (
        ["thx", "thanks", "thnx", "thanx", "pls", "please", "plz", "pleaseee"],
        [0] * 4 + [1] * 4,
    )
    search = GridSearchCV(
        clone(pipeline), {"normalizertransformer__min_confidence": [1.0, 0.0]}, cv=2
    ).fit(texts, labels)
    assert (search.best_score_, *search.best_params_.values()) == (1, 0)
    joblib.dump(search, tmp_path / "search")
    assert (tmp_path / "search").stat().st_size < 20_000
    assert joblib.load(tmp_path / "search").predict(["plzzz"]) == [1]
    assert NormalizerTransformer().transform(pd.DataFrame({"a": ["ppl", None]})).tolist() == [
        ["people"],
        [""],
    ]


def test_pandas_output_keeps_a_row_for_each_text():
    frame = pd.DataFrame({"post": ["thx ppl", "thanks", "people"]}, index=[7, 8, 9])
    transformer = NormalizerTransformer().fit(frame)
    with config_context(transform_output="pandas"):
        counts = make_pipeline(transformer, CountVectorizer()).fit_transform(frame["post"])
        assert counts.toarray().tolist() == [[1, 1], [0, 1], [1, 0]]
        assert transformer.transform(frame).loc[7, "post"] == "thanks people"
    columns = make_column_transformer((transformer, ["post"])).set_output(transform="pandas")
    assert columns.fit_transform(frame).loc[7].tolist() == ["thanks people"]


def test_parameters_apply_after_fit():
    transformer = NormalizerTransformer().fit([])
    assert transformer.set_params(keep=["ppl"]).transform(["thx ppl"]) == ["thanks ppl"]


@pytest.mark.parametrize("dtype", [object, "string"])
def test_a_pandas_column_keeps_its_missing_values(en, dtype):
    frame = pd.DataFrame({"text": pd.Series(["ppl", None, np.nan, pd.NA, ""], dtype=dtype)})
    frame["norm"] = list(en.pipe(frame["text"]))
    assert frame["norm"].fillna("?").tolist() == ["people", "?", "?", "?", ""]


def test_spacy(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("monoise", config={"options": {"keep": ["thx"]}})
    nlp.to_disk(tmp_path)
    doc = next(spacy.load(tmp_path).pipe(["Ppl dont kno  im gonna pre order, thx #ppl"]))
    assert [token.norm_ for token in doc] == [
        "people",
        "do",
        "not",
        "know",
        " ",
        "i",
        "am",
        "going",
        "to",
        "preorder",
        " ",
        ",",
        "thx",
        "#",
        "ppl",
    ]


def test_spacy_norms_are_those_of_the_standard_spelling():
    nlp = spacy.blank("en")
    nlp.add_pipe("monoise", config={"options": {"replace": {"b/c": "because"}}})
    norms = [token.norm_ for token in nlp("i cant go b/c im late")]
    assert norms == ["i", "can", "not", "go", "because", " ", " ", "i", "am", "late"]


def test_a_spacy_tagger_reads_the_norms():
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    embed = {"@architectures": "spacy.MultiHashEmbed.v2", "width": 16, "attrs": ["NORM"]}
    embed |= {"rows": [500], "include_static_vectors": False}
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": embed}
    nlp.add_pipe("tagger", config={"model": model})
    tags = {"people": "NOUN", "please": "INTJ", "you": "PRON", "really": "ADV"}
    examples = [Example.from_dict(nlp.make_doc(w), {"tags": [tag]}) for w, tag in tags.items()]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)

    nlp.add_pipe("monoise", first=True)
    assert [token.tag_ for token in nlp("ppl pls u rly")] == list(tags.values())
    nlp.remove_pipe("monoise")
    nlp.add_pipe("monoise")
    with pytest.warns(UserWarning, match="runs after tagger"):
        assert [token.tag_ for token in nlp("ppl pls u rly")] != list(tags.values())


@pytest.mark.skipif(not shutil.which("fstcompile"), reason="needs OpenFst")
@pytest.mark.parametrize("floor", [0, 0.9])
@pytest.mark.parametrize("text", ["u can pre order alot b4 ur bday", "yo n dat 2 <eps>", "fine"])
def test_the_best_path_of_the_word_graph_is_the_output(write, tmp_path, text, floor):
    normalizer = Normalizer.load(min_confidence=floor)
    graph = word_graph(normalizer.analyze(text.split()))
    labels = dict.fromkeys(
        ["<eps>", *(label for arc in graph.splitlines() for label in arc.split("\t")[2:4])]
    )
    write("symbols", "".join(f"{label} {number}\n" for number, label in enumerate(labels)))
    tables = "--isymbols=symbols --osymbols=symbols"
    pipeline = f"fstcompile {tables} | fstshortestpath | fsttopsort | fstprint {tables}"
    path = subprocess.run(
        pipeline, shell=True, input=graph, text=True, capture_output=True, cwd=tmp_path, check=True
    ).stdout
    words = [arc.split("\t")[3] for arc in path.splitlines()[:-1]]
    assert [word.removeprefix("\\") for word in words if word != "<eps>"] == " ".join(
        normalizer.normalize_tokens(text.split())
    ).split()


def test_embeddings_are_weighted_by_probability():
    vectors = KeyedVectors(2)
    vectors.add_vectors(["a", "lot", "allot"], [[2, 0], [0, 2], [4, 0]])
    candidates = [Alternative("A lot", 0.6), Alternative("allot", 0.2), Alternative("alot", 0.2)]
    tokens = [
        Token("alot", 0, 4, "A lot", 0.6, "merge", candidates),
        Token("x", 5, 6, "x", 1, None, [Alternative("x", 1)]),
    ]
    assert weighted_embeddings(tokens, vectors) == pytest.approx(np.array([[1.75, 0.75], [0, 0]]))


def candidate_layer(**settings):
    plain = spacy.registry.architectures.get("spacy.MultiHashEmbed.v2")(8, ["NORM"], [500], False)
    layer = spacy.registry.architectures.get("monoise.CandidateEmbed.v1")(plain, **settings)
    return layer.initialize(), plain


def test_the_layer_gives_the_weighted_mean_of_the_candidates(en):
    nlp, (layer, plain) = spacy.blank("en"), candidate_layer()
    doc, empty = nlp("thx alot  for da pre order"), nlp("")
    rows, nothing = layer.predict([doc, empty])
    assert rows.shape == (len(doc), 8) and len(nothing) == 0

    def mean(candidates):
        return sum(p * plain.predict([nlp(text)])[0].mean(axis=0) for text, p in candidates)

    tokens = {token.text: token for token in en.analyze(doc.text)}
    assert len(tokens["da"].candidates) > 1
    for place in (0, 1, 3, 4):
        assert rows[place] == pytest.approx(mean(tokens[doc[place].text].candidates), abs=1e-5)


def test_the_layer_takes_the_options_of_normalizing():
    layer, plain = candidate_layer(options={"keep": ["ppl"]})
    doc = spacy.blank("en")("ppl")
    assert layer.predict([doc])[0] == pytest.approx(plain.predict([doc])[0])


def test_any_component_trains_on_the_layer_and_reads_noise_that_it_never_saw(tmp_path):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    config = nlp.get_factory_meta("ner").default_config["model"].copy()
    embed = {"@architectures": "spacy.MultiHashEmbed.v2", "width": 16, "attrs": ["NORM"]}
    embed |= {"rows": [500], "include_static_vectors": False}
    encode = {"@architectures": "spacy.MaxoutWindowEncoder.v2", "width": 16, "depth": 1}
    config["tok2vec"] = {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {"@architectures": "monoise.CandidateEmbed.v1", "model": "en", "embed": embed},
        "encode": encode | {"window_size": 1, "maxout_pieces": 2},
    }
    nlp.add_pipe("ner", config={"model": config})
    examples = [
        Example.from_dict(nlp.make_doc(f"see you {word}"), {"entities": entities})
        for word in ("tomorrow", "there", "people", "all", "friend", "too")
        for entities in [[(8, 16, "DATE")] * (word == "tomorrow")]
    ]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert [entity.text for entity in nlp("see u tmrw").ents] == ["tmrw"]
    assert not nlp("see u ppl").ents
