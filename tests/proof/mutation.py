"""Mutates real proofs and puzzle descriptions, and holds each line that the checker accepts against brute force."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from tests.clue_models import python_says, random_count, random_model, random_sum
from whydoku import InputError, clue_puzzle
from whydoku.grid.bits import mask_of, members
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.grid.layout import layout_of
from whydoku.proof.checker import well_formed
from whydoku.proof.reader import read_lines
from whydoku.proof.scope import Scope
from whydoku.proof.terms import Rejected
from whydoku.solving.examples import some_steps
from whydoku.solving.generation.random_variants import KINDS, SAMPLED, SMALL_SIZES, random_of_kind
from whydoku.solving.paths.listing import easiest_steps
from whydoku.solving.paths.walk import after_singles
from whydoku.solving.step_checker import checker_for
from whydoku.solving.survey import survey
from whydoku.techniques.registry import select

TECHNIQUES = select(without="exotic,als,nested-net,long-table")
_OFTEN = (*(kind for kind in KINDS if kind not in SAMPLED), "arrow", "clues", "letters", "unique", "clues", "counts")
# One rule for each further form of constraint.
_ONCE = ("thermo", "sandwich", "between", "skyscraper", "renban", "quadruple", "zipper", "columnindexer", "entropic")
SOURCES = (*_OFTEN, *_ONCE, *_OFTEN)
EFFORT = {
    "swap": 25,
    "clue": 4,
    "fill": 2,
    "cases": 2,
    "count": 2,
}  # these turn up in few positions, or few mutants pass
WORDS = ["+", "-", "*", "/", "<", "<=", ">", "==", "!=", "bounds", "remainder", "factor", "table"]


def brute_force(puzzle):
    """Every solution, from the rules' plain specifications and from Python's own reading of the clues."""
    layout, rules, placed = puzzle.layout, puzzle.layout.rules, puzzle.givens | puzzle.entries
    options = [
        members(placed & mask or mask & ~puzzle.removed)
        for mask in map(layout.unit_mask.__getitem__, range(layout.cell_count))
    ]
    plain = layout_of(replace(rules, stated=())) if layout.size else None
    fillings = [0]
    for own in sorted(options, key=len):
        fillings = [each | 1 << c for each in fillings for c in own if not plain or not plain.conflicts[c] & each]

    def holds(rule, values):
        return python_says(rule.rule, values) if rule.kind == "clue" else rule.holds(list(values.values()), rules)

    return [
        each
        for each in fillings
        for values in [dict(layout.pairs(each))]
        if not placed & ~each and all(holds(rule, values) for rule in rules.stated)
    ]


def position(rng, source):
    """Except for uniqueness arguments it has many solutions, so that a false line has something to lose."""
    if source == "clues":
        return clue_puzzle(*random_model(rng, solvable=True))
    if source == "counts":
        return clue_puzzle(*random_count(rng))
    if source == "letters":
        return short_sum(rng)
    if source == "unique":
        while True:
            puzzle = random_of_kind(rng, "plain", 6)
            state = after_singles(survey(puzzle).start)
            if any(easiest_steps(state, select("uniqueness"))):
                return puzzle.at(state)
    puzzle = random_of_kind(rng, source, SMALL_SIZES[source][0])
    rules = puzzle.layout.rules
    if puzzle.layout.constraints:
        rules = replace(rules, stated=tuple(rule for rule in rules.stated if rng.random() < 0.6) or rules.stated)
    givens = puzzle.givens & ~mask_of(rng.sample(members(puzzle.givens), min(2, puzzle.givens.bit_count())))
    return replace(puzzle, layout=layout_of(rules), givens=givens)


def short_sum(rng):
    while len(set(text := random_sum(rng, 2, 2)) - set(" +=")) > 4:
        pass
    return clue_puzzle(cryptarithm=text)


def slots(value):
    """(container, key) for everything inside some JSON."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from slots(item)


def mutated(value, rng, names):
    """A copy with one or two things dropped, repeated, added or changed. `names` are pools of like strings."""
    value = json.loads(json.dumps(value))
    for _ in range(rng.choice((1, 1, 2))):
        deep = rng.random() < 0.5
        container, key = rng.choice(
            [(each, key) for each, key in slots(value) if key != "rule" and (deep or each is value)]
        )
        old, roll = container[key], rng.random()
        if isinstance(old, list) and roll < 0.8:
            old.append(like(rng.choice(old), rng, names) if old else rng.choice(rng.choice(names)))
        elif roll < 0.4 and (isinstance(container, list) or len(container) > 2):
            del container[key]
        elif key in ("false", "one_of"):
            container["one_of" if key == "false" else "false"] = container.pop(key)
        else:
            container[key] = like(old, rng, names)
    return value


def like(old, rng, names):
    if isinstance(old, int):
        return rng.choice((not old,) if isinstance(old, bool) else (old - 1, old + 1, old + 2, str(old)))
    if not isinstance(old, str):
        return old
    if pool := next((pool for pool in names if old in pool), None):
        return rng.choice(pool)
    words = old.split() or [""]
    at = rng.randrange(len(words))
    if words[1:]:
        return " ".join(
            [
                *words[:at],
                str(like(int(words[at]) if words[at].isdecimal() else words[at], rng, names)),
                *words[at + 1 :],
            ]
        )
    at = rng.randrange(len(old))
    return old[:at] + rng.choice("1234.") + old[at + 1 :]


def conclusion(checker, lines):
    """The last of these lines, if the checker accepts them all."""
    try:
        with well_formed():
            read = read_lines(checker.book, lines)
            scope = Scope(checker.book, checker.live, checker.unique_in)
            scope.follow(read)
    except Rejected:
        return None
    return read[-1], scope.assumed_unique


class Judge:
    def __init__(self, puzzle):
        self.puzzle, self.solutions = puzzle, brute_force(puzzle)
        self.checker, self._unique = checker_for(puzzle, "givens"), None

    def rule_of(self, lines):
        """None if the checker rejects the lines. It fails if they are accepted, and a solution says otherwise."""
        if not (found := conclusion(self.checker, lines)):
            return None
        line, assumed_unique = found
        if assumed_unique and self._unique is None:
            self._unique = len(brute_force(self.puzzle.bare())) <= 1
        for solution in self.solutions if not assumed_unique or self._unique else ():
            true = not solution & line.false and (line.one_of is None or solution & line.one_of)
            assert true, json.dumps({"puzzle": describe(self.puzzle), "lines": lines})
        return line.rule


def run(seed, rounds, each=60):
    """How many different mutants were tried and accepted, by the rule of their last line."""
    tried, accepted = Counter(), Counter()
    for index in range(rounds):
        rng, source = Random(f"{seed}:{index}"), SOURCES[index % len(SOURCES)]
        puzzle = position(rng, source)
        layout, state, judge = puzzle.layout, survey(puzzle).start, Judge(puzzle)
        units = [layout.unit_name[unit] for unit in range(layout.unit_count)]
        candidates = [layout.candidate_name[c] for c in range(layout.candidate_count)]
        names = [candidates, units[: layout.cell_count], units, [each.name for each in layout.constraints], WORDS]
        names, proofs = [pool for pool in names if pool], {}
        for technique in select("uniqueness") if source == "unique" else TECHNIQUES:
            for step, _ in zip(some_steps(technique, state), range(3), strict=False):
                lines = step.proof(state)["lines"]
                for at, line in enumerate(lines):
                    proofs.setdefault(line["rule"], []).append(lines[: at + 1])
        others = []
        for _ in range(6):
            with suppress(InputError):
                other = puzzle_from(mutated(describe(puzzle), rng, names))
                # Brute force must stay within reach.
                if (
                    other.layout.candidate_count == layout.candidate_count
                    and other != puzzle
                    and (other.givens or not puzzle.givens or layout.size < 6)
                ):
                    others.append(Judge(other))
        for rule, real in proofs.items():
            seen = {(judge, json.dumps(lines)) for lines in real}
            for _ in range(each * EFFORT.get(rule, 1)):
                *earlier, last = rng.choice(real)
                other = rng.choice(others) if others and rng.random() < 0.25 else judge
                lines = [*earlier, last if other is not judge and rng.random() < 0.5 else mutated(last, rng, names)]
                if (key := (other, json.dumps(lines))) not in seen:
                    seen.add(key)
                    tried[rule] += 1
                    accepted[kept := other.rule_of(lines)] += 1
                    real += [lines] if kept and other is judge else []  # what passes is mutated further
    return tried, accepted
