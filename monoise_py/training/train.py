"""``monoise_py.train``."""

import os
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any

from monoise_py.candidates.registry import generator_names
from monoise_py.editing.options import replace_pairs
from monoise_py.errors import InputError, require
from monoise_py.formats.gold_files import read_gold
from monoise_py.formats.stream import has_columns, read_posts
from monoise_py.lexicon.glossary import Glossary
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import GuardLists, check_profile, only_fields
from monoise_py.model import Model
from monoise_py.progress import Progress, silent
from monoise_py.storage.card import write_card
from monoise_py.storage.folder import check_replaceable, write_model
from monoise_py.storage.lines import Lines, PathLike
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.storage.profile_files import read_profile_file
from monoise_py.text.gold import Post
from monoise_py.training.baseline import scores_case
from monoise_py.training.corpus import is_held_out

Paths = PathLike | Sequence[PathLike]

# Words whose shortlists are stored: more makes the model quicker and larger, and training slower.
PRECOMPUTED_WORDS = 5000
_MAX_HELD_OUT = 50_000


@dataclass(frozen=True)
class Training:
    """Where the model is, and the ERR on the gold of it, of the MFR baseline and of any base.

    The first two are cross-validated. Each is None if there is no gold that changes something.
    """

    folder: Path
    err: float | None
    mfr: float | None
    base_err: float | None


def require_training() -> None:
    for module in ("sklearn", "onnx", "gensim", "wordfreq", "spellchecker"):
        require(module, "train")


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**31:
        raise InputError(f"the seed is {seed}: give one from 0 to {2**31 - 1}")


def listed_paths(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


@dataclass(frozen=True)
class Text:
    """The posts of some files in any format. It can be read more than once."""

    paths: Sequence[PathLike]
    encoding: str = "utf-8"
    columns: str | Sequence[str] = ()
    joint: str = " "  # between the tokens of a format that has tokens

    def __iter__(self) -> Iterator[str]:
        named = [self.columns] if isinstance(self.columns, str) else self.columns
        columns = named if any(map(has_columns, self.paths)) else ()
        for post in read_posts(self.paths, None, columns, self.encoding, bool(self.joint)):
            yield post if isinstance(post, str) else self.joint.join(post)


def held_out_lines(text: Iterable[str], seed: int) -> list[str]:
    """A sample of the lines that language resources leave out."""
    sample: list[str] = []
    chance = random.Random(seed)
    for count, line in enumerate(filter(is_held_out, text)):
        place = chance.randint(0, count)  # a shuffled reservoir
        if count < _MAX_HELD_OUT:
            sample.insert(place, line)
        elif place < _MAX_HELD_OUT:
            sample[place] = line
    return sample


def language_source(
    blank: Language,
    noisy: Iterable[str],
    clean: Iterable[str],
    words: Sequence[PathLike],
    encoding: str = "utf-8",
    seed: int = 0,
    progress: Progress = silent,
    glossary: Glossary | None = None,
    misspellings: Iterable[Iterable[tuple[str, str]]] = (),
) -> Callable[[list[Post]], Language]:
    """What builds the resources. With no clean text, the gold's normalized side stands in."""
    from monoise_py.training.language import LanguageBuilder
    from monoise_py.training.redaction import redacted
    from monoise_py.training.word_lists import read_word_lists

    lists = read_word_lists(blank, words, encoding)
    noisy_lines = progress(filterfalse(is_held_out, noisy), "Reading noisy text")
    clean_lines = progress(filterfalse(is_held_out, clean), "Reading clean text")
    known = lists, glossary or Glossary({}, {}), misspellings
    builder = LanguageBuilder(blank, noisy_lines, clean_lines, *known, seed, progress)
    tokenizer = blank.profile.tokenizer
    return lambda posts: builder.build(" ".join(post.norms) for post in redacted(posts, tokenizer))


def _check(gold: list[PathLike], base: bool, gold_only: bool, files: Mapping[str, Any]) -> None:
    """That the options make sense together."""
    if gold_only and not (base and gold):
        raise InputError("--gold-only needs a gold file and --base, whose resources it uses")
    if gold_only and (given := [n for n in ("noisy", "words", "glossary") if files[n]]):
        raise InputError(f"--gold-only learns from the gold alone: leave out --{given[0]}")
    if not gold and base and not any(files.values()):
        raise InputError("there is nothing to learn from: give a gold file, --noisy or --glossary")
    if not (gold or base or files["clean"]):
        raise InputError("without gold, a new language needs edited text: give --clean, or --base")


def _language(
    base: Model | None, lang: str | None, profile: PathLike | None, encoding: str
) -> Language:
    """With its profile, and no resources yet."""
    own = read_profile_file(profile, encoding) if profile is not None else {}
    check_profile(own, str(profile))
    if not base:
        return Language.blank(lang or "und", own)
    if lang and lang != base.language.code:
        raise InputError("--base brings its own language: leave out --lang")
    if settings := sorted(own.keys() - only_fields(GuardLists, own).keys()):
        raise InputError(
            f"the base was trained with its own {settings[0]}: with --base, a profile can only "
            "add to the guards"
        )
    guards = base.language.guards
    for name, value in own.items():
        guards = guards | {name: guards.get(name, []) + value if isinstance(value, list) else value}
    return Language(base.language.code, Parts(), base.language.profile, guards)


def train(
    gold: Paths | None,
    output: PathLike,
    *,
    base: PathLike | None = None,
    lang: str | None = None,
    noisy: Paths = (),
    clean: Paths = (),
    words: Paths = (),
    glossary: PathLike | Mapping[str, str] | None = None,
    profile: PathLike | None = None,
    related: Paths = (),
    column: str | Sequence[str] = (),
    gold_only: bool = False,
    without: Sequence[str] = (),
    case_sensitive: bool | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Training:
    """Train a model, on gold files or on None, and write it to the folder ``output``.

    Give ``base``, a model to adapt to your own text, or ``lang`` with any raw text.
    """
    gold, related = listed_paths(gold or ()), listed_paths(related)
    noisy, clean, words = map(listed_paths, (noisy, clean, words))
    files = {"noisy": noisy, "clean": clean, "words": words, "glossary": glossary}
    _check(gold, base is not None, gold_only, files)
    check_seed(seed)
    check_replaceable(output)
    inherited = None if base is None else Model.load(base)
    blank = _language(inherited, lang, profile, encoding)
    names = generator_names(blank, [without] if isinstance(without, str) else without)
    posts = [post for path in gold for post in read_gold(path, encoding)]
    related_posts = [post for path in related for post in read_gold(path, encoding)]
    pairs = dict(replace_pairs(glossary, encoding))
    require_training()
    from monoise_py.training.adapt import Adapter, Own
    from monoise_py.training.categories import inherit_categories
    from monoise_py.training.evidence import Evidence
    from monoise_py.training.fit import fit_model, precompute
    from monoise_py.training.material import Material, check_size, learn_related
    from monoise_py.training.unlabelled import glossary_for, with_own_convention

    adapts = inherited and not gold_only
    if case_sensitive is None:
        case_sensitive = (
            inherited.manifest.case_sensitive if inherited and adapts else scores_case(posts)
        )
    given = [*gold, *related, *noisy, *clean, *words]
    given += [glossary] if isinstance(glossary, str | os.PathLike) else []
    sources = [f"`{Path(path).name}`" for path in given]
    sources += (
        f"From the base model: {s}" for s in (inherited.manifest.sources if inherited else ())
    )
    manifest = Manifest(
        blank.code, case_sensitive, names, asdict(blank.profile), blank.guards, sources=sources
    )
    evidence = Evidence(learn_related(related_posts, posts, blank.profile.tokenizer))
    joint = blank.profile.tokenizer.joint
    posts_text, edited = (Text(paths, encoding, column, joint) for paths in (noisy, clean))
    if inherited and adapts:
        listed_words = chain.from_iterable(Lines(path, encoding) for path in words)
        own = Own(posts, pairs, posts_text, edited, listed_words, evidence.related)
        model = Adapter(inherited, own, manifest, seed).fit(progress)
    else:
        if posts:
            check_size(posts, case_sensitive)
        listed = glossary_for(blank, pairs, not posts and "glossary" in names)
        material = Material(
            (lambda posts: inherited.language)
            if inherited
            else language_source(
                blank, posts_text, edited, words, encoding, seed, progress, listed
            ),
            manifest,
            held_out_lines(edited, seed),
            seed,
            evidence,
        )
        if pairs or not posts:
            unseen = held_out_lines(posts_text, seed)
            material = with_own_convention(material, posts, listed, unseen)
        model = fit_model(posts, material, progress)
        if inherited:
            inherit_categories(model, inherited)
        precompute(model, PRECOMPUTED_WORDS, progress)
    write_model(
        model.manifest, model.parts, output, write_card(Path(output).resolve().name, model.manifest)
    )
    scores = model.manifest.scores.get("adapted" if adapts else "cross_validated", {})
    return Training(Path(output), *map(scores.get, ("err", "mfr", "base")))
