"""Draws a best completion: in its rings for the target weights, else as a board, with the score broken down."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from whydoku.explain.figure import solution_figure
from whydoku.explain.markup import Role, tint
from whydoku.explain.scoring import account, verdict
from whydoku.explain.terminal.position import figure_lines
from whydoku.explain.terminal.screen import Screen, padded, width_of
from whydoku.explain.words import Words, words_for
from whydoku.grid.bits import members
from whydoku.grid.layout import Layout
from whydoku.grid.puzzle import Puzzle
from whydoku.search.scoring import Scoring
from whydoku.search.weights import ring_of, target_weights

_RING_ROLES = (Role.FAINT, Role.THIRD, Role.PATTERN, Role.FIN, Role.REMOVED)


def print_score(screen: Screen, puzzle: Puzzle, scoring: Scoring, lang: str, *, explain: bool) -> None:
    words = words_for(puzzle.layout, lang)
    for part in account(puzzle, scoring, lang) if explain else []:
        screen.paragraph(part.text)
        screen.gap()
        if part.weights and puzzle.layout.size:
            screen.lines([*_weight_lines(puzzle.layout, part.weights), ""])
    if scoring.solution is not None:
        screen.lines([*_completion_lines(screen, words, scoring, scoring.solution), ""])
    screen.paragraph(verdict(puzzle, scoring, lang))


def _completion_lines(screen: Screen, words: Words, scoring: Scoring, solution: int) -> list[str]:
    layout = words.layout
    values = [layout.value_of[candidate] for candidate in members(solution)]
    rings = bool(layout.size) and scoring.weights == target_weights(layout.size)
    picture = _rings(layout, solution, scoring.start.placed, screen.ascii) if rings else []
    if not picture or width_of(picture[0]) > screen.width:
        picture = figure_lines(screen, solution_figure(words, solution))
    table = _aligned(_breakdown(words, scoring.weights, values, rings))
    across = max(map(width_of, picture)) + 3
    if across + max(map(width_of, table)) > screen.width:
        return [*picture, "", *table]
    return [padded(left, across) + right for left, right in zip_longest(picture, ["", *table], fillvalue="")]


def _ring_role(ring: int) -> Role:
    return _RING_ROLES[ring % len(_RING_ROLES)]


def _rings(layout: Layout, solution: int, filled: int, ascii: bool) -> list[str]:
    """Each ring has a frame on its outside. The digits that were there at the start are bold."""
    size = layout.size
    dash, bar, *corners = list("-|++++" if ascii else "─│┌┐└┘")
    canvas = [[" "] * (4 * size + 1) for _ in range(2 * size + 1)]
    for ring in range((size + 1) // 2):
        role = _ring_role(ring)
        top, bottom, left, right = 2 * ring, 2 * (size - ring), 4 * ring, 4 * (size - ring)
        for y in range(top, bottom):
            canvas[y][left] = canvas[y][right] = tint(bar, role)
        for y, (first, last) in ((top, corners[:2]), (bottom, corners[2:])):
            canvas[y][left : right + 1] = [tint(mark, role) for mark in first + dash * (right - left - 1) + last]
    for candidate in members(solution):
        row, column = divmod(layout.cell_of[candidate], size)
        symbol = layout.symbol(layout.value_of[candidate])
        canvas[2 * row + 1][4 * column + 2] = tint(symbol, Role.STRONG if filled >> candidate & 1 else None)
    return ["".join(line) for line in canvas]


def _breakdown(words: Words, weights: Sequence[int], values: Sequence[int], rings: bool) -> list[list[str]]:
    """The points by weight, or by row where the weights are many."""
    say, layout = words.say, words.layout
    points = [weight * value for weight, value in zip(weights, values, strict=True)]
    distinct = sorted(set(weights), reverse=True)
    if layout.size and len(distinct) > layout.size:
        rows = [["", say("score.table.points")]]
        rows += [[words.house(row), str(sum(points[cell] for cell in row.cells))] for row in layout.rows]
    else:
        rows = [["", say("score.table.weight"), say("score.table.digits"), say("score.table.points")]]
        for weight in distinct:
            cells = [cell for cell, held in enumerate(weights) if held == weight]
            digits = sum(values[cell] for cell in cells)
            name = _ring_name(words, ring_of(cells[0], layout.size)) if rings else ""
            rows.append([name, str(weight), str(digits), str(weight * digits)])
    total = [say("score.table.total"), *[""] * (len(rows[0]) - 2), str(sum(points))]
    return [[tint(text, Role.FAINT) for text in rows[0]], *rows[1:], [tint(text, Role.STRONG) for text in total]]


def _ring_name(words: Words, ring: int) -> str:
    inner = (words.layout.size - 1) // 2
    key = "centre" if ring == inner else "ring" if ring else "border"
    return tint(words.say(f"score.table.{key}", number=inner - ring), _ring_role(ring))


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return [padded(name, widths[0]) + _right(numbers, [width + 2 for width in widths[1:]]) for name, *numbers in rows]


def _right(texts: Iterable[str], widths: Iterable[int]) -> str:
    return "".join(" " * (width - width_of(text)) + text for text, width in zip(texts, widths, strict=True))


def _weight_lines(layout: Layout, weights: Sequence[int]) -> list[str]:
    size = layout.size
    texts = [tint(str(weight), Role.PATTERN) if weight else tint(".", Role.FAINT) for weight in weights]
    rows = [["", *(tint(f"c{column + 1}", Role.FAINT) for column in range(size))]]
    rows += [[tint(f"  r{row + 1}", Role.FAINT), *texts[row * size : (row + 1) * size]] for row in range(size)]
    return _aligned(rows)
