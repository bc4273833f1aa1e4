"""Training the category classifier."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from monoise_py.categories.learned import edit_columns
from monoise_py.features.columns import Inputs
from monoise_py.lexicon.glossary import ABBREVIATION, Glossary
from monoise_py.lexicon.language import Language
from monoise_py.model import Model
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.clitics import cut_contraction
from monoise_py.text.gold import Post, edit_groups
from monoise_py.text.keys import fold
from monoise_py.text.privacy import is_private
from monoise_py.training.baseline import word_joint
from monoise_py.training.forest import fit_forest, to_onnx

# The glossary's category holds if this share of the forest agrees, since the gold's annotators
# define the categories. It always holds for an abbreviation, which the gold mostly leaves.
_PLAUSIBLE = 0.25


def labelled_edits(posts: list[Post]) -> Iterator[tuple[str, str, str]]:
    """Each edit with its label. That of a merge is on its last token."""
    joint = word_joint(posts)
    for post in posts:
        for start, end in edit_groups(post.raw, post.norms):
            word, replacement = fold(" ".join(post.raw[start:end])), fold(post.norms[start])
            label = post.categories[end - 1] or post.categories[start]
            private = is_private(word) or is_private(replacement.replace(joint, " "))
            if label and word != replacement and not private:
                yield word, replacement, label


def fit_categories(
    posts: list[Post],
    glossary: Glossary,
    language: Language,
    seed: int,
    manifest: Manifest,
    parts: Parts,
) -> None:
    labels: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, replacement, label in labelled_edits(posts):
        labels[word, replacement][label] += 1
    if not labels:
        return
    names = sorted({name for counts in labels.values() for name in counts})
    pairs = [(*pair, counts.most_common(1)[0][0]) for pair, counts in labels.items()]
    inputs = Inputs()
    rows = np.vstack([inputs.select(edit_columns(*pair[:2], language)) for pair in pairs])
    manifest.inputs["categories"] = list(inputs.names)
    forest = fit_forest(
        rows, np.array([names.index(name) for *_, name in pairs]), seed, 200, 1, 0.13
    )
    # In a treebank a contraction is two tokens, and each has its label, in any spelling.
    clitics = language.profile.clitics
    pieces: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, replacement, name in pairs:
        cut = cut_contraction(word, replacement, clitics)
        for clitic, full in clitics.items():
            if cut and cut[-1] == (clitic.replace("'", ""), full):
                cut[:0] = (clitic, full), (cut[-1][0], clitic)
        for piece in cut:
            if piece not in labels and piece[0] != piece[1]:
                pieces[piece][name] += labels[word, replacement].total()
    listed = [
        (form, reading, name)
        for form, name in glossary.categories.items()
        for reading in [text for text in glossary.readings[form] if text != form][:1]
        if name in names and (form, reading) not in labels
    ]
    if listed:
        rows = np.vstack([inputs.select(edit_columns(*entry[:2], language)) for entry in listed])
        for entry, votes in zip(listed, forest.predict_proba(rows), strict=True):
            if entry[2] == ABBREVIATION or votes[names.index(entry[2])] >= _PLAUSIBLE:
                pairs.append(entry)
    pairs += [(*piece, counts.most_common(1)[0][0]) for piece, counts in pieces.items()]
    parts.put_json("categories.json", {"names": names, "pairs": pairs})
    parts.put("categories.onnx", to_onnx(forest, list(range(len(names)))))


def inherit_categories(model: Model, base: Model) -> None:
    """A model whose gold has no categories keeps the classifier of its base."""
    if "categories.json" not in model.parts:
        model.manifest.inputs["categories"] = base.manifest.inputs.get("categories", [])
        files = base.parts.files
        model.parts.files.update(
            {name: files[name] for name in files if name.startswith("categories.")}
        )
