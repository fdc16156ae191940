"""Ten real techniques as conjectures: each right as "right-NAME", and with one subtle fault as "wrong-NAME"."""

from functools import partial
from itertools import combinations, permutations

from whydoku.plugin import Finding, conjecture

NAMES = []


def both_ways(name, needs="grid"):
    def register(function):
        NAMES.append(name)
        for version in ("right", "wrong"):
            conjecture(f"{version}-{name}", needs=needs, family=version)(partial(function, wrong=version == "wrong"))

    return register


def with_count(grid, count):
    return [cell for cell in grid.empty if len(cell.candidates) == count]


def off(cells, digits):
    return dict.fromkeys(cells, digits)


def directions(grid):
    return (grid.rows, lambda cell: cell.column), (grid.columns, lambda cell: cell.row)


@both_ways("xy-wing")
def xy_wing(grid, wrong):
    """The second pincer need not see the pivot."""
    for a, b in permutations(with_count(grid, 2), 2):
        for pivot in grid.seeing(a) if len(a.candidates & b.candidates) == 1 else ():
            if pivot.candidates == a.candidates ^ b.candidates and (wrong or pivot.sees(b)):
                yield Finding([pivot, a, b], remove=off(grid.seeing(a, b), a.candidates & b.candidates))


@both_ways("xyz-wing")
def xyz_wing(grid, wrong):
    """The target need not see the pivot."""
    for pivot in with_count(grid, 3):
        pincers = [cell for cell in pivot.peers if len(cell.candidates) == 2 and cell.candidates < pivot.candidates]
        for a, b in combinations(pincers, 2):
            if a.candidates != b.candidates:
                targets = set(grid.seeing(a, b)) - {pivot} if wrong else grid.seeing(a, b, pivot)
                yield Finding([pivot, a, b], remove=off(targets, a.candidates & b.candidates))


@both_ways("w-wing")
def w_wing(grid, wrong):
    """The bridge may have a third place."""
    for a, b in combinations(with_count(grid, 2), 2):
        for digit in a.candidates if a.candidates == b.candidates else ():
            for house in grid.houses:
                places = house.places(digit)
                seen = {cell for cell in places if cell.sees(a) or cell.sees(b)}
                if house.complete and len(seen) == 2 and len(places) <= 2 + wrong and not places & {a, b}:
                    yield Finding([a, b, (house, digit)], remove=off(grid.seeing(a, b), a.candidates - {digit}))


@both_ways("finned-x-wing", "boxes")
def finned_x_wing(grid, wrong):
    """The fin may be in the wrong box."""
    for lines, across in directions(grid):
        for digit in grid.digits:
            for clean in [line for line in lines if len(line.places(digit)) == 2]:
                cover = {across(cell) for cell in clean.places(digit)}
                for finned in lines:
                    fins = {cell for cell in finned.places(digit) if across(cell) not in cover}
                    corners = finned.places(digit) - fins
                    if len({fin.box for fin in fins}) == 1 and len(corners) == 2:
                        boxes = {cell.box for cell in (corners if wrong else fins)}
                        targets = {cell for line in cover for cell in line if cell.box in boxes} - {*clean, *finned}
                        yield Finding([(clean, digit), (finned, digit)], remove=off(targets, digit))


@both_ways("skyscraper")
def skyscraper(grid, wrong):
    """The feet need only be in one band or stack."""
    for lines, across in directions(grid):
        for digit in grid.digits:
            for one, other in combinations([line for line in lines if len(line.places(digit)) == 2], 2):
                for foot, top in permutations(one.places(digit)):
                    for second_foot, second_top in permutations(other.places(digit)):
                        a, b = across(foot).number - 1, across(second_foot).number - 1
                        if a == b or (wrong and a // 3 == b // 3):
                            targets = grid.seeing(top, second_top)
                            yield Finding([(one, digit), (other, digit)], remove=off(targets, digit))


@both_ways("two-string-kite", "boxes")
def kite(grid, wrong):
    """The strings may start in the same cell."""
    for digit in grid.digits:
        rows, columns = ([line for line in lines if len(line.places(digit)) == 2] for lines, _ in directions(grid))
        for row in rows:
            for column in columns:
                for a, end in permutations(row.places(digit)):
                    for b, other_end in permutations(column.places(digit)):
                        if a.box is b.box and (wrong or a is not b):
                            targets = grid.seeing(end, other_end)
                            uses = [(row, digit), (column, digit)]
                            yield Finding(uses, remove=off(set(targets) - {a, b}, digit))


@both_ways("swordfish")
def swordfish(grid, wrong):
    """A line's fourth place is overlooked."""
    for lines, across in directions(grid):
        for digit in grid.digits:
            spans = {
                line: {across(cell) for cell in sorted(line.places(digit))[: 3 if wrong else None]} for line in lines
            }
            usable = [line for line in lines if 2 <= len(line.places(digit)) <= 4]
            for base in combinations(usable, 3):
                if len(cover := set().union(*(spans[line] for line in base))) == 3:
                    targets = {cell for line in cover for cell in line}.difference(*base)
                    yield Finding([(line, digit) for line in base], remove=off(targets, digit))


@both_ways("remote-pair")
def remote_pair(grid, wrong):
    """The chain may have five cells."""
    pairs = with_count(grid, 2)
    chains = [[cell] for cell in pairs]
    for length in range(2, 6 if wrong else 5):
        chains = [
            [*chain, cell]
            for chain in chains
            for cell in pairs
            if cell.candidates == chain[0].candidates and cell.sees(chain[-1]) and cell not in chain
        ]
        for chain in chains if length >= 4 else ():
            yield Finding(chain, remove=off(set(grid.seeing(chain[0], chain[-1])) - {*chain}, chain[0].candidates))


def rectangles(grid, boxes):
    """(two cells of a line with the same two candidates, the two across from them)"""
    for a, b in combinations(with_count(grid, 2), 2):
        for lines, across in directions(grid) if a.candidates == b.candidates else ():
            for line in lines if any(a in line and b in line for line in lines) else ():
                c, d = (line.cells[across(cell).number - 1] for cell in (a, b))
                wide = c.candidates & d.candidates >= a.candidates
                if a not in line and wide and len({cell.box for cell in (a, b, c, d)}) in boxes:
                    yield (a, b), (c, d)


@both_ways("unique-rectangle", "classic unique")
def unique_rectangle(grid, wrong):
    """The rectangle may lie over four boxes."""
    for floor, roof in rectangles(grid, (2, 4) if wrong else (2,)):
        for plain, target in permutations(roof):
            if plain.candidates == floor[0].candidates:
                yield Finding([*floor, *roof], remove={target: plain.candidates})


@both_ways("unique-rectangle-4", "classic unique")
def locked_rectangle(grid, wrong):
    """The digit may be locked in the floor's line, and not the roof's."""
    for floor, roof in rectangles(grid, (2,)):
        pair = floor if wrong else roof
        for house in {*pair[0].houses} & {*pair[1].houses}:
            for digit in floor[0].candidates:
                if house.places(digit) == {*pair}:
                    yield Finding([*floor, *roof, (house, digit)], remove=off(roof, floor[0].candidates - {digit}))
