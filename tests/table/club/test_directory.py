import re
from dataclasses import replace

from bot.table.club import directory, opening
from bot.table.club.opening import Terms
from bot.table.commands import controls
from bot.table.core.sitting import Caller
from bot.table.gm import desk

ANN = Caller(1, "Ann", 1, 99)


async def open_tables(hall, channels, server=1):
    for channel in channels:
        there = replace(ANN, server=server, channel=channel)
        await opening.new(hall.referee, there, Terms(), "first-blood")


async def test_its_pages_hold_each_game_in_sight_once_with_lobbies_first(hall, monkeypatch):
    for name, value in ("ON_A_PAGE", 2), ("_AT_A_TIME", 2), ("_MOST_EXAMINED", 4):
        monkeypatch.setattr(directory, name, value)
    await open_tables(hall, range(1, 12))
    await open_tables(hall, [20], server=2)
    await hall.start("corinthian-war", channel=12)
    await desk.end(hall.referee, replace(ANN, channel=2), None, "")
    hall.wall.hidden = {(channel, ANN.user) for channel in range(4, 9)}
    hall.wall.gone = {10}
    pages = [await directory.show(hall.referee, ANN)]
    while more := [button for button in pages[-1].buttons if button.label == "More"]:
        pages.append(await controls.press(hall.referee, ANN, more[0].control, []))
    found = re.findall(r"<channel:(\d+)>", "".join(page.text for page in pages))
    assert list(map(int, found)) == [11, 9, 3, 1, 12]


async def test_it_reads_no_finished_game(hall, monkeypatch):
    database, plans = hall.referee.store.database, []
    read = database.read

    async def explain(sql, *values):
        plans.extend(row[-1] for row in await read(f"EXPLAIN QUERY PLAN {sql}", *values))
        return await read(sql, *values)

    monkeypatch.setattr(database, "read", explain)
    await directory.show(hall.referee, ANN)
    await hall.service.nudge(ANN.channel)
    assert "games_unfinished" in plans[0]
    assert not [plan for plan in plans if "SCAN" in plan or "TEMP B-TREE" in plan]


async def test_suggestions_leave_out_games_out_of_sight(hall):
    game = await hall.start("corinthian-war")
    elsewhere = replace(game.gm, channel=2)
    for command in "gm relocate", "game export":
        hall.wall.hidden = set()
        assert await game.suggestions(elsewhere, command, "game")
        hall.wall.hidden = {(game.channel, game.gm.user)}
        assert not await game.suggestions(elsewhere, command, "game")
        if not await game.over():
            await game.ask(game.gm, desk.end, None, "")
