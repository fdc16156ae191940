import io
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from whydoku.api.results import FORMAT, record
from whydoku.api.solve import Solve
from whydoku.explain.catalogue import rejection_message
from whydoku.grid.errors import InputError, wrong_type
from whydoku.grid.formats.sources import file_lines
from whydoku.proof.terms import Rejected
from whydoku.solving.replay import replay

LONGEST_SOLVE = 1_000_000_000
_CLOSING = {"{": "}", "[": "]"}


@dataclass(frozen=True)
class Verdict:
    """`trusted` names what the steps start from besides the givens: "entries" and "removed".

    `by_search` names the claims that have no proof, and that a fresh search confirmed: "solution", "unique",
    "unsolvable", "conflict" and "doubt".
    """

    valid: bool
    reason: str | None = None  # why it was rejected
    proved_steps: int = 0
    searched: bool = False  # part of the answer has no proof
    assumes_unique: bool = False  # a step relies on there being one solution
    trusted: tuple[str, ...] = ()
    by_search: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return record() | vars(self) | {"trusted": list(self.trusted), "by_search": list(self.by_search)}


def verify(saved: Solve | Mapping[str, Any] | str | os.PathLike[str] | IO[str], *, lang: str = "en") -> Verdict:
    """Replays a solve from its givens. It takes a result of `solve`, its JSON as data or text, or a file of that.

    Of several solves, the verdict is that of the first rejected one, or else covers them all.
    """
    if isinstance(saved, Solve | Mapping):
        return verdict_on(saved.to_json() if isinstance(saved, Solve) else saved, lang)
    if isinstance(saved, io.TextIOBase):
        saved = saved.read()
    if not isinstance(saved, str | os.PathLike):
        raise wrong_type("saved", saved, "Solve, dict, str, path, file")
    is_text = isinstance(saved, str) and saved.lstrip().startswith(("{", "["))
    total = Verdict(True)
    for line, text in saved_texts(str(saved).split("\n") if is_text else file_lines(os.fspath(saved), LONGEST_SOLVE)):
        try:
            verdict = verdict_on(parsed(text), lang)
        except InputError as error:
            error.line = line
            raise
        if not verdict.valid:
            return verdict
        total = Verdict(
            True,
            None,
            total.proved_steps + verdict.proved_steps,
            total.searched or verdict.searched,
            total.assumes_unique or verdict.assumes_unique,
            tuple(dict.fromkeys(total.trusted + verdict.trusted)),
            tuple(dict.fromkeys(total.by_search + verdict.by_search)),
        )
    return total


def verdict_on(saved: Mapping[str, Any], lang: str) -> Verdict:
    if saved.get("format") != FORMAT:
        raise InputError("report.verify.newer", found=json.dumps(saved.get("format")), known=FORMAT)
    try:
        return Verdict(True, None, *replay(saved))
    except Rejected as rejection:
        return Verdict(False, rejection_message(rejection, lang))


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
