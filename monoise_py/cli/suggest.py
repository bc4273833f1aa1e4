"""List a text's commonest non-standard words, as a table to correct in a spreadsheet.

examples:
  monoise suggest tickets.txt -o terms.tsv
  monoise suggest export.csv --column body --top 500 -o terms.csv
"""

from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_input(parser)
    parser.add_argument("--top", type=int, default=200, metavar="N", help="rows (default: 200)")
    shared.add_normalizer(parser)


def run(arguments: Namespace) -> None:
    from monoise_py.suggestions import write_suggestions

    write_suggestions(
        shared.load_normalizer(arguments),
        arguments.files,
        arguments.output,
        kept=[arguments.keep, arguments.replace],
        source=arguments.format,
        columns=arguments.column,
        top=arguments.top,
        jobs=arguments.jobs,
        encoding=arguments.encoding,
        progress=shared.progress,
    )
