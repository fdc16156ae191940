"""Imports run only down the table in docs/architecture.md."""

import ast

import pytest

from tests.support import ROOT

MAY_IMPORT = {
    "explain": {"solving", "techniques", "search", "grid", "proof", "kernels", "puzzles"},
    "solving": {"techniques", "search", "grid", "proof", "kernels", "puzzles"},
    "techniques": {"proof", "grid", "kernels"},
    "search": {"grid", "kernels"},
    "grid": {"kernels"},
    "proof": set(),
    "kernels": set(),
    "puzzles": set(),
}
SHOW_THEMSELVES = {("errors.py", "explain"), ("puzzle.py", "explain")}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import | ast.ImportFrom) else []
        for name in names:
            parts = (f"{node.module}.{name}" if isinstance(node, ast.ImportFrom) else name).split(".")
            if parts[0] == "whydoku":
                yield parts[1] if len(parts) > 1 else "whydoku"


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_down(folder):
    uses = {(path.name, target) for path in (ROOT / folder).rglob("*.py") for target in imported(path)}
    assert {use for use in uses if use[1] not in MAY_IMPORT[folder] | {folder}} <= SHOW_THEMSELVES


def test_puzzle_files_and_writers_do_not_import_the_readers():
    """The readers import them, and a cycle would follow."""
    for name in ("description", "writers", "gridfile", "gridtext", "cagefile", "cluefile", "symbols", "tidy"):
        assert "formats.readers" not in (ROOT / "grid" / "formats" / f"{name}.py").read_text(encoding="utf-8"), name
