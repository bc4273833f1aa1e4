"""Fitting a random forest with scikit-learn, and writing it as ONNX."""

from collections import defaultdict
from typing import Any

import numpy as np
from onnx import TensorProto, helper
from sklearn.ensemble import RandomForestClassifier

# A tree sees no more rows than this, which bounds training time and the model's size.
MAX_ROWS_PER_TREE = 30_000


def fit_forest(
    rows: np.ndarray,
    labels: np.ndarray,
    seed: int,
    trees: int,
    leaf: int,
    features: float = 0.3,
    weights: np.ndarray | None = None,
) -> RandomForestClassifier:
    return RandomForestClassifier(
        trees,
        criterion="entropy",
        min_samples_leaf=leaf,
        max_features=features,
        max_samples=min(len(rows), MAX_ROWS_PER_TREE),
        random_state=seed,
    ).fit(rows, labels, weights)


def to_onnx(forest: RandomForestClassifier, classes: list[int]) -> bytes:
    """A graph that gives the forest's probability for each of ``classes``."""
    columns = {label: column for column, label in enumerate(forest.classes_.tolist())}
    lists: dict[str, list[Any]] = defaultdict(list)
    for number, estimator in enumerate(forest.estimators_):
        tree = estimator.tree_
        leaves = tree.children_left < 0
        lists["nodes_treeids"] += [number] * tree.node_count
        lists["nodes_nodeids"] += range(tree.node_count)
        lists["nodes_modes"] += ["LEAF" if leaf else "BRANCH_LEQ" for leaf in leaves]
        lists["nodes_featureids"] += tree.feature.clip(0).tolist()
        lists["nodes_values"] += tree.threshold.tolist()
        lists["nodes_truenodeids"] += tree.children_left.clip(0).tolist()
        lists["nodes_falsenodeids"] += tree.children_right.clip(0).tolist()
        for node in np.flatnonzero(leaves).tolist():
            for target, label in enumerate(classes):
                share = tree.value[node, 0, columns[label]] if label in columns else 0.0
                if share or not target:
                    lists["target_treeids"].append(number)
                    lists["target_nodeids"].append(node)
                    lists["target_ids"].append(target)
                    lists["target_weights"].append(round(256 * share) / 256)  # packs better
    ensemble = helper.make_node(
        "TreeEnsembleRegressor",
        ["rows"],
        ["votes"],
        domain="ai.onnx.ml",
        n_targets=len(classes),
        aggregate_function="AVERAGE",
        **lists,  # type: ignore[arg-type]
    )
    graph = helper.make_graph(
        [ensemble],
        "forest",
        [helper.make_tensor_value_info("rows", TensorProto.FLOAT, [None, forest.n_features_in_])],
        [helper.make_tensor_value_info("votes", TensorProto.FLOAT, [None, len(classes)])],
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
