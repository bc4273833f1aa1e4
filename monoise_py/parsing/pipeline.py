"""The spaCy pipeline of a new parser: one network of words in context, a tagger and a parser."""

import spacy
from spacy.language import Language

# A wider or deeper network parses better, and is slower both to train and to run.
WIDTH, DEPTH, PIECES, PARSER_UNITS = 160, 6, 3, 128
# For each attribute of a word, the rows of its hashed embeddings.
_ROWS = {"NORM": 5000, "PREFIX": 1000, "SUFFIX": 2500, "SHAPE": 2500}
_TAG_ROWS = 2500
# A relation that is rarer than once in so many words is not learned, which saves time.
_RAREST_RELATION = 10_000


def blank_pipeline(model: str, words: int, has_vectors: bool, has_tags: bool) -> Language:
    """For a treebank of so many ``words``. ``has_tags`` says that the model's tokenizer tags."""
    tokenizer = {"@tokenizers": "monoise.Words.v1", "model": model}
    nlp = spacy.blank("xx", config={"nlp": {"tokenizer": tokenizer}})
    rows = _ROWS | {"TAG": _TAG_ROWS} if has_tags else _ROWS
    embed = {
        "@architectures": "spacy.MultiHashEmbed.v2",
        "width": WIDTH,
        "attrs": list(rows),
        "rows": list(rows.values()),
        "include_static_vectors": has_vectors,
    }
    encode = {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": WIDTH,
        "depth": DEPTH,
        "window_size": 1,
        "maxout_pieces": PIECES,
    }
    candidates = {"@architectures": "monoise.CandidateEmbed.v1", "embed": embed, "model": model}
    tok2vec = {"@architectures": "spacy.Tok2Vec.v2", "embed": candidates, "encode": encode}
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH}
    tagger = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    parser = {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "state_type": "parser",
        "extra_state_tokens": False,
        "hidden_width": PARSER_UNITS,
        "maxout_pieces": 2,
        "use_upper": True,
        "tok2vec": listener,
    }
    nlp.add_pipe("tok2vec", config={"model": tok2vec})
    nlp.add_pipe("morphologizer", config={"model": tagger})
    least = 1 + words // _RAREST_RELATION
    nlp.add_pipe("parser", config={"model": parser, "min_action_freq": least})
    return nlp
