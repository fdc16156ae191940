"""All that the author of a technique needs. docs/plugins.md has a complete example."""

from collections.abc import Mapping
from typing import Any

from whydoku.api.conjecture import conjecture
from whydoku.api.proof_pad import ProofPad
from whydoku.explain.catalogue import catalogue
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members
from whydoku.grid.plugins import load_plugin
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.conjectures.view import Cell, Finding, Grid, House
from whydoku.techniques.registry import Names, Technique, register
from whydoku.techniques.step import Step

__all__ = [
    "Budget",
    "Cell",
    "Finding",
    "Grid",
    "House",
    "ProofPad",
    "ProofWriter",
    "Role",
    "Shown",
    "State",
    "Step",
    "Story",
    "Technique",
    "VerifiedStep",
    "add_messages",
    "assert_valid",
    "conjecture",
    "load_plugin",
    "mask_of",
    "members",
    "narrator",
    "register",
]

Shown = VerifiedStep  # its first name


def add_messages(lang: str, messages: Mapping[str, Any]) -> None:
    """Adds sentences by key. "FAMILY.ID.name" is a technique's name. English stands in for a missing language."""
    catalogue(lang).add(messages)


def assert_valid(techniques: Names, **settings: Any) -> None:
    """For a plugin's own tests: fails with the drawn report unless each passes. The settings are `validate`'s."""
    __tracebackhide__ = True  # pytest then shows the caller's line
    import io

    from whydoku.api.validate import validate
    from whydoku.explain.document.terminal import block_lines
    from whydoku.explain.terminal.screen import Screen

    results = validate(techniques=techniques, **{"worth": False, **settings})
    if faulty := [result for result in results if result.status != "passed"]:
        say, report = catalogue(settings.get("lang", "en")), io.StringIO()
        screen = Screen(report, width=100)
        for result in faulty:
            screen.lines([f"{result.technique}: {say(f'validate.status.{result.status}')}", ""])
            screen.lines(block_lines(screen, result._blocks, say))
        raise AssertionError(report.getvalue())
