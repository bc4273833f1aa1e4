"""``monoise_py.train_parser``."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

from monoise_py.errors import InputError, require
from monoise_py.normalizer import Normalizer
from monoise_py.parsing.cuts import learn_cuts
from monoise_py.parsing.tree import Word, read_treebank
from monoise_py.progress import Progress, silent
from monoise_py.routing import AUTO
from monoise_py.storage.lines import Lines, PathLike
from monoise_py.training.train import Paths, Text, check_seed, listed_paths

# By default a treebank is read until about so many words are seen, which bounds the time to train.
_WORDS_TO_SEE, _MOST_EPOCHS = 2_500_000, 30
_SAMPLE = 30  # sentences, to tell the treebank's language by


def _card(name: str, model: str, sources: list[PathLike]) -> str:
    lines = [
        f"# {name}",
        "",
        f"A monoise-py parser, which reads the candidates of the model `{Path(model).name}`.",
        "It holds words of that model and of its sources, and is under their terms.",
        "",
        "## Sources",
        "",
        *(f"- `{Path(path).name}`" for path in sources),
    ]
    return "\n".join(lines) + "\n"


def _model_for(trees: list[list[Word]]) -> str:
    sample = (word for tree in trees[:: 1 + len(trees) // _SAMPLE] for word in tree)
    text = "".join(word.form + " " * (not word.attached) for word in sample)
    if not (name := Normalizer.load(AUTO).model_for(text)):
        raise InputError("no bundled model is for the treebank's language: name a model with -m")
    return name


def train_parser(
    treebanks: Paths,
    output: PathLike,
    *,
    model: PathLike = AUTO,
    text: Paths = (),
    column: str | Sequence[str] = (),
    epochs: int | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Path:
    """Train a parser that reads the candidates of ``model``, and write it to the folder ``output``.

    By default that is the bundled model of the treebank's language. ``text`` is raw text to learn
    word vectors from, besides those that the model has.
    """
    require("spacy", "parse")
    from monoise_py.parsing.fit import fit_parser
    from monoise_py.parsing.folder import check_replaceable, write_parser
    from monoise_py.parsing.vectors import word2vec

    treebanks, text = listed_paths(treebanks), listed_paths(text)
    check_seed(seed)
    if epochs is not None and epochs < 1:
        raise InputError(f"epochs is {epochs}: give 1 or more")
    check_replaceable(output)
    found = [pair for path in treebanks for pair in read_treebank(Lines(path, encoding))]
    trees = [tree for tree, _ in found]
    if not any(word.tag for tree in trees for word in tree):
        raise InputError("the treebank has no UPOS tags to learn from: give one that has")
    normalizer = Normalizer.load(_model_for(trees) if model == AUTO else model)
    language, tokenizer = normalizer.model.language, normalizer.tokenizer_of(None)
    tables = [language.context.vectors()] if language.context else []
    if text:
        lines = progress(Text(text, encoding, column, tokenizer.joint), "Reading the text")
        tables.append(word2vec(lines, tokenizer, seed))
    cuts = learn_cuts((sentence for _, sentence in found), tokenizer)
    epochs = epochs or min(ceil(_WORDS_TO_SEE / sum(map(len, trees))), _MOST_EPOCHS)
    nlp = fit_parser(trees, normalizer, cuts, tables, epochs, seed, progress)
    card = _card(Path(output).resolve().name, normalizer.model.name, [*treebanks, *text])
    write_parser(nlp, language.code, card, output)
    return Path(output)
