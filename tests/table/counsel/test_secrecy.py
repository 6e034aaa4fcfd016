"""Hints and the sandbox are the same whatever is hidden, and the sandbox leaves no trace."""

from random import Random

import pytest

from bot.store.records import Origin
from bot.table.counsel import hints
from tests.support.counsel import asker, fits_discord
from tests.support.hall import opened

TAPS = 16


async def change_what_is_hidden(game, seen_by, random):
    """The dice secret, and every card and standing order that this seat cannot see."""
    async with game.referee.sitting(game.gm) as sitting:
        sitting.table.secrets[-1].key = random.randbytes(32).hex()
        for chair in sitting.table.chairs:
            for order in sitting.game.standing_orders if chair.seat != seen_by else ():
                chair.orders[order.key] = random.choice(list(order.choices))
        sitting.state = sitting.game.imagine(sitting.view(seen_by), random)
        sitting.log(Origin.RULES)
    return sitting.head.state


async def all_that_he_is_told(database, scenario, seed, role, hidden):
    async with opened(database) as hall:
        game = await hall.start(scenario, pace="live")
        await game.play(Random(seed), most=3 * seed)
        table = await game.table()
        seats = sorted((c.seat for c in table.chairs), key=lambda seat: seat != table.turn.seat)
        seat = {"mover": seats[0], "rival": seats[1], "spectator": None}[role]
        state = await change_what_is_hidden(game, seat, Random(hidden))
        person, told, random = await asker(game, seat), [], Random(seed)
        if role == "mover":
            hints._GIVEN.clear()
            await person.run("hint")
            told.append(person.message)
        await person.run("sandbox")
        told.append(person.message)
        await person.press("Computer moves")
        for _ in range(TAPS // 2):
            told += [person.message, person.sandbox.stop]
            await person.tap_at_random(random, never=("Leave", "Make it my draft"))
        return state, told


@pytest.mark.parametrize(
    ("scenario", "seed", "role"),
    [
        ("300-spartans", 5, "mover"),
        ("300-spartans", 2, "rival"),
        ("300-spartans", 3, "spectator"),
        ("corinthian-war", 1, "mover"),
    ],
)
async def test_nothing_hidden_makes_any_difference(tmp_path, scenario, seed, role):
    (one, told), (other, told_too) = [
        await all_that_he_is_told(tmp_path / f"{hidden}.db", scenario, seed, role, hidden)
        for hidden in (1, 2)
    ]
    assert (one != other) == (scenario == "300-spartans")
    assert told == told_too


@pytest.mark.parametrize("scenario", ["300-spartans", "thebes-3p"])
async def test_the_sandbox_posts_nothing_and_stores_nothing(hall, scenario, monkeypatch, random):
    game = await hall.start(scenario)
    before, posts = await game.table(), dict(hall.wall.posts)
    monkeypatch.setattr(hall.referee.store.games, "save", None)
    person = await asker(game, before.turn.seat)
    await person.run("sandbox")
    rolls = 0
    for _ in range(2 * TAPS):
        await person.tap_at_random(random, never=("Leave", "Make it my draft", "Start again"))
        fits_discord(person.message)
        assert person.message.text.startswith("🧪 **Sandbox**")
        assert all("not the real game" in picture.alt for picture in person.message.pictures)
        rolls = max(rolls, person.sandbox.stop.rolls)
    assert rolls
    assert (await game.table(), hall.wall.posts) == (before, posts)
