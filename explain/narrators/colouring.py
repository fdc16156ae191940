"""Colours go by letters, so that the words work without colour: A and B in one cluster, C and D in a second."""

from whydoku.explain.eureka import by_digit, conclusion
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.sight import ruled_out
from whydoku.explain.story import Story
from whydoku.grid.bits import members
from whydoku.techniques.colouring.patterns import Bridge, Cluster, Trap, Wrap, witnesses

_ROLES = {"A": Role.PATTERN, "B": Role.SECOND, "C": Role.THIRD, "D": Role.FIN}
_MOST_LINKS = 5  # more are folded


class _Painter:
    def __init__(self, story: Story, cluster: Cluster, *others: int) -> None:
        self.story, self.words, self.layout = story, story.words, story.state.layout
        self.colours: dict[str, int] = {}
        involved = cluster.first | cluster.second | story.step.eliminations | sum(others)
        self.one_digit = len(self.layout.values_of(involved)) == 1
        if self.one_digit:
            story.about(self.words.digits(involved))

    def letter(self, letter: str) -> str:
        return tint(self._shown(letter), _ROLES[letter])

    def _shown(self, letter: str) -> str:
        return self.words.letter("ABCD".index(letter))

    def names(self, candidates: int) -> str:
        """Where one digit is coloured, a candidate goes by its cell."""
        names = []
        for candidate in (1 << number for number in members(candidates)):
            role = next((_ROLES[letter] for letter, colour in self.colours.items() if colour & candidate), None)
            cell, digit = self.words.cells(candidate, role), self.words.digits(candidate, role)
            names.append(cell if self.one_digit else self.words.say("colouring.candidate", cell=cell, digit=digit))
        return self.words.listed(names)

    def paint(self, cluster: Cluster, letters: str) -> None:
        story, say = self.story, self.words.say
        for letter, colour in zip(letters, cluster[1:], strict=True):
            self.colours[letter] = colour
            story.legend[_ROLES[letter]] = f"colouring.legend.{self._shown(letter)}"
        written = (f"{self._shown(letter)}: {by_digit(self.layout, each)}" for letter, each in self.colours.items())
        story.notation = " / ".join(written) + conclusion(self.layout, story.step)
        first, second = map(self.letter, letters)
        key = "again" if len(self.colours) > 2 else "one-digit" if self.one_digit else "any-digit"
        story.say(f"colouring.start.{key}", digit=self.words.digits(cluster.first), first=first, second=second)
        painted = 0
        for link in cluster.links:
            self._colour_in((link.off | link.on) & ~painted)
            painted |= link.off | link.on
            story.link(link.off, link.on, strong=True)
            text = say(
                f"colouring.link.{'cell' if link.unit < self.layout.cell_count else 'house'}",
                place=self.words.unit(link.unit),
                digit=self.words.digits(link.off),
                other_digit=self.words.digits(link.on),
                cell=self.words.cells(link.off),
                other_cell=self.words.cells(link.on),
                colour=first if link.off & cluster.first else second,
                other_colour=second if link.off & cluster.first else first,
            )
            story.add(text, depth=1, detail=len(cluster.links) > _MOST_LINKS)
        story.say(
            f"colouring.either.{'one-digit' if self.one_digit else 'any-digit'}",
            first=first,
            second=second,
            firsts=self.names(cluster.first),
            seconds=self.names(cluster.second),
            digit=self.words.digits(cluster.first),
        )

    def _colour_in(self, candidates: int) -> None:
        for letter, colour in self.colours.items():
            self.story.mark(colour & candidates, _ROLES[letter])
            if self.one_digit:
                self.story.label(colour & candidates, self._shown(letter))

    def rules_out(self, letter: str, targets: int) -> None:
        clauses = []
        for one, seen in witnesses(self.layout, self.colours[letter], targets):
            self.story.link(one, seen, strong=False)
            groups = self.layout.sight_lines(one.bit_length() - 1, seen)
            lost = self.words.listed((ruled_out(self.words, one, group) for _, group in groups), "phrases")
            clauses.append(self.words.say("colouring.rules-out", one=self.names(one), seen=lost))
        text = self.words.say["common.semicolon"].join(clauses)
        self.story.add(self.words.say("colouring.if", colour=self.letter(letter), clauses=text), depth=1)

    def meeting(self, key: str, two: int, **letters: str) -> None:
        one = two & -two
        self.story.link(one, two ^ one, strong=False)
        place = self.words.unit(self.layout.shared_unit(two) or 0)
        tinted = {field: self.letter(letter) for field, letter in letters.items()}
        self.story.say(key, two=self.names(two), place=place, **tinted)


@narrator("colouring", Trap)
def trap(pattern: Trap, story: Story) -> None:
    painter = _Painter(story, pattern.cluster)
    painter.paint(pattern.cluster, "AB")
    for letter in "AB":
        painter.rules_out(letter, story.step.eliminations)
    story.say("common.either-way", result=story.result)


@narrator("colouring", Wrap)
def wrap(pattern: Wrap, story: Story) -> None:
    painter = _Painter(story, pattern.cluster, pattern.emptied)
    painter.paint(pattern.cluster, "AB")
    if pattern.clash:
        in_one_cell = len(story.state.layout.cells_of(pattern.clash)) == 1
        painter.meeting("colouring.twice-cell" if in_one_cell else "colouring.twice", pattern.clash, colour="A")
    else:
        story.legend[Role.THIRD] = "colouring.legend.emptied"
        story.mark(pattern.emptied, Role.THIRD)
        painter.rules_out("A", pattern.emptied)
        story.say("colouring.emptied", cell=story.words.unit(pattern.unit))
    story.say("colouring.false", colour=painter.letter("A"), result=story.result)


@narrator("colouring", Bridge)
def bridge(pattern: Bridge, story: Story) -> None:
    painter = _Painter(story, pattern.cluster)
    painter.paint(pattern.cluster, "AB")
    painter.paint(pattern.other, "CD")
    painter.meeting("colouring.not-both", sum(pattern.roots), colour="A", other="C")
    if pattern.clash:
        painter.meeting("colouring.not-both", pattern.clash, colour="A", other="D")
        story.say("colouring.one-is", colour=painter.letter("C"), other=painter.letter("D"))
        story.say("colouring.false", colour=painter.letter("A"), result=story.result)
        return
    story.say("colouring.opposites", colour=painter.letter("B"), other=painter.letter("D"))
    for letter in "BD":
        painter.rules_out(letter, story.step.eliminations)
    story.say("common.either-way", result=story.result)
