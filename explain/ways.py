"""The sentences that steps about the ways of a constraint have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from whydoku.explain.clues.phrases import Phrases
from whydoku.explain.markup import Role, tint
from whydoku.explain.rules import drawn, phrase_of, rule_name, rule_names
from whydoku.explain.story import Story
from whydoku.explain.words import Words
from whydoku.grid.bits import mask_of, members, union
from whydoku.grid.combinations import Combination, Sum, summed
from whydoku.grid.constraints import Arithmetic, Constraint
from whydoku.grid.layout import House, Layout
from whydoku.grid.state import State
from whydoku.grid.totals import Total
from whydoku.techniques.constraints.ways import (
    Remaining,
    remaining,
    table_of,
)

_OPERATIONS = {"+": "sum", "*": "product"}


@contextmanager
def one_line(story: Story, wanted: bool = True) -> Iterator[None]:
    """The sentences said meanwhile make one item of a list, unless they have a list or a table of their own."""
    start = len(story.beats)
    yield
    beats = story.beats[start:]
    if wanted and beats and not any(beat.depth or beat.table for beat in beats):
        story.beats[start:] = [beats[-1]._replace(text=story.words.sentences(beat.text for beat in beats), depth=1)]


def cells_of(words: Words, cells: Iterable[int], role: Role | None = None) -> str:
    return words.listed(words.cell_number(cell, role) for cell in cells)


def digits_in(words: Words, candidates: int, role: Role | None = None, join: str = "and") -> str:
    """Such as "3 in r1c1 and 4 or 5 in each of r1c2 and r1c3"."""
    layout = words.layout
    groups: dict[str, list[str]] = {}
    for cell in layout.cells_of(candidates):
        digits = words.digits(candidates & layout.unit_mask[cell], role, "or")
        groups.setdefault(digits, []).append(words.cell_number(cell, role))
    phrases = [
        words.say(
            "cages.in-each" if cells[1:] and join == "and" else "cages.in",
            digits=digits,
            cell=words.listed(cells, join),
        )
        for digits, cells in groups.items()
    ]
    return (join == "and" and _apart(words, phrases)) or words.listed(phrases, join)


def _apart(words: Words, phrases: Sequence[str]) -> str | None:
    """Phrases that have commas of their own are parted by semicolons."""
    if phrases[1:] and any(words.say["common.comma"] in phrase for phrase in phrases):
        return words.say("cages.long-list", most=words.say["cages.long-pause"].join(phrases[:-1]), last=phrases[-1])
    return None


def conclude(story: Story) -> None:
    """Says what the step removes, or what it leaves if that names fewer digits."""
    words, layout, removed = story.words, story.state.layout, story.step.eliminations
    left = {cell: story.state.open_in(cell) & ~removed for cell in layout.cells_of(removed)}
    if story.step.placements or not all(left.values()):
        story.say("common.so", result=story.result)
        return
    # Cells share a clause if the digits left to them between them are not among those removed.
    groups: list[int] = []
    for own in left.values():
        for at, group in enumerate(groups):
            cells = layout.candidates_in(mask_of(layout.cells_of(group | own)))
            if set(layout.values_of(group | own)).isdisjoint(layout.values_of(removed & cells)):
                groups[at] |= own
                break
        else:
            groups.append(own)
    denied = {tuple(layout.values_of(removed & layout.unit_mask[cell])) for cell in left}
    if sum(len(layout.values_of(own)) for own in groups) >= sum(map(len, denied)):
        alike: dict[str, int] = {}  # only the cells that keep far less than they lose
        for own in left.values():
            if 2 * own.bit_count() < (removed & whole_cells(layout, own)).bit_count():
                alike[words.digits(own)] = alike.get(words.digits(own), 0) | own
        groups = list(alike.values())
    kept = [
        tint(words.say("cages.only", cells=words.cells(own), digits=words.digits(own, join="or")), Role.REMOVED)
        for own in groups
    ]
    rest = removed & ~whole_cells(layout, union(groups))
    parts = [(kept[2:] and _apart(words, kept)) or words.clauses(kept), words.result(0, rest)]
    story.say("common.so", result=words.say["common.semicolon"].join(filter(None, parts)))


def whole_cells(layout: Layout, candidates: int) -> int:
    return layout.candidates_in(mask_of(layout.cells_of(candidates)))


def short_name(words: Words, constraint: Constraint, state: State | None = None, again: bool = False) -> str:
    """A noun phrase for a constraint: its rule, or the sign or the total that it is. `again` omits its sources."""
    names = words.layout.cell_names
    if is_sign(words, constraint):
        return words.say("cages.name.sign", sign=rising(words, [constraint]))
    if isinstance(constraint, Combination):
        sources, key = words.listed(_sources(words, constraint.of)), f"cages.name.{'again' if again else 'combination'}"
        return words.say(key, equation=equation(words, constraint.of), sources=sources)
    if own := phrase_of(words, constraint, "-name"):
        return own
    if not isinstance(constraint, Total) or not state or not (plain := (part := remaining(state, constraint)).plain):
        return rule_name(words, constraint.source)
    added, taken = _sides(plain, {cell: names[cell] for cell in part.cells})
    stated = " - ".join([" + ".join(added), *taken]) + f" = {abs(plain.target)}"
    return words.say(
        f"cages.name.{'again' if again else 'total'}", houses=words.houses(constraint.houses), equation=stated
    )


def has_words(part: Remaining) -> bool:
    """Whether it comes from a named rule other than a cage, or from several."""
    constraint = part.constraint
    return isinstance(constraint, Combination) or bool(constraint.says and constraint.source.kind != "cage")


def is_sign(words: Words, constraint: Constraint) -> bool:
    """Whether it is a written clue that is drawn as a sign."""
    in_grid = words.layout.size and constraint.order and not constraint.says
    return bool(in_grid) and constraint.source not in drawn(words.layout).unclear


def rising(words: Words, chain: Sequence[Constraint], role: Role | None = None) -> str:
    orders = [constraint.order for constraint in chain if constraint.order]
    links = (f" {'<' if gap else '<='} {words.cell_number(high, role)}" for _, high, gap in orders)
    return words.cell_number(orders[0].low, role) + "".join(links)


def introduce(story: Story, part: Remaining, role: Role | None = Role.PATTERN, within: int = 0) -> None:
    """Says what the cells must make. It marks all their candidates, or those of the ways that lie `within` some."""
    words, constraint = story.words, part.constraint
    if role:
        story.mark((table_of(words.layout, part, within).used if within else part.span) | part.filled, role)
    if isinstance(constraint, Total):
        _derive_total(story, constraint, role)
    elif isinstance(constraint, Combination):
        derive(story, constraint.of, role)
    elif constraint.order and is_sign(words, constraint):
        low, high = (words.cell_number(cell, role) for cell in constraint.order[:2])
        story.say("cages.sign", low=low, high=high)
    else:
        story.add(Phrases(words, story.state).says(constraint, role=role))
    if part.filled and part.plain:
        story.say(
            "cages.with-filled",
            filled=digits_in(words, part.filled),
            claim=claim_of(words, part.cells, part.plain, role),
        )
    elif part.filled and not part.by_cases:
        story.say("cages.already", filled=digits_in(words, part.filled))


def _sources(words: Words, each: Sum) -> list[str]:
    houses = sorted((term for term in each.terms if isinstance(term, House)), key=lambda house: house.index)
    rules = dict.fromkeys(term.source for term in each.terms if not isinstance(term, House))
    return ([words.houses(houses)] if houses else []) + rule_names(words, rules)


def equation(words: Words, each: Sum, role: Role | None = None) -> str:
    """With nothing negative in it: r1c1 + 2 x r1c2 = r5c5 + 7."""
    sides = []
    for way in (1, -1):
        weights = [(cell, weight * way) for cell, weight in sorted(each.weights.items()) if weight * way > 0]
        terms = [times(words, weight, words.cell_number(cell, role)) for cell, weight in weights]
        sides.append(terms + [str(abs(each.total))] * (each.total * way < 0) or ["0"])
    return " = ".join(" + ".join(side) for side in (sides if max(each.weights.values()) > 0 else sides[::-1]))


def times(words: Words, weight: int, term: str) -> str:
    return term if weight == 1 else words.say("cages.times", weight=weight, term=term)


def derive(story: Story, each: Sum, role: Role | None) -> None:
    """States the houses and the equations that a sum is made of, and then the sum."""
    words, layout = story.words, story.state.layout
    houses = sorted((term for term in each.terms if isinstance(term, House)), key=lambda house: house.index)
    story.outline(*(house.units[0] for house in houses))
    added, taken = ([h for h in houses for _ in range(each.terms[h] * way)] for way in (1, -1))
    whole = sum(range(layout.size + 1))
    if len(added) == len(taken) > 0:
        fields = {"added": words.houses(added), "taken": words.houses(taken)}
        story.add(words.say.counted("cages.combined.same-digits", len(added), **fields))
        sets = summed(layout, added, taken)
        story.say("cages.combined.sets", equation=equation(words, sets))
    for some in (added, taken) if len(added) != len(taken) else ():
        if some:
            sums = {"houses": words.houses(some), "each": whole, "whole": whole * len(some)}
            story.add(words.say.counted("cages.total.houses", len(some), **sums))
    for term, count in each.terms.items():
        if not isinstance(term, House):
            said = Phrases(words, story.state).says(term)
            story.add(
                words.sentences([said, *[words.say("cages.combined.again", count=abs(count))] * (abs(count) > 1)])
            )
    story.say("cages.combined.together", equation=equation(words, each, role))


def _derive_total(story: Story, total: Total, role: Role | None) -> None:
    words, houses, whole, taken = story.words, total.houses, total.whole, total.taken
    story.outline(*(house.units[0] for house in houses))
    story.add(
        words.say.counted(
            "cages.total.houses", len(houses), houses=words.houses(houses), each=whole // len(houses), whole=whole
        )
    )
    sources, terms = (
        [part.constraint.source for part in total.sums],
        " + ".join(str(part.target) for part in total.sums),
    )
    if all(source.kind == "cage" for source in sources):
        starts = cells_of(words, (part.constraint.cells[0] for part in total.sums))
        story.add(words.say.counted("cages.total.cages", len(sources), starts=starts, terms=terms, caged=taken))
    else:
        story.say(
            "cages.total.sums",
            names=words.listed(rule_names(words, sources)),
            terms=f"{terms} = {taken}" if sources[1:] else terms,
        )
    innies, outies = members(total.innies), members(total.outies)
    story.say(
        f"cages.total.{'both' if innies and outies else 'innies' if innies else 'outies'}",
        innies=cells_of(words, innies, role) if innies else "",
        outies=cells_of(words, outies, role) if outies else "",
        houses=words.houses(houses),
        gap=f"{max(whole, taken)} - {min(whole, taken)} = {abs(whole - taken)}",
        claim=claim_of(words, total.cells, total.arithmetic or Arithmetic("+", 0), role),
    )


def _sides(plain: Arithmetic, names: dict[int, str]) -> tuple[list[str], list[str]]:
    """The cells of a sum that are added and those taken away, or the other way round if that makes it positive."""
    added, taken = ([name for cell, name in names.items() if plain.minus >> cell & 1 == side] for side in (0, 1))
    return (taken, added) if plain.target < 0 else (added, taken)


def claim_of(words: Words, cells: Sequence[int], plain: Arithmetic, role: Role | None) -> str:
    """What the cells of a sum or a product must make, as a clause."""
    names = {cell: words.cell_number(cell, role) for cell in cells}
    if not plain.minus:
        form = _OPERATIONS[plain.op] if len(names) > 1 else "one-cell"
        return words.say(f"cages.claim.{form}", cells=words.listed(names.values()), target=plain.target)
    more, less = map(" + ".join, _sides(plain, names))
    return words.say(f"cages.claim.{'more' if plain.target else 'equal'}", more=more, less=less, by=abs(plain.target))
