"""The user's time limit. Long loops call `check_time`; only a time limit makes a result depend on the machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class OutOfTime(TimeoutError):
    """The time limit has passed."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Within this block `check_time` raises once `seconds` have passed. An outer limit still holds."""
    token = _deadline.set(min(_deadline.get(), inf if seconds is None else monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def with_grace(seconds: float | None) -> float | None:
    """A little longer, in which to tell what was found in time."""
    return None if seconds is None else seconds + max(0.25, seconds / 10)


def is_timed() -> bool:
    return _deadline.get() < inf


def time_is_up() -> bool:
    return monotonic() > _deadline.get()


def check_time() -> None:
    if monotonic() > _deadline.get():
        raise OutOfTime
