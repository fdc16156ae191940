"""The plugin that the release documented, as its users copied it."""

from itertools import combinations
from typing import NamedTuple

from whydoku.plugin import Role, Step, Technique, add_messages, narrator, register


class LinePair(NamedTuple):  # the reason, recorded when the step is found
    cells: tuple[int, int]
    units: tuple[int, ...]  # the two digits, in this line

    def prove(self, step, state, write):
        # Two cells hold a digit each, and the line has room for each of the two digits once.
        return [write.count(at_least=self.cells, at_most=self.units, false=step.eliminations)]


def find(state):
    for line in state.layout.rows + state.layout.columns:
        for a, b in combinations(line.cells, 2):
            digits = state.values(a)
            if len(digits) == 2 and digits == state.values(b):
                units = tuple(line.unit(digit) for digit in digits)
                others = (state.open_in(units[0]) | state.open_in(units[1])) & ~(state.open_in(a) | state.open_in(b))
                if others:
                    yield Step("line-pair", LinePair((a, b), units), eliminations=others)


def shape(shown):  # a valid proof does not make a step a line pair
    line = shown.lines[0]
    kinds = [fact.kind for fact in line.at_least + line.at_most]
    return len(shown.lines) == 1 and kinds in (["cell", "cell", "row", "row"], ["cell", "cell", "column", "column"])


@narrator("mine", LinePair)
def tell(pattern, story):
    pair = story.state.open_in(pattern.cells[0]) | story.state.open_in(pattern.cells[1])
    story.mark(pair)
    story.say("mine.reason", cells=story.words.cells(pair, Role.PATTERN), digits=story.words.digits(pair))
    story.say("common.so", result=story.result)


add_messages("en", {"mine.line-pair.name": "Line pair", "mine.reason": "{cells} share out {digits} between them."})
register(Technique("line-pair", "mine", 2.4, find, shape, needs=frozenset({"grid"})))
