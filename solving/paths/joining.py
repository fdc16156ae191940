"""Small steps of one kind are told as one. A pattern that allows it has a method `followed_by`."""

from whydoku.grid.state import State
from whydoku.solving.paths.walk import after_singles
from whydoku.solving.step_checker import CheckedStep
from whydoku.techniques.step import Step


def joined(step: Step, waiting: list[CheckedStep], state: State) -> Step:
    """With the steps that follow it with no single between. It takes them from the end of `waiting`."""
    while waiting and (join := getattr(step.pattern, "followed_by", None)):
        following, between = waiting[-1].step, state.after(step.placements, step.eliminations)
        if not (pattern := join(following.pattern)) or after_singles(between) is not between:
            break
        step = step._replace(pattern=pattern, eliminations=step.eliminations | waiting.pop().step.eliminations)
    return step
