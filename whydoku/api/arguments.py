"""An option means the same in every function, so its type is checked by its name."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Real
from os import PathLike
from typing import ParamSpec, TypeVar

from whydoku.grid.errors import wrong_type

P = ParamSpec("P")
R = TypeVar("R")

_TYPES: dict[str, tuple[str, type | tuple[type, ...]]] = {
    **dict.fromkeys(("lang", "claim", "format", "band", "symmetry", "technique", "needs"), ("str", str)),
    **dict.fromkeys(("limit", "count", "jobs", "positions"), ("int", Real)),
    "seed": ("int", (Real, str)),
    **dict.fromkeys(("techniques", "without", "rules"), ("str | list[str]", Iterable)),
    "timeout": ("float", Real),
    "progress": ("function", Callable),  # type: ignore[dict-item]
    "weights": ("str | Path | list", (Iterable, PathLike)),
    "variables": ("dict", Mapping),
    "categories": ("dict", Mapping),
    "clues": ("list", Iterable),
    "library": ("str | Path", (str, PathLike)),
    "out": ("str | Path", (str, PathLike)),
}
_REQUIRED = ("claim", "positions")


def type_checked(function: Callable[P, R]) -> Callable[P, R]:
    """A wrong type is an InputError."""
    code = function.__code__
    positional = code.co_varnames[: code.co_argcount]

    @wraps(function)
    def checked(*args: P.args, **options: P.kwargs) -> R:
        for name, value in (*zip(positional, args, strict=False), *options.items()):
            if name in _TYPES and (value is not None or name in _REQUIRED) and not isinstance(value, _TYPES[name][1]):
                raise wrong_type(name, value, _TYPES[name][0])
        return function(*args, **options)

    return checked
