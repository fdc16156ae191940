"""Clue: one constraint, or a listed table of cases, leaves some values no support.

`by` says how that is seen: from the constraint's `bounds`, from a `remainder`, from a `factor` of a product, from the
`shares` that the factors of a product have in a `sum`, or in a `table`.

Bounds may also show a contradiction. Each stage of a table applies one constraint to the cases before it, and lists
every case that is left. It may `also` keep to plain comparisons of two cells. `within` gives, as runs [first, last],
the values that are allowed for.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from whydoku.proof.constraints import Constraint
from whydoku.proof.fillings import Fillings
from whydoku.proof.formulas import Formula, holds
from whydoku.proof.limits import Domains, non_factors, out_of_bounds, wrong_remainders
from whydoku.proof.rulebook import Rulebook
from whydoku.proof.scope import Scope
from whydoku.proof.shares import shared_values
from whydoku.proof.terms import Line, Rejected

Row = tuple[int, ...]


def check(line: Line, scope: Scope) -> None:
    book, by = scope.book, line.source["by"]
    if by == "table":
        _check_table(line, scope)
        return
    if by == "shares" and line.one_of is None:
        _check_shares(line, scope)
        return
    if (line.one_of is not None and (line.one_of or by != "bounds")) or by not in ("bounds", "remainder", "factor"):
        raise Rejected("a clue rules values out by bounds, remainder, factor or table")
    name, doomed, cells = line.source["clue"], book.pairs(line.false), set(line.source["within"])
    wanted = {cell for cell, _ in doomed}
    parts = _parts(scope, name, wanted, cells)
    domains = _domains(line, scope, parts[0], [*cells, *parts[0].carries])
    if not all(domains.values()):
        return  # a cell with no value left supports nothing
    groups = [group for group in line.source.get("different", ()) if _all_different(scope, group)]
    if line.one_of == 0 and not any(out_of_bounds(part.formula, domains, groups) for part in parts):
        raise Rejected("{name} may still be met within these bounds", name=name)
    for cell in sorted(wanted):
        values = [value for name, value in doomed if name == cell]
        for part in (part.formula for part in parts):
            trial = {**domains, cell: values}
            if by == "bounds":
                excluded = _beyond(part, trial, groups, cell, values)
            elif by == "remainder":
                excluded = wrong_remainders(part, trial, cell, max(1, int(line.source["modulus"])))
            else:
                excluded = non_factors(part, trial, cell)
            values = sorted({*values} - {*excluded})
            if not values:
                break
        if values:
            raise Rejected(
                "{name} does not rule out {candidates} by {by}", name=name, candidates=f"{cell}={values[0]}", by=by
            )


def _check_shares(line: Line, scope: Scope) -> None:
    name, cells = line.source["clue"], set(line.source["within"])
    doomed = scope.book.pairs(line.false)
    [product, *_], [added, *_] = (_parts(scope, each, set(), cells) for each in (name, line.source["sum"]))
    domains = _domains(line, scope, product, list(dict.fromkeys(product.cells + added.cells)))
    used = shared_values(product.formula, added.formula, domains, line.source["shares"])
    for cell, value in doomed:
        if value in used or len(domains[cell]) < 2:
            raise Rejected(
                "{name} does not rule out {candidates} by {by}", name=name, candidates=f"{cell}={value}", by="shares"
            )


def _parts(scope: Scope, name: str, needed: set[str], known: set[str]) -> list[Constraint]:
    """Those of this name that mention all the `needed` variables, and no cell beyond the `known` ones."""
    named = scope.book.constraints.named(name)
    parts = [part for part in named if needed <= {*part.cells, *part.carries} and known.issuperset(part.cells)]
    if not parts:
        raise Rejected("{name} is not about the variables that the line lists", name=name)
    scope.cited[parts[0]] = None
    return parts


def _domains(line: Line, scope: Scope, clue: Constraint, names: Sequence[str]) -> dict[str, Sequence[int]]:
    """The values that the line allows for each variable. All its others must be false."""
    domains: dict[str, Sequence[int]] = {}
    for name in names:
        if name in clue.carries:
            domains[name] = clue.carries[name]
        else:
            declared, whole = scope.book.domains[name], scope.book.fact(name).mask
            allowed = 0
            for low, high in line.source["within"][name]:
                allowed |= max(0, (1 << bisect_right(declared, high)) - (1 << bisect_left(declared, low)))
            allowed *= whole & -whole
            scope.require_false(whole & ~allowed)
            domains[name] = scope.book.values_in(name, allowed)
    return domains


def _all_different(scope: Scope, cells: Sequence[str]) -> bool:
    if len(set(cells)) < len(cells) or not set.intersection(*(set(scope.book.houses_of[cell]) for cell in cells)):
        raise Rejected("no house makes {cells} all different", cells=", ".join(cells))
    return True


def _beyond(
    part: Formula, domains: Domains, groups: Sequence[Sequence[str]], cell: str, values: list[int]
) -> list[int]:
    """The values that are out of bounds. They are tested in runs, so that a large domain costs little."""
    if out_of_bounds(part, {**domains, cell: values}, groups):
        return values
    half = len(values) // 2
    runs = (values[:half], values[half:]) if half else ()
    return [value for run in runs for value in _beyond(part, domains, groups, cell, run)]


def _check_table(line: Line, scope: Scope) -> None:
    book = scope.book
    columns: list[str] = []
    rows: list[Row] = [()]
    fillings = Fillings(book)
    for stage in line.source["stages"]:
        if "rows" not in stage and (len(line.source["stages"]) > 1 or "also" in stage):
            raise Rejected("a table that joins constraints must list the cases of each stage")
        rows = _stage(line, scope, fillings, stage, columns, rows)
        columns += stage["cells"]
    # A case rules out the other values of its own cells; for those, one test over all the cases is enough.
    used = own = 0
    for at, cell in enumerate(columns):
        if cell in book.domains:
            whole, taken = book.fact(cell).mask, {row[at] for row in rows}
            used |= int("".join("01"[value in taken] for value in book.domains[cell][::-1]), 2) * (whole & -whole)
            own |= whole
    doubtful = line.false & (used | ~own)
    for row in rows if doubtful or line.one_of is not None else ():
        case = _mask(book, zip(columns, row, strict=True))
        if line.one_of is not None and not case & line.one_of:
            raise Rejected("the case {case} escapes the conclusion", case=book.spell(case))
        if doubtful and (spared := doubtful & ~book.conflicts(case)):
            raise Rejected(
                "the case {case} does not rule out {candidates}", case=book.spell(case), candidates=book.spell(spared)
            )


def _stage(
    line: Line, scope: Scope, fillings: Fillings, stage: Mapping[str, Any], old: list[str], rows: list[Row]
) -> list[Row]:
    """`cells` are the columns that the stage adds, and `rows` lists its cases over all the columns so far."""
    book, name, new = scope.book, stage["clue"], list(stage["cells"])
    columns = old + new
    if len(set(columns)) < len(columns):
        raise Rejected("a table has a column twice")
    orders = [
        part for cited in stage.get("also", ()) for part in _parts(scope, cited, set(), set(columns)) if part.order
    ]
    by_part = []
    for part in _parts(scope, name, set(new), set(columns)):
        domains = _domains(line, scope, part, new)
        starts = ({cell: [value] for cell, value in zip(old, row, strict=True)} | domains for row in rows)
        every = (filling for start in starts for filling in fillings.of([part], start))
        kept = (filling for filling in every if all(holds(order.formula, filling) for order in orders))
        by_part.append({tuple(filling[cell] for cell in columns) for filling in kept})
    if "rows" not in stage:
        return list(_narrowest(by_part, columns, set(book.pairs(line.false))) if by_part[1:] else by_part[0])
    listed = [tuple(map(int, row)) for row in stage["rows"]]
    if missing := min((found.difference(listed) for found in by_part), key=len):
        case = book.spell(_mask(book, zip(columns, min(missing), strict=True)))
        raise Rejected("the table leaves out the case {case}, which {name} allows", case=case, name=name)
    return listed


def _narrowest(tables: list[set[Row]], columns: list[str], doomed: set[tuple[str, int]]) -> set[Row]:
    """Where several parts of a clue have the same cells: the table of the one that the line is about."""
    return min(
        tables, key=lambda rows: (any(doomed.intersection(zip(columns, row, strict=True)) for row in rows), len(rows))
    )


def _mask(book: Rulebook, case: Iterable[tuple[str, int]]) -> int:
    """Carries are not candidates."""
    return book.mask(f"{cell}={value}" for cell, value in case if cell in book.domains)
