"""Parse posts into Universal Dependencies, as CoNLL-U.

examples:
  echo "@sam u gotta see this lol" | monoise parse --parser my-parser
  monoise parse --parser my-parser export.csv --column body -o trees.conllu -j 2
"""

from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--parser", required=True, metavar="FOLDER", help="from monoise train-parser"
    )
    shared.add_input(parser)
    shared.add_normalizer(parser, "a bundled model or a folder (default: the parser's own)")


def run(arguments: Namespace) -> None:
    parser = shared.load_parser(arguments)
    from monoise_py.parsing.stream import parse_files
    from monoise_py.storage.output import refuse_overwriting

    refuse_overwriting([arguments.keep, arguments.replace], arguments.output)
    parse_files(
        parser,
        arguments.files,
        arguments.output,
        source=arguments.format,
        columns=arguments.column,
        encoding=arguments.encoding,
        jobs=arguments.jobs,
        progress=shared.file_progress(arguments),
    )
