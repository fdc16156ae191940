"""Seeded random positions, and the truth about them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, cycle
from random import Random

from whydoku.grid.bits import lowest, mask_of, members
from whydoku.grid.formats.description import puzzle_from
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.state import State
from whydoku.search.completion import first_solutions
from whydoku.solving.generation.minimal_puzzles import random_puzzle
from whydoku.solving.generation.random_variants import KINDS, SAMPLED, random_small_puzzle
from whydoku.solving.paths.walk import after_singles
from whydoku.techniques.registry import Technique

_TRIES_FOR_A_STUCK_ONE = 6


def _of_prime_length(kinds: Sequence[str], filler: str) -> tuple[str, ...]:
    """So that checks made on every n-th position meet every kind."""
    length = next(length for length in count(len(kinds)) if all(length % factor for factor in range(2, length)))
    return (*kinds, *[filler] * (length - len(kinds)))


_MIXED = [each for kind in (*KINDS, "clues", "clues") for each in ("classic", "classic", kind)]
EVERY_KIND = _of_prime_length(_MIXED, "classic")
# Killers and clue puzzles are what most techniques for constraints work on, so each variant rule follows some of those.
_USUAL = cycle(("killer", "clues", "kenken", "clues", "killer", "futoshiki"))
_ARITHMETIC = [each for kind in SAMPLED for each in (next(_USUAL), next(_USUAL), kind)]
ARITHMETIC_KINDS = _of_prime_length(_ARITHMETIC, "killer")


def possible_candidates(state: State) -> int:
    """The candidates that are true in some solution, found by search alone."""
    solutions = first_solutions(state)
    if len(solutions) < 2:
        return sum(solutions)
    possible, doubtful = 0, state.live
    while doubtful:
        candidate = 1 << lowest(doubtful)
        possible |= sum(first_solutions(state.after(candidate), 1))
        doubtful &= ~candidate & ~possible
    return possible


def random_position(seed: int, index: int, kinds: Sequence[str] = EVERY_KIND) -> Puzzle:
    """Mostly where singles are stuck. A third have lost givens, to let in more solutions."""
    rng = Random(f"position:{seed}:{index}")
    for _ in range(_TRIES_FOR_A_STUCK_ONE):
        puzzle = _random_puzzle(rng, kinds[index % len(kinds)])
        [solution] = first_solutions(puzzle.start(), 1)
        if puzzle.givens and rng.random() < 1 / 3:
            puzzle = replace(puzzle, givens=puzzle.givens & ~mask_of(rng.choices(members(puzzle.givens), k=2)))
        state = puzzle.start() if rng.random() < 0.1 else after_singles(puzzle.start())
        if not state.solved:
            break
    else:
        state = puzzle.start()
    # Thinning the marks brings out the patterns of later stages, and makes some positions unique only by their marks.
    share = rng.choice((0, 0, 0.05, 0.15, 0.3))
    return puzzle.at(
        state.after(eliminations=mask_of(c for c in members(state.open & ~solution) if rng.random() < share))
    )


def varied(position: Puzzle, rng: Random) -> Puzzle:
    """A few slight changes to a position that has a solution, and keeps it: marks put back or struck, cells emptied."""
    changes = rng.choices(("given", "entry", "restore", "strike"), weights=(1, 1, 2, 3), k=rng.choice((1, 1, 2, 4)))

    def some(mask: int, change: str) -> int:
        return mask_of(rng.sample(members(mask), min(changes.count(change), mask.bit_count())))

    start = position.start()
    [solution] = first_solutions(start, 1)
    return replace(
        position,
        givens=position.givens & ~some(position.givens, "given"),
        entries=position.entries & ~some(position.entries, "entry"),
        removed=position.removed & ~some(position.removed, "restore") | some(start.open & ~solution, "strike"),
    )


def random_puzzle_for(technique: Technique, rng: Random) -> Puzzle:
    """A classic one if the technique works there, and else a small one of a kind that has what it needs."""
    if technique.needs <= {"grid", "boxes", "classic", "unique"}:
        return random_puzzle(rng)
    for kind in rng.sample((*KINDS, "clues"), len(KINDS) + 1):
        puzzle = _random_puzzle(rng, kind)
        if technique.needs <= puzzle.layout.features_if_unique:
            break
    return puzzle


def _random_puzzle(rng: Random, kind: str) -> Puzzle:
    if kind == "classic":
        return random_puzzle(rng)
    return _random_clue_puzzle(rng) if kind == "clues" else random_small_puzzle(rng, kind)


def _random_clue_puzzle(rng: Random) -> Puzzle:
    """A few variables, and clues that one hidden answer obeys. Most have several answers."""
    names = "ABCDEF"[: rng.randint(3, 6)]
    top = rng.randint(len(names), 9)
    distinct = rng.random() < 0.7
    values = range(1, top + 1)
    hidden = dict(
        zip(names, rng.sample(values, len(names)) if distinct else rng.choices(values, k=len(names)), strict=True)
    )
    clues = [f"distinct({', '.join(names)})"] if distinct else []
    for _ in range(rng.randint(2, len(names))):
        x, y, z = rng.sample(names, 3)
        a, b, c = hidden[x], hidden[y], hidden[z]
        options = [
            f"{x} + {y} + {z} == {a + b + c}",
            f"{x} * {y} == {z} + {a * b - c}",
            f"2 * {x} + 4 * {y} == {z} + {2 * a + 4 * b - c}",
            f"{x} + {y} {'<' if a + b < c else '>='} {z}",
            f"abs({x} - {y}) == {abs(a - b)}",
            f"{x} % {y} == {a % b}",
            f"{x} == {a} or {y} > {z}",
        ]
        clues.append(rng.choice(options))
    return puzzle_from({"clues": clues, "variables": dict.fromkeys(names, f"1..{top}")})
