"""Handing memory back, without holding up the event loop."""

import ctypes
import gc
import platform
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
    gc.callbacks.append(_spare_the_first_survivors)


def _spare_the_first_survivors(phase: str, info: dict[str, int]) -> None:
    full = info["generation"] == _OLDEST and phase == "stop"
    if full and next(_full_collections) < _FIRST_FEW:
        gc.freeze()


def keep_small() -> None:
    """Left alone, glibc keeps for each thread the room of the largest picture that it has held."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 512 * 1024)
