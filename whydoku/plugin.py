"""All that the author of a technique needs. docs/plugins.md has a complete example."""

from collections.abc import Mapping
from typing import Any

from whydoku.explain.catalogue import catalogue
from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members
from whydoku.grid.state import State
from whydoku.proof.checker import VerifiedStep
from whydoku.proof.writer import ProofWriter
from whydoku.techniques.budget import Budget
from whydoku.techniques.plugins import load_plugin
from whydoku.techniques.registry import Technique, register
from whydoku.techniques.step import Step

__all__ = [
    "Budget",
    "ProofWriter",
    "Role",
    "Shown",
    "State",
    "Step",
    "Story",
    "Technique",
    "VerifiedStep",
    "add_messages",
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
