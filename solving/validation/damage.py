"""Ways to damage a checked step, each of which the checker must notice."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

from whydoku.grid.bits import lowest
from whydoku.proof.checker import Checker
from whydoku.proof.terms import Rejected
from whydoku.solving.step_checker import CheckedStep, check_saved


def unnoticed_damage(checker: Checker, checked: CheckedStep, solution: int) -> Iterator[str | None]:
    """For each kind of damage: None if the step was then rejected, else what got through."""
    saved, layout = checked.saved, checked.state.layout
    *earlier, last = saved["proof"]["lines"]

    def ending_with(line: Mapping[str, Any], **changes: object) -> dict[str, Any]:
        return {**saved, "proof": {"lines": [*earlier, line]}, **changes}

    damaged = {"no proof": {**saved, "proof": {"lines": []}}}
    if last.get("at_least"):
        damaged["dropped premises"] = ending_with({**last, "at_least": []})
    if last.get("branches"):
        damaged["emptied branches"] = ending_with({**last, "branches": []})
    true = lowest(solution & checked.state.open)
    claim = {key: value for key, value in last.items() if key != "one_of"}
    claim["false"] = [*last.get("false", []), layout.candidate_name[true]]
    damaged["a true candidate as its target"] = ending_with(
        claim, eliminations=layout.pairs(checked.step.eliminations | 1 << true)
    )
    wrong_name = "hidden-single" if saved["technique"] == "naked-single" else "naked-single"
    damaged["a wrong name"] = {**saved, "technique": wrong_name}
    for what, step in damaged.items():
        yield f"accepted with {what}" if accepts(checker, step) else None
    if checked.shown.needs:
        relaxed = copy(checker)
        relaxed.live |= 1 << lowest(checked.shown.needs)
        yield "accepted with a needed candidate restored" if accepts(relaxed, saved) else None


def accepts(checker: Checker, saved: Mapping[str, Any]) -> bool:
    try:
        check_saved(checker, saved)
    except Rejected:
        return False
    return True
