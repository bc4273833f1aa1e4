"""Train a parser for posts on a Universal Dependencies treebank.

examples:
  monoise train-parser en_ewt-ud-train.conllu -m en -o my-parser
  monoise train-parser ja_gsd-ud-train.conllu -m ja --text posts.txt.gz -o my-parser
"""

from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("treebanks", nargs="+", metavar="TREEBANK", help="CoNLL-U with tags, heads and relations")
    add("-o", "--output", required=True, metavar="FOLDER", help="the parser's folder")
    add(
        "-m",
        "--model",
        default="auto",
        metavar="NAME_OR_DIR",
        help="whose candidates the parser reads (default: that of the treebank's language)",
    )
    add(
        "--text",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="raw text to learn word vectors from; needs the extra 'train'",
    )
    shared.add_column(parser)
    add("--epochs", type=int, metavar="N", help="passes over the treebank (default: by its size)")
    add("--seed", type=int, default=0, metavar="N")
    shared.add_encoding(parser)


def run(arguments: Namespace) -> None:
    from monoise_py.parsing.train import train_parser

    options = {name: value for name, value in vars(arguments).items() if name != "run"}
    folder = train_parser(**options, progress=shared.progress)
    print(f"Wrote {folder}. To score it on other trees, give it to monoise impact --parser.")
