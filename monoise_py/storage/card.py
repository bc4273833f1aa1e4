"""A model's card."""

from monoise_py.storage.manifest import Manifest

_ROWS = {
    "adapted": "The gold that it was adapted to, cross-validated",
    "cross_validated": "Training data, cross-validated, as annotated",
    "dev_as_annotated": "Dev set, as annotated",
    "dev": "Dev set, default settings",
}


def write_card(name: str, manifest: Manifest) -> str:
    scores = [
        f"| {label} | {manifest.scores[key]['err']:.1f} | {manifest.scores[key]['mfr']:.1f} |"
        for key, label in _ROWS.items()
        if key in manifest.scores
    ]
    lines = [
        f"# {name}",
        "",
        f"A monoise-py model for the language `{manifest.lang}`. Letter case is "
        f"{'scored' if manifest.case_sensitive else 'not scored'}.",
        "It holds word lists, counts and trees, offensive words among them, and no handles, links, "
        "paths, keys, or card or phone numbers. Its lexicon can hold rare words and names, and its "
        "n-grams can hold word pairs from the text that it was trained on.",
        "",
        "## Error reduction rate",
        "",
        "| Data | This model | Most frequent replacement |",
        "|---|---|---|",
        *scores,
        "",
        "## Sources",
        "",
        f"Terms: {manifest.terms}.",
        "",
        *(f"- {source}" for source in manifest.sources),
    ]
    return "\n".join(lines) + "\n"
