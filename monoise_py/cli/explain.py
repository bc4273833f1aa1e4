"""Show each token's candidates, their probabilities and generators, and its category.

example:
  monoise explain "c u tmrw"
"""

from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT")
    shared.add_normalizer(parser)


def run(arguments: Namespace) -> None:
    from tabulate import tabulate

    normalizer = shared.load_normalizer(arguments)
    post, rows = " ".join(arguments.text), []
    if not (own := normalizer.for_model(normalizer.model_for(post))):
        print("The post is left as it is: its language is unclear, or has no model.")
        return
    if own is not normalizer:
        print(f"Model: {own.model.name}")
    for token in own.analyze(post):
        for rank, (text, probability) in enumerate(token.candidates):
            chosen = text == token.norm
            sources = ", ".join(own.generators(token.text, text))
            category = token.category if chosen else ""
            rows.append(
                [
                    "" if rank else token.text,
                    "*" * chosen,
                    text,
                    f"{probability:.3f}",
                    category,
                    sources,
                ]
            )
    if rows:
        print(
            tabulate(
                rows,
                ["token", "", "candidate", "probability", "category", "generators"],
                disable_numparse=True,
            )
        )
