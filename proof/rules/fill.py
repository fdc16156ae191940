"""Fill: the cells of one constraint can be filled only in certain ways.

A filling gives each of its cells one of the candidates `within`, and leaves each `at_least` set a candidate. Whatever
every filling rules out is false, and a set that every filling draws on holds a true candidate.
"""

from collections.abc import Sequence

from whydoku.proof.constraints import Constraint
from whydoku.proof.fillings import Fillings
from whydoku.proof.rulebook import Rulebook
from whydoku.proof.scope import Scope
from whydoku.proof.terms import Line, Rejected

MOST_SETS = 3
_MOST_REMEMBERED = 5_000


def check(line: Line, scope: Scope) -> None:
    book = scope.book
    if len(line.at_least) > MOST_SETS:
        raise Rejected("a fill may keep {count} sets in view at most", count=MOST_SETS)
    for fact in line.at_least:
        scope.require_one_of(fact)
    cited, within = _cited(line, book), book.mask(line.source["within"])
    scope.cited |= dict.fromkeys(cited)
    for cell in (cell for constraint in cited for cell in constraint.cells):
        scope.require_false(book.fact(cell).mask & ~within)
    # A set that the proof derived is what it is. Of a unit, only the part `within` is left.
    sets = [fact.mask if fact.kind == "derived" else fact.mask & within for fact in line.at_least]
    for fact, kept in zip(line.at_least, sets, strict=True):
        scope.require_false(fact.mask & ~kept)
    if line.one_of is not None:
        if fillable(book, cited, within & ~line.one_of, sets):
            raise Rejected("some filling does without the candidates of which one is said to be true")
    elif fillable(book, cited, within, [*sets, line.false]):
        raise Rejected("some filling leaves room for {candidates}", candidates=book.spell(line.false))


def fillable(book: Rulebook, cited: Sequence[Constraint], within: int, sets: Sequence[int]) -> bool:
    """Whether some filling leaves a candidate in each of the sets."""
    question = (*cited, within, *sets)
    if (answer := book.fillable.get(question)) is None:  # a solve checks a step when it plans, and again when it takes
        if len(book.fillable) > _MOST_REMEMBERED:
            book.fillable.clear()
        answer = book.fillable[question] = _has_filling(book, cited, within, sets)
    return answer


def _has_filling(book: Rulebook, cited: Sequence[Constraint], within: int, sets: Sequence[int]) -> bool:
    cells = dict.fromkeys(cell for constraint in cited for cell in constraint.cells)
    domains = {cell: [value for _, value in book.pairs(within & book.fact(cell).mask)] for cell in cells}
    return next(Fillings(book).of(cited, domains, sets), None) is not None


def _cited(line: Line, book: Rulebook) -> list[Constraint]:
    names = line.source["cites"]
    named = [book.constraints.named(name) for name in names] if isinstance(names, list) else []
    cited = [constraint for parts in named for constraint in parts]
    whole = len(cited) == len(named) > 0 and not any(constraint.carries for constraint in cited)
    if not whole or (len(cited) > 1 and not _joined_in_format_1(names, cited)):
        raise Rejected("a fill cites a list of just one constraint")
    return cited


def _joined_in_format_1(names: list[str], cited: list[Constraint]) -> bool:
    """The first release let one line join a row of signs, or two cages, signs or totals. Its solves stay valid."""
    signs = ["<" in name for name in names]
    caged = [all(rule.startswith("cage") for rule in constraint.rules) for constraint in cited]
    return all(signs) or (len(cited) == 2 and all(sign or cage for sign, cage in zip(signs, caged, strict=True)))
