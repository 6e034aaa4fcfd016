"""A roll can still be overruled after events have gained fields that its record lacks."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from bot.table.core import codec
from bot.table.core.likeness import same_events
from bot.table.gm import overrule
from rules.core import Event
from tests.support.hall import SCENARIOS, Party, opened
from tests.table.gm.test_overrule import first, theban_war

RELEASE = Path(__file__).parents[2] / "store" / "release-1.db"


class Force(NamedTuple):
    hoplites: int
    archers: int = 0


class Marched(Event):
    path: tuple[str, ...]
    forces: dict[str, Force]
    weather: str = ""


@pytest.mark.parametrize(
    ("recorded", "same"),
    [
        ({"path": ["elis"], "forces": {"sparta": [3, 1]}, "weather": "rain"}, True),
        ({"path": ["elis"], "forces": {"sparta": [3]}}, True),
        ({"path": ["elis"], "forces": {"sparta": [2]}}, False),
        ({"path": ["elis"], "forces": {"sparta": [3, 1, 0]}}, False),
        ({"path": ["elis"], "forces": {}}, False),
        ({"path": [], "forces": {"sparta": [3]}}, False),
        ({"path": "elis", "forces": {"sparta": [3]}}, False),
        ({"path": ["elis"], "forces": {"sparta": [3]}, "weather": ""}, False),
        ({"path": ["elis"], "forces": {"sparta": [3]}, "omens": 1}, False),
    ],
)
def test_only_fields_that_the_record_lacks_are_passed_over(recorded, same):
    game = SimpleNamespace(event_types=[Marched])
    fresh = codec.encode([Marched(("elis",), {"sparta": Force(3, 1)}, "rain")])
    assert same_events(game, json.dumps([["Marched", recorded]]).encode(), fresh) is same
    assert not same_events(game, b"[]", fresh)


async def test_posts_stand_though_their_record_lacks_a_field(hall, monkeypatch, random):
    notices = []
    for channel in 1, 2:
        game = await theban_war(hall, monkeypatch, channel)
        if channel == 2:
            async with hall.referee.store.database.transaction() as db:
                lacking = """replace(CAST(events AS TEXT), ',"idle":false', '')"""
                await db.execute(f"UPDATE steps SET events = CAST({lacking} AS BLOB)")
        await game.confirm(
            overrule.preview, str((await first(game, "siege")).number), "5", None, ""
        )
        notices += [post.text for post in game.posts if "**GM override" in post.text]
    assert notices[0].count("[step") == notices[1].count("[step") == 2


@pytest.mark.parametrize("channel", range(1, len(SCENARIOS) + 1))
async def test_every_roll_that_the_first_release_stored_can_be_overruled(database, channel):
    shutil.copy(RELEASE, database)
    async with opened(database) as hall:
        game = Party(hall, channel)
        rolls = [roll for roll in await game.rolls() if not roll.secret]
        for roll in rolls:
            assert (await game.ask(game.gm, overrule.examine, str(roll.number))).roll == roll
        last = rolls[-1]
        faces = (last.faces[0] % last.sides + 1, *last.faces[1:])
        await game.confirm(overrule.preview, str(last.number), " ".join(map(str, faces)), None, "")
        assert [r.faces for r in await game.rolls() if r.number == last.number] == [faces]
