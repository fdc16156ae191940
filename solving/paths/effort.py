"""How much there is to read in a step, in about the words that its explanation takes. It is read off the proof."""

from collections.abc import Iterable

from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine
from whydoku.techniques.chains.chain import Forked
from whydoku.techniques.registry import known_technique
from whydoku.techniques.step import Step

BASIC_FAMILIES = ("singles", "intersections", "subsets")
_OPENING = {"als": 50, "uniqueness": 50, "fish": 35, "forcing": 50, "exotic": 100}  # setting the scene, by family
_USUAL_OPENING = 20
_LINE, _FACT, _RUNG = 5, 3, 4


def is_advanced(step: Step) -> bool:
    return known_technique(step.technique).family not in BASIC_FAMILIES


def effort(step: Step, state: State) -> float:
    """Of two steps as long, the one lower on the ladder is the easier to read."""
    technique = known_technique(step.technique)
    opening = _OPENING.get(technique.family, _USUAL_OPENING)
    if isinstance(step.pattern, Forked):  # it is proved once for each end, and told once
        step = step._replace(pattern=step.pattern.chains[0])
    return opening + _RUNG * technique.difficulty + _length(step.proof(state)["lines"])


def _length(lines: Iterable[ProofLine]) -> int:
    return sum(
        _LINE
        + _FACT * (len(line.get("at_least", ())) + len(line.get("at_most", ())))
        + sum(_length(branch["then"]) for branch in line.get("branches", ()))
        for line in lines
    )
