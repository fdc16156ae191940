# cython: overflowcheck=True
"""An upper bound for weighted exact cover: the dual of its linear relaxation, in integers.

Every solution covers each item once. So any price may be taken off the gain of all the options of an item, if it is
added to a running total: a solution's score stays the total plus the *reduced* gains of its options. Once no reduced
gain is positive, the total is a bound. That holds for any prices, so no rounding below can make a bound wrong.

Good prices come from charging each item in turn the soft maximum T log sum exp(gain / T) of its options (Sinkhorn's
scaling). Charging the plain maximum would stall at once; the soft one tends to the best prices as T falls.

A position is two buffers that the caller owns: `live`, a byte per option, and `reduced`, a number per option followed
by the total. A number that outgrows a machine word raises OverflowError.
"""

from array import array
from collections.abc import MutableSequence

STEPS = 64  # table entries for each halving of an option's share
ONE = 1 << 16
REACH = 14 * STEPS  # an option further behind than this has no share


class Pricing:
    def __init__(
        self,
        by_option: tuple["array[int]", "array[int]"],
        by_item: tuple["array[int]", "array[int]"],
        tables: tuple["array[int]", "array[int]"],
        spare: MutableSequence[int],
    ) -> None:
        """The cover from both sides as (starts, members); 2 ** -x and its inverse; a buffer like `reduced`."""
        self.option_start, self.option_items = by_option
        self.item_start, self.item_options = by_item
        self.share, self.logarithm = tables
        self.spare = spare
        self.option_count = len(self.option_start) - 1
        self.item_count = len(self.item_start) - 1
        self.length = array("i", [0]) * (self.item_count + 1)
        self.forced = array("i", [0]) * (self.item_count + 1)
        # The live options of the items that still have a choice, side by side.
        self.open_start = array("i", [0]) * (self.item_count + 1)
        self.open_options = array("i", [0]) * (len(self.item_options) + 1)
        self.open_count = 0

    def settle(self, live: bytearray, reduced: MutableSequence[int]) -> bool:
        """Takes every option that is the last of an item, and readies the position for the other methods.

        False if some item is left without options.
        """
        waiting = 0
        for item in range(self.item_count):
            length = 0
            for at in range(self.item_start[item], self.item_start[item + 1]):
                length += live[self.item_options[at]]
            if length == 0:
                return False
            self.length[item] = length
            if length == 1:
                self.forced[waiting] = item
                waiting += 1
        while waiting:
            waiting -= 1
            at = self.item_start[self.forced[waiting]]
            while not live[self.item_options[at]]:
                at += 1
            option = self.item_options[at]
            reduced[self.option_count] += reduced[option]
            reduced[option] = 0
            waiting = self._drop_rivals(live, option, waiting)
            if waiting < 0:
                return False
        self._list_open(live)
        return True

    def take(self, live: bytearray, option: int) -> None:
        for at in range(self.option_start[option], self.option_start[option + 1]):
            item = self.option_items[at]
            for other in range(self.item_start[item], self.item_start[item + 1]):
                live[self.item_options[other]] = 0
        live[option] = 1

    def reprice(self, reduced: MutableSequence[int], heat: int, sweeps: int) -> None:
        """Charges every open item `sweeps` times. An option's share halves for each STEPS << heat that it lags."""
        options, share = self.open_options, self.share
        for _ in range(sweeps):
            for item in range(self.open_count):
                first, end = self.open_start[item], self.open_start[item + 1]
                top = reduced[options[first]]
                for at in range(first + 1, end):
                    if reduced[options[at]] > top:
                        top = reduced[options[at]]
                shares = 0
                for at in range(first, end):
                    lag = (top - reduced[options[at]]) >> heat
                    if lag < REACH:
                        shares += share[lag]
                lead = 0
                while shares >= 2 * ONE:
                    shares >>= 1
                    lead += STEPS
                price = top + ((lead + self.logarithm[(shares - ONE) >> 8]) << heat)
                for at in range(first, end):
                    reduced[options[at]] -= price
                reduced[self.option_count] += price

    def bound(self, reduced: MutableSequence[int]) -> int:
        """The bound, after charging each open item the plain maximum on a copy, which `discard` then reads."""
        options, spare = self.open_options, self.spare
        for option in range(self.option_count):
            spare[option] = reduced[option]
        total = reduced[self.option_count]
        for item in range(self.open_count):
            first, end = self.open_start[item], self.open_start[item + 1]
            top = spare[options[first]]
            for at in range(first + 1, end):
                if spare[options[at]] > top:
                    top = spare[options[at]]
            if top:
                total += top
                for at in range(first, end):
                    spare[options[at]] -= top
        return total

    def discard(self, live: bytearray, slack: int) -> int:
        """Removes the options that would each lower the bound by more than `slack`, and counts them."""
        count = 0
        for option in range(self.option_count):
            if live[option] and self.spare[option] < -slack:
                live[option] = 0
                count += 1
        return count

    def nearest(self, reduced: MutableSequence[int], counts: bytes, aim: int) -> int:
        """Of the open options marked in `counts`, the one whose reduced gain is nearest to `aim`, or -1."""
        best = -1
        least = 0
        for at in range(self.open_start[self.open_count]):
            option = self.open_options[at]
            if counts[option]:
                distance = reduced[option] - aim if reduced[option] > aim else aim - reduced[option]
                if best < 0 or distance < least:
                    best = option
                    least = distance
        return best

    def _drop_rivals(self, live: bytearray, option: int, waiting: int) -> int:
        """Returns the new number of forced items that wait, or -1 if an item runs out."""
        for at in range(self.option_start[option], self.option_start[option + 1]):
            item = self.option_items[at]
            if self.length[item] == 1:
                continue
            for other in range(self.item_start[item], self.item_start[item + 1]):
                rival = self.item_options[other]
                if live[rival] and rival != option:
                    live[rival] = 0
                    for place in range(self.option_start[rival], self.option_start[rival + 1]):
                        touched = self.option_items[place]
                        self.length[touched] -= 1
                        if self.length[touched] == 0:
                            return -1
                        if self.length[touched] == 1 and touched != item:
                            self.forced[waiting] = touched
                            waiting += 1
        return waiting

    def _list_open(self, live: bytearray) -> None:
        self.open_count = end = 0
        for item in range(self.item_count):
            if self.length[item] > 1:
                for at in range(self.item_start[item], self.item_start[item + 1]):
                    if live[self.item_options[at]]:
                        self.open_options[end] = self.item_options[at]
                        end += 1
                self.open_count += 1
                self.open_start[self.open_count] = end
