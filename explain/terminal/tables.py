"""A table in aligned columns."""

from whydoku.explain.markup import Role, tint
from whydoku.explain.story import Table
from whydoku.explain.terminal.screen import padded, width_of, wrapped

_LEAST_WRAPPED = 16


def table_lines(table: Table, indent: str = "  ", width: int | None = None) -> list[str]:
    """To fit a `width`, the last column wraps if it is the widest, and else the columns close up."""
    rows = [[tint(heading, Role.STRONG) for heading in table.headings], *table.rows]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    too_wide = width is not None and len(indent) + sum(widths) + 2 * (len(widths) - 1) > width
    margin = len(indent) + sum(wide + 2 for wide in widths[:-1])
    if width and too_wide and widths[-1] == max(widths) and width - margin >= _LEAST_WRAPPED:
        starts = (
            indent + "".join(padded(text, wide + 2) for text, wide in zip(row[:-1], widths, strict=False))
            for row in rows
        )
        return [
            line
            for start, row in zip(starts, rows, strict=True)
            for line in wrapped(row[-1], width, start, " " * margin)
        ]
    return [(indent + (" " if too_wide else "  ").join(map(padded, row, widths))).rstrip() for row in rows]
