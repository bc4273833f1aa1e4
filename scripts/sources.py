"""What each bundled model is built from, inside a data folder laid out as docs/models.md says."""

import lzma
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

MULTILEXNORM = ("da", "de", "en", "es", "hr", "iden", "it", "nl", "sl", "sr", "tr", "trde")
HUNSPELL = Path("/usr/share/hunspell")


@dataclass(frozen=True)
class Recipe:
    lang: str
    labelled_by: str
    terms: str
    case_sensitive: bool = False
    text: tuple[str, ...] = ()  # folders of text/, by default the language's own
    dictionaries: tuple[str, ...] = ()
    shares: str = ""  # the model whose language resources it uses
    related: tuple[str, ...] = ()  # the sets whose training splits are evidence too
    first_word_only: bool = False  # of a split, the gold has lost the other words
    corpora: tuple[str, ...] = ()  # more gold of the language, as keys of CORPORA
    misspellings: tuple[str, ...] = ()  # as keys of MISSPELLINGS
    spells_laughter: bool = False
    without: tuple[str, ...] = ()  # generators that do not earn their time
    least_shortened: float = 0  # for a gold that leaves shorthand, and so gives no examples of it
    has_gold: bool = True  # to train on


SA, UNSTATED = "CC BY-SA", "no terms stated"
CORPORA = {
    "en-sms": "Singapore SMS, from GitHub neelpy/SMS-Text-Normalization-HMM-MEMM, labelled by "
    "people whom the source does not name: MIT (the copy's licence)",
    "en-ewt": "UD English-EWT's corrected forms, labelled by its annotators: CC BY-SA 4.0",
}
# Each list of pairs/, with the trust in it and its credit.
MISSPELLINGS = {
    "en.codespell": (3, "codespell's dictionary: CC BY-SA 3.0"),
    "en.toefl_spell": (3, "TOEFL-Spell, labelled by Flor, Fried and Rozovskaya 2019: CC BY-SA 4.0"),
    "en.norvig_birkbeck": (2, f"Norvig's list, from Mitton's and Wikipedia's: {UNSTATED}"),
    "en.utdallas": (1, "Liu et al. 2011, labelled by crowd workers: GPL-3.0"),
    "en.han2012": (1, "Han, Cook and Baldwin 2012, mined from tweets: CC BY 3.0"),
}
_FOR_LATIN = ("sound", "run-together", "accents", "abbreviated", "slip")
_ENGLISH = {
    "without": ("rules", "accents", "abbreviated", "slip"),
    "corpora": ("en-sms", "en-ewt"),
    "misspellings": tuple(MISSPELLINGS),
}
RECIPES = {
    "da": Recipe("da", "Plank et al. 2020", SA, True, dictionaries=("aspell:da",)),
    "de": Recipe(
        "de", "Sidarenka et al. 2013", SA, True, dictionaries=("aspell:de",), related=("trde",)
    ),
    "en": Recipe(
        "en",
        "Baldwin et al. 2015, revised for MultiLexNorm; categories by van der Goot, van Noord "
        "and van Noord 2018 and Reijngoud 2019",
        "CC BY-SA and Twitter's terms",
        dictionaries=("aspell:en_US", "aspell:en_GB"),
        **_ENGLISH,
    ),
    "en-expand": Recipe(
        "en",
        "Baldwin et al. 2015 (LexNorm2015); categories by van der Goot, van Noord and van Noord "
        "2018 and Reijngoud 2019",
        "Twitter's and the shared task's terms",
        shares="en",
        spells_laughter=True,
        **_ENGLISH,
    ),
    "es": Recipe(
        "es", "Alegria et al. 2013", SA, dictionaries=("aspell:es",), least_shortened=0.25
    ),
    "fr": Recipe("fr", "", "", dictionaries=("aspell:fr",), has_gold=False),
    "gsw": Recipe("gsw", "the ArchiMob corpus's authors", "CC BY 4.0", text=("de",), shares="de"),
    "hr": Recipe(
        "hr",
        "Ljubešić et al. 2017",
        SA,
        dictionaries=("aspell:hr",),
        related=("sr",),
        first_word_only=True,
    ),
    "id": Recipe(
        "id",
        "Kurnia and Yulianti 2020",
        UNSTATED,
        dictionaries=("hunspell:id_ID",),
        related=("iden",),
    ),
    "iden": Recipe(
        "id+en",
        "Barik et al. 2019",
        SA,
        text=("id", "en"),
        dictionaries=("hunspell:id_ID",),
        related=("id", "en"),
    ),
    "it": Recipe("it", "van der Goot et al. 2020", SA, True, dictionaries=("aspell:it",)),
    "ja": Recipe(
        "ja", "Tomoyuki, Risa and Naoki (MultiLexNorm 2026)", UNSTATED, True, without=_FOR_LATIN
    ),
    "nl": Recipe("nl", "Schuur 2020", SA, True, dictionaries=("aspell:nl",)),
    "pt": Recipe(
        "pt",
        "the authors of UD Portuguese-DANTEStocks",
        "CC BY 4.0",
        dictionaries=("aspell:pt_BR", "aspell:pt_PT"),
    ),
    "sl": Recipe(
        "sl", "Erjavec et al. 2017", SA, dictionaries=("aspell:sl",), first_word_only=True
    ),
    "sr": Recipe(
        "sr",
        "Ljubešić et al. 2017",
        SA,
        dictionaries=("hunspell:sr_Latn_RS",),
        related=("hr",),
        first_word_only=True,
    ),
    "th": Recipe(
        "th",
        "Limkonchotiwat et al.",
        UNSTATED,
        True,
        dictionaries=("hunspell:th_TH",),
        without=_FOR_LATIN[:-1],
    ),
    "tr": Recipe(
        "tr", "Çolakoğlu et al. 2019", SA, True, dictionaries=("hunspell:tr_TR",), related=("trde",)
    ),
    "trde": Recipe(
        "tr+de",
        "van der Goot and Çetinoğlu 2021",
        SA,
        True,
        text=("tr", "de"),
        dictionaries=("hunspell:tr_TR",),
        related=("tr", "de"),
    ),
    "vi": Recipe(
        "vi",
        "Nguyen, Le and Nguyen 2024",
        "CC BY-NC-SA 4.0 (non-commercial)",
        True,
        dictionaries=("hunspell:vi_VN",),
    ),
}

# Novels of the 19th century teach words, but their old spellings are no examples of text to leave.
DATED = "eltec"
# A dictionary with more forms than this keeps its attested forms and its best attested paradigms.
MAX_DICTIONARY = 700_000
# Of a code-switched set's second language, about this many compressed bytes of each kind are read.
SECOND_LANGUAGE_BYTES = 1_500_000


def text_files(data: Path, name: str, kind: str) -> list[Path]:
    """A model's ``noisy``, ``clean`` or ``freq`` files."""
    first, *others = RECIPES[name].text or (RECIPES[name].lang,)
    files = sorted((data / "text" / first).glob(f"{kind}.*"))
    for other in others if kind != "freq" else ():
        budget = SECOND_LANGUAGE_BYTES
        for path in sorted((data / "text" / other).glob(f"{kind}.*")):
            if path.stat().st_size <= budget:
                files.append(path)
                budget -= path.stat().st_size
    return files


def _aspell_paradigms(name: str) -> Iterator[list[str]]:
    aspell = ["aspell", "--encoding=utf-8"]
    stems = subprocess.check_output([*aspell, "-d", name, "dump", "master"])
    language = "en" if name.startswith("en_") else name  # whose affix rules it uses
    lines = subprocess.check_output([*aspell, "-l", language, "expand"], input=stems).decode()
    for line in lines.splitlines():
        # Italian lists every word again after every elided article.
        yield [form for form in line.split() if "'" not in form[:-5]]


def _hunspell_paradigms(name: str) -> Iterator[list[str]]:
    """Each stem, with the forms that its numbered suffix rules give."""
    suffixes = defaultdict(list)
    for fields in map(
        str.split, (HUNSPELL / f"{name}.aff").read_text("utf-8", "ignore").split("\n")
    ):
        if (
            len(fields) >= 4
            and fields[0] == "SFX"
            and fields[1].isdigit()
            and fields[2] not in "YN"
        ):
            suffixes[fields[1]].append((fields[2].strip("0"), fields[3].strip("0")))
    for line in (HUNSPELL / f"{name}.dic").read_text("utf-8", "ignore").splitlines()[1:]:
        stem, _, flags = line.partition("/")
        rules = [rule for flag in flags.split(",") for rule in suffixes[flag]]
        yield [stem, *(stem.removesuffix(cut) + added for cut, added in rules)]


def _dictionary(name: str, texts: list[Path]) -> set[str]:
    tool, code = name.split(":")
    paradigms = list({"aspell": _aspell_paradigms, "hunspell": _hunspell_paradigms}[tool](code))
    if sum(map(len, paradigms)) <= MAX_DICTIONARY:
        return set().union(*paradigms)
    attested = {
        word.strip('.,;:!?"()')
        for path in texts
        for word in set(lzma.decompress(path.read_bytes()).decode().lower().split())
    }
    words = {form for forms in paradigms for form in forms if form.lower() in attested}
    paradigms.sort(key=lambda forms: -len(words.intersection(forms)) / (len(forms) + 3))
    for forms in paradigms:
        if len(words) < MAX_DICTIONARY:
            words.update(forms)
    return words


def word_files(data: Path, name: str, cache: Path) -> list[Path]:
    """A model's frequency lists, and its dictionaries joined in one file under ``cache``."""
    lists = text_files(data, name, "freq")
    keyboards = [path for path in lists if "openboard" in path.name]  # scores, not counts
    joined = cache / f"{name}.words.txt"
    if not joined.exists():
        texts = lists + text_files(data, name, "clean") + text_files(data, name, "noisy")
        words = set().union(*(_dictionary(source, texts) for source in RECIPES[name].dictionaries))
        for path in keyboards:
            words.update(lzma.decompress(path.read_bytes()).decode().split()[::2])
        joined.write_text("\n".join(sorted(words)), "utf-8")
    return [joined, *(path for path in lists if path not in keyboards)]
