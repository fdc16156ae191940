"""Writes the lines of a proof as JSON data, from unit numbers and masks of candidates."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

ProofLine = dict[str, Any]
_CROWD = 100


class ProofWriter:
    """Each rule concludes either `false=mask` or `one_of=mask`. `one_of=0` is a contradiction."""

    def __init__(
        self,
        candidate_names: Mapping[int, str],
        unit_names: Mapping[int, str],
        in_runs: Callable[[int], list[str]] | None = None,
    ) -> None:
        """`in_runs` names a crowd of candidates as runs of values."""
        self._in_runs = in_runs
        self._candidate_names = candidate_names
        self._unit_names = unit_names

    def names(self, mask: int) -> list[str]:
        if self._in_runs and mask.bit_count() > _CROWD:
            return self._in_runs(mask)
        if mask.bit_count() == 1:
            return [self._candidate_names[mask.bit_length() - 1]]
        names = []
        while mask:
            top = mask.bit_length() - 1
            names.append(self._candidate_names[top])
            mask ^= 1 << top
        names.reverse()
        return names

    def claim(self, false: int = 0, one_of: int | None = None) -> ProofLine:
        return {"false": self.names(false)} if one_of is None else {"one_of": self.names(one_of)}

    def count(
        self,
        at_least: Iterable[int] = (),
        at_most: Iterable[int] = (),
        *,
        known: Iterable[int] = (),
        false: int = 0,
        one_of: int | None = None,
    ) -> ProofLine:
        """`at_least` and `at_most` are units. `known` are masks already shown, or assumed, to hold a true candidate."""
        name = self._unit_names.__getitem__
        return {
            "rule": "count",
            "at_least": [*map(name, at_least), *map(self.names, known)],
            "at_most": [*map(name, at_most)],
            **self.claim(false, one_of),
        }

    def strong(self, unit: int, one_of: int) -> ProofLine:
        """The rest of an exact unit is false, so one of these is true."""
        return {"rule": "count", "at_least": [self._unit_names[unit]], "one_of": self.names(one_of)}

    def weak(self, known: int, unit: int, false: int) -> ProofLine:
        """One of `known` is true, so these others in its unit are false."""
        at_least, at_most = [self.names(known)], [self._unit_names[unit]]
        return {"rule": "count", "at_least": at_least, "at_most": at_most, "false": self.names(false)}

    def branch(self, lines: Iterable[ProofLine], *, false: int = 0, one_of: int | None = None) -> ProofLine:
        """An assumption and the lines that follow from it, for `suppose` and `cases`."""
        return {"assume": self.claim(false, one_of), "then": list(lines)}

    def suppose(self, branch: ProofLine, *, false: int = 0, one_of: int | None = None) -> ProofLine:
        return {"rule": "suppose", "branches": [branch], **self.claim(false, one_of)}

    def cases(
        self,
        branches: Iterable[ProofLine],
        *,
        unit: int | None = None,
        known: int = 0,
        false: int = 0,
        one_of: int | None = None,
    ) -> ProofLine:
        """Splits on an exact `unit`, or on a `known` mask."""
        split = self.names(known) if unit is None else self._unit_names[unit]
        return {"rule": "cases", "at_least": [split], "branches": list(branches), **self.claim(false, one_of)}

    def fill(
        self,
        constraint: str,
        within: int,
        at_least: Iterable[int] = (),
        *,
        known: Iterable[int] = (),
        false: int = 0,
        one_of: int | None = None,
    ) -> ProofLine:
        """`at_least` and `known` are as for `count`."""
        sets = self.count(at_least, known=known)["at_least"]
        return {
            "rule": "fill",
            "cites": [constraint],
            "within": self.names(within),
            "at_least": sets,
            **self.claim(false, one_of),
        }

    def clue(
        self, by: str, within: Mapping[str, object], *, false: int = 0, one_of: int | None = None, **keys: object
    ) -> ProofLine:
        return {"rule": "clue", "by": by, "within": within, **keys, **self.claim(false, one_of)}

    def swap(self, pattern: int, *, one_of: int) -> ProofLine:
        return {"rule": "swap", "pattern": self.names(pattern), "one_of": self.names(one_of)}
