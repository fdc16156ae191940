"""Maps a function over a stream, in order and in constant memory, on any executor."""

import os
import signal
import sys
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from whydoku.grid.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

_CHUNK_SECONDS = 0.15  # long enough to hide the cost of sending work, short enough for steady output
_LARGEST_CHUNK = 64
_CHUNKS_PER_WORKER = 4
_MOST_WORKERS = 60  # on Windows, which waits on at most 63 handles; elsewhere, unless there are more cores


class Lost(NamedTuple):
    """Stands for the result of an item whose worker died, or whose work raised."""

    cause: str

    @classmethod
    def to(cls, error: Exception) -> "Lost":
        first_line = str(error).partition("\n")[0]
        return cls(f"{type(error).__name__}: {first_line}")


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl-C waits for the end of the block. Threads and processes that start inside it never get one."""
    can_hold = hasattr(signal, "pthread_sigmask")
    held = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]) if can_hold else ()
    try:
        yield
    finally:
        if can_hold:
            signal.pthread_sigmask(signal.SIG_SETMASK, held)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def worker_count(jobs: int) -> int:
    return min(jobs, _MOST_WORKERS if sys.platform == "win32" else max(_MOST_WORKERS, core_count()))


def ordered_map(
    work: Callable[[T], R], items: Iterable[T], *, jobs: int | None = 1, executor: "Executor | None" = None
) -> Generator[R | Lost, None, None]:
    """Without an executor, it runs in `jobs` processes of its own (None: one a core), or for 1 in this one.

    With an executor, `jobs` says how many workers to keep busy. An InputError from `work` is raised here.
    """
    jobs = jobs or core_count()
    if executor is None:
        jobs = worker_count(jobs)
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
        if self._own:
            with interrupts_held():
                # Without the killing it would wait for the puzzles under way, however hard they are.
                self._executor.shutdown(kill_workers=True)  # type: ignore[call-arg]
        else:
            for _, future in self._pending:
                future.cancel()

    def _one_by_one(self, chunk: list[T]) -> Iterator[R | Lost]:
        """A dead worker takes all pending work with it. Running the items alone shows which one is to blame."""
        self._restart()
        for item in chunk:
            try:
                yield self._submit([item]).result()[0][0]
            except InputError:
                raise
            except Exception as error:
                yield Lost.to(error)
                self._restart()
        if self._own:
            self._pending = deque((waiting, self._submit(waiting)) for waiting, _ in self._pending)

    def _submit(self, chunk: list[T]) -> "Future[tuple[list[R], float]]":
        from concurrent.futures import BrokenExecutor, Future

        try:
            with interrupts_held():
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
        from multiprocessing import get_context

        from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

        # A worker's tables grow with its puzzles. Loky then replaces it, which is nothing to tell the user.
        warnings.filterwarnings("ignore", "A worker (was restarted|stopped while)", module="loky")
        # The program's own start method: forked workers start at once, and know the techniques that it registered.
        pool: Executor = ProcessPoolExecutor(self._jobs, context=get_context(), initializer=_become_worker)
        return pool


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
