"""What a drawing of a grid shows besides its digits, for the terminal and for SVG alike."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from whydoku.explain.markup import clean
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, union
from whydoku.grid.cages import signs_of
from whydoku.grid.formats.gridtext import spell_cells
from whydoku.grid.layout import House, Layout
from whydoku.grid.rules import Cage
from whydoku.grid.variants import connected, moves, neighbours

OUTSIDE = -1


class Geometry(NamedTuple):
    """Cells are numbers. A border runs between neighbours whose `area` differs, and a cage's edge where `cage` does."""

    area: tuple[int, ...]  # by cell: its box or jigsaw region
    cage: tuple[int, ...]  # by cell: the index of its cage in the rules, or OUTSIDE
    targets: dict[int, str]  # by the first cell of each cage: "17", "6*"
    signs: dict[tuple[int, int], str]  # by (cell, the cell right of or below it): < or >, read in that order
    diagonals: tuple[House, ...]  # of the kinds "diagonal" and "antidiagonal"
    shaded: tuple[House, ...]  # windows and other extra houses, none overlapping another
    jigsaw: bool  # the areas are regions
    drawn: frozenset[str]  # the names of the houses, cages and clues that all this shows


@lru_cache(maxsize=16)
def geometry_of(layout: Layout) -> Geometry:
    size, rules = layout.size, layout.rules
    extra = [house for house in layout.houses if house.name.startswith("house")]
    regions = _apart([house for house in extra if house.kind == "region"])
    jigsaw = not rules.box and len(regions) == size
    areas = regions if jigsaw else layout.boxes
    area = {cell: index for index, house in enumerate(areas) for cell in house.cells}
    diagonals = [house for house in extra if house.kind.endswith("diagonal")]
    patches = [house for house in extra if house.kind in ("window", "region") and house not in areas]
    shaded = _apart(patches, gap=size)
    drawn = {house.name for house in (*areas, *diagonals, *shaded)}

    cage: dict[int, int] = {}
    targets = {}
    for index, stated in enumerate(rules.cages):
        if cage.keys().isdisjoint(stated.cells) and connected(stated.cells, size):
            cage |= dict.fromkeys(stated.cells, index)
            targets[stated.cells[0]] = target_label(layout, stated)
            drawn.add(f"cage{index + 1}")

    signs, undrawn = {}, set()
    for sign in signs_of(layout):
        (low, high), clue = sign.cells, sign.name.partition(":")[0]
        edge = min(low, high), max(low, high)
        if high in neighbours(low, size) and edge not in signs and sign.target:
            signs[edge] = "<" if low < high else ">"
            drawn.add(clue)
        else:
            undrawn.add(clue)

    cells = range(layout.cell_count)
    return Geometry(
        tuple(area.get(cell, 0) for cell in cells),
        tuple(cage.get(cell, OUTSIDE) for cell in cells),
        targets,
        signs,
        tuple(diagonals),
        tuple(shaded),
        jigsaw,
        frozenset(drawn - undrawn),
    )


def target_label(layout: Layout, cage: Cage) -> str:
    """As printed puzzles have it: the operation is left out where it goes without saying."""
    plain = len(cage.cells) == 1 or all(other.op == "+" for other in layout.rules.cages)
    return f"{cage.target}{'' if plain else cage.op}"


def rule_notes(words: Words) -> list[str]:
    """Sentences for a grid's further rules: what the drawing's marks mean, and the rules that it cannot show."""
    layout, say = words.layout, words.say
    if not layout.size:
        return []
    rules, geometry = layout.rules, geometry_of(layout)
    repeats = {cage.distinct for cage in rules.cages if len(cage.cells) > 1}
    present = {
        "jigsaw": geometry.jigsaw,
        "diagonals": geometry.diagonals,
        "shaded": geometry.shaded,
        "sums": rules.cages and all(cage.op == "+" for cage in rules.cages),
        "operations": any(cage.op != "+" for cage in rules.cages),
        "distinct": repeats == {True},
        "repeats": repeats == {False},
        "signs": geometry.signs,
    }
    notes = [say[f"houses.note.{name}"] for name, holds in present.items() if holds]
    if len(repeats) == 2:
        notes.append(say("houses.note.some-distinct", cages=words.houses(h for h in layout.houses if h.kind == "cage")))

    unseen = [house for house in layout.houses if house.name.startswith("house") and house.name not in geometry.drawn]
    counted = Counter(house.kind for house in unseen)
    for kind in ("knight", "king"):
        if counted[kind] and {house.cells for house in unseen} >= set(moves(rules, kind)):
            notes.append(say[f"houses.note.{kind}"])
            unseen = [house for house in unseen if house.kind != kind]
    notes += [say("houses.note.group", cells=spell_cells(house.cells, layout.size)) for house in unseen]
    for number, cage in enumerate(rules.cages, 1):
        if f"cage{number}" not in geometry.drawn:
            cells = spell_cells(cage.cells, layout.size)
            notes.append(say("houses.note.cage", cells=cells, target=target_label(layout, cage)))
    for number, clue in enumerate(rules.clues, 1):
        if f"clue{number}" not in geometry.drawn:
            notes.append(say("houses.note.clue", number=number, clue=clean(clue.text or clue.rule).rstrip(".。")))
    return notes


def _apart(houses: list[House], gap: int = 0) -> list[House]:
    """Those that overlap no earlier one. Given the grid's size as `gap`, they may not touch either."""
    kept, taken = [], 0
    for house in houses:
        if not house.cell_mask & taken:
            kept.append(house)
            taken |= house.cell_mask | union(mask_of(neighbours(cell, gap)) for cell in house.cells if gap)
    return kept
