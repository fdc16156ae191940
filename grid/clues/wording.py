"""How a clue puzzle is spoken of: the names of its values, what it asks, and its author's words in each language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from whydoku.grid.clues.question import Question
from whydoku.grid.rules import Category, Rules, Variable

Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class NamedVariable(Variable):
    labels: tuple[str, ...] = ()  # one for each of its values


@dataclass(frozen=True)
class Wording:
    """`names` translates things, values, variables and categories. `says`, `denies` and `who` are by category."""

    lang: str
    title: str | None = None
    question: str | None = None
    clues: tuple[str, ...] = ()
    names: Pairs = ()
    plurals: Pairs = ()  # of named values
    says: Pairs = ()
    denies: Pairs = ()
    who: Pairs = ()


@dataclass(frozen=True)
class WordedRules(Rules):
    wordings: tuple[Wording, ...] = ()
    question: Question | None = None


def question_of(rules: Rules) -> Question | None:
    return rules.question if isinstance(rules, WordedRules) else None


def wordings_of(rules: Rules) -> Sequence[Wording]:
    return rules.wordings if isinstance(rules, WordedRules) else ()


def wording_of(rules: Rules, lang: str) -> Wording:
    return next((each for each in wordings_of(rules) if each.lang == lang), Wording(lang))


def labels_of(variable: Variable) -> dict[int, str]:
    return dict(zip(variable.values, variable.labels, strict=True)) if isinstance(variable, NamedVariable) else {}


def translated(rules: Rules, lang: str) -> Rules:
    """The same puzzle under the names and the clue texts of this language. It is for showing, and never solved."""
    from whydoku.grid.rules.clue import clues_of

    wording = wording_of(rules, lang)
    if not wording.names and not wording.clues:
        return rules
    names = dict(wording.names)

    def name(own: str) -> str:
        return names.get(own, own)

    def variable(own: Variable) -> Variable:
        own = replace(own, labels=tuple(map(name, own.labels))) if isinstance(own, NamedVariable) else own
        return replace(own, name=name(own.name))

    def category(own: Category) -> Category:
        named = isinstance(own.things[0], str)
        return Category(name(own.name), tuple(name(str(thing)) for thing in own.things) if named else own.things)

    texts = dict(enumerate(wording.clues))
    clues = tuple(replace(clue, text=texts.get(at) or clue.text) for at, clue in enumerate(clues_of(rules)))
    return Rules(0, None, tuple(map(variable, rules.variables)), tuple(map(category, rules.categories)), clues)
