"""Training examples that look like real input, where the gold data alone does not."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import resolve
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.gold import Post, edit_groups
from monoise_py.text.keys import fold as fold_word
from monoise_py.text.keys import squeeze, unaccent
from monoise_py.text.tokenizer import Tokenizer
from monoise_py.training.baseline import word_joint
from monoise_py.training.examples import Example, Source, make_example

# Edited text to leave alone, as a share of the gold tokens. More makes the model more timid.
CLEAN_SHARE = 0.5
# How often a post is shown again with its elisions marked. More skews the real counts.
MARKED_ELISIONS = 0.1


def gold_examples(
    folds: list[list[Post]], language: Language, chance: random.Random
) -> Iterator[Example]:
    tokenizer = language.profile.tokenizer
    posts = [post for fold in folds for post in fold]
    joint = word_joint(posts)
    for number, fold in enumerate(folds):
        for post in fold:
            post = spaced(post, joint)
            versions = [post]
            if tokenizer.resegments:
                versions.append(resegment(post, tokenizer))
            if language.profile.noise:
                versions[-1] = resolve(language.profile.noise)(versions[-1], chance)
            marked = _mark_elisions(post, tokenizer)
            if marked.raw != post.raw and chance.random() < MARKED_ELISIONS:
                versions.append(marked)
            for version in versions:
                example = make_example(version, tokenizer)
                example.separate_stops(language.profile.full_stop)
                yield replace(example, fold=number)


def edited_examples(
    folds: list[list[Post]], tokenizer: Tokenizer, clean: Sequence[str]
) -> Iterator[Example]:
    """Text to leave alone, for a model that follows its gold."""
    tokens = [raw for fold in folds for post in fold for raw in post.raw]
    budget = CLEAN_SHARE * len(tokens)
    if sum(raw != raw.lower() for raw in tokens) < 0.003 * len(tokens):
        # Or the model would learn that whatever has a capital needs no change.
        clean = list(map(fold_word, clean))
    for number, words in enumerate(map(tokenizer.split, clean)):
        if (budget := budget - len(words)) < 0:
            return
        example = make_example(Post(words, words), tokenizer)
        yield replace(example, fold=number % len(folds), source=Source.EDITED)


def spaced(post: Post, joint: str) -> Post:
    """With spaces between the words of a split, whatever the gold joins them with."""
    pairs = zip(post.raw, post.norms, strict=True)
    return replace(
        post, norms=[norm if joint in raw else norm.replace(joint, " ") for raw, norm in pairs]
    )


def restore_splits(post: Post, lexicon: Lexicon) -> Post:
    """Where a corpus kept only the first word of a split, with the second back: ``ne bi``."""
    norms = []
    for raw, norm in zip(post.raw, post.norms, strict=True):
        word, first = fold_word(raw), fold_word(norm)
        rest = word[len(first) :] if first and unaccent(word).startswith(unaccent(first)) else ""
        is_word = len(rest) > 1 and rest.isalpha() and lexicon.facts(rest).frequency > 3
        norms.append(f"{norm} {rest}" if is_word and squeeze(word) != squeeze(first) else norm)
    return replace(post, norms=norms)


def _mark_elisions(post: Post, tokenizer: Tokenizer) -> Post:
    """With an apostrophe for a dropped last letter, where the language writes one: ``goin'``."""
    raw = list(post.raw)
    for place, (token, norm) in enumerate(zip(post.raw, post.norms, strict=True)):
        marked = f"{token}'"
        if (
            token.isalpha()
            and norm[:-1].lower() == token.lower()
            and tokenizer.split(marked) == [marked]
        ):
            raw[place] = marked
    return replace(post, raw=raw)


def resegment(post: Post, tokenizer: Tokenizer) -> Post:
    """The post as the tokenizer would cut its raw text, with the same edits."""
    chunks = tokenizer.chunks("".join(post.raw))[0]
    if "".join(chunks) != "".join(post.raw):
        return post
    ours = {end: count for count, end in enumerate(accumulate(map(len, chunks)), 1)}
    offsets = list(accumulate(map(len, post.raw)))
    result, first, done = Post(), 0, 0
    for _, last in edit_groups(post.raw, post.norms):
        if offsets[last - 1] not in ours:
            continue
        block = chunks[done : ours[offsets[last - 1]]]
        norm = " ".join(post.norms[first:last]).strip()
        first, done = last, done + len(block)
        # Tokens at either end that the edit leaves alone are no part of it.
        after: list[str] = []
        while len(block) > 1 and norm.startswith(block[0]):
            result.add(block[0], block[0])
            norm = norm.removeprefix(block.pop(0)).strip()
        while len(block) > 1 and norm.endswith(block[-1]):
            after.insert(0, block.pop())
            norm = norm.removesuffix(after[0]).strip()
        if len(block) == 1 and norm.replace(" ", "") == block[0]:
            norm = block[0]
        for raw, form in zip(block + after, [norm, *[""] * (len(block) - 1), *after], strict=False):
            result.add(raw, form)
    return result
