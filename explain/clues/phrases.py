"""Clues, formulas and conclusions as they appear in sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from whydoku.explain.clues.words import ClueWords, listed_values, runs_of
from whydoku.explain.markup import Role, tint
from whydoku.explain.rules import clue_text, rule_name, says, shortened
from whydoku.explain.story import Story
from whydoku.explain.words import Words
from whydoku.grid.bits import members
from whydoku.grid.clues import spelling
from whydoku.grid.clues.expression import Node, linear_node
from whydoku.grid.clues.wordsum import is_word_sum
from whydoku.grid.constraints import Constraint
from whydoku.grid.rules.clue import clues_of
from whydoku.grid.state import State
from whydoku.grid.tables import Row
from whydoku.techniques.clues.model import Column, Ending, domains_of, model_of
from whydoku.techniques.step import Step

_LONGEST_PART = 60
_MOST_DENIED = 7
_NAMED_COLUMNS = 7


def spelled(node: Node, name: Callable[[int], str], *, words: bool = False) -> str:
    return spelling.spelled(node, name, words=words).replace("==", "=")


def rule_text(words: Words, number: int) -> str:
    return shortened(clues_of(words.layout.rules)[number - 1].rule.replace("==", "="))


def quoted(words: Words, number: int) -> str:
    text = clue_text(words, number)
    return words.say("clues.quote", text=text) if clues_of(words.layout.rules)[number - 1].text else text


class Phrases:
    def __init__(self, words: Words, state: State) -> None:
        self.words, self.state, self.say = words, state, words.say
        self.layout = state.layout
        self.model = model_of(state.layout)
        self.logic_grid = isinstance(words, ClueWords) and words.logic_grid

    def name(self, cell: int) -> str:
        if cell not in self.model.carries:
            return self.words.cell_number(cell)
        letter = "k" if any(name[0] == "c" and name[1:].isdigit() for name in self.layout.cell_names) else "c"
        return f"{letter}{self.source_of(cell).place + 1}"

    def source_of(self, carry: int) -> Column:
        return next(column for column in self.model.columns if column.carry_out == carry)

    def names(self, cells: Iterable[int]) -> str:
        return self.words.listed(map(self.name, cells))

    def values(self, values: Sequence[int], join: str = "or") -> str:
        words = self.words
        return (
            words.values(values, join=join)
            if isinstance(words, ClueWords)
            else listed_values(words, values, None, join)
        )

    def label(self, value: int) -> str:
        return self.words.label(value) if isinstance(self.words, ClueWords) else str(value)

    def formula(self, node: Node, known: Mapping[int, int] | None = None, *, words: bool = False) -> str:
        numbers = {cell: str(value) for cell, value in (known or {}).items()}
        return shortened(spelled(node, lambda cell: numbers.get(cell) or self.name(cell), words=words))

    def in_letters(self, constraint: Constraint) -> bool:
        """Whether its author wrote it as a cryptarithm."""
        kind, number = constraint.source
        text = clues_of(self.layout.rules)[number - 1].text if kind == "clue" else None
        return is_word_sum(text or "") and all(len(self.name(cell)) == 1 for cell in constraint.cells)

    def place_name(self, column: Column | Ending) -> str:
        return self.say(f"clues.place.{column.place if column.place < _NAMED_COLUMNS else 'other'}", power=column.place)

    def place(self, column: Column) -> str:
        key = "clues.place.of" if len(self.model.sums) > 1 else "clues.place.column"
        return self.say(key, place=self.place_name(column), number=column.source.number)

    def source(self, constraint: Constraint) -> str:
        """ "clue 3" or "the tens column"."""
        if isinstance(constraint, Column):
            return self.place(constraint)
        id = constraint.source
        return rule_name(self.words, id) if constraint.says else self.say("clues.clue", number=id.number)

    def content(self, constraint: Constraint) -> str:
        """What a constraint says: the author's words, with the formula wherever that adds something."""
        if isinstance(constraint, Column):
            terms = constraint.sum.columns[constraint.place]
            left = [linear_node([term]) for term in terms if term[0] > 0]
            right = [linear_node([(-weight, cell)]) for weight, cell in terms if weight < 0]
            if constraint.carry_in not in constraint.idle:
                left.append(linear_node([(1, constraint.carry_in)]))
            if constraint.carry_out not in constraint.idle:
                right.append(linear_node([(10, constraint.carry_out)]))
            return self.formula(Node("==", tuple(Node("+", tuple(side or [Node("int")])) for side in (left, right))))
        if constraint.says:
            return self.formula(constraint.node)
        number = constraint.source.number
        clue, whole = clues_of(self.layout.rules)[number - 1], quoted(self.words, number)
        if self.logic_grid or constraint in self.model.sums or self.in_letters(constraint):
            return whole
        if sum(other.source == constraint.source for other in self.layout.constraints) > 1:
            part = self.formula(constraint.node)
            key = "clues.in-part" if clue.text or len(whole) < _LONGEST_PART else "clues.only-part"
            return self.say(key, whole=whole, part=part)
        return (
            self.say("clues.with-formula", whole=whole, formula=rule_text(self.words, number)) if clue.text else whole
        )

    def says(self, constraint: Constraint, content: str | None = None, role: Role | None = None) -> str:
        if constraint.says:
            return says(self.words, constraint, role)
        if isinstance(constraint, Ending):
            left, right = (self.formula(side, words=self.in_letters(constraint)) for side in constraint.sides)
            source = self.source(constraint)
            return self.say.counted("clues.ending", constraint.place + 1, source=source, left=left, right=right)
        return statement(self.words, self.source(constraint), content or self.content(constraint))

    def introduce(self, story: Story, cells: Iterable[int]) -> None:
        """Names the carries among these cells."""
        by_range: dict[Row, list[int]] = {}
        for carry in sorted({cell for cell in cells if self.model.carries.get(cell, (0,)) != (0,)}):
            by_range.setdefault(self.model.carries[carry], []).append(carry)
        for values, carries in by_range.items():
            fields = {"carries": self.names(carries), "place": self.place(self.source_of(carries[0]))}
            story.add(self.say.counted("clues.carries", len(carries), values=self.values(values), **fields))

    def recall(self, story: Story, cells: Iterable[int]) -> None:
        """Gives the values of those of these cells that have only one."""
        if known := [cell for cell in self.model.real(cells) if len(domains_of(self.state)[cell]) == 1]:
            story.say("clues.known", known=self.standing(known))

    def standing(self, cells: Iterable[int]) -> str:
        """ "A is 3 and B can only be 4 or 5"."""
        clauses = []
        for cell in cells:
            left = domains_of(self.state)[cell]
            kind = "is" if self.state.placed & self.layout.unit_mask[cell] else "only"
            clauses.append(
                self.say.counted(f"clues.outcome.{kind}", 1, cells=self.name(cell), values=self.values(left))
            )
        return self.facts(clauses)

    def facts(self, clauses: Sequence[str]) -> str:
        *most, last = clauses
        return self.say("clues.facts", most=self.say["common.pause"].join(most), last=last) if most else last

    def present(self, story: Story, constraint: Constraint) -> None:
        self.introduce(story, constraint.cells)
        story.add(self.says(constraint))

    def suppose(self, story: Story, candidate: int) -> None:
        story.mark(1 << candidate, Role.FIN)
        story.legend |= {Role.FIN: "clues.suppose.supposed", Role.PATTERN: "clues.suppose.legend"}
        claim = self.words.placement(1 << candidate)
        story.say("clues.suppose.start", claim=claim)

    def refute(self, story: Story, candidate: int) -> None:
        if story.step.placements:
            fields = {"cells": self.words.cells(1 << candidate), "values": self.words.digits(1 << candidate)}
            story.say("clues.suppose.end", result=self.say.counted("clues.outcome.not", 1, **fields))
        self.conclude(story, "clues.suppose.leaves" if story.step.placements else "clues.suppose.end")

    def conclude(self, story: Story, key: str = "common.so") -> None:
        story.say(key, result=self.outcome(story.step))

    def outcome(self, step: Step) -> str:
        """A clause that says what a step leaves or what it removes, cell by cell, whichever is shorter."""
        layout, words, say = self.layout, self.words, self.say
        after = self.state.after(step.placements)
        alike: dict[tuple[str, str], list[int]] = {}
        for placed in members(step.placements):
            alike.setdefault(("is", words.digits(1 << placed)), []).append(layout.cell_of[placed])
        clauses = []
        for cell in layout.cells_of(step.eliminations & after.open):
            lost = layout.values_of(after.open_in(cell) & step.eliminations)
            kept = layout.values_of(after.open_in(cell) & ~step.eliminations)
            if not lost:
                continue
            if len(kept) == 1 and after.open_in(cell) != self.state.open_in(cell):
                shown = ("not", self.values(lost))  # that one value is left needs a reason, which a single will give
            elif self.logic_grid or not kept or len(kept) < 3 or len(lost) < 2:
                shown = ("only", self.values(kept)) if 0 < len(kept) < len(lost) else ("not", self.values(lost))
            elif lost[-1] < kept[0] or kept[-1] < lost[0]:
                shown = ("least", str(kept[0])) if lost[-1] < kept[0] else ("most", str(kept[-1]))
            else:
                keeping = len(kept) <= len(lost) or len(runs_of(lost)) > _MOST_DENIED
                shown = ("only", self.values(kept)) if keeping else ("not", self.values(lost))
            alike.setdefault(shown, []).append(cell)
        for (kind, values), cells in alike.items():
            clause = say.counted(f"clues.outcome.{kind}", len(cells), cells=self.names(cells), values=values)
            clauses.append(tint(clause, Role.PLACED if kind == "is" else Role.REMOVED))
        return self.joined(clauses)

    def joined(self, clauses: Sequence[str]) -> str:
        say, (*most, last) = self.say, clauses
        nested = len(most) > 1 and any(say["common.comma"] in clause for clause in clauses)
        pause = say["clues.long-pause" if nested else "common.pause"]
        return (
            say("clues.long-clauses" if nested else "common.clauses", most=pause.join(most), last=last)
            if most
            else last
        )


def statement(words: Words, source: str, content: str) -> str:
    """The sentence "Clue 3 says ...". A quotation may bring its own full stop."""
    finished = content.rstrip('"\u201d').endswith((".", "!", "?", "\u3002"))
    sentence = words.say("clues.says-quote" if finished else "clues.says", source=source, content=content)
    return sentence[:1].upper() + sentence[1:]
