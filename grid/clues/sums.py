"""Recognises a clue that adds numbers written in digits, and lays it out in columns with carries."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from whydoku.grid.clues.expression import Node, Term, terms_of
from whydoku.grid.clues.wordsum import is_word_sum
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.rules.clue import clues_of


class Word(NamedTuple):
    factor: int  # negative for the total
    digits: tuple[Node, ...]  # cells and numbers, from the left


class Sum(NamedTuple):
    """`columns` run from the units. In each, the addends have positive weights and the total has negative ones."""

    constraint: Constraint
    sign: int  # -1 if that meant swapping the sides of the clue
    columns: list[list[Term]]
    carries: list[range]  # into each column, and out of the last
    words: list[Word]  # none if the terms are not written word by word


@per_layout()
def sums_of(layout: Layout) -> tuple[Sum, ...]:
    constraints = layout.constraints if layout.rules.variables else ()
    parts = Counter(constraint.source for constraint in constraints)
    found = (_as_sum(layout, constraint) for constraint in constraints if parts[constraint.source] == 1)
    return tuple(written for written in found if written)


def _as_sum(layout: Layout, constraint: Constraint) -> Sum | None:
    domains = {cell: layout.variables[cell].values for cell in constraint.cells}
    if constraint.node.op != "==" or not constraint.linear or any(v[0] < 0 or v[-1] > 9 for v in domains.values()):
        return None
    left, right = constraint.node.args
    terms = [term for term in terms_of(Node("+", (left, Node("neg", (right,))))) or () if term[0]]
    lettered = [weight for weight, cell in terms if cell is not None]
    in_letters = is_word_sum(clues_of(layout.rules)[constraint.source.number - 1].text or "") and any(
        w % 10 == 0 for w, _ in terms
    )
    in_digits = in_letters or sum(a == 10 * b for a, b in pairwise(lettered)) > 1
    if not in_digits or any(abs(_place(weight)[0]) > 9 for weight in lettered):
        return None
    units = sum(weight if cell is not None else 1 if weight > 0 else -1 for weight, cell in terms if weight % 10)
    sign = -1 if units < 0 else 1
    terms = [(sign * weight, cell) for weight, cell in terms]
    by_place: dict[int, list[Term]] = {}
    for weight, cell in terms:
        if cell is None:
            for place, digit in enumerate(reversed(str(abs(weight)))):
                by_place.setdefault(place, []).append((int(digit) * (1 if weight > 0 else -1), None))
        else:
            stem, place = _place(weight)
            by_place.setdefault(place, []).append((stem, cell))
    columns = [by_place.get(place, []) for place in range(max(by_place) + 1)]
    carries = [range(1)]
    for column in columns[:-1]:
        weights = {cell: sum(w for w, other in column if other == cell) for _, cell in column}  # a letter may cancel
        ends = [(w, w) if c is None else (w * domains[c][0], w * domains[c][-1]) for c, w in weights.items()]
        low, high = carries[-1].start + sum(map(min, ends)), carries[-1].stop - 1 + sum(map(max, ends))
        carries.append(range(-(-low // 10), high // 10 + 1))
    words = list(_words(terms))
    whole = [word for word in words if word]
    return (
        Sum(constraint, sign, columns, [*carries, range(1)], whole if len(whole) == len(words) else [])
        if all(carries)
        else None
    )


def _place(weight: int) -> tuple[int, int]:
    """(4, 2) for 400."""
    zeros = len(str(weight)) - len(str(weight).rstrip("0"))
    return weight // 10**zeros, zeros


def _words(terms: list[Term]) -> Iterator[Word | None]:
    """None stands for a word with a digit missing."""
    digits: list[Node] = []
    expected = 0
    for weight, cell in terms:
        if digits and (cell is None or weight != expected):
            yield None
            return
        if cell is None:
            yield Word(1 if weight > 0 else -1, tuple(Node("int", (), int(digit)) for digit in str(abs(weight))))
            continue
        digits.append(Node("cell", (), cell))
        expected = weight // 10
        if weight % 10:
            yield Word(weight, tuple(digits))
            digits = []
    if digits:
        yield None
