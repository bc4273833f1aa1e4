"""Train a small UDPipe tagger and parser for ``monoise impact --parser``.

python scripts/train_parser.py en-ewt.train.conllu.xz english.udpipe
"""

import sys
from pathlib import Path

from ufal import udpipe

from monoise_py.storage.lines import Lines

# Minutes rather than hours, at a few points of LAS.
TAGGER = (
    "iterations=3;use_lemma=0;provide_lemma=0;use_feats=0;provide_feats=0;guesser_suffix_rules=6"
)
PARSER = (
    "iterations=4;hidden_layer=100;structured_interval=0;embedding_feats=0;"
    "embedding_xpostag=20;transition_system=projective;transition_oracle=static"
)


def main(treebank: str, output: str) -> None:
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText("".join(Lines(treebank)))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    error = udpipe.ProcessingError()
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), "none", TAGGER, PARSER, error
    )
    if error.occurred():
        sys.exit(error.message)
    Path(output).write_bytes(model)


if __name__ == "__main__":
    main(*sys.argv[1:])
