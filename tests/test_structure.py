"""What lets the code change: imports that point one way, named features and stored settings."""

import ast
import gc
import json
import os
import shutil
import time
from graphlib import TopologicalSorter
from pathlib import Path

import cloudpickle
import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import monoise_py
from monoise_py import ModelError, Normalizer
from monoise_py.features.columns import Inputs
from monoise_py.lexicon.profile import load_profile
from monoise_py.parallel.workers import local_processes
from monoise_py.storage import profile_files
from monoise_py.storage.folder import read_model, write_model
from monoise_py.storage.migrations import FORMAT_1

PACKAGE = Path(monoise_py.__file__).parent
# Each imports only from itself and from the lines above it.
LAYERS = """
    errors progress arrays blas
    text
    storage
    lexicon
    candidates
    features
    ranking
    categories
    editing
    languages
    model
    domain routing parallel
    normalizer
    formats
    scoring suggestions
    training
    integrations
    parsing
    evaluation
    cli
    __main__
"""
DEPTH = {name: depth for depth, line in enumerate(LAYERS.split("\n")) for name in line.split()}


def imports():
    """For each module, those of the package that it imports, even inside a function."""
    paths = {
        ".".join(p.relative_to(PACKAGE).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")
    }
    graph = {}
    for module, path in paths.items():
        nodes = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.ImportFrom)]
        names = {f"{n.module}{end}" for n in nodes for a in n.names for end in ("", f".{a.name}")}
        graph[module] = {name.removeprefix("monoise_py.") for name in names if "." in name}
    return {m: graph[m] & paths.keys() for m in graph if not m.endswith("__init__")}


def test_imports_point_one_way():
    graph = imports()
    TopologicalSorter(graph).prepare()  # raises on a cycle
    assert "model" in graph["normalizer"]
    for module, imported in graph.items():
        own = module.partition(".")[0]
        for other in {name.partition(".")[0] for name in imported} - {own}:
            assert DEPTH[other] < DEPTH[own], f"{module} imports {other}"
            assert other != "languages", f"{module} must reach a language through its profile"


def test_a_stage_selects_its_features_by_name():
    columns = {"new": [9], ("b", "a"): [[2, 1]]}
    assert Inputs(["a", "b"]).select(columns).tolist() == [[1, 2]]
    with pytest.raises(ModelError, match="feature 'c'"):
        Inputs(["a", "c"]).select(columns)
    with pytest.raises(AssertionError, match="two features are called a"):
        Inputs().select({"a": [1], ("a", "b"): [[1, 2]]})


def test_names_are_unique_in_models_and_starting_weights(toy_model):
    lists = [*read_model(toy_model).manifest.inputs.values(), *read_model("de")[0].inputs.values()]
    lists += [np.load(path)["names"].tolist() for path in PACKAGE.glob("training/priors/*.npz")]
    assert len(lists) > 10 and all(len(names) == len(set(names)) for names in lists)


@pytest.mark.parametrize("format_1", [False, True])
def test_a_changed_profile_spares_a_model(format_1, toy_model, tmp_path, monkeypatch):
    name, text = ("tr", "bugun cok guzel gelicemm") if format_1 else (toy_model, "ye sylvver kyngs")
    before = Normalizer.load(name).analyze(text)
    for code in ("xx", "tr"):
        (tmp_path / code).mkdir()
        (tmp_path / code / "profile.toml").write_text("beam_size = 1\nshortlist_floor = 0.9\n")
    monkeypatch.setattr(profile_files, "FOLDER", tmp_path)
    assert load_profile("xx").beam_size == 1
    assert Normalizer.load(name).analyze(text) == before


def test_format_1_knows_what_every_profile_was():
    frozen = json.loads(FORMAT_1.read_text("utf-8"))["settings"]
    assert {path.parent.name for path in PACKAGE.glob("languages/*/profile.toml")} <= set(frozen)


@pytest.mark.parametrize("name", ["os:system", "..cli.main:main", "ja.tokenizer:regex"])
def test_a_model_s_settings_reach_no_other_code(toy_model, tmp_path, name):
    model = read_model(shutil.copytree(toy_model, tmp_path / "copy"))
    model.manifest.settings["segmenter"] = name
    write_model(model.manifest, model.parts, tmp_path / "crafted", "")
    with pytest.raises(ModelError, match="not under monoise_py.languages"):
        Normalizer.load(tmp_path / "crafted")


@pytest.mark.parametrize("collects", [True, False])
def test_the_host_keeps_its_threads_and_its_collector(en, collects):
    with threadpool_limits(2, "blas"):
        before = threadpool_info()
        (gc.enable if collects else gc.disable)()
        try:
            assert set(en.pipe(["u r gr8"] * 500)) == {"you are great"}
            assert (threadpool_info(), gc.isenabled()) == (before, collects)
        finally:
            gc.enable()


def test_a_worker_that_grows_as_it_opens_models_is_not_restarted():
    def grow(size):
        vars(os).setdefault("held", []).append(b"x" * size[0])
        time.sleep(1.1 * bool(size[0]))  # loky looks once a second
        return os.getpid()

    with local_processes(1) as workers:
        work = cloudpickle.dumps(grow)
        found = {workers.result(workers.submit(work, [size])) for size in (0, 350_000_000, 0, 0)}
    assert len(found) == 1
