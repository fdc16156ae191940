"""Reads a proof's JSON into terms."""

from collections.abc import Mapping
from typing import Any

from whydoku.proof.rulebook import Rulebook
from whydoku.proof.terms import Branch, Fact, Line, Rejected, new

MAX_NESTING = 100


def read_lines(book: Rulebook, written: object, depth: int = 0) -> tuple[Line, ...]:
    if not isinstance(written, list):
        raise Rejected("the proof has no list of lines")
    if depth > MAX_NESTING:
        raise Rejected("the proof nests deeper than {count}", count=MAX_NESTING)
    return tuple([_line(book, line, depth) for line in written])


def _line(book: Rulebook, line: Mapping[str, Any], depth: int) -> Line:
    at_least = []
    for cited in line.get("at_least", ()):
        at_least.append(book.fact(cited) if isinstance(cited, str) else _derived(book.mask(cited)))
    at_most = tuple(map(book.fact, line["at_most"])) if "at_most" in line else ()
    branches = []
    for branch in line.get("branches", ()):
        one_of, false = _claim(book, branch["assume"])
        branches.append(new(Branch, (one_of, false, read_lines(book, branch["then"], depth + 1))))
    one_of, false = _claim(book, line)
    return new(Line, (line["rule"], tuple(at_least), at_most, tuple(branches), one_of, false, line))


def _derived(mask: int) -> Fact:
    return new(Fact, ("derived", "", None, mask, True))


def _claim(book: Rulebook, claim: Mapping[str, Any]) -> tuple[int | None, int]:
    positive = "one_of" in claim
    if positive == ("false" in claim):
        raise Rejected("a line must state either one_of or false")
    key = "one_of" if positive else "false"
    if not isinstance(names := claim[key], list):
        raise Rejected("{key} must be a list of candidates", key=key)
    return (book.mask(names), 0) if positive else (None, book.mask(names))
