"""Where exercises come from: a teacher's own puzzles, the bundled examples, and shuffled copies of those."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from math import inf
from random import Random
from typing import NamedTuple

from whydoku.explain.document.scanning import needs_pencil_marks
from whydoku.explain.tutorials.material import Specimen, specimen_of, specimens_of
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.examples import Example
from whydoku.solving.generation.mining import Find, finds_in
from whydoku.solving.generation.symmetry import Shuffle, can_shuffle
from whydoku.solving.survey import survey
from whydoku.techniques.registry import Technique

MOST_EXERCISES = 100
_SHUFFLES_TRIED = 3  # for each copy that is wanted: a finder with a budget may miss a step once the grid is turned


class Order(NamedTuple):
    """What a teacher asks of each lesson."""

    exercises: int = 3
    seed: int | str | None = None
    own: Mapping[Technique, Sequence[Specimen]] | None = None  # from their puzzles, best first


USUAL = Order()


class Supply(NamedTuple):
    specimens: list[Specimen]  # the smallest pattern first
    remarks: list[tuple[str, int]]  # for the reader, where it falls short of the order: a message and its count


def exercises_of(technique: Technique, order: Order, shown: Sequence[Specimen] = ()) -> Supply:
    """None is a position that the lesson has `shown` already."""
    rng, wanted = Random(f"{order.seed}:{technique.id}"), order.exercises
    own = list(islice(filter(is_fair, (order.own or {}).get(technique, ())), wanted))
    bundled = list(filter(is_fair, specimens_of(technique)))
    fresh = [specimen for specimen in bundled if specimen not in (*shown, *specimens_of(technique)[:1])]
    if order.seed is not None:
        fresh = [each for each in rng.sample(fresh, len(fresh)) if not can_shuffle(each.position.layout)]
    chosen = [*own, *fresh][:wanted]
    chosen += copies(technique, bundled, wanted - len(chosen), rng)
    remarks = [("exercise.own", len(own))] if order.own is not None and len(own) < len(chosen) else []
    if bundled and len(chosen) < wanted != USUAL.exercises:
        remarks.append(("exercise.fewer", len(chosen)))
    return Supply(sorted(chosen, key=lambda specimen: specimen.size), remarks)


def is_fair(specimen: Specimen) -> bool:
    """A single must not depend on eliminations, which its reader has yet to learn."""
    story = specimen.story("en")
    single = story.step.technique in ("full-house", "hidden-single", "naked-single")
    return not (single and story.state.layout.size and needs_pencil_marks(story))


def copies(technique: Technique, originals: Sequence[Specimen], count: int, rng: Random) -> list[Specimen]:
    """With digits relabelled and lines exchanged. The engine finds and proves the step again in each."""

    def made() -> Iterator[Specimen]:
        plain = [each for each in rng.sample(originals, len(originals)) if can_shuffle(each.position.layout)]
        for position, _, checked, _ in islice(cycle(plain), _SHUFFLES_TRIED * count):
            shuffle = Shuffle(position.layout, rng)
            result = map(shuffle.candidates, (checked.step.placements, checked.step.eliminations))
            try:
                yield specimen_of(technique, Example(shuffle.puzzle(position), *result))
            except InputError:
                continue

    return list(islice(made(), count))


def mined(puzzles: Iterable[Puzzle], techniques: Sequence[Technique], count: int) -> dict[Technique, list[Specimen]]:
    """At most one position from each puzzle. It reads on until every technique has enough where it is the easiest."""
    finds: dict[Technique, list[Find]] = {technique: [] for technique in techniques}
    for puzzle in puzzles:
        limits = {t: kept[-1].shortfall if kept[count - 1 :] else inf for t, kept in finds.items() if count}
        wanted = {technique: limit for technique, limit in limits.items() if limit}
        if not wanted:
            break
        found = finds_in(puzzle, wanted) if survey(puzzle).unique else {}
        for technique in wanted:
            find, kept = found.get(technique.id), finds[technique]
            if find and all(find.example.position != other.example.position for other in kept):
                kept[:] = sorted([*kept, find], key=lambda each: each.rank)[:count]
    return {technique: [specimen_of(technique, find.example) for find in kept] for technique, kept in finds.items()}
