"""Threads that Discord has archived, and those that Keryx puts away itself."""

import discord

from tests.chat.test_club import BATTLE, DAY, last, listed, resign, table_in, tap
from tests.support.server import labels


async def test_a_slow_game_is_listed_and_goes_on_in_its_archived_thread(server):
    ann, bob, home = server.person("ann"), server.person("bob"), server.channel
    await server.say(ann, "game challenge", opponent=bob, scenario=BATTLE, thread=True)
    [thread] = home.threads
    await server.archive(thread)
    await server.say(ann, "game settings", where=thread, setting="maps", value="fewer")
    [lobby] = [m for m in server.messages(channel=thread) if "Leave" in labels(m)]
    assert "fewer" in lobby.content
    await tap(bob, last(server, "Accept", thread), "Accept")

    await server.archive(thread)
    assert await listed(server, server.spectator) == {thread.id}
    await server.restart(down_for=DAY)
    await server.env.advance_time(120)
    assert "it has been your move since" in server.messages(channel=thread)[-1].content
    assert not server.is_archived(thread)

    await server.archive(thread)
    await resign(bob, thread)
    [pinned] = thread.pinned_messages()
    assert "The end" in pinned.content
    await server.archive(thread)
    assert thread.mention in await server.say(server.spectator, "record", player=ann)


async def test_a_league_in_an_archived_thread_keeps_one_pinned_table(server):
    parent = server.channel
    public = discord.ChannelType.public_thread
    await server.env.bot.get_channel(parent.id).create_thread(name="league", type=public)
    [home] = parent.threads
    server.channel = home
    people = {person.id: person for person in map(server.person, ("ann", "bob", "cat"))}
    await server.say(server.gm, "league new", scenario=BATTLE)
    for person in people.values():
        await server.say(person, "league join")
    await server.say(server.gm, "league start")
    await server.archive(home)
    first = parent.threads[1]
    await resign(people[(await table_in(server, first)).players[0]], first)
    [pinned] = home.pinned_messages()
    assert "2 games to go" in pinned.content
    assert parent.threads[2].mention in pinned.content
    assert [message.id for message in server.messages()] == [pinned.id]


async def test_a_league_is_refused_where_its_games_could_have_no_threads(server):
    no_threads = {server.env.bot.user: discord.PermissionOverwrite(create_public_threads=False)}
    server.channel = server.guild.create_text_channel("strict", overwrites=no_threads)
    await server.env.settle()
    answer = await server.say(server.gm, "league new", scenario=BATTLE)
    assert "grant them" in answer
    assert "yourself" not in answer
    assert "no league" in await server.say(server.gm, "league table")


async def test_a_declined_challenge_puts_away_only_a_thread_that_keryx_made(server):
    ann, bob, home = server.person("ann"), server.person("bob"), server.channel
    public = discord.ChannelType.public_thread
    await server.env.bot.get_channel(home.id).create_thread(name="chat", type=public)
    for _ in range(2):
        await server.say(
            ann, "game challenge", where=home.threads[0], opponent=bob, scenario=BATTLE
        )
    for thread in home.threads:
        await tap(bob, last(server, "Decline", thread), "Decline")
        assert "The table is closed" in server.messages(channel=thread)[-1].content
    assert [server.is_archived(thread) for thread in home.threads] == [False, True]
    assert "closed before its game began" in await server.say(ann, "game start", where=thread)
