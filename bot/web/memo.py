"""Work that many pages need is done once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Memo(Generic[T]):
    """The latest results, up to a total size. Those who ask at the same time share one."""

    def __init__(self, room: int, size: Callable[[T], int] = lambda _: 1) -> None:
        self._done: LRUCache[Hashable, T] = LRUCache(room, size)
        self._begun: dict[Hashable, asyncio.Task[T]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._done or key in self._begun

    @property
    def backlog(self) -> int:
        return len(self._begun)

    async def get(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        if key in self._done:
            return self._done[key]
        if key not in self._begun:
            self._begun[key] = asyncio.create_task(self._do(key, work))
        return await asyncio.shield(self._begun[key])

    async def _do(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        try:
            result = await work()
            with suppress(ValueError):  # too large to keep
                self._done[key] = result
            return result
        finally:
            del self._begun[key]
