"""Reads a chain in Eureka notation: (5)r1c2 = r1c7 - (5=8)r4c7 => r4c2<>8. `=` is a strong link, `-` a weak one."""

import re
import unicodedata
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask
from whydoku.grid.errors import InputError
from whydoku.grid.formats.cell_lists import CELLS, candidates_of, read_cells, read_digits
from whydoku.grid.formats.claims import Fact, read_facts
from whydoku.grid.layout import Layout

_TERM = re.compile(rf"\s*(?:\(([\w\s,|=-]+)\)|(\d+))?\s*({CELLS})\s*", re.IGNORECASE)
_LOOP = re.compile(r"[-,;]?\s*[(\[]?(?:loop|ring|环)[)\]]?\s*$", re.IGNORECASE)
_THEREFORE = re.compile(r"=+>|->|⇒|→")
_MINUS_FIRST = re.compile(rf"-\s*\(?(\w+?)\)?\s*({CELLS})", re.IGNORECASE)  # -8r4c2 is r4c2<>8
_SINGLES_TO_THE_END = re.compile(r"[,;\s]*\b(?:stte|ste|lclste|btte)\W*$", re.IGNORECASE)


class Node(NamedTuple):
    """It is true if each of its groups has a true candidate.

    (5)r1c23 is one group. (49)r178c4 is two, as both digits are in those cells. (49)r1c4 and (4|9)r178c4 are one.
    """

    groups: tuple[CandidateMask, ...]
    cells: tuple[int, ...]
    text: str


class WrittenChain(NamedTuple):
    nodes: list[Node]
    strong: list[bool]  # of the link after each node; a loop ends with its first node again
    facts: list[Fact]  # what it is said to show


def is_chain(text: str) -> bool:
    """Whether this was meant as a chain, well written or not."""
    return bool(re.match(r"\s*(?:\([^()]*\)\s*|\d+)[rb]\d+[cp]\d", unicodedata.normalize("NFKC", text), re.IGNORECASE))


def read_chain(text: str, layout: Layout) -> WrittenChain:
    text = re.sub("[–—−]", "-", unicodedata.normalize("NFKC", text))
    body, *conclusions = _THEREFORE.split(_SINGLES_TO_THE_END.sub("", text))
    body, closed = _LOOP.subn("", body)
    nodes: list[Node] = []
    strong: list[bool] = []
    at, digits = 0, ""
    while True:
        term = _TERM.match(body, at)
        if term is None or not (term[1] or term[2] or digits):
            raise InputError("why.claim.chain", rest=(body[at:].strip() or body[-20:])[:20])
        parts = re.split("([=-])", term[1] or term[2] or digits)
        nodes += [_node(part.strip(), term[3], layout) for part in parts[::2]]
        strong += [sign == "=" for sign in parts[1::2]]
        at, digits = term.end(), parts[-1]
        if at == len(body):
            break
        if body[at] not in "=-":
            raise InputError("why.claim.chain", rest=body[at : at + 20])
        strong.append(body[at] == "=")
        at += 1
    if not strong:
        raise InputError("why.claim.chain", rest=body.strip()[:20])
    if closed and nodes[-1].groups != nodes[0].groups:
        nodes.append(nodes[0])
        strong.append(not strong[-1])
    facts = [fact for part in conclusions for fact in read_facts(_MINUS_FIRST.sub(r"\2<>\1", part), layout)]
    return WrittenChain(nodes, strong, facts)


def _node(written: str, where: str, layout: Layout) -> Node:
    cells, digits = read_cells(where, layout), read_digits(written, layout)
    sets = [digits] if "|" in written or len(digits) > len(cells) else [[digit] for digit in digits]
    return Node(tuple(candidates_of(cells, each, layout) for each in sets), tuple(cells), f"({written}){where}")
