"""Every technique, registered once, and the ways in which users name them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module

from whydoku.grid.errors import InputError
from whydoku.grid.plugins import load_installed_plugins
from whydoku.grid.state import State
from whydoku.proof.checker import Shape
from whydoku.techniques.ladder import Cost, read_ladder
from whydoku.techniques.step import Step

Finder = Callable[[State], Iterator[Step]]
View = Callable[[State], object]


@dataclass(frozen=True, eq=False)
class Technique:
    """Its names and sentences are in the catalogues, under `family.id`."""

    id: str
    family: str
    difficulty: float  # a solve path tries the lowest first
    find: Finder
    shape: Shape
    needs: frozenset[str] = frozenset()  # of Layout.features, and "unique" for one known solution
    aliases: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()  # in HoDoKu's library format
    default: bool = True  # False for rare and costly searches, which run only when asked for
    last_resort: bool = False  # finds something nearly everywhere, so it is listed only when nothing else is
    examples: str | None = None  # a plugin's file of examples; the built-in ones are in puzzles/examples/
    cost: Cost = Cost.MODERATE
    trims: bool = False  # among many values it takes off a few at a time, so a `short_cut` may read better
    short_cut: Callable[[State], Step | None] | None = None  # a step so neat that it goes before such easier ones
    claims: Finder | None = None  # a conjecture's steps as its author states them; `find` has those that are proved
    leads: View | None = None  # the view that `find` works from, and shares: if that is empty, there is no step

    @property
    def built_in(self) -> bool:
        return self.id in _LADDER

    @property
    def is_for_constraints(self) -> bool:
        return not self.needs.isdisjoint(("constraints", "clues", "cages", "variables"))

    def applies(self, state: State) -> bool:
        return self.needs <= state.features


_LADDER = read_ladder()
_NEEDS = {"grid", "boxes", "classic", "extra-houses", "constraints", "cages", "clues", "variables", "unique"}.union(
    *(fields["needs"] for fields in _LADDER.values())
)
_registered: dict[str, Technique] = {}


def register(technique: Technique) -> None:
    if technique.id in _registered:
        raise ValueError(f"a technique called {technique.id} is already registered")
    if unknown := sorted(technique.needs - _NEEDS):
        raise InputError("validate.bad-need", technique=technique.id, word=unknown[0], known=", ".join(sorted(_NEEDS)))
    _registered[technique.id] = technique
    _in_order.cache_clear()


def implement(
    id: str,
    *,
    find: Finder,
    shape: Shape,
    short_cut: Callable[[State], Step | None] | None = None,
    leads: View | None = None,
) -> None:
    """Registers a built-in technique. The rest of its fields are in ladder.txt."""
    register(Technique(id, find=find, shape=shape, short_cut=short_cut, leads=leads, **_LADDER[id]))


def all_techniques() -> tuple[Technique, ...]:
    """Easiest first."""
    _import_families()
    return _in_order()


def technique_by_id(id: str) -> Technique | None:
    if id not in _registered:  # a hint that needs only a single never pays for the other families
        _import_families()
    return _registered.get(id)


def known_technique(id: str) -> Technique:
    """For an id that comes from our own code, and not from a user."""
    technique = _registered.get(id) or technique_by_id(id)
    assert technique is not None, id
    return technique


def named(name: str, *, whole_families: bool = False) -> list[Technique]:
    """The techniques that an id, alias, library code or family stands for; also `default` and `all`.

    A family stands for its default techniques, if it has any, unless `whole_families` is set.
    """
    wanted = _fold(name)
    techniques = all_techniques()
    if wanted in ("all", "default"):
        return [technique for technique in techniques if technique.default or wanted == "all"]
    if family := [technique for technique in techniques if _fold(technique.family) == wanted]:
        return family if whole_families else [technique for technique in family if technique.default] or family
    if exact := [technique for technique in techniques if _fold(technique.id) == wanted]:
        return exact
    if others := [technique for technique in techniques if wanted in map(_fold, technique.aliases + technique.codes)]:
        return others
    from difflib import get_close_matches

    known = {word for technique in techniques for word in (technique.id, technique.family, *technique.aliases)}
    if near := get_close_matches(name.lower(), sorted(known), n=1):
        raise InputError("usage.technique-near", name=name, near=near[0])
    raise InputError("usage.technique", name=name)


Names = str | Iterable[str] | None


def select(only: Names = None, without: Names = None) -> tuple[Technique, ...]:
    """The default techniques, or `only` these, less those `without`. Names may be joined by commas."""
    return _selected(all_techniques(), _split("default" if only is None else only), _split(without or ()))


@lru_cache(maxsize=32)
def _selected(among: tuple[Technique, ...], only: tuple[str, ...], without: tuple[str, ...]) -> tuple[Technique, ...]:
    chosen = {technique for name in only for technique in named(name)}
    chosen -= {technique for name in without for technique in named(name, whole_families=True)}
    return tuple(technique for technique in among if technique in chosen)


def for_several_solutions(techniques: Iterable[Technique]) -> list[Technique]:
    """Most last resorts would search to the end of their budgets for what cannot be proved.

    The suppositions of variant grids then do not nest, so they soon give up.
    """
    return [each for each in techniques if not each.last_resort or each.family in ("cages", "inequalities")]


def _split(names: str | Iterable[str]) -> tuple[str, ...]:
    joined = names if isinstance(names, str) else ",".join(map(str, names))
    return tuple(filter(None, map(str.strip, joined.split(","))))


def _fold(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


@cache
def _in_order() -> tuple[Technique, ...]:
    return tuple(sorted(_registered.values(), key=lambda technique: (technique.difficulty, technique.id)))


@cache
def _import_families() -> None:
    """A family registers its techniques when imported, so a new module in this folder needs no import."""
    for entry in sorted(os.listdir(os.path.dirname(__file__))):
        name = entry.removesuffix(".py")
        if name.isidentifier() and not name.startswith("_"):
            import_module(f"{__package__}.{name}")
    load_installed_plugins()
