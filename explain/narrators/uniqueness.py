from whydoku.explain.eureka import by_digit, conclusion, held
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.sight import sees_all
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members
from whydoku.grid.layout import Layout
from whydoku.techniques.cover import open_in_any
from whydoku.techniques.uniqueness.arguments import Crosswise, ExtraSubset, Hidden, LockedDigit, OneCell, OneDigit
from whydoku.techniques.uniqueness.deadly import Deadly


def _by_cell(story: Story, candidates: int, role: Role, join: str = "and") -> str:
    """A clause for each cell: it is its share of the candidates."""
    words, layout = story.words, story.state.layout
    shares = [candidates & layout.unit_mask[cell] for cell in layout.cells_of(candidates)]
    phrases = [
        words.say("common.is", cell=words.cells(share, role), digit=words.digits(share, role, join)) for share in shares
    ]
    if join == "and":
        return words.listed(phrases)
    return words.say["uniqueness.or-else"].join(phrases)


def _one_by_one(story: Story, candidates: int, role: Role) -> str:
    words = story.words
    each = (1 << candidate for candidate in members(candidates))
    return words.listed(
        words.say("uniqueness.digit-in", cell=words.cells(one, role), digit=words.digits(one, role)) for one in each
    )


def _in_order(layout: Layout, cells: tuple[int, ...]) -> list[int]:
    """Round a loop, along rows and columns."""
    walked, left = [cells[0]], list(cells[1:])
    while left:
        lines = layout.houses_of[walked[-1]][:2]
        walked.append(next((cell for line in lines for cell in left if cell in line.cells), left[0]))
        left.remove(walked[-1])
    return walked


def _outline(deadly: Deadly, story: Story) -> None:
    words, layout = story.words, story.state.layout
    if deadly.form == "extended":
        first, second = (layout.candidates_in(mask_of(side)) for side in (deadly.cells[:3], deadly.cells[3:]))
        story.say(
            "uniqueness.extended.look", first=words.cells(first, Role.PATTERN), second=words.cells(second, Role.PATTERN)
        )
        return
    if deadly.form == "loop":
        cells = words.listed(words.cell_number(cell, Role.PATTERN) for cell in _in_order(layout, deadly.cells))
        story.say("uniqueness.loop", cells=cells)
        return
    boxed = any(house.kind == "box" for house in layout.houses_of[deadly.cells[0]])
    story.say(f"uniqueness.{'rectangle-in' if boxed else 'rectangle'}", cells=words.cells(deadly.pattern, Role.PATTERN))


def _floor(deadly: Deadly, story: Story) -> int:
    """The candidates of the cells that have no extras."""
    return deadly.pattern & story.state.live & ~story.state.layout.candidates_in(mask_of(deadly.roof))


def _danger(deadly: Deadly, story: Story, *helpers: int) -> None:
    """Shows the pattern, and why the solution cannot lie inside it. The notation also names the `helpers`."""
    words, state, pattern = story.words, story.state, deadly.pattern
    form = "BUG" if deadly.form == "bug" else held(state.layout, pattern)
    using = "".join(f" / {held(state.layout, each)}" for each in helpers if each)
    story.notation = f"{form} + {by_digit(state.layout, deadly.extras)}{using}{conclusion(state.layout, story.step)}"
    story.legend[Role.FIN] = "uniqueness.extra"
    story.mark(pattern)
    if deadly.form == "bug":
        story.mark(deadly.extras, Role.FIN)
        aside = _one_by_one(story, deadly.extras, Role.FIN)
        story.say("uniqueness.grave.look", extras=aside)
        story.say("uniqueness.grave.twin")
        return
    digits, floor = words.digits(pattern, Role.PATTERN, "or"), _floor(deadly, story)
    story.about(words.digits(pattern))
    _outline(deadly, story)
    if deadly.form == "avoidable":
        story.say("uniqueness.filled", filled=_by_cell(story, floor, Role.PATTERN))
    elif plain := len(state.layout.cells_of(floor)):
        story.add(words.say.counted("uniqueness.floor", plain, cells=words.cells(floor, Role.PATTERN), digits=digits))
    story.say(
        "uniqueness.extended.swap" if deadly.form == "extended" else "uniqueness.swap",
        count=words.number(len(deadly.cells)),
        digits=digits,
    )
    if deadly.form != "avoidable" and (gone := pattern & ~state.live):
        story.say("uniqueness.missing", gone=_one_by_one(story, gone, Role.PATTERN))


def _way_out(deadly: Deadly, story: Story, *helpers: int) -> None:
    _danger(deadly, story, *helpers)
    story.mark(deadly.extras, Role.FIN)
    story.say("uniqueness.way-out", extras=_by_cell(story, deadly.extras, Role.FIN, "or"))


@narrator("uniqueness", OneCell)
def one_cell(pattern: OneCell, story: Story) -> None:
    words, extras = story.words, pattern.deadly.extras
    _danger(pattern.deadly, story)
    story.mark(extras, Role.FIN)
    if pattern.deadly.form == "bug" and extras.bit_count() > 1:
        story.title = words.say["uniqueness.grave.several-in-one"]
    key = "uniqueness.grave.one-cell" if pattern.deadly.form == "bug" else "uniqueness.one-cell"
    story.say(key, cell=words.cells(extras, Role.FIN), digits=words.digits(extras, Role.FIN, "or"))
    story.say("uniqueness.that-is", result=story.result)


@narrator("uniqueness", OneDigit)
def one_digit(pattern: OneDigit, story: Story) -> None:
    _way_out(pattern.deadly, story)
    sees_all(story, pattern.deadly.extras, story.step.eliminations)
    story.say("common.so", result=story.result)


@narrator("uniqueness", ExtraSubset)
def extra_subset(pattern: ExtraSubset, story: Story) -> None:
    words, subset = story.words, open_in_any(story.state, pattern.partners)
    _way_out(pattern.deadly, story, subset)
    story.outline(*pattern.units)
    story.mark(subset, Role.SECOND)
    story.legend[Role.SECOND] = "uniqueness.subset"
    fields = {
        "house": words.units(pattern.units),
        "partners": words.cells(subset, Role.SECOND),
        "held": words.digits(subset, Role.SECOND, "or"),
        "digits": words.digits(subset | pattern.deadly.extras),
        "size": words.number(len(pattern.units)),
    }
    story.add(words.say.counted("uniqueness.partners", len(pattern.partners), **fields))
    story.say("uniqueness.used-up", **fields)
    layout = story.state.layout
    if in_roof := story.step.eliminations & layout.candidates_in(mask_of(pattern.deadly.roof)):
        story.say("uniqueness.roof-too", cells=words.cells(in_roof, Role.REMOVED))
    story.say("common.so", result=story.result)


@narrator("uniqueness", LockedDigit)
def locked_digit(pattern: LockedDigit, story: Story) -> None:
    words, spots = story.words, story.state.open_in(pattern.unit)
    _way_out(pattern.deadly, story, spots)
    story.outline(pattern.unit)
    _link_ends(story, spots)
    fields = {"house": words.unit(pattern.unit), "digit": words.digits(spots, Role.PATTERN)}
    story.say("fish.fits", cells=words.cells(spots, Role.PATTERN, "or"), **fields)
    story.say("uniqueness.both-taken", cells=words.cells(pattern.deadly.extras), **fields)
    story.say("common.so", result=story.result)


def _link_ends(story: Story, spots: int) -> None:
    if spots.bit_count() == 2:
        start, end = members(spots)
        story.link(1 << start, 1 << end, strong=True)


def _confined(deadly: Deadly, lines: tuple[int, int], story: Story) -> None:
    words = story.words
    _danger(deadly, story, *map(story.state.open_in, lines))
    story.mark(deadly.extras, Role.FIN)
    story.say("uniqueness.forbidden")
    for unit, key in zip(lines, ("fish.fits", "fish.fits-next"), strict=True):
        spots = story.state.open_in(unit)
        story.outline(unit)
        _link_ends(story, spots)
        story.say(key, house=words.unit(unit), digit=words.digits(spots), cells=words.cells(spots, Role.PATTERN, "or"))


@narrator("uniqueness", Crosswise)
def crosswise(pattern: Crosswise, story: Story) -> None:
    words, removed = story.words, story.step.eliminations
    _confined(pattern.deadly, pattern.lines, story)
    layout = story.state.layout
    story.say(
        "uniqueness.crosswise",
        cells=words.cells(pattern.deadly.extras, Role.REMOVED, "or"),
        digit=words.digits(removed),
        floor=words.cells(_floor(pattern.deadly, story), Role.PATTERN),
        rest=words.digits(pattern.deadly.pattern & ~layout.value_mask[layout.values_of(removed)[0]]),
    )
    story.say("common.so", result=story.result)


@narrator("uniqueness", Hidden)
def hidden(pattern: Hidden, story: Story) -> None:
    words, removed = story.words, story.step.eliminations
    sides, corners = sum(pattern.sides(story.state.layout)), pattern.deadly.cells
    _confined(pattern.deadly, pattern.lines, story)
    story.say(
        "uniqueness.hidden",
        corner=words.cells(removed, Role.REMOVED),
        wrong=words.digits(removed, Role.REMOVED),
        sides=words.cells(sides, Role.PATTERN),
        digit=words.digits(sides, Role.PATTERN),
        far=words.cell_number(corners[corners.index(pattern.corner) - 2], Role.PATTERN),
    )
    story.say("common.so", result=story.result)
