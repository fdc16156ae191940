"""Tells why one clue leaves some values no support."""

from itertools import combinations, product

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.clues.statements import tell_claim
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members
from whydoku.grid.constraints import Constraint
from whydoku.techniques.clues.bounds import sides_of
from whydoku.techniques.clues.model import Column, Ending, domains_of, open_cells, trials, ways_now
from whydoku.techniques.clues.support import Support, is_tie

_FEW = 2  # lost values of a cell that each get a sentence
_MOST_PAIRS = 10
_MOST_TRIED = 1_000
_LONGEST_WORKING = 70


@narrator("clues", Support)
def support(pattern: Support, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    (constraint, removed), *more = pattern.parts
    phrases.introduce(story, constraint.cells)
    story.add(phrases.says(constraint, whole=bool(more)))
    arithmetic = isinstance(constraint, Column | Ending) or (sides_of(constraint) and not is_tie(constraint))
    if not more and tell_claim(story, phrases, constraint, removed, pattern.relied_on(story.state)):
        return
    if more or phrases.logic_grid or not arithmetic:
        gone = pattern.relied_on(story.state) | _shown_gone(story, pattern)
        if not (gone or more or phrases.logic_grid) and len(open_cells(constraint, story.state)) > 1:
            tell_unsupported(story, phrases, constraint, removed)  # there is no premise to give instead
        phrases.deduce(story, gone)
    else:
        tell_unsupported(story, phrases, constraint, removed)
        phrases.conclude(story)


def _shown_gone(story: Story, pattern: Support) -> int:
    """Where a step places a value that the clue alone would not fix, the reader is reminded of what had gone."""
    layout, (constraint, _) = story.state.layout, pattern.parts[0]
    if not story.step.placements or pattern.parts[1:] or len(open_cells(constraint, story.state)) > 1:
        return 0
    [cell], known = layout.cells_of(story.step.placements), _known(story, constraint)
    dead = members(layout.unit_mask[cell] & ~story.state.live)[:_MOST_TRIED]
    return mask_of(each for each in dead if constraint.holds(known | {cell: layout.value_of[each]}))


def tell_unsupported(story: Story, phrases: Phrases, constraint: Constraint, removed: int) -> None:
    layout, unknown = story.state.layout, open_cells(constraint, story.state)
    lost = {cell: layout.values_of(removed & layout.unit_mask[cell]) for cell in layout.cells_of(removed)}
    if not _substitute(story, phrases, constraint):
        phrases.recall(story, constraint.cells)
    if len(unknown) == 1:
        _last_unknown(story, phrases, constraint, unknown[0], lost[unknown[0]])
    elif len(unknown) == 2 and not isinstance(constraint, Column):
        _two_unknowns(story, phrases, constraint, unknown, lost)
    else:
        for cell, values in lost.items():
            _many_unknowns(story, phrases, constraint, cell, values)


def _known(story: Story, constraint: Constraint) -> dict[int, int]:
    domains = domains_of(story.state)
    return {cell: domains[cell][0] for cell in constraint.cells if len(domains[cell]) == 1}


def _substitute(story: Story, phrases: Phrases, constraint: Constraint) -> bool:
    """Whether the clue could be shown with its known values put in."""
    known = _known(story, constraint)
    arithmetic = not isinstance(constraint, Column | Ending) and sides_of(constraint) and not phrases.logic_grid
    if known and arithmetic and any(side.args for side in constraint.node.args):
        working = phrases.formula(constraint.node, known, words=phrases.in_letters(constraint))
        if len(working) <= _LONGEST_WORKING:
            story.say("clues.support.reads", formula=working)
            return True
    return False


def _last_unknown(story: Story, phrases: Phrases, constraint: Constraint, cell: int, lost: list[int]) -> None:
    """Recalls what was left, if the clue alone would allow more than the step does."""
    left, known = domains_of(story.state)[cell], _known(story, constraint)
    gone = sorted(set(story.state.layout.variables[cell].values) - set(left))[:_MOST_TRIED]
    if 2 * len(lost) >= len(left) and any(constraint.holds(known | {cell: value}) for value in gone):
        story.say("clues.support.by-now", cell=phrases.name(cell), values=phrases.values(left))


def _two_unknowns(
    story: Story, phrases: Phrases, constraint: Constraint, unknown: list[int], lost: dict[int, list[int]]
) -> None:
    words, partner = story.words, dict(zip(unknown, unknown[::-1], strict=True))
    rows = ways_now(constraint, story.state) or []
    counts = [len(values) for values in lost.values()]
    if 0 < len(rows) <= _MOST_PAIRS and (max(counts) > _FEW or len(rows) < sum(counts) > _FEW):
        pairs = [[row[constraint.cells.index(cell)] for cell in unknown] for row in rows]
        for at, cell in enumerate(unknown):
            story.mark(phrases.model.candidates(cell, [pair[at] for pair in pairs]))
        cases = words.listed((f"({', '.join(map(phrases.label, pair, unknown))})" for pair in pairs), "or")
        story.say("clues.support.pairs", cells=f"({', '.join(map(phrases.name, unknown))})", cases=cases)
        return
    for cell, values in lost.items():
        other, domains = partner[cell], domains_of(story.state)
        story.mark(story.state.open_in(other) & ~story.step.eliminations)
        fields = {"cell": phrases.name(cell), "other": phrases.name(other)}
        if len(values) <= _FEW:
            for value in values:
                key, needed = _needed(
                    story, phrases, constraint, {**_known(story, constraint), cell: value}, cell, other
                )
                story.say(f"clues.support.{key}", value=phrases.values([value], cell=cell), needed=needed, **fields)
        elif 2 * len(values) <= len(domains[cell]):
            story.say("clues.support.none", values=phrases.values(values, cell=cell), **fields)
        else:
            story.say(
                "clues.support.some", values=phrases.values(sorted({*domains[cell]} - {*values}), cell=cell), **fields
            )


def _needed(
    story: Story, phrases: Phrases, constraint: Constraint, values: dict[int, int], cell: int, other: int
) -> tuple[str, str]:
    """What the other cell would have to be, and the key of the sentence that says why it cannot."""
    declared = story.state.layout.variables[other].values
    if other in constraint.solvable and not phrases.logic_grid:
        times, total = constraint.line_in(other, values)
        if times and total % times:
            return "fraction", ""
        needed = [total // times] if times else []
    elif len(declared) > _MOST_TRIED:
        return "nothing-left", ""
    else:
        needed = [value for value in declared if constraint.holds(values | {other: value})]
    if not needed:
        return "nothing", ""
    clash = values[cell] in needed and values[cell] in domains_of(story.state)[other]
    return ("clash" if needed[1:] else "equal") if clash else "gone", phrases.values(needed, cell=other)


def _many_unknowns(story: Story, phrases: Phrases, constraint: Constraint, cell: int, lost: list[int]) -> None:
    domains = domains_of(story.state)
    others = [other for other in open_cells(constraint, story.state) if other != cell]
    fields = {"cell": phrases.name(cell), "values": phrases.values(lost, cell=cell)}
    if isinstance(constraint, Column) and len(real := phrases.model.real(others)) == len(lost) == 1:
        choices = product(*(lost if c == cell else range(10) if c in real else domains[c] for c in constraint.cells))
        fitting = filter(constraint.holds, (dict(zip(constraint.cells, choice, strict=True)) for choice in choices))
        needed = sorted({filling[real[0]] for filling in fitting})
        if needed and set(needed).isdisjoint(domains[real[0]]):
            story.say(
                "clues.support.gone", value=lost[0], other=phrases.names(real), needed=phrases.values(needed), **fields
            )
            return
    if len(lost) * trials(others, domains) <= _MOST_TRIED:
        choices = product(*(lost if each == cell else domains[each] for each in constraint.cells))
        fillings = (dict(zip(constraint.cells, choice, strict=True)) for choice in choices)
        if loose := list(filter(constraint.holds, fillings)):  # so each of them repeats a value
            for a, b in combinations(constraint.cells, 2):
                if phrases.model.peers[a] >> b & 1 and all(filling[a] == filling[b] for filling in loose):
                    story.say("clues.support.repeats", pair=phrases.names((a, b)), **fields)
                    return
            story.say("clues.support.some-repeat", others=phrases.names(others), **fields)
            return
    story.say("clues.support.wide", others=phrases.names(others), **fields)
