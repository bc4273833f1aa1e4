"""``jsonl``: an object a line. The new field is spliced in, so the others keep their exact text."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from monoise_py.errors import InputError
from monoise_py.formats.record import Record, Settings, verbatim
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


def _needs_escapes(line: str) -> bool:
    """A line with escapes may hold a lone surrogate, which only an escape can write."""
    return "\\u" in line


def _render(line: str, name: str, norm: str | None) -> str:
    end = line.rindex("}")
    return f"{line[:end]}, {_ENCODERS[_needs_escapes(line)]({name: norm})[1:-1]}{line[end:]}"


def _render_analysis(line: str, name: str, analysis: Analysis) -> Iterator[str]:
    end = line.rindex("}")
    yield f"{line[:end]}, "
    yield from analysis_fields(analysis, (name, f"{name}_tokens"), _needs_escapes(line))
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


def read(lines: Lines, settings: Settings) -> Iterator[Record]:
    column, found, names = settings.column, False, None
    for line in lines:
        if line.isspace():
            yield verbatim(line)
            continue
        record = _object(lines, line)
        field = (
            column
            if column in record
            else next((f for f in record if f.lower() == column.lower()), None)
        )
        if field is None:
            names = names or list(record)
            if not found and lines.number > _PATIENCE:
                break
            yield verbatim(line)
            continue
        found, text, name = True, record[field], settings.new_column or f"{field}_norm"
        if name in record or (settings.analyze and f"{name}_tokens" in record):
            raise lines.error(f"there is already a field {name!r}: name another with --new-column")
        if text is not None and not isinstance(text, str):
            raise lines.error(f"the field {field!r} holds no text: name another with --column")
        if settings.analyze and text is not None:
            yield Record(text, partial(_render_analysis, line, name))
        else:
            yield Record(text, partial(_render, line, name))
    if names is not None and not found:
        raise InputError(f"{lines.name} has no field {column!r}: give --column one of {names[:20]}")
