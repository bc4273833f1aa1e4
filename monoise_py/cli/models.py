"""List the bundled models, with their scores and terms.

example:
  monoise models
"""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> None:
    from tabulate import tabulate

    from monoise_py.storage.folder import BUNDLED, CARD, bundled_names, read_manifest

    rows = []
    for name in bundled_names():
        manifest = read_manifest(BUNDLED / name)[0]
        default, annotated = manifest.scores["dev"], manifest.scores["dev_as_annotated"]
        rows.append(
            [
                name,
                manifest.lang,
                default["err"],
                annotated["err"],
                annotated["mfr"],
                manifest.terms,
            ]
        )
    print(
        tabulate(
            rows, ["model", "language", "dev ERR", "as annotated", "MFR", "terms"], floatfmt=".1f"
        )
    )
    print(f"\nEach model's card lists its sources: {BUNDLED / '<model>' / CARD}")
