"""What a model is fitted on, cut into folds of examples."""

import html
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import ceil

from monoise_py.candidates.annotation import Annotation
from monoise_py.errors import InputError
from monoise_py.lexicon.language import Language
from monoise_py.progress import Progress, silent
from monoise_py.scoring import cut_posts, duplicates
from monoise_py.storage.manifest import Manifest
from monoise_py.text.gold import Post, compared
from monoise_py.text.keys import fold as folded
from monoise_py.text.tokenizer import Tokenizer
from monoise_py.training.augment import (
    edited_examples,
    gold_examples,
    restore_splits,
    spaced,
)
from monoise_py.training.baseline import (
    word_joint,
)
from monoise_py.training.convention import overruled
from monoise_py.training.evidence import Evidence, learn_annotation
from monoise_py.training.examples import FOLDS, Example, Source, make_example
from monoise_py.training.noise import KINDS, KINDS_WITHOUT_SPACES, Noise
from monoise_py.training.redaction import redacted, redacted_line
from monoise_py.training.shortlist import Fold, propose_by_fold
from monoise_py.training.synthetic import post_examples, synthetic_examples

MIN_TOKENS, MIN_CHANGES = 100, 10
# In a careful corpus this share of the posts need no change, and some serve to carry noise.
_CAREFUL = 0.75
_MOST_COPIES = 12


@dataclass
class Material:
    """What a model is fitted on, besides its gold posts.

    ``language_of`` gives the resources to use with some of the posts: the same for all, unless they
    are made from the gold itself.
    """

    language_of: Callable[[list[Post]], Language]
    manifest: Manifest
    clean_lines: Sequence[str] = ()
    seed: int = 0
    evidence: Evidence = field(default_factory=Evidence)
    # More gold of the language, each corpus under a convention of its own. It is for a model that
    # has our own convention.
    corpora: Sequence[list[Post]] = ()
    noisy_lines: Sequence[str] = ()  # posts that the language's resources have not seen
    labels: Mapping[str, str] | None = None  # for their words: see ``labelled_post``
    # At least about this many tokens get synthetic noise, of these kinds. If the clean lines are
    # fewer, the gold's normalized side is added, and then both are repeated.
    noised_tokens: int = 0
    noise: Mapping[str, float] = field(default_factory=lambda: KINDS)
    least_shortened: float = 0  # see ``Noise``


def learn_related(related: list[Post], posts: list[Post], tokenizer: Tokenizer) -> Annotation:
    """Posts that the gold also has are left out: they would give away its held-out answers."""
    joint = word_joint(related)
    own = {folded(" ".join(post.raw)) for post in posts}
    others = [post for post in related if folded(" ".join(post.raw)) not in own]
    examples = [
        make_example(spaced(post, joint), tokenizer) for post in redacted(others, tokenizer)
    ]
    return learn_annotation(examples, None)


def _groups(posts: list[Post], wanted: int) -> list[list[Post]]:
    pieces = cut_posts(posts, wanted)
    return [[pieces[number] for number in group] for group in duplicates(pieces)]


def assign_folds(posts: list[Post], folds: int, seed: int) -> list[list[Post]]:
    """Duplicates share a fold, or each would give away the other's answers."""
    groups = _groups(posts, 2 * folds)
    random.Random(seed).shuffle(groups)
    return [[post for group in groups[number::folds] for post in group] for number in range(folds)]


def check_size(posts: list[Post], case_sensitive: bool) -> None:
    distinct = [group[0] for group in _groups(posts, 1)]
    pairs = [pair for post in distinct for pair in zip(post.raw, post.norms, strict=True)]
    changes = sum(compared(a, case_sensitive) != compared(b, case_sensitive) for a, b in pairs)
    if len(pairs) < MIN_TOKENS or changes < MIN_CHANGES or len(_groups(posts, 2 * FOLDS)) < FOLDS:
        raise InputError(
            f"too little gold data: {len(pairs)} tokens, {changes} of them changed, not counting "
            f"repeated text; annotate at least {MIN_TOKENS} tokens, with {MIN_CHANGES} changes"
        )


def other_folds(folds: list[list[Post]], number: int) -> list[Post]:
    return [post for other, posts in enumerate(folds) if other != number for post in posts]


def _sentences(
    clean: list[str], gold: list[list[Post]], language: Language, material: Material
) -> list[tuple[int, list[str]]]:
    """What carries the synthetic noise, each with its fold. Repeated text stays in one fold."""
    tokenizer = language.profile.tokenizer
    sentences = list(enumerate(map(tokenizer.split, clean)))
    for corpus in material.corpora:
        if sum(post.raw == post.norms for post in corpus) > _CAREFUL * len(corpus):
            for number, own in enumerate(assign_folds(corpus, FOLDS, material.seed)):
                some = redacted(own[::2], tokenizer)
                sentences += ((number, post.raw) for post in some if post.raw == post.norms)
    if _size(sentences) < material.noised_tokens:
        for number, posts in enumerate(gold):
            joint = word_joint(posts)
            norms = ([w for norm in spaced(p, joint).norms for w in norm.split()] for p in posts)
            share = min(
                1, material.noised_tokens / 2 / max(1, sum(len(p.raw) for p in posts) * FOLDS)
            )
            sentences += ((number, own) for own in islice(norms, ceil(share * len(posts))))
    copies = min(_MOST_COPIES, max(1, round(material.noised_tokens / max(1, _size(sentences)))))
    return [(number % FOLDS, words) for number, words in sentences if words] * copies


def _size(sentences: list[tuple[int, list[str]]]) -> int:
    return sum(len(words) for _, words in sentences)


def _under_our_convention(
    gold: list[Example], language: Language, material: Material, noise: Noise, chance: random.Random
) -> Iterator[Example]:
    tokenizer, evidence = language.profile.tokenizer, material.evidence
    annotated = list(overruled(gold, Source.MADE, language, evidence))
    for corpus in material.corpora:
        folds = [
            list(redacted(own, tokenizer)) for own in assign_folds(corpus, FOLDS, material.seed)
        ]
        examples = list(gold_examples(folds, language, chance))
        annotated += overruled(examples, Source.OTHER, language, evidence)
    yield from annotated
    posts = (tokenizer.split(redacted_line(html.unescape(line))) for line in material.noisy_lines)
    yield from post_examples(
        filter(None, posts), material.labels, annotated, language, evidence, noise, chance
    )


def prepare_folds(
    posts: list[Post], material: Material, progress: Progress = silent
) -> tuple[list[list[Post]], list[Fold]]:
    gold = assign_folds(posts, FOLDS, material.seed)
    language, manifest = material.language_of(posts), material.manifest
    whole = [list(redacted(own, language.profile.tokenizer)) for own in gold]
    if manifest.first_word_only:
        whole = [[restore_splits(post, language.lexicon) for post in own] for own in whole]
    clean, chance = list(map(redacted_line, material.clean_lines)), random.Random(material.seed)
    examples = list(gold_examples(whole, language, chance))
    if manifest.own_convention or material.noised_tokens:
        kinds = material.noise if language.profile.tokenizer.joint else KINDS_WITHOUT_SPACES
        noise = Noise(language, material.evidence, kinds, chance, material.least_shortened)
        if manifest.own_convention:
            examples += list(_under_our_convention(examples, language, material, noise, chance))
        sentences = _sentences(clean, whole, language, material)
        examples += synthetic_examples(sentences, language, material.evidence, noise, chance)
    else:
        examples += edited_examples(whole, language.profile.tokenizer, clean)
    return gold, propose_by_fold(
        examples,
        lambda number: material.language_of(other_folds(gold, number)),
        manifest.generators,
        material.evidence,
        progress,
    )
