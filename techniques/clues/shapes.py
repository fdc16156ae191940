"""Shape tests for the clue techniques."""

from collections.abc import Mapping
from typing import Any

from whydoku.proof.checker import VerifiedStep
from whydoku.proof.terms import every_line

_MOST_ROWS = 20


def _uses(shown: VerifiedStep) -> list[Mapping[str, Any]]:
    """The lines of the Clue rule, if all the rest just place a cell's last value."""
    others = (line for line in shown.lines if line.rule != "clue")
    plain = all(line.rule == "count" and not line.at_most and line.at_least[0].kind == "cell" for line in others)
    return [line.source for line in shown.lines if line.rule == "clue"] if plain else []


def _stages(shown: VerifiedStep) -> list[Mapping[str, Any]]:
    uses = _uses(shown)
    stages = [stage for use in uses for stage in use["stages"]] if all(use["by"] == "table" for use in uses) else []
    return stages if all(len(stage.get("rows", ())) <= _MOST_ROWS for stage in stages) else []


def _unknowns(shown: VerifiedStep, stage: Mapping[str, Any]) -> int:
    return sum((shown.book.fact(cell).mask & shown.live).bit_count() > 1 for cell in stage["cells"])


def _origins(shown: VerifiedStep) -> set[str]:
    return {constraint.origin for constraint in shown.cited}


def _is_one_clue(shown: VerifiedStep) -> bool:
    """What several clues say together counts as one."""
    return len(shown.rules) == 1 or (_origins(shown) == {"consequence"} and len(shown.cited) == 1)


def _unlisted(shown: VerifiedStep) -> list[Mapping[str, Any]]:
    stages = _stages(shown)
    one_clue = _is_one_clue(shown) and _origins(shown) <= {"stated", "consequence"}
    return stages if one_clue and not any("rows" in stage for stage in stages) else []


def is_direct(shown: VerifiedStep) -> bool:
    return {_unknowns(shown, stage) for stage in _unlisted(shown)} == {1}


def is_no_support(shown: VerifiedStep) -> bool:
    return [_unknowns(shown, stage) > 1 for stage in _unlisted(shown)] == [True]


def is_bounds(shown: VerifiedStep) -> bool:
    return {use["by"] for use in _uses(shown)} == {"bounds"} and _is_one_clue(shown)


def _compares(formula: Any) -> bool:
    return isinstance(formula, tuple) and formula[0] in ("==", "!=", "<", "<=", ">", ">=")


def is_counting(shown: VerifiedStep) -> bool:
    """Statements are added up, or one of them must hold."""

    def counts(formula: Any) -> bool:
        terms = formula[1:] if isinstance(formula, tuple) and formula[0] == "+" else ()
        return any(_compares(term) or counts(term) or (isinstance(term, tuple) and term[0] == "or") for term in terms)

    tallies = all(_compares(c.formula) and any(map(counts, c.formula[1:])) for c in shown.cited)
    choices = all(isinstance(c.formula, tuple) and c.formula[0] == "or" for c in shown.cited)
    if choices:  # several of these may pair things off
        return {use["by"] for use in _uses(shown)} == {"bounds"}
    return is_bounds(shown) and (tallies or _origins(shown) == {"consequence"})


def is_needed_value(shown: VerifiedStep) -> bool:
    if [line.rule for line in shown.lines] != ["suppose", "count"]:
        return False
    [branch] = shown.lines[0].branches
    return len(shown.book.values(branch.false)) == 1 and [line.source.get("by") for line in branch.lines] == ["bounds"]


def is_linked(shown: VerifiedStep) -> bool:
    """All its constraints but one at most just say that two variables are equal, or that they differ."""
    bare = [_compares(c.formula) and c.formula[0] in ("==", "!=") and [*c.formula[1:]] == c.cells for c in shown.cited]
    return {use["by"] for use in _uses(shown)} == {"table"} and any(bare) and bare.count(False) <= 1


def is_sum_bounds(shown: VerifiedStep) -> bool:
    """The sum has a variable in a column beyond the units."""
    from whydoku.proof.formulas import difference

    terms = difference(shown.cited[0].formula) if is_bounds(shown) else None
    return any(cell and weight % 10 == 0 for weight, cell in terms or ())


def is_parity(shown: VerifiedStep) -> bool:
    return [(use["by"], use.get("modulus")) for use in _uses(shown)] == [("remainder", 2)]


def is_divisibility(shown: VerifiedStep) -> bool:
    return [use["by"] for use in _uses(shown)] in (["remainder"], ["factor"], ["shares"]) and not is_parity(shown)


def is_combination(shown: VerifiedStep) -> bool:
    return _origins(shown) == {"combination"} and [_unknowns(shown, stage) <= 2 for stage in _stages(shown)] == [True]


def is_column_sum(shown: VerifiedStep) -> bool:
    return bool(_stages(shown)) and _origins(shown) <= {"column", "ending"}


def is_case_table(shown: VerifiedStep) -> bool:
    return 0 < _table_length(shown) <= (4 if shown.placements else 2) or _is_supposed_table(shown)


def _is_supposed_table(shown: VerifiedStep) -> bool:
    """The rows of a table that share one value, taken by themselves."""
    first, *rest = shown.lines
    inner = [line for branch in first.branches for line in branch.lines if line.rule != "count"]
    tables = [line.source.get("stages", ()) for line in inner if line.rule == "clue"]
    plain = first.rule == "suppose" and all(line.rule == "count" for line in rest)
    return plain and len(inner) == len(tables) == 1 and 0 < len(tables[0]) <= 4


def is_long_table(shown: VerifiedStep) -> bool:
    return _table_length(shown) > 0 and not is_case_table(shown)


def _table_length(shown: VerifiedStep) -> int:
    return sum("rows" in stage for stage in _stages(shown))


def is_supposition(shown: VerifiedStep) -> bool:
    rules = {line.rule for line in every_line(shown.lines)}
    return shown.lines[0].rule == "suppose" and bool(shown.cited) and rules <= {"suppose", "clue", "fill", "count"}
