"""Common peers: a cell that sees every place for a digit in some house cannot hold that digit.

On a classic grid that is only ever pointing or claiming. With further houses, the cell may see each place by another.
"""

from collections.abc import Iterator
from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.registry import implement
from whydoku.techniques.step import Step
from whydoku.techniques.views import counts

ID = "common-peer"


class CommonPeers(NamedTuple):
    base: int
    sights: tuple[tuple[tuple[int, ...], int], ...]  # (units that cover the base, the targets that lie in them all)

    def prove(self, step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
        # A target would use up all of its units at once, and leave none for the base.
        return [write.count((self.base,), cover, false=targets) for cover, targets in self.sights]


def common_peers(state: State) -> Iterator[Step]:
    """Houses with the fewest places come first."""
    layout, tallied = state.layout, counts(state)
    bases = (unit for unit in range(layout.cell_count, layout.unit_count) if layout.exact[unit] and tallied[unit] > 1)
    for base in sorted(bases, key=tallied.__getitem__):
        places = state.open_in(base)
        if targets := state.open & layout.seen_by_all(places):
            sights: dict[tuple[int, ...], int] = {}
            for target in members(targets):
                cover = tuple(unit for unit, _ in layout.sight_lines(target, places))
                sights[cover] = sights.get(cover, 0) | 1 << target
            plain = ("pointing", "claiming") if all(len(cover) == 1 for cover in sights) else ()
            yield Step(ID, CommonPeers(base, tuple(sights.items())), eliminations=targets, also_called=plain)


def is_common_peer(shown: VerifiedStep) -> bool:
    [base, *others] = {fact for line in shown.lines for fact in line.at_least}
    return (
        not (others or shown.placements or base.mask & shown.placed)
        and base.value is not None
        and all(line.rule == "count" and len(line.at_least) == 1 for line in shown.lines)
        and all(fact.value == base.value for line in shown.lines for fact in line.at_most)
    )


implement("common-peer", find=common_peers, shape=is_common_peer)
