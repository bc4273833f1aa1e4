"""Measure what each category of edit does for a parser or a sentiment classifier.

examples:
  monoise impact tweets.conllu --parser my-parser --categories labelled.norm
  monoise impact reviews.tsv --chart impact.png
"""

import json
import os
from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared
from monoise_py.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "data",
        metavar="FILE",
        help="a treebank with --parser; otherwise a table with the columns label and text",
    )
    add("--parser", metavar="PARSER", help="a folder from train-parser, or a UDPipe model")
    add(
        "--categories",
        metavar="GOLD",
        help="a gold file whose third column labels the treebank's edits",
    )
    add("--json", action="store_true", help="print JSON instead of tables")
    add("--chart", metavar="FILE", help="also draw a .png, .svg or .pdf")
    shared.add_normalizer(parser, "a bundled model or a folder (default: the parser's own, or en)")


def run(arguments: Namespace) -> None:
    from monoise_py.evaluation.downstream import SentimentScorer
    from monoise_py.evaluation.impact import impact
    from monoise_py.evaluation.impact_views import check_chart, draw_impact, format_impact
    from monoise_py.evaluation.parsers import FolderScorer, TreeScorer, UDPipeScorer
    from monoise_py.storage.lines import extension

    if arguments.chart:
        check_chart(arguments.chart)
    parser = shared.load_parser(arguments) if os.path.isdir(arguments.parser or "") else None
    normalizer = parser.normalizer if parser else shared.load_normalizer(arguments)
    encoding = arguments.encoding
    scorer: TreeScorer | SentimentScorer
    if parser:
        scorer = FolderScorer(parser, arguments.data, encoding)
    elif arguments.parser:
        scorer = UDPipeScorer(arguments.parser, arguments.data, encoding)
    elif extension(arguments.data) == "conllu":
        raise InputError("a treebank needs a parser: name one with --parser")
    else:
        scorer = SentimentScorer(
            arguments.data, normalizer.model.language.profile.tokenizer, encoding
        )
    result = impact(
        scorer.posts,
        scorer,
        normalizer,
        categories=arguments.categories,
        encoding=encoding,
        progress=shared.progress,
    )
    if arguments.chart:
        draw_impact(result, arguments.chart)
    print(json.dumps(result.to_dict(), indent=2) if arguments.json else format_impact(result))
