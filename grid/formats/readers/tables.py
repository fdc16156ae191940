"""Collections in CSV, where a heading names the column of puzzles."""

import re
from typing import NamedTuple

from whydoku.grid.errors import InputError
from whydoku.grid.formats.readers.cuts import split_fields
from whydoku.grid.formats.readers.foreign import may_state_rule, refuse, rules_among
from whydoku.grid.formats.readers.lines import read_cells, read_line
from whydoku.grid.puzzle import Puzzle

# Earlier names win: beside `puzzle`, a column called `grid` is the solution.
_PUZZLE_COLUMNS = ("puzzle", "quiz", "question", "problem", "mission", "题目", "sudoku", "board", "grid", "givens")


class Columns(NamedTuple):
    delimiter: str
    width: int
    column: int
    other_rules: dict[int, str]

    def fields(self, text: str) -> list[str] | None:
        """None for a line that is not a row of this table."""
        fields = split_fields(text, self.delimiter)
        return fields if len(fields) == self.width else None

    def read(self, fields: list[str]) -> Puzzle:
        refuse(rules_among((name, fields[column].strip()) for column, name in self.other_rules.items()))
        text = fields[self.column].strip().removeprefix("=").strip("\"'")
        if not text:
            raise InputError("read.empty-field")
        if re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+", text, re.IGNORECASE):
            raise InputError("read.rounded", text=text[:20])
        if text.replace(".", "0").isalnum() and text[1:3].upper() not in ("9B", "6B") and len(text) != 162:
            return read_cells(text)
        return (read_line(text) or [read_cells("".join(text.split()))])[0]


def table_headed_by(text: str) -> Columns | None:
    delimiter = max(",;\t|", key=text.count)
    if delimiter not in text or re.search(r"[\d.]{16}", text):
        return None
    headings = [heading.strip().lower() for heading in split_fields(text, delimiter)]
    if sum(map(bool, headings)) < 2 or any(heading.count(" ") > 2 for heading in headings):
        return None
    names = [re.sub(r"(?:zes|s)?(?:[ _]?(?:string|str|text|line))?$", "", heading, count=1) for heading in headings]
    for wanted in _PUZZLE_COLUMNS:
        if wanted.removesuffix("s") in names:
            rules = {column: heading for column, heading in enumerate(headings) if may_state_rule(heading)}
            return Columns(delimiter, len(names), names.index(wanted.removesuffix("s")), rules)
    return None
