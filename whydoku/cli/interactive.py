"""`solve --interactive`."""

import sys
from typing import Any

from whydoku.api.solve import solve
from whydoku.cli.reporting import one_puzzle
from whydoku.explain.terminal.interactive.mode import has_terminal
from whydoku.explain.terminal.interactive.tour import Tour
from whydoku.explain.terminal.screen import Screen
from whydoku.grid.errors import InputError
from whydoku.techniques.registry import select


def solve_interactively(source: str | None, as_json: bool, settings: dict[str, Any]) -> None:
    """`settings` are the keyword arguments of `solve`. Of a collection, `--skip` picks the puzzle."""
    if as_json:
        raise InputError("interactive.not-json")
    if not has_terminal():
        raise InputError("interactive.no-terminal")
    puzzle = one_puzzle(source)
    result = solve(puzzle, **settings)
    if result._path is not None:
        from whydoku.explain.terminal.interactive.app import run_mode

        techniques = select(settings["techniques"], settings["without"])
        if code := run_mode(Tour(puzzle, result._path, techniques, settings["lang"], settings["timeout"])):
            sys.exit(code)
    if result.reason:
        Screen().paragraph(result.reason)
    sys.exit(0 if result.status == "solved" else 1)
