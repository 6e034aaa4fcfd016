import asyncio

from bot.store.recent import Recent


def reading(*row):
    async def read():
        return [row] if row else []

    return read


async def test_a_row_is_read_once_until_its_game_changes():
    recent = Recent(10)
    for key, game in ("by id", 1), ("by channel", 1), ("other", 2):
        await recent.get(key, reading(game, "old"))
    assert await recent.get("by id", reading(1, "new")) == (1, "old")
    with recent.changing(1, "a new channel"):
        assert await recent.get("by id", reading(1, "changing")) == (1, "changing")
    assert await recent.get("by id", reading(1, "new")) == (1, "new")
    assert await recent.get("by channel", reading(1, "new")) == (1, "new")
    assert await recent.get("other", reading(2, "new")) == (2, "old")


async def test_a_row_read_while_it_was_being_changed_is_not_kept():
    recent, saved = Recent(10), asyncio.Event()

    async def slow():
        await saved.wait()
        return [(1, "old")]

    read = asyncio.create_task(recent.get(1, slow))
    await asyncio.sleep(0)
    with recent.changing():
        saved.set()
    await read
    assert await recent.get(1, reading(1, "new")) == (1, "new")


async def test_neither_a_missing_row_nor_one_too_many_is_kept():
    recent = Recent(2)
    assert await recent.get(1, reading()) is None
    for game in 1, 2, 3:
        assert await recent.get(game, reading(game, "old")) == (game, "old")
    assert await recent.get(1, reading(1, "new")) == (1, "new")
