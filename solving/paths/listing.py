"""The steps that one position offers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from whydoku.grid.clock import OutOfTime, check_time, is_timed
from whydoku.grid.state import State
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.registry import Technique
from whydoku.techniques.step import Step


class Listing(NamedTuple):
    steps: list[Step]
    unfinished: list[str]  # techniques that ran out of budget or time, and may have more


def list_steps(state: State, techniques: Iterable[Technique], *, last_resorts: bool = True) -> Listing:
    """Every step, easiest first. Without `last_resorts`, those techniques run only while nothing has been found."""
    listing = Listing([], [])
    for technique in techniques:
        if technique.applies(state) and (last_resorts or not technique.last_resort or not listing.steps):
            try:
                check_time()
                for step in technique.find(state):
                    listing.steps.append(step)
            except (BudgetSpent, OutOfTime):
                listing.unfinished.append(technique.id)
    return listing


def easiest_steps(state: State, techniques: Sequence[Technique]) -> Iterator[Step]:
    """The steps of the first technique that has any, each under its most specific enabled name, found lazily."""
    features, views, timed = state.features, state.views, is_timed()
    for technique in techniques:
        if not views.get(technique.leads, True) or not technique.needs <= features:
            continue
        if timed:
            check_time()
        found = False
        try:
            for step in technique.find(state):
                if not step.also_called or not any(other.id in step.also_called for other in techniques):
                    found = True
                    yield step
        except BudgetSpent:
            pass
        if found:
            return
