"""For shape tests: the chains of a proof, read back from what the checker was shown."""

from typing import NamedTuple

from whydoku.grid.bits import members
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Line

LINES = ("row", "column")


class ShownLink(NamedTuple):
    off: int
    on: int
    kind: str  # that of the unit, or "almost"
    place: str
    entered_by: str  # the kind of unit behind the weak link that leads here; empty if there is not just one


def shown_chains(shown: VerifiedStep) -> list[list[ShownLink]]:
    """Each has two strong links or more. Empty if some supposition of the proof is not such a chain."""
    chains = [_links(line) for line in shown.lines if line.rule == "suppose"]
    return chains if all(len(links) > 1 for links in chains) else []


def open_chains(shown: VerifiedStep, count: int) -> list[list[ShownLink]]:
    """The proof's chains, if it has this many and removes only what sees both ends of one of them."""
    chains = shown_chains(shown)
    if any(len(constraint.cells) != 2 for constraint in shown.cited):
        return []
    unexplained = shown.eliminations
    for line in shown.lines if shown.cited else ():  # an end may also rule out by a pair constraint
        unexplained &= ~line.false if line.rule == "cases" else -1
    for links in chains:
        unexplained &= ~seen_by_all(shown, links[0].off | links[-1].on)
    return chains if len(chains) == count and not unexplained and not shown.placements else []


def seen_by_all(shown: VerifiedStep, candidates: int) -> int:
    seen = shown.book.everything
    for candidate in members(candidates):
        seen &= shown.book.conflicts(1 << candidate)
    return seen


def is_plain(links: list[ShownLink]) -> bool:
    return all(link.kind != "almost" and link.off.bit_count() == link.on.bit_count() == 1 for link in links)


def has_one_digit(shown: VerifiedStep, links: list[ShownLink]) -> bool:
    return len({value for link in links for value in shown.book.values(link.off | link.on)}) == 1


def _links(supposition: Line) -> list[ShownLink]:
    [branch] = supposition.branches
    links: list[ShownLink] = []
    off = branch.false
    weak: list[Line] = []
    for line in branch.lines:
        if line.one_of is None:
            # A weak link starts from the node just reached; anything else would make this a net.
            if not links or [fact.mask for fact in line.at_least] != [links[-1].on]:
                return []
            off |= line.false
            weak.append(line)
            continue
        if line.rule != "count" or not off or not line.one_of or not line.at_least:
            return []
        fact = line.at_least[0]
        almost = len(line.at_least) > 1
        if fact.kind == "derived" or (almost and any(cited.kind != "cell" for cited in line.at_least)):
            return []
        if off & ~sum(cited.mask for cited in line.at_least):
            return []
        entered_by = weak[0].at_most[0].kind if len(weak) == 1 and weak[0].at_most else ""
        links.append(ShownLink(off, line.one_of, "almost" if almost else fact.kind, fact.place, entered_by))
        off, weak = 0, []
    return links
