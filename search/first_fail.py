"""Search for puzzles with constraints: propagation, and branching on the variable with the fewest values."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from whydoku.grid.bits import lowest, members, union
from whydoku.grid.clock import check_time
from whydoku.grid.clues.consequences import consequences_of
from whydoku.grid.clues.expression import is_truth
from whydoku.grid.clues.separable import Separable, separable
from whydoku.grid.constraints import Constraint
from whydoku.grid.layout import House, LazyTable
from whydoku.grid.rules import RuleId
from whydoku.grid.state import State
from whydoku.grid.totals import left_over
from whydoku.search.exact_cover import Undecided
from whydoku.search.narrowing import FAILED, Masks, Narrow, Scale, by_bounds, by_bounds_and_factors, by_counting
from whydoku.search.shortcuts import Shortcuts, linear_consequences

_REMEMBERED = 100_000  # results of propagators
_WIDEST_REMEMBERED = 1_000
_WIDEST_UNHALVED = 25
_MOST_LISTED = 20_000  # combinations of wide domains in a sum; beyond that, its bounds say nearly all
_LONG_CLAIM, _FEW_OPEN = 50, 2
_MOST_LEFT_OVER = 5  # cells of an area whose total is worth a propagator


class TreeNode(NamedTuple):
    """A node, and the branch that led to it: `variable` == `value` if `equal`, else !=. The root has no variable."""

    depth: int
    variable: str | None
    value: int | None
    equal: bool
    outcome: str  # choice, failure or solution


class FirstFailSearch:
    """With `plain`, it keeps to the textbook's rules, so that its tree can be compared with published ones.

    Those are: bounds propagation on arithmetic, houses remove assigned values only, and the first variable with the
    fewest values is tried as `x = smallest` against `x != smallest`. Otherwise it propagates more, halves wide
    domains, and prefers the variables whose constraints have failed most. It ignores the rules named in `without`.
    """

    def __init__(
        self,
        state: State,
        *,
        plain: bool = False,
        recorded: int = 0,
        without: Iterable[RuleId] = (),
        most_nodes: int | None = None,
    ) -> None:
        self.nodes = self.found = 0
        self.outcomes = dict.fromkeys(("choice", "failure", "solution"), 0)
        self.tree: list[TreeNode] = []  # the first `recorded` nodes, in the order visited
        self.recorded = recorded
        self.most_nodes = most_nodes
        self._state, self._plain, self._ignored = state, plain, set(without)
        self._scale = Scale(sorted(set(state.layout.value_of)))
        self._walk = self._explore()

    def solutions(self) -> Iterator[int]:
        layout = self._state.layout
        while (domains := next(self._walk, None)) is not None:
            yield sum(1 << layout.candidate(cell, self._scale[lowest(mask)]) for cell, mask in enumerate(domains))

    def count(self, limit: int | None = None) -> int:
        while (limit is None or self.found < limit) and next(self._walk, None) is not None:
            pass
        return self.found

    def _prepare(self) -> list[int]:
        layout, scale = self._state.layout, self._scale
        whole = (1 << len(scale)) - 1
        domains = []
        for cell in range(layout.cell_count):
            check_time()
            domains.append(scale.keep(whole, set(self._state.values(cell)).__contains__))
        constraints = [constraint for constraint in layout.constraints if constraint.source not in self._ignored]
        houses = [house for house in layout.houses if house.source not in self._ignored]
        peers = LazyTable(lambda cell: _peers(cell, houses)) if len(houses) < len(layout.houses) else layout.peers
        self._rivals = LazyTable(lambda cell: members(peers[cell]))
        self._propagators: list[tuple[Sequence[int], Narrow]] = []
        if self._plain:
            self._propagators += [(constraint.cells, by_bounds(constraint, scale)) for constraint in constraints]
        else:
            totals = () if self._ignored else left_over(layout, min(_MOST_LEFT_OVER, layout.size - 1))
            constraints += [each for each in consequences_of(layout) if not self._ignored]
            self._add_strong([*constraints, *totals], Shortcuts(self._state, scale, domains, peers))
            self._propagators += [(house.cells, by_counting) for house in houses]
        self._watchers: list[list[int]] = [[] for _ in domains]
        for number, (cells, _) in enumerate(self._propagators):
            for cell in cells:
                self._watchers[cell].append(number)
        self._weights = [1 + len(watchers) for watchers in self._watchers]
        self._results: dict[tuple[int, ...], Masks] = {}
        return domains

    def _add_strong(self, constraints: list[Constraint], shortcuts: Shortcuts) -> None:
        for constraint in constraints:
            shortcuts.drop_non_factors(constraint)
        if max(map(int.bit_count, shortcuts.domains)) > _WIDEST_UNHALVED:
            constraints = [*linear_consequences(constraints), *constraints]
        for constraint in constraints:
            sizes = [shortcuts.domains[cell].bit_count() for cell in constraint.cells]
            loose = constraint.linear and max(sizes, default=0) > _WIDEST_UNHALVED and prod(sizes) > _MOST_LISTED
            narrow = None if loose else shortcuts.exact(constraint)
            if not narrow and (form := separable(self._state.layout, constraint)):
                narrow = _by_terms(form, self._scale)
            narrow = narrow or by_bounds_and_factors(constraint, self._scale)
            self._propagators.append((constraint.cells, _when_few(narrow) if _is_long_claim(constraint) else narrow))

    def _explore(self) -> Iterator[list[int]]:
        stack: list[tuple[list[int], int, int | None, int, bool]] = [(self._prepare(), 0, None, 0, True)]
        while stack:
            if self.nodes == self.most_nodes:
                raise Undecided
            domains, depth, cell, tried, equal = stack.pop()
            if cell is not None:
                domains[cell] &= tried if equal else ~tried
            consistent = self._propagate(domains, cell)
            chosen = self._choose(domains) if consistent else None
            outcome = "failure" if not consistent else "solution" if chosen is None else "choice"
            self.nodes += 1
            self.outcomes[outcome] += 1
            if len(self.tree) < self.recorded:
                name = None if cell is None else self._state.layout.cell_names[cell]
                self.tree.append(TreeNode(depth, name, self._scale[lowest(tried)] if tried else None, equal, outcome))
            if chosen is not None:
                tried = self._first_part(domains[chosen])
                stack += [(domains, depth + 1, chosen, tried, False), (domains.copy(), depth + 1, chosen, tried, True)]
            elif consistent:
                self.found += 1
                yield domains

    def _first_part(self, mask: int) -> int:
        """The smallest value, or the lower half of a wide domain, which bounds may dismiss all at once."""
        if self._plain or mask.bit_count() <= _WIDEST_UNHALVED:
            return mask & -mask
        return mask & (1 << (lowest(mask) + mask.bit_length()) // 2) - 1

    def _choose(self, domains: list[int]) -> int | None:
        open_cells = [cell for cell, mask in enumerate(domains) if mask & (mask - 1)]
        if self._plain:
            return min(open_cells, key=lambda cell: domains[cell].bit_count(), default=None)
        return min(open_cells, key=lambda cell: domains[cell].bit_count() / self._weights[cell], default=None)

    def _propagate(self, domains: list[int], branched: int | None) -> bool:
        """Narrows `domains` until nothing changes. False if one becomes empty."""
        changed = list(range(len(domains))) if branched is None else [branched]
        queue = deque(range(len(self._propagators)) if branched is None else ())
        queued = set(queue)
        check_time()
        while True:
            while changed:
                cell = changed.pop()
                mask = domains[cell]
                if not mask:
                    return False
                if not mask & (mask - 1):
                    for rival in self._rivals[cell]:
                        if domains[rival] & mask:
                            domains[rival] ^= mask
                            changed.append(rival)
                for number in self._watchers[cell]:
                    if number not in queued:
                        queued.add(number)
                        queue.append(number)
            if not queue:
                return True
            number = queue.popleft()
            queued.remove(number)
            cells = self._propagators[number][0]
            masks = [domains[cell] for cell in cells]
            narrowed = self._narrowed(number, masks)
            if narrowed == masks:
                continue
            if not all(narrowed):
                for cell in cells:
                    self._weights[cell] += 1
                return False
            for cell, mask in zip(cells, narrowed, strict=True):
                if mask != domains[cell]:
                    if self._plain or not _is_nibbled(domains[cell], mask):
                        changed.append(cell)
                    domains[cell] = mask

    def _narrowed(self, number: int, masks: list[int]) -> Masks:
        narrow = self._propagators[number][1]
        if narrow is by_counting:
            return narrow(masks)
        key = (number, *masks)
        if (narrowed := self._results.get(key)) is None:
            check_time()
            narrowed = narrow(masks)
            if len(self._results) == _REMEMBERED:
                self._results.clear()
            if len(self._scale) <= _WIDEST_REMEMBERED:
                self._results[key] = narrowed
        return narrowed


def _by_terms(form: Separable, scale: Scale) -> Narrow:
    levels = form.levels(lambda _, value: scale.between(value, value))
    return lambda masks: form.narrowed(levels, masks) or FAILED


def _is_long_claim(constraint: Constraint) -> bool:
    """Two statements stand or fall together. Bounds on a long one cost much, and settle little until late."""
    node = constraint.node
    return node.op == "==" and all(map(is_truth, node.args)) and node.size() > _LONG_CLAIM


def _when_few(narrow: Narrow) -> Narrow:
    return lambda masks: masks if sum([mask & (mask - 1) > 0 for mask in masks]) > _FEW_OPEN else narrow(masks)


def _is_nibbled(before: int, after: int) -> bool:
    """Following up a small cut in a wide domain can go on for thousands of rounds. Halving it is quicker."""
    return (left := after.bit_count()) > _WIDEST_UNHALVED and 10 * left > 9 * before.bit_count()


def _peers(cell: int, houses: list[House]) -> int:
    return union(house.cell_mask for house in houses if house.cell_mask >> cell & 1) & ~(1 << cell)
