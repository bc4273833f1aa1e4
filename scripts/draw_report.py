"""Draw docs/report.png, the README's picture of an evaluation report. It needs Chromium."""

import os
import tempfile
from pathlib import Path

from browser import open_page

import monoise_py

# Made-up posts, model-labelled: raw>norm>category.
POSTS = [
    "thx>thanks>shortening-other for the ride , c>see>other-transformation you soon",
    "im>i'm>missing-apostrophe soooo>so>repetition tired of waitin>waiting>regular-transformation",
    "ppl>people>shortening-vowels dont>don't>missing-apostrophe read teh>the>typo manual",
    "we r>are>other-transformation off to the libary>library>spelling-error",
    "that cake was yummmy>yummy>repetition , defo>definitely>slang making it agian>again>typo",
    "my bro>brother>shortening-end says its>it's>missing-apostrophe too cold",
    "new pics>pictures>shortening-end r>are>other-transformation up cuz>because>slang you asked",
    "the uni>university>shortening-end cafe is closed bc>because>shortening-other of the snow",
    "i definately>definitely>spelling-error need a brolly>umbrella>slang today",
    "cant>can't>missing-apostrophe find the rmt>remote>shortening-vowels anywhere",
]


def main() -> None:
    picture = Path(__file__).resolve().parent.parent / "docs/report.png"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        tokens = [token for post in POSTS for token in [*post.split(), ""]]
        rows = [
            token.replace(">", "\t") if ">" in token else f"{token}\t{token}" for token in tokens
        ]
        Path("examples.norm").write_text("\n".join(rows), "utf-8")
        Path("report.html").write_text(monoise_py.evaluate("examples.norm").to_html(), "utf-8")
        flags = "--hide-scrollbars", "--window-size=1100,1300", f"--screenshot={picture}"
        open_page(Path("report.html"), *flags)


if __name__ == "__main__":
    main()
