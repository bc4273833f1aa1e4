"""Rebuild monoise_py/text/emotions.json from the data folder's emoji scores and kaomoji lists.

python scripts/build_emotions.py DATA
"""

import csv
import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline

from monoise_py.editing.emotions import EMOTIONS, TABLE, face_parts, name_parts

# The lists' own tags, as Plutchik's emotions. This mapping is model-labelled.
TAGS = {
    "joy": "SMILE happy laugh dance excited wink fun music",
    "trust": "love kiss hug",
    "sadness": "SADNESS sad cry hurt sorry",
    "anger": "DISPLEASURE angry",
    "fear": "SWEAT scared worried",
    "surprise": "SURPRISE surprised confused",
    "disgust": "whatever",
}
# Words of Unicode names that the 150 scored emoji have too seldom. These are model-labelled too.
NAME_WORDS = {
    "anger": "angry pouting symbols anger middle steam",
    "disgust": "nauseated vomiting rolling unamused poo eyebrow palm",
    "fear": "fearful screaming anxious cold grimacing worried",
    "joy": "smiling grinning laughing party smile heart hearts",
    "sadness": "crying frowning pleading disappointed broken wilted tear pensive bandage",
    "surprise": "astonished exploding shocked hushed exclamation",
    "trust": "handshake hugging shield",
    "anticipation": "thinking hourglass crossed monocle",
}


def fit(
    items: list[str], labels: list[str], parts: Callable[[str], list[str]], min_count: int
) -> dict[str, list[float]]:
    model = make_pipeline(
        CountVectorizer(analyzer=parts, min_df=min_count), LogisticRegression(C=3, max_iter=500)
    )
    accuracy = cross_val_score(
        model, items, labels, cv=KFold(5, shuffle=True, random_state=0)
    ).mean()
    commonest = max(map(labels.count, labels)) / len(labels)
    print(
        f"{len(items)} examples: cross-validated accuracy {accuracy:.0%}, commonest label "
        f"{commonest:.0%}"
    )
    vectorizer, classifier = model.fit(items, labels)
    weights = np.zeros((1 + classifier.coef_.shape[1], len(EMOTIONS)))
    weights[0] = -99
    columns = [EMOTIONS.index(label) for label in classifier.classes_]
    weights[:, columns] = np.vstack([classifier.intercept_, classifier.coef_.T])
    return dict(
        zip(["", *vectorizer.get_feature_names_out()], weights.round(2).tolist(), strict=True)
    )


def main(folder: Path) -> None:
    with open(folder / "emotag1200.csv", encoding="utf-8") as file:
        emoji = {
            row["emoji"][0]: max(EMOTIONS, key=lambda e: float(row[e]))
            for row in csv.DictReader(file)
        }
    emotion_of = {tag: emotion for emotion, tags in TAGS.items() for tag in tags.split()}
    faces = {}
    for name in ("splatmoji", "mozc", "mozc_categorized"):
        for face, *fields in (
            line.split("\t")
            for line in (folder / f"kaomoji.{name}.tsv").read_text("utf-8").split("\n")
        ):
            tags = " ".join(fields).replace(",", " ").split()
            if face and (found := [emotion_of[tag] for tag in tags if tag in emotion_of]):
                faces[face] = found[0]
    names = fit(list(emoji), list(emoji.values()), name_parts, 1)
    for emotion, words in NAME_WORDS.items():
        for word in words.split():
            names.setdefault(word[:5], [0.0] * len(EMOTIONS))[EMOTIONS.index(emotion)] += 4
    table = {
        "emoji": emoji,
        "names": names,
        "faces": fit(list(faces), list(faces.values()), face_parts, 3),
    }
    TABLE.write_text(json.dumps(table, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "emotion")
