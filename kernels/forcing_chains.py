"""Shortest chains of the links that a position has as it stands, by breadth-first search.

A literal is 2 * candidate for "it is false", and one more for "it is true". A true literal makes the rest of its units
false; a false one makes the other candidate of an exact unit of two true.
"""

from array import array


class Chains:
    def __init__(
        self,
        starts: "array[int]",
        members: "array[int]",
        unit_starts: "array[int]",
        units: "array[int]",
        exact: bytes,
    ) -> None:
        self.unit_count = len(starts) - 1
        self.starts = starts
        self.all_members = members
        self.unit_starts = unit_starts
        self.units = units
        self.exact = exact
        literal_count = 2 * len(unit_starts)
        self.members = array("i", [0]) * (len(members) + 1)  # the open ones, from starts[u] to ends[u]
        self.ends = array("i", [0]) * self.unit_count
        self.nodes = array("i", [0]) * literal_count  # in the chain to a literal, both ends counted; 0 if unreached
        self.parent = array("i", [0]) * literal_count
        self.via = array("i", [0]) * literal_count
        self.queue = array("i", [0]) * literal_count
        self.reached = self.length = self.work = 0

    def load(self, mask: bytes) -> None:
        for unit in range(self.unit_count):
            end = self.starts[unit]
            for index in range(self.starts[unit], self.starts[unit + 1]):
                candidate = self.all_members[index]
                if mask[candidate >> 3] >> (candidate & 7) & 1:
                    self.members[end] = candidate
                    end += 1
            self.ends[unit] = end

    def spread(self, start: int) -> None:
        """Follows every chain from a literal."""
        for head in range(self.reached):
            self.nodes[self.queue[head]] = 0
        self.queue[0] = start
        self.nodes[start] = self.reached = 1
        head = 0
        while head < self.reached:
            literal = self.queue[head]
            head += 1
            if literal == start ^ 1:
                continue
            candidate = literal >> 1
            for index in range(self.unit_starts[candidate], self.unit_starts[candidate + 1]):
                unit = self.units[index]
                if literal & 1 or (self.ends[unit] - self.starts[unit] == 2 and self.exact[unit]):
                    self.work += self.ends[unit] - self.starts[unit]
                    for at in range(self.starts[unit], self.ends[unit]):
                        other = 2 * self.members[at] + 1 - (literal & 1)
                        if self.members[at] != candidate and not self.nodes[other]:
                            self.nodes[other] = self.nodes[literal] + 1
                            self.parent[other] = literal
                            self.via[other] = unit
                            self.queue[self.reached] = other
                            self.reached += 1

    def emptied(self, first_unit: int, last_unit: int) -> int:
        """The exact unit in a range that the last spread empties with the least total `length` of chains, or -1."""
        best = -1
        for unit in range(first_unit, last_unit):
            if self.exact[unit] and self.ends[unit] - self.starts[unit] > 1:
                total = 0
                for at in range(self.starts[unit], self.ends[unit]):
                    if not self.nodes[2 * self.members[at]] or 2 * self.members[at] + 1 == self.queue[0]:
                        total = 0
                        break
                    total += self.nodes[2 * self.members[at]]
                if total and (best < 0 or total < self.length):
                    best = unit
                    self.length = total
        return best

    def back_from(self, literal: int) -> list[tuple[int, int]]:
        """The chain from a reached literal back to the start: each candidate, and the unit that links it onwards."""
        chain = []
        while literal != self.queue[0]:
            chain.append((literal >> 1, self.via[literal]))
            literal = self.parent[literal]
        chain.append((literal >> 1, -1))
        return chain
