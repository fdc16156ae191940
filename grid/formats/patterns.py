"""The readers have some fifty regular expressions, of which a run uses a few. Compiling all would take 15 ms."""

import re
from typing import cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        found = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def deferred(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled when one of its methods is first called. It cannot be handed to the functions of `re`."""
    return cast("re.Pattern[str]", _Deferred(source, flags))
