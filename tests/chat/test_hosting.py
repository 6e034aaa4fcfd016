import discord

from bot.table.core.hours import DAY


async def test_a_servers_games_are_deleted_a_month_after_it_removes_the_bot(server):
    await server.start("corinthian-war")
    await server.env.bot.get_guild(server.guild.id).leave()
    await server.env.settle()
    await server.restart(down_for=29 * DAY)
    assert await server.referee.store.games.in_channel(server.channel.id)
    await server.env.advance_time(DAY + 600)
    assert await server.referee.store.games.in_channel(server.channel.id) is None


async def test_commands_that_discord_refused_are_sent_again_until_it_takes_them(server):
    def syncs():
        return sum(r.method == "PUT" and r.path.endswith("/commands") for r in env.http_requests)

    env = server.env
    before = syncs()
    env.inject_error("PUT", "/applications/*/commands", status=400, code=30034)
    await server.restart()
    await env.advance_time(3600)
    assert syncs() == before + 2


async def test_the_invite_asks_for_what_a_game_uses(server):
    asked = int(server.env.bot.invite.split("permissions=")[1].split("&")[0])
    await server.start("corinthian-war")
    assert discord.Permissions(asked) == discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        create_public_threads=True,
        attach_files=True,
        pin_messages=True,
    )
    assert not any(body.get("embeds") or body.get("message_reference") for body in server.sent())
