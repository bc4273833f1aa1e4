import shutil
import subprocess

import joblib
import numpy as np
import pandas as pd
import pytest
import spacy
from gensim.models import KeyedVectors
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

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
