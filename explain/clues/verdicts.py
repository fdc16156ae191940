"""Says why a row of a table of cases fails."""

from collections.abc import Mapping
from itertools import product

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.clues.statements import claim_of
from whydoku.explain.markup import Role, tint
from whydoku.grid.constraints import Constraint
from whydoku.techniques.clues.bounds import sides_of
from whydoku.techniques.clues.model import Column, Ending, domains_of

_MOST_LEFT = 6
_LONGEST_READING = 40  # characters
_MOST_TRIED = 100


def _known(phrases: Phrases, cause: Constraint, case: Mapping[int, int]) -> dict[int, int]:
    domains = domains_of(phrases.state)
    return {cell: domains[cell][0] for cell in cause.cells if len(domains[cell]) == 1} | dict(case)


def needed_in(phrases: Phrases, cause: Constraint, case: Mapping[int, int]) -> tuple[int, int] | None:
    """For a case that an equation strikes out: its one further cell, and the value that this would need."""
    model, domains, known = phrases.model, domains_of(phrases.state), _known(phrases, cause, case)
    new = [cell for cell in cause.cells if cell not in known]
    real = model.real(new)
    if len(real) != 1 or real[0] not in cause.solvable or phrases.is_named(real[0]):
        return None
    carries = [cell for cell in new if cell in model.carries]
    roots = set()
    for choice in product(*(domains[carry] for carry in carries)):
        times, total = cause.line_in(real[0], known | dict(zip(carries, choice, strict=True)))
        if times and not total % times and (not carries or 0 <= total // times <= 9):
            roots.add(total // times)
    return (real[0], roots.pop()) if len(roots) == 1 else None


def verdict(phrases: Phrases, cause: Constraint | None, case: Mapping[int, int]) -> str:
    if cause is None:
        return tint(phrases.say["clues.table.fits"], Role.PLACED)
    key, fields = _reason(phrases, cause, case)
    if isinstance(cause, Column | Ending):
        key, fields["place"] = f"{key}-column", phrases.place_name(cause)
    return tint(phrases.say(f"clues.table.{key}", source=phrases.source(cause), **fields), Role.REMOVED)


def _reason(phrases: Phrases, cause: Constraint, case: Mapping[int, int]) -> tuple[str, dict[str, str]]:
    domains, peers, known = domains_of(phrases.state), phrases.model.peers, _known(phrases, cause, case)
    new = [cell for cell in phrases.model.real(cause.cells) if cell not in known]
    if needed := needed_in(phrases, cause, case):  # the row has it in brackets
        return "needs", {"cell": phrases.name(needed[0])}
    left = {v for c in new for v in domains[c] if all(v != u or not peers[c] >> by & 1 for by, u in case.items())}
    if len(new) > 1 and 0 < len(left) <= _MOST_LEFT and not any(map(phrases.is_named, new)):
        return "fails-left", {"values": phrases.words.listed(map(str, sorted(left)))}
    if len(new) == 1 and (wanted := _wanted(phrases, cause, known, new[0])):
        return "taken", {"cell": phrases.noun(new[0]), "values": phrases.values(wanted, cell=new[0])}
    arithmetic = isinstance(cause, Column | Ending) or (sides_of(cause) and not any(map(phrases.is_named, cause.cells)))
    if arithmetic and len(reading := phrases.reading(cause, known)) <= _LONGEST_READING:
        return "unmet" if new else "fails-reading", {"formula": reading}
    if new:
        return "nothing", {"cells": phrases.nouns(new)}
    if not isinstance(cause, Column | Ending) and (claim := claim_of(phrases, cause)):
        true = bool(known[claim.speaker])
        return "is-false" if true else "is-true", {"fact": phrases.fact("is", [claim.speaker], [int(true)])}
    own = [cell for cell in phrases.model.real(cause.cells) if cell in case]
    return "forbids", {"case": phrases.facts([phrases.fact("is", [cell], [case[cell]]) for cell in own])}


def _wanted(phrases: Phrases, cause: Constraint, known: dict[int, int], cell: int) -> list[int]:
    """The values that would do for the one letter or thing that is left, were they free."""
    domains, declared = domains_of(phrases.state), phrases.layout.variables[cell].values
    carries = [each for each in cause.cells if each not in known and each != cell]
    choices = [dict(zip(carries, choice, strict=True)) for choice in product(*(domains[each] for each in carries))]
    tried = declared if len(declared) <= _MOST_TRIED else ()
    return [value for value in tried if any(cause.holds(known | choice | {cell: value}) for choice in choices)]
