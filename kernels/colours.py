"""Colours the candidates that strong links connect, alternately, and tells which clusters remove something."""

from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydoku.kernels.tally import Tally


class Painter:
    def __init__(self, tally: "Tally") -> None:
        self.starts = tally.unit_starts
        self.members = tally.members
        self.counts = tally.counts
        self.candidate_starts = tally.candidate_starts
        self.candidate_units = tally.candidate_units
        count = len(self.candidate_starts)
        # Between calls `side` and `last_end` are all -1, and `seen` is all 0.
        self.side = array("i", [-1]) * count
        self.last_end = array("i", [-1]) * count
        self.seen = array("i", [0]) * count  # a bit for each colour that rules the candidate out
        self.cluster = array("i", [0]) * count
        self.touched = array("i", [0]) * count

    def clusters(self, ends: "array[int]", telling: bool) -> list[tuple[list[int], list[int]]]:
        """The two colours of each cluster of these links; with `telling`, of those only that remove something alone.

        A cluster with an odd cycle, which only a position without a solution has, is left out.
        """
        found = []
        end_before = array("i", [0]) * (len(ends) + 1)
        for end in range(len(ends)):
            end_before[end] = self.last_end[ends[end]]
            self.last_end[ends[end]] = end
        for end in range(len(ends)):
            count = self._paint(ends[end], ends, end_before) if self.side[ends[end]] < 0 else 0
            if count and (not telling or (count > 2 and self._tells(count))):
                colours: tuple[list[int], list[int]] = ([], [])
                for index in range(count):
                    colours[self.side[self.cluster[index]]].append(self.cluster[index])
                found.append(colours)
        for end in range(len(ends)):
            self.side[ends[end]] = self.last_end[ends[end]] = -1
        return found

    def _paint(self, root: int, ends: "array[int]", end_before: "array[int]") -> int:
        """Lists the root's cluster in `cluster`, and returns its size; or 0 if the colours cannot alternate."""
        self.side[root] = index = 0
        self.cluster[0] = root
        count = 1
        consistent = True
        while index < count:
            candidate = self.cluster[index]
            index += 1
            end = self.last_end[candidate]
            while end >= 0:
                other = ends[end ^ 1]
                if self.side[other] < 0:
                    self.side[other] = 1 - self.side[candidate]
                    self.cluster[count] = other
                    count += 1
                elif self.side[other] == self.side[candidate]:
                    consistent = False
                end = end_before[end]
        return count if consistent else 0

    def _tells(self, count: int) -> bool:
        """Whether both colours rule out one candidate, or one colour rules out a whole cell."""
        touched = 0
        for index in range(count):
            candidate = self.cluster[index]
            for position in range(self.candidate_starts[candidate], self.candidate_starts[candidate + 1]):
                unit = self.candidate_units[position]
                for item in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                    other = self.members[item]
                    if other != candidate:
                        if not self.seen[other]:
                            self.touched[touched] = other
                            touched += 1
                        self.seen[other] |= 1 << self.side[candidate]
        tells = False
        for index in range(touched):
            candidate = self.touched[index]
            unit = self.candidate_units[self.candidate_starts[candidate]]
            throughout = self.seen[candidate]
            for item in range(self.starts[unit], self.starts[unit] + self.counts[unit]):
                throughout &= self.seen[self.members[item]]
            if throughout or self.seen[candidate] == 3:
                tells = True
        for index in range(touched):
            self.seen[self.touched[index]] = 0
        return tells
