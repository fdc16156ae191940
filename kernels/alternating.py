"""Shortest alternating chains that use no node twice, and in which only groups may overlap.

A node is a set of candidates: node c is the candidate c alone, and groups follow. Literal 2n says that all of node n
is false ("off"), and 2n + 1 that one of it is true ("on"). A strong link leads from off to on, a weak link from on to
off. Links work both ways, so x leads to y in as many links as y ^ 1 leads to x ^ 1.

Breadth-first search gives the shortest walk, which may double back over its own nodes. Its length is therefore only a
lower bound, and `path` looks for a true path within a bound, as in IDA*.
"""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally

FAR = 1 << 20  # further than any literal that can be reached
_WORD = 62  # how many nodes a survey spreads from at once
_INTS = array("i", [0])


class Implications:
    def __init__(self, tally: "Tally") -> None:
        self.unit_starts = tally.unit_starts
        self.unit_members = tally.members
        self.unit_counts = tally.counts
        self.candidate_starts = tally.candidate_starts
        self.candidate_units = tally.candidate_units
        self.singles = len(self.candidate_starts) - 1
        self.work = self.reached = self.mark = self.linked_count = self.node_count = self.first_weak_unit = 0
        self.bound = FAR
        self.indexed = False
        # For the caller to keep: what is loaded, and for how many strong links all of it has been surveyed.
        self.loaded: object = None
        self.surveyed = 0
        self.marks = array("q", [0]) * self.singles
        self.seen = _INTS * (self.singles + 1)
        self.first_group = _INTS * self.singles  # 0 for none, as groups are numbered after the candidates
        self.covered = _INTS * self.singles  # the candidates of the nodes on the path
        self.rivals = _INTS * 1024
        self.targets = _INTS * 1024
        self.closing: list[tuple[int, int, int]] = []
        self._make_room(self.singles)

    def _make_room(self, count: int) -> None:
        """For this many nodes."""
        self.linked = _INTS * count
        self.nodes = _INTS * count  # those with a strong link, rising
        self.rival_starts = _INTS * (count + 1)  # beside `nodes`: where their weak links are in `rivals`
        self.next_group = _INTS * count
        # What `survey` has found: by node, the fewest strong links that prove it, and that refute it; or 0.
        self.proof = _INTS * count
        self.refutation = _INTS * count
        self.words = array("q", [0]) * (4 * count)
        self.used = _INTS * count  # the nodes on the path
        self.queue = _INTS * (2 * count)
        self.distance = array("i", [FAR]) * (2 * count)
        self.starts = _INTS * (2 * count + 2)
        self.reached = 0

    def load(self, groups: tuple["array[int]", "array[int]"], strong: "array[int]", first_weak_unit: int) -> None:
        """`groups` is (starts, candidates), and `strong` lists pairs of nodes.

        Weak links come from the tally's units from `first_weak_unit` on. The tally is read only here.
        """
        self.loaded = None
        self.group_starts, self.group_items = groups
        self.strong = strong
        self.first_weak_unit = first_weak_unit
        count = self.node_count = self.singles + len(self.group_starts) - 1
        if count > len(self.linked):
            self._make_room(count + count // 2)
        for node in range(self.singles):
            self.first_group[node] = 0
        for node in range(count):
            self.linked[node] = self.proof[node] = self.refutation[node] = 0
        self.work = self.linked_count = self.surveyed = 0
        self.indexed = False
        self._add_weak()

    def survey(self, first: int, stop: int, most_links: int) -> None:
        """Follows the walks of up to this many strong links that start at a range of the `linked_count` nodes.

        It spreads from a word of nodes at once: each node has a bit for every start that has reached it.
        """
        one = 1
        words, strong, nodes, rivals, rival_starts = self.words, self.strong, self.nodes, self.rivals, self.rival_starts
        # The parts of `words`: the starts that a node is a rival of; that have made it off, on; and on before.
        offs, ons, earlier = self.node_count, 2 * self.node_count, 3 * self.node_count
        if first == 0:
            self.closing = []
        for word in range((stop - first + _WORD - 1) // _WORD):
            batch = first + word * _WORD
            for node in range(offs):
                words[node] = 0
            for index in range(self.linked_count):
                node = nodes[index]
                words[offs + node] = words[ons + node] = words[earlier + node] = 0
            for index in range(batch, min(batch + _WORD, stop)):
                words[offs + nodes[index]] = one << index - batch
                for at in range(rival_starts[index], rival_starts[index + 1]):
                    words[rivals[at]] |= one << index - batch
            for links in range(1, most_links + 1):
                for end in range(len(strong)):
                    words[ons + strong[end ^ 1]] |= words[offs + strong[end]]
                work = 0
                for index in range(self.linked_count):
                    node = nodes[index]
                    starts = words[ons + node] & ~words[earlier + node]
                    if starts:
                        words[earlier + node] |= starts
                        if 0 <= index - batch < _WORD and starts >> index - batch & 1:
                            self.proof[node] = links
                        if starts & words[node]:
                            self._close(starts & words[node], batch, index, links)
                        work += 1 + rival_starts[index + 1] - rival_starts[index]
                        for at in range(rival_starts[index], rival_starts[index + 1]):
                            rival = rivals[at]
                            words[offs + rival] |= starts
                            if starts & words[rival] and not 0 < self.refutation[rival] <= links:
                                self.refutation[rival] = links
                self.work += work
                if not work:
                    break

    def _close(self, starts: int, first: int, last: int, links: int) -> None:
        """Notes the walks to the linked node `last` from its rivals, which are bits counted from `first`."""
        while starts and first < last:
            if starts & 1:
                self.closing.append((links, first, last))
            starts >>= 1
            first += 1

    def refutable(self) -> list[tuple[int, int, int]]:
        """(bound, on, off) for each candidate whose truth the survey led to its own falsehood."""
        found = []
        for node in range(self.singles):
            if self.refutation[node]:
                found.append((2 * self.refutation[node] + 1, 2 * node + 1, 2 * node))
        return found

    def provable(self) -> list[tuple[int, int, int]]:
        """(bound, off, on) for each candidate whose falsehood it led to its own truth."""
        found = []
        for node in range(self.singles):
            if self.proof[node]:
                found.append((2 * self.proof[node] - 1, 2 * node, 2 * node + 1))
        return found

    def closable(self, idle: bool) -> list[tuple[int, int, int]]:
        """(bound, off, on) for each weak link that it joined from end to end.

        Unless `idle`, only links whose two nodes rule out some candidate in common.
        """
        found = []
        for links, first, last in self.closing:
            if idle or self._share_a_rival(first, last):
                found.append((2 * links - 1, 2 * self.nodes[first], 2 * self.nodes[last] + 1))
        return found

    def _share_a_rival(self, first: int, last: int) -> bool:
        self.mark += 1
        for at in range(self.rival_starts[first], self.rival_starts[first + 1]):
            if self.rivals[at] < self.singles:
                self.marks[self.rivals[at]] = self.mark
        at = self.rival_starts[last]
        while at < self.rival_starts[last + 1]:
            if self.rivals[at] < self.singles and self.marks[self.rivals[at]] == self.mark:
                return True
            at += 1
        return False

    def links_along(self, nodes: list[int]) -> list[int]:
        """For each two nodes in turn: where the first stands in the first of the strong links that join them."""
        found = []
        for index in range(len(nodes) // 2):
            off, on = nodes[2 * index], nodes[2 * index + 1]
            end = 0
            while self.strong[end] != off or self.strong[end ^ 1] != on:
                end += 1
            found.append(end)
        return found

    def length(self, start: int, goal: int) -> int:
        """The links in the shortest walk, or FAR."""
        self._index()
        # Candidates without a strong link have no edges leading to them, so the goal is found from its own side.
        for edge in range(self.starts[goal ^ 1], self.starts[(goal ^ 1) + 1]):
            self.linked[self.targets[edge] >> 1] = 2
        last = self._spread(start, goal & 1 ^ 1, False)
        for edge in range(self.starts[goal ^ 1], self.starts[(goal ^ 1) + 1]):
            self.linked[self.targets[edge] >> 1] = 1
        return FAR if last < 0 else self.distance[last] + 1

    def path(self, start: int, goal: int, length: int, work: int) -> list[int]:
        """The nodes of a path with this many links. If there is none, `bound` is the next length worth trying.

        It also gives up once `self.work` passes `work`.
        """
        self._index()
        nodes = [start >> 1]
        self.bound = FAR
        self._use(start >> 1, 1)
        self._use(goal >> 1, 1)
        found = self._extend(start, goal, length, work, nodes)
        self._use(start >> 1, -1)
        self._use(goal >> 1, -1)
        self.bound += length
        return nodes if found else []

    def _extend(self, literal: int, goal: int, left: int, work: int, nodes: list[int]) -> bool:
        if self.work > work:
            return False
        self._spread(goal ^ 1, -1, True)
        options = []
        for edge in range(self.starts[literal], self.starts[literal + 1]):
            following = self.targets[edge]
            excess = self.distance[following ^ 1] + 1 - left
            if self._is_used(following >> 1) or excess > FAR // 2:
                continue
            if excess <= 0:
                options.append(following)
            elif excess < self.bound:
                self.bound = excess
        for following in options:
            nodes.append(following >> 1)
            if left == 2:
                nodes.append(goal >> 1)
                return True
            self._use(following >> 1, 1)
            found = self._extend(following, goal, left - 1, work, nodes)
            self._use(following >> 1, -1)
            if found:
                return True
            nodes.pop()
        return False

    def _spread(self, start: int, stop_parity: int, avoid_used: bool) -> int:
        """Fills in `distance`. Stops at, and returns, the first literal of this parity whose `linked` is 2."""
        for index in range(self.reached):
            self.distance[self.queue[index]] = FAR
        self.distance[start] = 0
        self.queue[0] = start
        self.reached = 1
        index = 0
        while index < self.reached:
            literal = self.queue[index]
            index += 1
            if literal & 1 == stop_parity and self.linked[literal >> 1] == 2:
                return literal
            further = self.distance[literal] + 1
            self.work += 1 + self.starts[literal + 1] - self.starts[literal]
            for edge in range(self.starts[literal], self.starts[literal + 1]):
                following = self.targets[edge]
                if self.distance[following] == FAR and not (avoid_used and self._is_used(following >> 1)):
                    self.distance[following] = further
                    self.queue[self.reached] = following
                    self.reached += 1
        return -1

    def _size(self, node: int) -> int:
        if node < self.singles:
            return 1
        return self.group_starts[node - self.singles + 1] - self.group_starts[node - self.singles]

    def _member(self, node: int, index: int) -> int:
        return node if node < self.singles else self.group_items[self.group_starts[node - self.singles] + index]

    def _use(self, node: int, change: int) -> None:
        self.used[node] += change
        for index in range(self._size(node)):
            self.covered[self._member(node, index)] += change

    def _is_used(self, node: int) -> bool:
        if node < self.singles:
            return self.covered[node] > 0
        if self.used[node]:
            return True
        index = self._size(node) - 1
        while index >= 0 and not self.used[self._member(node, index)]:
            index -= 1
        return index >= 0

    def _add_weak(self) -> None:
        """A linked node's rivals are the nodes whose candidates all conflict with all of its own."""
        for end in range(len(self.strong)):
            self.linked[self.strong[end]] = 1
        seen, first_group, next_group = self.seen, self.first_group, self.next_group
        for group in range(self.node_count - 1, self.singles - 1, -1):
            next_group[group] = first_group[self._member(group, 0)]
            first_group[self._member(group, 0)] = group
        end = 0
        for node in range(self.node_count):
            if not self.linked[node]:
                continue
            count = self._look_from(node)
            if end + count + self.node_count - self.singles >= len(self.rivals):
                self._grow(end)
            for position in range(count):
                self.rivals[end] = seen[position]
                end += 1
                group = first_group[seen[position]]
                while group:
                    index = self._size(group) - 1
                    while index > 0 and self.marks[self._member(group, index)] == self.mark:
                        index -= 1
                    if index == 0:
                        self.rivals[end] = group
                        end += 1
                    group = next_group[group]
            self.nodes[self.linked_count] = node
            self.linked_count += 1
            self.rival_starts[self.linked_count] = end

    def _look_from(self, node: int) -> int:
        """Lists in `seen` the candidates that conflict with all of a node, and returns how many there are.

        A candidate's mark keeps up with `mark` for as long as every member looked from has seen it.
        """
        count = 0
        for member in range(self._size(node)):
            candidate = self._member(node, member)
            mark = self.mark = self.mark + 1
            self.marks[candidate] = mark
            count = 0
            for position in range(self.candidate_starts[candidate], self.candidate_starts[candidate + 1]):
                unit = self.candidate_units[position]
                if unit >= self.first_weak_unit:
                    for index in range(self.unit_starts[unit], self.unit_starts[unit] + self.unit_counts[unit]):
                        other = self.unit_members[index]
                        if member == 0:
                            self.seen[count] = other
                            count += self.marks[other] != mark
                            self.marks[other] = mark
                        elif self.marks[other] == mark - 1:
                            self.seen[count] = other
                            count += 1
                            self.marks[other] = mark
            self.marks[candidate] = 0
        return count

    def _grow(self, used: int) -> None:
        larger = _INTS * (4 * len(self.rivals) + self.node_count)
        for index in range(used):
            larger[index] = self.rivals[index]
        self.rivals = larger

    def _index(self) -> None:
        """Afterwards literal x leads to targets[starts[x] : starts[x + 1]]. Most graphs are never asked for a path."""
        if self.indexed:
            return
        self.indexed = True
        if len(self.targets) < len(self.strong) + len(self.rivals):
            self.targets = _INTS * (2 * len(self.strong) + len(self.rivals))
        for literal in range(2 * self.node_count + 2):
            self.starts[literal] = 0
        for node in range(self.node_count):
            self.used[node] = 0
        for node in range(self.singles):
            self.covered[node] = 0
        for end in range(len(self.strong)):
            self.starts[2 * self.strong[end] + 2] += 1
        for at in range(self.rival_starts[self.linked_count]):
            self.starts[2 * self.rivals[at] + 3] += 1
        for literal in range(2, 2 * self.node_count + 2):
            self.starts[literal] += self.starts[literal - 1]
        for end in range(len(self.strong)):
            self._add_edge(2 * self.strong[end], 2 * self.strong[end ^ 1] + 1)
        for index in range(self.linked_count):
            for at in range(self.rival_starts[index], self.rival_starts[index + 1]):
                self._add_edge(2 * self.rivals[at] + 1, 2 * self.nodes[index])

    def _add_edge(self, start: int, end: int) -> None:
        self.targets[self.starts[start + 1]] = end
        self.starts[start + 1] += 1
