"""Fish: patterns of one digit over several houses."""

from whydoku.techniques.fish import basic, general, kraken, vertex

__all__ = ["basic", "general", "kraken", "vertex"]
