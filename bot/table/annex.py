"""Work in a process of its own, where it shares no lock with the event loop.

The work is pickled, so it must be a `partial` of something that can be imported, or of a method.
"""

import os
import pickle
import signal
import sys
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from bot.table import heap
from rules.core import Refusal

T = TypeVar("T")

_FIXTURES_KEPT = 192
_fixtures: dict[int, bytes] = {}


class Annex:
    """The process starts when it is first needed, and again if it has died."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: Popen[bytes] | None = None
        self._closed = False

    def do(self, work: Callable[[], T]) -> T:
        """It waits for the result, so call it from one thread, off the event loop."""
        order = pack(work)
        try:
            outcome: T | Exception = self._ask(order)
        except (OSError, EOFError, pickle.UnpicklingError):
            outcome = self._ask(order)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        self._closed = True
        self._dismiss()

    def _dismiss(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, order: bytes) -> Any:
        if self._closed:
            raise EOFError
        start = f"from {__name__} import serve; serve({self._niceness})"
        process = self._process = self._process or Popen(
            [sys.executable, "-P", "-c", start],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except BaseException:
            self._dismiss()
            raise


def fix(fixture: object, owner: object) -> None:
    """While its owner lives, send a thing as it is now, for an annex to unpack once and keep.

    What is worked out for a scenario is cached by its identity, which would otherwise be lost.
    """
    _fixtures[id(fixture)] = pack(fixture)
    weakref.finalize(owner, _fixtures.pop, id(fixture))


class _Packer(pickle.Pickler):
    def reducer_override(self, thing: object) -> Any:
        return (_fixture, (packed,)) if (packed := _fixtures.get(id(thing))) else NotImplemented


def pack(thing: object) -> bytes:
    _Packer(packed := BytesIO()).dump(thing)
    return packed.getvalue()


@lru_cache(maxsize=_FIXTURES_KEPT)
def _fixture(packed: bytes) -> object:
    return pickle.loads(packed)


def _carry_out(order: bytes) -> object:
    try:
        return pickle.loads(order)()
    except Refusal as refusal:
        return Refusal(str(refusal))
    except Exception as error:
        # Its message stays here, since it could name a card.
        failure, frames = RuntimeError(), "".join(traceback.format_tb(error.__traceback__))
        failure.add_note(f"{type(error).__name__} in an annex\n{frames}")
        return failure


def serve(niceness: int) -> None:
    """Until the bot has gone. A signal to stop is for the bot, which may be owed a last map."""
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    heap.keep_small()
    orders, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), results:
        while True:
            pickle.dump(_carry_out(pickle.load(orders)), results)
            results.flush()
            heap.hand_back()
