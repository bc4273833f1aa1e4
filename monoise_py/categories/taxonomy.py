"""A set of categories, and a way to give each edit one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from monoise_py.categories.learned import Classifier
from monoise_py.categories.strings import STRING_CATEGORIES, string_category
from monoise_py.errors import InputError
from monoise_py.features.columns import Inputs
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import resolve
from monoise_py.storage.parts import Parts

CASE = "case"


class Taxonomy:
    """``method`` says how categories are assigned, in words for a report."""

    def __init__(
        self,
        names: Iterable[str],
        groups: Mapping[str, Sequence[str]],
        assign: Callable[[str, str], str],
        method: str,
    ) -> None:
        self.groups = groups
        members = (name for names in groups.values() for name in names)
        self.names = list(dict.fromkeys([*members, *names, CASE]))
        self.method = method
        self._assign = lru_cache(20_000)(assign)

    def category(self, word: str, replacement: str) -> str:
        """For folded forms, with spaces between the tokens of a merge."""
        return CASE if word == replacement else self._assign(word, replacement)

    def select(self, names: Iterable[str]) -> set[str]:
        """The categories that some names of categories and groups stand for."""
        selected: set[str] = set()
        for name in names:
            if name not in self.names and name not in self.groups:
                known = ", ".join(dict.fromkeys([*self.groups, *self.names]))
                raise InputError(f"there is no category {name!r}: choose from {known}")
            selected.update([name], self.groups.get(name, ()))
        return selected


def load_taxonomy(parts: Parts, language: Language, inputs: Inputs) -> Taxonomy:
    profile = language.profile
    if "categories.json" in parts:
        classifier = Classifier(parts, language, inputs)
        groups = {
            g: names for g, names in profile.groups.items() if set(names) & set(classifier.names)
        }
        return Taxonomy(classifier.names, groups, classifier.category, "a classifier")
    if profile.taxonomy:
        # An edit that no rule decides takes its group's name.
        return Taxonomy(
            profile.groups, profile.groups, resolve(profile.taxonomy), "linguistic rules"
        )
    return Taxonomy(STRING_CATEGORIES, {}, string_category, "rules on the strings alone")
