"""``monoise_py.train``."""

import os
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, filterfalse
from pathlib import Path

from monoise_py.candidates.registry import generator_names
from monoise_py.errors import InputError, require
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import load_profile
from monoise_py.model import Model
from monoise_py.progress import Progress, silent
from monoise_py.storage.card import write_card
from monoise_py.storage.folder import check_replaceable, write_model
from monoise_py.storage.lines import Lines, PathLike
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.gold import Post
from monoise_py.training.baseline import scores_case
from monoise_py.training.corpus import is_held_out

Paths = PathLike | Sequence[PathLike]

# Words whose shortlists are stored: more makes the model quicker and larger, and training slower.
PRECOMPUTED_WORDS = 5000
_MAX_HELD_OUT = 50_000


@dataclass(frozen=True)
class Training:
    """Where the model is, and its cross-validated ERR beside that of the MFR baseline."""

    folder: Path
    err: float
    mfr: float


def require_training() -> None:
    for module in ("sklearn", "onnx", "gensim", "wordfreq", "spellchecker"):
        require(module, "train")


def _listed(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _lines(paths: Sequence[PathLike], encoding: str) -> Iterator[str]:
    return chain.from_iterable(Lines(path, encoding) for path in paths)


def held_out_lines(paths: Sequence[PathLike], encoding: str, seed: int) -> list[str]:
    """A sample of the lines that language resources leave out."""
    sample: list[str] = []
    chance = random.Random(seed)
    for count, line in enumerate(filter(is_held_out, _lines(paths, encoding))):
        place = chance.randint(0, count)  # a shuffled reservoir
        if count < _MAX_HELD_OUT:
            sample.insert(place, line)
        elif place < _MAX_HELD_OUT:
            sample[place] = line
    return sample


def language_source(
    lang: str,
    noisy: Sequence[PathLike],
    clean: Sequence[PathLike],
    words: Sequence[PathLike],
    encoding: str = "utf-8",
    seed: int = 0,
    progress: Progress = silent,
    misspellings: Iterable[Iterable[tuple[str, str]]] = (),
) -> Callable[[list[Post]], Language]:
    """What builds the resources. With no clean text, the gold's normalized side stands in."""
    from monoise_py.training.language import LanguageBuilder
    from monoise_py.training.redaction import redacted
    from monoise_py.training.word_lists import read_word_lists

    lists = read_word_lists(lang, words, encoding)
    noisy_lines = progress(filterfalse(is_held_out, _lines(noisy, encoding)), "Reading noisy text")
    clean_lines = progress(filterfalse(is_held_out, _lines(clean, encoding)), "Reading clean text")
    builder = LanguageBuilder(lang, noisy_lines, clean_lines, lists, misspellings, seed, progress)
    tokenizer = load_profile(lang).tokenizer
    return lambda posts: builder.build(" ".join(post.norms) for post in redacted(posts, tokenizer))


def train(
    gold: Paths,
    output: PathLike,
    *,
    base: PathLike | None = None,
    lang: str | None = None,
    noisy: Paths = (),
    clean: Paths = (),
    words: Paths = (),
    related: Paths = (),
    without: Sequence[str] = (),
    case_sensitive: bool | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Training:
    """Train a model on gold files and write it to the folder ``output``.

    Give ``base``, a model whose language resources are copied, or ``lang`` with any raw text.
    """
    gold, noisy, clean, words, related = map(_listed, (gold, noisy, clean, words, related))
    if base is not None and (lang or noisy or words):
        raise InputError("--base brings its own language: leave out --lang, --noisy and --words")
    if not 0 <= seed < 2**31:
        raise InputError(f"the seed is {seed}: give one from 0 to {2**31 - 1}")
    check_replaceable(output)
    inherited = None if base is None else Model.load(base)
    code = inherited.manifest.lang if inherited else lang or "und"
    profile = inherited.language.profile if inherited else load_profile(code)
    names = generator_names(
        Language(code, Parts(), profile), [without] if isinstance(without, str) else without
    )
    posts = [post for path in gold for post in read_gold(path, encoding)]
    related_posts = [post for path in related for post in read_gold(path, encoding)]
    require_training()
    from monoise_py.training.categories import inherit_categories
    from monoise_py.training.evidence import Evidence
    from monoise_py.training.fit import fit_model, precompute
    from monoise_py.training.material import Material, check_size, learn_related

    case_sensitive = scores_case(posts) if case_sensitive is None else case_sensitive
    check_size(posts, case_sensitive)
    sources = [f"`{Path(path).name}`" for path in (*gold, *related, *noisy, *clean, *words)]
    manifest = Manifest(code, case_sensitive, names, asdict(profile), sources=sources)
    if inherited:
        manifest.sources += [
            f"From the base model: {source}" for source in inherited.manifest.sources
        ]
    material = Material(
        (lambda posts: inherited.language)
        if inherited
        else language_source(code, noisy, clean, words, encoding, seed, progress),
        manifest,
        held_out_lines(clean, encoding, seed),
        seed,
        Evidence(learn_related(related_posts, posts, profile.tokenizer)),
    )
    model = fit_model(posts, material, progress)
    if inherited:
        inherit_categories(model, inherited)
    precompute(model, PRECOMPUTED_WORDS, progress)
    write_model(
        model.manifest, model.parts, output, write_card(Path(output).resolve().name, model.manifest)
    )
    return Training(Path(output), **model.manifest.scores["cross_validated"])
