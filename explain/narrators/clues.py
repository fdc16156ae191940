"""Importing this registers the narrators of the clue techniques."""

from whydoku.explain.clues import arithmetic, cases, support  # noqa: F401
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.forcing import supposition
from whydoku.techniques.forcing.argument import Refutation

narrator("clues", Refutation)(supposition)
