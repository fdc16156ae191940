"""Tells how some ways of one constraint leave a neighbour none."""

from whydoku.explain.markup import Role, plain
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.explain.way_lists import by_row, in_order, show_sets
from whydoku.explain.ways import cells_of, digits_in, has_words, introduce
from whydoku.grid.bits import lowest, members, union
from whydoku.techniques.constraints.neighbours import Clash, clash_rows
from whydoku.techniques.constraints.ways import table_of, ways


@narrator("cages", Clash)
def clash(pattern: Clash, story: Story) -> None:
    layout, part, other = story.state.layout, pattern.part, pattern.other
    story.legend[Role.SECOND] = "cages.legend.neighbour"
    doomed = [way for way in ways(layout, part, pattern.within) if way & story.step.eliminations]
    doomed.sort(key=lambda way: [way & layout.unit_mask[cell] for cell in part.cells])
    if len(part.cells) == len(other.cells) == 2 and len({*part.cells, *other.cells}) == 3:
        _through_a_cell(pattern, story, doomed)
    else:
        _way_by_way(pattern, story)
    story.say("common.so", result=story.result)


def _through_a_cell(pattern: Clash, story: Story, doomed: list[int]) -> None:
    """Two pairs with a cell in common. Its digit settles the far end of the second, which sees that of the first."""
    words, layout, part, other = story.words, story.state.layout, pattern.part, pattern.other
    introduce(story, part)
    introduce(story, other, Role.SECOND, pattern.within)
    shared, rivals = part.span & other.span, ways(layout, other, pattern.within)
    far, near = words.cells(other.span & ~shared, Role.SECOND), words.cells(part.span & ~shared, Role.PATTERN)
    story.say("cages.clash.these", using=digits_in(words, story.step.eliminations, Role.REMOVED, "or"))
    for way in doomed:
        forced = union(rival for rival in rivals if rival & way & shared) & ~shared
        fields = {"middle": digits_in(words, way & shared), "digit": words.digits(way & ~shared)}
        story.add(words.say(f"cages.clash.{'same' if forced else 'lonely'}", near=near, far=far, **fields), depth=1)
    if any(rival & way & shared for rival in rivals for way in doomed):
        story.say("cages.clash.see", near=near, far=far)


def _way_by_way(pattern: Clash, story: Story) -> None:
    words, layout, part, other = story.words, story.state.layout, pattern.part, pattern.other
    own, theirs = (table_of(layout, each, pattern.within) for each in (part, other))
    rivals, taking = theirs.ways, dict[int, list[str]]()
    for group, out in clash_rows(own, theirs, story.step.eliminations):
        lost = 0
        for rival in rivals:
            if not rival & lost:
                # That a shared cell loses its other digits goes without saying.
                hit = rival & out
                lost |= 1 << lowest(hit & ~part.span or hit)
        if group[1:]:  # say whole digits, as the order is left open
            lost |= union(union(rivals) & out & layout.value_mask[digit] for digit in layout.values_of(lost))
        names = by_row(words, part, group) if group[1:] else [in_order(words, part, group[0])]
        taking.setdefault(lost & ~part.span or lost if has_words(part) else lost, []).extend(names)
    used = union(rivals)
    partly = union(used & layout.value_mask[layout.value_of[c]] & ~lost for lost in taking for c in members(lost))
    introduce(story, other, Role.SECOND, pattern.within)
    show_sets(story, other, pattern.within, Role.SECOND, ~partly)
    introduce(story, part)
    cells = f"({', '.join(words.cell_number(cell, Role.PATTERN) for cell in part.cells)})"
    using = digits_in(words, story.step.eliminations, Role.REMOVED, "or")
    if not union(taking) & ~part.span:
        spelled = words.listed((name for named in taking.values() for name in named), "or")
        story.say("cages.ways-using.few", using=using, cells=cells, ways=spelled)
        story.say("cages.clash.disagree")
        return
    story.say("cages.clash.ways", using=using, cells=cells)
    for lost, named in taking.items():
        fields = {"ways": words.listed(dict.fromkeys(named), "or"), "lost": plain(words.result(eliminations=lost))}
        story.add(words.say("cages.clash.takes", **fields), depth=1)
    story.say("cages.clash.none-left", cells=cells_of(words, other.cells, Role.SECOND))
