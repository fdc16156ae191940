"""What a puzzle asks, if that is less than every value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from whydoku.grid.clues.parser import nearest
from whydoku.grid.errors import InputError
from whydoku.grid.rules import Category

if TYPE_CHECKING:
    from whydoku.grid.layout import Layout


class Asked(NamedTuple):
    """A variable's value; or with a `category` after the first, which of its things goes with this one."""

    cell: int
    category: int = 0


@dataclass(frozen=True)
class Question:
    written: tuple[str, ...]
    asked: tuple[Asked, ...]
    text: str | None = None

    def answers(self, layout: "Layout", placed: int) -> list[int]:
        """For each thing asked, the placed candidates that tell it. Empty until all of them are there."""
        found = []
        for cell, category in self.asked:
            own = placed & layout.unit_mask[cell]
            if not own:
                return []
            if category:
                house = next(each for each in layout.houses if (each.kind, each.number) == ("category", category + 1))
                if not (partner := placed & layout.unit_mask[house.unit(layout.values_of(own)[0])]):
                    return []
                own |= partner
            found.append(own)
        return found


def read_question(entry: object, variables: Sequence[str], categories: Sequence[Category]) -> Question:
    """ "B, C", "drink of Ann", a list of such, or a table with that under `about` and the question's `text`."""
    from whydoku.grid.rules.clue import written_out

    table = entry if isinstance(entry, Mapping) else {"about": entry}
    about, text = table.get("about"), table.get("text")
    items = written_out(about).split(",") if isinstance(about, str) else about
    items = items if isinstance(items, list | tuple) and all(isinstance(item, str) for item in items) else []
    if not items or table.keys() - {"about", "text"} or not isinstance(text, str | None):
        raise InputError("cluefile.ask-shape")
    known = {name: Asked(cell) for cell, name in enumerate(variables)}
    things = variables[: sum(len(category.things) for category in categories[1:])]
    for at, category in enumerate(categories):
        known |= {f"{category.name} of {name}": Asked(cell, at) for cell, name in enumerate(things)}
    written = tuple(item.strip() for item in items)
    for item in written:
        if item not in known:
            raise InputError("cluefile.ask-unknown", name=item[:80], near=nearest(item[:80], list(known)))
    return Question(written, tuple(known[item] for item in written), text)
