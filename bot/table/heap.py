"""Handing memory back, without holding up the event loop."""

import ctypes
import gc
import platform
from functools import cache
from itertools import count

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_OLDEST, _FIRST_FEW = 2, 4
_full_collections = count()


def shorten_pauses() -> None:
    """A collection stops every thread, for about a microsecond for each object that it walks.

    So they come often, and pass over what was imported and what outlives the first few.
    """
    gc.freeze()
    gc.set_threshold(4000, 3, 10)
    gc.callbacks.append(_after_a_full_collection)


def _after_a_full_collection(phase: str, info: dict[str, int]) -> None:
    if info["generation"] == _OLDEST and phase == "stop":
        if next(_full_collections) < _FIRST_FEW:
            gc.freeze()
        hand_back()


def hand_back() -> None:
    """Left alone, glibc keeps the pages that lie free between those in use."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


def keep_small() -> None:
    """Left alone, glibc keeps for each thread the room of the largest picture that it has held."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)
        glibc.mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


@cache
def _glibc() -> ctypes.CDLL | None:
    """Elsewhere the question reads the interpreter's whole file, so it is not asked on import."""
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
