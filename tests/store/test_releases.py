"""Databases that releases wrote. They are never rebuilt, and every later release must open them.

Each has a game of every scenario, in channels 1 to 4: stopped at an interruption, with
standing orders, a running clock and overrides. One has a post still to send. The second also has
a library, and a league in channel 5 with one game finished and a draw on offer in the next.
"""

import json
import shutil
from pathlib import Path

import pytest

from bot.table.core import roll_log
from bot.table.watching import export
from tests.support.hall import SCENARIOS, Party, opened
from tests.support.rated import ANN, BOB, CAT, Corner


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*.db")), ids=lambda p: p.stem
)
@pytest.mark.parametrize(("channel", "scenario"), list(enumerate(SCENARIOS, 1)))
async def test_a_stored_game_opens_whole_and_plays_to_its_end(
    database, random, release, channel, scenario
):
    shutil.copy(release, database)
    async with opened(database) as hall:
        game = Party(hall, channel)
        assert await hall.referee.store.database.read("PRAGMA integrity_check") == [("ok",)]
        assert (await game.look()).decision().order
        assert (await hall.referee.profile(11)).zone == "Europe/Berlin"
        data, story = (await game.ask(game.spectator, export.export)).documents
        before = json.loads(data.data)
        assert before["scenario"] == scenario
        assert story.data.decode().count("🎲") == len(before["rolls"]) > 0
        assert b"a cocked die" in story.data
        assert ("real dice" in game.story) == (channel == 1)

        await game.play(random, skilled=scenario == "300-spartans")
        after = await game.export()
        assert after["result"]
        assert after["rolls"][: len(before["rolls"])] == before["rolls"]
        roll_log.verify(roll_log.Ledger.model_validate_json(json.dumps(after)))
        assert "reference" not in game.story


async def test_a_stored_club_opens_whole_and_its_league_goes_on(database):
    shutil.copy(Path(__file__).with_name("release-2.db"), database)
    async with opened(database) as hall:
        hall.wall.threads = dict.fromkeys((1000, 1001))
        home, game = Corner(hall, 5), Corner(hall, 1001)
        assert "skirmish" in (await home.say(ANN, "library list")).text
        assert "lost **1**" in (await home.say(BOB, "record")).text
        assert "2 games to go" in (await home.say(CAT, "league table")).text

        table = await game.table()
        assert "Sacred Band" in (await game.say(BOB, "map", text=True)).text
        [other] = [chair for chair in table.chairs if chair.seat != table.turn.seat]
        await game.say(await game.player(other.seat), "game draw")
        assert await game.scores() == {"Ann": "drew", "Cat": "drew"}
        await Corner(hall, 1002).sure(BOB, "game resign")
        assert "to go" not in (await home.say(CAT, "league table")).text
