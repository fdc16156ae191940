from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

from whydoku.api.arguments import type_checked
from whydoku.api.loading import Source, load, records
from whydoku.api.picture_warning import warned
from whydoku.api.results import record
from whydoku.grid.errors import InputError
from whydoku.grid.puzzle import Puzzle
from whydoku.solving.batch import Lost, ordered_map

if TYPE_CHECKING:
    from concurrent.futures import Executor


@type_checked
def batch(
    function: Callable[..., Any],
    puzzles: Source | Iterable[Source],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Any,
) -> Iterator[Mapping[str, Any]]:
    """Calls `function(puzzle, **options)` for each puzzle, and yields the results as JSON data, in order.

    `function` is `solve`, `rate` or the like. `puzzles` is a collection's file or text, or an iterable of puzzles; it
    is read only a little ahead of the results. A bad record, or one whose worker dies, gets the status "error".

    The work runs in `jobs` new processes, by default one a core, or on any `concurrent.futures.Executor`, where `jobs`
    is the number of workers to keep busy.
    """
    items = (warned(r).content for r in records(puzzles)) if isinstance(puzzles, str | PathLike | Puzzle) else puzzles
    for result in ordered_map(partial(_one, function, options), items, jobs=jobs, executor=executor):
        yield record(status="error", reason=result.cause) if isinstance(result, Lost) else result


def _one(function: Callable[..., Any], options: Mapping[str, Any], item: Source | InputError) -> Mapping[str, Any]:
    try:
        if isinstance(item, InputError):
            raise item
        result: Mapping[str, Any] = function(load(item), **options).to_json()
    except InputError as error:
        return record(status="error", reason=error.message(options.get("lang", "en")), line=error.line)
    except Exception as error:  # one job must give what several give
        return record(status="error", reason=Lost.to(error).cause)
    return result
