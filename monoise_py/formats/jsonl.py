"""``jsonl``: an object a line. The new field is spliced in, so the others keep their exact text."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from monoise_py.errors import InputError
from monoise_py.formats.record import Record, Settings, model_named, of_one_row, verbatim
from monoise_py.storage.lines import Lines
from monoise_py.text.token import Analysis

# Records without the field pass through, but a file that starts with this many is a mistake.
_PATIENCE = 1000
_TOKENS_AT_ONCE = 1000
# Numbers are never used, and as floats none is too long to read.
_decode = json.JSONDecoder(parse_int=float).decode
_ENCODERS = {ascii: json.JSONEncoder(ensure_ascii=ascii).encode for ascii in (True, False)}


def analysis_fields(analysis: Analysis, names: tuple[str, str], ascii: bool) -> Iterator[str]:
    """The JSON for a post's norm and its tokens, in pieces, since a long post's is very long."""
    encode, tokens = _ENCODERS[ascii], iter(analysis)
    yield f"{encode(names[0])}: {encode(analysis.norm)}, {encode(names[1])}: ["
    separator = ""
    while some := [token.to_dict() for token in islice(tokens, _TOKENS_AT_ONCE)]:
        yield separator + encode(some)[1:-1]
        separator = ", "
    yield "]"


def post_fields(analysis: Analysis, names_model: bool, ascii: bool) -> Iterator[str]:
    """The fields that follow ``text`` in a post's own object."""
    if names_model:
        yield f'"model": {json.dumps(analysis.model)}, '
    yield from analysis_fields(analysis, ("norm", "tokens"), ascii)


def _needs_escapes(line: str) -> bool:
    """A line with escapes may hold a lone surrogate, which only an escape can write."""
    return "\\u" in line


def added_fields(
    names: Sequence[str], results: list[Any], settings: Settings, ascii: bool
) -> Iterator[str]:
    """The JSON that a record gains for its posts, each field after a comma."""
    encode = _ENCODERS[ascii]
    for name, result in zip(names, results, strict=True):
        if settings.names_model:
            yield ", " + encode({f"{name}_model": result and result.model})[1:-1]
        if settings.analyze and result is not None:
            yield ", "
            yield from analysis_fields(result, (name, f"{name}_tokens"), ascii)
        else:
            yield (
                ", " + encode({name: result.norm if isinstance(result, Analysis) else result})[1:-1]
            )


def _render(line: str, names: list[str], settings: Settings, results: list[Any]) -> Iterator[str]:
    end = line.rindex("}")
    yield line[:end]
    yield from added_fields(names, results, settings, _needs_escapes(line))
    yield line[end:]


def _object(lines: Lines, line: str) -> dict[str, Any]:
    if line.lstrip().startswith("["):
        raise lines.error("not JSON Lines but an array: write one object a line, as jq -c .[] does")
    try:
        record = _decode(line)
    except (ValueError, RecursionError) as error:
        lines.refuse_carriage_returns(line)
        cause = getattr(error, "msg", "nested too deeply")
        raise lines.error(f"not JSON ({cause}): write one whole object a line") from None
    if not isinstance(record, dict):
        raise lines.error("expected one JSON object a line")
    return record


def _field(record: dict[str, Any], column: str) -> str | None:
    if column in record:
        return column
    return next((field for field in record if field.lower() == column.lower()), None)


def read(lines: Lines, settings: Settings) -> Iterator[Record]:
    unseen, seen = [*settings.columns, *filter(None, [settings.model_column])], None
    suffixes = ["", *["_tokens"] * settings.analyze, *["_model"] * settings.names_model]
    for line in lines:
        if line.isspace():
            yield verbatim(line)
            continue
        record, posts, names = _object(lines, line), [], []
        if unseen:
            unseen, seen = [c for c in unseen if _field(record, c) is None], seen or list(record)
            if unseen and lines.number > _PATIENCE:
                break
        for column, new in zip_longest(settings.columns, settings.new_columns):
            if (field := _field(record, column)) is None:
                continue
            posts.append(text := record[field])
            names.append(name := new or f"{field}_norm")
            if settings.writes and any(name + suffix in record for suffix in suffixes):
                raise lines.error(
                    f"there is already a field {name!r}: name another with --new-column"
                )
            if text is not None and not isinstance(text, str):
                raise lines.error(f"the field {field!r} holds no text: name another with --column")
        if not posts:
            yield verbatim(line)
            continue
        field = _field(record, settings.model_column) if settings.model_column else None
        model = model_named(record[field], lines) if field else ""
        yield from of_one_row(posts, partial(_render, line, names, settings), model)
    if unseen and seen is not None:
        option = "--model-column" if unseen[0] == settings.model_column else "--column"
        raise InputError(
            f"{lines.name} has no field {unseen[0]!r}: give {option} one of {seen[:20]}"
        )
