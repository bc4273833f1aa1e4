"""What a model knows of words besides its own gold: related gold, a glossary and misspellings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from rapidfuzz.distance import OSA

from monoise_py.candidates.annotation import SPAN, Annotation
from monoise_py.candidates.rewrite_learning import learn_rewrites
from monoise_py.lexicon.glossary import Glossary
from monoise_py.lexicon.misspellings import Listed, Misspellings
from monoise_py.lexicon.words import FREQUENCY_STEPS, Lexicon
from monoise_py.text.keys import hashed
from monoise_py.text.privacy import is_private
from monoise_py.training.examples import Example, Source
from monoise_py.training.redaction import rare_words

# While the rankers learn, they are not shown this percentage of the listed misspellings. So they
# meet unlisted ones, as they will in use.
HIDDEN = 45
_NEVER_HIDDEN = 4.5 * FREQUENCY_STEPS  # any glossary would have a form that is so common in posts
RARER = 1.0  # powers of ten, for a word in use to count as a misspelling of another
# So many listed misspellings teach the character rewrites. More make their tables larger.
_FOR_REWRITES, _WORDS_PER_USE = 30_000, 2500


def _is_shown(word: str) -> bool:
    return hashed(word) % 100 >= HIDDEN


def learn_annotation(examples: Iterable[Example], lexicon: Lexicon | None) -> Annotation:
    """From those that are gold."""
    examples = [example for example in examples if example.source is Source.GOLD]
    rare = rare_words(examples, lexicon)
    return Annotation.learn(
        (word, gold)
        for example in examples
        for word, gold in example.pairs()
        if not (word in rare or is_private(word) or is_private(gold))
    )


def list_misspellings(pairs: Iterable[tuple[str, str, int]], lexicon: Lexicon) -> Listed:
    """From folded misspellings, their words and the trust in the list that has them.

    A word in use is no misspelling, unless it is far rarer than the one it is listed for.
    """
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for wrong, word, trust in pairs:
        own, other = lexicon.facts(wrong), lexicon.facts(word)
        is_wrong = not own.standard or (own.frequency + RARER < other.frequency and not own.is_name)
        is_near = OSA.distance(wrong, word) <= 1 + len(word) / 3
        if is_wrong and is_near and other.standard and wrong.replace("'", "").isalpha():
            votes[wrong][word] += trust
    return {
        wrong: max(own.items(), key=lambda vote: (vote[1], lexicon.facts(vote[0]).frequency))
        for wrong, own in sorted(votes.items())
    }


@dataclass
class Evidence:
    related: Annotation = field(default_factory=lambda: Annotation({}))
    glossary: Glossary = field(default_factory=lambda: Glossary({}, {}))
    listed: Listed = field(default_factory=dict)
    # Without gold, it is from hidden forms of the glossary that the rankers learn real noise.
    hides_glossary: bool = False

    @cached_property
    def openers(self) -> set[str]:
        """The first tokens of the glossary's phrases."""
        return {form.partition(SPAN)[0] for form in self.glossary.readings if SPAN in form}

    @cached_property
    def _shown(self) -> Listed:
        return {wrong: own for wrong, own in self.listed.items() if _is_shown(wrong)}

    @cached_property
    def _for_rewrites(self) -> dict[str, dict[str, int]]:
        taught = sorted(self._shown, key=lambda wrong: hashed(wrong) / self.listed[wrong][1])
        return {wrong: {self.listed[wrong][0]: 1} for wrong in taught[:_FOR_REWRITES]}

    def _glossary(self, lexicon: Lexicon, is_final: bool) -> Annotation:
        readings = self.glossary.readings
        if is_final or not self.hides_glossary:
            return Annotation(readings)
        return Annotation(
            {
                form: own
                for form, own in readings.items()
                if _is_shown(form) or lexicon.facts(form).noisy >= _NEVER_HIDDEN or len(own) > 1
            }
        )

    def annotation(self, examples: list[Example], lexicon: Lexicon, is_final: bool) -> Annotation:
        """All that is known, given these examples."""
        annotation, listed = learn_annotation(examples, lexicon), self.listed
        others = (
            replace(own, source=Source.GOLD) for own in examples if own.source is Source.OTHER
        )
        related = learn_annotation(others, lexicon)
        # That other corpora leave a standard word says nothing that the lexicon does not.
        telling = {
            w: c for w, c in related.counts.items() if related.is_changed(w) or w not in lexicon
        }
        annotation.related = Annotation(self.related.counts | telling)
        annotation.glossary = self._glossary(lexicon, is_final)
        annotation.misspellings = Misspellings.of(listed if is_final else self._shown, lexicon)
        least = max(1, len(self._for_rewrites) / _WORDS_PER_USE)
        annotation.rewrites = learn_rewrites(self._for_rewrites | annotation.pooled, least)
        return annotation
