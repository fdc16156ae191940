"""Reads ladder.txt: the built-in techniques, in the order in which a solve tries them. Their modules bring the code."""

import os
from enum import Enum
from typing import Any


class Cost(Enum):
    """What it takes to list a technique's steps. Difficulty is what it takes a person to follow one."""

    QUICK = "quick"  # next to nothing, even in a sparse grid
    MODERATE = "moderate"
    SLOW = "slow"


def read_ladder() -> dict[str, dict[str, Any]]:
    """By id, the fields of a Technique."""
    with open(os.path.join(os.path.dirname(__file__), "ladder.txt"), encoding="utf-8") as file:
        _, *rows = ([column.split() for column in line.split("|")] for line in file)
    return {
        id: {
            "family": family,
            "difficulty": float(difficulty),
            "cost": Cost(cost),
            "needs": frozenset(needs),
            "default": "on-request" not in flags,
            "last_resort": "last-resort" in flags,
            "trims": "trims" in flags,
            "codes": tuple(codes),
            "aliases": tuple(aliases),
        }
        for [id], [family], [difficulty], [cost], needs, flags, codes, aliases in rows
    }
