"""Uniqueness: a puzzle with one solution holds no deadly pattern. A technique is a form of pattern plus an argument."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from whydoku.grid.bits import union
from whydoku.grid.state import State
from whydoku.kernels import unique_rectangles as roof
from whydoku.techniques.registry import View, implement
from whydoku.techniques.step import Step
from whydoku.techniques.uniqueness import arguments as by
from whydoku.techniques.uniqueness.deadly import (
    Deadly,
    Form,
    bug_patterns,
    loops,
    promising_rectangles,
    rectangles,
)
from whydoku.techniques.uniqueness.extended import extended_rectangles
from whydoku.techniques.uniqueness.shapes import has_shape

Argument = Callable[[State, Deadly], by.Findings]

# What a rectangle's roof must offer for each argument to be worth trying.
_WANTS: dict[Argument, int] = {
    by.one_cell: roof.ONE_CELL,
    by.one_digit_along: roof.ONE_DIGIT,
    by.one_digit_across: roof.ONE_DIGIT,
    by.extra_subset: roof.SUBSET,
    by.locked_digit: roof.TIED_ROOF,
    by.crosswise: roof.CROSSWISE,
    by.hidden: roof.TIED_CORNER,
}


def _finder(form: Form, arguments: tuple[Argument, ...]) -> Callable[[State], Iterable[Deadly]]:
    wanted = union(_WANTS[argument] for argument in arguments)
    finders: dict[Form, Callable[[State], Iterable[Deadly]]] = {
        "rectangle": lambda state: rectangles(state, wanted),
        "avoidable": lambda state: rectangles(state, wanted, avoidable=True),
        "loop": loops,
        "bug": bug_patterns,
        "extended": extended_rectangles,
    }
    return finders[form]


def _steps(
    technique: str, find: Callable[[State], Iterable[Deadly]], arguments: tuple[Argument, ...], state: State
) -> Iterator[Step]:
    for deadly in find(state):
        for argument in arguments:
            for pattern, removed in argument(state, deadly):
                if removed:
                    yield Step(technique, pattern, eliminations=removed)


_LEADS: dict[Form, View] = {"rectangle": promising_rectangles, "avoidable": promising_rectangles, "bug": bug_patterns}
_ONE_DIGIT = by.one_digit_along, by.one_digit_across


_TECHNIQUES: dict[str, tuple[Form, tuple[Argument, ...]]] = {
    "unique-rectangle-1": ("rectangle", (by.one_cell,)),
    "unique-rectangle-2": ("rectangle", (by.one_digit_along,)),
    "unique-rectangle-3": ("rectangle", (by.extra_subset,)),
    "unique-rectangle-4": ("rectangle", (by.locked_digit,)),
    "unique-rectangle-5": ("rectangle", (by.one_digit_across,)),
    "unique-rectangle-6": ("rectangle", (by.crosswise,)),
    "hidden-rectangle": ("rectangle", (by.hidden,)),
    "avoidable-rectangle-1": ("avoidable", (by.one_cell,)),
    "avoidable-rectangle-2": ("avoidable", _ONE_DIGIT),
    "unique-loop": ("loop", (by.one_cell, *_ONE_DIGIT, by.locked_digit, by.extra_subset)),
    "extended-unique-rectangle": ("extended", (by.one_cell, *_ONE_DIGIT)),
    "bug-1": ("bug", (by.one_cell,)),
    "bug-2": ("bug", _ONE_DIGIT),
    "bug-3": ("bug", (by.extra_subset,)),
    "bug-4": ("bug", (by.locked_digit,)),
}
for _id, (_form, _arguments) in _TECHNIQUES.items():
    _names = [argument.__name__ for argument in _arguments]
    implement(
        _id,
        find=partial(_steps, _id, _finder(_form, _arguments), _arguments),
        shape=partial(has_shape, _form, _names),
        leads=_LEADS.get(_form),
    )
