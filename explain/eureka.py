"""The notation of the forums. In a chain `=` is a strong link and `-` a weak one: (2)r1c2 = (2-1)r1c1 = r1c5.

A digit is left out where it repeats, and links within the same cells share one pair of brackets.
"""

from collections.abc import Iterable, Sequence

from whydoku.explain.markup import clean
from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import House, Layout
from whydoku.techniques.chains.chain import Chain, Strong
from whydoku.techniques.step import Step

Term = tuple[str, str]  # digits, and the cells that hold them
CASES = " || "  # between the branches of a forcing chain
_LETTERS = {"row": "r", "column": "c", "box": "b"}


def eureka(layout: Layout, chain: Chain, step: Step, *, closed: bool = False) -> str:
    """For example "(5)r1c2 = r1c7 - (5=8)r4c7 - r4c2 = r9c2 => r9c2<>5"."""
    return joined(terms_of(layout, chain)) + " - loop" * closed + conclusion(layout, step)


def terms_of(layout: Layout, chain: Chain) -> list[Term]:
    return [term for link in chain.links for term in _terms(layout, link)]


def _terms(layout: Layout, link: Strong) -> list[Term]:
    if not link.almost:
        return [term(layout, link.off), term(layout, link.on)]
    outside = link.outside(layout)
    if not outside:
        return [term(layout, link.off, link.almost), term(layout, link.on, link.almost)]
    if link.off & outside:
        return _terms(layout, link.turned())[::-1]
    # The set and the cell that it forces share no house, so they are written as the two links that they are.
    inside, taken = link.almost & ~outside, outside & ~link.on
    return [term(layout, link.off, inside), term(layout, taken, inside), term(layout, taken), term(layout, link.on)]


def term(layout: Layout, node: int, within: int = 0) -> Term:
    if node.bit_count() == 1 and layout.size and not within:
        candidate = node.bit_length() - 1
        return layout.symbol(layout.value_of[candidate]), layout.cell_names[layout.cell_of[candidate]]
    return digits(layout, layout.values_of(node)), cells(layout, within or node)


def joined(terms: Sequence[Term], *, strong_first: bool = True) -> str:
    """Terms with strong and weak links between them by turns."""
    runs: list[list[str]] = []  # each the sign before it, what goes in its brackets, its cells and its last digits
    for index, (held, where) in enumerate(terms):
        sign = "=" if index % 2 == strong_first else "-"
        if runs and runs[-1][2] == where:
            runs[-1][1] += sign + held
            runs[-1][3] = held
        else:
            runs.append([f" {sign} " if runs else "", held, where, held])
    text, last = "", ""
    for sign, held, where, final in runs:
        text += f"{sign}{where}" if held == last else f"{sign}({held}){where}"
        last = final
    return text


def held(layout: Layout, candidates: int) -> str:
    """Cells with all the digits that they hold between them: (123)r1c45."""
    return "({}){}".format(*term(layout, candidates))


def by_digit(layout: Layout, candidates: int) -> str:
    """Exactly these candidates: (1)r1c45, (2)r1c4."""
    return ", ".join(held(layout, candidates & layout.value_mask[value]) for value in layout.values_of(candidates))


def conclusion(layout: Layout, step: Step) -> str:
    results = [f"{cells(layout, 1 << c)}={layout.symbol(layout.value_of[c])}" for c in members(step.placements)]
    lost: dict[tuple[str, int], list[int]] = {}
    for value in layout.values_of(step.eliminations):
        where = _runs(layout, step.eliminations & layout.value_mask[value])
        lost.setdefault((where, 0 if _runs_together(layout) else value), []).append(value)
    for (where, _), values in lost.items():
        results.append(f"{where}<>{digits(layout, values)}")
    return f" => {', '.join(results)}"


def digits(layout: Layout, values: Iterable[int]) -> str:
    return ("" if _runs_together(layout) else ",").join(map(layout.symbol, values))


def houses(layout: Layout, units: Iterable[int]) -> str:
    """The houses of some units: r15b3."""
    numbers: dict[str, list[str]] = {}
    for house in sorted({house for unit in units if (house := layout.unit_house[unit])}, key=lambda each: each.index):
        numbers.setdefault(_letter(house), []).append(str(house.number) if house.kind in _LETTERS else "")
    return "".join(letter + ("" if _runs_together(layout) else ",").join(each) for letter, each in numbers.items())


def _letter(house: House) -> str:
    return _LETTERS.get(house.kind) or f"[{clean(house.name)}]"


def cells(layout: Layout, candidates: int) -> str:
    """Up to 9x9, cells of a row or a column run together, and so do places in a box: r1c23, r45c6, b5p159."""
    runs = _runs(layout, candidates)
    if "," in runs and _runs_together(layout) and layout.rules.box:
        wanted = layout.cells_of(candidates)
        for box in layout.boxes:
            if not mask_of(wanted) & ~box.cell_mask:
                return f"b{box.number}p{''.join(str(box.cells.index(cell) + 1) for cell in wanted)}"
    return runs


def _runs_together(layout: Layout) -> bool:
    return 0 < layout.size <= 9


def _runs(layout: Layout, candidates: int) -> str:
    wanted = layout.cells_of(candidates)
    if len(wanted) == 1 and layout.size:
        return layout.cell_names[wanted[0]]
    if not _runs_together(layout):
        return ",".join(clean(layout.cell_names[cell]) for cell in wanted)
    columns_by_row: dict[int, str] = {}
    for cell in wanted:
        row, column = divmod(cell, layout.size)
        columns_by_row[row] = f"{columns_by_row.get(row, '')}{column + 1}"
    rows_by_columns: dict[str, str] = {}
    for row, columns in columns_by_row.items():
        rows_by_columns[columns] = f"{rows_by_columns.get(columns, '')}{row + 1}"
    return ",".join([f"r{rows}c{columns}" for columns, rows in rows_by_columns.items()])
