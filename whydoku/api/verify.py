import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from whydoku.api.results import FORMAT, record
from whydoku.api.solve import Solve
from whydoku.explain.markup import clean
from whydoku.grid.errors import InputError
from whydoku.grid.formats.sources import file_lines
from whydoku.proof.terms import Rejected
from whydoku.solving.replay import replay

LONGEST_SOLVE = 1_000_000_000
_CLOSING = {"{": "}", "[": "]"}


@dataclass(frozen=True)
class Verdict:
    valid: bool
    reason: str | None = None  # why it was rejected
    proved_steps: int = 0
    searched: bool = False  # part of the answer has no proof
    assumes_unique: bool = False  # a step relies on there being one solution, which a fresh search confirmed

    def to_json(self) -> dict[str, Any]:
        return record() | vars(self)


def verify(saved: Solve | Mapping[str, Any] | str | os.PathLike[str]) -> Verdict:
    """Replays a solve from its givens. It takes a result of `solve`, its JSON as data or text, or a file of that.

    Of several solves, the verdict is that of the first rejected one, or else covers them all.
    """
    if isinstance(saved, Solve | Mapping):
        return verdict_on(saved.to_json() if isinstance(saved, Solve) else saved)
    is_text = isinstance(saved, str) and saved.lstrip().startswith(("{", "["))
    total = Verdict(True)
    for line, text in saved_texts(str(saved).split("\n") if is_text else file_lines(os.fspath(saved), LONGEST_SOLVE)):
        try:
            verdict = verdict_on(parsed(text))
        except InputError as error:
            error.line = line
            raise
        if not verdict.valid:
            return verdict
        steps = total.proved_steps + verdict.proved_steps
        total = Verdict(
            True, None, steps, total.searched or verdict.searched, total.assumes_unique or verdict.assumes_unique
        )
    return total


def verdict_on(saved: Mapping[str, Any]) -> Verdict:
    if saved.get("format") != FORMAT:
        raise InputError("report.verify.newer", found=json.dumps(saved.get("format")), known=FORMAT)
    try:
        return Verdict(True, None, *replay(saved))
    except Rejected as rejection:
        return Verdict(False, clean(rejection).removesuffix("."))


def parsed(text: str) -> Mapping[str, Any]:
    try:
        saved = json.loads(text)
        if not isinstance(saved, dict) or "format" not in saved:
            raise ValueError('no object with the key "format"')
    except (ValueError, RecursionError) as error:
        raise InputError("report.verify.not-json", cause=str(getattr(error, "msg", error))) from None
    return saved


def saved_texts(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """(line number, text) for each record of JSON Lines, also if a formatter has spread them out or made a list."""
    found = False
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip() and not line.startswith("```"))
    for number, text in numbered:
        found = True
        if closing := _CLOSING.get(text.rstrip()):
            parts = [text]
            for _, line in numbered:
                parts.append(line)
                if line.rstrip() == closing:
                    break
            text = "\n".join(parts)
        yield from ((number, each) for each in _unlisted(text))
    if not found:
        raise InputError("report.verify.empty")


def _unlisted(text: str) -> list[str]:
    with suppress(ValueError, RecursionError):
        if text.lstrip().startswith("[") and (items := json.loads(text)):
            return list(map(json.dumps, items))
    return [text]
