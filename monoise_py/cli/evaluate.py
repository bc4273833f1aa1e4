"""Score a model or another system's output against gold data.

examples:
  monoise evaluate dev.norm --as-annotated
  monoise evaluate dev.norm --predictions theirs.norm --json
  monoise evaluate dev.norm -m my-model --compare en --html report.html
  monoise evaluate tweets.norm reviews.norm
  monoise evaluate gold.norm --folds 5
"""

import json
from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared
from monoise_py.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "gold",
        nargs="+",
        metavar="GOLD",
        help="'raw TAB norm [TAB category]', or CoNLL-U with Norm=",
    )
    add("--predictions", metavar="FILE", help="score this file instead of the model")
    add("--folds", type=int, metavar="K", help="cross-validate, on the model's language resources")
    add(
        "--compare",
        metavar="MODEL_OR_FILE",
        help="a second system, with a paired significance test",
    )
    add("--json", action="store_true", help="print JSON instead of tables")
    add("--html", metavar="FILE", help="also write a self-contained page")
    add("--seed", type=int, default=0, metavar="N", help="for --folds")
    shared.add_case(parser, "as in the model")
    shared.add_normalizer(parser)


def run(arguments: Namespace) -> None:
    from monoise_py.evaluation.evaluate import evaluate
    from monoise_py.evaluation.tables import format_mean, format_report
    from monoise_py.storage.output import refuse_overwriting, whole_file

    is_several = len(arguments.gold) > 1
    if arguments.html:
        if is_several:
            raise InputError("--html shows one gold file: give one at a time")
        inputs = (
            *arguments.gold,
            arguments.predictions,
            arguments.compare,
            arguments.keep,
            arguments.replace,
        )
        refuse_overwriting(inputs, arguments.html)
    report = evaluate(
        arguments.gold if is_several else arguments.gold[0],
        shared.load_normalizer(arguments),
        predictions=arguments.predictions,
        folds=arguments.folds,
        compare=arguments.compare,
        case_sensitive=arguments.case_sensitive,
        seed=arguments.seed,
        encoding=arguments.encoding,
        progress=shared.progress,
    )
    if arguments.html:
        with whole_file(arguments.html) as stream:
            stream.write(report.to_html().encode())
    if arguments.json:
        print(json.dumps(report.to_dict(), indent=2))
    elif is_several:
        print(*map(format_report, report), format_mean(report, report.mean), sep="\n\n\n")
    else:
        print(format_report(report))
