"""``monoise_py.suggest``: the commonest non-standard words of a text, for its owner to correct."""

import codecs
import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from monoise_py.domain import EVERYDAY
from monoise_py.errors import InputError
from monoise_py.formats.stream import read_posts
from monoise_py.lexicon.full_forms import FullForms, lacks_vowels
from monoise_py.normalizer import Normalizer
from monoise_py.progress import Progress, silent
from monoise_py.storage.lines import PathLike, extension
from monoise_py.storage.output import descriptor, refuse_overwriting, whole_file
from monoise_py.storage.word_lists import TABLE_COLUMNS, as_text
from monoise_py.text.keys import fold
from monoise_py.text.privacy import is_glued_shorthand, is_private
from monoise_py.text.token import Token
from monoise_py.text.tokenizer import Kind

# Past this many different words, the rarer half are forgotten.
MAX_WORDS = 200_000
_CONTEXT = 40  # characters on each side of a word
_ALTERNATIVES, _RARE_AND_SHORT = 3, 4
_GLUE = ("/", "&")


class Suggestion(NamedTuple):
    """``probability`` is that of ``reading``, which is the word itself if the model leaves it."""

    word: str
    reading: str
    count: int  # type: ignore[assignment]
    probability: float
    example: str
    alternatives: list[str]


@dataclass(slots=True)
class _Uses:
    example: str
    count: int = 0
    capitalized: int = 0  # after a word in lower case, as a name is
    small: int = 0
    chances: dict[str, float] = field(default_factory=dict)


def _glued(tokens: list[Token]) -> Iterator[Token]:
    """With shorthand that the tokenizer cuts up, such as ``p/brake``, as one token."""
    place = 0
    while place < len(tokens):
        end, first = place + 1, tokens[place]
        while (
            end + 1 < len(tokens)
            and tokens[end].text in _GLUE
            and tokens[end - 1].end == tokens[end].start == tokens[end + 1].start - 1
        ):
            end += 2
        text = "".join(token.text for token in tokens[place:end])
        if end == place + 1:
            yield first
        elif is_glued_shorthand(text) and len(first.text.partition("/")[0]) < 3:
            yield Token(text, first.start, tokens[end - 1].end, text, 1, None, [])
        place = end


def _count(normalizer: Normalizer, posts: Iterable[Any], jobs: int) -> dict[str, _Uses]:
    uses: dict[str, _Uses] = {}
    for tokens in filter(None, normalizer.pipe(posts, jobs, analyze=True)):
        tokens = list(_glued(tokens)) if isinstance(tokens, list) else []
        for place, token in enumerate(tokens):
            if not any(map(str.isalpha, token.text)) and not token.category:
                continue
            if (word := " ".join(fold(token.text).split())) not in uses:
                uses[word] = _Uses(_around(tokens, place))
            own = uses[word]
            own.count += 1
            own.small += not token.text.istitle() or token.text.isupper()
            own.capitalized += (
                place > 0
                and token.text[1:].islower()
                and token.text.istitle()
                and tokens[place - 1].text.islower()
            )
            for text, probability in token.candidates or [(word, 1.0)]:
                own.chances[fold(text)] = own.chances.get(fold(text), 0) + probability
        if len(uses) > MAX_WORDS:
            uses = dict(sorted(uses.items(), key=lambda pair: -pair[1].count)[: MAX_WORDS // 2])
    return uses


def _around(tokens: list[Token], place: int) -> str:
    own, pieces, end = tokens[place], list[str](), None
    for token in tokens[max(0, place - _CONTEXT // 4) : place + _CONTEXT // 4]:
        if token is own or own.start - _CONTEXT <= token.start <= token.end <= own.end + _CONTEXT:
            pieces += " " * (end not in (None, token.start)), token.text
            end = token.end
    return " ".join("".join(pieces).split())


def suggest(
    posts: Iterable[Any], model: PathLike | Normalizer = "en", *, top: int = 200, jobs: int = 1
) -> list[Suggestion]:
    """The ``top`` commonest non-standard words of some texts, or of lists of tokens."""
    if top < 1:
        raise InputError(f"top is {top}: give 1 or more")
    normalizer = model if isinstance(model, Normalizer) else Normalizer.load(model)
    uses, options, found = _count(normalizer, posts, jobs), normalizer.options, []
    counts = {word: own.count for word, own in uses.items()}
    full_forms = FullForms(counts, normalizer.model.language)
    settled = {*map(fold, options.keep), *(fold(word) for word, _ in options.replace)}
    for word in sorted(uses.keys() - settled, key=lambda word: (-counts[word], word)):
        own = uses[word]
        (reading, chance), *others = sorted(own.chances.items(), key=lambda pair: -pair[1])
        if reading != word or (
            own.capitalized <= own.small and _is_odd(word, full_forms, normalizer)
        ):
            listed = dict.fromkeys([*full_forms.of(word), *(text for text, _ in others)])
            alternatives = [text for text in listed if text not in (word, reading)][:_ALTERNATIVES]
            chance = round(chance / own.count, 2)
            found.append(Suggestion(word, reading, own.count, chance, own.example, alternatives))
            if len(found) == top:
                break
    return found


def _is_odd(word: str, full_forms: FullForms, normalizer: Normalizer) -> bool:
    """Whether a word that the model leaves may yet be shorthand or a misspelling."""
    language, glossary = normalizer.model.language, normalizer.model.annotation.glossary.counts
    if any(word in domain.terms.readings for domain in normalizer.domains):
        return False
    if is_glued_shorthand(word):
        return True
    kinds = {kind for _, kind in language.profile.tokenizer.tokens(word)}
    is_code = sum(map(str.isdigit, word)) > 1 or word[0].isdigit()
    if kinds != {Kind.WORD} or len(word) < 2 or is_code or is_private(word):
        return False
    if word in language.lexicon:
        is_rare = language.lexicon.facts(word).frequency < EVERYDAY and len(word) < _RARE_AND_SHORT
        is_odd = is_rare or (word.isascii() and lacks_vowels(word))
        return any(full_forms.of(word)) or (is_odd and full_forms.may_be_short(word))
    if list(glossary.get(word, ())) == [word]:  # known slang, unless this text clips a word so
        return any(other.startswith(word) for other in full_forms.of(word))
    return not all(part in language.lexicon for part in language.host(word).split("-"))


def as_table(rows: Sequence[Suggestion], delimiter: str = "\t") -> str:
    """For a spreadsheet, in which the text stays text."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter, lineterminator="\n")
    writer.writerow(TABLE_COLUMNS)
    for word, reading, count, probability, example, others in rows:
        texts = map(as_text, (word, reading, example, " | ".join(others)))
        writer.writerow([next(texts), next(texts), count, f"{probability:.2f}", *texts])
    return buffer.getvalue()


def write_suggestions(
    normalizer: Normalizer,
    inputs: Sequence[PathLike],
    output: PathLike,
    *,
    kept: Sequence[PathLike | None],
    source: str | None,
    columns: Sequence[str],
    top: int,
    jobs: int,
    encoding: str,
    progress: Progress = silent,
) -> None:
    """``kept`` has the run's other files. A table that exists may hold corrections, so it stays."""
    refuse_overwriting([*inputs, *kept], output)
    is_file = descriptor(output) is None
    if is_file and os.path.isfile(output) and os.path.getsize(output):
        raise InputError(f"{output} exists, and may hold your corrections: name another file")
    is_spaced = bool(normalizer.model.language.profile.tokenizer.joint)
    with whole_file(output) as stream:
        posts = progress(read_posts(inputs, source, columns, encoding, is_spaced), "Reading")
        rows = suggest(posts, normalizer, top=top, jobs=jobs)
        table = as_table(rows, "," if extension(output) == "csv" else "\t")
        # Without a byte-order mark, a spreadsheet takes UTF-8 for the system's own encoding.
        is_marked = is_file and not table.isascii() and codecs.lookup(encoding).name == "utf-8"
        stream.write(table.encode("utf-8-sig" if is_marked else encoding, "replace"))
