"""Generates the bundled puzzle of each kind of grid, as puzzles/named/NAME.toml.

python -m tools.make_grids [NAME...]
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from string import ascii_letters

import click

from whydoku import puzzles
from whydoku.api.show import show
from whydoku.grid.bits import mask_of, members
from whydoku.grid.formats.description import describe
from whydoku.grid.formats.gridfile import with_variant
from whydoku.grid.layout import Layout, layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import plain_grid
from whydoku.grid.rules.cage import Cage
from whydoku.grid.rules.houses import VARIANTS
from whydoku.search.completion import first_solutions
from whydoku.solving.generation.random_variants import kinds_named, random_of_kind, random_with_rules
from whydoku.solving.paths.walk import end_of_walk, quick_walk
from whydoku.techniques.registry import select

# By name: title, kind, size, and a technique that the puzzle should show.
GRIDS = {
    "4x4": ("A 4x4 Sudoku", "plain", 4, None),
    "6x6": ("A 6x6 Sudoku", "plain", 6, "pointing"),
    "12x12": ("A 12x12 Sudoku", "large", 12, None),
    "16x16": ("A 16x16 Sudoku", "large", 16, None),
    "25x25": ("A 25x25 Sudoku", "large", 25, None),
    "diagonal": ("A diagonal Sudoku", "diagonal", 9, "pointing"),
    "windoku": ("A Windoku", "windoku", 9, "pointing"),
    "anti-knight": ("An anti-knight Sudoku", "anti-knight", 9, "pointing"),
    "anti-king": ("An anti-king Sudoku", "anti-king", 9, "pointing"),
    "jigsaw": ("A jigsaw Sudoku", "jigsaw", 9, "law-of-leftovers"),
    "killer": ("A killer Sudoku", "killer", 9, "rule-of-45"),
    "kenken": ("A KenKen", "kenken", 6, "cage-must-hold"),
    "futoshiki": ("A Futoshiki", "futoshiki", 6, "inequality-fork"),
}
# By name: title, and the rules of a 9x9 puzzle that needs no supposition.
DRAWN = {
    "thermo": ("A thermo Sudoku", "thermo"),
    "slow-thermo": ("A slow thermo Sudoku", "slowthermo"),
    "arrow": ("An arrow Sudoku", "arrow"),
    "double-arrow": ("A double arrow Sudoku", "doublearrow"),
    "sandwich": ("A sandwich Sudoku", "sandwich"),
    "kropki": ("A kropki Sudoku", "kropki"),
    "xv": ("An XV Sudoku", "xv"),
    "all-marks": ("A Sudoku with every mark given", "negative"),
    "whispers": ("A German whispers Sudoku", "whisper"),
    "renban": ("A renban Sudoku", "renban"),
    "nabner": ("A nabner Sudoku", "nabner"),
    "palindrome": ("A palindrome Sudoku", "palindrome"),
    "between-lines": ("A Sudoku with between lines", "between"),
    "region-sums": ("A Sudoku with region sum lines", "regionsum"),
    "entropic": ("A Sudoku with entropic lines", "entropic"),
    "modular": ("A Sudoku with modular lines", "modular"),
    "zipper": ("A zipper Sudoku", "zipper"),
    "little-killer": ("A little killer Sudoku", "littlekiller"),
    "x-sums": ("An X-sums Sudoku", "xsum"),
    "skyscrapers": ("A skyscraper Sudoku", "skyscraper"),
    "quadruples": ("A quadruple Sudoku", "quadruple"),
    "clones": ("A Sudoku with clones and blank cages", "clone,blankcage"),
    "odd-even": ("An odd-even Sudoku", "odd,even"),
    "fortress": ("A fortress Sudoku", "maximum,minimum"),
    "indexers": ("An indexing Sudoku", "columnindexer,rowindexer,boxindexer"),
    "pencil-marks": ("A Sudoku with given pencil marks", "allowed"),
    "disjoint": ("A disjoint groups Sudoku", "disjoint"),
}
_HARDEST = 4.5


def large(size: int, rng: Random) -> Puzzle:
    """Search is slow on these, so it shuffles a regular filling."""
    layout = layout_of(plain_grid(size))
    height, width = layout.rules.box or (1, size)

    def shuffled(band: int) -> list[int]:
        return [
            top + at for top in rng.sample(range(0, size, band), size // band) for at in rng.sample(range(band), band)
        ]

    rows, columns, digits = shuffled(height), shuffled(width), rng.sample(range(size), size)
    filling = [digits[(row % height * width + row // height + column) % size] for row in rows for column in columns]
    return thinned(layout, mask_of(cell * size + digit for cell, digit in enumerate(filling)), rng)


def sparse(kind: str, size: int, rng: Random) -> Puzzle:
    """Moves leave so few fillings that a random start seldom has one; so it relabels the first that search finds."""
    empty = with_variant(Puzzle(layout_of(plain_grid(size))), kind)
    [solution] = first_solutions(empty.start(), 1)
    digits = rng.sample(range(size), size)
    return thinned(empty.layout, mask_of(c - c % size + digits[c % size] for c in members(solution)), rng)


def thinned(layout: Layout, givens: int, rng: Random) -> Puzzle:
    """Empties cells for as long as easy techniques still solve it."""
    techniques = select("singles" if layout.size > 9 else "singles,intersections")
    for given in rng.sample(members(givens), layout.cell_count):
        if end_of_walk(Puzzle(layout, givens ^ 1 << given).start(), techniques).solved:
            givens ^= 1 << given
    return Puzzle(layout, givens)


def shows(puzzle: Puzzle, technique: str | None) -> bool:
    path = list(quick_walk(puzzle.start(), [each for each in select() if each.difficulty <= _HARDEST]))
    return path[-1][0].solved and technique in {step and step.technique for _, step in path}


def as_file(title: str, kind: str, puzzle: Puzzle) -> str:
    """In the spellings that people write: maps of letters, and the name of a variant."""
    rules, described = puzzle.layout.rules, describe(puzzle)
    size = rules.size

    def block(key: str, cells: Sequence[str]) -> str:
        rows = (" ".join(cells[row * size : (row + 1) * size]) for row in range(size))
        return "\n".join([f'{key} = """', *rows, '"""'])

    def drawn(key: str, groups: Sequence[tuple[int, ...]]) -> str:
        letter = {cell: ascii_letters[index] for index, cells in enumerate(groups) for cell in cells}
        return block(key, [letter[cell] for cell in range(size * size)])

    lines = [f'title = "{title}"', f"size = {size}"]
    lines += ['boxes = "none"'] if kind in ("kenken", "futoshiki") else []
    lines += [f'variant = "{kind}"'] if kind in VARIANTS else []
    lines += [block("givens", described["givens"])] if puzzle.givens else []
    lines += [drawn("regions", rules.stated[0].houses(rules))] if kind == "jigsaw" else []
    lines += ["clues = [", *(f'  "{clue}",' for clue in described["clues"]), "]"] if "clues" in described else []
    if cages := [rule for rule in rules.stated if isinstance(rule, Cage)]:
        lines += [drawn("cages", [cage.cells for cage in cages]), "", "[targets]"]
        for letter, cage in zip(ascii_letters, cages, strict=False):
            lines.append(f"{letter} = " + (str(cage.target) if kind == "killer" else f'"{cage.target}{cage.op}"'))
    return "\n".join(lines) + "\n"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*GRIDS, *DRAWN]))
def main(names: tuple[str, ...]) -> None:
    folder = Path(puzzles.__file__).with_name("named")
    for name in names or (*GRIDS, *DRAWN):
        if name in DRAWN:
            title, kinds = DRAWN[name]
            puzzle = replace(random_with_rules(Random(name), kinds_named(kinds)), title=title)
            text = show(puzzle, "toml")
            if kinds in VARIANTS:
                text = as_file(title, kinds, puzzle)
            folder.joinpath(f"{name}.toml").write_text(text.rstrip() + "\n")
            continue
        title, kind, size, technique = GRIDS[name]
        for attempt in count():
            rng = Random(f"{name}:{attempt}")
            if kind == "large":
                puzzle = large(size, rng)
            else:
                puzzle = sparse(kind, size, rng) if kind.startswith("anti") else random_of_kind(rng, kind, size)
            if shows(puzzle, technique):
                break
        folder.joinpath(f"{name}.toml").write_text(as_file(title, kind, puzzle))
        click.echo(f"{name}: attempt {attempt + 1}")


if __name__ == "__main__":
    main()
