"""Uniqueness: a puzzle with one solution holds no deadly pattern. A technique is a form of pattern plus an argument."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from whydoku.grid.state import State
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.uniqueness import arguments as by
from whydoku.techniques.uniqueness.deadly import Deadly, Form, avoidable_rectangles, bug_patterns, loops, rectangles
from whydoku.techniques.uniqueness.extended import extended_rectangles
from whydoku.techniques.uniqueness.shapes import has_shape

Argument = Callable[[State, Deadly], by.Findings]

_FINDERS: dict[Form, Callable[[State], Iterable[Deadly]]] = {
    "rectangle": rectangles,
    "avoidable": avoidable_rectangles,
    "loop": loops,
    "bug": bug_patterns,
    "extended": extended_rectangles,
}


def _steps(technique: str, form: Form, arguments: tuple[Argument, ...], state: State) -> Iterator[Step]:
    for deadly in _FINDERS[form](state):
        for argument in arguments:
            for pattern, removed in argument(state, deadly):
                if removed:
                    yield Step(technique, pattern, eliminations=removed)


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
    implement(_id, find=partial(_steps, _id, _form, _arguments), shape=partial(has_shape, _form, _names))
