"""Keep glibc's allocator from holding on to freed memory. Elsewhere these do nothing."""

import ctypes
import sys

_M_ARENA_MAX = -8  # from malloc.h


def share_between_threads() -> None:
    """By default, what one thread has freed is of no use to the others."""
    _call("mallopt", _M_ARENA_MAX, 1)


def release_free_memory() -> None:
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
