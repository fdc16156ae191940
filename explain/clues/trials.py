"""Tells singles and suppositions in a clue puzzle, as facts in its own terms with the clue that gives each."""

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.clues.words import ClueWords
from whydoku.explain.markup import Role, clean, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.forcing import supposition
from whydoku.explain.story import Story
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, members
from whydoku.grid.clues.consequences import Consequence
from whydoku.grid.clues.intervals import is_plain
from whydoku.grid.clues.separable import separable
from whydoku.grid.constraints import Constraint
from whydoku.techniques.clues.supposing import Trials
from whydoku.techniques.constraints.supposition import narrowings
from whydoku.techniques.forcing.argument import Inference, Narrowing, Refutation
from whydoku.techniques.singles import Single

_LONGEST_READING = 36  # characters
_MOST_STANDING = 4  # variables whose last values are recalled at a dead end


@narrator("clues", Single)
def single(pattern: Single, story: Story) -> None:
    words, placed = story.words, story.step.placements
    story.outline(pattern.unit)
    story.add(_last(words, pattern.unit, placed, Role.PLACED))


def _last(words: Words, unit: int, placed: int, role: Role | None = None) -> str:
    """Why the last candidate of a unit holds. Where the author has a sentence for the fact, it ends with that."""
    assert isinstance(words, ClueWords)
    house, [cell] = words.layout.unit_house[unit], words.layout.cells_of(placed)
    kind = "value" if house is None else "thing" if house.kind == "category" else "variable"
    return words.say(
        f"clues.single.{'spoken-' * (words.is_spoken(cell) and kind != 'variable')}{kind}",
        fact=tint(words.placement(placed), role),
        cell=words.cells(placed, role),
        value=words.digits(placed, role),
        house=house and (clean(words.categories[house.number - 1].name) if kind == "thing" else words.house(house)),
    )


@narrator("clues", Trials)
def trials(pattern: Trials, story: Story) -> None:
    if story.state.layout.size:
        supposition(pattern.refutations[0], story)
        return
    phrases, first = Phrases(story.words, story.state), pattern.refutations[0]
    story.legend |= {Role.PATTERN: "clues.suppose.legend"}
    cited = (line.constraint for each in pattern.refutations for line in narrowings(each))
    for told in dict.fromkeys(phrases.together(each, briefly=True) for each in cited if isinstance(each, Consequence)):
        story.add(told)
    if len(pattern.refutations) > 1:
        cell = story.state.layout.cell_of[first.candidate]
        story.title = phrases.say["clues.split.name"]
        story.say("clues.split.start", fact=phrases.fact("only", [cell], story.state.values(cell)))
    for each in pattern.refutations:
        story.mark(1 << each.candidate, Role.REMOVED)
        teller = _Teller(story, phrases, drawn=len(pattern.refutations) == 1)
        teller.refute(each, int(len(pattern.refutations) > 1), 0)
    phrases.conclude(story)


class _Teller:
    def __init__(self, story: Story, phrases: Phrases, *, drawn: bool) -> None:
        self.story, self.phrases, self.say, self.layout = story, phrases, phrases.say, story.state.layout
        self.drawn = drawn
        self._run: tuple[int, str, list[str]] = (0, "", [])  # the last beat that only gave results, with their source

    def refute(self, pattern: Refutation, depth: int, stated: int) -> None:
        """`stated` are the candidates that have been said to hold."""
        stated |= 1 << pattern.candidate
        claim = self.story.words.placement(1 << pattern.candidate)
        self.story.add(self.say("clues.suppose.start", claim=tint(claim, Role.STRONG)), depth=depth)
        for line in pattern.lines:
            if isinstance(line, Refutation):
                self.refute(line, depth + 1, stated)
                text = self.say("common.so", result=self.story.words.result(0, 1 << line.candidate))
            elif isinstance(line, Narrowing):
                text, forced = self._narrowing(line, stated)
                stated |= forced
            elif line.candidate is None or not stated >> line.candidate & 1:
                text = self._inference(line)
                stated |= 0 if line.candidate is None else 1 << line.candidate
            else:
                continue
            self.story.add(text, depth=depth + 1)
        if self.drawn and not depth:
            self.story.mark(stated & ~(1 << pattern.candidate))

    def _inference(self, line: Inference) -> str:
        words, in_house = self.story.words, self.layout.unit_house[line.unit] is not None
        if line.candidate is None:
            if not in_house:
                return self.say("clues.line.no-value", cell=words.unit(line.unit))
            value = words.digits(self.layout.unit_mask[line.unit] & -self.layout.unit_mask[line.unit])
            return self.say("clues.line.no-taker", house=words.unit(line.unit), value=value)
        return _last(words, line.unit, 1 << line.candidate)

    def _narrowing(self, line: Narrowing, stated: int) -> tuple[str, int]:
        """Also gives the candidates that it is said to force."""
        phrases, layout, constraint = self.phrases, self.layout, line.constraint
        # Of a cell that holds a value, the proof may keep others in view that make no difference.
        held = mask_of(by for gone, by in line.blocks if gone != by and layout.cell_of[gone] == layout.cell_of[by])
        left = line.within & ~(layout.candidates_in(mask_of(layout.cells_of(held))) & ~held)
        taken = mask_of(
            by for gone, by in line.blocks if gone != by and not held & layout.unit_mask[layout.cell_of[gone]]
        )
        values = {cell: layout.values_of(left & layout.unit_mask[cell]) for cell in constraint.cells}
        known = {cell: own[0] for cell, own in values.items() if len(own) == 1}
        source = phrases.source(constraint)
        arithmetic = not phrases.logic_grid and all(map(is_plain, constraint.node.args)) and not constraint.order
        bare = not any(side.args for side in constraint.node.args)  # its reading would only repeat the result
        if arithmetic and not bare and len(reading := phrases.formula(constraint.node, known)) <= _LONGEST_READING:
            source = self.say("clues.line.reading", source=source, formula=reading)
        forced = 0
        if line.removed:
            changes = {cell: line.removed & layout.unit_mask[cell] for cell in layout.cells_of(line.removed)}
            standing = {cell: left & layout.unit_mask[cell] or self.story.state.open_in(cell) for cell in changes}
            kept = {cell: standing[cell] & ~lost for cell, lost in changes.items()}
            kept = {cell: own & ~layout.ruled_out(stated) or own for cell, own in kept.items()}
            forced = sum(own for own in kept.values() if own.bit_count() == 1)
            result = phrases.described((cell, kept[cell], lost) for cell, lost in changes.items())
            key, fields = "gives", {"result": result}
        elif 0 < len(unknown := [cell for cell in values if cell not in known]) <= _MOST_STANDING and arithmetic:
            own = ((cell, left & layout.unit_mask[cell], layout.unit_mask[cell] & ~left) for cell in unknown)
            key, fields = "fails-with", {"standing": phrases.described(each for each in own if each[2])}
            key = key if fields["standing"] else "fails"
        else:
            key, fields = "fails", {}
        if key == "fails":
            source = self._miscounted(constraint, values, source)
        if not taken and key == "gives":
            return self._run_on(source, fields["result"]), forced
        if not taken or key == "fails-with":
            return self.say(f"clues.line.{key}", source=source, **fields), forced
        takers = phrases.facts([self._taken(candidate) for candidate in members(taken)])
        return self.say(f"clues.line.taken-{key}", taken=takers, source=source, **fields), forced

    def _run_on(self, source: str, result: str) -> str:
        """What the parts of one clue give in a row is one sentence."""
        beats, (count, last, results) = self.story.beats, self._run
        if (count, last) == (len(beats), source):
            beats.pop()
        else:
            results = []
        self._run = (len(beats) + 1, source, [*results, result])
        return self.say("clues.line.gives", source=source, result=self.phrases.facts([*results, result]))

    def _miscounted(self, constraint: Constraint, values: dict[int, list[int]], source: str) -> str:
        """For a count that is out of bounds: how far it gets."""
        form, target = separable(self.layout, constraint), constraint.node.args[-1]
        if form and form.exact and target.op == "int" and all(values.values()):
            amounts = [[form.adds[cell][value] for value in own] for cell, own in values.items()]
            least, most = (target.number + form.constant + sum(map(end, amounts)) for end in (min, max))
            if least > target.number or most < target.number:
                key, count = ("at-most", most) if most < target.number else ("at-least", least)
                return self.say(f"clues.line.{key}", source=source, count=count)
        return source

    def _taken(self, candidate: int) -> str:
        words = self.story.words
        return self.say("clues.line.has", cell=words.cells(1 << candidate), value=words.digits(1 << candidate))
