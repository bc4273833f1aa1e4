"""What is read straight off the gold data: the MFR baseline, placeholders, and its use of case."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from monoise_py.storage.parts import Parts
from monoise_py.text.gold import Post, compared
from monoise_py.text.keys import hashed
from monoise_py.text.privacy import is_private, may_identify
from monoise_py.text.tokenizer import Kind, Tokenizer


def learn_baseline(posts: list[Post], case_sensitive: bool) -> dict[str, list[str]]:
    """Each changed token's gold forms, the most frequent first. The first seen wins a tie."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    joint = word_joint(posts)
    for post in posts:
        for raw, norm in zip(post.raw, post.norms, strict=True):
            if not is_private(raw) and not is_private(norm.replace(joint, " ")):
                forms[compared(raw, case_sensitive)][compared(norm, case_sensitive)] += 1
    return {
        raw: [form for form, _ in counts.most_common()]
        for raw, counts in sorted(forms.items())
        if set(counts) != {raw}
    }


def add_baseline(posts: list[Post], case_sensitive: bool, parts: Parts) -> None:
    """To that of any base in ``parts``, over which it wins.

    Of a token that never changes, a report needs only a hash, to know that training saw it.
    """
    baseline = learn_baseline(posts, case_sensitive)
    seen = {
        compared(raw, case_sensitive) for post in posts for raw in post.raw if not may_identify(raw)
    }
    hashes = set(map(hashed, seen - baseline.keys()))
    if "baseline.json" in parts:
        earlier = parts.json("baseline.json")
        baseline = {raw: forms for raw, forms in earlier.items() if raw not in seen} | baseline
    if "unchanged.npz" in parts:
        hashes.update(parts.arrays("unchanged.npz")["hashes"].tolist())
    parts.put_json("baseline.json", baseline)
    parts.put_arrays("unchanged.npz", hashes=np.array(sorted(hashes), np.uint32))


def learn_placeholders(posts: Iterable[Post], tokenizer: Tokenizer) -> dict[str, str]:
    """The string, such as ``[mention]``, that the gold puts for every handle or link."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        for raw, norm in zip(post.raw, post.norms, strict=True):
            kinds = [kind for _, kind in tokenizer.tokens(raw)]
            if kinds in ([Kind.HANDLE], [Kind.LINK]):
                forms[kinds[0].value][norm] += 1
    commonest = {kind: counts.most_common(1)[0] for kind, counts in forms.items()}
    return {
        kind: form
        for kind, (form, count) in commonest.items()
        if count > max(10, 0.8 * forms[kind].total())
        and {Kind.HANDLE, Kind.LINK}.isdisjoint(own for _, own in tokenizer.tokens(form))
    }


def scores_case(posts: list[Post]) -> bool:
    """Whether the normalized side has capitals, beyond a stray few."""
    norms = [norm for post in posts for norm in post.norms]
    return sum(norm != norm.lower() for norm in norms) > 0.003 * len(norms)


def word_joint(posts: list[Post]) -> str:
    """What the gold puts between the words of a split: a space or, in some corpora, ``_``."""
    norms = [
        norm
        for post in posts
        for raw, norm in zip(post.raw, post.norms, strict=True)
        if "_" not in raw
    ]
    return "_" if sum("_" in norm for norm in norms) > sum(" " in norm for norm in norms) else " "
