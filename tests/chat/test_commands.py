import asyncio
import json
import re

import discord
import pytest

from bot.app import LIBRARY, create_bot
from bot.table.commands import catalogue, watching
from bot.table.commands.command import Command, Option
from bot.table.commands.sources import as_named
from bot.table.messages import Message
from tests.cli.keryx import run
from tests.support.hall import UNDRAWN
from tests.support.scripts import REVOLT, load_dice, march_on_sicyon
from tests.support.server import BUTTON, SELECT, controls, labels, running

RELEASED = {
    "game": "new join leave start settings resign export list",
    "gm": "roll next set end rewind act seat pause resume appoint relocate",
    "me": "set snooze forget",
    "": "help play do undo operate pass card move attack map status inspect hand log recap odds"
    " rules dice orders watch",
}
MISCHIEF = "@everyone **x** <@1> [a](http://a.b)"


def test_the_released_commands_are_registered_and_ask_for_no_privilege(database):
    bot = create_bot(database)
    assert bot.intents == discord.Intents(guilds=True)
    names = {command.qualified_name for command in bot.tree.walk_commands()}
    assert names >= {f"{g} {n}".strip() for g, each in RELEASED.items() for n in each.split()}


def test_the_whole_table_of_commands_is_within_discords_limits(database):
    commands = catalogue.every(LIBRARY)
    assert len({command.name for command in commands}) == len(commands)
    for command in commands:
        names = [option.name for option in command.options]
        assert len(set(names)) == len(names) <= 25
        assert all(re.fullmatch("[a-z_]{1,32}", name) for name in [*command.name.split(), *names])
        assert all(0 < len(each.description) <= 100 for each in [command, *command.options])
        assert all(len(o.choices) <= 25 and not (o.choices and o.suggest) for o in command.options)
    tree = create_bot(database).tree
    assert len(tree.get_commands()) <= 100
    for top in tree.get_commands():
        payload = top.to_dict(tree)
        texts = re.findall(r'"(?:name|description|value)": "(.*?)"', json.dumps(payload))
        assert len(payload["options"]) <= 25
        assert sum(map(len, texts)) <= 8000


async def test_a_command_described_once_works_in_discord_the_terminal_and_help(
    database, tmp_path, monkeypatch
):
    async def toast(referee, caller, hero):
        return Message(f"To {hero}!")

    async def heroes(referee, caller, typed):
        return as_named(["Leonidas", "Lysander", "Pelopidas"])

    hero = Option("hero", "Whom to drink to", heroes, required=True)
    added = Command("toast", "Raise a cup.", toast, [hero])
    monkeypatch.setattr(watching, "COMMANDS", [*watching.COMMANDS, added])
    async with running(database) as server:
        assert await server.say(server.gm, "toast", hero="Lysander") == "To Lysander!"
        assert list(await server.suggestions(server.gm, "toast", "hero", "pel")) == ["Pelopidas"]
        assert "Whom to drink to" in await server.say(server.gm, "help", command="toast")
    words = "play", "thebes-2p", "--out", tmp_path
    typed = "/toast le?\n/toast Leonidas\nhelp\n"
    said = (await asyncio.to_thread(run, *words, typed=typed, library=UNDRAWN)).stdout
    assert all(text in said for text in ("- Leonidas", "To Leonidas!", "/toast"))


async def test_values_too_long_for_discord_do_not_crowd_out_those_that_fit(database, monkeypatch):
    async def heroes(referee, caller, typed):
        return as_named([*(f"{'x' * 100}{number}" for number in range(30)), "y" * 100])

    added = Command("toast", "Raise a cup.", None, [Option("hero", "Who", heroes)])
    monkeypatch.setattr(watching, "COMMANDS", [*watching.COMMANDS, added])
    async with running(database) as server:
        assert list(await server.suggestions(server.gm, "toast", "hero")) == ["y" * 100]


async def test_a_lobby_is_filled_left_and_started(server):
    ann, bob = server.person("ann"), server.person("bob")
    assert "Did you mean" in await server.say(server.gm, "game new", scenario="corintian war")
    await server.say(server.gm, "game new", scenario="Corinthian")
    assert "395 BC" in server.story
    assert "already has a game" in await server.say(ann, "game new", scenario="thebes-2p")
    await ann.click(server.prompt, label="Join as Sparta")
    assert "still take Alliance" in await server.say(bob, "game join", side="SPARTA")
    assert "Nobody plays Alliance" in await server.say(ann, "game start")
    await server.say(ann, "game leave")
    assert "Join as Sparta" in labels(server.prompt)
    await bob.click(server.prompt, label="Join as Alliance")
    await bob.click(server.prompt, label="Computer plays Sparta")
    assert "Only the GM or a player" in await server.say(ann, "game start")
    await bob.click(server.prompt, label="Start")
    assert labels(server.prompt) == ["Play", "Map", "Story so far", "Rules"]
    assert server.sent()[-1]["allowed_mentions"]["users"] == [bob.id]


async def test_a_channel_where_the_bot_cannot_post_is_refused(server):
    mute = server.guild.create_text_channel(
        "mute", overwrites={server.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    assert "Send Messages" in await server.say(server.gm, "game new", mute, scenario="thebes-2p")


async def test_a_scenario_of_ones_own_is_attached_as_notepad_saved_it(server):
    text = LIBRARY.find("corinthian-war").replace('"The Corinthian War"', json.dumps(MISCHIEF))
    mistyped = text.replace("turns =", "turnz =").encode()
    assert "Did you mean turns" in await server.say(
        server.gm, "game new", file=("a.toml", mistyped)
    )
    await server.say(
        server.gm, "game new", file=("a.txt", text.replace("\n", "\r\n").encode("utf-16"))
    )
    assert (await server.look()).table.title == MISCHIEF
    assert not re.search(r"@everyone|\*\*x\*\*|<@1>|http://", server.story)


async def test_the_author_is_told_how_a_file_that_is_not_unicode_was_read(server):
    text = LIBRARY.find("corinthian-war").replace("The Corinthian War", "Léon’s War")
    for saved, answer in (text.replace("turns =", "turnz ="), "Did you mean"), (text, "is open"):
        said = await server.say(server.gm, "game new", file=("a.toml", saved.encode("cp1252")))
        assert answer in said
        assert "read as Windows-1252" in said
    assert (await server.look()).table.title == "Léon’s War"


async def test_an_illegal_move_gets_a_private_sentence_and_changes_nothing(server):
    await server.start("corinthian-war")
    story, alliance = server.story, server.players["alliance"]
    assert "Did you mean Cleonae" in await server.say(alliance, "do", action="objective Clenae")
    assert "waiting for Alliance" in await server.say(server.players["sparta"], "do", action="pass")
    assert "no side" in await server.say(server.spectator, "pass")
    assert server.story == story


async def test_autocomplete_lists_only_the_callers_legal_actions(server):
    await server.start("corinthian-war")
    alliance = server.players["alliance"]
    for idle in server.players["sparta"], server.spectator:
        assert await server.suggestions(idle, "do", "action") == {}
    assert len(await server.suggestions(alliance, "do", "action")) == 25
    [(value, label)] = (await server.suggestions(alliance, "do", "action", "obj cleo")).items()
    assert value == "objective cleonae"
    assert f"{value}; take all" in await server.suggestions(alliance, "do", "action", f"{label};")
    await server.do(f"{label}; take all; march")


@pytest.mark.parametrize("scenario", ["thebes-3p", "300-spartans"])
async def test_every_option_with_autocomplete_answers_within_the_limits(server, random, scenario):
    await server.start(scenario)
    await server.play(random, most=40)
    mover = await server.mover()
    await server.say(server.gm, "gm appoint", member=mover)
    offered = {
        f"{command.qualified_name} {option.name}"
        for command in server.env.bot.tree.walk_commands()
        for option in getattr(command, "parameters", ())
        if option.autocomplete
        and await server.suggestions(mover, command.qualified_name, option.name)
    }
    assert offered >= {
        "do action",
        "map place",
        "gm roll roll",
        "gm rewind step",
        "me set time_zone",
    }


async def test_an_operation_by_shortcut(server):
    await server.start("corinthian-war")
    alliance = server.players["alliance"]
    panel = (await alliance.slash(server.channel, "operate", objective="Cleonae")).response
    await alliance.click(panel, label="Confirm")
    assert "Cleonae" in server.messages()[-2].content
    sparta = server.players["sparta"]
    warned = (await sparta.slash(server.channel, "pass")).response
    assert "⚠️ If you pass" in warned.content
    await sparta.click(warned, label="Confirm")
    assert "Sparta (sparta-player) passes" in server.story


async def test_a_battle_turn_by_shortcuts(server):
    await server.start("300-spartans")
    greeks, story = server.players["greeks"], server.story
    card = next(iter(await server.suggestions(greeks, "card", "card")))
    await server.say(greeks, "card", card=card, units="none")
    assert server.story == story
    await server.say(greeks, "attack", unit="none")
    assert await server.mover() is server.players["persians"]


async def test_a_double_click_acts_once(server):
    await server.start("corinthian-war")
    alliance = server.players["alliance"]
    panel = (await alliance.slash(server.channel, "operate", objective="Cleonae")).response

    async def at_once(**_):
        """simcord would let the first click finish before the second."""

    server.env._settle_internal = at_once
    for _ in range(2):
        await alliance.click(panel, label="Confirm")
    del server.env._settle_internal
    await server.env.settle()
    assert [step.action for step in await server.steps()].count("objective cleonae") == 1


async def test_a_stale_panel_changes_nothing_and_shows_the_present_one(server):
    await server.start("corinthian-war")
    alliance = server.players["alliance"]
    panel = (await alliance.click(server.prompt, label="Play")).response
    [select, *_] = controls(panel, SELECT)
    await server.do("objective cleonae")
    head = (await server.look()).table.head
    await alliance.select(panel, [select["options"][0]["value"]], custom_id=select["custom_id"])
    assert "out of date" in panel.content
    assert panel.components
    assert (await server.look()).table.head == head


async def test_channels_and_threads_are_independent(server):
    await server.start("corinthian-war")
    channel = server.channel
    await server.env.bot.get_channel(channel.id).create_thread(
        name="pass", type=discord.ChannelType.public_thread
    )
    story, server.channel = server.story, channel.threads[0]
    await server.start("corinthian-war")
    await server.do("pass")
    server.channel = channel
    assert server.story == story
    assert await server.mover() is server.players["alliance"]


@pytest.mark.parametrize(
    "command", ["map", "status", "log", "recap", "odds", "rules", "dice", "help", "game export"]
)
async def test_a_look_is_private_unless_it_is_shared(server, command):
    assert await server.say(server.spectator, command)
    await server.start("thebes-3p")
    count = len(server.messages())
    answer = await server.say(server.spectator, command)
    assert len(server.messages()) == count
    await server.spectator.slash(server.channel, command, share=True)
    assert "\n".join(message.content for message in server.messages()[count:]) == answer


async def test_a_refusal_stays_private_even_if_the_answer_was_to_be_shared(server):
    await server.start("corinthian-war")
    story = server.story
    assert "Atlantis" in await server.say(
        server.spectator, "inspect", subject="Atlantis", share=True
    )
    assert server.story == story


async def test_names_and_reasons_cannot_ping_or_format(server):
    server.gm = server.players["sparta"] = server.person(MISCHIEF[:32])
    await server.start("corinthian-war")
    await server.say(server.gm, "gm pause", reason=f"\n# {MISCHIEF}")
    export = (await server.gm.slash(server.channel, "game export")).response.attachments
    for text in server.story, await server.say(server.gm, "log"), (await export[1].read()).decode():
        assert "everyone" in text
        assert not re.search(r"@everyone|\*\*x\*\*|<@1>|http://|\n# @", text)


async def test_a_flood_gets_a_short_cooldown(server):
    await server.start("corinthian-war")
    for _ in range(200):
        if "Try again in" in (answer := await server.say(server.spectator, "map")):
            break
    assert "Try again in" in answer
    await server.do("pass")
    await server.env.advance_time(15)
    assert "Try again" not in await server.say(server.spectator, "map")


async def test_one_pinned_message_shows_the_present_standing(server):
    await server.start("corinthian-war")
    await server.say(
        server.gm, "gm set", field="treasury", target="sparta", value="1234", reason=""
    )
    [pinned] = [message for message in server.messages() if message.message.pinned]
    assert "1,234" in pinned.content


async def test_unsent_posts_go_out_after_a_restart(server):
    await server.start("corinthian-war")
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=3)
    await server.do("pass")
    assert "passes" not in server.story
    await server.restart()
    assert server.story.count("The Alliance (alliance-player) passes") == 1
    assert controls(server.prompt, BUTTON)


async def test_a_blocked_channel_is_explained_at_the_next_command_and_then_catches_up(server):
    await server.start("corinthian-war")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=4)
    await server.do("pass")
    assert "Send Messages" in await server.say(server.spectator, "status")
    assert "held up" not in await server.say(server.spectator, "status")
    assert "The Alliance (alliance-player) passes" in server.story


@pytest.mark.parametrize("scenario", ["thebes-2p", "thebes-3p"])
async def test_the_channel_sees_a_revolt_spread_and_the_north_join(
    database, monkeypatch, random, scenario
):
    async with running(database) as server:
        await server.start(scenario)
        await server.say(server.spectator, "watch")
        with monkeypatch.context() as patch:
            load_dice(patch, REVOLT)
            await march_on_sicyon(server)
        [revolt] = [m for m in server.messages() if "Orchomenus revolts" in m.content]
        assert re.search(
            r"🎲 #\d+ \*\*4\*\*.*Even.*🎲 #\d+ \*\*3 \+ 5\*\*", revolt.content, re.DOTALL
        )
        assert re.search(r"Thessaly and Macedon\W* join", server.story)
        spreads = [r for step in await server.steps() for r in step.rolls if r.kind == "spread"]
        assert spreads
        assert all(f"🎲 #{roll.number} **6**" in server.story for roll in spreads)
        assert server.spectator.mention in server.story
        await server.play(random)
        assert "🏁" in server.story
