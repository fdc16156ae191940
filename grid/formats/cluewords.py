"""The [words.LANG] tables of a clue puzzle's file, read and written."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from whydoku.grid.clues.parser import nearest
from whydoku.grid.clues.wording import Pairs, Wording
from whydoku.grid.errors import InputError

FIELD = re.compile(r"\{([^{}]*)\}")
_TEXTS = ("title", "question")
_SENTENCES = ("says", "denies", "who")
_KEYS = (*_TEXTS, "clues", "names", "plurals", *_SENTENCES)


def read_wordings(section: Mapping[str, Any], names: Collection[str], categories: Sequence[str]) -> tuple[Wording, ...]:
    return tuple(_wording(str(lang), section[lang], names, categories) for lang in sorted(section, key=str))


def describe_wordings(wordings: Sequence[Wording]) -> dict[str, Any]:
    def written(key: str, value: Any) -> Any:
        return value if key in _TEXTS else list(value) if key == "clues" else dict(value)

    return {each.lang: {key: written(key, v) for key in _KEYS if (v := getattr(each, key))} for each in wordings}


def _wording(lang: str, table: object, names: Collection[str], categories: Sequence[str]) -> Wording:
    place = f"words.{lang}"
    if not isinstance(table, Mapping):
        raise InputError("cluefile.not-table", key=place)
    fields: dict[str, Any] = {}
    for key, value in table.items():
        if key not in _KEYS:
            raise InputError("cluefile.unknown-key", key=f"{place}.{key}", near=nearest(str(key), _KEYS))
        if key in _TEXTS:
            fields[key] = _text(f"{place}.{key}", value)
        elif key == "clues":
            if not isinstance(value, list | tuple):
                raise InputError("description.not-list", key=f"{place}.{key}")
            fields[key] = tuple(_text(f"{place}.{key}", text) for text in value)
        else:
            fields[key] = _pairs(
                f"{place}.{key}", value, [*categories, *names] if key not in _SENTENCES else categories
            )
    for key in _SENTENCES:
        for category, sentence in fields.get(key, ()):
            wanted = [category] if key == "who" else ["who", category]
            if set(FIELD.findall(sentence)) != set(wanted):
                fitting = " ... ".join(f"{{{name}}}" for name in wanted)
                raise InputError("cluefile.sentence", key=f"{place}.{key}.{category}", fields=fitting)
    return Wording(lang, **fields)


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError("description.not-text", key=key)
    return value


def _pairs(key: str, table: object, known: Sequence[str]) -> Pairs:
    if not isinstance(table, Mapping):
        raise InputError("cluefile.not-table", key=key)
    for name in table:
        if name not in known:
            raise InputError("cluefile.unknown-name", key=key, name=name)
    return tuple(sorted((name, _text(f"{key}.{name}", text)) for name, text in table.items()))
