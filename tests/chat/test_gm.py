import discord
import pytest

from tests.support.server import SELECT, controls


def commands(server):
    """Every GM command, with options that would work for the GM."""
    reason = {"reason": "because"}
    return {
        "gm roll": {"roll": "1", "faces": "1", **reason},
        "gm next": {"faces": "6", **reason},
        "gm set": {"field": "treasury", "target": "sparta", "value": "1", **reason},
        "gm end": reason,
        "gm rewind": {},
        "gm act": {},
        "gm seat": {"side": "sparta", "player": server.spectator},
        "gm pause": {},
        "gm resume": {},
        "gm appoint": {"member": server.spectator},
        "gm relocate": {"channel": server.guild.create_text_channel("elsewhere")},
        "game settings": {"setting": "maps", "value": "fewer"},
    }


async def outsider(server, who):
    if who == "player":
        return server.players["sparta"]
    if who == "another game's GM":
        other = server.guild.create_text_channel("other")
        await server.say(server.spectator, "game new", other, scenario="thebes-2p")
    return server.spectator


@pytest.mark.parametrize("who", ["player", "spectator", "another game's GM"])
async def test_outsiders_are_refused_every_gm_command(server, random, who):
    await server.start("corinthian-war")
    await server.play(random, most=15)
    person, before = await outsider(server, who), (await server.look()).table
    every = {c.qualified_name for c in server.env.bot.tree.get_command("gm").commands}
    tried = commands(server)
    assert every <= set(tried)
    for command, options in tried.items():
        assert "Only this game's GM" in await server.say(person, command, **options)
    assert "Only a game's GM" in await server.say(person, "gm relocate", game=str(before.id))
    assert await server.suggestions(person, "gm roll", "roll") == {}
    assert (await server.look()).table == before


@pytest.mark.parametrize("who", ["player", "spectator", "another game's GM"])
@pytest.mark.parametrize("command", ["gm roll", "gm rewind"])
async def test_outsiders_are_refused_every_confirm_button(server, random, who, command):
    """A preview is private, so the only way to hold one is to have been GM a moment ago."""
    await server.start("corinthian-war")
    await server.play(random, most=15)
    person, [roll, *_] = (
        await outsider(server, who),
        [r for s in await server.steps() for r in s.rolls],
    )
    await server.say(server.gm, "gm appoint", member=person)
    options = (
        {"roll": str(roll.number), "faces": str(roll.faces[0] % 2 + 1)} if "roll" in command else {}
    )
    preview = (await person.slash(server.channel, command, reason="because", **options)).response
    await server.say(server.gm, "gm appoint", member=person, remove=True)
    before = (await server.look()).table
    await person.click(preview, label="Confirm")
    assert "Only this game's GM" in preview.content
    [member] = [member for member in before.members if member.user == person.id]
    member.proposal = None  # The tap spends his preview, and nothing else.
    assert (await server.look()).table == before


async def test_the_lobbys_house_rule_is_the_gms_to_pick(server):
    await server.say(server.gm, "game new", scenario="thebes-3p")
    [rule] = [
        select["custom_id"]
        for select in controls(server.prompt, SELECT)
        if any(option["value"] == "gains" for option in select["options"])
    ]
    refused = await server.spectator.select(server.prompt, ["gains"], custom_id=rule)
    assert "Only this game's GM" in refused.response.content
    await server.gm.select(server.prompt, ["gains"], custom_id=rule)
    assert "**gains**" in server.prompt.content


async def test_a_server_manager_overrules_a_roll_by_autocomplete(server):
    await server.start("corinthian-war")
    await server.do("objective cleonae; take all; march")
    while not (rolls := await server.suggestions(server.gm, "gm roll", "roll", "siege")):
        sitting = await server.look()
        await server.do(str(sitting.game.default_action(sitting.state)))
    role = server.guild.create_role("Archon", permissions=discord.Permissions(manage_guild=True))
    archon, [(number, label)] = server.person("archon", roles=[role]), rolls.items()
    outcomes = await server.suggestions(archon, "gm roll", "outcome", roll=number)
    [outcome] = [name for name in outcomes if name not in label]
    asked = await archon.slash(
        server.channel, "gm roll", roll=label, outcome=outcome, reason="omens"
    )
    await server.restart()
    await archon.click(asked.response, label="Confirm")
    assert "**GM override 1**, by archon" in server.story
    assert "(set by the GM)" in server.story


@pytest.mark.parametrize("fetched", [False, True])
async def test_a_game_carries_on_in_another_channel(server, fetched):
    await server.start("corinthian-war")
    old, new = server.channel, server.guild.create_text_channel("new")
    await server.env.settle()
    await server.say(
        server.gm,
        "gm relocate",
        **({} if fetched else {"channel": new}),
        where=new if fetched else old,
    )
    assert f"<#{new.id}>" in server.prompt.content
    assert not any(message.components for message in server.messages())
    server.channel = new
    await server.do("pass")
    assert "The Alliance (alliance-player) passes" in server.story


async def test_a_game_cannot_be_sent_where_its_gm_may_not_post(server):
    await server.start("corinthian-war")
    silenced = {server.gm: discord.PermissionOverwrite(send_messages=False)}
    news = server.guild.create_text_channel("news", overwrites=silenced)
    await server.env.settle()
    assert "may not post" in await server.say(server.gm, "gm relocate", channel=news)
    assert not server.messages(channel=news)
