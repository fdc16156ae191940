"""Tells how the prime factors of a product are shared out among numbers whose sum is known."""

from collections.abc import Iterator

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role, tint
from whydoku.explain.narrate import narrator
from whydoku.explain.story import Story, Table
from whydoku.grid.tables import Row
from whydoku.techniques.clues.sharing import Numbers, SharedFactors, Sharing, exponents_of


@narrator("clues", SharedFactors)
def shared_factors(pattern: SharedFactors, story: Story) -> None:
    phrases, numbers = Phrases(story.words, story.state), pattern.sharing.numbers
    story.title = phrases.say["clues.shares.name"]
    for constraint in (pattern.sum, pattern.product):
        story.add(phrases.says(constraint))
    known = [cell for cell in dict.fromkeys(pattern.sum.cells + pattern.product.cells) if cell not in pattern.cells]
    phrases.recall(story, known)
    cells = phrases.nouns(pattern.cells)
    story.say("clues.shares.start", cells=cells, total=numbers.total, product=_factorised(numbers.product))
    story.say("clues.shares.means")
    _tell(story, phrases, pattern.sharing, [], 0)
    headings = [phrases.say[f"clues.shares.heading.{key}"] for key in ("taken", "sum", "product", "square", "last")]
    story.add(phrases.say["clues.shares.last-two"], table=Table(headings, [*_rows(phrases, pattern.sharing)]))
    sets = (phrases.words.listed(map(str, values)) for values in pattern.sharing.sets)
    story.say("clues.shares.result", cells=cells, sets=tint(phrases.say["clues.shares.or"].join(sets), Role.PLACED))


def _factorised(number: int) -> str:
    """ "360 = 2^3 * 3^2 * 5"."""
    factors, rest = [], number
    for prime, exponent in exponents_of(number).items():
        factors.append(f"{prime}^{exponent}" if exponent > 1 else str(prime))
        rest //= prime**exponent
    written = " * ".join([*factors, str(rest)] if rest > 1 else factors)
    return str(number) if written in ("", str(number)) else f"{number} = {written}"


def _tell(story: Story, phrases: Phrases, sharing: Sharing, lead: list[str], depth: int) -> None:
    say, (numbers, prime, divisor, span, cases) = phrases.say, sharing
    told = [*lead, _limits(phrases, sharing)]
    if span and divisor > 1:
        exponent, holders = exponents_of(numbers.product)[prime], numbers.holders(prime)
        kind = (
            "prime"
            if divisor == prime
            else "all"
            if divisor == prime ** -(-exponent // numbers.size)
            else "all-but-one"
        )
        fields = {"prime": prime, "exponent": exponent, "holders": holders, "total": numbers.total}
        told.append(say(f"clues.shares.{kind}", divisor=divisor, **fields))
    if span:
        values = phrases.words.listed((str(value) for value, _ in cases), "or") if cases else ""
        told.append(say("clues.shares.values" if cases else "clues.shares.no-value", values=values))
    story.add(phrases.words.sentences(told), depth=depth)
    for value, case in cases if numbers.size > 3 else ():
        size, total, product = case.numbers
        others = say("clues.shares.case", value=value, count=size, total=total, product=product)
        _tell(story, phrases, case, [others], depth + 1)


def _limits(phrases: Phrases, sharing: Sharing) -> str:
    if sharing.span:
        return phrases.say("clues.shares.between", low=sharing.span[0], high=sharing.span[-1])
    return phrases.say["clues.shares.out-of-range" if sharing.numbers.reach else "clues.shares.too-small"]


def _rows(phrases: Phrases, sharing: Sharing, taken: Row = ()) -> Iterator[list[str]]:
    if (numbers := sharing.numbers).size == 2:
        chosen = phrases.say["common.comma"].join(map(str, taken))
        yield [chosen, str(numbers.total), str(numbers.product), str(numbers.gap_squared), _verdict(phrases, numbers)]
    for value, case in sharing.cases:
        yield from _rows(phrases, case, (*taken, value))


def _verdict(phrases: Phrases, two: Numbers) -> str:
    if two.pair:
        return tint(phrases.words.listed(map(str, two.pair)), Role.PLACED)
    return tint(phrases.say["clues.shares.no-square"], Role.REMOVED)
