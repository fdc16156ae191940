"""Seeded random puzzles of every kind of grid, each with one solution."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import prod
from random import Random

from whydoku.grid.bits import mask_of, members
from whydoku.grid.clock import check_time
from whydoku.grid.errors import InputError
from whydoku.grid.formats.gridfile import with_variant
from whydoku.grid.geometry import connected, edges, neighbours
from whydoku.grid.layout import Layout, layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Rule, Rules, cell_name, listed_kinds, plain_grid
from whydoku.grid.rules.cage import Cage
from whydoku.grid.rules.clue import with_clues
from whydoku.grid.rules.houses import VARIANTS, Jigsaw
from whydoku.search.completion import first_solutions
from whydoku.solving.generation.minimal_puzzles import dig, random_solution
from whydoku.solving.paths.walk import end_of_walk
from whydoku.techniques.registry import select

SAMPLED = {kind.kind: kind for kind in listed_kinds().values() if kind.kind != "remark"}
KINDS = ("plain", "latin", *VARIANTS, "jigsaw", "killer", "kenken", "futoshiki", *SAMPLED)
# Windows need square boxes, and no 4x4 grid keeps equal digits from touching, or has room for a nabner line or an X.
SMALL_SIZES = dict.fromkeys(KINDS, (4, 6)) | {"windoku": (4,), "anti-king": (6,), "nabner": (6,), "x": (6,)}
_USUAL_NAMES = {"kropki": ["white", "black"], "xv": ["x", "v"], "thermometer": ["thermo"], "fortress": ["maximum"]}
_HARDEST = 3.5
_MOST_RETRIED = 12


def random_small_puzzle(rng: Random, kind: str | None = None) -> Puzzle:
    """A 4x4 or 6x6 puzzle of one of the `KINDS`; by default, of any."""
    kind = kind or rng.choice(KINDS)
    return random_of_kind(rng, kind, rng.choice(SMALL_SIZES[kind]))


def random_of_kind(rng: Random, kind: str, size: int, largest_cage: int = 4) -> Puzzle:
    """Killer and KenKen grids have no givens; the others have none to spare."""
    rules = Rules(size) if kind in ("latin", "kenken", "futoshiki") else plain_grid(size)
    if kind in VARIANTS:
        rules = with_variant(Puzzle(layout_of(rules)), kind).layout.rules
    solution = random_solution(layout_of(rules), rng)
    while kind in SAMPLED and not (sampled := SAMPLED[kind].sample(_digits(solution, size), rules, rng)):
        check_time()
        solution = random_solution(layout_of(rules), rng)
    digits = _digits(solution, size)
    if kind in ("killer", "kenken"):
        return _caged(rules, digits, rng, largest_cage)
    if kind == "jigsaw":
        rules = _jigsaw(rules, digits, rng)
    elif kind == "futoshiki":
        rules = with_clues(rules, _signs(digits, size, rng))
    elif kind in SAMPLED:
        rules = replace(rules, stated=tuple(sampled))
    return dig(layout_of(rules), solution, [[cell] for cell in rng.sample(range(size * size), size * size)])


def _digits(solution: int, size: int) -> list[int]:
    return [candidate % size + 1 for candidate in members(solution)]


def kinds_named(names: str) -> list[str]:
    """From names joined by commas: kinds of rule, their keys in a grid file, or killer, kropki and xv."""
    known = {name: [name] for name in ("killer", *VARIANTS, *SAMPLED)} | _USUAL_NAMES
    known |= {rule.key: [kind] for kind, rule in SAMPLED.items()}
    plainly = {re.sub("[-_]", "", name): kinds for name, kinds in known.items()}
    found: list[str] = []
    for name in names.split(","):
        if (plain := re.sub(r"[-_\s]", "", name.lower())) not in plainly:
            listed = ", ".join(sorted({"killer", *VARIANTS, *SAMPLED, *_USUAL_NAMES}))
            raise InputError("generate.unknown", name="rules", value=name.strip(), known=listed)
        found += plainly[plain]
    return list(dict.fromkeys(found))


def random_with_rules(rng: Random, kinds: Sequence[str], size: int = 9) -> Puzzle:
    """A puzzle with clues of each kind. It has only the givens that it needs to be solved without suppositions."""
    rules = plain_grid(size)
    if moves := [kind for kind in kinds if kind in VARIANTS]:
        rules = with_variant(Puzzle(layout_of(rules)), ",".join(moves)).layout.rules
    if not first_solutions(Puzzle(layout_of(rules)).start(), 1):
        raise InputError("gridfile.no-filling", rules=", ".join(moves))
    sampled = [kind for kind in kinds if kind not in VARIANTS]
    while True:
        check_time()
        solution = random_solution(layout_of(rules), rng)
        digits = _digits(solution, size)
        each = [_cages(digits, size, rng) if k == "killer" else SAMPLED[k].sample(digits, rules, rng) for k in sampled]
        # A rule may depend on the others, as a negative one does on the dots.
        stated = [rule for own in each for rule in _thinned(own, len(sampled), rng)]
        whole = replace(rules, stated=(*rules.stated, *sorted(dict.fromkeys(stated), key=lambda rule: rule.key)))
        if all(each) and all(rule.holds(digits, whole) for rule in stated):
            return _with_few_givens(layout_of(whole), solution, rng)


def _thinned(rules: Sequence[Rule], kinds: int, rng: Random) -> Sequence[Rule]:
    """Lines of several kinds would cover each other."""
    if kinds < 2 or not hasattr(rules[0] if rules else None, "letter"):
        return rules
    return [rule for rule in rules if rng.random() < 1 / kinds] or rules[:1]


def _with_few_givens(layout: Layout, solution: int, rng: Random) -> Puzzle:
    """Gives a digit wherever the plainer techniques get stuck, and then takes back those that do not matter."""
    techniques = [each for each in select() if each.difficulty <= _HARDEST]
    givens, state = [], Puzzle(layout).start()
    while not (state := end_of_walk(state, techniques)).solved:
        givens.append(rng.choice(members(state.open & solution)))
        state = state.after(1 << givens[-1])
    kept = mask_of(givens)
    for given in givens[:-1][:_MOST_RETRIED]:
        fewer = Puzzle(layout, kept ^ 1 << given).start()
        if len(first_solutions(fewer)) == 1 and end_of_walk(fewer, techniques).solved:
            kept ^= 1 << given
    return Puzzle(layout, kept)


def _cages(digits: list[int], size: int, rng: Random) -> list[Cage]:
    """Cages of two to four cells, over nearly all the grid."""
    free, cages = set(range(size * size)), []
    for first in rng.sample(sorted(free), len(free)):
        cells, wanted = [first], rng.choice((2, 2, 3, 3, 4))
        while first in free and len(cells) < wanted:
            held = {digits[cell] for cell in cells}
            beside = sorted(
                {near for cell in cells for near in neighbours(cell, size) if near in free and digits[near] not in held}
            )
            if not beside:
                break
            cells.append(rng.choice(beside))
        if cells[1:]:
            free -= set(cells)
            cages.append(Cage(tuple(sorted(cells)), "+", sum(digits[cell] for cell in cells), True))
    return sorted(cages, key=lambda cage: cage.cells)


def _jigsaw(plain: Rules, digits: list[int], rng: Random) -> Rules:
    """Boxes trade cells that hold the same digit, which keeps the solution, as long as each stays in one piece."""
    size, layout = plain.size, layout_of(plain)
    regions = [set(house.cells) for house in layout.boxes or layout.rows]
    for _ in range(size**4):
        first, second = rng.sample(regions, 2)
        digit = rng.randint(1, size)
        traded = {cell for cell in first | second if digits[cell] == digit}
        if connected(first ^ traded, size) and connected(second ^ traded, size):
            first ^= traded
            second ^= traded
    return Rules(size, stated=(Jigsaw(tuple(sorted(tuple(sorted(cells)) for cells in regions))),))


def _signs(digits: list[int], size: int, rng: Random) -> list[str]:
    every = edges(size)
    return [
        f"{cell_name(a, size)} {'<' if digits[a] < digits[b] else '>'} {cell_name(b, size)}"
        for a, b in sorted(rng.sample(every, len(every) // 3))
    ]


def _caged(rules: Rules, digits: list[int], rng: Random, largest: int) -> Puzzle:
    """Starts from one-cell cages, and joins neighbours as long as the solution stays the only one."""
    size, killer = rules.size, rules.box is not None
    cages = [Cage((cell,), "+", digit, killer) for cell, digit in enumerate(digits)]
    for most in range(2, largest + 1):
        for cell in rng.sample(range(size * size), size * size):
            first = next(cage for cage in cages if cell in cage.cells)
            beside = mask_of(near for own in first.cells for near in neighbours(own, size))
            others = [cage for cage in cages if cage is not first and mask_of(cage.cells) & beside]
            second = min(rng.sample(others, len(others)), key=lambda cage: len(cage.cells))
            cells = tuple(sorted(first.cells + second.cells))
            held = [digits[own] for own in cells]
            wanted = len(first.cells) == 1 or rng.random() < 0.15
            if wanted and len(cells) <= most and not (killer and any(a == b for a, b in combinations(held, 2))):
                joined = [cage for cage in cages if cage not in (first, second)] + [_cage(cells, held, killer, rng)]
                if len(first_solutions(_with_cages(rules, joined).start())) == 1:
                    cages = joined
    return _with_cages(rules, cages)


def _cage(cells: tuple[int, ...], held: list[int], killer: bool, rng: Random) -> Cage:
    targets = {"+": sum(held)}
    if not killer:
        targets["*"] = prod(held)
        if len(held) == 2:
            low, high = sorted(held)
            targets |= {"-": high - low} | ({} if high % low else {"/": high // low})
    return Cage(cells, *rng.choice(list(targets.items())), killer)


def _with_cages(rules: Rules, cages: list[Cage]) -> Puzzle:
    return Puzzle(layout_of(replace(rules, stated=tuple(sorted(cages, key=lambda cage: cage.cells)))))
