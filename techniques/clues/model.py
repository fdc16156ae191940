"""The constraints that clue techniques work on, and the ways to meet one of them.

A column of a sum is a constraint too. Its carries are numbered after the puzzle's cells, but no state holds them: a
step that needs a carry works it out from the neighbouring column.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import log2, prod

from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.clues.consequences import Consequence, consequences_of
from whydoku.grid.clues.expression import Node, linear_node
from whydoku.grid.clues.sums import Sum, sums_of
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import Layout, LazyTable, per_layout
from whydoku.grid.state import State, view
from whydoku.grid.tables import Row, TooMany, rows, within_bounds
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.techniques.budget import BudgetSpent
from whydoku.techniques.constraints.ways import is_general, open_constraints, table_of
from whydoku.techniques.step import Pattern, Step

MOST_TRIALS = 60_000  # combinations of values that one stage of a table may stand for
_MOST_PLACES = 4
_MOST_PAIRS = 4
_MOST_SOLVED = 10_000  # values of one unknown, for each of which the other is worked out
_FEW_VALUES = 30  # more are set in a mask all at once, not bit by bit
Domains = Mapping[int, Row]


class Column(Constraint):
    """`place` is 0 for the units."""

    def __init__(self, written: Sum, place: int, carry_in: int) -> None:
        self.sum, self.place, self.carry_in, self.carry_out = written, place, carry_in, carry_in + 1
        terms = [*written.columns[place], (1, carry_in), (-10, carry_in + 1)]
        super().__init__(Node("==", (linear_node(terms), Node("int"))))
        self.idle = {carry_in + at for at in (0, 1) if written.carries[place + at] == range(1)}  # always 0
        self.letters = [cell for _, cell in written.columns[place] if cell is not None]
        self.source, self.name = written.constraint.source, f"{written.constraint.name}:column{place + 1}"


class TwoColumns(Constraint):
    """One column of a sum with another added, or with `times` -1 taken away, so that letters cancel."""

    def __init__(self, first: Column, second: Column, times: int) -> None:
        self.columns, self.times = (first, second), times
        weights = Counter[int | None]()
        for column, sign in ((first, 1), (second, times)):
            for weight, cell in (*column.sum.columns[column.place], (1, column.carry_in), (-10, column.carry_out)):
                weights[cell] += sign * weight
        self.idle = first.idle | second.idle
        terms = [(weight, cell) for cell, weight in weights.items() if cell not in self.idle]
        sides = linear_node((w, c) for w, c in terms if w > 0), linear_node((-w, c) for w, c in terms if w < 0)
        super().__init__(Node("==", sides))
        self.letters = [cell for cell in self.cells if cell in first.letters + second.letters]
        self.source, self.name = first.source, f"1*{first.name},{times}*{second.name}"


def _telling_pairs(columns: Sequence[Column]) -> list[TwoColumns]:
    """Those with fewer letters than either column has. Neighbours come first, as they have a carry in common."""
    near = (
        pair for pair in combinations(columns, 2) if pair[0].sum is pair[1].sum and pair[1].place - pair[0].place < 4
    )
    pairs = (TwoColumns(*pair, times) for pair in near for times in (1, -1))
    telling = [each for each in pairs if 0 < len(each.letters) < min(len(c.cells) - 2 for c in each.columns)]
    return sorted(telling, key=lambda each: len(each.cells))[:_MOST_PAIRS]


class Ending(Constraint):
    """The last `places` digits of the two sides of a multiplication in letters agree."""

    def __init__(self, whole: Constraint, places: int) -> None:
        self.place, self.sides = places - 1, [_last_digits(side, 10**places) for side in whole.node.args]
        remainders = (Node("%", (side, Node("int", (), 10**places))) for side in self.sides)
        super().__init__(Node("==", tuple(remainders)))
        self.source, self.name = whole.source, f"{whole.name}:last{places}"


def _last_digits(node: Node, modulus: int) -> Node:
    if node.op == "*" and any(arg.op == "int" and arg.number % modulus == 0 for arg in node.args):
        return Node("int")
    if node.op not in ("+", "*"):
        return node
    args = [_last_digits(arg, modulus) for arg in node.args]
    args = [arg for arg in args if node.op == "*" or arg != Node("int")] or [Node("int")]
    return Node(node.op, tuple(args)) if args[1:] else args[0]


def _endings(whole: Constraint, layout: Layout) -> Iterator[Ending]:
    """Those that leave some letter out. The last digits of a difference would mislead, as it may be negative."""

    def positive(node: Node) -> bool:
        return node.op in ("int", "cell", "+", "*") and all(map(positive, node.args))

    domains = [layout.variables[cell].values for cell in whole.cells]
    digits = all(values[0] >= 0 and values[-1] <= 9 for values in domains)
    if digits and whole.node.op == "==" and not whole.linear and all(map(positive, whole.node.args)):
        for places in range(1, _MOST_PLACES + 1):
            if 0 < len((ending := Ending(whole, places)).cells) < len(whole.cells):
                yield ending


class Model:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        sums = sums_of(layout)
        self.sums = [written.constraint for written in sums]
        stated = [constraint for constraint in layout.constraints if constraint.cells and constraint not in self.sums]
        # In a grid, cages and their like have techniques of their own, which these join only where they add something.
        self.constraints = [constraint for constraint in stated if not layout.size or is_general(constraint)]
        parts = Counter(constraint.source for constraint in stated)
        self.equations = [each for each in stated if each.linear and each.linear.op == "==" and parts[each.source] == 1]
        self.endings = [
            end for whole in self.constraints if parts[whole.source] == 1 for end in _endings(whole, layout)
        ]
        self.consequences = consequences_of(layout)
        self.constraints += self.consequences
        self.equations += [each for each in self.consequences if each.kind in ("sum", "rank") and each.linear]
        # Like "all different", "A < B" is kept to while cases are listed.
        self.orders = [
            constraint
            for constraint in self.constraints
            if constraint.order and not layout.size and not layout.rules.categories
        ]
        self.names = list(layout.cell_names)
        self.signs = [1] * layout.cell_count  # the checker counts carries with the sides as written
        self.carries: dict[int, Row] = {}
        self.columns: list[Column] = []
        for written in sums:
            self.columns += [Column(written, place, len(self.names) + place) for place in range(len(written.columns))]
            for number, values in enumerate(written.carries, 1):
                self.carries[len(self.names)] = tuple(values)
                self.names.append(f"{written.constraint.name}:carry{number}")
                self.signs.append(written.sign)
        self.pairs = _telling_pairs(self.columns)
        self.peers = LazyTable(lambda cell: 0 if cell in self.carries else layout.peers[cell])
        # How many plain trials one trial of a long formula is worth.
        self.weight = lru_cache(maxsize=None)(lambda each: 1 if each.linear else max(1, each.node.size() // 12))
        self.ways = lru_cache(maxsize=4096)(self._ways)

    def _ways(self, constraint: Constraint, domains: tuple[Row, ...]) -> list[Row]:
        try:
            return rows(constraint, domains, self.peers, 4 * MOST_TRIALS)
        except TooMany:
            raise BudgetSpent from None

    def real(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if cell not in self.carries]

    def candidates(self, cell: int, values: Iterable[int]) -> int:
        wanted = set(values)
        own = self.layout.variables[cell].values
        if len(wanted) < _FEW_VALUES:
            return mask_of([self.layout.candidate(cell, value) for value in wanted if value in own])
        return int("".join("01"[value in wanted] for value in reversed(own)), 2) << self.layout.first_candidate[cell]

    def unused(self, cells: Sequence[int], rows: Sequence[Row], state: State) -> int:
        """The open candidates of these cells that no row has."""
        return state.open & union(
            self.layout.unit_mask[cell] & ~self.candidates(cell, [row[at] for row in rows])
            for at, cell in enumerate(cells)
            if cell not in self.carries
        )


model_of = per_layout()(Model)


@view
def domains_of(state: State) -> Domains:
    carries = model_of(state.layout).carries
    return LazyTable(lambda cell: carries.get(cell) or tuple(state.values(cell)))


def unlisted(state: State) -> list[Constraint]:
    """The constraints that bounds and remainders work on: in a grid, also equations with too many ways to list."""
    model = model_of(state.layout)
    parts = open_constraints(state) if state.layout.size else []
    # A rule with words of its own gets a squeeze instead, which prints no formula.
    parts = [part for part in parts if part.constraint.source.kind in ("cage", "clue")]
    equations = (part for part in parts if part.constraint.linear and part.constraint not in model.constraints)
    return model.constraints + [
        part.constraint for part in equations if not table_of(state.layout, part, state.live).listed
    ]


def clue_of(constraint: Constraint) -> object:
    """The same for the parts of one clue."""
    return constraint if isinstance(constraint, Consequence) else constraint.source


def open_cells(constraint: Constraint, state: State) -> list[int]:
    domains = domains_of(state)
    return [cell for cell in constraint.cells if len(domains[cell]) > 1]


def trials(cells: Iterable[int], domains: Domains) -> int:
    return prod(len(domains[cell]) for cell in cells)


def _solved_for(constraint: Constraint, sizes: Mapping[int, int]) -> int | None:
    """Of one or two unknowns, the one with many values that can be worked out instead of tried."""
    unknown = [cell for cell, size in sizes.items() if size > 1]
    for cell in sorted(unknown, key=sizes.__getitem__)[::-1] if len(unknown) <= 2 else ():
        tried = prod(sizes.values()) // sizes[cell]
        if sizes[cell] > _FEW_VALUES and tried <= _MOST_SOLVED and cell in constraint.solvable:
            return cell
    return None


def work_of(constraint: Constraint, cells: Iterable[int], domains: Domains) -> int:
    """How many combinations of these cells `ways` tries, once the constraint's others are known."""
    sizes = {cell: len(domains[cell]) for cell in cells}
    if max(sizes.values(), default=0) > _MOST_SOLVED:  # of so wide a range, a sum may leave just a few values
        cut = within_bounds(constraint, [domains[cell] for cell in constraint.cells])
        sizes = {cell: len(values) for cell, values in zip(constraint.cells, cut, strict=True) if cell in sizes}
    solved = _solved_for(constraint, sizes)
    return prod(size for cell, size in sizes.items() if cell != solved)


def ways_now(constraint: Constraint, state: State) -> list[Row] | None:
    """None if there are too many combinations to try."""
    domains = domains_of(state)
    if work_of(constraint, constraint.cells, domains) > MOST_TRIALS * (
        2 if len(open_cells(constraint, state)) == 1 else 1
    ):
        return None
    return model_of(state.layout).ways(constraint, tuple(domains[cell] for cell in constraint.cells))


def concluded(technique: str, pattern: Pattern, state: State, removed: int) -> Step:
    """The step that removes these candidates. A cell that they leave with one value is placed at once."""
    layout = state.layout
    left = (state.open_in(cell) & ~removed for cell in layout.cells_of(removed))
    placements = union(mask for mask in left if mask.bit_count() == 1)
    return Step(technique, pattern, placements, removed & ~layout.ruled_out(placements))


def placing(step: Step, state: State, write: ProofWriter) -> list[ProofLine]:
    return [write.strong(state.layout.cell_of[candidate], 1 << candidate) for candidate in members(step.placements)]


def gain(state: State, removed: int) -> float:
    """How many bits of doubt the removal takes away."""
    before = [state.open_in(cell) for cell in state.layout.cells_of(removed)]
    return round(sum(log2(mask.bit_count() / max(1, (mask & ~removed).bit_count())) for mask in before), 9)


def house_groups(layout: Layout, cells: Sequence[int]) -> list[list[int]]:
    """Splits off, largest first, the groups of these cells that share a house."""
    groups: list[list[int]] = []
    rest = mask_of(cells)
    while True:
        shared = (house.cell_mask & rest for cell in members(rest) for house in layout.houses_of[cell])
        largest = max(shared, key=int.bit_count, default=0)
        if largest.bit_count() < 2:
            return groups
        groups.append([cell for cell in cells if largest >> cell & 1])
        rest &= ~largest


def within(cells: Iterable[int], layout: Layout, live: int) -> dict[str, list[list[int]]]:
    """For a proof: the live values of some cells, as runs."""
    return {layout.cell_names[cell]: layout.runs(cell, live) for cell in model_of(layout).real(cells)}


def hitting(cases: list[int]) -> int:
    """Few candidates, of which each of these masks has one."""
    chosen = union(case for case in cases if case.bit_count() == 1)
    while cases := [case for case in cases if case and not case & chosen]:
        tally = Counter(candidate for case in cases for candidate in members(case))
        chosen |= 1 << max(sorted(tally), key=tally.__getitem__)
    return chosen


def clue_line(
    by: str, constraint: Constraint, state: State, write: ProofWriter, false: int, **more: object
) -> ProofLine:
    return write.clue(
        by, within(constraint.cells, state.layout, state.live), false=false, one_of=None, clue=constraint.name, **more
    )
