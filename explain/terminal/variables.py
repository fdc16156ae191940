"""Draws a clue puzzle: its variables with their remaining values, a sum written out, or a logic grid."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from whydoku.explain.clues.staircase import Box, across, boxes, cells_in, things_of
from whydoku.explain.clues.words import runs_of
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.story import Picture
from whydoku.explain.terminal.board import marked
from whydoku.explain.terminal.screen import padded, width_of, wrapped
from whydoku.grid.bits import members
from whydoku.grid.clues.expression import Node
from whydoku.grid.clues.sums import Sum, sums_of
from whydoku.grid.clues.wording import labels_of
from whydoku.grid.state import State

_MOST_ALIGNED = 12  # values that each get a column
_TALLEST = 12
_MOST_RUNS = 64
_GAP = 3

Block = list[str]


def draw_variables(state: State, picture: Picture, *, width: int, ascii: bool) -> list[str]:
    layout = state.layout
    matched = layout.rules.categories and state.solved and not picture.marks and _matches(state)
    blocks = (
        [matched] if matched and max(map(width_of, matched)) <= width else _logic_grid(state, picture, width, ascii)
    )
    cells = range(sum(len(category.things) for category in layout.rules.categories[1:]), layout.cell_count)
    if cells:
        rows = _variable_rows(state, picture, cells, width, ascii)
        short = max(map(width_of, rows)) * 2 + _GAP <= width and len(rows) > _TALLEST
        height = -(-len(rows) // (width // (max(map(width_of, rows)) + _GAP))) if short else len(rows)
        blocks += [rows[top : top + height] for top in range(0, len(rows), height)]
    sums = [
        _written_out(state, picture, written, ascii)
        for written in sums_of(layout)
        if 0 < len(written.words) <= _TALLEST
    ]
    return _side_by_side(blocks + sums, width)


def marked_value(text: str, role: Role, ascii: bool) -> str:
    """A grid's minus sign would make a removed value look negative."""
    return tint(("x" if ascii else "✗") + text, role) if role is Role.REMOVED else marked(text, role)


def tick(role: Role | None, ascii: bool) -> str:
    """An open box of a logic grid, with the mark that a step gives it."""
    if role is None:
        return tint(".", Role.FAINT)
    yes, no = "Ox" if ascii else "✓✗"
    return marked(yes if role is Role.PLACED else no if role is Role.REMOVED else ".", role)


def _side_by_side(blocks: Sequence[Block], width: int) -> list[str]:
    shelves: list[list[Block]] = []
    room = 0
    for block in blocks:
        wide = max(map(width_of, block))
        if wide > room:
            shelves.append([])
            room = width
        shelves[-1].append([padded(line, wide) for line in block])
        room -= wide + _GAP
    return [
        (" " * _GAP).join(text or " " * width_of(block[0]) for text, block in zip(parts, shelf, strict=True)).rstrip()
        for shelf in shelves
        for parts in [*zip_longest(*shelf), [None] * len(shelf)]
    ][:-1]


def _label(picture: Picture, cell: int) -> str:
    return tint(f"{picture.labels[cell]}:", Role.STRONG) if cell in picture.labels else ""


def _variable_rows(state: State, picture: Picture, cells: range, width: int, ascii: bool) -> Block:
    layout = state.layout
    names = [_label(picture, cell) + clean(layout.cell_names[cell]) for cell in cells]
    margin = max(map(width_of, names))
    scale = sorted({value for cell in cells for value in layout.variables[cell].values})
    slot = max(len(str(scale[0])), len(str(scale[-1]))) + 2
    named = any(labels_of(layout.variables[cell]) for cell in cells)
    aligned = not named and len(scale) <= _MOST_ALIGNED and state.open and margin + 3 + slot * len(scale) <= width
    rows = []
    for cell, name in zip(cells, names, strict=True):
        filled = bool(state.placed & layout.unit_mask[cell])
        head = f"{padded(name, margin)} {'=' if filled else ':'} "
        pieces, labels = [], labels_of(layout.variables[cell])
        for role, values in _by_role(state, picture, cell):
            for part in ([value] for value in values) if aligned or labels else runs_of(values):
                text = f"{part[0]}..{part[-1]}" if len(part) > 1 else clean(labels.get(part[0], part[0]))
                pieces.append(
                    (
                        part[0],
                        marked_value(text, role, ascii) if role else tint(text, Role.STRONG if filled else None),
                        role,
                    )
                )
        if aligned and not filled:
            placed = {value: text if role else f" {text}" for value, text, role in pieces}
            rows.append(head[:-1] + "".join(padded(placed.get(value, ""), slot) for value in scale))
        else:
            texts = [text for _, text, _ in pieces]
            if len(texts) > _MOST_RUNS:  # what is left says more than what goes
                texts = [text for _, text, role in pieces if role is not Role.REMOVED]
            if len(texts) > _MOST_RUNS:
                texts[_MOST_RUNS // 2 : -_MOST_RUNS // 4] = [tint("...", Role.FAINT)]
            rows += wrapped(" ".join(texts), width, head, " " * width_of(head))
    return rows


def _by_role(state: State, picture: Picture, cell: int) -> Iterator[tuple[Role | None, list[int]]]:
    """The cell's values, in stretches that are marked alike."""
    values, start = state.values(cell), 0
    own = state.live & state.layout.unit_mask[cell]
    live = state.layout.unit_members[cell] if own == state.layout.unit_mask[cell] else members(own)
    for role, run in groupby(map(picture.marks.get, live)):
        length = len(list(run))
        yield role, values[start : start + length]
        start += length


def _logic_grid(state: State, picture: Picture, width: int, ascii: bool) -> list[Block]:
    """The whole staircase if it fits. Otherwise its first column, which is all that steps mark, block by block."""
    layout, downs = state.layout, range(1, len(state.layout.rules.categories))
    if downs[1:]:
        whole = _stairs(state, picture, downs, across(layout, 1), ascii)
        if max(map(width_of, whole)) <= width:
            return [whole]
    return [_stairs(state, picture, [down], [0], ascii) for down in downs]


def _stairs(state: State, picture: Picture, downs: Sequence[int], heads: Sequence[int], ascii: bool) -> Block:
    layout, bar = state.layout, tint("|" if ascii else "│", Role.FAINT)
    corner = "" if downs[1:] else tint(clean(layout.rules.categories[downs[0]].name), Role.FAINT)
    table = [[corner]]
    for head in heads:
        table[0] += [bar] * bool(head) + [tint(f" {clean(thing)}", Role.FAINT) for thing in things_of(layout, head)]
    for down in downs:
        table += [[]] * (down != downs[0])
        for cell, thing in zip(cells_in(layout, down), things_of(layout, down), strict=True):
            table.append([_label(picture, cell) + clean(thing)])
            for head in across(layout, down)[: len(heads)]:
                table[-1] += [bar] * bool(head) + [_box(box, picture, ascii) for box in boxes(state, cell, head)]
    columns = zip_longest(*table, fillvalue="")
    widths = [1 if bar in column else max(3, *map(width_of, column)) for column in columns]
    rows = (
        [f" {text}" if text == bar else padded(text, wide) for text, wide in zip(row, widths, strict=False)]
        for row in table
    )
    return ["".join(row).rstrip() for row in rows]


def _matches(state: State) -> Block:
    """A solved logic grid: a row for each thing of the first category."""
    layout, (first, *others) = state.layout, state.layout.rules.categories
    table = [[tint(clean(category.name), Role.FAINT) for category in (first, *others)]]
    value = dict(layout.pairs(state.placed))
    ranked = [sorted(map(str, category.things), key=value.__getitem__) for category in others]
    used = first.things if len(first.things) == len(ranked[0]) else [value[thing] for thing in ranked[0]]
    prefixes = [f"{category.name}." for category in (first, *others)]
    table += [list(map(str.removeprefix, map(clean, row), prefixes)) for row in zip(used, *ranked, strict=True)]
    widths = [max(map(width_of, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in table]


def _box(box: Box, picture: Picture, ascii: bool) -> str:
    yes, no = "Ox" if ascii else "✓✗"
    role = None if box.candidate is None else picture.marks.get(box.candidate)
    if box.holds:
        return marked(yes, role) if role else " " + tint(yes, Role.STRONG)
    if box.holds is False:
        return " " + tint(no, Role.FAINT)
    return tick(role, ascii) if role else " " + tick(None, ascii)


def _written_out(state: State, picture: Picture, written: Sum, ascii: bool) -> Block:
    """The sum in letters, and beside it the digits known so far."""
    layout = state.layout
    new = {layout.cell_of[c]: layout.value_of[c] for c, role in picture.marks.items() if role is Role.PLACED}

    def letter(node: Node) -> str:
        return str(node.number) if node.op == "int" else clean(layout.cell_names[node.number])

    def digit(node: Node) -> str:
        if node.op == "int":
            return str(node.number)
        if state.placed & layout.unit_mask[node.number]:
            return tint(str(state.values(node.number)[0]), Role.STRONG)
        return tint(str(new[node.number]), Role.PLACED) if node.number in new else tint(".", Role.FAINT)

    words = sorted(written.words, key=lambda word: word.factor < 0)
    addends, longest = sum(word.factor > 0 for word in words), max(len(word.digits) for word in words)
    signs = ["+" if at not in (0, addends) else "" for at in range(len(words))]
    signs = [
        sign + (f" {abs(word.factor)} x" if abs(word.factor) > 1 else "")
        for sign, word in zip(signs, words, strict=True)
    ]
    margin, blocks = max(map(len, signs)), []
    for spell in (letter, digit) if state.placed or new else (letter,):
        slot = 1 + max(width_of(spell(node)) for word in words for node in word.digits)
        lines = [
            sign.rjust(margin)
            + " " * slot * (longest - len(word.digits))
            + "".join(" " + padded(spell(node), slot - 1) for node in word.digits)
            for sign, word in zip(signs, words, strict=True)
        ]
        lines.insert(addends, tint(("-" if ascii else "─") * (margin + slot * longest), Role.FAINT))
        blocks.append(lines)
    return _side_by_side(blocks, 1_000)
