"""Training examples that look like real input, where the gold data alone does not."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import resolve
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.casing import Case, in_case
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
_FEW_MERGES = 20


def gold_examples(
    folds: list[list[Post]], language: Language, has_clean: bool, chance: random.Random
) -> Iterator[Example]:
    tokenizer = language.profile.tokenizer
    posts = [post for fold in folds for post in fold]
    tokens = [raw for post in posts for raw in post.raw]
    joint = word_joint(posts)
    # Or the model would learn from the clean text that whatever has a capital needs no change.
    needs_capitals = has_clean and sum(raw != raw.lower() for raw in tokens) < 0.003 * len(tokens)
    for number, fold in enumerate(folds):
        for post in fold:
            post = spaced(post, joint)
            if needs_capitals:
                post = _capitalize(post, language.lexicon, chance.random())
            versions = [post]
            if tokenizer.resegments:
                versions.append(resegment(post, tokenizer))
            if language.profile.noise:
                versions[-1] = resolve(language.profile.noise)(versions[-1], chance)
            marked = _mark_elisions(post, tokenizer)
            if marked.raw != post.raw and chance.random() < MARKED_ELISIONS:
                versions.append(marked)
            for version in versions:
                yield replace(make_example(version, tokenizer), fold=number)


def edited_examples(
    folds: list[list[Post]], language: Language, clean: Sequence[str]
) -> Iterator[Example]:
    """For a model that follows its gold alone."""
    posts, tokenizer = [post for fold in folds for post in fold], language.profile.tokenizer
    if sum(not norm for post in posts for norm in post.norms) < _FEW_MERGES:
        joint = word_joint(posts)
        for number, fold in enumerate(folds):
            for post in (post for post in fold if "" in post.norms):
                example = make_example(spaced(post, joint), tokenizer)
                yield from _merges_again(example, number, len(folds))
    uses, budget = language.profile.standard_uses, CLEAN_SHARE * sum(len(p.raw) for p in posts)
    wanted = dict.fromkeys(_ambiguous_words(posts, language.lexicon), uses)
    for number, example in enumerate(_edited(clean, tokenizer, budget, wanted)):
        yield replace(example, fold=number % len(folds), source=Source.EDITED)


def _ambiguous_words(posts: list[Post], lexicon: Lexicon) -> set[str]:
    """Words of edited text that the gold changes more often than not, such as ``ill``."""
    balance: Counter[str] = Counter()
    for post in posts:
        for raw, norm in zip(map(fold_word, post.raw), map(fold_word, post.norms), strict=True):
            balance[raw] += 1 if raw != norm else -1
    return {word for word, lead in balance.items() if lead > 0 and lexicon.facts(word).clean}


def _edited(
    lines: Sequence[str], tokenizer: Tokenizer, budget: float, wanted: dict[str, int]
) -> Iterator[Example]:
    """Text to leave alone: whole lines up to the budget, and then only the ``wanted`` uses."""
    for line in lines:
        words = tokenizer.split(line)
        budget -= len(words)
        if budget >= 0:
            yield make_example(Post(words, words), tokenizer)
        elif not any(wanted.values()):
            return
        elif places := [i for i, word in enumerate(words) if wanted.get(fold_word(word))]:
            wanted[key := fold_word(words[places[0]])] -= 1
            near = words[max(0, places[0] - 4) : places[0] + 5]
            example = make_example(Post(near, near), tokenizer)
            answers = {at: gold for at, gold in example.answers.items() if example.key(*at) == key}
            yield replace(example, answers=answers)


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


def _merges_again(example: Example, fold: int, folds: int) -> Iterator[Example]:
    """Where merges are rare, no fold would meet one that the others know, and so learn to trust
    the lookup list with it. Each is therefore also shown to two other folds."""
    merges = {span: gold for span, gold in example.answers.items() if span[1] - span[0] > 1}
    for step in (1, 2):
        yield replace(example, answers=merges, fold=(fold + step) % folds, source=Source.MADE)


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


def _capitalize(post: Post, lexicon: Lexicon, draw: float) -> Post:
    """A lower-case post as it might have been typed: as it is, with capitals, or shouted."""
    if draw < 0.5:
        return post
    raw = []
    for before, token, norm in zip([".", *post.raw], post.raw, post.norms, strict=False):
        is_name = lexicon.facts(norm).is_name
        case = (
            Case.UPPER if draw > 0.98 else Case.TITLE if is_name or before in ".!?" else Case.LOWER
        )
        cased = in_case(token, case)
        raw.append(cased if token.isalpha() and cased.lower() == token else token)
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
