"""The pieces of a validation run. Each is independent of the others, so they can run in any process."""

from collections.abc import Sequence
from random import Random

from whydoku.search.completion import first_solutions
from whydoku.solving.examples import examples_of
from whydoku.solving.generation.symmetry import Shuffle, can_shuffle
from whydoku.solving.validation.positions import ARITHMETIC_KINDS, EVERY_KIND, random_position, varied
from whydoku.solving.validation.report import Report
from whydoku.solving.validation.trial import PositionTest, Teller
from whydoku.techniques.registry import Technique, all_techniques

# Of the random positions, one in so many also gets the costly techniques, and one in so many the thorough checks.
COSTLY_EVERY = 25
THOROUGH_EVERY = 4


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
    # A run of a few techniques can afford everything everywhere.
    few = len(techniques) <= 3
    reports = []
    for technique in techniques:
        if few or not _costly(technique) or index % COSTLY_EVERY == 0:
            reports.append(Report(technique.id))
            trial.run(technique, reports[-1], thorough=few or index % THOROUGH_EVERY == 0)
    if techniques:
        reports.append(_run_near_example(techniques[index % len(techniques)], Random(f"near:{seed}:{index}"), tell))
    return [report for report in reports if report.passed or report.failed or report.budget_spent]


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
