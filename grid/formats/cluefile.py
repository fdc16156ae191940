"""The keys of a clue puzzle's file, read and written."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from whydoku.grid.clues.parser import RESERVED, nearest
from whydoku.grid.clues.question import read_question
from whydoku.grid.clues.wording import NamedVariable, WordedRules, labels_of, question_of, wordings_of
from whydoku.grid.clues.wordsum import word_sum_table
from whydoku.grid.errors import InputError
from whydoku.grid.formats.cluewords import describe_wordings, read_wordings
from whydoku.grid.layout import layout_of
from whydoku.grid.puzzle import Puzzle
from whydoku.grid.rules import Category, Rules, Variable
from whydoku.grid.rules.clue import MOST_VARIABLES, clues_of, describe_clues, with_clues, written_out

DEFINING_KEYS = ("variables", "categories", "cryptarithm")
LARGEST_DOMAIN = 100_000
MOST_CANDIDATES = 400_000
LARGEST_VALUE = 10**18

_KEYS = (*DEFINING_KEYS, "clues", "title", "words", "ask")
_RANGE = re.compile(r"\s*([-+]?[0-9]{1,30})\s*(?:\.\.\s*([-+]?[0-9]{1,30})\s*)?")
# A colon is for times of day. Elsewhere it would clash with the names that proofs use.
_NAME = re.compile(r"(?!.*\.\.|\D.*:)[^=<>!\u2260,()\[\]{}]{1,40}")
_OPERATOR = re.compile(r"[-+*/%]|\b(?:and|or|not)\b")
_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_NUMBER = re.compile(r"([0-9][0-9_]*)?")


def read_clue_table(table: Mapping[str, Any]) -> Puzzle:
    for key in table:
        if key not in _KEYS:
            raise InputError("cluefile.unknown-key", key=key, near=nearest(str(key), _KEYS))
    categories = _categories(_section(table, "categories"))
    declared, clues = list(_declared(_section(table, "variables"))), table.get("clues", [])
    if "cryptarithm" in table and isinstance(clues, list):
        letters, own_clues = word_sum_table(table["cryptarithm"])
        declared, clues = [*_declared(letters), *declared], own_clues + clues
    variables = [
        Variable(str(thing), _anchor_values(categories[0])) for each in categories[1:] for thing in each.things
    ]
    variables += declared
    constants = [thing for category in categories[:1] for thing in category.things if isinstance(thing, str)]
    names = constants + _value_names(variables) + [variable.name for variable in variables]
    _check_names(names)
    if not 0 < len(variables) <= MOST_VARIABLES:
        raise InputError("cluefile.variable-count", limit=MOST_VARIABLES)
    if sum(len(variable.values) for variable in variables) > MOST_CANDIDATES:
        raise InputError("cluefile.too-many-values", limit=MOST_CANDIDATES)
    if isinstance(clues, list | tuple):
        spellings = {_composed(name): name for name in names}
        clues = [_as_declared(clue, spellings) for clue in clues]
    wordings = read_wordings(_section(table, "words"), names, [category.name for category in categories])
    question = read_question(table["ask"], [each.name for each in variables], categories) if "ask" in table else None
    rules = WordedRules(variables=tuple(variables), categories=categories, wordings=wordings, question=question)
    return Puzzle(layout_of(_with_all_clues(rules, clues)))


def has_unknown_numbers(categories: Sequence[Category]) -> bool:
    """Whether the first category has more numbers than will be used."""
    return bool(categories) and len(categories[0].things) > len(categories[1].things)


def _with_all_clues(rules: Rules, written: object) -> Rules:
    """Where the numbers are unknown, further clues say that every category shares out the same ones."""
    if not has_unknown_numbers(rules.categories) or not isinstance(written, list):
        return with_clues(rules, written)
    first, *others = ([str(thing) for thing in category.things] for category in rules.categories[1:])
    implied = [" and ".join(f"{thing} in ({', '.join(first)})" for thing in things) for things in others]
    clues = clues_of(with_clues(rules, written + implied))
    return replace(rules, stated=tuple(replace(clue, implied=at >= len(written)) for at, clue in enumerate(clues)))


def _value_names(variables: Sequence[Variable]) -> list[str]:
    """A name that stands for two values is listed twice, and so refused."""
    return [label for _, label in dict.fromkeys(pair for each in variables for pair in labels_of(each).items())]


def describe_clue_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    rules = puzzle.layout.rules
    description: dict[str, Any] = {"clues": describe_clues(rules)}
    if rules.categories:
        first = rules.categories[0]
        description["categories"] = {category.name: list(category.things) for category in rules.categories}
        if has_unknown_numbers(rules.categories):
            description["categories"][first.name] = {"among": list(first.things)}
    if own := rules.variables[sum(len(category.things) for category in rules.categories[1:]) :]:
        description["variables"] = {variable.name: _written_values(variable) for variable in own}
    if question := question_of(rules):
        description["ask"] = {"about": list(question.written)} | ({"text": question.text} if question.text else {})
    if wordings := wordings_of(rules):
        description["words"] = describe_wordings(wordings)
    return description


def _written_values(variable: Variable) -> object:
    if labels := labels_of(variable):
        return {label: value for value, label in labels.items()}
    values = variable.values
    return f"{values[0]}..{values[-1]}" if isinstance(values, range) else list(values)


def _composed(text: str) -> str:
    """An accent may be part of its letter or a character of its own. The two look alike, and so are one name."""
    return unicodedata.normalize("NFC", text)


def _as_declared(clue: object, spellings: Mapping[str, str]) -> object:
    """The clue with each accent as its name was declared with it, which is how results and proofs spell it."""
    if isinstance(clue, dict) and "rule" in clue:
        return clue | {"rule": _as_declared(clue["rule"], spellings)}
    if not isinstance(clue, str) or clue.isascii():
        return clue
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: spellings[name[0]], _composed(clue))


def _section(table: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    section = table.get(key, {})
    if not isinstance(section, Mapping):
        raise InputError("cluefile.not-table", key=key)
    # In TOML, a key written below a [heading] belongs to that heading.
    for stray in ("clues", "title"):
        if stray in section and stray not in table:
            raise InputError("cluefile.below-heading", key=stray, heading=key)
    return section


def _declared(section: Mapping[str, Any]) -> Iterator[Variable]:
    for names, written in section.items():
        listed = [name.strip() for name in written_out(str(names)).split(",")]
        if labels := _labels(names, written):
            values = _domain(names, list(labels))
            yield from (NamedVariable(name, values, tuple(labels[value] for value in values)) for name in listed)
        else:
            values = _domain(names, written)
            yield from (Variable(name, values) for name in listed)


def _labels(name: str, written: object) -> dict[int, str]:
    """Named values: a table of their numbers, or a list of names that stand for 1, 2, ..."""
    if isinstance(written, Mapping):
        if any(type(value) is not int for value in written.values()) or len({*written.values()}) < len(written):
            raise InputError("cluefile.named-values", name=name)
        return {value: str(label) for label, value in written.items()}
    pieces = written_out(written).split(",") if isinstance(written, str) else written
    if not isinstance(pieces, list | tuple) or len(pieces) < 2:
        return {}
    named = all(isinstance(piece, str) and piece.strip()[:1].isalpha() for piece in pieces)
    return dict(enumerate(map(str.strip, pieces), 1)) if named else {}


def _refuse_thousands(name: str, text: str) -> None:
    """The range "1..10,000" is not 1 to 10 and 0. A rising list, such as "50,100,150", is just a list."""
    if not (grouped := _THOUSANDS.search(text)):
        return
    if re.fullmatch(r"0(?:,[1-9][0-9]{0,29})+|[1-9][0-9]{0,29}(?:,[1-9][0-9]{0,29})+", text.strip()) and all(
        low < high for low, high in pairwise(map(int, text.split(",")))
    ):
        return
    joined = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    if all(map(_RANGE.fullmatch, joined.split(","))):
        found = grouped[0][:40]
        raise InputError("cluefile.thousands", name=name, found=found, plain=found.replace(",", ""))


def _domain(name: str, written: object) -> Sequence[int]:
    if isinstance(written, str):
        _refuse_thousands(name, written)
    pieces = written if isinstance(written, list | tuple) else str(written).split(",")
    runs = []
    for piece in pieces:
        match = _RANGE.fullmatch(str(piece))
        if match is None:
            raise InputError("cluefile.domain", name=name, found=str(piece)[:40])
        low, high = int(match[1]), int(match[2] or match[1])
        if low > high:
            raise InputError("cluefile.empty-domain", name=name)
        if max(-low, high) > LARGEST_VALUE:
            raise InputError("cluefile.large-value", name=name)
        runs.append(range(low, high + 1))
    if not runs:
        raise InputError("cluefile.empty-domain", name=name)
    if sum(map(len, runs)) > LARGEST_DOMAIN:
        raise InputError("cluefile.large-domain", name=name, limit=LARGEST_DOMAIN)
    if len(runs) == 1:
        return runs[0]
    values = sorted({value for run in runs for value in run})
    return range(values[0], values[-1] + 1) if values[-1] - values[0] < len(values) else tuple(values)


def _categories(section: Mapping[str, Any]) -> tuple[Category, ...]:
    """A category of numbers comes first, wherever it was written: it is what clues compare and add."""
    categories: list[Category] = []
    unknown = False
    for name, things in section.items():
        if isinstance(things, Mapping) and list(things) == ["among"]:
            things, unknown = list(_domain(name, things["among"])), True
        if isinstance(things, list | tuple) and things and all(isinstance(thing, str) for thing in things):
            categories.append(Category(name, tuple(things)))
        elif isinstance(things, str) and not _RANGE.fullmatch(things.split(",")[0]):
            categories.append(Category(name, tuple(map(str.strip, written_out(things).split(",")))))
        elif categories and isinstance(categories[0].things[0], int):
            raise InputError("cluefile.category", name=name, first=categories[0].name)
        else:
            categories.insert(0, Category(name, tuple(_domain(name, things))))
    if len(categories) == 1:
        raise InputError("cluefile.one-category")
    for category in categories[1:]:
        model = categories[unknown and len(categories[0].things) > len(categories[1].things)]
        if len(category.things) != len(model.things):
            raise InputError("cluefile.category-size", name=category.name, first=model.name, wanted=len(model.things))
    uses = Counter(thing for category in categories for thing in set(category.things))
    return tuple(_qualified(category, uses) for category in categories)


def _qualified(category: Category, uses: Mapping[object, int]) -> Category:
    """A name that two categories have goes by both: colour.Green and surname.Green."""
    if isinstance(category.things[0], int):
        return category
    return replace(category, things=tuple(f"{category.name}.{t}" if uses[t] > 1 else str(t) for t in category.things))


def _anchor_values(first: Category) -> Sequence[int]:
    return tuple(thing if isinstance(thing, int) else value for value, thing in enumerate(first.things, 1))


def _check_names(names: list[str]) -> None:
    seen = set()
    for name in names:
        if not _NAME.fullmatch(name) or name != " ".join(name.split()) or not name.isprintable() or name in RESERVED:
            raise InputError("cluefile.name", name=name[:60], reserved=", ".join(RESERVED))
        if _composed(name) in seen:
            raise InputError("cluefile.twice", name=name)
        seen.add(_composed(name))
    for name in names:
        operands = [operand.strip() for operand in _OPERATOR.split(name)]
        if all(_NUMBER.fullmatch(each) or (each in seen and each != name) for each in operands):
            raise InputError("cluefile.ambiguous-name", name=name)
