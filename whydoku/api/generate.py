import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from whydoku.api.arguments import type_checked
from whydoku.api.results import record
from whydoku.explain.catalogue import catalogue
from whydoku.grid.clock import OutOfTime, time_limit
from whydoku.grid.errors import InputError
from whydoku.grid.formats.writers import WRITERS
from whydoku.solving.batch import Lost, ordered_map
from whydoku.solving.examples import examples_of
from whydoku.solving.generation.symmetry import Shuffle, can_shuffle
from whydoku.solving.generation.to_order import SYMMETRIES, goal_in_band, goal_needing, goal_within, make_puzzle
from whydoku.solving.rating.bands import BANDS, band_of
from whydoku.techniques.registry import Names, Technique, named, select

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_TIMEOUT = 60.0


@dataclass(frozen=True)
class Generated:
    """If time ran out, `puzzle` is None, there is a `reason`, and `example` may offer a shuffled bundled position."""

    puzzle: str | None
    seed: int
    reason: str | None = None
    example: str | None = None

    def to_json(self) -> dict[str, Any]:
        return record(status=None if self.puzzle else "stuck", **vars(self))


@type_checked
def generate(
    *,
    rules: Names = None,
    needs: str | None = None,
    band: str | None = None,
    effort: float | str | tuple[float, float] | None = None,
    symmetry: str = "none",
    count: int = 1,
    seed: int | None = None,
    techniques: Names = None,
    without: Names = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    jobs: int | None = 1,
    executor: "Executor | None" = None,
    lang: str = "en",
) -> Iterator[Generated]:
    """Makes 9x9 puzzles with one solution. The same arguments give the same puzzles, whatever `jobs` is.

    With `needs`, easier techniques get stuck and that one, with nothing harder, finishes. With `techniques` or
    `without`, only the enabled ones count, and they finish every puzzle. `timeout` is for each puzzle, and the first
    that is not found in time ends the run. `effort` is in minutes, as `rate` gives it: a range, such as (5, 7) or
    "5-7", or a number to come within a tenth of.

    With `rules`, such as "killer" or "thermo,kropki", each puzzle is an f-puzzles link, and needs no supposition.
    """
    catalogue(lang)
    for name, value, known in (("symmetry", symmetry, SYMMETRIES), ("band", band, BANDS)):
        if value is not None and value not in known:
            raise InputError("generate.unknown", name=name, value=value, known=", ".join(known))
    if count < 1:
        raise InputError("usage.positive", name="count")
    if rules is not None:
        from whydoku.solving.generation.random_variants import kinds_named

        if any(each is not None for each in (needs, band, effort, techniques, without)) or symmetry != "none":
            raise InputError("generate.rules-alone")
        kinds = kinds_named(rules if isinstance(rules, str) else ",".join(rules))
        ruled = partial(_with_rules, kinds, secrets.randbelow(10**9) if seed is None else seed, timeout, lang)
        return _until_one_fails(ordered_map(ruled, range(count), jobs=jobs, executor=executor))
    if needs is not None:
        technique = _one_technique(needs)
        if band not in (None, band_of(technique.difficulty)):
            raise InputError("generate.other-band", technique=technique.id, band=band_of(technique.difficulty))
        needs = technique.id
    enabled = None if techniques is None and without is None else [each.id for each in select(techniques, without)]
    if band and enabled is not None and all(band_of(each.difficulty) != band for each in select(enabled)):
        raise InputError("generate.empty-band", band=band)
    seed = secrets.randbelow(10**9) if seed is None else seed
    work = partial(
        _generate, needs, band, None if effort is None else effort_range(effort), enabled, symmetry, seed, timeout, lang
    )
    return _until_one_fails(ordered_map(work, range(count), jobs=jobs, executor=executor))


def effort_range(effort: object) -> tuple[float, float]:
    written = "-".join(map(str, effort)) if isinstance(effort, tuple | list) else str(effort)
    if match := re.fullmatch(r"(\d*\.?\d+)(?:\s*(?:-|\.\.|to)\s*(\d*\.?\d+))?", written.strip()):
        least, most = (float(match[1]), float(match[2])) if match[2] else (0.9 * float(match[1]), 1.1 * float(match[1]))
        if most > 0 and least <= most:
            return least, most
    raise InputError("generate.effort", value=written)


def _until_one_fails(results: Iterator[Generated | Lost]) -> Iterator[Generated]:
    for result in results:
        if isinstance(result, Lost):
            raise RuntimeError(f"the work on a puzzle was lost: {result.cause}")
        yield result
        if result.puzzle is None:
            return


def _one_technique(name: str) -> Technique:
    technique, *others = named(name)
    if others:
        raise InputError("generate.several", name=name, ids=", ".join(t.id for t in (technique, *others)))
    if technique.needs - {"grid", "boxes", "classic", "unique"}:
        raise InputError("generate.not-classic", technique=technique.id)
    if technique.id == "full-house":
        raise InputError("generate.too-easy")
    return technique


def _generate(
    needs: str | None,
    band: str | None,
    effort: tuple[float, float] | None,
    enabled: Names,
    symmetry: str,
    seed: int,
    timeout: float | None,
    lang: str,
    index: int,
) -> Generated:
    technique = _one_technique(needs) if needs else None
    goal = None
    if technique:
        goal = goal_needing(technique, select(enabled))
    elif band:
        goal = goal_in_band(band, select(enabled))
    elif enabled is not None or effort:
        goal = goal_within(select(enabled))
    goal = goal and goal._replace(effort=effort)
    try:
        with time_limit(timeout):
            return Generated(WRITERS["line"](make_puzzle(f"{seed}:{index}", symmetry, goal)), seed)
    except OutOfTime:
        reason = catalogue(lang)("generate.not-found", seconds=f"{timeout:g}")
        return Generated(None, seed, reason, _shuffled_example(technique, Random(seed)) if technique else None)


def _with_rules(kinds: list[str], seed: int, timeout: float | None, lang: str, index: int) -> Generated:
    from whydoku.solving.generation.random_variants import random_with_rules

    try:
        with time_limit(timeout):
            return Generated(WRITERS["fpuzzles"](random_with_rules(Random(f"{seed}:{index}"), kinds)), seed)
    except OutOfTime:
        return Generated(None, seed, catalogue(lang)("generate.not-found", seconds=f"{timeout:g}"))


def _shuffled_example(technique: Technique, rng: Random) -> str | None:
    for example in examples_of(technique):
        layout = example.position.layout
        if not example.restored and can_shuffle(layout) and layout.size == 9:
            return WRITERS["library"](Shuffle(layout, rng).puzzle(example.position))
    return None
