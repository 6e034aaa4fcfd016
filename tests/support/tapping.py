"""A player who only ever taps, and knows nothing but what his screen shows."""

from tests.support.server import BUTTON, SELECT, controls, labels

_BACKWARDS = {"Back", "Start again"}


async def seat_by_tapping(server, scenario, sides):
    offer = (await server.gm.slash(server.channel, "game new")).response
    await server.gm.select(offer, [scenario])
    for seat, name in sides.items():
        player = server.players[seat] = server.person(f"{seat}-player")
        await player.click(server.prompt, label=f"Join as {name}")
    await server.gm.click(server.prompt, label="Start")


def named_player(server):
    """Whom the prompt calls."""
    call = server.prompt.content.rpartition("\n")[2]
    return next(p for p in server.players.values() if p.mention in call or p.name in call)


async def tap(server, random, prefer=lambda options: options):
    """Tap Play, or else something on the open panel."""
    player = named_player(server)
    panel = server.messages(player)[-1]
    if not panel.ephemeral or not panel.components or "Map" in labels(panel):
        await player.click(server.prompt, label="Play")
        return
    if "Confirm" in labels(panel):
        await player.click(panel, label="Confirm")
        return
    options = [(b, b) for b in controls(panel, BUTTON) if b["label"] not in _BACKWARDS]
    options += [(s, option) for s in controls(panel, SELECT) for option in s["options"]]
    control, option = random.choice(prefer(options))
    if control["type"] == BUTTON:
        await player.click(panel, custom_id=control["custom_id"])
    else:
        values = [o["value"] for o in control["options"]]
        most = control.get("max_values", 1)
        picked = (
            random.sample(values, random.randint(1, min(most, 3)))
            if most > 1
            else [option["value"]]
        )
        await player.select(panel, picked, custom_id=control["custom_id"])
