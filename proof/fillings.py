"""Goes through the fillings of one constraint. This is the only place where the checker tries values, so it is bounded.

A filling gives each of the constraint's cells a value, meets the constraint, and repeats no value in a house.
"""

from collections.abc import Iterator, Sequence

from whydoku.proof.constraints import Constraint
from whydoku.proof.formulas import RELATIONS, Formula, holds, substituted, value_of, variables
from whydoku.proof.limits import Domains, is_solvable, plainly_false, roots
from whydoku.proof.rulebook import Rulebook
from whydoku.proof.terms import Rejected

MOST_OPEN = 25  # cells with a choice of values: one house of the largest grid
MOST_OPEN_IN_A_SUM = 6  # that was derived. Houses added together could otherwise span the grid
MOST_TRIALS = 1_000_000  # of a value in a cell, in one line
_WIDE = 100


class Fillings:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._trials = 0

    def of(
        self, constraints: Sequence[Constraint], domains: Domains, spared: Sequence[int] = ()
    ) -> Iterator[dict[str, int]]:
        """The fillings of the cells of `domains` that leave a candidate in each of the masks `spared`.

        The first constraint is the one that the line is about. One filling may come more than once.
        """
        first, *others = constraints
        open_cells = {cell for cell, values in domains.items() if len(values) > 1}
        in_sums = [each.cells for each in constraints if each.origin in ("total", "combination")]
        for cells, most in [(domains, MOST_OPEN), *((cells, MOST_OPEN_IN_A_SUM) for cells in in_sums)]:
            if len(open_cells.intersection(cells)) > most:
                raise Rejected("a line may go through the fillings of {count} open cells at most", count=most)
        if spared and not spared[-1] & ~sum(self._book.fact(cell).mask for cell in domains):
            # One of the cells' own candidates is left only if it is chosen, and that narrows the trying.
            for cell, values in domains.items():
                if chosen := [value for value in values if self._book.candidate(cell, value) & spared[-1]]:
                    yield from self.of(constraints, {**domains, cell: chosen}, spared[:-1])
            return
        either = isinstance(first.formula, tuple) and first.formula[0] == "or"
        for case in first.formula[1:] if either else [first.formula]:
            formula = ("and", case, *(other.formula for other in others)) if others else case
            if all(domains.values()) and not plainly_false(formula, domains):
                for filling in self._of_formula(formula, domains, tuple(spared)):
                    # A case may be true where an earlier one divides by zero, and so makes the whole false.
                    if not either or holds(first.formula, filling):
                        yield filling

    def _of_formula(self, formula: Formula, domains: Domains, spared: tuple[int, ...]) -> Iterator[dict[str, int]]:
        book, mentioned = self._book, variables(formula)
        if not _has_maximum(formula):  # a running maximum is worked out only in the order written
            mentioned.sort(key=lambda cell: len(domains[cell]))
        others = sorted((cell for cell in domains if cell not in mentioned), key=lambda cell: len(domains[cell]))
        cells = [*mentioned, *others]
        houses = [set(book.houses_of.get(cell, ())) for cell in cells]
        rivals = [[at for at in range(depth) if houses[at] & houses[depth]] for depth in range(len(cells))]
        choices: dict[tuple[int, Formula], list[tuple[int, Formula]]] = {}
        fruitless: set[object] = set()

        def extend(values: list[int], rest: Formula, spared: tuple[int, ...]) -> Iterator[list[int]]:
            """`rest` is the formula with the values so far put in."""
            depth = len(values)
            if depth == len(cells):
                yield from [values] if holds(rest, {}) else []
                return
            taken = [frozenset([values[at] for at in own if at < depth]) for own in rivals[depth:]]
            if (key := (rest, spared, *taken)) in fruitless:
                return
            if (depth, rest) not in choices:
                choices[depth, rest] = self._choices(rest, cells[depth], domains, depth + 1 == len(mentioned))
            self._spend(len(choices[depth, rest]))
            found = False
            for value, after in choices[depth, rest]:
                gone = book.conflicts(book.candidate(cells[depth], value)) if spared else 0
                left = tuple([mask & ~gone for mask in spared])
                if value not in taken[0] and all(left):
                    for filling in extend([*values, value], after, left):
                        found = True
                        yield filling
            if not found:
                fruitless.add(key)

        return (dict(zip(cells, values, strict=True)) for values in extend([], formula, spared) if all(spared))

    def _choices(self, formula: Formula, cell: str, domains: Domains, last: bool) -> list[tuple[int, Formula]]:
        """The values of a cell that do not plainly fail, each with what is then left of the formula."""
        solvable = last and is_solvable(formula, cell)
        values = roots(formula, {}, cell, domains[cell]) if solvable else self._in_bounds(formula, cell, domains)
        self._spend(len(values))
        options = [(value, _folded(substituted(formula, cell, value))) for value in values]
        if last:
            return [(value, 1) for value, rest in options if holds(rest, {})]
        return [(value, rest) for value, rest in options if not plainly_false(rest, domains)]

    def _in_bounds(self, formula: Formula, cell: str, domains: Domains) -> Sequence[int]:
        """A wide domain is tested in halves, so that a long run that plainly fails costs one trial."""
        values = domains[cell]
        if len(values) <= _WIDE:
            return values
        self._spend(1)
        if plainly_false(formula, domains):
            return []
        halves = values[: len(values) // 2], values[len(values) // 2 :]
        return [value for half in halves for value in self._in_bounds(formula, cell, {**domains, cell: half})]

    def _spend(self, trials: int) -> None:
        self._trials += trials
        if self._trials > MOST_TRIALS:
            raise Rejected("there are too many fillings to go through")


def _has_maximum(formula: Formula) -> bool:
    return isinstance(formula, tuple) and (formula[0] == "max" or any(map(_has_maximum, formula[1:])))


def _folded(formula: Formula) -> Formula:
    """With comparisons of numbers worked out, so that equal leftovers of different fillings look equal."""
    if not isinstance(formula, tuple):
        return formula
    op, operands = formula[0], [_folded(operand) for operand in formula[1:]]
    numbers = [operand for operand in operands if isinstance(operand, int)]
    rest = [operand for operand in operands if not isinstance(operand, int)]
    if op in RELATIONS and not rest:
        return value_of((op, *numbers), {})
    if op in ("+", "max") and numbers:
        number = value_of((op, *numbers), {})
        return (op, number, *rest) if rest else number
    return (op, *operands)
