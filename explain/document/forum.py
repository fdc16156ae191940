"""A solution as the forums post one: the pencil grid after basics, with the pattern lettered, and a line a step."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from whydoku.explain.document.blocks import Block, Item, Section
from whydoku.explain.markup import Role, plain
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of
from whydoku.grid.formats.writers import ruled_grid
from whydoku.solving.paths.effort import is_advanced
from whydoku.techniques.singles import Single


def forum_blocks(stories: Sequence[Story], solved: bool) -> Iterator[Block]:
    """Nothing is wrapped or coloured, so that it can be pasted as it stands."""
    advanced = [at for at, story in enumerate(stories) if is_advanced(story.step)]
    if not advanced:
        if solved and stories:
            yield Section([Item("", _ending(stories), whole=True)])
        return
    for number, (at, until) in enumerate(zip(advanced, [*advanced[1:], len(stories)], strict=True), 1):
        story, after = stories[at], stories[at + 1 : until]
        line = story.words.say("report.brief", title=story.title, result=story.notation or story.result)
        if solved and until == len(stories):
            line += f"; {_ending(after)}"
        moved_on = number == 1 or at - 1 != advanced[number - 2]
        grid = [Item("", row, whole=True) for row in lettered_grid(story).splitlines()] if moved_on else []
        yield Section([*grid, Item(f"{number}.", plain(line), whole=True)])


def _ending(stories: Sequence[Story]) -> str:
    """Singles to the end, or basics to the end."""
    return "stte" if all(isinstance(story.step.pattern, Single) for story in stories) else "btte"


def lettered_grid(story: Story) -> str:
    """A chain's cells are lettered in its order, and a set's by its name. The other cells of a pattern are starred."""
    state, picture = story.state, story.picture()
    layout, removed = state.layout, story.step.eliminations
    pattern = layout.cells_of(mask_of(c for c, role in picture.marks.items() if role is not Role.REMOVED))
    texts = []
    for cell in range(layout.cell_count):
        kept, lost = (
            "".join(map(layout.symbol, layout.values_of(part & layout.unit_mask[cell])))
            for part in (state.live & ~removed, removed)
        )
        labels = picture.labels[cell].split(",") if cell in picture.labels else ["*"] * (cell in pattern)
        texts.append("".join(_letter(label, layout.size) for label in labels) + kept + (f"-{lost}" if lost else ""))
    return ruled_grid(layout, texts)


def _letter(label: str, size: int) -> str:
    if size > 9:  # letters are digits there
        return "*"
    return ascii_lowercase[(int(label[1:]) - 1) % len(ascii_lowercase)] if label.startswith("#") else label
