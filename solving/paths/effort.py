"""How much there is to read in a step, in about the words that its explanation takes. It is read off the proof."""

from collections.abc import Iterable

from whydoku.grid.state import State
from whydoku.proof.writer import ProofLine
from whydoku.techniques.chains.chain import Chain, Forked, Loop
from whydoku.techniques.registry import Technique, known_technique
from whydoku.techniques.step import Step

BASIC_FAMILIES = ("singles", "intersections", "subsets")
_OPENING = {"als": 50, "uniqueness": 50, "fish": 35, "forcing": 50, "exotic": 100}  # setting the scene, by family
_USUAL_OPENING = 20
_LINE, _FACT, _RUNG = 5, 3, 4


def is_advanced(step: Step) -> bool:
    return known_technique(step.technique).family not in BASIC_FAMILIES


def least_effort(technique: Technique) -> float:
    """Of two steps as long, the one lower on the ladder is the easier to read."""
    return _OPENING.get(technique.family, _USUAL_OPENING) + _RUNG * technique.difficulty


def effort(step: Step, state: State) -> float:
    # A forked chain is proved once for each end, and told once.
    pattern = step.pattern.chains[0] if isinstance(step.pattern, Forked) else step.pattern
    if isinstance(pattern, Chain):
        length = _chain_length(pattern)
    elif isinstance(pattern, Loop):  # it is followed to its end, and then each way round
        length = 3 * _chain_length(pattern.chain)
    else:
        length = _length(step.proof(state)["lines"])
    return least_effort(known_technique(step.technique)) + length


def _chain_length(chain: Chain) -> int:
    """Most steps on offer are chains, so their proofs are sized without being written."""
    strong, weak = _LINE + _FACT, _LINE + 2 * _FACT
    length = _LINE + strong + weak * (chain.ends.bit_count() - 1)
    for link in chain.links:
        length += strong + weak + _FACT * link.almost.bit_count() * 2 // 3
    return length


def _length(lines: Iterable[ProofLine]) -> int:
    return sum(
        _LINE
        + _FACT * (len(line.get("at_least", ())) + len(line.get("at_most", ())))
        + sum(_length(branch["then"]) for branch in line.get("branches", ()))
        for line in lines
    )
