"""Handing memory back, without holding up the event loop."""

import ctypes
import gc
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def shorten_pauses() -> None:
    """A collection stops every thread, for about a microsecond for each object that it walks."""
    gc.freeze()  # all that was imported
    gc.set_threshold(4000, 3, 10)


def keep_small() -> None:
    """Left alone, glibc keeps for each thread the room of the largest picture that it has held."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 512 * 1024)
