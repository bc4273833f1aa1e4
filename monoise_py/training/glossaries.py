"""A glossary as a model meets it: in its tokens, and in both languages of a mixed text."""

from monoise_py.candidates.annotation import SPAN
from monoise_py.lexicon.glossary import Glossary, load_glossary
from monoise_py.lexicon.language import Language
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import EDITABLE, Tokenizer
from monoise_py.training.examples import MAX_SPAN


def in_tokens(glossary: Glossary, tokenizer: Tokenizer) -> Glossary:
    """A form that the tokenizer cuts up is listed as a span too, unless it is to be left."""
    readings = {}
    for form, own in glossary.readings.items():
        tokens = [t for chunk in tokenizer.chunks(form)[0] for t in tokenizer.tokens(chunk)]
        if " " not in form:
            readings[form] = own
        is_editable = all(kind in EDITABLE for _, kind in tokens)
        if 1 < len(tokens) <= MAX_SPAN and is_editable and set(own) != {form}:
            span, apart = (
                SPAN.join(fold(text) for text, _ in tokens),
                " ".join(t for t, _ in tokens),
            )
            readings[span] = {span if text in (form, apart) else text: n for text, n in own.items()}
    return Glossary(readings, glossary.categories)


def language_glossary(language: Language, spells_laughter: bool = False) -> Glossary:
    """The package's own. Of two mixed languages, each keeps the forms that are commoner in it."""
    first, *others = (load_glossary(code, spells_laughter) for code in language.code.split("+"))
    facts = language.lexicon.facts
    for second in others:
        own = {w: r for w, r in first.readings.items() if facts(w).foreign <= facts(w).listed}
        theirs = {
            form: readings
            for form, readings in second.readings.items()
            if form not in first.readings and facts(form).foreign > facts(form).listed
        }
        first = Glossary(theirs | own, {})
    return in_tokens(first, language.profile.tokenizer)
