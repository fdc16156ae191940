"""Conjectures that take each form of derived proof, and others that lack something or are wrong only rarely."""

from itertools import combinations, permutations

from tests.plugins.ideas import directions, off, rectangles, with_count
from whydoku.plugin import Finding, conjecture


@conjecture("last-place")
def last_place(grid):
    for house in grid.houses:
        for digit in grid.digits:
            if house.complete and len(house.places(digit)) == 1:
                yield Finding([(house, digit)], place=off(house.places(digit), digit))


@conjecture("hidden-twins")
def hidden_twins(grid):
    for house in grid.houses:
        for a, b in combinations(grid.digits, 2) if house.complete else ():
            if len(cells := house.places(a)) == 2 and cells == house.places(b):
                yield Finding([house], remove={cell: cell.candidates - {a, b} for cell in cells})


@conjecture("two-sets")
def two_sets(grid):
    """A cell with two candidates, and three cells of a house with four."""
    for house in grid.houses:
        for cells in combinations([cell for cell in house if 2 <= len(cell.candidates) <= 4], 3):
            digits = set().union(*(cell.candidates for cell in cells))
            for single in with_count(grid, 2) if len(digits) == 4 else ():
                for x, z in permutations(single.candidates) if single not in cells else ():
                    if {x, z} <= digits and all(single.sees(cell) for cell in cells if x in cell.candidates):
                        holders = [cell for cell in cells if z in cell.candidates]
                        yield Finding([single, *cells], remove=off(grid.seeing(single, *holders), z))


@conjecture("own-end")
def own_end(grid):
    """Both digits of a cell lead to the same digit in a cell that it sees, so that cell has it."""
    for a, b, c in permutations(with_count(grid, 2), 3):
        if a.candidates == b.candidates != c.candidates and a.sees(b) and c.sees(a) and c.sees(b):
            for digit in c.candidates - a.candidates if c.candidates & a.candidates else ():
                yield Finding([a, b], place={c: digit})


@conjecture("hidden-corner", needs="classic unique")
def hidden_corner(grid):
    for floor, roof in rectangles(grid, (2,)):
        for corner in roof:
            for digit in floor[0].candidates:
                lines = [(line, digit) for line in (corner.row, corner.column)]
                if all(line.places(digit) <= {*floor, *roof} for line, _ in lines):
                    yield Finding([*floor, *roof, *lines], remove={corner: floor[0].candidates - {digit}})


def climbs(grid):
    for thermo in grid.rules("thermo"):
        for low, middle, high in zip(thermo.cells, thermo.cells[1:], thermo.cells[2:], strict=False):
            if low.candidates and middle.candidates:
                yield low, middle, {high: range(min(low.candidates) + 2)}


@conjecture("climb", needs="constraints")
def climb(grid):
    return (Finding([low, middle], remove) for low, middle, remove in climbs(grid))


@conjecture("climb-without-middle", needs="constraints")
def climb_without_middle(grid):
    return (Finding([low], remove) for low, _, remove in climbs(grid))


def wings(grid, sees=lambda a, b: a.sees(b)):
    for a, b in permutations(with_count(grid, 2), 2):
        for pivot in with_count(grid, 2) if len(a.candidates & b.candidates) == 1 else ():
            if pivot.candidates == a.candidates ^ b.candidates and sees(pivot, a) and sees(pivot, b):
                targets = [cell for cell in grid.empty if sees(cell, a) and sees(cell, b)]
                yield pivot, a, b, off(targets, a.candidates & b.candidates)


@conjecture("no-pivot")
def no_pivot(grid):
    return (Finding([a, b], remove) for _, a, b, remove in wings(grid))


@conjecture("one-wrong-peer", needs="classic")
def one_wrong_peer(grid):
    """As if a table of peers had a single wrong entry."""

    def sees(a, b):
        return a.sees(b) or (a.name, b.name) == ("r3c3", "r4c4")

    return (Finding([pivot, a, b], remove) for pivot, a, b, remove in wings(grid, sees))


@conjecture("crowded-x-wing", needs="classic")
def crowded_x_wing(grid):
    """It counts a line's places in three bits, so that to it nine look like one."""
    for lines, across in directions(grid):
        for digit in grid.digits:
            short = [line for line in lines if 1 <= len(line.places(digit)) % 8 <= 2]
            for one, other in combinations(short, 2):
                cover = {across(cell) for line in (one, other) for cell in sorted(line.places(digit))[:2]}
                if len(cover) == 2:
                    targets = {cell for line in cover for cell in line} - {*one, *other}
                    yield Finding([(one, digit), (other, digit)], remove=off(targets, digit))


@conjecture("rectangle-anywhere", needs="classic")
def rectangle_anywhere(grid):
    for floor, roof in rectangles(grid, (2,)):
        for plain, target in permutations(roof):
            if plain.candidates == floor[0].candidates:
                yield Finding([*floor, *roof], remove={target: plain.candidates})
