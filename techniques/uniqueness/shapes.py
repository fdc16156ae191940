"""Shape tests: which deadly pattern a proof names, and which argument it draws from it."""

from collections.abc import Collection

from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line


def has_shape(form: str, arguments: Collection[str], shown: VerifiedStep) -> bool:
    if len(shown.lines) < 2 or shown.lines[0].rule != ("suppose" if form == "extended" else "swap") or shown.placements:
        return False
    return _has_form(form, shown) and _argument(shown) in arguments


def _has_form(form: str, shown: VerifiedStep) -> bool:
    book = shown.book
    if form == "extended":
        swaps = [book.mask(line.source["pattern"]) for line in every_line(shown.lines) if line.rule == "swap"]
        return {(len(book.cells(each)), len(book.values(each))) for each in swaps} == {(6, 3)}
    pattern = book.mask(shown.lines[0].source["pattern"])
    cells = book.cells(pattern)
    if form == "bug":
        return cells >= book.cells(shown.live & ~shown.placed)
    if len(book.values(pattern)) != 2:
        return False
    if len(cells) > 4:
        return form == "loop"
    settled = any((book.fact(cell).mask & shown.live).bit_count() == 1 for cell in cells)
    return form == ("avoidable" if settled else "rectangle")


def _argument(shown: VerifiedStep) -> str | None:
    """The name of the function in arguments.py that argues in this way."""
    book, (swap, first, *more) = shown.book, shown.lines
    extras = swap.one_of or 0
    roof = book.cells(extras)
    cited = {fact for line in every_line(shown.lines[1:]) for fact in line.at_least if fact.kind != "derived"}
    along = len(roof) == 2 and any(roof <= set(cells) for cells in book.houses.values())
    if all(line.rule == "suppose" for line in (first, *more)):
        kinds, digits = sorted(fact.kind for fact in cited), {fact.value for fact in cited}
        if len(digits) != 1 or len(roof) < 2:
            return None
        if digits == book.values(shown.eliminations):
            return "crosswise" if kinds in (["row"] * 2, ["column"] * 2) and len(roof) == 2 and not along else None
        return "hidden" if kinds == ["column", "row"] and shown.eliminations.bit_count() == 1 else None
    if more:
        return None
    if len(roof) == 1:
        return "one_cell" if not cited and book.cells(shown.eliminations) == roof else None
    if not cited:
        return None if len(book.values(extras)) > 1 else "one_digit_along" if along else "one_digit_across"
    if first.rule != "count":
        return None
    if all(fact.kind == "cell" for fact in cited):
        return "extra_subset" if len({fact.place for fact in first.at_most}) == 1 else None
    return "locked_digit" if len(cited) == 1 and along and {fact.place for fact in first.at_most} == roof else None
