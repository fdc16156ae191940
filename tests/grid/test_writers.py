from dataclasses import replace
from random import Random

import pytest

from tests.support import cli
from whydoku.api.loading import load, read
from whydoku.grid.bits import mask_of, members
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe
from whydoku.grid.formats.readers.cells import plain_layout
from whydoku.grid.formats.writers import WRITERS
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import usual_box

KILLER = 'size = 4\ntitle = "a \\"b\\" \\u001b 数"\ncages = [{ cells = "r1c1 r1c2", op = "+", target = 3 }]'
SAFE = 'clues = ["distinct(A, B)", { rule = "A < B", text = "Rising." }]\n[variables]\nA = "1..3"\nB = [2, 5]'


def random_position(seed, size):
    random, (height, width) = Random(seed), usual_box(size)
    digits, fill = random.sample(range(size), size), random.choice([0, 0.1, 0.3, 0.3, 0.5, 1])
    solution = [
        (r * size + c) * size + digits[(r % height * width + r // height + c) % size]
        for r in range(size)
        for c in range(size)
    ]
    placed = [candidate for candidate in solution if random.random() < fill]
    entries = mask_of(candidate for candidate in placed if random.random() < 0.3)
    puzzle = Puzzle(plain_layout(size), mask_of(placed) & ~entries, entries)
    wrong = members(puzzle.start().open & ~mask_of(solution))
    return replace(puzzle, removed=mask_of(random.sample(wrong, len(wrong) * random.randint(0, 2) // 4)))


@pytest.mark.parametrize(("size", "count"), [(4, 30), (6, 20), (9, 40), (12, 6), (16, 5), (25, 2)])
def test_what_is_written_reads_back(size, count):
    for seed in range(count):
        puzzle = random_position(seed, size)
        for format in ("line", "grid"):
            assert load(WRITERS[format](puzzle)) == Puzzle(puzzle.layout, puzzle.givens | puzzle.entries), (
                seed,
                format,
            )
        for format in ("pencil", "sukaku"):
            assert load(WRITERS[format](puzzle)).start().live == puzzle.start().live, (seed, format)
        for format in ("toml", "library", "sudokuwiki") if size == 9 else ("toml",):
            assert load(WRITERS[format](puzzle)) == puzzle, (seed, format)


@pytest.mark.parametrize("format", [format for format in WRITERS if format != "toml"])
def test_a_written_collection_reads_back(format):
    puzzles = [random_position(seed, 9) for seed in range(8)]
    texts = [WRITERS[format](puzzle) for puzzle in puzzles]
    assert list(read("\n".join(texts))) == list(map(load, texts))


@pytest.mark.parametrize("format", ["pencil", "sukaku", "library", "toml"])
def test_a_broken_position_stays_broken(format):
    layout = plain_layout(9)
    assert load(WRITERS[format](Puzzle(layout, removed=layout.unit_mask[40]))).start().empty_unit() == 40
    assert load(WRITERS[format](load("11" + "." * 79))).clashes()


@pytest.mark.parametrize("text", [KILLER, SAFE, "TO + GO = OUT"])
def test_rules_are_never_dropped(text):
    puzzle = load(text)
    assert describe(load(WRITERS["toml"](puzzle))) == describe(puzzle)
    assert describe(load(cli("show", text, "--json").stdout)) == describe(puzzle)
    for format in WRITERS.keys() - {"toml", "fpuzzles" if text == KILLER else ""}:
        with pytest.raises(InputError, match="cannot hold"):
            WRITERS[format](puzzle)
