"""The cages of a grid file: a list of tables, or a map of letters with `targets`."""

import re
from collections.abc import Mapping

from whydoku.grid.errors import InputError
from whydoku.grid.formats.gridtext import read_map
from whydoku.grid.rules.cage import Cage
from whydoku.grid.rules.fields import read_cells

_KEYS = ("cells", "op", "target", "distinct")
_OPS = {"+": "+", "=": "+", "": "+", "-": "-", "−": "-", "*": "*", "x": "*", "X": "*", "×": "*", "/": "/", "÷": "/"}
_TARGET = re.compile(r"\s*([0-9]{1,40})\s*(\S?)\s*")
_MOST_CELLS = 100


def read_cages(written: object, targets: object, size: int, killer: bool) -> dict[str, Cage]:
    """Each cage by its number or letter. In a `killer` grid, sums hold no digit twice unless they say otherwise."""
    if isinstance(written, str):
        drawn = read_map(written, size, "cages")
        if not isinstance(targets, Mapping):
            raise InputError("gridfile.targets-missing")
        for label in targets:
            if label not in drawn:
                raise InputError("gridfile.target-stray", name=label)
        cages = {}
        for label, cells in drawn.items():
            stated = targets.get(label)
            table = stated if isinstance(stated, Mapping) else {"target": stated}
            cages[label] = _cage(label, cells, table, _KEYS[1:], size, killer)
        return cages
    if not isinstance(written, list):
        raise InputError("gridfile.not-list", key="cages")
    if targets is not None:
        raise InputError("gridfile.targets-unused")
    return {str(n): _listed_cage(str(n), table, size, killer) for n, table in enumerate(written, 1)}


def _listed_cage(label: str, table: object, size: int, killer: bool) -> Cage:
    if not isinstance(table, Mapping):
        raise InputError("gridfile.cage-not-table", name=label)
    cells = tuple(sorted(read_cells(table.get("cells", ""), size, "cage", label)))
    return _cage(label, cells, table, _KEYS, size, killer)


def _cage(
    label: str, cells: tuple[int, ...], table: Mapping[str, object], keys: tuple[str, ...], size: int, killer: bool
) -> Cage:
    for key in table:
        if key not in keys:
            raise InputError("gridfile.cage-key", name=label, key=key, known=", ".join(keys))
    if table.get("target") is None:
        raise InputError("gridfile.cage-no-target", name=label)
    stated = _TARGET.fullmatch(str(table["target"]))
    if not stated:
        raise InputError("gridfile.cage-target", name=label, target=table["target"])
    signs = [str(sign) for sign in (table.get("op"), stated[2] or None) if sign is not None] or [""]
    for sign in signs:
        if sign not in _OPS:
            raise InputError("gridfile.cage-op", name=label, op=sign)
    if _OPS[signs[0]] != _OPS[signs[-1]]:
        raise InputError("gridfile.cage-two-ops", name=label, first=signs[0], second=signs[-1])
    op, target = _OPS[signs[0]], int(stated[1])
    if op in "-/" and len(cells) != 2:
        raise InputError("gridfile.cage-pair", name=label, op=op, found=len(cells))
    distinct = table.get("distinct", killer and op == "+")
    if not isinstance(distinct, bool):
        raise InputError("gridfile.cage-distinct", name=label)
    if len(cells) > (most := size if distinct else _MOST_CELLS):
        raise InputError("gridfile.cage-size", name=label, found=len(cells), most=most)
    if op == "*" and not target:
        raise InputError("gridfile.cage-target", name=label, target=target)
    return Cage(cells, op if len(cells) > 1 else "+", target, distinct)
