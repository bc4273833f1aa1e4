"""Gold data as a model may remember it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from monoise_py.lexicon.words import ABSENT, Lexicon
from monoise_py.text.gold import Post, edit_groups
from monoise_py.text.keys import fold
from monoise_py.text.privacy import private_places, private_spans
from monoise_py.text.tokenizer import EDITABLE, Tokenizer
from monoise_py.training.baseline import word_joint
from monoise_py.training.examples import Example

# Takes the place of a private chunk. It is protected, so no table stores it either.
MASK = "private_text"
# A word that the gold never changes and the lexicon lacks is stored only if this many posts have
# it. Fewer stores more names; more forgets the terms of a domain.
MIN_POSTS = 2


def redacted(posts: list[Post], tokenizer: Tokenizer) -> Iterator[Post]:
    """With each edit that touches private text masked, and protected tokens left as they are."""
    joint = word_joint(posts)
    return (_redact(post, tokenizer, joint) for post in posts)


def _redact(post: Post, tokenizer: Tokenizer, joint: str) -> Post:
    words = [norm.replace(joint, " ") for norm in post.norms]
    private = private_places(post.raw, tokenizer) | private_places(words, tokenizer)
    raw, norms = list(post.raw), list(post.norms)
    for start, end in edit_groups(post.raw, post.norms):
        kinds = {kind for chunk in raw[start:end] for _, kind in tokenizer.tokens(chunk)}
        if kinds and not kinds & EDITABLE:
            norms[start:end] = raw[start:end]
        elif not private.isdisjoint(range(start, end)):
            raw[start:end] = norms[start:end] = [MASK] * (end - start)
    return replace(post, raw=raw, norms=norms)


def redacted_line(line: str) -> str:
    """A line of raw text, with a mask for each private stretch."""
    kept, done = [], 0
    for start, end in sorted(private_spans(line)):
        kept.append(line[done:start])
        done = max(done, end)
    return f" {MASK} ".join([*kept, line[done:]])


def rare_words(examples: Iterable[Example], lexicon: Lexicon | None) -> set[str]:
    """Words that the gold never changes, and that would tell of the one post that has them."""
    posts, changed = defaultdict(set), set()
    for example in examples:
        text = fold("".join(example.chunks))
        for word, gold in example.pairs():
            posts[word].add(text)
            if word != gold:
                changed.add(word)
    return {
        word
        for word, own in posts.items()
        if len(own) < MIN_POSTS
        and word not in changed
        and (lexicon is None or lexicon.row(word) == ABSENT)
    }
