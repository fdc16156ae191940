"""Replays steps from a puzzle's description. It never searches and never propagates: each inference must be listed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from whydoku.proof.reader import read_lines
from whydoku.proof.rulebook import Rulebook, rulebook_for
from whydoku.proof.scope import Scope
from whydoku.proof.terms import Line, Rejected

_MALFORMED = (AttributeError, IndexError, KeyError, TypeError, ValueError)


class VerifiedStep(NamedTuple):
    """A step whose proof holds, in the position where it was made. A shape test reads this and nothing else."""

    book: Rulebook
    live: int
    placed: int
    lines: tuple[Line, ...]
    placements: int
    eliminations: int
    needs: int  # the earlier eliminations that the proof relies on
    assumed_unique: bool


Shape = Callable[[VerifiedStep], bool]


@contextmanager
def well_formed(what: str) -> Iterator[None]:
    """Turns the errors that damaged JSON causes into a rejection."""
    try:
        yield
    except _MALFORMED as error:
        raise _malformed(what, error) from error


def _malformed(what: str, error: Exception) -> Rejected:
    cause = f"the key {error} is missing or unknown" if isinstance(error, KeyError) else error
    return Rejected(f"{what} is malformed ({cause})")


class Checker:
    """Follows one solve. `unique` says what may be assumed to have one solution: "givens", "position" or None."""

    def __init__(self, description: Mapping[str, Any], unique: str | None = None) -> None:
        with well_formed("the puzzle"):
            self.book = book = rulebook_for(description)
            givens = book.filled(description["givens"]) if "givens" in description else 0
            self.placed = givens | book.mask(description.get("entries", ()))
            self.live = book.everything & ~book.conflicts(self.placed) & ~book.mask(description.get("removed", ()))
            self.unique_in = {None: 0, "givens": book.everything & ~book.conflicts(givens), "position": self.live}[
                unique
            ]
        self.start = self.live

    def check(self, step: Mapping[str, Any], shape: Shape) -> VerifiedStep:
        """Raises Rejected unless the step's proof holds here, shows just its stated result, and has this shape."""
        try:
            shown = self._replay(step)
            if not shape(shown):
                raise Rejected(f"the proof holds, but its pattern is not that of {step['technique']}")
        except _MALFORMED as error:
            raise _malformed("the step", error) from error
        return shown

    def advance(self, shown: VerifiedStep) -> None:
        self.placed |= shown.placements
        self.live &= ~(shown.eliminations | self.book.conflicts(shown.placements))

    def stated(self, pairs: Iterable[tuple[str, int]]) -> int:
        return self.book.mask([f"{cell}={value!r}" for cell, value in pairs])

    def _replay(self, step: Mapping[str, Any]) -> VerifiedStep:
        book = self.book
        placements, eliminations = self.stated(step["placements"]), self.stated(step["eliminations"])
        result = placements | eliminations
        if not result:
            raise Rejected("the step changes nothing")
        if settled := result & (self.placed | ~self.live):
            raise Rejected(f"{book.spell(settled)} was settled before this step")
        lines = read_lines(book, step["proof"].get("lines"))
        scope = Scope(book, self.live, self.unique_in)
        scope.follow(lines)

        true = sum(mask for mask in scope.known if mask.bit_count() == 1)
        if unproved := placements & ~true | eliminations & ~scope.false:
            raise Rejected(f"the proof does not settle {book.spell(unproved)} as the step says")
        unstated = scope.false & self.live & ~eliminations & ~book.conflicts(placements)
        if unstated := unstated | (lines[-1].one_of or 0) & ~placements:
            raise Rejected(f"the proof also concludes about {book.spell(unstated)}, which the step leaves out")
        return VerifiedStep(
            book, self.live, self.placed, lines, placements, eliminations, scope.needs, scope.assumed_unique
        )
