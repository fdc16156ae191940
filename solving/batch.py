"""Maps a function over a stream, in order and in constant memory, on any executor."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

_CHUNK_SECONDS = 0.15  # long enough to hide the cost of sending work, short enough for steady output
_LARGEST_CHUNK = 64
_CHUNKS_PER_WORKER = 4


class Lost(NamedTuple):
    """Stands for the result of an item whose worker died, or whose work raised."""

    cause: str


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    work: Callable[[T], R], items: Iterable[T], *, jobs: int | None = 1, executor: "Executor | None" = None
) -> Generator[R | Lost, None, None]:
    """Without an executor, it runs in `jobs` processes of its own (None: one a core), or for 1 in this one.

    With an executor, `jobs` says how many workers to keep busy.
    """
    jobs = jobs or core_count()
    if executor is None:
        items = iter(items)
        first = list(islice(items, 2)) if jobs > 1 else []
        items = chain(first, items)
        if len(first) < 2:
            yield from map(work, items)
            return
    pool = _Pool(work, jobs, executor)
    try:
        yield from pool.results(iter(items))
    finally:
        pool.close()


class _Pool(Generic[T, R]):
    def __init__(self, work: Callable[[T], R], jobs: int, executor: "Executor | None") -> None:
        self._work = work
        self._jobs = jobs
        self._own = executor is None
        self._executor = executor or self._start()
        self._pending: deque[tuple[list[T], Future[tuple[list[R], float]]]] = deque()

    def results(self, items: Iterator[T]) -> Iterator[R | Lost]:
        size = 1
        unreadable: Exception | None = None
        while True:
            while unreadable is None and len(self._pending) < self._jobs * _CHUNKS_PER_WORKER:
                chunk: list[T] = []
                try:
                    chunk.extend(islice(items, size))
                except Exception as error:  # what was read before it still gets its results
                    unreadable = error
                if not chunk:
                    break
                self._pending.append((chunk, self._submit(chunk)))
            if not self._pending:
                break
            chunk, future = self._pending.popleft()
            try:
                results, seconds = future.result()
            except Exception:
                yield from self._one_by_one(chunk)
                continue
            size = max(1, min(_LARGEST_CHUNK, 2 * size, int(_CHUNK_SECONDS * len(chunk) / (seconds + 1e-9))))
            yield from results
        if unreadable:
            raise unreadable

    def close(self) -> None:
        for _, future in self._pending:
            future.cancel()
        if self._own:
            # Shutting down alone would wait for the puzzles under way, however hard they are.
            for process in list((getattr(self._executor, "_processes", None) or {}).values()):
                process.kill()
            self._executor.shutdown(cancel_futures=True)

    def _one_by_one(self, chunk: list[T]) -> Iterator[R | Lost]:
        """A dead worker takes all pending work with it. Running the items alone shows which one is to blame."""
        self._restart()
        for item in chunk:
            try:
                yield self._submit([item]).result()[0][0]
            except Exception as error:
                yield Lost(f"{type(error).__name__}: {error}")
                self._restart()
        if self._own:
            self._pending = deque((waiting, self._submit(waiting)) for waiting, _ in self._pending)

    def _submit(self, chunk: list[T]) -> "Future[tuple[list[R], float]]":
        from concurrent.futures import BrokenExecutor, Future

        try:
            return self._executor.submit(_run_chunk, self._work, chunk)
        except BrokenExecutor as error:
            if not self._own:
                raise
            failed: Future[tuple[list[R], float]] = Future()
            failed.set_exception(error)
            return failed

    def _restart(self) -> None:
        if self._own:
            self.close()
            self._executor = self._start()

    def _start(self) -> "Executor":
        from concurrent.futures import ProcessPoolExecutor

        return ProcessPoolExecutor(self._jobs, initializer=_become_worker)


def _become_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        """A parent that is killed cannot stop its workers, which would wait for work for ever."""
        if parent := parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C reaches the whole process group, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


def _run_chunk(work: Callable[[T], R], chunk: list[T]) -> tuple[list[R], float]:
    started = monotonic()
    return [work(item) for item in chunk], monotonic() - started
