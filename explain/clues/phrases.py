"""Clues, formulas and conclusions as they appear in sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from whydoku.explain.clues.words import ClueWords, listed_values, runs_of
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.rules import clue_text, rule_name, says, shortened
from whydoku.explain.story import Story
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, members
from whydoku.grid.clues import spelling
from whydoku.grid.clues.consequences import Consequence
from whydoku.grid.clues.expression import Node, linear_node, membership
from whydoku.grid.clues.wordsum import is_word_sum
from whydoku.grid.constraints import Constraint
from whydoku.grid.rules.clue import clues_of
from whydoku.grid.state import State
from whydoku.grid.tables import Row
from whydoku.techniques.clues.model import Column, Ending, TwoColumns, domains_of, model_of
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
            return self.words.name(cell) if isinstance(self.words, ClueWords) else self.words.cell_number(cell)
        letter = "k" if any(name[0] == "c" and name[1:].isdigit() for name in self.layout.cell_names) else "c"
        return f"{letter}{self.source_of(cell).place + 1}"

    def source_of(self, carry: int) -> Column:
        return next(column for column in self.model.columns if column.carry_out == carry)

    def names(self, cells: Iterable[int]) -> str:
        return self.words.listed(map(self.name, cells))

    def noun(self, cell: int) -> str:
        """As in a sentence: "the tea drinker"."""
        return self.name(cell) if cell in self.model.carries else self.words.cell_number(cell)

    def nouns(self, cells: Iterable[int]) -> str:
        return self.words.listed(map(self.noun, cells))

    def values(self, values: Sequence[int], join: str = "or", cell: int | None = None) -> str:
        if isinstance(self.words, ClueWords):
            return self.words.values(values, join=join, cell=cell)
        return listed_values(self.words, values, None, join)

    def label(self, value: int, cell: int) -> str:
        return self.words.label(value, cell) if isinstance(self.words, ClueWords) else str(value)

    def is_named(self, cell: int) -> bool:
        """Whether its values are things or names, of which "at least" cannot be said."""
        return isinstance(self.words, ClueWords) and (self.logic_grid or bool(self.words.labels(cell)))

    def is_spoken(self, candidates: int) -> bool:
        words = self.words
        return isinstance(words, ClueWords) and any(map(words.is_spoken, self.layout.cells_of(candidates)))

    def fact(self, kind: str, cells: Sequence[int], values: Sequence[int]) -> str:
        if isinstance(self.words, ClueWords) and kind in ("is", "only", "not") and cells[0] not in self.model.carries:
            return self.words.fact(kind, cells, values)
        told = self.values(values) if kind in ("is", "only", "not") else values[0]
        return self.say.counted(f"clues.outcome.{kind}", len(cells), cells=self.nouns(cells), values=told)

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
        if isinstance(constraint, TwoColumns):
            return self.say("clues.two-columns.source", columns=self.sources(constraint.columns))
        if pairing := self._pairing(constraint):
            return self.say("clues.pairing.source", **pairing)
        if isinstance(constraint, Consequence):
            added = constraint.kind in ("counts", "weighed")
            return self.say[f"clues.together.of-{constraint.kind}"] if added else self.clue_numbers(constraint.parts)
        id = constraint.source
        return rule_name(self.words, id) if constraint.says else self.say("clues.clue", number=id.number)

    def _pairing(self, constraint: Constraint) -> dict[str, str]:
        """For a clue that no file lists, since the categories imply it: the names of the two that it pairs off."""
        words, (kind, number) = self.words, constraint.source
        if not isinstance(words, ClueWords) or kind != "clue" or not clues_of(self.layout.rules)[number - 1].implied:
            return {}
        own = words.categories[1 + max(constraint.cells) // len(words.categories[1].things)]
        return {"category": clean(own.name), "first": clean(words.categories[1].name)}

    def sources(self, constraints: Sequence[Constraint]) -> str:
        """Columns of the only sum share their noun."""
        columns = [each for each in constraints if isinstance(each, Column)]
        if len(self.model.sums) == 1 and 1 < len(columns) == len(constraints):
            return self.say("clues.place.columns", places=self.words.listed(map(self.place_name, columns)))
        return self.words.listed(self.place_or_source(each) for each in constraints)

    def place_or_source(self, constraint: Constraint) -> str:
        if isinstance(constraint, Ending):
            return self.say("clues.place.of", place=self.place_name(constraint), number=constraint.source.number)
        return self.source(constraint)

    def reading(self, constraint: Constraint, known: Mapping[int, int]) -> str:
        """Its formula, with these values put in."""
        if isinstance(constraint, Ending):
            words = self.in_letters(constraint)
            left, right = (self.formula(side, known, words=words) for side in constraint.sides)
            return self.say("clues.ends-in", left=left, right=right)
        return self.formula(_column_node(constraint) if isinstance(constraint, Column) else constraint.node, known)

    def clue_numbers(self, constraints: Iterable[Constraint]) -> str:
        numbers = sorted({constraint.source.number for constraint in constraints})
        return self.say.counted("clues.clues", len(numbers), numbers=listed_values(self.words, numbers))

    def together(self, made: Consequence, *, again: bool = False, briefly: bool = False) -> str:
        """How it follows from its clues. A matching that is told `again`, or `briefly`, gives one half of that."""
        if self._pairing(made):
            return self.says(made)
        fields = {"source": self.clue_numbers(made.parts), "formula": self.formula(made.node)}
        if made.kind in ("counts", "weighed"):
            total = made.node.args[1].number
            return self.say(f"clues.together.{made.kind if made.linear else 'total'}", total=total, **fields)
        things, items = zip(*filter(None, (membership(part.node) for part in made.parts)), strict=True)
        matched = self.say("clues.together.matched", things=self._nodes(things), items=self._nodes(items[0]), **fields)
        if made.kind == "rank":
            above = len(things) - 1 - made.rank
            key = "first" if not made.rank else "last" if not above else "between"
            item, chain = self.formula(made.node.args[0]), self.say("clues.clue", number=made.chain.number)
            ranked = self.say(f"clues.together.{key}", item=item, chain=chain, below=made.rank, above=above, **fields)
            return ranked if again else self.words.sentences([matched, ranked])
        if made.kind == "sum" and again:
            return self.say("clues.together.sum", **fields)
        item = self._nodes(made.node.args[0].args[:1]) if made.kind == "item" else ""
        if item and (again or briefly):
            return matched if briefly else self.say("clues.together.again", item=item, things=self._nodes(things))
        return self.words.sentences([matched, self.say(f"clues.together.{made.kind}", item=item, **fields)])

    def _nodes(self, nodes: Sequence[Node]) -> str:
        if all(node.op == "int" for node in nodes):
            return self.values(sorted(node.number for node in nodes), "and")
        return shortened(self.words.listed(self.noun(n.number) if n.op == "cell" else self.formula(n) for n in nodes))

    def content(self, constraint: Constraint, *, whole: bool = False) -> str:
        """What a constraint says: the author's words, or else the formula or the part of it that matters."""
        if isinstance(constraint, Column):
            return self.formula(_column_node(constraint))
        if constraint.says or isinstance(constraint, Consequence):
            return self.formula(constraint.node)
        number = constraint.source.number
        clue, quote = clues_of(self.words.layout.rules)[number - 1], quoted(self.words, number)
        if whole or sum(other.source == constraint.source for other in self.layout.constraints) == 1:
            return quote
        part = self.formula(constraint.node)
        if clue.text or clue.expanded or len(quote) < _LONGEST_PART:
            return quote
        return self.say("clues.only-part", part=part)

    def says(
        self, constraint: Constraint, role: Role | None = None, *, whole: bool = False, again: bool = False
    ) -> str:
        if constraint.says:
            return says(self.words, constraint, role)
        if isinstance(constraint, TwoColumns):
            first, second = (
                self.say("clues.line.reading", source=self.place(c), formula=self.content(c))
                for c in constraint.columns
            )
            key = "added" if constraint.times > 0 else "taken"
            return self.say(
                f"clues.two-columns.{key}", first=first, second=second, formula=self.formula(constraint.node)
            )
        if pairing := self._pairing(constraint):
            return self.say("clues.pairing.says", **pairing)
        if isinstance(constraint, Consequence):
            return self.together(constraint, again=again)
        if isinstance(constraint, Ending):
            left, right = (self.formula(side, words=self.in_letters(constraint)) for side in constraint.sides)
            source = self.source(constraint)
            return self.say.counted("clues.ending", constraint.place + 1, source=source, left=left, right=right)
        return statement(self.words, self.source(constraint), self.content(constraint, whole=whole))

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
        domains = domains_of(self.state)
        if known := [cell for cell in self.model.real(cells) if len(domains[cell]) == 1]:
            story.say("clues.known", known=self.facts([self.fact("is", [cell], domains[cell]) for cell in known]))

    def premises(self, gone: int) -> str:
        """What it says of their cells that these candidates are dead."""
        units = ((cell, self.layout.unit_mask[cell]) for cell in self.layout.cells_of(gone))
        return self.described((cell, own & ~gone, own & gone) for cell, own in units)

    def deduce(self, story: Story, gone: int) -> None:
        """Concludes the step from the dead candidates that it relies on."""
        known, result, layout = self.premises(gone), self.outcome(story.step), self.layout
        placed, source = story.step.placements, self.state.placed & layout.candidates_in(mask_of(layout.cells_of(gone)))
        alike = len(layout.cells_of(gone)) == source.bit_count() == len(layout.values_of(placed | source)) == 1
        if self.logic_grid and alike and placed and not story.step.eliminations and not self.is_spoken(placed | source):
            others = tint(self.nouns(layout.cells_of(placed)), Role.PLACED)
            story.add(self.say.counted("clues.link.so-does", placed.bit_count(), known=known, others=others))
            return
        if known and self.say["common.pause"] not in known + result:
            story.say("clues.since", known=known, result=result)
            return
        if known:
            story.say("clues.known", known=known)
        self.conclude(story)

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
        result = self.words.result(0, 1 << candidate)
        if story.step.placements:
            story.say("clues.suppose.placed", result=result, placed=self.outcome(story.step))
        else:
            story.say("common.so", result=result)

    def conclude(self, story: Story, key: str = "common.so") -> None:
        story.say(key, result=self.outcome(story.step))

    def outcome(self, step: Step, but: int | None = None) -> str:
        """A clause that says what a step leaves or what it removes, cell by cell, whichever is shorter."""
        layout, after = self.layout, self.state.after(step.placements)
        changes = [(layout.cell_of[placed], 1 << placed, 0) for placed in members(step.placements)]
        for cell in layout.cells_of(step.eliminations & after.open):
            lost, kept = after.open_in(cell) & step.eliminations, after.open_in(cell) & ~step.eliminations
            # That one value is left needs a reason, which a single will give.
            changes.append((cell, 0 if kept.bit_count() == 1 else kept, lost))
        return self.described((each for each in changes if each[0] != but), tinted=True)

    def described(self, changes: Iterable[tuple[int, int, int]], *, tinted: bool = False) -> str:
        """For each cell, the candidates that it keeps or those that it loses, whichever is less to say."""
        alike: dict[tuple[str, tuple[int, ...], str], list[int]] = {}
        for cell, *masks in changes:
            kind, values = self._shortest(cell, *map(self.layout.values_of, masks))
            alike.setdefault((kind, tuple(values), self.label(values[0], cell)), []).append(cell)
        clauses = [
            tint(self.fact(kind, cells, values), (Role.PLACED if kind == "is" else Role.REMOVED) if tinted else None)
            for (kind, values, _), cells in alike.items()
        ]
        return (self.joined if tinted else self.facts)(clauses) if clauses else ""

    def _shortest(self, cell: int, kept: list[int], lost: list[int]) -> tuple[str, list[int]]:
        if len(kept) == 1:
            return "is", kept
        if self.is_named(cell) or len(kept) < 3 or len(lost) < 2:
            return ("only", kept) if 0 < len(kept) < len(lost) else ("not", lost)
        if lost[-1] < kept[0] or kept[-1] < lost[0]:
            return ("least", kept[:1]) if lost[-1] < kept[0] else ("most", kept[-1:])
        keeping = (
            len(kept) <= len(lost) or (len(runs_of(kept)) == 1 and len(lost) > 2) or len(runs_of(lost)) > _MOST_DENIED
        )
        return ("only", kept) if keeping else ("not", lost)

    def joined(self, clauses: Sequence[str]) -> str:
        say, (*most, last) = self.say, clauses
        nested = len(most) > 1 and any(say["common.comma"] in clause for clause in clauses)
        pause = say["clues.long-pause" if nested else "common.pause"]
        return (
            say("clues.long-clauses" if nested else "common.clauses", most=pause.join(most), last=last)
            if most
            else last
        )


def _column_node(column: Column) -> Node:
    """As it stands on paper, with no letter cancelled."""
    terms = column.sum.columns[column.place]
    left = [linear_node([term]) for term in terms if term[0] > 0]
    right = [linear_node([(-weight, cell)]) for weight, cell in terms if weight < 0]
    if column.carry_in not in column.idle:
        left.append(linear_node([(1, column.carry_in)]))
    if column.carry_out not in column.idle:
        right.append(linear_node([(10, column.carry_out)]))
    return Node("==", tuple(Node("+", tuple(side or [Node("int")])) for side in (left, right)))


def statement(words: Words, source: str, content: str) -> str:
    """The sentence "Clue 3 says ...". A quotation may bring its own full stop."""
    finished = content.rstrip('"\u201d').endswith((".", "!", "?", "\u3002"))
    sentence = words.say("clues.says-quote" if finished else "clues.says", source=source, content=content)
    return sentence[:1].upper() + sentence[1:]
