"""Hints and the sandbox, in Discord."""

from tests.support.server import labels


async def test_a_hint_is_tried_in_the_sandbox_in_private_and_then_played(server):
    await server.start("corinthian-war")
    player, story = await server.mover(), server.story

    async def click(label):
        await player.click(server.messages(player)[-1], label=label)
        return server.messages(player)[-1]

    assert "The enemy" in await server.say(player, "hint")
    assert "now your draft" in (await click("Draft 1")).content
    assert "Sandbox" in await server.say(player, "sandbox")
    tried = await click("Try it")
    assert tried.ephemeral
    assert "Computer moves" in labels(tried)
    assert "Sandbox" in await server.say(server.spectator, "sandbox", action="pass")
    assert "Back in the game" in (await click("Make it my draft")).content
    assert server.story == story
    await click("Confirm")
    assert server.story != story
