"""``auto``: each post goes to the bundled model of its language, which is opened when needed."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from threading import RLock
from typing import Any, NamedTuple

from monoise_py.categories.strings import STRING_CATEGORIES
from monoise_py.categories.taxonomy import CASE
from monoise_py.editing.options import Options
from monoise_py.errors import InputError
from monoise_py.lexicon.identification import Identifier
from monoise_py.model import Model
from monoise_py.storage.folder import bundled_names
from monoise_py.storage.profile_files import read_profile
from monoise_py.text.token import Analysis
from monoise_py.text.tokenizer import Tokenizer, locate

AUTO = "auto"
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z\d]{1,8})*")
plain_tokenizer = cache(Tokenizer)  # for a post that has no model
_names = cache(bundled_names)
_OTHER_CODES = {"in": "id", "sh": "hr", "bs": "hr"}  # in is Twitter's code for Indonesian


class Assigned(NamedTuple):
    """A post, with its model's name or its language's code. With "", the model is to be found."""

    post: Any
    model: str


def language_tag(value: str) -> str:
    """Checked, and in lower case. It comes from the data, so it can name no folder."""
    tag = value.strip().lower()
    if tag and not (_LANGUAGE_TAG.fullmatch(tag) or tag in (AUTO, *_names())):
        raise InputError(
            f"{value[:40]!r} is no bundled model or language code, such as en or pt-BR"
        )
    return "" if tag == AUTO else tag


def _model_of(tag: str) -> str | None:
    code = re.split("[-_]", tag)[0]
    return next((name for name in (tag, _OTHER_CODES.get(code, code)) if name in _names()), None)


def _as_text(post: str | list[str]) -> str:
    return post if isinstance(post, str) else " ".join(post)


class Router:
    def __init__(self, options: Options, make: Callable[[Model, Options], Any]) -> None:
        """``make`` gives the normalizer of a model."""
        groups = [read_profile(name).get("groups", {}) for name in _names()]
        known = {name for own in groups for group, names in own.items() for name in (group, *names)}
        for name in {*options.only, *options.skip} - {*known, *STRING_CATEGORIES, CASE}:
            raise InputError(f"no bundled model has a category {name!r}")
        self._options, self._make, self._lock = options, make, RLock()
        self._opened: dict[str, Any] = {}

    @cached_property
    def _identifier(self) -> Identifier:
        return Identifier(_names())

    def open(self, name: str) -> Any:
        """A category that the model lacks is one of which it makes no edits."""
        with self._lock:
            if name not in self._opened:
                model, options = Model.load(name), self._options
                if options.only or options.skip:
                    known = {*model.taxonomy.names, *model.taxonomy.groups}.__contains__
                    only, skip = (tuple(filter(known, own)) for own in (options.only, options.skip))
                    if options.only and not only:
                        only = skip = (CASE,)
                    options = replace(options, only=only, skip=skip)
                self._opened[name] = self._make(model, options)
            return self._opened[name]

    def names(self, posts: Sequence[Assigned]) -> list[str | None]:
        untagged = [_as_text(post) for post, tag in posts if not tag]
        with self._lock:
            found = iter(self._identifier.names(untagged) if untagged else ())
        return [_model_of(tag) if tag else next(found) for _, tag in posts]

    def process(self, posts: Sequence[Any], analyze: bool) -> list[Any]:
        assigned = [post if isinstance(post, Assigned) else Assigned(post, "") for post in posts]
        results, groups = [post for post, _ in assigned], defaultdict(list)
        places = [place for place, post in enumerate(results) if isinstance(post, str | list)]
        for place, name in zip(places, self.names([assigned[n] for n in places]), strict=True):
            groups[name].append(place)
        for name, own in groups.items():
            some = [results[place] for place in own]
            if name:
                some = self.open(name).process(some, analyze)
            for place, result in zip(own, some, strict=True):
                results[place] = result if name or not analyze else self._left(result)
                if analyze:
                    results[place].model = name
        return results

    def _left(self, post: str | list[str]) -> Analysis:
        analysis = Analysis(text := _as_text(post))
        starts = locate(text, tokens := plain_tokenizer().split(text))
        analysis.add_plain(starts, map(int.__add__, starts, map(len, tokens)))
        return analysis
