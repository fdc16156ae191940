"""A step told as sentences, each with what it adds to the picture. Every view is drawn from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from whydoku.explain.markup import Role, plain
from whydoku.explain.words import Words
from whydoku.grid.bits import members
from whydoku.grid.layout import House
from whydoku.grid.state import State
from whydoku.proof.terms import new
from whydoku.techniques.step import Step


class Link(NamedTuple):
    """An arrow between two masks of candidates."""

    start: int
    end: int
    strong: bool


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass
class Picture:
    marks: dict[int, Role] = field(default_factory=dict)  # by candidate
    labels: dict[int, str] = field(default_factory=dict)  # by cell
    links: list[Link] = field(default_factory=list)
    houses: list[House] = field(default_factory=list)


class Beat(NamedTuple):
    text: str  # tinted
    depth: int  # 0 runs on in the paragraph; more puts it on a line of its own, indented that far
    detail: bool  # part of a long argument, shown only when unfolded
    table: Table | None  # shown after the text
    drawn: int  # how many of the story's strokes are in the picture once this is said


_Stroke = tuple[Role, int] | tuple[str, int] | Link | House


class Story:
    """A narrator draws (`mark`, `label`, `link`, `outline`), then says the sentence that goes with it.

    The step's own placements and eliminations are marked with the last sentence.
    """

    def __init__(self, step: Step, state: State, words: Words) -> None:
        self.step = step
        self.state = state
        self.words = words
        self.title = words.technique(step.technique)
        self.notation = ""  # a compact form for experts, such as a chain in Eureka notation
        self.legend: dict[Role, str] = {}  # catalogue keys, where the usual word for a role does not fit
        self.beats: list[Beat] = []
        self._strokes: list[_Stroke] = []

    def about(self, subject: str) -> None:
        """Adds the digits to the title: "X-Wing on 3"."""
        key = "common.title-on-glossed" if self.title.endswith("）") else "common.title-on"
        self.title = self.words.say(key, technique=self.title, subject=subject)

    def mark(self, candidates: int, role: Role = Role.PATTERN) -> None:
        self._strokes.append((role, candidates))

    def label(self, candidates: int, text: str) -> None:
        self._strokes.append((text, candidates))

    def link(self, start: int, end: int, *, strong: bool) -> None:
        self._strokes.append(new(Link, (start, end, strong)))

    def outline(self, *units: int) -> None:
        """Points out the houses that these units belong to."""
        self._strokes += filter(None, map(self.state.layout.unit_house.__getitem__, units))

    def say(self, key: str, /, **fields: object) -> None:
        self.add(self.words.say[key].format_map(fields))

    def add(self, text: str, *, depth: int = 0, detail: bool = False, table: Table | None = None) -> None:
        if self.words.lang == "zh":
            from whydoku.explain.spacing import spaced  # its patterns take 7 ms to compile

            text = spaced(text)
        self.beats.append(new(Beat, (text, depth, detail, table, len(self._strokes))))

    @property
    def result(self) -> str:
        return self.words.result(self.step.placements, self.step.eliminations)

    def picture(self, beats: int | None = None) -> Picture:
        """The picture once this many sentences have been said; by default, all."""
        picture, layout = Picture(), self.state.layout
        drawn = None if beats is None or beats >= len(self.beats) else self.beats[beats - 1].drawn if beats else 0
        result: list[_Stroke] = [(Role.REMOVED, self.step.eliminations), (Role.PLACED, self.step.placements)]
        for stroke in self._strokes + result if drawn is None else self._strokes[:drawn]:
            if isinstance(stroke, Link):
                picture.links.append(stroke)
            elif isinstance(stroke, House):
                if stroke not in picture.houses:
                    picture.houses.append(stroke)
            elif isinstance(stroke[0], Role):
                picture.marks |= dict.fromkeys(members(stroke[1] & self.state.live), stroke[0])
            else:
                for cell in layout.cells_of(stroke[1]):
                    picture.labels[cell] = (
                        f"{picture.labels[cell]},{stroke[0]}" if cell in picture.labels else stroke[0]
                    )
        return picture

    def blocks(self, beats: int | None = None, *, unfolded: bool = True) -> list[tuple[int, str] | Table]:
        return self.joined([beat for beat in self.beats[:beats] if unfolded or not beat.detail])

    def joined(self, beats: Sequence[Beat]) -> list[tuple[int, str] | Table]:
        """As paragraphs, each (depth, tinted text), and tables."""
        blocks: list[tuple[int, str] | Table] = []
        running, space = None, self.words.say["common.space"]  # the paragraph that the next sentence may join
        for text, depth, _, table, _ in beats:
            if running is not None and not depth:
                text = f"{running}{space}{text}"
                blocks.pop()
            blocks.append((depth, text))
            running = None if depth or table is not None else text
            if table is not None:
                blocks.append(table)
        return blocks

    def text(self) -> str:
        """The whole explanation as plain text."""
        lines = []
        for block in self.joined(self.beats):
            if isinstance(block, Table):
                lines += ["  " + " | ".join(row) for row in (block.headings, *block.rows)]
            else:
                lines.append("  " * block[0] + block[1])
        body = self.words.say("common.titled", title=self.title, text="\n".join(lines))
        return plain(f"{body}\n{self.notation}" if self.notation else body)
