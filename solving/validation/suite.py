"""The pieces of a validation run. Each is independent of the others, so they can run in any process."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from whydoku.grid.puzzle import Puzzle
from whydoku.search.completion import first_solutions
from whydoku.solving.examples import examples_of
from whydoku.solving.generation.symmetry import Shuffle, can_shuffle
from whydoku.solving.paths.path import find_path
from whydoku.solving.survey import survey
from whydoku.solving.validation.positions import (
    ARITHMETIC_KINDS,
    EVERY_KIND,
    random_position,
    random_puzzle_for,
    varied,
)
from whydoku.solving.validation.report import Report
from whydoku.solving.validation.trial import PositionTest, Teller
from whydoku.solving.validation.worth import Worth, rivals, stuck_states, worth_on
from whydoku.techniques.registry import Technique, all_techniques, known_technique

# Of the random positions, one in so many also gets the costly techniques, and one in so many the thorough checks.
COSTLY_EVERY = 25
THOROUGH_EVERY = 4
FEW = 3  # a run of so few techniques can afford everything everywhere


def tasks(
    chosen: Sequence[Technique], positions: int, seed: int, own: Sequence[Puzzle], tell: Teller
) -> list[Callable[[], list[Report]]]:
    ids, plugins = [each.id for each in chosen], [each for each in chosen if not each.built_in]
    found: list[Callable[[], list[Report]]] = [partial(run_examples, id, tell) for id in ids]
    found += [partial(run_position, index, seed, ids, tell) for index in range(positions)]
    found += [partial(run_puzzle, puzzle, ids, tell) for puzzle in own]
    kinds = {each.is_for_constraints for each in plugins}
    lenders = [each.id for each in all_techniques() if each.built_in and each.is_for_constraints in kinds]
    Random(seed).shuffle(lenders)
    return found + [partial(run_borrowed, id, [each.id for each in plugins], tell) for id in lenders[:positions]]


def worth_tasks(id: str, puzzles: Sequence[Puzzle] | range, seed: int) -> list[Callable[[], Worth]]:
    """A number stands for a random puzzle."""
    return [partial(_run_worth, id, puzzle, seed) for puzzle in puzzles]


def _run_worth(id: str, puzzle: Puzzle | int, seed: int) -> Worth:
    technique = known_technique(id)
    if isinstance(puzzle, int):
        puzzle = random_puzzle_for(technique, Random(f"worth:{seed}:{puzzle}"))
    return worth_on(puzzle, technique)


def run_examples(id: str, tell: Teller) -> list[Report]:
    [technique] = [technique for technique in all_techniques() if technique.id == id]
    report = Report(id)
    for example in examples_of(technique):
        position = example.position
        try:
            found = example.step(technique)
        except Exception as error:  # a technique under test may fail in any way
            report.note("examples", position, f"the finder raised {error!r}")
            continue
        if example.restored:
            report.note("near-misses", position, "it finds the step in a near miss" if found else None)
            continue
        report.note("examples", position, None if found else "it does not find its example")
        PositionTest(position, tell).run(technique, report)
        if can_shuffle(position.layout) and not technique.last_resort:
            copy = Shuffle(position.layout, Random(position.givens)).puzzle(position)
            PositionTest(copy, tell).run(technique, report, thorough=False)
    return [report]


def run_position(index: int, seed: int, ids: Sequence[str], tell: Teller) -> list[Report]:
    techniques = [technique for technique in all_techniques() if technique.id in ids]
    arithmetic = all(technique.is_for_constraints for technique in techniques)
    trial = PositionTest(random_position(seed, index, ARITHMETIC_KINDS if arithmetic else EVERY_KIND), tell)
    few = len(techniques) <= FEW
    reports = []
    for technique in techniques:
        if few or not _costly(technique) or index % COSTLY_EVERY == 0:
            reports.append(Report(technique.id))
            trial.run(technique, reports[-1], thorough=few or index % THOROUGH_EVERY == 0)
    if techniques:
        reports.append(_run_near_example(techniques[index % len(techniques)], Random(f"near:{seed}:{index}"), tell))
    return [report for report in reports if report.passed or report.failed or report.budget_spent]


def run_borrowed(lender: str, ids: Sequence[str], tell: Teller) -> list[Report]:
    """Another technique's examples: between them, those hold far rarer patterns than random positions do."""
    positions = [example.position for example in examples_of(known_technique(lender))]
    return _run_each(positions, [known_technique(id) for id in ids], tell)


def run_puzzle(puzzle: Puzzle, ids: Sequence[str], tell: Teller) -> list[Report]:
    """A user's own puzzle: as it stands, and wherever singles run out on its path."""
    surveyed = survey(puzzle)
    states = stuck_states(find_path(puzzle, surveyed, rivals(), prune=False)) if surveyed.solutions else []
    techniques = [each for each in map(known_technique, ids) if len(ids) <= FEW or not _costly(each)]
    return _run_each(list(dict.fromkeys([puzzle, *map(puzzle.at, states)])), techniques, tell)


def _run_each(positions: Sequence[Puzzle], techniques: Sequence[Technique], tell: Teller) -> list[Report]:
    reports = [Report(technique.id) for technique in techniques]
    for position in positions:
        trial = PositionTest(position, tell)
        for technique, report in zip(techniques, reports, strict=True):
            trial.run(technique, report, thorough=False)
    return reports


def _run_near_example(technique: Technique, rng: Random, tell: Teller) -> Report:
    """Random positions hardly ever hold a rare pattern, or come as close to one as it takes to mislead its finder."""
    report = Report(technique.id)
    if examples := examples_of(technique):
        position = rng.choice(examples).position
        if first_solutions(position.start(), 1):
            PositionTest(varied(position, rng), tell).run(technique, report, thorough=False)
    return report


def _costly(technique: Technique) -> bool:
    return technique.last_resort or not technique.default
