"""The shape tests of the family."""

from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import Branch, Line, every_line


def is_nishio(shown: VerifiedStep) -> bool:
    if not is_contradiction_net(shown):
        return False
    facts = [fact for line in every_line(shown.lines) for fact in line.at_least + line.at_most]
    return {fact.value for fact in facts if fact.kind != "derived"} == shown.book.values(shown.eliminations)


def is_contradiction_net(shown: VerifiedStep) -> bool:
    return len(shown.lines) == 1 and _depth(shown.lines[0]) == 1


def is_nested_net(shown: VerifiedStep) -> bool:
    return len(shown.lines) == 1 and _depth(shown.lines[0]) > 1


def is_forcing_net(on_cells: bool, shown: VerifiedStep) -> bool:
    line = shown.lines[0]
    if len(shown.lines) != 1 or line.rule != "cases" or len(line.branches) < 2:
        return False
    split = line.at_least[0]
    return (split.kind == "cell" if on_cells else split.value is not None) and all(
        _supposes_one(branch) and all(_is_single(inner) or _is_block(inner) for inner in branch.lines)
        for branch in line.branches
    )


def is_forcing_chain(on_cells: bool, shown: VerifiedStep) -> bool:
    """Each line rests on the one before alone."""
    if not is_forcing_net(on_cells, shown):
        return False
    for branch in shown.lines[0].branches:
        last = branch.one_of
        for line in branch.lines:
            if [fact.mask for fact in line.at_least if fact.kind == "derived"] != [last]:
                return False
            last = line.one_of or last
    return True


def _depth(line: Line) -> int:
    """How deep a refutation by singles nests; 0 if the line is anything else."""
    if line.rule != "suppose" or not _supposes_one(line.branches[0]):
        return 0
    depths = [_depth(inner) for inner in line.branches[0].lines if not _is_single(inner)]
    return 1 + max(depths, default=0) if all(depths) else 0


def _supposes_one(branch: Branch) -> bool:
    return branch.one_of is not None and branch.one_of.bit_count() == 1


def _is_single(line: Line) -> bool:
    """A unit, and the digits that block all its candidates but one, or all."""
    return (
        line.rule == "count"
        and line.one_of is not None
        and line.one_of.bit_count() <= 1
        and len(line.at_least) == len(line.at_most) + 1
        and all(fact.kind == "derived" and fact.mask.bit_count() == 1 for fact in line.at_least[1:])
    )


def _is_block(line: Line) -> bool:
    one_link = line.rule == "count" and len(line.at_least) == len(line.at_most) == 1
    return one_link and line.one_of is None and line.at_least[0].kind == "derived"
