"""Tells the steps that rest on links between things, or on counting statements."""

from collections.abc import Sequence

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, union
from whydoku.grid.clues.consequences import Consequence
from whydoku.grid.clues.expression import Node
from whydoku.grid.clues.intervals import FALSE, TRUE
from whydoku.grid.clues.separable import separable
from whydoku.grid.constraints import Constraint
from whydoku.techniques.clues.counting import Counted, matching_of, tally_of
from whydoku.techniques.clues.links import Linked, Tied
from whydoku.techniques.clues.ranges import among_cells, fewest_gone, ranger


@narrator("clues", Tied)
def tied(pattern: Tied, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    for tie in dict.fromkeys(tie for tie, _ in pattern.parts):
        story.add(phrases.says(tie))
    layout, gone = story.state.layout, pattern.relied_on(story.state)
    if story.step.placements:
        phrases.deduce(story, gone)
        return
    shared: dict[tuple[int, tuple[int, ...]], list[int]] = {}
    for value in layout.values_of(story.step.eliminations):
        crossed = union(phrases.model.candidates(cell, [value]) for tie, _ in pattern.parts for cell in tie.cells)
        ties = (cell for tie, _ in pattern.parts for cell in tie.cells)
        lacking = layout.cells_of(gone & crossed) or [cell for cell in ties if value not in story.state.values(cell)]
        shared.setdefault((lacking[0], tuple(layout.cells_of(story.step.eliminations & crossed))), []).append(value)
    for (source, others), values in shared.items():
        known = phrases.fact("not", [source], values)
        story.say("clues.link.likewise", known=known, others=tint(phrases.nouns(others), Role.REMOVED))


@narrator("clues", Linked)
def linked(pattern: Linked, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    for link in pattern.links:
        for tie in link.route:
            story.add(phrases.says(tie))
        first, second = map(phrases.noun, link.cells)
        if link.ends and len(link.route[-1].cells) == 2 and link.route[-1].node.op == "==":
            story.say("clues.link.rivals", rivals=phrases.nouns(link.ends), first=first, second=second)
        else:
            story.say("clues.link.apart" if link.ends else "clues.link.together", first=first, second=second)
    story.add(phrases.says(pattern.constraint))
    own = story.state.layout.candidates_in(mask_of(pattern.constraint.cells))
    phrases.deduce(story, pattern.table.relied_on(story.state) & own)


@narrator("clues", Counted)
def counted(pattern: Counted, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    first, several = pattern.parts[0][0], len(pattern.parts) > 1
    matched = matching_of(story.state.layout, first) if several or isinstance(first, Consequence) else None
    story.add(phrases.together(matched, briefly=True) if matched else phrases.says(first, whole=several))
    for part, removed in pattern.parts:
        if among_cells(part):
            _tell_among(story, phrases, part, removed)
        elif isinstance(part, Consequence):
            _tell_total(story, phrases, part)
        else:
            _tell_count(story, phrases, part, removed)
    story.beats[:] = {beat.text: beat for beat in story.beats}.values()  # parts of a clue may have one reason
    phrases.conclude(story)


def _tell_among(story: Story, phrases: Phrases, part: Constraint, removed: int) -> None:
    layout, (thing, *items) = story.state.layout, among_cells(part)
    if lost := layout.values_of(removed & layout.unit_mask[thing]):
        story.say("clues.count.none-can", items=phrases.nouns(items), values=phrases.values(lost, cell=thing))
    for item in layout.cells_of(removed & ~layout.unit_mask[thing]):
        story.say(
            "clues.count.only-one", items=phrases.nouns(items), item=phrases.noun(item), thing=phrases.noun(thing)
        )


def _tell_total(story: Story, phrases: Phrases, added: Consequence) -> None:
    """What each variable can add to the total, at the end of its range where there is less to spare."""
    form = separable(story.state.layout, added)
    assert form is not None
    amounts = {cell: [own[value] for value in story.state.values(cell)] for cell, own in form.adds.items()}
    ends = {key: {cell: end(own) for cell, own in amounts.items()} for key, end in (("least", min), ("most", max))}
    spare, key = min((abs(form.constant + sum(own.values())), key) for key, own in ends.items())
    alike: dict[int, list[int]] = {}
    for cell, amount in ends[key].items():
        alike.setdefault(amount, []).append(cell)
    shares = [
        phrases.say.counted("clues.together.share", len(cells), cells=phrases.nouns(cells), amount=amount)
        for amount, cells in sorted(alike.items())
    ]
    story.say(f"clues.together.{key}", shares=phrases.joined(shares), total=sum(ends[key].values()))
    story.say("clues.together.spare" if spare else "clues.together.no-spare", spare=spare)


def _tell_count(story: Story, phrases: Phrases, part: Constraint, removed: int) -> None:
    tally, state = tally_of(part), story.state
    assert tally is not None
    spans = [ranger(state.layout, each)(state.live) for each in tally.statements]
    true, false, undecided = (
        [each for each, span in zip(tally.statements, spans, strict=True) if span == wanted]
        for wanted in (TRUE, FALSE, (0, 1))
    )
    fixed = tally.target.op == "int" and part.node.op != "!="
    if fixed and len(true) == tally.target.number:
        if true:
            story.say("clues.count.full", true=_statements(phrases, true, holding=True))
    elif fixed and false and len(true) + len(undecided) == tally.target.number:
        story.say(
            "clues.count.short",
            false=_statements(phrases, false, holding=False),
            rest=_statements(phrases, undecided, holding=True),
        )
    else:
        if gone := fewest_gone(state.layout, part, state.live, removed):
            story.say("clues.known", known=phrases.premises(gone))
        story.say("clues.count.between", least=len(true), most=len(true) + len(undecided))


def _statements(phrases: Phrases, statements: Sequence[Node], *, holding: bool) -> str:
    return phrases.facts([_statement(phrases, each, holding) for each in statements])


def _statement(phrases: Phrases, node: Node, holding: bool) -> str:
    cells, tests = node.cells(), node.args if node.op == "or" else (node,)
    numbers = {arg.number for test in tests for arg in test.args if arg.op == "int"}
    if len(numbers) == 1 and len(cells) == len(tests) > 1:
        key, value = "among" if holding else "absent", phrases.values([*numbers], cell=cells[0])
        return phrases.say(f"clues.count.{key}", value=value, cells=phrases.nouns(cells))
    if len(cells) == 1 and tests[0].op in ("==", "!=") and numbers:
        kind = "not" if holding != (tests[0].op == "==") else "only" if len(numbers) > 1 else "is"
        return phrases.fact(kind, cells, sorted(numbers))
    return phrases.formula(node) if holding else phrases.say("clues.count.fails", formula=phrases.formula(node))
