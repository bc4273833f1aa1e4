"""What the starting weights, the capitals network and each augmentation are worth.

    python scripts/ablate_training.py DATA [PART ...]

Each part is switched off in some models that use it, which are then trained again. The table has
the change in each figure that the part could affect.
"""

from contextlib import nullcontext
from pathlib import Path
from typing import Any
from unittest.mock import patch

from build_models import build_parser, material, training_posts
from joblib import Parallel, delayed
from measure import character_error_rate
from measure_languages import accents_restored, edited_lines, false_changes, slips_mended
from tabulate import tabulate

from monoise_py import Normalizer, evaluate
from monoise_py.editing.options import Options
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.language import Language
from monoise_py.text.gold import Post
from monoise_py.training import augment, fit, network, noise, synthetic
from monoise_py.training import material as examples
from monoise_py.training.train import language_source

SMALL, LARGE = ("da", "de", "es", "it", "nl", "tr"), ("gsw", "hr", "id", "pt", "sl", "sr", "vi")


def _blank(stage: str, table: network.Table, scale: float) -> network.Prior:
    return network.Prior.blank(table, 64)


# What is replaced, by what, and in which models.
PARTS: dict[str, tuple[Any, str, Any, tuple[str, ...]]] = {
    "starting weights": (network.Prior, "load", _blank, SMALL),
    "starting weights, with 100 posts": (network.Prior, "load", _blank, LARGE),
    "capitals network": (fit, "corrects_case", lambda _: False, ("da", "de", "it", "nl", "tr")),
    "marked elisions": (augment, "MARKED_ELISIONS", 0, ("hr",)),
    "restored splits": (examples, "restore_splits", lambda post, _: post, ("hr",)),
    "synthetic noise": (synthetic, "NOISY", 0, ("es", "it")),
    "dropped accents": (noise, "WITHOUT_ACCENTS", 0, ("es", "it")),
    "coined and foreign words": (noise, "_COINED", 0, ("es", "it")),
    "labelled posts": (examples, "post_examples", lambda *_: (), ("fr",)),
    "gold cut by the segmenter": (augment, "resegment", lambda post, _: post, ("ja",)),
}
# How a part's models are trained: on the gold alone, on a little of it with no text, or in full.
KINDS = {"starting weights": "gold", "capitals network": "gold"}
KINDS["starting weights, with 100 posts"] = "little"


def elisions_mended(normalizer: Normalizer, posts: list[Post]) -> float:
    """Of the words that lack their last letter, once an apostrophe is put for it."""
    marked = [
        [f"{r}'" if r == n[:-1] else r for r, n in zip(p.raw, p.norms, strict=True)] for p in posts
    ]
    rows = (
        zip(*post, strict=True)
        for post in zip(marked, normalizer.pipe(marked), (p.norms for p in posts), strict=True)
    )
    right = [
        new.lower() == n
        for own in rows
        for raw, new, n in own
        if raw == n[:-1] + "'" and len(n) > 1
    ]
    return 100 * sum(right) / len(right)


def figures(data: Path, cache: Path, name: str, part: str, kind: str) -> dict[str, float]:
    inputs, posts = material(data, name, cache, []), training_posts(data, name)
    if kind == "little":
        blank = language_source(Language.blank("und"), [], [], [])
        inputs, posts = examples.Material(blank, inputs.manifest), posts[:100]
        inputs.manifest.settings, inputs.manifest.case_sensitive = {}, False
    if kind:
        inputs.manifest.own_convention, inputs.noised_tokens, inputs.clean_lines = False, 0, ()
    with patch.object(*PARTS[part][:3]) if part else nullcontext():
        model = fit.fit_model(posts, inputs)
    dev = data / "gold" / name / "dev.norm"
    if kind == "little":
        return {"default dev ERR": evaluate(dev, Normalizer(model, Options())).err}
    found = {"cross-validated": model.manifest.scores.get("cross_validated", {"err": 0})["err"]}
    if kind:
        return found
    normalizer, lines = Normalizer(model, Options()), edited_lines(data, name)
    found["default dev ERR"] = evaluate(dev, normalizer).err
    found["changed in 10,000 edited words"] = 100 * false_changes(normalizer, lines)
    if name == "ja":
        return found | {
            "character errors in 1,000": 10 * character_error_rate(data, normalizer.normalize)
        }
    if name == "hr":
        found["elisions mended"] = elisions_mended(normalizer, read_gold(dev))
    found["slips mended"] = slips_mended(normalizer, lines)
    return found | {"accents": accents_restored(normalizer, lines)}


def main() -> None:
    parser = build_parser(__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART")
    arguments = parser.parse_args()
    runs = [
        (name, part, KINDS.get(part, "")) for part in arguments.parts for name in PARTS[part][3]
    ]
    runs += dict.fromkeys((name, "", kind) for name, _, kind in runs)
    work = (delayed(figures)(arguments.data, arguments.cache, *run) for run in runs)
    results, rows = dict(zip(runs, Parallel(arguments.jobs)(work), strict=True)), []
    for part in arguments.parts:
        names, kind = PARTS[part][3], KINDS.get(part, "")
        pairs = [(results[name, part, kind], results[name, "", kind]) for name in names]
        changes = {key: sum(a[key] - b[key] for a, b in pairs) / len(pairs) for key in pairs[0][0]}
        rows.append({"without": part, "in": " ".join(names), **changes})
    print(tabulate(rows, "keys", "github", floatfmt="+.1f"))


if __name__ == "__main__":
    main()
