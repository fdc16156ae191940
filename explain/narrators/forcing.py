"""Tells a forcing argument: what it is and how large, then a line for each inference, indented by supposition."""

from collections.abc import Sequence
from string import ascii_uppercase

from whydoku.explain import eureka
from whydoku.explain.markup import Role, plain, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story
from whydoku.grid.bits import mask_of, members
from whydoku.techniques.forcing.argument import Blocks, Case, Inference, Narrowing, Refutation, Split

_LONGEST_UNFOLDED = 12  # inferences
_IN_A_RUN = 6  # placements between the spaces at which a line of notation may break
_CASE_ROLES = (Role.PATTERN, Role.SECOND, Role.THIRD)


@narrator("forcing", Refutation)
def refutation(pattern: Refutation, story: Story) -> None:
    teller = Teller(story, pattern.size)
    supposed = teller.named(pattern.candidate, Role.REMOVED)
    story.mark(1 << pattern.candidate, Role.REMOVED)
    story.legend |= {Role.PATTERN: "forcing.legend.forced", Role.FIN: "forcing.legend.emptied"}
    if story.step.technique == "nishio":
        story.about(supposed["digit"])
        story.say("forcing.opening.nishio", **supposed)
    elif pattern.lemmas:
        story.legend[Role.SECOND] = "forcing.legend.refuted"
        story.add(
            story.words.say.counted(
                "forcing.opening.nested", _lemma_count(pattern), size=pattern.size, depth=pattern.depth
            )
        )
        _outline(pattern, teller)
    else:
        story.add(story.words.say.counted("forcing.opening.net", pattern.size))
    teller.refute(pattern)
    if story.state.layout.size:
        written = implications(story, pattern.candidate, pattern.lines)
        story.notation = written + eureka.conclusion(story.state.layout, story.step)


def _outline(pattern: Refutation, teller: "Teller") -> None:
    """What the trials inside a long net show, and where it ends. It stays in view when the rest is folded."""
    words, last = teller.words, pattern.lines[-1]
    if teller.folded and isinstance(last, Inference):
        lemmas = words.listed(
            words.say("forcing.outline.lemma", name=_letters(number), **teller.named(lemma.candidate, Role.SECOND))
            for number, lemma in enumerate(pattern.lemmas, 1)
        )
        supposed = teller.named(pattern.candidate, Role.REMOVED)
        teller.story.say("forcing.outline.whole", lemmas=lemmas, outcome=teller.emptied(last), **supposed)


def implications(story: Story, supposed: int, lines: Sequence[Inference | Narrowing | Refutation]) -> str:
    """A net as the forums write one: r1c2=3 -> r4c5=6,r4c1<>2 -> no 9 in b6. What is false takes a trial of its own."""
    layout, found, ending = story.state.layout, [], []

    def stated(candidate: int, sign: str) -> str:
        return f"{eureka.cells(layout, 1 << candidate)}{sign}{layout.symbol(layout.value_of[candidate])}"

    for line in lines:
        if isinstance(line, Refutation):
            found.append(stated(line.candidate, "<>"))
        elif isinstance(line, Inference) and line.candidate is not None:
            found.append(stated(line.candidate, "="))
        elif isinstance(line, Inference) and line.unit < layout.cell_count:
            ending.append(story.words.say("forcing.written.empty", cell=layout.cell_names[line.unit]))
        elif isinstance(line, Inference):
            digit, house = layout.symbol(layout.unit_value(line.unit)), eureka.houses(layout, [line.unit])
            ending.append(story.words.say("forcing.written.no-place", digit=digit, house=house))
    runs = [",".join(found[at : at + _IN_A_RUN]) for at in range(0, len(found), _IN_A_RUN)]
    return " -> ".join(filter(None, [stated(supposed, "="), ", ".join(runs), *ending]))


def _branch(case: Case, story: Story) -> str:
    """One case of a forcing chain, in Eureka notation."""
    if not story.step.technique.endswith("chain"):
        return implications(story, case.candidate, case.lines)
    nodes = [case.candidate, *(each for line in case.lines for each in (line.blocks[0][0], line.candidate or 0))]
    return eureka.joined([eureka.term(story.state.layout, 1 << node) for node in nodes], strong_first=False)


def supposition(pattern: Refutation, story: Story) -> None:
    """One that runs through constraints, for the families that have them."""
    story.mark(1 << pattern.candidate, Role.REMOVED)
    story.legend |= {
        Role.PATTERN: "forcing.legend.forced",
        Role.FIN: "forcing.legend.emptied",
        Role.SECOND: "forcing.legend.refuted",
    }
    Teller(story, pattern.size).refute(pattern)


@narrator("forcing", Split)
def split(pattern: Split, story: Story) -> None:
    words, teller = story.words, Teller(story, pattern.size)
    starts = mask_of(case.candidate for case in pattern.cases)
    story.legend |= {role: f"forcing.legend.case-{number}" for number, role in enumerate(_CASE_ROLES, 1)}
    story.legend[Role.FIN] = "forcing.legend.cases"
    story.outline(pattern.unit)
    story.mark(starts, Role.FIN)
    if story.state.layout.unit_house[pattern.unit]:
        cells = words.cells(starts, Role.FIN, "or")
        story.say("forcing.split.house", house=words.unit(pattern.unit), digit=words.digits(starts), cells=cells)
    else:
        story.say("forcing.split.cell", cell=words.cells(starts), digits=words.digits(starts, Role.FIN, "or"))
    story.say("forcing.split.size", size=pattern.size)
    if story.state.layout.size:
        written = eureka.CASES.join(_branch(case, story) for case in pattern.cases)
        story.notation = written + eureka.conclusion(story.state.layout, story.step)
    for index, case in enumerate(pattern.cases):
        role = _CASE_ROLES[min(index, len(_CASE_ROLES) - 1)]
        teller.add(words.say("forcing.split.case", **teller.named(case.candidate, Role.FIN)), 1)
        for line in case.lines:
            teller.infer(line, 2, role)
        teller.conclude(case.blocks)
    story.say("forcing.split.every-case" if len(pattern.cases) > 2 else "common.either-way", result=story.result)


class Teller:
    """Only what follows directly from the first supposition is drawn, and arrows only in a short argument."""

    def __init__(self, story: Story, size: int) -> None:
        self.story = story
        self.words = story.words
        self.say = story.words.say
        self.layout = story.state.layout
        self.folded = size > _LONGEST_UNFOLDED
        self._names: dict[int, str] = {}  # of the lemmas, by the candidate that each refutes
        self._just_said: list[str] = []  # what a constraint has changed in the line before
        self._cited: set[object] = set()  # the constraints that have been named in full
        self._stated = 0  # candidates that a constraint has just been said to force

    def named(self, candidate: int, role: Role | None = None) -> dict[str, str]:
        layout, words = self.layout, self.words
        return {
            "cell": words.cell_number(layout.cell_of[candidate], role),
            "digit": words.value(layout.value_of[candidate], role),
        }

    def add(self, text: str, depth: int) -> None:
        self.story.add(text, depth=depth, detail=self.folded)
        self._just_said = []

    def refute(self, pattern: Refutation) -> None:
        self.story.say("forcing.suppose", **self.named(pattern.candidate, Role.REMOVED))
        self._lines(pattern, 1, "")
        story, last = self.story, pattern.lines[-1]
        result = self.words.result(0, 1 << pattern.candidate) if story.step.placements else story.result
        if isinstance(last, Inference) and self.folded:
            story.say("forcing.impossible", outcome=self.emptied(last), result=result)
        else:
            story.say("clues.suppose.end", result=result)
        if story.step.placements:
            story.say("clues.suppose.leaves", result=story.result)

    def narrow(self, line: Narrowing, depth: int, drawn: bool) -> None:
        from whydoku.explain.ways import short_name

        words, layout, own = self.words, self.layout, self.layout.candidates_in(mask_of(line.constraint.cells))
        # Once a cell is said to hold a digit, why it lost the others is beside the point.
        held = mask_of(
            by for blocked, by in line.blocks if blocked != by and layout.cell_of[blocked] == layout.cell_of[by]
        )
        spoken = layout.candidates_in(mask_of(layout.cells_of(held)))
        blocks = tuple((blocked, by) for blocked, by in line.blocks if held >> by & 1 or not spoken >> blocked & 1)
        left = line.within & ~layout.ruled_out(held)
        # The name of a dot or a whisper says which cell it comes from.
        recalled = 0 if line.removed and line.constraint.says and len(line.constraint.cells) == 2 else held
        reasons = self._house_reasons(tuple(each for each in blocks if recalled >> each[1] & 1), with_removed=False)
        reasons += self._sights(tuple((blocked, by) for blocked, by in blocks if blocked != by and not held >> by & 1))
        changes = self._changes(left, mask_of(blocked for blocked, by in blocks if blocked == by))
        reasons += [each for each in changes if not line.removed or each not in self._just_said]
        rule = short_name(words, line.constraint, self.story.state, again=line.constraint in self._cited)
        self._cited.add(line.constraint)
        said: list[str] = []
        if drawn:
            self.story.mark(line.removed or line.within, Role.SECOND if line.removed else Role.FIN)
        if not line.removed:
            outcome = self.say("forcing.narrowing.unmet", rule=rule)
        elif line.removed & ~own:
            holders = dict.fromkeys(
                line.within & layout.conflicts[candidate] for candidate in members(line.removed & ~own)
            )
            places = (
                self.say("cages.in", digits=words.digits(some), cell=words.cells(some, join="or")) for some in holders
            )
            outcome = self.say(
                "forcing.narrowing.claims",
                rule=rule,
                held=words.listed(places),
                result=plain(words.result(0, line.removed)),
            )
        else:
            said = self._changes(left & ~line.removed, line.removed)
            result = words.clauses(said)
            outcome = self.say(f"forcing.narrowing.{'by' if reasons else 'plainly'}", rule=rule, result=result)
        now = [self.say("forcing.narrowing.now", reasons=words.clauses(reasons))] if reasons else []
        self.add(words.sentences([*now, outcome]), depth)
        self._just_said = said

    def _sights(self, blocks: Blocks) -> list[str]:
        """Digits that the same cells see share a clause."""
        words, alike = self.words, dict[tuple[int, ...], list[str]]()
        for blocker, blocked in _by_blocker(blocks).items():
            seen = self.say("forcing.digit-in", **self.named(blocker))
            alike.setdefault(tuple(self.layout.cells_of(blocked)), []).append(seen)
        return [
            self.say.counted(
                "forcing.narrowing.sees",
                len(cells),
                cells=words.listed(map(words.cell_number, cells)),
                digits=words.listed(seen),
            )
            for cells, seen in alike.items()
        ]

    def _changes(self, left: int, lost: int) -> list[str]:
        """For the cells that have lost something: that, or what they have left if that is less to say."""
        words, alike = self.words, dict[tuple[str, str], int]()
        for own in (self.layout.unit_mask[cell] for cell in self.layout.cells_of(lost)):
            kept, gone = left & own, lost & own
            kind = "not" if not 0 < kept.bit_count() <= gone.bit_count() else "only" if kept & (kept - 1) else "is"
            key = kind, words.digits(gone if kind == "not" else kept, join="or")
            alike[key] = alike.get(key, 0) | own
            self._stated |= kept if kind == "is" else 0
        return [
            self.say.counted(
                f"clues.outcome.{kind}", len(self.layout.cells_of(own)), cells=words.cells(own), values=values
            )
            for (kind, values), own in alike.items()
        ]

    def infer(self, line: Inference, depth: int, role: Role | None) -> None:
        """With no role, the inference is not drawn."""
        story, house = self.story, self.layout.unit_house[line.unit]
        if role and not self.folded:
            for blocked, blocker in line.blocks:
                if blocked != blocker:
                    story.link(1 << blocker, 1 << blocked, strong=False)
            if line.candidate is not None and line.blocks:
                story.link(mask_of(blocked for blocked, _ in line.blocks), 1 << line.candidate, strong=True)
        if line.candidate is None:
            if role:
                story.outline(line.unit)
                story.mark(mask_of(blocked for blocked, _ in line.blocks), Role.FIN)
            claim = self.say("forcing.now", outcome=self.emptied(line))
        else:
            if role:
                story.mark(1 << line.candidate, role)
            if self._stated >> line.candidate & 1:
                return
            key = "forcing.last-place" if house else "forcing.last-candidate"
            claim = self.say(key, house=self.words.unit(line.unit), **self.named(line.candidate, role))
        reasons = self._house_reasons(line.blocks) if house else self._cell_reasons(line.blocks)
        key = "forcing.because" if reasons else "forcing.plainly"
        self.add(self.say(key, claim=claim, reasons=self.words.clauses(reasons)), depth)

    def conclude(self, blocks: Blocks) -> None:
        for blocker, blocked in _by_blocker(blocks).items():
            if not self.folded:
                self.story.link(1 << blocker, blocked, strong=False)
            own = self.layout.unit_mask[self.layout.cell_of[blocker]]
            key = "forcing.split.blocks" if blocked & ~own else "common.so"
            self.add(self.say(key, result=self.words.result(0, blocked), **self.named(blocker)), 2)

    def _lines(self, pattern: Refutation, depth: int, within: str) -> None:
        number = 0
        for line in pattern.lines:
            if isinstance(line, Inference):
                self.infer(line, depth, Role.PATTERN if depth == 1 else None)
                continue
            if isinstance(line, Narrowing):
                self.narrow(line, depth, depth == 1)
                continue
            number += 1
            name = _letters(number) if depth == 1 else f"{within}{'' if depth == 2 else '.'}{number}"
            role = Role.SECOND if depth == 1 else None
            if role:
                self.story.mark(1 << line.candidate, role)
            self.add(self.say("forcing.lemma", name=tint(name, Role.STRONG), **self.named(line.candidate, role)), depth)
            stated = self._stated
            self._lines(line, depth + 1, name)
            self._names[line.candidate], self._stated = name, stated

    def emptied(self, line: Inference) -> str:
        place = self.words.unit(line.unit)
        if self.layout.unit_house[line.unit] is None:
            return self.say("forcing.no-candidate", cell=place)
        return self.say("forcing.no-place", house=place, digit=self.words.value(self.layout.unit_value(line.unit)))

    def _cell_reasons(self, blocks: Blocks) -> list[str]:
        seen = [self.say("forcing.digit-in", **self.named(by)) for blocked, by in blocks if blocked != by]
        reasons = [self.say("forcing.it-sees", digits=self.words.listed(seen))] if seen else []
        return reasons + self._removed(blocks, "digit")

    def _house_reasons(self, blocks: Blocks, with_removed: bool = True) -> list[str]:
        reasons = []
        for blocker, blocked in _by_blocker(tuple(block for block in blocks if block[0] != block[1])).items():
            if blocked & self.layout.unit_mask[self.layout.cell_of[blocker]]:
                reasons.append(self.say("forcing.holds", **self.named(blocker)))
            else:
                cells = self.words.cells(blocked)
                reasons.append(
                    self.say.counted("forcing.sees", blocked.bit_count(), cells=cells, **self.named(blocker))
                )
        return reasons + (self._removed(blocks, "cell") if with_removed else [])

    def _removed(self, blocks: Blocks, part: str) -> list[str]:
        """The candidates that earlier lines have removed: a lemma by its name, and what constraints did by itself."""
        gone = [blocked for blocked, blocker in blocks if blocked == blocker]
        lemmas = [
            self.say("forcing.refuted", name=self._names[c], what=self.named(c)[part]) for c in gone if c in self._names
        ]
        narrowed = mask_of(candidate for candidate in gone if candidate not in self._names)
        return [*lemmas, plain(self.words.result(0, narrowed))] if narrowed else lemmas


def _by_blocker(blocks: Blocks) -> dict[int, int]:
    grouped: dict[int, int] = {}
    for blocked, blocker in blocks:
        grouped[blocker] = grouped.get(blocker, 0) | 1 << blocked
    return grouped


def _lemma_count(pattern: Refutation) -> int:
    return sum(1 + _lemma_count(lemma) for lemma in pattern.lemmas)


def _letters(number: int) -> str:
    """A, B, ... Z, AA, AB, ..."""
    more, last = divmod(number - 1, len(ascii_uppercase))
    return (_letters(more) if more else "") + ascii_uppercase[last]
