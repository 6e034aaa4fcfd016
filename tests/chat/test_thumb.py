"""After a tapped move, the last thing in the player's channel is his to tap."""

from tests.support.server import SELECT, controls, labels


async def confirm_a_march(server):
    alliance = server.players["alliance"]
    panel = (await alliance.slash(server.channel, "operate", objective="Cleonae")).response
    await alliance.click(panel, label="Confirm")
    return alliance, server.messages(alliance)[-1]


async def test_the_next_panel_comes_below_the_computers_answer(server):
    await server.start("corinthian-war", computers=["sparta"])
    alliance, last = await confirm_a_march(server)
    assert last.ephemeral
    assert controls(last, SELECT)
    assert await server.mover() is alliance


async def test_while_another_is_to_move_one_tap_asks_again(server):
    await server.start("corinthian-war")
    alliance, last = await confirm_a_march(server)
    assert last.ephemeral
    assert "Now for Sparta" in last.content
    assert labels(last) == ["My move yet?", "Map", "Story so far"]
    await alliance.click(last, label="My move yet?")
    assert "waiting for Sparta" in last.content
    await server.do("pass")
    await alliance.click(last, label="My move yet?")
    assert controls(last, SELECT)
