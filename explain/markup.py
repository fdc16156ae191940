"""Roles, and text in which stretches are tinted by role.

A tint is a Unicode noncharacter before the stretch and another after it. Such text passes through `str.format`, and
nothing that a user writes can pass for markup once it has been through `clean`.
"""

import re
from collections.abc import Iterator
from enum import Enum


class Role(Enum):
    """What a candidate is to a step. Every role has a colour, and marks that work without colour."""

    PATTERN = "\ufdd1"
    FIN = "\ufdd2"
    SECOND = "\ufdd3"  # further parts of a pattern
    THIRD = "\ufdd4"
    REMOVED = "\ufdd5"
    PLACED = "\ufdd6"
    # For text only:
    STRONG = "\ufdd7"
    FAINT = "\ufdd8"

    __hash__ = object.__hash__  # Enum's own is written in Python, and roles are keys in every cache of phrases


END = "\ufdd0"
_MARKS = (END, *(role.value for role in Role))
_TINTS = re.compile(f"([{''.join(_MARKS)}])")
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef]")


def tint(text: str, role: Role | None) -> str:
    return text if role is None else f"{role._value_}{text}{END}"


def plain(text: str) -> str:
    for mark in _MARKS:  # twice as fast as the pattern
        text = text.replace(mark, "")
    return text


def clean(text: object) -> str:
    """A user's text, made safe to print: no terminal escapes, line breaks or tints."""
    return _UNSAFE.sub(" ", str(text))


def spans(text: str) -> Iterator[tuple[str, Role | None]]:
    """The stretches of a text with their roles. Where tints nest, the innermost counts."""
    roles: list[Role] = []
    for index, part in enumerate(_TINTS.split(text)):
        if index % 2 == 0:
            if part:
                yield part, roles[-1] if roles else None
        elif part == END:
            del roles[-1:]
        else:
            roles.append(Role(part))
