"""Importing this registers the narrators of the clue techniques."""

from whydoku.explain.clues import arithmetic, cases, links, support, trials  # noqa: F401
