"""Finding a game, finishing it and playing again, as people do it on a server."""

import re

import discord

from bot.table.club import idleness
from tests.support.server import SELECT, controls, labels

DAY = 86400
BATTLE = "300-spartans"


def last(server, label, channel=None):
    """The latest post that has this button."""
    return next(m for m in reversed(server.messages(channel=channel)) if label in labels(m))


def pinged_by(server, words):
    [body] = [body for body in server.sent() if words in (body.get("content") or "")]
    return {int(user) for user in body["allowed_mentions"].get("users", [])}


async def tap(person, message, label):
    return (await person.click(message, label=label)).response


async def listed(server, person, command="games"):
    return {int(channel) for channel in re.findall(r"<#(\d+)>", await server.say(person, command))}


async def table_in(server, channel):
    return await server.referee.store.games.in_channel(channel.id)


async def resign(person, channel):
    await tap(person, (await person.slash(channel, "game resign")).response, "Resign")


async def test_a_challenge_is_played_as_a_match_across_a_restart(server):
    ann, bob, here = server.person("ann"), server.person("bob"), server.channel
    terms = {"opponent": bob, "scenario": BATTLE, "match": True}
    sides = await server.suggestions(ann, "game challenge", "side", scenario=BATTLE)
    await server.say(ann, "game challenge", side=list(sides)[1].upper(), **terms)
    assert pinged_by(server, "ann challenges bob") == {bob.id}
    assert "waiting for an answer" in await server.say(server.spectator, "games")
    assert f"{here.mention}: **you are invited**" in await server.say(bob, "game list")
    invitation = last(server, "Accept")
    for intruder in ann, server.spectator:
        assert "for bob to answer" in (await tap(intruder, invitation, "Accept")).content
    assert "kept for" in await server.say(server.spectator, "game join", side=next(iter(sides)))
    assert "not been accepted by bob" in await server.say(ann, "game start")

    await server.restart()
    await tap(bob, invitation, "Accept")
    assert pinged_by(server, "bob accepts") == {ann.id}
    first = await table_in(server, here)
    assert [chair.user for chair in first.chairs] == [bob.id, ann.id]
    mover, other = (ann, bob) if first.turn.user == ann.id else (bob, ann)
    assert "your move" in await server.say(mover, "games")
    link = f"/channels/{server.guild.id}/{here.id}/{server.prompt.id}"
    assert re.search(f"{link}.*waiting for {mover.name}", await server.say(other, "games"))
    assert "played to its end" in await server.say(ann, "game rematch")

    await resign(bob, here)
    verdict = last(server, "Play the second game")
    assert "Only its players" in await server.say(server.spectator, "game rematch")
    await tap(bob, verdict, "Play the second game")
    assert "already has its rematch" in await server.say(bob, "game rematch")
    await tap(ann, verdict, "Play the second game")
    assert [chair.user for chair in (await table_in(server, here)).chairs] == [ann.id, bob.id]
    await server.say(ann, "game draw")
    await tap(bob, last(server, "Agree"), "Agree")
    assert "The match goes to **ann**, 1½ to ½." in last(server, "Rematch").content
    assert "No game is open" in await server.say(ann, "games")


async def test_a_busy_channel_offers_a_thread_or_the_link_that_allows_one(server):
    ann, bob, here = server.person("ann"), server.person("bob"), server.channel
    await server.say(server.gm, "game new", scenario=BATTLE)
    offer = (await ann.slash(here, "game new", pace="live")).response
    assert labels(offer) == ["Open a thread"]
    picker = await tap(ann, offer, "Open a thread")
    opened = await ann.select(picker, [BATTLE], custom_id=controls(picker, SELECT)[0]["custom_id"])
    [thread] = here.threads
    assert thread.mention in opened.response.content
    [made] = [r.json for r in server.env.http_requests if r.path.endswith("/threads")]
    assert (made["type"], made["auto_archive_duration"]) == (11, 10080)
    assert (await table_in(server, thread)).settings["pace"] == "live"

    lobby = last(server, "Leave", thread)
    await tap(ann, lobby, labels(lobby)[0])
    assert "free: " in await server.say(bob, "games")
    await tap(bob, lobby, labels(lobby)[1])
    assert pinged_by(server, "Every side of") == {ann.id}
    await tap(ann, last(server, "Start", thread), "Start")
    assert (await table_in(server, thread)).head

    await server.say(bob, "game challenge", where=thread, opponent=ann, scenario=BATTLE)
    beside = here.threads[1]
    await tap(ann, last(server, "Decline", beside), "Decline")
    assert pinged_by(server, "ann declines") == {bob.id}
    assert await listed(server, bob) == {here.id, thread.id}

    no_threads = {server.env.bot.user: discord.PermissionOverwrite(create_public_threads=False)}
    strict = server.guild.create_text_channel("strict", overwrites=no_threads)
    await server.env.settle()
    answer = await server.say(ann, "game new", where=strict, scenario=BATTLE, thread=True)
    granted = discord.Permissions(int(re.search(r"permissions=(\d+)", answer)[1]))
    assert granted.create_public_threads
    assert f"guild_id={server.guild.id}" in answer
    assert "make a thread yourself" in answer
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    assert "too many active" in await server.say(ann, "game new", scenario=BATTLE, thread=True)
    assert await listed(server, bob) == {here.id, thread.id}


async def test_in_a_forum_a_games_thread_is_a_new_post(server):
    forum = server.guild.create_forum_channel("wars")
    await server.env.settle()
    await server.env.bot.get_channel(forum.id).create_thread(name="Anyone?", content="A game?")
    await server.say(server.gm, "game new", where=forum.threads[0], scenario=BATTLE, thread=True)
    assert await listed(server, server.spectator) == {forum.threads[1].id}


async def test_no_list_shows_a_game_that_its_reader_cannot_see(server):
    ann, bob, bot = server.person("ann"), server.person("bob"), server.env.bot
    shut = {bob: discord.PermissionOverwrite(view_channel=False)}
    inner = server.guild.create_text_channel("inner", overwrites=shut)
    await server.env.settle()
    await server.say(ann, "game new", where=inner, scenario=BATTLE)
    await server.say(ann, "game new", where=inner, scenario=BATTLE, thread=True)
    await server.say(ann, "gm seat", where=inner, side="persians", player=bob)
    made = await bot.get_channel(server.channel.id).create_thread(name="private")
    await made.add_user(discord.Object(ann.id))
    [private] = server.channel.threads
    await server.say(ann, "game new", where=private, scenario=BATTLE)
    assert await listed(server, ann) == {inner.id, inner.threads[0].id, private.id}
    for command in "games", "game list", "me forget":
        assert await listed(server, bob, command) == set()
    challenge = {"opponent": bob, "scenario": BATTLE}
    assert "cannot see" in await server.say(ann, "game challenge", where=inner, **challenge)
    assert "private" in await server.say(ann, "game challenge", where=private, **challenge)
    await made.add_user(discord.Object(bob.id))
    assert await listed(server, bob) == {private.id}


async def test_a_substitute_is_found_for_a_leaver_and_a_dead_game_gives_way(server, monkeypatch):
    await server.start(BATTLE)
    gone, game = await server.mover(), (await server.look()).table.id
    [other] = [player for player in server.players.values() if player is not gone]
    server.guild.remove_member(gone)
    await server.restart(down_for=DAY + 60)
    await server.env.advance_time(120)
    assert pinged_by(server, "has left the server") == {server.gm.id, other.id}
    assert "stalled" in await server.say(server.spectator, "games")
    await tap(other, last(server, "Find a substitute"), "Find a substitute")
    assert "a substitute is wanted" in await server.say(server.spectator, "games")
    wanted = next(m for m in server.messages() if "substitute is wanted" in m.content)
    await tap(server.spectator, wanted, labels(wanted)[0])
    assert (await server.look()).table.turn.user == server.spectator.id

    monkeypatch.setattr(idleness, "GAME_DAYS", 0.1)
    await server.restart(down_for=30 * DAY)
    newcomer = server.person("newcomer")
    offer = (await newcomer.slash(server.channel, "game new", scenario="thebes-2p")).response
    assert labels(offer) == ["Open a thread"]
    await server.env.advance_time(0.1 * DAY)
    offer = (await newcomer.slash(server.channel, "game new", scenario="thebes-2p")).response
    await tap(newcomer, offer, "Close it and play here")
    assert (await server.look()).table.gms == [newcomer.id]
    kept = await other.slash(server.channel, "game export", game=str(game))
    assert len(kept.response.attachments) == 2
