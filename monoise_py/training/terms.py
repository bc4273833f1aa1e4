"""A user's terms: what their gold and their glossary make of words, and their text's jargon."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import regex
from rapidfuzz.distance import OSA

from monoise_py.candidates.annotation import SPAN
from monoise_py.domain import general_frequencies, near_keys
from monoise_py.editing.phrases import MAX_PHRASE_TOKENS
from monoise_py.errors import InputError
from monoise_py.lexicon.full_forms import USUAL
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import load_profile
from monoise_py.lexicon.words import UNKNOWN
from monoise_py.model import Model
from monoise_py.text.gold import Post, edit_groups
from monoise_py.text.keys import fold, fold_marks, is_subsequence, unaccent
from monoise_py.text.privacy import is_glued_shorthand, is_private, private_places
from monoise_py.training.baseline import word_joint
from monoise_py.training.examples import make_example
from monoise_py.training.redaction import MIN_POSTS

Readings = dict[str, tuple[str | None, float]]
# A word is taken for a slip if one that is a single edit away is this many times as common.
_COMMONER = 4
_TWO_WORDS, _MIN_JOINED = regex.compile(r"\p{L}{3,}([/&+])\p{L}{3,}"), 3
_FEW_TERMS = 20
_DOUBT, _LEAST_DOUBT = 500, 0.02
_POSSESSIVE = "'s"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unaccent(text)))


def _as_stored(written: str, norm: str) -> str:
    """A reading has capitals only where the writer's cannot explain them."""
    return norm if written.islower() else fold(norm)


def _edits(post: Post, language: Language, joint: str) -> Iterator[tuple[str, str, str]]:
    """Each term of a post that a model may store, as it is written, and with its norm."""
    tokenizer = language.profile.tokenizer
    example, private = make_example(post, tokenizer), private_places(post.raw, tokenizer)
    for start, end in edit_groups(post.raw, post.norms):
        written, norm = " ".join(post.raw[start:end]), post.norms[start]
        norm = norm if joint in written else norm.replace(joint, " ")
        tokens = [t for chunk in post.raw[start:end] for t, _ in tokenizer.tokens(chunk)]
        is_shorthand = is_glued_shorthand(written) and _letters(fold(written)) != _letters(
            fold(norm)
        )
        is_hidden = is_private(written) or not private.isdisjoint(range(start, end))
        if (is_hidden and not is_shorthand) or is_private(norm) or len(tokens) > MAX_PHRASE_TOKENS:
            continue
        yield SPAN.join(map(fold, tokens)), written, norm
        if len(tokens) > 1 and end - start == 1 and not is_hidden:  # the words of "pls," too
            for (first, last), answer in example.answers.items():
                word = example.tokens[first][0]
                if example.origins[first] == start and last - first == 1 and word.isalpha():
                    yield fold(word), word, answer


def annotated_terms(
    posts: list[Post], outputs: list[list[str]], language: Language, case_sensitive: bool
) -> Readings:
    """The terms that the gold changes, and those that it leaves though the base would not.

    ``outputs`` has what the base makes of each post.
    """
    uses: dict[str, Counter[str | None]] = defaultdict(Counter)
    sources: dict[str, set[str]] = defaultdict(set)
    spellings: dict[str, set[str]] = defaultdict(set)
    wrongly, joint = Counter[str](), word_joint(posts)
    for post, output in zip(posts, outputs, strict=True):
        for term, written, norm in _edits(post, language, joint):
            is_left = norm == written or (not case_sensitive and fold(norm) == fold(written))
            if fold(norm) != fold(written) or is_left or written.islower():
                uses[term][None if is_left else _as_stored(written, norm)] += 1
            spellings[term].add(written)
            sources[term].add(fold(" ".join(post.raw)))
        for raw, norm, own in zip(post.raw, post.norms, output, strict=True):
            if fold(own) != fold(raw):
                wrongly[fold(raw)] += 1 if fold(norm) == fold(raw) else -1
    # A phrase is also used wherever its tokens stand together and are no one edit.
    for post in posts:
        starts = {start for start, end in edit_groups(post.raw, post.norms) if end - start > 1}
        for start in set(range(len(post.raw) - 1)) - starts:
            for size in (2, 3):
                if (phrase := SPAN.join(map(fold, post.raw[start : start + size]))) in uses:
                    uses[phrase][None] += len(post.raw) >= start + size and bool(post.norms[start])
    found = {}
    for term, counts in uses.items():
        if not counts.total():
            continue
        reading, count = counts.most_common(1)[0]
        # A word as common as "no" is likely to be meant as it stands, whatever a few uses say.
        doubt = _LEAST_DOUBT + min(1, _DOUBT * general_frequencies([term], language.lexicon)[0])
        is_known = language.lexicon.facts(term).noisy or len(sources[term]) >= MIN_POSTS
        is_spared = wrongly[term] > 0 or (term not in language.lexicon and SPAN not in term)
        is_left = set(counts) == {None}
        if reading == "" or (reading is None and SPAN in term):  # no word is ever deleted
            continue
        if not is_left or (is_spared and is_known and term[0].isalnum()):
            is_usual = language.lexicon.facts(term).frequency > USUAL
            if is_usual and len(term) > 1 and spellings[term] == {term.upper()}:  # IT is not it
                term, doubt = term.upper(), _LEAST_DOUBT
            found[term] = reading, round(count / (counts.total() + doubt), 3)
    return found


def joints(posts: list[Post], readings: Readings) -> dict[str, str]:
    """What the gold mostly makes of each mark between two words, if it does not leave it."""
    outcomes: dict[str, dict[str, str]] = defaultdict(dict)
    for post in posts:
        for raw, norm in zip(map(fold, post.raw), map(fold, post.norms), strict=True):
            if match := _TWO_WORDS.fullmatch(raw):
                mark = match[1]
                forms = f" {mark} ", f" {readings.get(mark, (mark, 0))[0]} ", mark
                outcomes[mark][raw] = next((form for form in forms if form in norm), mark)
    found = {}
    for mark, own in outcomes.items():
        joint, count = Counter(own.values()).most_common(1)[0]
        if joint != mark and count >= max(_MIN_JOINED, 2 * len(own) / 3):
            found[mark] = joint
    return found


def listed_terms(pairs: Mapping[str, str], language: Language) -> Readings:
    """Of a glossary. A word that is its own reading is to be left."""
    found: Readings = {}
    for form, reading in pairs.items():
        is_left = fold(reading) == fold(form) and (reading == form or not form.islower())
        if (is_private(form) and not is_glued_shorthand(form)) or is_private(reading):
            if is_left:  # as it is anyway
                continue
            raise InputError(
                f"the glossary has {form!r} for {reading!r}, and a model stores no link, path, "
                "code or long number: take it out, and give it to --replace"
            )
        term = SPAN.join(map(fold_marks, language.profile.tokenizer.split(form)))
        found[term] = None if is_left else reading, 0.99
    return found


def inflected(terms: Readings, language: Language) -> Readings:
    """The plurals and possessives of some terms, unless they are words of their own."""
    lexicon, plurals, found = language.lexicon, load_profile(language.code).plurals, {}
    plurals = language.profile.plurals or plurals
    for term, (reading, share) in terms.items() if plurals else ():
        if len(term) < 2 or not term[-1].isalpha() or (reading and not reading[-1].isalpha()):
            continue
        head, space, last = (reading or "").rpartition(" ")
        forms = [last.removesuffix(end) + new for end, new in plurals if last.endswith(end)]
        plural = max(forms, key=lambda form: lexicon.facts(fold(form)).frequency, default=last)
        is_countable = lexicon.facts(fold(plural)).standard or fold(last) not in lexicon
        for end, new in plurals if is_countable else ():
            form = term.removesuffix(end) + new
            own = lexicon.facts(fold(form)) if term.islower() else UNKNOWN
            is_word = own.standard and own.frequency > lexicon.facts(term).frequency - (
                term not in lexicon
            )
            if term.endswith(end) and not is_word and (new != "es" or term[-1] in "sxzh"):
                found[form] = reading and head + space + plural, share
        if not lexicon.facts(term + _POSSESSIVE).standard or term in lexicon:
            found[term + _POSSESSIVE] = reading and reading + _POSSESSIVE, share
    return found


def commoner_neighbours(counts: Mapping[str, int], words: Iterable[str]) -> dict[str, str]:
    """For each of some words, one in the same text of which it may be a slip."""
    index, found = defaultdict(list), {}
    for word in (word for word, count in counts.items() if count >= MIN_POSTS):
        for key in near_keys(word):
            index[key].append(word)
    for word in words:
        near = {other for key in near_keys(word) for other in index.get(key, ())}
        near = {o for o in near if OSA.distance(word, o) == 1 and word[:-1] != o != word + "s"} | {
            o for o in near if word[:-1] == o and word[-1] != "s"
        }
        other = max(sorted(near), key=counts.__getitem__, default="")
        if other and counts[other] >= _COMMONER * counts.get(word, 1):
            found[word] = other
    return found


def jargon(counts: Mapping[str, int], base: Model) -> set[str]:
    """The words of a text that the base lacks, and that it knows as no shorthand or misspelling.

    ``counts`` has the number of different posts that each word is in.
    """
    lexicon, annotation = base.language.lexicon, base.annotation
    return {
        word
        for word, count in counts.items()
        if count >= MIN_POSTS
        and word not in lexicon
        and word not in annotation.glossary.counts
        and not annotation.is_changed(word)
        and not annotation.misspellings.trust(word)
    }


def clipping(readings: Readings) -> float:
    """The share of the terms that are their readings less some letters. Few terms say little."""
    edits = [
        (fold(term), fold(new)) for term, (new, _) in readings.items() if new and term.isalpha()
    ]
    clipped = sum(len(new) > len(term) + 1 and is_subsequence(term, new) for term, new in edits)
    return clipped / (len(edits) + _FEW_TERMS)
