"""The search for fish among one digit's open candidates. Each is known only by the mask of its houses, 62 at most."""

from array import array

_HOUSES = 62
_WIDEST = 32  # no house has more cells


class FishSearch:
    """`homes` has a mask of houses for each candidate. `exact` are the houses that must hold the digit."""

    def __init__(self, homes: list[int], exact: int) -> None:
        self.count = len(homes)
        self.exact = exact
        self.homes = array("q", [*homes, 0])
        # Of the candidates in play: those of each house, from house * _WIDEST on, and the houses that they lie in.
        self.held = array("q", bytes(8 * _HOUSES * _WIDEST))
        self.sizes = array("i", bytes(4 * _HOUSES))
        self.meets = array("q", bytes(8 * _HOUSES))
        self.found: list[tuple[int, int]] = []
        self.left = 0  # the nodes that the search may still visit; below 0, it gave up

    def shortfalls(self, cleared: int, bases: int, covers: int, size: int, nodes: int) -> list[tuple[int, int]]:
        """With the `cleared` houses emptied: each `size` of the `bases` that do not overlap and lie in fewer `covers`.

        Returns (base, cover) masks, the cover one house smaller. Every one that holds no smaller one is among them.
        """
        self.found = []
        self.left = nodes
        bases &= self.exact & ~cleared
        touched = self._lay_out(cleared) & bases
        # Unless the position is broken, one base house must have lost a candidate.
        while touched:
            bit = touched & -touched
            touched ^= bit
            bases ^= bit
            house = _position(bit)
            self._cover(house, 0, bit, 0, bases & ~self.meets[house], covers & ~bit, 0, size - 1, size - 1)
        return self.found

    def _lay_out(self, cleared: int) -> int:
        touched = 0
        for house in range(_HOUSES):
            self.sizes[house] = 0
            self.meets[house] = 0
        for candidate in range(self.count):
            home = rest = self.homes[candidate]
            if home & cleared:
                touched |= home
                continue
            while rest:
                house = _position(rest & -rest)
                rest &= rest - 1
                self.held[house * _WIDEST + self.sizes[house]] = home
                self.sizes[house] += 1
                self.meets[house] |= home
        return touched

    def _cover(
        self,
        house: int,
        at: int,
        base: int,
        cover: int,
        bases: int,
        covers: int,
        reach: int,
        more_bases: int,
        more_covers: int,
    ) -> None:
        """Covers the newest base `house` from its candidate `at` on, then adds a base that the cover can `reach`."""
        self.left -= 1
        if self.left < 0:
            return
        while at < self.sizes[house] and self.held[house * _WIDEST + at] & cover:
            at += 1
        if at < self.sizes[house]:
            choices = self.held[house * _WIDEST + at] & covers if more_covers else 0
            while choices:
                bit = choices & -choices
                choices ^= bit
                covers ^= bit  # later choices go without it, so that no set is reached twice
                wider = reach | self.meets[_position(bit)]
                self._cover(house, at + 1, base, cover | bit, bases & ~bit, covers, wider, more_bases, more_covers - 1)
        elif not more_bases:
            if not more_covers:
                self.found.append((base, cover))
        elif more_covers < more_bases:  # otherwise these houses already fall short by themselves
            choices = bases & reach
            while choices:
                bit = choices & -choices
                choices ^= bit
                bases ^= bit
                house = _position(bit)
                apart = bases & ~self.meets[house]
                self._cover(house, 0, base | bit, cover, apart, covers & ~bit, reach, more_bases - 1, more_covers)


def _position(bit: int) -> int:
    position = 0
    while bit > 0xFF:
        bit >>= 8
        position += 8
    while bit > 1:
        bit >>= 1
        position += 1
    return position
