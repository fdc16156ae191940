"""Written clues, in grids and clue puzzles alike. One that compares two neighbours is drawn as a Futoshiki's sign."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from whydoku.grid.clues.expression import Node, cell_node, number_node
from whydoku.grid.clues.parser import Names, Parsed, Parser
from whydoku.grid.clues.wording import labels_of
from whydoku.grid.constraints import Constraint, Formula
from whydoku.grid.errors import InputError
from whydoku.grid.geometry import neighbours
from whydoku.grid.glyphs import EdgeMark, Glyph
from whydoku.grid.rules import Distinct, Rule, Rules, cell_name

MOST_VARIABLES = 1_000
MOST_CLUES = 10_000
MOST_CONDITIONS = 50_000

_NAME_RANGE = re.compile(r"\b([^\W\d]\w*)\s*\.\.\s*([^\W\d]\w*)")
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})")


@dataclass(frozen=True)
class Clue(Rule):
    kind = "clue"
    rule: str
    text: str | None  # the author's own words
    node: Node = field(compare=False, repr=False)
    expanded: bool = field(default=False, compare=False)  # it has shorthands, which the checker gets written out
    implied: bool = field(default=False, compare=False)  # by the categories, and so not listed in the file

    def holds(self, digit: Sequence[int], rules: Rules) -> bool:
        return Formula(self.node).holds(digit)

    @property
    def is_house(self) -> bool:
        """Whether it is just `distinct` of different variables."""
        node = self.node
        plain = node.op == "distinct" and all(arg.op == "cell" for arg in node.args)
        return plain and len(node.cells()) == len(node.args) > 1

    def constraints(self, rules: Rules) -> list[Distinct | Constraint]:
        return [Distinct(self.node.cells())] if self.is_house else [Formula(part) for part in _parts(self.node)]

    def glyphs(self, rules: Rules) -> list[Glyph]:
        signs: list[Glyph] = []
        for part in _parts(self.node):
            order = Formula(part).order
            if not order or not order.gap or order.high not in neighbours(order.low, rules.size):
                return []
            low, high, _ = order
            signs.append(EdgeMark((low, high), "<") if low < high else EdgeMark((high, low), ">"))
        return signs


def _parts(node: Node) -> Iterator[Node]:
    """The smallest pieces that must each hold: `a and b`, `a < b < c` and `distinct` of expressions have several."""
    if node.op == "and":
        for arg in node.args:
            yield from _parts(arg)
    elif node.op == "distinct" and len(node.args) > 1:
        yield from (Node("!=", pair) for pair in combinations(node.args, 2))
    else:
        yield node


def clues_of(rules: Rules) -> list[Clue]:
    return [rule for rule in rules.stated if isinstance(rule, Clue)]


def with_clues(rules: Rules, written: object) -> Rules:
    """Adds the clues of a file to rules that have none."""
    if not isinstance(written, list | tuple):
        raise InputError("description.not-list", key="clues")
    if len(written) > MOST_CLUES:
        raise InputError("cluefile.too-many-clues", limit=MOST_CLUES)
    names, clues, parts = _names(rules), [], 0
    for number, entry in enumerate(written, 1):
        clues.append(_clue(entry, names, number))
        if not clues[-1].is_house and (parts := parts + _part_count(clues[-1].node)) > MOST_CONDITIONS:
            raise InputError("cluefile.too-many-parts", number=number, limit=MOST_CONDITIONS)
    return replace(rules, stated=(*rules.stated, *clues))


def constants_of(rules: Rules) -> dict[str, int]:
    """The names of values: those of the first category, and those that variables declare."""
    things = rules.categories[0].things if rules.categories else ()
    labels = {label: value for variable in rules.variables for value, label in labels_of(variable).items()}
    return {thing: value for value, thing in enumerate(things, 1) if isinstance(thing, str)} | labels


def _names(rules: Rules) -> Names:
    size = rules.size
    spans = {variable.name: (variable.values[0], variable.values[-1]) for variable in rules.variables}
    spans |= {cell_name(cell, size): (1, size) for cell in range(size * size)}
    names = {name: Parsed(cell_node(cell), span) for cell, (name, span) in enumerate(spans.items())}
    return Names(names | {name: Parsed(number_node(at), (at, at)) for name, at in constants_of(rules).items()})


def describe_clues(rules: Rules) -> list[str | dict[str, str]]:
    written = (clue for clue in clues_of(rules) if not clue.implied)
    return [clue.rule if clue.text is None else {"rule": clue.rule, "text": clue.text} for clue in written]


def name_range(first: str, last: str) -> list[str]:
    """C1..C9 or A..F, written out."""
    start, end = _NUMBERED.fullmatch(first), _NUMBERED.fullmatch(last)
    if start and end and start[1] == end[1] and 0 <= int(end[2]) - int(start[2]) < MOST_VARIABLES:
        return [f"{start[1]}{number:0{len(start[2])}}" for number in range(int(start[2]), int(end[2]) + 1)]
    if re.fullmatch("[A-Z]{2}|[a-z]{2}", first + last) and first <= last:
        return [chr(code) for code in range(ord(first), ord(last) + 1)]
    raise InputError("cluefile.name-range", first=first, last=last, limit=MOST_VARIABLES)


def written_out(text: str) -> str:
    return _NAME_RANGE.sub(lambda match: ", ".join(name_range(match[1], match[2])), text)


def _clue(entry: object, names: Names, number: int) -> Clue:
    table = entry if isinstance(entry, dict) else {"rule": entry}
    for key in table:
        if key not in ("rule", "text"):
            raise InputError("cluefile.clue-key", number=number, key=key)
    rule, text = table.get("rule"), table.get("text")
    if not isinstance(rule, str) or not rule.strip() or not isinstance(text, str | None):
        raise InputError("cluefile.clue-shape", number=number)
    rule = written_out(rule.strip())
    parser = Parser(rule, names, number)
    return Clue(rule, text or None, parser.whole(), parser.expanded)


def _part_count(node: Node) -> int:
    if node.op == "and":
        return sum(map(_part_count, node.args))
    return len(node.args) * (len(node.args) - 1) // 2 if node.op == "distinct" else 1
