from whydoku.explain.eureka import conclusion
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members
from whydoku.techniques.templates import Blocked, TemplateOverlay


@narrator("templates", TemplateOverlay)
def overlay(pattern: TemplateOverlay, story: Story) -> None:
    words, step = story.words, story.step
    result = step.placements | step.eliminations
    fields = {
        "cell": words.cells(result, Role.PLACED if step.placements else Role.REMOVED),
        "digit": words.digits(result),
    }
    story.about(fields["digit"])
    story.notation = f"POM({words.digits(result)}){conclusion(story.state.layout, step)}"  # pattern overlay method
    story.say("templates.meaning", **fields)
    if pattern.taken:
        _taken_cells(pattern, story)
    if pattern.end is None:
        story.say("templates.closed", **fields)
    else:
        story.legend[Role.PATTERN] = "templates.tried"
        story.say("templates.without" if step.placements else "templates.with", **fields)
        _follow(pattern.end, story, [], step.eliminations, 1, folded=False)
        story.say("templates.all-use" if step.placements else "templates.none-uses", **fields)
    story.say("common.so", result=story.result)


def _taken_cells(pattern: TemplateOverlay, story: Story) -> None:
    words = story.words
    story.legend[Role.SECOND] = "templates.settled"
    story.mark(mask_of(candidate for candidate, _ in pattern.taken), Role.SECOND)
    each = [
        {"cell": words.cells(1 << candidate, Role.SECOND), "digit": words.digits(1 << candidate)}
        for candidate, _ in pattern.taken
    ]
    taken = words.listed(words.say("common.is", **fields) for fields in each)
    story.add(words.say.counted("templates.taken", len(each), taken=taken))
    for fields, (_, end) in zip(each, pattern.taken, strict=True):
        _follow(end, story, [words.say("templates.if-not", **fields)], 0, 1, folded=True)


def _closed_places(story: Story, places: int, laid: int) -> str:
    """In brackets, why a house's other places are out: they see the template so far, or were closed at the start."""
    words, reasons = story.words, []
    for one in (1 << candidate for candidate in members(laid)):
        if seen := places & story.state.layout.seen_by_all(one):
            places ^= seen
            fields = {"cells": words.cells(seen), "cell": words.cells(one)}
            reasons.append(words.say.counted("templates.sees", seen.bit_count(), **fields))
    if places:
        reasons.append(words.say.counted("templates.left-out", places.bit_count(), cells=words.cells(places)))
    return words.say("templates.why", reasons=words.say["common.semicolon"].join(reasons)) if reasons else ""


def _follow(end: Blocked, story: Story, sentences: list[str], laid: int, depth: int, *, folded: bool) -> None:
    """Forced moves run on in one paragraph, and each choice opens a deeper one. `laid` is the template so far."""
    words = story.words
    tried, role = mask_of(candidate for candidate, _ in end.tries), None if folded else Role.PATTERN
    fields = {"house": words.unit(end.unit), "digit": words.value(story.state.layout.unit_value(end.unit))}
    fields["why"] = _closed_places(story, story.state.open_in(end.unit) & ~tried, laid)
    if not folded:
        story.mark(tried)
        if not tried:
            story.outline(end.unit)
    if len(end.tries) == 1:
        forced = words.say("templates.forced", cell=words.cells(tried, role), **fields)
        _follow(end.tries[0][1], story, [*sentences, forced], laid | tried, depth, folded=folded)
        return
    if tried:
        last = words.say("templates.choice", cells=words.cells(tried, role, "or"), **fields)
    else:
        last = words.say("templates.stuck", **fields)
    story.add(words.sentences([*sentences, last]), depth=depth, detail=folded)
    for candidate, rest in end.tries:
        opening = words.say("templates.try", cell=words.cells(1 << candidate, role))
        _follow(rest, story, [opening], laid | 1 << candidate, depth + 1, folded=folded)
