"""Replays steps from a puzzle's start. It never searches and never propagates: each inference must be listed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from whydoku.proof.reader import read_lines
from whydoku.proof.rulebook import Rulebook
from whydoku.proof.scope import Scope
from whydoku.proof.terms import Line, Rejected, new

if TYPE_CHECKING:
    from whydoku.proof.constraints import Constraint

_MALFORMED = (AttributeError, IndexError, KeyError, OverflowError, RecursionError, TypeError, ValueError)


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
    cited: tuple["Constraint", ...] = ()  # in the order of first use

    @property
    def rules(self) -> list[str]:
        """The names of the cages, clues and other rules that it rests on."""
        return list(dict.fromkeys(rule for constraint in self.cited for rule in constraint.rules))


Shape = Callable[[VerifiedStep], bool]


@contextmanager
def well_formed() -> Iterator[None]:
    """Turns the errors that damaged JSON causes into a rejection."""
    try:
        yield
    except _MALFORMED as error:
        raise _malformed(error) from error


def _malformed(error: Exception) -> Rejected:
    if isinstance(error, KeyError):
        return Rejected("it is malformed (the key {key} is missing or unknown)", key=error)
    return Rejected("it is malformed ({cause})", cause=error)


class Lemma:
    """A verified placement by one `count` line. It holds in any position where what it needs is false."""

    __slots__ = ("book", "lines", "needs", "placement", "shape", "spared", "unit")

    def __init__(self, shown: VerifiedStep, shape: Shape) -> None:
        line, *more = shown.lines
        if more or line.rule != "count" or line.one_of != shown.placements or shown.eliminations:
            raise Rejected("the proof holds, but its pattern is not that of {name}", name="single")
        self.book, self.lines, self.shape = shown.book, shown.lines, shape
        self.placement, self.needs = line.one_of, shown.needs
        self.unit = self.needs | self.placement
        self.spared = shown.book.everything & ~shown.book.conflicts(self.placement)


class Checker:
    """Follows one solve. `unique` says what may be assumed to have one solution: "givens", "position" or None."""

    def __init__(
        self,
        book: Rulebook,
        givens: Iterable[str] = (),
        entries: Iterable[str] = (),
        removed: Iterable[str] = (),
        unique: str | None = None,
    ) -> None:
        self.book, given = book, book.mask(givens)
        self.placed = given | book.mask(entries)
        bare = book.everything & ~book.conflicts(given)
        self.start = self.live = bare & ~book.conflicts(self.placed ^ given) & ~book.mask(removed)
        self.unique_in = {None: 0, "givens": bare, "position": self.live}[unique]

    def __copy__(self) -> "Checker":
        other = object.__new__(Checker)
        vars(other).update(vars(self))
        return other

    def check(self, step: Mapping[str, Any], shape: Shape) -> VerifiedStep:
        """Raises Rejected unless the step's proof holds here, shows just its stated result, and has this shape."""
        try:
            shown = self._replay(step)
            if not shape(shown):
                raise Rejected("the proof holds, but its pattern is not that of {name}", name=step["technique"])
        except _MALFORMED as error:
            raise _malformed(error) from error
        return shown

    def take_again(self, lemma: Lemma) -> VerifiedStep | None:
        """Checks a lemma's step in this position, and advances. None leaves the verdict to `check`."""
        book, live, placed, placement = self.book, self.live, self.placed, lemma.placement
        if lemma.book is not book or live & lemma.unit != placement or placed & placement:
            return None
        shown = new(VerifiedStep, (book, live, placed, lemma.lines, placement, 0, lemma.needs, False, ()))
        if not lemma.shape(shown):
            return None
        self.live, self.placed = live & lemma.spared, placed | placement
        return shown

    def advance(self, shown: VerifiedStep) -> None:
        self.placed |= shown.placements
        self.live &= ~(shown.eliminations | self.book.conflicts(shown.placements))

    def _replay(self, step: Mapping[str, Any]) -> VerifiedStep:
        book = self.book
        placements, eliminations = book.stated(step["placements"]), book.stated(step["eliminations"])
        result = placements | eliminations
        if not result:
            raise Rejected("the step changes nothing")
        if settled := result & (self.placed | ~self.live):
            raise Rejected("{candidates} was settled before this step", candidates=book.spell(settled))
        lines = read_lines(book, step["proof"].get("lines"))
        scope = Scope(book, self.live, self.unique_in)
        scope.follow(lines)

        true = sum(mask for mask in scope.known if mask.bit_count() == 1)
        if unproved := placements & ~true | eliminations & ~scope.false:
            raise Rejected("the proof does not settle {candidates} as the step says", candidates=book.spell(unproved))
        unstated = scope.false & self.live & ~eliminations & ~book.conflicts(placements)
        if unstated := unstated | (lines[-1].one_of or 0) & ~placements:
            raise Rejected(
                "the proof also concludes about {candidates}, which the step leaves out",
                candidates=book.spell(unstated),
            )
        found = lines, placements, eliminations, scope.needs, scope.assumed_unique, tuple(scope.cited)
        return new(VerifiedStep, (book, self.live, self.placed, *found))
