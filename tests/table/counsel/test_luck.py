import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from bot.table.advice import Gamble, Tally, win_or_lose
from bot.table.counsel import luck
from bot.table.gm import desk, overrule, rewind
from bot.table.watching import position
from tests.support.hall import SCENARIOS, Party, opened
from tests.support.scripts import REVOLT, load_dice, march_on_sicyon


async def luck_in(game):
    text = (await game.ask(game.spectator, position.dice)).text
    return text.partition("**The dice.**")[0]


def tosses(won, count):
    even = win_or_lose(Fraction(1, 2))
    return [Gamble("a", Tally("Won"), [], even, int(n < won)) for n in range(count)]


@pytest.mark.parametrize(
    ("won", "count", "words"),
    [
        (5, 10, "about par"),
        (2, 2, "about par"),
        (3, 3, "a little lucky (fair dice go this well 1 time in 8)"),
        (0, 4, "unlucky (fair dice go this badly 1 time in 16)"),
        (1, 10, "very unlucky (fair dice go this badly 1 time in 93)"),
        (20, 20, "very lucky (fair dice go this well less than 1 time in 10,000)"),
    ],
)
def test_how_unusual_a_run_is(won, count, words):
    assert luck.fortune(tosses(won, count)) == words


async def test_luck_follows_overrules_and_rewinds(hall, monkeypatch):
    load_dice(monkeypatch, REVOLT)
    game = await hall.start("thebes-3p")
    start = (await game.table()).head
    assert "Sieges" not in await luck_in(game)
    await march_on_sicyon(game)
    won, head = await luck_in(game), (await game.table()).head
    siege = next(roll for roll in await game.rolls() if roll.kind == "siege")
    assert "**Thebes**: about par. Sieges won 1 of 1 (0.8 expected)" in won
    assert re.search(rf"#{siege.number}: .* took Sicyon, with a chance of 83%", won)

    await game.confirm(overrule.preview, f"#{siege.number}", None, "siege fails", "")
    assert "Sieges" not in await luck_in(game)
    await game.confirm(rewind.preview, f"{head} before an override", "")
    assert await luck_in(game) == won
    await game.confirm(rewind.preview, str(start), "")
    assert "Sieges" not in await luck_in(game)


async def test_the_verdict_tells_of_luck_in_a_few_short_lines(hall, random):
    game = await hall.start("first-blood")
    await game.play(random, most=14, skilled=True)
    await game.ask(game.gm, desk.end, None, "")
    verdict = next(post.text for post in game.posts if "Roll log hash" in post.text)
    told = verdict[verdict.index("**Luck**") : verdict.index("The GM made")].splitlines()
    assert len(told) == 4 + luck.MOST_NAMED
    assert max(map(len, told)) < 130
    assert set(told) <= set((await luck_in(game)).splitlines())
    hits = [re.match(r"(\d+) hit", roll.outcome) for roll in await game.rolls()]
    assert sum(map(int, re.findall(r"Hits (\d+)", verdict))) == sum(int(h[1]) for h in hits if h)


async def test_a_game_that_ends_before_any_fight_says_nothing_of_luck(hall):
    game = await hall.start("300-spartans")
    await game.ask(game.gm, desk.end, None, "")
    assert "Roll log hash" in game.story
    assert "Luck" not in game.story


async def test_the_first_releases_games_have_their_luck(database):
    shutil.copy(Path(__file__).parents[2] / "store" / "release-1.db", database)
    async with opened(database) as hall:
        for channel, _ in enumerate(SCENARIOS, 1):
            assert "expected" in await luck_in(Party(hall, channel))
