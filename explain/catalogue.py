"""Message catalogues. The key "fish.x-wing.name" is `name` under `[x-wing]` in messages/LANG/fish.toml.

A message is a whole sentence with named fields. A file is read when one of its keys is first needed.
"""

import os
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from whydoku.explain.markup import clean
from whydoku.grid.errors import InputError
from whydoku.proof.terms import Rejected

LANGUAGES = ("en", "zh")
FOLDER = os.path.join(os.path.dirname(__file__), "messages")


class Catalogue(dict[str, str]):
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._read: set[str] = set()  # the topics that have been looked for

    def __missing__(self, key: str) -> str:
        topic = key.partition(".")[0]
        if topic not in self._read:
            if os.path.exists(path := os.path.join(FOLDER, self.lang, f"{topic}.toml")):
                with open(path, "rb") as file:
                    self.add({topic: tomllib.load(file)})
            self._read.add(topic)
            return self[key]
        if self.lang == "en":
            raise KeyError(key)
        return catalogue("en")[key]  # a plugin may come in English only

    def add(self, messages: Mapping[str, Any]) -> None:
        self.update(flattened(messages))

    def has(self, key: str) -> bool:
        try:
            return bool(self[key])
        except KeyError:
            return False

    def __call__(self, key: str, /, **fields: object) -> str:
        return self[key].format_map(fields)

    def counted(self, key: str, count: int, /, **fields: object) -> str:
        """A message with the forms `one` and `other`, which gets the field `count`."""
        fields["count"] = count
        return self[f"{key}.one" if count == 1 else f"{key}.other"].format_map(fields)


_catalogues = {lang: Catalogue(lang) for lang in LANGUAGES}


def catalogue(lang: str) -> Catalogue:
    if lang not in _catalogues:
        raise InputError("usage.language", lang=lang, known=", ".join(LANGUAGES))
    return _catalogues[lang]


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def error_message(error: InputError, lang: str) -> str:
    say = catalogue(lang)
    fields = {name: clean(value) for name, value in error.fields.items()}
    if error.key.startswith("gridfile.rule."):
        fields["rule"] = say(f"rules.{fields['kind']}.label", name=fields["name"])
    message = say(error.key, **fields)
    if error.line is not None:
        message = say("common.at-line", line=error.line, message=message)
    return message if error.source is None else say("common.in-file", file=clean(error.source), message=message)


def rejection_message(rejection: Rejected, lang: str) -> str:
    """The checker has its reasons in English. messages/checker-LANG.toml translates them, with the English as keys."""
    reasons = {}
    if catalogue(lang).lang != "en":
        with open(os.path.join(FOLDER, f"checker-{lang}.toml"), "rb") as file:
            reasons = tomllib.load(file)

    def worded(value: object) -> str:
        if isinstance(value, Rejected):
            return rejection_message(value, lang)
        return clean(value.message(lang).rstrip(".。") if isinstance(value, InputError) else value)

    template: str = reasons.get(rejection.reason, rejection.reason)
    return template.format_map({name: worded(value) for name, value in rejection.fields.items()})
