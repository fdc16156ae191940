"""Ratings in the terminal: a chart of one puzzle's path, and histograms of a collection."""

from collections.abc import Mapping, Sequence
from math import ceil

from whydoku.explain.catalogue import Catalogue
from whydoku.explain.markup import Role, tint
from whydoku.explain.terminal.screen import Screen, padded, width_of, wrapped
from whydoku.explain.words import technique_name
from whydoku.solving.rating.effort import Bottleneck

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_ASCII_EIGHTHS = "  ....###"
_LONGEST_BAR = 50


def fact_lines(screen: Screen, facts: Mapping[str, str]) -> list[str]:
    width = max(map(width_of, facts)) + 2
    return [
        line
        for name, value in facts.items()
        for line in wrapped(value, screen.prose_width, padded(tint(name, Role.STRONG), width), " " * width)
    ]


def bottleneck_lines(screen: Screen, say: Catalogue, bottlenecks: Sequence[Bottleneck]) -> list[str]:
    lines = [tint(say("rate.bottlenecks"), Role.STRONG)]
    for empty, id, moves, seconds in bottlenecks:
        text = say.counted("rate.wait", moves, empty=empty, technique=technique_name(id, say.lang), seconds=seconds)
        lines += wrapped(text, screen.prose_width, "- ", "  ")
    return lines


def chart_lines(screen: Screen, say: Catalogue, difficulties: Sequence[float]) -> list[str]:
    """A column for each cell, a row for each point of difficulty. Where columns must be merged, the tallest shows."""
    merged = ceil(len(difficulties) / (screen.width - 5))
    columns = [max(difficulties[at : at + merged]) for at in range(0, len(difficulties), merged)]
    eighths, side, corner, base = (_ASCII_EIGHTHS, "|", "+", "-") if screen.ascii else (_EIGHTHS, "│", "└", "─")
    peak, lines = max(columns), [tint(say("rate.chart"), Role.STRONG)]
    for level in range(ceil(peak), 0, -1):
        bars = (
            tint(eighths[max(0, min(8, round(8 * (height - level + 1))))], Role.FIN if height == peak else Role.PATTERN)
            for height in columns
        )
        lines.append(f"{level:>3} {side}{''.join(bars)}")
    last = str(len(difficulties)).rjust(len(columns) - 1) if len(columns) > 3 else ""
    lines += [f"    {corner}{base * len(columns)}", f"     1{last}"]
    return lines + wrapped(tint(say("rate.chart-axis"), Role.FAINT), screen.width, "     ", "     ")


def histogram_lines(screen: Screen, title: str, counts: Mapping[str, int]) -> list[str]:
    most, total = max(counts.values()), sum(counts.values())
    name_width, count_width = max(map(width_of, counts)), len(str(most))
    room = max(1, min(_LONGEST_BAR, screen.width - name_width - count_width - 12))
    lines = [tint(title, Role.STRONG)]
    for name, count in counts.items():
        bar = tint(("#" if screen.ascii else "█") * ceil(room * count / most), Role.PATTERN)
        lines.append(f"  {padded(name, name_width)}  {count:>{count_width}} {count / total:>5.0%}  {bar}")
    return lines
