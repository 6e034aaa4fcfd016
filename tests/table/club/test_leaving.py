"""`/me forget` at the table, and the limits on open games."""

from dataclasses import replace

import pytest

from bot.store.records import Status
from bot.table.club import forgetting, lobby
from bot.table.core import room
from bot.table.gm import confirmations, desk, rewind
from bot.table.medium import Unreachable
from rules.core import Refusal


async def open_table(hall, caller):
    return await lobby.open_game(hall.referee, caller, hall.referee.library.find("corinthian-war"))


async def stored(hall):
    tables = "games", "outbox", "overrides"
    read = hall.referee.store.database.read
    return "\n".join([r for table in tables for (r,) in await read(f"SELECT record FROM {table}")])


async def test_unsent_posts_and_reasons_lose_his_names_and_id(hall, monkeypatch):
    async def down(*_):
        raise Unreachable("down")

    game = await hall.start("corinthian-war")
    leaver = replace(game.spectator, user=987654321, name="Ephi_altes")
    monkeypatch.setattr(hall.wall, "send", down)
    await game.ask(game.gm, desk.seat, "sparta", (leaver.user, leaver.name), None, "")
    await game.ask(game.gm, desk.appoint, leaver.user, "Ann", False, f"<@{leaver.user}> asked")
    await game.ask(game.gm, desk.appoint, 77, "Ann Lee", False, "")
    await game.ask(game.gm, desk.pause, "Ann is at the Annex")
    await game.ask(game.gm, confirmations.ask_to_end, None, "Ann has gone")
    assert "altes" in await stored(hall)
    await game.ask(replace(leaver, name="Ann"), forgetting.forget)
    kept = await stored(hall)
    assert "a former member is at the Annex" in kept
    assert "Ann Lee" in kept
    kept = kept.replace("Ann Lee", "").replace("Annex", "")
    assert [trace for trace in ("altes", "Ann", str(leaver.user)) if trace in kept] == []


@pytest.mark.parametrize("started", [False, True])
async def test_the_channel_is_free_once_its_only_gm_and_player_is_forgotten(hall, started):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.end, None, "")
    await open_table(hall, game.gm)
    await game.ask(game.gm, lobby.join, "alliance")
    await game.ask(game.gm, lobby.join, "sparta", "strategist")
    if started:
        await game.ask(game.gm, lobby.start)
    question = await game.ask(game.gm, forgetting.ask_to_forget)
    assert "it ends" in question.text
    await game.press(game.gm, question, "Forget me")
    assert not any(b.label in {"Play", "Leave"} for post in game.posts for b in post.buttons)
    await open_table(hall, game.spectator)
    assert (await game.table()).gms == [game.spectator.user]


async def test_the_players_run_a_game_whose_only_gm_is_forgotten(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.pause, "")
    await game.ask(game.gm, forgetting.forget)
    await game.ask(await game.player("sparta"), desk.resume, "")
    await game.do("pass")
    assert (await game.table()).status == Status.PLAYING


async def test_a_person_and_a_server_have_only_so_many_open_games(hall, monkeypatch):
    monkeypatch.setattr(room, "MOST_FOR_A_PERSON", 2)
    monkeypatch.setattr(room, "MOST_ON_A_SERVER", 3)
    game = await hall.start("corinthian-war")
    await open_table(hall, replace(game.gm, channel=2))
    with pytest.raises(Refusal, match="at most 2 unfinished"):
        await open_table(hall, replace(game.gm, server=2, channel=3))
    await open_table(hall, replace(await game.player("sparta"), channel=3))
    with pytest.raises(Refusal, match="at most 3 unfinished"):
        await open_table(hall, replace(game.spectator, channel=4))
    await open_table(hall, replace(game.spectator, server=2, channel=5))
    await game.ask(game.gm, desk.end, None, "")
    await open_table(hall, replace(game.spectator, channel=4))
    with pytest.raises(Refusal, match="at most 3 unfinished"):
        await game.ask(game.gm, rewind.preview, None, "")
