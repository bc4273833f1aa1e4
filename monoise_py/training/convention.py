"""Gold data under our own convention: write what an editor would, and spell out shorthand.

Corpora disagree with it and with each other. Where the glossary knows better, it overrules them.
Where a corpus may simply have overlooked a word, the word gets no answer.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from rapidfuzz.distance import OSA

from monoise_py.candidates.annotation import SPAN
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.misspellings import TRUSTED
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.casing import case_of, in_case
from monoise_py.text.keys import fold
from monoise_py.training.evidence import Evidence
from monoise_py.training.examples import MAX_SPAN, Example, Source

# A corpus that changes a word this much less often than it should does not attend to that word.
# For a word that is wrong in most of its uses, half as often is too seldom.
_CARELESS, _MOSTLY = 5, 0.6


def _overlooked(examples: Sequence[Example], language: Language, evidence: Evidence) -> set[str]:
    """The ambiguous words that a corpus leaves far too often."""
    uses, changes, found = Counter[str](), Counter[str](), set()
    for word, gold in (pair for example in examples for pair in example.pairs()):
        uses[word] += 1
        changes[word] += word != gold
    confusions = language.confusions
    for word, count in uses.items():
        if readings := evidence.glossary.readings.get(word):
            expected = count * (1 - readings.get(word, 0) / 100)
            is_notable = 2 * expected > count
        else:
            expected = count * (1 - confusions.get(word, {word: 1}).get(word, 0))
            is_notable = expected >= 2
        is_mostly_wrong = expected > _MOSTLY * count
        if is_notable and (2 if is_mostly_wrong else _CARELESS) * changes[word] < expected:
            found.add(word)
    return found


def _answer(
    word: str, gold: str, overlooked: set[str], lexicon: Lexicon, evidence: Evidence
) -> str | None:
    if readings := evidence.glossary.readings.get(word):
        if len(readings) == 1:
            return next(iter(readings))
        if gold not in readings:
            return None
    elif word == gold and word not in lexicon and evidence.listed.get(word, ("", 0))[1] >= TRUSTED:
        return evidence.listed[word][0]
    elif word.isdigit() or (len(word) > 1 and word in lexicon and OSA.distance(word, gold) > 2):
        return gold if word == gold else None  # no slip, so a matter of the corpus's style
    return None if word == gold and word in overlooked else gold


def overruled(
    examples: Sequence[Example], source: Source, language: Language, evidence: Evidence
) -> Iterator[Example]:
    """The examples of one corpus."""
    overlooked = _overlooked(examples, language, evidence)
    for example in examples:
        answers = {}
        for (start, end), gold in example.answers.items():
            word, written = example.key(start, end), example.tokens[start][0]
            answer = _answer(word, fold(gold), overlooked, language.lexicon, evidence)
            may_be_name = gold == written != written.lower() and start > 0
            # Where the gold cuts a word that the tokenizer does not, the first piece is right.
            if answer == fold(gold) or answer == example.key(start, end + 1).replace(SPAN, ""):
                answers[start, end] = gold
            elif answer is not None and not may_be_name:
                answers[start, end] = in_case(answer, case_of(gold))
        example = replace(example, answers=answers, source=source, as_annotated=False)
        yield with_phrases(example, evidence)


def with_phrases(example: Example, evidence: Evidence) -> Example:
    """With an answer for each phrase of the glossary that has one reading, and for no other."""
    size = len(example.tokens)
    for start in range(size) if evidence.openers else ():
        for end in range(start + 2, min(size, start + MAX_SPAN) + 1):
            if example.key(start, start + 1) not in evidence.openers:
                break
            readings = evidence.glossary.readings.get(example.key(start, end))
            if readings and (start, end) not in example.answers:
                for span in [own for own in example.answers if own[0] < end and start < own[1]]:
                    del example.answers[span]
                if len(readings) == 1:
                    example.answers[start, end] = next(iter(readings))
                else:
                    example.has_all_merges = False
    return example


def labelled_post(
    example: Example,
    labels: Mapping[str, str] | None,
    unclear: Container[str],
    language: Language,
    evidence: Evidence,
) -> Example:
    """A raw post, with an answer for each word that needs no context.

    ``labels`` has every other non-standard word that is to change, with "" if it is unclear how.
    ``unclear`` has the standard words that may be meant for others.
    """
    answers = {}
    for (start, end), written in example.answers.items():
        word, answer = fold(written), ""
        if readings := evidence.glossary.readings.get(word):
            answer = next(iter(readings)) if len(readings) == 1 else ""
        elif word in language.lexicon or not any(map(str.isalpha, word)):
            answer = "" if word in unclear else word
        elif labels is not None:
            answer = labels.get(word, word)
        if answer:
            answers[start, end] = written if answer == word else in_case(answer, case_of(written))
    return with_phrases(replace(example, answers=answers, has_all_merges=False), evidence)


def trusting_edited_text(example: Example, lexicon: Lexicon, evidence: Evidence) -> Example:
    """Without answers for the shorthand and misspellings that edited text has too."""

    def is_sound(place: int, gold: str) -> bool:
        word = fold(gold)
        is_wrong = word not in evidence.glossary.readings.get(word, [word]) or (
            word in evidence.listed and word not in lexicon
        )
        return not is_wrong or (place > 0 and not gold.islower())

    answers = {span: gold for span, gold in example.answers.items() if is_sound(span[0], gold)}
    return with_phrases(replace(example, answers=answers), evidence)
