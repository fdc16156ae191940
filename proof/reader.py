"""Reads a proof's JSON into terms."""

from collections.abc import Mapping
from typing import Any

from whydoku.proof.rulebook import Rulebook
from whydoku.proof.terms import Branch, Fact, Line, Rejected

MAX_NESTING = 100


def read_lines(book: Rulebook, written: object, depth: int = 0) -> tuple[Line, ...]:
    if not isinstance(written, list):
        raise Rejected("the proof has no list of lines")
    if depth > MAX_NESTING:
        raise Rejected("the proof nests deeper than {count}", count=MAX_NESTING)
    return tuple([_line(book, line, depth) for line in written])


def _line(book: Rulebook, line: Mapping[str, Any], depth: int) -> Line:
    at_least = tuple([_fact(book, cited) for cited in line.get("at_least", ())])
    at_most = tuple([book.fact(name) for name in line["at_most"]]) if "at_most" in line else ()
    branches: tuple[Branch, ...] = ()
    if "branches" in line:
        branches = tuple(
            Branch(*_claim(book, branch["assume"]), read_lines(book, branch["then"], depth + 1))
            for branch in line["branches"]
        )
    one_of, false = _claim(book, line)
    return Line(line["rule"], at_least, at_most, branches, one_of, false, line)


def _fact(book: Rulebook, cited: str | list[str]) -> Fact:
    return book.fact(cited) if isinstance(cited, str) else Fact("derived", "", None, book.mask(cited), True)


def _claim(book: Rulebook, claim: Mapping[str, Any]) -> tuple[int | None, int]:
    if ("one_of" in claim) == ("false" in claim):
        raise Rejected("a line must state either one_of or false")
    key = "one_of" if "one_of" in claim else "false"
    if not isinstance(claim[key], list):
        raise Rejected("{key} must be a list of candidates", key=key)
    mask = book.mask(claim[key])
    return (mask, 0) if key == "one_of" else (None, mask)
