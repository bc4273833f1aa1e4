"""A parser's folder: a spaCy pipeline, with a file that says that it is ours."""

import json
import tempfile
from pathlib import Path

import spacy
from spacy.language import Language
from thinc.api import NumpyOps

from monoise_py.errors import ModelError
from monoise_py.storage.folder import CARD, refuse_other_files, write_folder
from monoise_py.storage.lines import PathLike

PARSER_FORMAT_VERSION = 1
_MANIFEST = "parser.json"


def _read_manifest(folder: PathLike) -> tuple[str, list[str]]:
    """The parser's language, and the names of its files."""
    path = Path(folder, _MANIFEST)
    if not path.is_file():
        raise ModelError(
            f"{folder} is not a parser: it has no {_MANIFEST}; make one with monoise train-parser"
        )
    try:
        record = json.loads(path.read_bytes())
        if record["format_version"] <= PARSER_FORMAT_VERSION:
            return str(record["lang"]), list(record["files"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(folder, error) from None
    raise ModelError(f"the parser in {folder} is from a later release: upgrade monoise-py")


def _damaged(folder: PathLike, error: Exception) -> ModelError:
    cause = " ".join(str(error).split())[:150] or type(error).__name__
    return ModelError(f"the parser in {folder} is damaged ({cause}): copy or train it again")


def check_replaceable(folder: PathLike) -> None:
    refuse_other_files(folder, "parser", lambda path: {_MANIFEST, *_read_manifest(path)[1]})


def use_numpy(nlp: Language) -> Language:
    """spaCy multiplies with BLIS, which is several times slower on a processor that it lacks."""
    ops = NumpyOps(use_blis=False)
    for _, pipe in nlp.pipeline:
        for layer in pipe.model.walk() if hasattr(pipe, "model") else ():
            layer.ops = ops
    return nlp


def read_parser(folder: PathLike) -> tuple[Language, str]:
    """The pipeline, and the code of its language."""
    lang, _ = _read_manifest(folder)
    try:
        return use_numpy(spacy.load(Path(folder))), lang
    except Exception as error:  # each kind of file fails with errors of its own
        raise _damaged(folder, error) from error


def write_parser(nlp: Language, lang: str, card: str, folder: PathLike) -> None:
    check_replaceable(folder)
    with tempfile.TemporaryDirectory() as scratch:
        nlp.to_disk(scratch)
        paths = (path for path in sorted(Path(scratch).rglob("*")) if path.is_file())
        files = {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}
    # spaCy would keep every word that training saw, addresses too. The parser needs none of them.
    files |= {"vocab/strings.json": b"[]", CARD: card.encode()}
    manifest = {"format_version": PARSER_FORMAT_VERSION, "lang": lang, "files": list(files)}
    write_folder(files | {_MANIFEST: json.dumps(manifest, indent=1).encode()}, folder)
