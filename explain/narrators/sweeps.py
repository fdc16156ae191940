"""Tells rules that are followed through many cells in one step."""

from collections.abc import Sequence
from itertools import groupby

from whydoku.explain.markup import Role, plain
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.extremes import out_of_bounds
from whydoku.explain.rules import phrase_of, says
from whydoku.explain.story import Story
from whydoku.explain.ways import cells_of, conclude, one_line
from whydoku.explain.words import Words
from whydoku.grid.bits import CandidateMask, mask_of, union
from whydoku.grid.constraints import Constraint
from whydoku.techniques.constraints.forks import Fork, Forks
from whydoku.techniques.constraints.sweep import Cut, Sweep
from whydoku.techniques.constraints.ways import span_of


def in_general(words: Words, constraint: Constraint) -> str:
    """What it says, without its cells if its rule has such a sentence."""
    return phrase_of(words, constraint, "-all", "all") or says(words, constraint)


@narrator("cages", Sweep)
def sweep(pattern: Sweep, story: Story) -> None:
    first = pattern.cuts[0]
    if first.lacking:
        _onward(pattern.cuts, story)
    elif len(first.constraint.cells) > 2 and first.constraint.arithmetic:
        _sums(pattern.cuts, story)
    else:
        _never(pattern.cuts, story)


def _never(cuts: Sequence[Cut], story: Story) -> None:
    words, first = story.words, cuts[0].constraint
    pairs = len(first.cells) <= 2
    for rule in dict.fromkeys((says if pairs and not cuts[1:] else in_general)(words, cut.constraint) for cut in cuts):
        story.add(rule)
    if len(first.cells) == 2 and not first.order:
        story.say("cages.sweep.never", digits=words.digits(story.step.eliminations, Role.REMOVED, "or"))
    conclude(story)


def _sums(cuts: Sequence[Cut], story: Story) -> None:
    """Of the sums that have the same shape, only the first is worked out."""
    words, layout, alike = story.words, story.state.layout, dict[object, list[Cut]]()
    for cut in cuts:
        shape = [[(layout.peers[cell] & mask_of(side)).bit_count() for cell in side] for side in _sides(cut.constraint)]
        alike.setdefault(tuple(tuple(sorted(side)) for side in shape), []).append(cut)
    if len(alike) > 1:
        story.say("cages.sweep.limits")
    for first, *others in alike.values():
        with one_line(story, len(alike) > 1):
            story.add(says(words, first.constraint))
            span = span_of(layout, first.constraint)
            out_of_bounds(story, first.constraint, span, span)
            if others:
                sides = (_sides(cut.constraint) for cut in others)
                named = [
                    words.say("cages.sweep.with", cell=cells_of(words, a), cells=cells_of(words, b)) for a, b in sides
                ]
                story.say("cages.sweep.likewise", others=words.listed(named))
    conclude(story)


def _sides(constraint: Constraint) -> list[list[int]]:
    """Of an equation, the shorter first."""
    minus = constraint.arithmetic.minus if constraint.arithmetic else 0
    return sorted(([cell for cell in constraint.cells if minus >> cell & 1 == side] for side in (0, 1)), key=len)


def _onward(cuts: Sequence[Cut], story: Story) -> None:
    """A line for each cell that passes something on. It starts with the rule, where that changes."""
    words, layout, live = story.words, story.state.layout, story.state.live
    lone = len({cut.constraint for cut in cuts}) == 1

    def start(cut: Cut) -> tuple[str, list[int]]:
        return (says if lone else in_general)(words, cut.constraint), layout.cells_of(cut.lacking)

    rounds = [(rule, list(group)) for (rule, _), group in groupby(cuts, start)]
    said = rounds[0][0] if len({rule for rule, _ in rounds}) == 1 else ""
    story.add(said or words.say["cages.sweep.several"])
    for rule, group in rounds:
        with one_line(story, len(rounds) > 1):
            if rule != said:
                story.add(said := rule)
            removed, lacking = union(cut.removed for cut in group), union(cut.lacking for cut in group)
            for_lack_of(story, lacking, removed, live)
        live &= ~removed


def for_lack_of(story: Story, lacking: CandidateMask, removed: CandidateMask, live: CandidateMask) -> None:
    """Says what a cell lacks, or what it has if that is less, and what its partners therefore lose."""
    words, layout = story.words, story.state.layout
    options = live & layout.candidates_in(mask_of(layout.cells_of(lacking)))
    story.mark(options)
    if layout.cells_of(lacking)[1:] or lacking.bit_count() < options.bit_count():
        story.say("cages.as-so", reason=plain(words.result(0, lacking)), result=words.result(0, removed))
        return
    key = "cages.sweep.fixed" if options.bit_count() == 1 else "cages.sweep.from"
    fields = {"cell": words.cells(options, Role.PATTERN), "options": words.digits(options, join="or")}
    story.say(key, result=_outcome(story, removed, live), **fields)


def _outcome(story: Story, removed: CandidateMask, live: CandidateMask) -> str:
    """What the targets lose, or what they keep if that is less."""
    words, layout = story.words, story.state.layout
    keeping: dict[str, int] = {}
    for own in (layout.unit_mask[cell] for cell in layout.cells_of(removed)):
        if 0 < (kept := live & own & ~removed).bit_count() < (removed & own).bit_count():
            digits = words.digits(kept, join="or")
            keeping[digits] = keeping.get(digits, 0) | kept
            removed &= ~own
    clauses = [words.say("cages.only", cells=words.cells(kept), digits=digits) for digits, kept in keeping.items()]
    return words.clauses([*clauses, words.result(0, removed)] if removed else clauses)


@narrator("cages", Forks)
def forks(pattern: Forks, story: Story) -> None:
    words, layout = story.words, story.state.layout
    for rule in dict.fromkeys(in_general(words, arm) for fork in pattern.forks for arm in fork.arms):
        story.add(rule)
    by_cells: dict[tuple[int, tuple[int, ...]], list[Fork]] = {}
    for fork in pattern.forks:
        by_cells.setdefault((layout.cell_of[fork.candidate], (*layout.cells_of(fork.crowd.held),)), []).append(fork)
    alike: dict[object, list[tuple[str, str]]] = {}
    shown: dict[object, list[Fork]] = {}
    for (centre, ends), own in by_cells.items():
        key = len(ends), *((layout.value_of[fork.candidate], words.digits(fork.crowd.held)) for fork in own)
        alike.setdefault(key, []).append((words.cell_number(centre, Role.PATTERN), cells_of(words, ends, Role.SECOND)))
        shown.setdefault(key, own)
        story.mark(union(fork.crowd.held for fork in own), Role.SECOND)
    story.legend[Role.SECOND] = "cages.legend.too-few"
    for group, ((cell, cells), *others) in alike.items():
        with one_line(story, len(alike) > 1):
            house = shown[group][0].crowd.house
            story.outline(house.units[0])
            story.say("cages.fork.arms", cell=cell, cells=cells, house=words.house(house))
            by_left: dict[str, int] = {}
            for fork in shown[group]:
                left = words.digits(fork.crowd.held, Role.SECOND)
                by_left[left] = by_left.get(left, 0) | 1 << fork.candidate
            for left, supposed in by_left.items():
                form = "both" if len(layout.cells_of(shown[group][0].crowd.held)) == 2 else "several"
                story.say(f"cages.fork.{form}", digits=words.digits(supposed, Role.REMOVED, "or"), left=left)
            if others:
                named = (words.say("cages.sweep.with", cell=cell, cells=cells) for cell, cells in others)
                story.say("cages.sweep.likewise", others=words.listed(named))
    story.say("common.so", result=story.result)
