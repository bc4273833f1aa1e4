"""Non-standard forms of a language's noisy text, to be labelled. Each comes with some of its uses.

    python scripts/list_forms.py DATA MODEL COUNT   # the commonest, for the glossary
    python scripts/list_forms.py DATA MODEL         # the rest in the held-out posts, for labels/

A common form is listed if no dictionary has it, or if it is far commoner in posts than in edited
text. Its weight is the sum, over the corpora, of the square root of its frequency there, so that no
one corpus's nicknames lead. The frequency lists count as one more corpus.
"""

import html
import sys
from collections import Counter, defaultdict
from pathlib import Path

from sources import text_files

from monoise_py.lexicon.glossary import load_glossary
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import FREQUENCY_STEPS, Facts
from monoise_py.model import Model
from monoise_py.storage.lines import Lines
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import Kind
from monoise_py.training.redaction import redacted_line
from monoise_py.training.train import Text, held_out_lines

USES, REACH = 2, 3


def is_candidate(word: str, facts: Facts) -> bool:
    lead = (facts.noisy - facts.clean) / FREQUENCY_STEPS
    if facts.standard == 2:  # dictionaries list most short strings as abbreviations
        return lead >= (0.5 if len(word) <= 4 else 1.25)
    return not facts.standard or lead >= 0.5


def held_out(data: Path, name: str, language: Language) -> None:
    glossary, seen = load_glossary(language.code).readings, set()
    tokenizer = language.profile.tokenizer
    for line in held_out_lines(Text(text_files(data, name, "noisy")), 0):
        words = tokenizer.split(redacted_line(html.unescape(line)))
        for place, word in enumerate(map(fold, words)):
            is_new = word not in seen and word not in glossary and word not in language.lexicon
            if is_new and tokenizer.tokens(word)[0][1] is Kind.WORD:
                seen.add(word)
                print(word, " ".join(words[max(0, place - REACH) : place + REACH + 1]), sep="\t")


def commonest(data: Path, name: str, language: Language, count: int) -> None:
    tokenizer, weights, uses = language.profile.tokenizer, Counter(), defaultdict(list)
    for path in sorted((data / "text" / name).glob("noisy.*")):
        chunks, seen = Counter(), {}
        for line in Lines(path):
            own = tokenizer.chunks(html.unescape(line))[0]
            chunks.update(set(own))
            for place, chunk in enumerate(own):
                if chunks[chunk] <= 2:
                    seen[chunk] = own[max(0, place - REACH) : place + REACH + 1]
        words, total = Counter(), chunks.total()
        for chunk, times in chunks.most_common():
            for text, kind in tokenizer.tokens(chunk):
                if kind is Kind.WORD:
                    if fold(text) not in words:
                        uses[fold(text)].append((times / total, " ".join(seen[chunk])[:70]))
                    words[fold(text)] += times
        weights.update({word: ((times - 0.8) / total) ** 0.5 for word, times in words.items()})
    lexicon, facts = language.lexicon, language.lexicon.facts
    for word in lexicon.ranked(lexicon.column("listed") * (lexicon.column("standard") == 0), count):
        if facts(word).foreign < facts(word).listed and not facts(word).is_name:
            weights[word] += 10 ** ((facts(word).listed / FREQUENCY_STEPS - 9) / 2)
    forms = [word for word, _ in weights.most_common() if is_candidate(word, facts(word))]
    for word in forms[:count]:
        print(word, *(text for _, text in sorted(uses[word], reverse=True)[:USES]), sep="\t")


if __name__ == "__main__":
    inputs = Path(sys.argv[1]), sys.argv[2], Model.load(sys.argv[2]).language
    if sys.argv[3:]:
        commonest(*inputs, int(sys.argv[3]))
    else:
        held_out(*inputs)
