"""A claim: about one cell, such as r4c7=5 or r4c7!=5, about several, or about two things of a logic grid."""

import re
import unicodedata
from typing import NamedTuple

from whydoku.grid.bits import CandidateMask, members
from whydoku.grid.clues.wording import labels_of, wordings_of
from whydoku.grid.errors import InputError
from whydoku.grid.formats.cell_lists import CELLS, candidates_of, read_cells, read_digits
from whydoku.grid.layout import Layout
from whydoku.grid.rules import SYMBOLS

_SIGN = r"\\?!=|/=|<>|≠|==?|(?:\bis not\b|\bis\b|不是|是)(?!.*[=≠>])"
_EQUAL = ("=", "==", "is", "是")
CLAIM = re.compile(rf"\s*([^=!<>≠]{{1,100}}?)\s*({_SIGN})\s*([^=!<>]{{1,40}}?)\s*")
_DIGITS = r"(?:\d+|(?!b\d+p)[\da-p]+\b)"
_OR = r"\s*(?:\bn?or\b|[,|/、或])\s*"
_FACT = re.compile(
    rf"({CELLS})\s*(\\?!=|/=|<>|≠|==?|(?:is|are) not\b|is\b|都?不是|是)\s*({_DIGITS}(?:{_OR}{_DIGITS})*)"
    r"(?:[\s,;.、。]|and\b|且)*",
    re.IGNORECASE,
)


class Claim(NamedTuple):
    cell: int
    value: int
    equal: bool

    def candidate(self, layout: Layout) -> int:
        """As a mask; 0 if the value is not among those of the variable."""
        possible = self.value in layout.variables[self.cell].values
        return 1 << layout.candidate(self.cell, self.value) if possible else 0


class Match(NamedTuple):
    """In a logic grid: two things go together, or do not."""

    cell: int
    other: int
    equal: bool


class Fact(NamedTuple):
    """One of some candidates is true, as in "r1c1=5 or 7", or none is, as in "r45c9<>2"."""

    candidates: CandidateMask
    equal: bool

    def claims(self, layout: Layout) -> list[Claim]:
        """What it comes to, candidate by candidate. That one of several is true means that their rivals are false."""
        candidates, equal = self
        if equal and candidates.bit_count() > 1:
            unit = layout.shared_unit(candidates)
            if unit is None or not layout.exact[unit]:
                raise InputError("why.claim.either")
            candidates, equal = layout.unit_mask[unit] & ~candidates, False
        return [Claim(layout.cell_of[each], layout.value_of[each], equal) for each in members(candidates)]


def is_facts(text: str) -> bool:
    """Whether this is nothing but facts about the cells of a grid."""
    text = unicodedata.normalize("NFKC", text).strip()
    return bool(text) and not _FACT.sub("", text)


def read_facts(text: str, layout: Layout) -> list[Fact]:
    if not is_facts(text):
        raise InputError("why.claim.form", claim=text[:40])
    facts = []
    for cells, sign, written in _FACT.findall(unicodedata.normalize("NFKC", text)):
        digits = read_digits(re.sub(_OR, " ", written, flags=re.IGNORECASE), layout)
        facts.append(Fact(candidates_of(read_cells(cells, layout), digits, layout), sign.lower() in _EQUAL))
    return facts


def claim_parts(text: str) -> tuple[str, str, str]:
    found = CLAIM.fullmatch(unicodedata.normalize("NFKC", text))
    if not found:
        raise InputError("why.claim.form", claim=text[:40])
    return found[1], found[2], found[3]


def _as_in_file(text: str, layout: Layout) -> tuple[str, str, str]:
    """The parts of a claim. A name may be given as the steps give it, in any language."""
    name, sign, written = claim_parts(text)
    if layout.size:
        return name, sign, written
    own = {shown.casefold(): key for wording in wordings_of(layout.rules) for key, shown in wording.names}
    name, written = (each if each in layout.cell_named else own.get(each.casefold(), each) for each in (name, written))
    return name, sign, written


def read_match(text: str, layout: Layout) -> Match | None:
    name, sign, written = _as_in_file(text, layout)
    cell, other = _thing(name, layout), _thing(written, layout)
    return None if cell is None or other is None or cell == other else Match(cell, other, sign in _EQUAL)


def read_claim(text: str, layout: Layout) -> Claim:
    name, sign, written = _as_in_file(text, layout)
    if _cell(name, layout) is None and _thing(written, layout) is not None:  # "Alice=Dog" has the value first
        name, written = written, name
    cell = _cell(name, layout)
    if cell is None and layout.size:
        raise InputError("why.claim.cell", name=name, last=layout.cell_names[-1])
    if cell is None:
        raise InputError("why.claim.variable", name=name, known=", ".join(layout.cell_names[:30]))
    symbols = {symbol: value for value, symbol in enumerate(SYMBOLS[: layout.size], 1)}
    for category in layout.rules.categories[:1]:  # its things name the values
        symbols |= {thing.upper(): value for value, thing in enumerate(category.things, 1) if isinstance(thing, str)}
    labels = labels_of(layout.variables[cell])
    symbols |= {label.upper(): value for value, label in labels.items()}
    value = int(written) if written.removeprefix("-").isdecimal() else symbols.get(written.upper())
    if layout.size and (value is None or not 1 <= value <= layout.size):
        raise InputError("why.claim.digit", value=written, last=layout.symbol(layout.size))
    if value is None and (labels or layout.rules.categories):
        things = labels.values() or map(str, layout.rules.categories[0].things)
        raise InputError("why.claim.thing", value=written, name=name, known=", ".join(things))
    if value is None:
        raise InputError("why.claim.number", value=written)
    return Claim(cell, value, sign in _EQUAL)


def _cell(name: str, layout: Layout) -> int | None:
    alike = [cell for cell, known in enumerate(layout.cell_names) if known.casefold() == name.casefold()]
    return layout.cell_named.get(name, alike[0] if len(alike) == 1 else None)


def _thing(name: str, layout: Layout) -> int | None:
    """The cell of a thing in a logic grid."""
    cell = _cell(name, layout)
    listed = cell is not None and any(layout.cell_names[cell] in each.things for each in layout.rules.categories[1:])
    return cell if listed else None
