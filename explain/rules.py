"""Rules as a reader meets them: what is drawn, what is noted under the grid, and what a step calls them."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from whydoku.explain.markup import Role, clean
from whydoku.explain.words import Words
from whydoku.grid.geometry import neighbours
from whydoku.grid.glyphs import Badge, EdgeMark, Glyph, OutsideLabel, Shade, Stroke
from whydoku.grid.layout import Layout, per_layout
from whydoku.grid.rules import RuleId

if TYPE_CHECKING:
    from whydoku.grid.constraints import Constraint, Phrase

_LONGEST_QUOTE = 300
_MOST_LISTED = 12
_LONGEST_REMARK = 1200


class Drawn(NamedTuple):
    glyphs: list[Glyph]
    unclear: list[RuleId]  # rules that the drawing leaves out, or that cross another's line


@per_layout()
def drawn(layout: Layout) -> Drawn:
    """Where two rules would draw on the same spot, the first gets it."""
    result, taken, size = Drawn([], []), set[object](), layout.size
    starts: dict[RuleId, list[int]] = {}
    for id, rule in layout.stated.items() if size else ():
        glyphs = rule.glyphs(layout.rules)
        lines = [glyph.cells for glyph in glyphs if isinstance(glyph, Stroke) and glyph.style != "faint"]
        spots = {spot for glyph in glyphs if not isinstance(glyph, Stroke) for spot in _spots(glyph)}
        # Shades may not even touch, or they would look like one.
        near = {
            (Shade, each)
            for glyph in glyphs
            if isinstance(glyph, Shade)
            for cell in glyph.cells
            for each in neighbours(cell, size)
        }
        if lines:
            starts[id] = neighbours(lines[0][0], size, corners=True)
        on_lines = {cell for line in lines for cell in line}
        leaps = any(b not in neighbours(a, size, corners=True) for line in lines for a, b in pairwise(line))
        left_out = bool(spots & taken and not lines) or not (glyphs or rule.notes(layout.rules))
        left_out |= not glyphs and hasattr(rule, "cells")
        # A terminal has room for one mark before a cell.
        marked = on_lines | {glyph.cells[0] for glyph in glyphs if isinstance(glyph, Badge)}
        crossed = marked & taken or any(len(set(line)) < len(line) for line in lines)
        if left_out or leaps or crossed or not rule.shown_whole(layout.rules):
            result.unclear.append(id)
        if not left_out:
            result.glyphs.extend(glyphs)
            taken |= spots | near | marked
    # A terminal shows where a line goes on, but not where it leaves its first cell.
    seconds = [
        glyph.cells[1]
        for glyph in result.glyphs
        if isinstance(glyph, Stroke) and glyph.style != "faint" and glyph.cells[1:]
    ]
    result.unclear.extend(
        id for id, near in starts.items() if sum(cell in near for cell in seconds) > 1 and id not in result.unclear
    )
    return result


def _spots(glyph: Glyph) -> list[object]:
    if isinstance(glyph, EdgeMark | OutsideLabel):
        return [glyph[:-1]]
    if isinstance(glyph, Badge):  # different ones may share a cell
        return [glyph]
    return [(type(glyph), cell) for cell in glyph.cells]


def rule_notes(words: Words) -> list[str]:
    """Sentences for a grid's further rules: what the drawing's marks mean, and the rules that it cannot show."""
    layout, unclear = words.layout, drawn(words.layout).unclear
    notes: dict[tuple[str, str], RuleId] = {}
    for id, rule in layout.stated.items() if layout.size else ():
        notes |= {(id.kind, key): id for key in rule.notes(layout.rules)}
    told = [(id, key) for (_, key), id in notes.items()] + [(id, "stated") for id in unclear]
    # What the setter wrote comes last, so that no rule seems part of it.
    return [_told(words, id, key) for id, key in sorted(told, key=lambda each: each[0].kind == "remark")]


def rule_name(words: Words, id: RuleId) -> str:
    """A noun phrase: "the 17 cage at r1c1", "clue 3 (A < B)"."""
    name, stated = _told(words, id, "name"), words.layout.stated
    if words.say.has(f"rules.{id.kind}.full-name"):  # for two that start alike
        others = (other for other in stated if other.kind == id.kind and other != id)
        return _told(words, id, "full-name") if any(_told(words, other, "name") == name for other in others) else name
    return name


def rule_names(words: Words, ids: Iterable[RuleId]) -> list[str]:
    """Rules of a kind that has a plural share their noun: "the cages at r1c1 and r2c4"."""
    by_kind: dict[str, list[RuleId]] = {}
    for id in ids:
        by_kind.setdefault(id.kind, []).append(id)
    names, layout = [], words.layout
    for kind, group in by_kind.items():
        if group[1:] and words.say.has(key := f"rules.{kind}.names"):
            firsts = (_worded(words, layout.stated[id].fields(layout.rules)["first"], None) for id in group)
            names.append(words.say(key, firsts=words.listed(dict.fromkeys(firsts))))
        else:
            names += [rule_name(words, id) for id in group]
    return names


def says(words: Words, constraint: "Constraint", role: Role | None = None, phrase: "Phrase | None" = None) -> str:
    """A constraint of a rule that has words of its own, or one of its phrases."""
    key, fields = phrase or constraint.says or ("stated", {})
    return _told(words, constraint.source, key, fields, role)


def phrase_of(words: Words, constraint: "Constraint", *keys: str) -> str | None:
    """The first of these messages that the constraint's rule has. A key like "-all" extends that of its own phrase."""
    if constraint.says:
        for key in (constraint.says.key + key if key[0] == "-" else key for key in keys):
            key = key.replace("-pair-all", "")  # a negative rule's note says it all
            if words.say.has(f"rules.{constraint.source.kind}.{key}"):
                return _told(words, constraint.source, key, constraint.says.fields)
    return None


def missing_rule(words: Words) -> str | None:
    """For a shared puzzle that does not come out as it should: what may hold a rule that was not read."""
    from whydoku.grid.rules.remark import remarks_of

    remarks = remarks_of(words.layout.rules)
    if "drawn" in remarks:
        return words.say("links.missing.drawn", drawings=shortened(remarks["drawn"].text))
    key = "solution" if "solution" in remarks else "text" if "rules" in remarks else None
    return key and words.say(f"links.missing.{key}")


def clue_text(words: Words, number: int, longest: int = _LONGEST_QUOTE) -> str:
    """A whole clue, in its author's words if there are any."""
    from whydoku.grid.rules.clue import Clue

    clue = words.layout.stated[RuleId("clue", number)]
    assert isinstance(clue, Clue)
    if clue.is_house and not clue.text:
        return shortened(words.say("clues.all-different", cells=_worded(words, clue.node.cells(), None)), longest)
    return shortened(clue.text or clue.rule.replace("==", "="), longest)


def shortened(text: str, longest: int = _LONGEST_QUOTE) -> str:
    text = " ".join(clean(text).split())
    return text if len(text) <= longest else f"{text[: longest // 2]} ... {text[-longest // 4 :]}"


def _told(
    words: Words, id: RuleId, key: str, more: Mapping[str, object] | None = None, role: Role | None = None
) -> str:
    layout, message = words.layout, words.say[f"rules.{id.kind}.{key}"]
    fields = {**layout.stated[id].fields(layout.rules), **(more or {})}
    if key != "stated":  # a line through half the grid is not listed each time
        fields |= {name: _abridged(words, value) for name, value in fields.items() if type(value) is tuple}
    worded = {name: _worded(words, value, role) for name, value in fields.items() if f"{{{name}}}" in message}
    quote = clue_text(words, id.number).rstrip(".。") if id.kind == "clue" else ""
    return message.format(number=id.number, quote=quote, **worded)


def _abridged(words: Words, cells: tuple[int, ...]) -> object:
    if len(cells) <= max(words.layout.size, _MOST_LISTED):
        return cells
    return words.say(
        "rules.many-cells", count=len(cells), first=words.cell_number(cells[0]), last=words.cell_number(cells[-1])
    )


def _worded(words: Words, value: object, role: Role | None) -> str:
    from whydoku.grid.rules.fields import GridLine

    if isinstance(value, GridLine):
        return words.say(f"houses.{value.kind}.one", number=value.number)
    if isinstance(value, dict):
        [(join, digits)] = value.items()
        return words.listed(map(words.value, digits), join)
    if isinstance(value, tuple):
        return words.listed(words.cell_number(cell, role) for cell in value)
    return shortened(str(value), _LONGEST_REMARK)
