import json
import shutil

import pytest

from bot.store.copies import back_up
from bot.store.records import Origin
from bot.table.club import lobby
from bot.table.core import history, roll_log
from bot.table.core.dice import commitment
from bot.table.core.endings import ENDED_BY_GM, end
from tests.support.hall import SCENARIOS, Party, opened


async def finish(game):
    """End the game, and check its dice."""
    async with game.referee.sitting(game.gm) as sitting:
        end(sitting, (), ENDED_BY_GM)
    roll_log.verify(roll_log.Ledger.model_validate_json(json.dumps(await game.export())))


@pytest.mark.parametrize("scenario", [SCENARIOS[0], SCENARIOS[-1]])
async def test_a_copy_goes_on_under_a_new_secret_and_still_verifies(
    database, tmp_path, random, scenario
):
    async with opened(database) as hall:
        game = await hall.start(scenario)
        await game.play(random, most=12)
        before = await game.table()
        back_up(database, tmp_path / "copy.db")
        await finish(game)
    keys = {before.key, before.secrets[0].key}
    for _ in range(2):
        shutil.copy(tmp_path / "copy.db", database)
        async with opened(database) as hall:
            game = Party(hall, 1)
            await hall.service.settled(before.id, 1)
            table = await game.table()
            old, new = table.secrets
            assert (old, new.first_roll) == (before.secrets[0], before.rolls + 1)
            assert keys.isdisjoint({table.key, new.key})
            keys |= {table.key, new.key}
            [notice] = [post for post in game.posts if commitment(new.key) in post.text]
            assert set(notice.pings) == {*table.players, *table.gms}
            assert game.posts[-1].buttons
            redeal = (await game.steps())[before.head]
            assert redeal.origin == Origin.REDEAL
            assert bool(redeal.rolls) == (scenario == "300-spartans")
    async with opened(database) as hall:
        game = Party(hall, 1)
        assert (await game.table()).secrets == table.secrets
        await game.play(random, most=12)
        await finish(game)


async def test_a_lobby_is_resealed_and_a_finished_game_left_in_peace(database, tmp_path, random):
    async with opened(database) as hall:
        await finish(await hall.start("corinthian-war", channel=2))
        await hall.service.settled(1, 2)
        game = Party(hall, 1)
        await game.ask(game.gm, lobby.open_game, hall.referee.library.find("300-spartans"))
        back_up(database, copy := tmp_path / "copy.db")
    async with opened(copy) as hall:
        game, finished = Party(hall, 1), Party(hall, 2)
        for chair in (await game.table()).chairs:
            await game.ask(await game.player(chair.seat), lobby.join, chair.seat)
        await game.ask(game.gm, lobby.start)
        table = await game.table()
        assert commitment(table.secrets[1].key) in game.story
        assert (await history.line(hall.referee, table.id, table.head))[0].dealt_under == 1
        await game.play(random, most=5)
        await finish(game)
        assert (len((await finished.table()).secrets), finished.posts) == (1, [])
