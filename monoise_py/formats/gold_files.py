"""Reading gold data and predictions: MultiLexNorm's columns, or CoNLL-U."""

from monoise_py.errors import InputError
from monoise_py.formats import conllu, norm
from monoise_py.storage.lines import Lines, PathLike, extension
from monoise_py.text.gold import Post


def read_gold(path: PathLike, encoding: str = "utf-8") -> list[Post]:
    lines = Lines(path, encoding)
    posts = list((conllu if extension(path) == "conllu" else norm).read_posts(lines))
    if not posts:
        raise InputError(f"{lines.name} holds no tokens")
    if not any(any(post.norms) for post in posts):
        raise lines.error(
            "no token has a normalization: write raw, a tab, and its form", posts[0].lines[0]
        )
    return posts
