"""Importing this registers the narrators of the clue techniques."""

from whydoku.explain.clues import arithmetic, cases, links, sharing, support, trials  # noqa: F401
