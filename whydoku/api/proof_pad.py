"""A place to try lines of proof on the checker, before there is a finder for them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from whydoku.api.loading import Source, load
from whydoku.explain.markup import plain
from whydoku.explain.words import words_for
from whydoku.grid.bits import mask_of, union
from whydoku.proof.writer import ProofLine, ProofWriter
from whydoku.solving.step_checker import checker_for
from whydoku.solving.survey import survey


class ProofPad:
    """A puzzle in which some cells have only the given `marks` left, as in `ProofPad("hard", r1c2=[3, 7])`."""

    def __init__(self, puzzle: Source, **marks: Iterable[int]) -> None:
        start = load(puzzle)
        self.layout = layout = start.layout
        kept = self.candidates(" ".join(f"{cell}={digit}" for cell, digits in marks.items() for digit in digits))
        marked = union(layout.unit_mask[layout.cell_named[cell]] for cell in marks)
        self.position = replace(start, removed=start.removed | marked & ~kept)
        self.write = ProofWriter(layout.candidate_name, layout.unit_name)

    def candidates(self, names: str) -> int:
        """The mask of such as "r1c5=3 r2c5=3"."""
        pairs = (name.rpartition("=") for name in names.split())
        return mask_of(self.layout.candidate(self.layout.cell_named[cell], int(value)) for cell, _, value in pairs)

    def units(self, names: str) -> list[int]:
        """The numbers of such as "r1c5 row5:3"."""
        known = {self.layout.unit_name[unit]: unit for unit in range(self.layout.unit_count)}
        return [known[name] for name in names.split()]

    def check(self, *lines: ProofLine) -> str:
        """What the lines show. If they do not hold, the checker raises an error that says why."""
        eliminations = self.candidates(" ".join(name for line in lines for name in line.get("false", ())))
        placements = self.candidates(" ".join(_placed(lines)))
        step = {
            "placements": self.layout.pairs(placements),
            "eliminations": self.layout.pairs(eliminations),
            "proof": {"lines": list(lines)},
        }
        checker_for(self.position, survey(self.position).unique).check(step, lambda shown: True)
        return plain(words_for(self.layout, "en").result(placements, eliminations))


def _placed(lines: Sequence[ProofLine]) -> list[str]:
    last: list[str] = lines[-1].get("one_of", []) if lines else []
    return last if len(last) == 1 else []
