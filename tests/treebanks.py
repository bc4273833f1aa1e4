"""Made-up treebanks. A word is ``form/UPOS/head/relation``, after ``+`` if no space follows."""

import random

ENGLISH = [
    "{Pronoun}/PRON/2/nsubj {verb}/VERB/0/root the/DET/4/det +{noun}/NOUN/2/obj ./PUNCT/2/punct",
    "{Pronoun}/PRON/4/nsubj +do/AUX/4/aux n't/PART/4/advmod {verb}/VERB/0/root "
    "+people/NOUN/4/obj ./PUNCT/4/punct",
    "People/NOUN/3/nsubj are/AUX/3/cop +{adjective}/ADJ/0/root !/PUNCT/3/punct",
    "+You/PRON/3/nsubj 're/AUX/3/cop +{adjective}/ADJ/0/root ./PUNCT/3/punct",
    "{Pronoun}/PRON/2/nsubj {verb}/VERB/0/root +{noun}/NOUN/5/nmod:poss 's/PART/3/case "
    "{noun}/NOUN/2/obj +tomorrow/NOUN/2/obl ./PUNCT/2/punct",
    "{Pronoun}/PRON/2/nsubj {verb}/VERB/0/root you/PRON/2/obj with/ADP/5/case "
    "+{name}/PROPN/2/obl ./PUNCT/2/punct",
    "{name}/PROPN/3/nsubj is/AUX/3/cop +{adjective}/ADJ/0/root ./PUNCT/3/punct",
]
JAPANESE = [
    "+{物}/NOUN/3/obj +を/ADP/1/case +{動}/VERB/0/root +。/PUNCT/3/punct",
    "+私/PRON/5/nsubj +は/ADP/1/case +{物}/NOUN/5/obj +を/ADP/3/case +{動}/VERB/0/root "
    "+。/PUNCT/5/punct",
]
WORDS = {
    "Pronoun": ["I", "You", "We", "They"],
    "verb": ["see", "know", "like", "need", "love", "find"],
    "noun": ["dog", "movie", "teacher", "picture", "friend", "house"],
    "adjective": ["great", "annoying", "late", "happy", "funny"],
    "name": ["Ann", "Peter", "Maria", "John"],
    "物": ["本", "映画", "写真", "猫"],
    "動": ["見る", "買う", "探す"],
}


def sentence(words):
    rows = []
    for number, word in enumerate(words.split(), 1):
        form, tag, head, relation, *norm = word.removeprefix("+").split("/")
        misc = [f"Norm={own}" for own in norm] + ["SpaceAfter=No"] * word.startswith("+")
        rows.append(
            f"{number}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t{'|'.join(misc) or '_'}"
        )
    return "\n".join(rows) + "\n\n"


def treebank(templates, size):
    chance = random.Random(0)
    return "".join(
        sentence(template.format(**{name: chance.choice(own) for name, own in WORDS.items()}))
        for template in templates * (size // len(templates))
    )
