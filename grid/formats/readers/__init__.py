"""Reads puzzles from text, telling the formats apart by content. docs/formats.md lists them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from whydoku.grid.errors import InputError
from whydoku.grid.formats.patterns import deferred
from whydoku.grid.formats.readers.cells import from_digits
from whydoku.grid.formats.readers.column_sum import column_sum
from whydoku.grid.formats.readers.documents import JSON_START, TOML_START, json_records, toml_record
from whydoku.grid.formats.readers.feed import Feed, Numbered, Record, attempt, drained, failed
from whydoku.grid.formats.readers.foreign import names_rule
from whydoku.grid.formats.readers.lines import PLAIN_LINE, SUKAKU_ROW, link_without_puzzle, read_cells, read_line
from whydoku.grid.formats.readers.paste import Paste, is_solution
from whydoku.grid.formats.readers.rows import PLAIN_ROW, Kind, bare_row, kind_of
from whydoku.grid.formats.readers.saved import OPENSUDOKU, read_opensudoku
from whydoku.grid.formats.readers.tables import Columns, table_headed_by
from whydoku.grid.formats.sources import LONGEST_RECORD
from whydoku.grid.formats.tidy import tidy

__all__ = ["Record", "read_records"]

LONGEST_LINE = 20_000  # outside JSON and TOML; room for a 25x25 sukaku
_TALLEST_BOARD = 300
_MISFITS = {f"read.{key}" for key in ("line-length", "row-length", "row-count", "one-row", "cell", "symbol")}
_MISFITS |= {"read.json-no-puzzle"}
_MOST_MISFITS = 10_000  # held back at once
_SECTION = deferred(r"\[([A-Za-z ]{3,30})\]")
_SOLUTION = deferred(r"\W*(?:solution|solved|answer|答案|解答|终盘)", re.IGNORECASE)
# A cage's target on a border, an inequality sign, or the shading of a diagonal or a window.
_DRAWN_RULE = deferred(r"\d[-+*/]?(?:--|==|[─━╍])|\s[<>^v∧∨]\s|[-─━][\^v∧∨]|[╲╱╳░▒]|\s[\\/][\d.]")


def read_records(lines: Iterable[str]) -> Iterator[Record]:
    """Streams the puzzles in some lines. A bad record is yielded as its error, and the rest go on."""
    return _one_error_if_nothing_reads(_puzzles(_Reader(Feed(lines))))


def _puzzles(reader: "_Reader") -> Iterator[Record]:
    records, last = reader.records(), None
    opening = list(islice(records, 2))
    if len(opening) == 2 and (position := reader.paste.joined(*opening)):  # as in a forum post
        opening = [position]
    for record in chain(drained(opening), records):
        if not (last and is_solution(last, record, announced=last.line < reader.solution_at <= record.line)):
            yield record
        last = record
    if not last and reader.last_resort:
        yield reader.last_resort


def _one_error_if_nothing_reads(records: Iterator[Record]) -> Iterator[Record]:
    """Text in a format that we do not know fails line after line. The commonest complaint is the likeliest one."""
    misfits: list[tuple[str, Record]] = []
    has_read = False
    for record in records:
        key = record.content.key if isinstance(record.content, InputError) else ""
        if not has_read and key in _MISFITS and len(misfits) < _MOST_MISFITS:
            misfits.append((key, record))
            continue
        yield from (misfit for _, misfit in misfits)
        misfits, has_read = [], True
        yield record
    if misfits:
        keys = [key for key, _ in misfits]
        yield misfits[keys.index(max(keys, key=keys.count))][1]


class _Reader:
    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.paste = Paste()
        self.table: Columns | None = None
        self.in_table = False
        self.may_be_toml = True
        self.in_sdk = False
        self.solution_at = 0  # the last line that announced a solution
        self.last_resort: Record | None = None  # a line that passes for prose when there are puzzles beside it

    def records(self) -> Iterator[Record]:
        paste = self.paste
        for number, raw in self.feed:
            raw = raw.rstrip("\r\n")
            if plain := PLAIN_LINE.fullmatch(raw) if self.table is None else None:
                if paste.busy:
                    yield from paste.end()
                sukaku = SUKAKU_ROW.fullmatch(raw) and self._wrapped_sukaku(raw)
                yield Record(number, read_cells(sukaku) if sukaku else from_digits(plain[1]))
            elif self.table is None and (whole := self._wrapped_line(raw)):
                yield from paste.end()
                yield Record(number, from_digits(whole))
            elif PLAIN_ROW.fullmatch(row := raw.strip(" ")):
                yield from paste.row((number, row))
            elif (documents := self._document(number, raw)) is not None:
                yield from paste.end()
                yield from documents
            else:
                yield from self._text(number, tidy(raw))
        yield from paste.end()
        if paste.stray and not self.last_resort:
            self.last_resort = Record(paste.stray.line or 1, paste.stray)

    def _document(self, number: int, raw: str) -> Iterable[Record] | None:
        raw = raw.removeprefix("\ufeff")
        if len(raw) > LONGEST_RECORD:
            return [failed(number, InputError("read.too-long", limit=LONGEST_RECORD))]
        if self.may_be_toml and TOML_START.match(raw):
            if record := toml_record((number, raw), self.feed):
                return [record]
            self.may_be_toml = False
        start = None if self.paste.run else JSON_START.match(raw)
        if start and (records := json_records((number, raw), start.start(1), self.feed)):
            return records
        if raw.lstrip().startswith("<") and raw.count("><") > 1:  # XML with no line breaks
            self.feed.give_back([(number, tag) for tag in raw.replace("><", ">\n<").split("\n")])
            return []
        if "version: " in raw and (game := OPENSUDOKU.search(raw)):
            data = game[2] or re.split("[\"']", next(self.feed, (0, ""))[1])[0]  # the line break may be a real one
            return [attempt(number, read_opensudoku, game[1], data)]
        if len(raw) > LONGEST_LINE:
            return [failed(number, InputError("read.too-long", limit=LONGEST_LINE))]
        return None

    def _text(self, number: int, text: str) -> Iterator[Record]:
        paste, bare = self.paste, text.strip()
        if self.table and (fields := self.table.fields(self._whole_row(text))) and any(map(str.strip, fields)):
            # "Sudoku, hard" may be a title. It counts as a heading once its column has held something like a puzzle.
            self.in_table |= len(re.findall(r"[\d.]", fields[self.table.column])) > 6
            if self.in_table and table_headed_by(text) is None:
                yield attempt(number, self.table.read, fields)
                return
        if (section := _SECTION.fullmatch(bare)) and (records := self._section(number, section[1])) is not None:
            yield from records
            return
        if _SOLUTION.match(bare):
            yield from paste.end()
            self.solution_at = number
        if re.fullmatch(r"[IE]\d{3,5}", bare) and paste.busy:
            yield from paste.move(number, bare)
            return
        if bare.startswith("c1 ") and self._skip_drawn_rules():
            yield from paste.end()
            yield failed(number, InputError("read.drawn-rules"))
            return
        if whole := column_sum(bare, self.feed):
            bare = whole
        if found := self._on_one_line(number, bare):
            yield from paste.end()
            yield from found
            return
        text = bare_row(text)
        kind = kind_of(text)
        if kind is Kind.ROW:
            yield from paste.row((number, text))
        elif kind is Kind.GAP:
            yield from paste.gap()
        elif kind is Kind.BORDER:
            paste.border(text)
            if len(bare) == 81 and len(set(bare)) == 1 and bare[0] in "-*_":
                self.last_resort = Record(number, from_digits(bare))
        else:
            yield from paste.end()
            self._prose(number, text)

    def _section(self, number: int, name: str) -> Iterable[Record] | None:
        """Of an .sdk file. They all belong to the puzzle above."""
        known = name.lower().replace(" ", "")
        if known == "state":
            return self.paste.state_follows()
        if known == "pencilmarks":
            return self.paste.mark(number, self._section_lines())
        if known in ("solution", "colours", "colors"):
            self._section_lines()
            return []
        self.in_sdk |= known == "puzzle"
        if self.in_sdk and self.paste.busy and names_rule(name):
            self._section_lines()
            return self.paste.refuse(number, name)
        return None

    def _section_lines(self) -> list[str]:
        lines: list[str] = []
        for number, text in self.feed:
            if text.startswith(("[", "#")) or (lines and not text.strip()) or len(lines) > _TALLEST_BOARD:
                self.feed.give_back([(number, text)])
                break
            lines += [text] if text.strip() else []
        return lines

    def _on_one_line(self, number: int, text: str) -> list[Record]:
        if text.startswith(("#", "//")) and not re.match(r"#\d+[.:)]?\s", text):
            return []
        try:
            # A remark after a puzzle may quote another.
            return [Record(number, puzzle) for puzzle in read_line(text.partition(" # ")[0])]
        except InputError as error:
            return [failed(number, error)]

    def _prose(self, number: int, text: str) -> None:
        if text.lstrip().startswith("#"):
            return
        self.table = table_headed_by(text) or self.table
        if error := link_without_puzzle(text):
            self.last_resort = self.last_resort or failed(number, error)

    def _wrapped_line(self, first: str) -> str | None:
        """A line that a terminal or an editor broke at its margin."""
        if not 30 <= len(first) < 81 or first.strip("0123456789."):
            return None
        rest = list(islice(self.feed, 80 // len(first) + 1))
        *pieces, after = [first, *(text.strip() for _, text in rest), ""][: 80 // len(first) + 2]
        whole = "".join(pieces)
        # Before a whole line, a short piece may be that line's number.
        if re.fullmatch("[0-9.]{81}", whole) and len(pieces[-2]) == len(first) and not PLAIN_LINE.fullmatch(after):
            self.feed.give_back(rest[len(pieces) - 1 :])
            return whole
        self.feed.give_back(rest)
        return None

    def _wrapped_sukaku(self, first: str) -> str | None:
        rest = list(islice(self.feed, 8))
        rows = [first, *(text.strip() for _, text in rest)]
        if len(rows) == 9 and all(
            SUKAKU_ROW.fullmatch(row) and len(row.replace("0", ".").replace(".", "")) > 8 for row in rows
        ):
            return "".join(rows)
        self.feed.give_back(rest)
        return None

    def _skip_drawn_rules(self) -> bool:
        """Under the column names of one of our own boards: whether it shows cages, signs or extra houses."""
        board: list[Numbered] = []
        for numbered in self.feed:
            if len(board) > _TALLEST_BOARD or not re.search("[|+]", tidy(numbered[1][:LONGEST_LINE])):
                self.feed.give_back([numbered])
                break
            board.append(numbered)
        if any(_DRAWN_RULE.search(text[:LONGEST_LINE]) for _, text in board):
            return True
        self.feed.give_back(board)
        return False

    def _whole_row(self, text: str) -> str:
        """A quoted field of a table may run over several lines."""
        more: list[Numbered] = []
        while (text.count('"') + sum(line.count('"') for _, line in more)) % 2:
            if len(more) > 30 or (following := next(self.feed, None)) is None:
                self.feed.give_back(more)
                return text
            more.append(following)
        return " ".join([text, *(line for _, line in more)])
