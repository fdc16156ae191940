"""Tells the steps that rest on arithmetic: bounds, remainders, factors and added equations."""

import re

from whydoku.explain.clues.phrases import Phrases, rule_text, spelled
from whydoku.explain.clues.support import tell_unsupported
from whydoku.explain.narrate import narrator
from whydoku.explain.rules import shortened
from whydoku.explain.story import Story
from whydoku.grid.bits import union
from whydoku.grid.clues.consequences import Consequence
from whydoku.grid.clues.expression import Node, evaluator, linear_node
from whydoku.techniques.clues.bounds import Bounds, Cut, Extreme, Needed, Rising
from whydoku.techniques.clues.combining import Combination
from whydoku.techniques.clues.model import Column, domains_of, model_of
from whydoku.techniques.clues.remainders import Factors, Remainder

_FEW_TERMS = 4


def _worked(side: Node, extreme: Extreme, words: bool) -> str:
    """ "1 + 2 + 3 = 6". A long sum goes without its zeros."""
    if side.op == "+" and len(side.args) > _FEW_TERMS and extreme.values:
        side = Node("+", tuple(term for term in side.args if evaluator(term)(extreme.values)) or side.args[:1])
    working = spelled(side, lambda cell: str(extreme.values[cell]), words=words) if extreme.values else ""
    working = re.sub(r"(?<=\d)\*(?=[\d(])", " * ", working)
    return f"{shortened(working)} = {extreme.total}" if working not in ("", str(extreme.total)) else str(extreme.total)


@narrator("clues", Bounds)
def bounds(pattern: Bounds, story: Story) -> None:
    phrases, constraint = Phrases(story.words, story.state), pattern.constraint
    sides = (pattern.lesser, pattern.greater)
    if pattern.is_leading_carry:
        _leading_carry(story, phrases, pattern)
        return
    phrases.present(story, constraint)
    if not isinstance(constraint, Column) and _terms(sides) != _terms(constraint.node.args):
        op = constraint.node.op.replace(">", "<")
        story.say("clues.bounds.arranged", formula=phrases.formula(Node(op, sides)))
    phrases.recall(story, constraint.cells)
    cuts = [[cut for cut in pattern.cuts if cut.in_lesser == in_lesser] for in_lesser in (False, True)]
    apart = all(cuts) and not story.step.placements
    for own in filter(None, cuts):
        _tell_cuts(story, phrases, pattern, own)
        if apart and (lost := union(phrases.model.candidates(cut.cell, cut.values) for cut in own)):
            story.say("common.so", result=phrases.outcome(story.step._replace(eliminations=lost)))
    if not apart:
        phrases.conclude(story)


@narrator("clues", Rising)
def rising(pattern: Rising, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    story.add(phrases.says(pattern.links[0].constraint, whole=True))
    phrases.deduce(story, pattern.relied_on(story.state))


@narrator("clues", Needed)
def needed(pattern: Needed, story: Story) -> None:
    phrases, crossed, layout = Phrases(story.words, story.state), pattern.bounds, story.state.layout
    holders, value = layout.cells_of(pattern.holders), story.words.digits(pattern.holders)
    phrases.present(story, crossed.constraint)
    phrases.recall(story, crossed.constraint.cells)
    story.mark(pattern.holders)
    story.say(
        "clues.needed.without",
        cells=story.words.listed(map(phrases.noun, holders), "or"),
        value=value,
        lesser=phrases.formula(crossed.lesser),
        least=_worked(crossed.lesser, crossed.least, False),
        greater=phrases.formula(crossed.greater),
        most=_worked(crossed.greater, crossed.most, False),
    )
    story.say("clues.needed.taken", value=value, result=story.result)


def _leading_carry(story: Story, phrases: Phrases, pattern: Bounds) -> None:
    cell, most = pattern.lesser.number, pattern.most.total
    before = phrases.source_of(pattern.greater.number)
    fields = {"cell": phrases.name(cell), "place": phrases.source(pattern.constraint), "before": phrases.place(before)}
    story.say("clues.bounds.leading", most=most, limit=10 * (most + 1), **fields)
    if story.step.placements and most:
        story.say("clues.bounds.leading-least", least=pattern.least.total, **fields)
    phrases.conclude(story)


def _tell_cuts(story: Story, phrases: Phrases, pattern: Bounds, cuts: list[Cut]) -> None:
    """The cuts of one side. Where cells take different values in a working, that is because they must differ."""
    domains, in_lesser = domains_of(story.state), cuts[0].in_lesser
    side, other = (pattern.lesser, pattern.greater)[:: 1 if in_lesser else -1]
    limit, end = (pattern.most, "most") if in_lesser else (pattern.least, "least")
    words = not pattern.constraint.linear and phrases.in_letters(pattern.constraint)
    alike: dict[tuple[int, int], list[Cut]] = {}
    for cut in cuts:
        alike.setdefault((cut.values[0 if in_lesser else -1], cut.reached.total), []).append(cut)
    if any(len(domains[cell]) > 1 for cell in other.cells()) or other.op == "+":
        story.mark(_ends(story, limit))
        key = f"clues.bounds.{'different' if limit.groups else 'at'}-{end}"
        story.say(key, side=phrases.formula(other, words=words), total=_worked(other, limit, words))
    for at, same in enumerate(alike.values() if side.op != "cell" else ()):
        first = same[0]
        story.say(
            "clues.bounds.too-much" if in_lesser else "clues.bounds.too-little",
            cell=story.words.listed((phrases.name(cut.cell) for cut in same), "or"),
            value=first.values[0 if first.top else -1],
            side=phrases.say["clues.bounds.it"] if at else phrases.formula(side, words=words),
            total=_worked(side, first.reached, words),
        )


def _terms(sides: tuple[Node, ...]) -> list[list[str]]:
    """What the sides are made of, whatever the order."""
    return sorted(sorted(spelled(side, "v{}".format).split()) for side in sides)


def _ends(story: Story, extreme: Extreme) -> int:
    """The candidates that give an extreme. In a group they may be shared out in any way, so all are marked."""
    model, marked = model_of(story.state.layout), 0
    for cell in model.real(extreme.values):
        group = next((group for group in extreme.groups if cell in group), ())
        marked |= model.candidates(cell, [extreme.values[each] for each in (cell, *group)])
    return marked & story.state.open


@narrator("clues", Remainder)
def remainder(pattern: Remainder, story: Story) -> None:
    phrases, constraint, cell = Phrases(story.words, story.state), pattern.constraint, pattern.cell
    assert constraint.linear is not None
    weights, constant, _ = constraint.linear
    sign = 1 if weights[cell] > 0 else -1
    idle = constraint.idle if isinstance(constraint, Column) else ()
    rest = [(-sign * weight, other) for other, weight in weights.items() if other not in (cell, *idle)]
    phrases.present(story, constraint)
    phrases.recall(story, constraint.cells)
    if pattern.modulus == 2:
        key = "odd" if pattern.remainder else "even"
    else:
        key = "leaves" if pattern.remainder else "multiple"
    story.say(
        f"clues.remainder.{key}",
        term=phrases.formula(linear_node([(abs(weights[cell]), cell)])),
        rest=phrases.formula(linear_node([*rest, (-sign * constant, None)])),
        modulus=pattern.modulus,
        remainder=pattern.remainder,
    )
    phrases.conclude(story)


@narrator("clues", Factors)
def factors(pattern: Factors, story: Story) -> None:
    phrases = Phrases(story.words, story.state)
    phrases.present(story, pattern.constraint)
    phrases.recall(story, pattern.constraint.cells)
    cells = story.state.layout.cells_of(pattern.removed)
    story.add(story.words.say.counted("clues.factors", len(cells), cells=phrases.names(cells), total=pattern.total))
    phrases.conclude(story)


@narrator("clues", Combination)
def combination(pattern: Combination, story: Story) -> None:
    phrases, say = Phrases(story.words, story.state), story.words.say
    told = set()
    for made in (each for _, each in pattern.multiples if isinstance(each, Consequence)):
        story.add(phrases.says(made, again=made.parts in told))
        told.add(made.parts)
    story.say("clues.combine.look")
    for at, (times, constraint) in enumerate(pattern.multiples):
        key = f"clues.combine.{'take' if times < 0 else 'add' if at else 'start'}"
        content = (
            rule_text(story.words, constraint.source.number) if phrases.logic_grid else phrases.content(constraint)
        )
        source = say["clues.together.above"] if isinstance(constraint, Consequence) else phrases.source(constraint)
        story.add(say.counted(key, abs(times), source=source, content=content), depth=1)
    mentioned = dict.fromkeys(cell for _, constraint in pattern.multiples for cell in constraint.cells)
    cancelled = [cell for cell in mentioned if cell not in pattern.result.cells]
    formula = phrases.formula(pattern.result.node)
    story.add(say.counted("clues.combine.left", len(cancelled), cells=phrases.names(cancelled), formula=formula))
    tell_unsupported(story, phrases, pattern.result, pattern.removed)
    phrases.conclude(story)
