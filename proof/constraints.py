"""The constraints that a line may cite: those that the puzzle states, and the sums that follow from them.

cage3, thermo1:part2       a rule, or one of the parts that must each hold
clue2:column1, clue2:last2 a column of a sum, with its carries; the last digits of both sides
2*clue1,-1*clue3           equations added up, or columns
clue1&clue2&clue3&item2    different things are each among as many items, so this item is one of the things
...&item2byclue4           and by the order that a clue gives the variables, it is the thing of its rank
clue1&clue2&clue3&sum      and the items add up to what the things do
row1+row2-cage1            complete houses and equations, added and taken away
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from whydoku.proof.consequences import added_counts, matched
from whydoku.proof.formulas import Formula, conjuncts, difference, holds, read_formula, variables
from whydoku.proof.terms import Rejected

_MOST_DIGITS = 300

Terms = list[tuple[int, str]]


class Constraint:
    """`origin` is "stated", "column", "ending", "combination", "consequence" or "total". It rests on the `rules`."""

    def __init__(
        self, formula: Formula, origin: str, rules: Sequence[str], carries: Mapping[str, Sequence[int]] | None = None
    ) -> None:
        self.formula, self.origin, self.rules = formula, origin, tuple(rules)
        self.carries = carries or {}  # the variables of a column that are not the puzzle's, with their values
        self.cells = [cell for cell in variables(formula) if cell not in self.carries]

    @cached_property
    def order(self) -> tuple[str, str, str] | None:
        """For a plain comparison of two cells: the smaller, "<" or "<=", and the greater."""
        op, *sides = self.formula if isinstance(self.formula, tuple) else ("",)
        if op not in ("<", "<=", ">", ">=") or sides != self.cells:
            return None
        low, high = sides if op[0] == "<" else sides[::-1]
        return low, op.replace(">", "<"), high


class Constraints:
    def __init__(
        self,
        written: Mapping[str, str],
        domains: Mapping[str, Sequence[int]],
        constants: Mapping[str, int],
        houses: Mapping[str, Sequence[str]],
        size: int,
    ) -> None:
        names = {**constants, **{cell: cell for cell in domains}}
        phrases = sorted((name for name in names if not re.fullmatch(r"\w+", name)), key=len, reverse=True)
        self._formulas = {rule: read_formula(text, names, phrases) for rule, text in written.items()}
        self._domains, self._houses, self._size = domains, houses, size
        self._named: dict[str, list[Constraint]] = {}
        self.cells = {cell for formula in self._formulas.values() for cell in variables(formula)}

    def check(self, values: Mapping[str, int]) -> None:
        for rule, formula in self._formulas.items():
            if not holds(formula, values):
                raise Rejected("the solution breaks {rule}", rule=rule)

    def named(self, name: str) -> list[Constraint]:
        """One constraint; or for a whole rule, its parts. A line must then hold by one part alone."""
        if name not in self._named:
            self._named[name] = self._read(name)
        if not self._named[name]:
            raise Rejected("the puzzle has no {name}", name=name)
        return self._named[name]

    def _read(self, name: str) -> list[Constraint]:
        rule, _, part = name.partition(":")
        if "&" in name and "*" not in name:
            return [self._matched(name)]
        if "*" in name:
            pairs = [multiple.split("*") for multiple in name.split(",")]
            if all(re.fullmatch(r"\w+:column\d+", each) for _, each in pairs):
                return [_added_columns([(int(times), self.named(each)[0]) for times, each in pairs])]
            if any(difference(self._whole(each)) is None for _, each in pairs):
                added = added_counts([(int(times), self._whole(each)) for times, each in pairs], self._domains)
                return [Constraint(added, "consequence", [each for _, each in pairs])]
            terms = [(int(times) * weight, cell) for times, each in pairs for weight, cell in self._equation(each)]
            return [Constraint(("==", _collected(terms), 0), "combination", [each for _, each in pairs])]
        if rule not in self._formulas or re.search("[-+]", name):
            return [self._total(name)]
        if not part:
            return [Constraint(formula, "stated", [rule]) for formula in conjuncts(self._formulas[rule])]
        if part.startswith("part"):
            return self.named(rule)[: int(part.removeprefix("part"))][-1:]
        if part.startswith("last"):
            return [_last_digits(rule, self._formulas[rule], int(part.removeprefix("last")))]
        if part.startswith("column"):
            columns = _columns(rule, self._equation(rule), self._domains)
            return [columns[name]] if name in columns else []
        # Format 1 also cites a sign by what it says: clue2:r1c1<r1c2.
        return [each for each in self.named(rule) if each.order == tuple(re.split("(<=?)", part))][:1]

    def _matched(self, name: str) -> Constraint:
        *clues, last = name.split("&")
        wanted, *by = last.split("by")
        chain = [(each.order[0], each.order[2]) for rule in by for each in self.named(rule) if each.order]
        return Constraint(matched([*map(self._whole, clues)], wanted, self._houses, chain), "consequence", clues + by)

    def _whole(self, rule: str) -> Formula:
        return self.named(rule)[0].formula if ":part" in rule or "&" in rule else self._formulas.get(rule, 0)

    def _equation(self, rule: str) -> Terms:
        """Left minus right."""
        formula = self._whole(rule)
        if (terms := difference(formula)) is None or formula[0] != "==":
            raise Rejected("{name} is not a linear equation", name=rule)
        return terms

    def _total(self, name: str) -> Constraint:
        terms: Terms = []
        rules = []
        for written in re.split("(?=[-+])", name):
            sign, part = -1 if written.startswith("-") else 1, written.lstrip("+-")
            if (rule := part.partition(":part")[0]) in self._formulas:
                rules.append(rule)
                own = self._equation(part)
                sign *= next((1 if weight > 0 else -1 for weight, cell in own if cell), 1)  # whichever side it is on
            elif (cells := self._houses.get(part)) and len(cells) == self._size:
                own = [*((1, cell) for cell in cells), (-sum(self._domains[cells[0]]), "")]
            else:
                raise Rejected("the puzzle has no {name}", name=part)
            terms += [(sign * weight, cell) for weight, cell in own]
        return Constraint(("==", _collected(terms), 0), "total", rules)


def _columns(name: str, terms: Terms, domains: Mapping[str, Sequence[int]]) -> dict[str, Constraint]:
    """A linear equation, column by column from the units, which are column 1.

    A term belongs to the column of the largest power of ten that divides its coefficient. The terms of the columns
    below k then add up to a multiple of 10**(k - 1), since all the others do; that multiple is the carry into column k.
    """
    by_column: dict[int, Terms] = {}
    for weight, cell in terms:
        sign, digits = -1 if weight < 0 else 1, str(abs(weight))
        if not cell:
            for column, digit in enumerate(reversed(digits), 1):
                by_column.setdefault(column, []).append((sign * int(digit), ""))
        elif weight:
            stem = digits.rstrip("0")
            by_column.setdefault(len(digits) - len(stem) + 1, []).append((sign * int(stem), cell))
    columns, carry = {}, range(1)
    for column in range(1, max(by_column) + 1):
        own = by_column.get(column, [])
        weights = {cell: sum(w for w, other in own if other == cell) for _, cell in own}
        ends = [sorted((w * domains[c][0], w * domains[c][-1])) if c else [w, w] for c, w in weights.items()]
        low, high = carry.start + sum(end[0] for end in ends), carry.stop - 1 + sum(end[1] for end in ends)
        onward = range(-(-low // 10), high // 10 + 1) if column < max(by_column) else range(1)
        carry_in, carry_out = f"{name}:carry{column}", f"{name}:carry{column + 1}"
        total = ("+", carry_in, _collected(own))
        columns[f"{name}:column{column}"] = Constraint(
            ("==", total, ("*", 10, carry_out)), "column", [name], {carry_in: carry, carry_out: onward}
        )
        carry = onward
    return columns


def _added_columns(multiples: Sequence[tuple[int, Constraint]]) -> Constraint:
    """A carry that can only be 0 is left out."""
    carries = {carry: values for _, column in multiples for carry, values in column.carries.items()}
    terms = [
        (times * weight, cell)
        for times, column in multiples
        for weight, cell in difference(column.formula) or ()
        if carries.get(cell) != range(1)
    ]
    formula, rules = ("==", _collected(terms), 0), [rule for _, column in multiples for rule in column.rules]
    return Constraint(formula, "column", rules, {c: own for c, own in carries.items() if c in variables(formula)})


def _last_digits(name: str, equation: Formula, count: int) -> Constraint:
    """The two sides of an equation leave the same remainder when divided by 10**count."""
    if not isinstance(equation, tuple) or equation[0] != "==" or not 0 < count <= _MOST_DIGITS:
        raise Rejected("{name} is not an equation with {count} last digits", name=name, count=count)
    modulus = 10**count

    def reduced(formula: Formula) -> Formula:
        op, *operands = formula if isinstance(formula, tuple) else (None,)
        if op == "*" and any(isinstance(factor, int) and factor % modulus == 0 for factor in operands):
            return 0
        return (op, *map(reduced, operands)) if op in ("+", "*") else formula

    return Constraint(("==", *(("%", reduced(side), modulus) for side in equation[1:])), "ending", [name])


def _collected(terms: Terms) -> Formula:
    """The sum of some terms, without the variables that cancel."""
    weights = {"": 0}
    for weight, cell in terms:
        weights[cell] = weights.get(cell, 0) + weight
    return ("+", weights.pop(""), *(("*", weight, cell) for cell, weight in weights.items() if weight))
