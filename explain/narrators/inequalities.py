from collections.abc import Sequence

from whydoku.explain.markup import Role
from whydoku.explain.narrate import narrator
from whydoku.explain.narrators.cages import blocked
from whydoku.explain.narrators.forcing import supposition
from whydoku.explain.rules import rule_names
from whydoku.explain.story import Story
from whydoku.explain.ways import cells_of, conclude, introduce, is_sign, rising
from whydoku.techniques.constraints.inequalities import Fork, Rising
from whydoku.techniques.constraints.ways import Fit, remaining
from whydoku.techniques.forcing.argument import Refutation

narrator("inequalities", Refutation)(supposition)
narrator("inequalities", Fit)(blocked)


@narrator("inequalities", Rising)
def chain(pattern: Rising, story: Story) -> None:
    words, layout, signs = story.words, story.state.layout, [sign.constraint for sign in pattern.signs]
    if len(signs) == 1:
        introduce(story, remaining(story.state, signs[0]))
    else:
        story.mark(pattern.within)
        key = "chain" if all(is_sign(words, sign) for sign in signs) else "along"
        rules = words.listed(rule_names(words, dict.fromkeys(sign.source for sign in signs)))
        story.say(f"inequalities.{key}", chain=rising(words, signs, Role.PATTERN), rules=rules)
    left = [
        layout.values_of(pattern.within & ~story.step.eliminations & layout.unit_mask[cell]) for cell in pattern.cells
    ]
    _passed_along(story, "least", pattern.cells, [values[0] for values in left], 1)
    _passed_along(story, "most", pattern.cells[::-1], [values[-1] for values in left[::-1]], -1)
    conclude(story)


def _passed_along(story: Story, key: str, cells: Sequence[int], limits: Sequence[int], direction: int) -> None:
    """Carries one bound along the cells, as far as the last that it removes something from."""
    words, layout = story.words, story.state.layout
    lost = [layout.values_of(story.step.eliminations & layout.unit_mask[cell]) for cell in cells]
    cut = [at for at, limit in enumerate(limits) if any((limit - digit) * direction > 0 for digit in lost[at])]
    clauses: list[str] = []
    for at in range(cut[0] - 1, cut[-1] + 1) if cut else ():
        skipped = bool(clauses) and abs(limits[at] - limits[at - 1]) > 1
        fields = {"cell": words.cell_number(cells[at], Role.PATTERN), "limit": words.value(limits[at])}
        clauses.append(words.say(f"inequalities.{key}{'-skipping' * skipped}", **fields))
    if clauses:
        story.say("inequalities.passed", first=clauses[0], rest=words.listed(clauses[1:]))


@narrator("inequalities", Fork)
def fork(pattern: Fork, story: Story) -> None:
    words, layout, arms = story.words, story.state.layout, sorted(pattern.arms)
    end = pattern.signs[0].high == pattern.middle
    house = next(house for house in layout.houses_of[arms[0]] if house.cell_mask >> arms[1] & 1)
    left, right = (layout.values_of(pattern.within & layout.unit_mask[arm]) for arm in arms)
    pairs = [(a, b) for a in left for b in right if a != b]
    limit = min(map(max, pairs)) if end else max(map(min, pairs))
    story.mark(pattern.within)
    story.outline(house.units[0])
    story.say(
        f"inequalities.fork.{'above' if end else 'below'}",
        cell=words.cell_number(pattern.middle, Role.PATTERN),
        arms=cells_of(words, arms, Role.PATTERN),
        house=words.house(house),
        shared=words.value(left[0] if end else left[-1]),
        limit=words.value(limit),
    )
    conclude(story)
