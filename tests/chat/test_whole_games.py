"""Whole games through the simulated Discord, with restarts on the way."""

import json
import re
from itertools import pairwise

import pytest

from bot.table.core import roll_log
from tests.support.hall import feet
from tests.support.server import GALLERY, labels, running
from tests.support.tapping import seat_by_tapping, tap


def pictured(message):
    """The steps that have a picture of their own, straight under their words."""
    if not any(part["type"] == GALLERY for part in message.components):
        assert len(message.attachments) <= 1
        return feet(message.content)[-1:] if message.attachments else []
    galleries = [(a, b) for a, b in pairwise(message.components) if b["type"] == GALLERY]
    assert [len(gallery["items"]) for _, gallery in galleries] == [1] * len(message.attachments)
    return [foot for words, _ in galleries for foot in feet(words.get("content", ""))[-1:]]


async def check_the_channel(server):
    """Every segment has its map, every public roll is shown, and the dice can be verified."""
    messages, steps = server.messages(), await server.steps()
    mapped = {foot for message in messages for foot in pictured(message)}
    assert {step.number for step in steps if step.closes == "segment"} <= mapped
    briefs = [message for message in messages if "The turn in brief" in message.content]
    assert len(briefs) == sum(step.closes == "turn" and not step.result for step in steps)
    every = (await server.look()).system.turns_to_a_whole_map
    assert all(message.attachments for message in (*briefs[every - 1 :: every], messages[-2]))
    assert [file.filename for file in messages[-1].attachments] == ["1-chart.png", "2-replay.webp"]
    assert [label for message in messages for label in labels(message)] == ["Rematch"]

    files = (await server.spectator.slash(server.channel, "game export")).response.attachments
    data, story = [await file.read() for file in files]
    export = json.loads(data)
    shown = [int(number) for number in re.findall(r"🎲 #(\d+)", server.story)]
    assert sorted(shown) == [roll["number"] for roll in export["rolls"]]
    assert story.decode().count("🎲") == len(shown)
    roll_log.verify(roll_log.Ledger.model_validate_json(data))
    assert export["result"]
    assert export["roll_log_hash"] in server.story
    assert export["secrets"][0]["commitment"] in messages[0].content
    verdict = "".join(message.content for message in messages[-3:-1])  # A long one takes two.
    assert export["secrets"][0]["secret"] in verdict


def in_mid_combat(sitting):
    return sitting.decision().order is not None


@pytest.mark.parametrize(
    ("scenario", "drawn"),
    [("corinthian-war", True), ("thebes-2p", False), ("thebes-3p", False), ("300-spartans", False)],
)
async def test_a_whole_game_by_slash_commands(database, random, scenario, drawn):
    skilled = scenario == "300-spartans"
    async with running(database, drawn=drawn) as server:
        await server.start(scenario, pace="live")
        await server.play(random, until=in_mid_combat, skilled=skilled)
        assert not await server.over()
        while not await server.over():
            await server.restart()
            await server.play(random, most=40, skilled=skilled)
        await check_the_channel(server)


def aggressive(options):
    """A battle ends far sooner if somebody fights it."""
    fights = [(c, o) for c, o in options if re.search(r"dice|⚔", str(o), re.IGNORECASE)]
    return fights or [(c, o) for c, o in options if "options" in c] or options


@pytest.mark.parametrize(
    ("scenario", "sides", "prefer"),
    [
        ("corinthian-war", {"sparta": "Sparta", "alliance": "Alliance"}, list),
        ("300-spartans", {"greeks": "Greeks", "persians": "Persians"}, aggressive),
    ],
)
async def test_a_whole_game_by_tapping(server, random, scenario, sides, prefer):
    await seat_by_tapping(server, scenario, sides)
    restarted_in_combat = False
    for taps in range(1, 5000):
        if "🏁" in server.messages()[-2].content:
            break
        advancing = "advance" in server.prompt.content.lower()
        if taps % 70 == 0 or (advancing and not restarted_in_combat):
            restarted_in_combat |= advancing
            await server.restart()
        await tap(server, random, prefer)
    assert taps > 70
    assert restarted_in_combat or scenario != "300-spartans"
    await check_the_channel(server)


async def test_the_computer_plays_its_side_and_carries_on_after_a_restart(server, random):
    await server.start("corinthian-war", computers=["alliance"])
    server.referee.on_saved.clear()  # it dies before it can follow the move up
    await server.play(random, until=lambda sitting: sitting.table.turn.seat == "alliance")
    await server.restart()
    await server.play(random)
    assert {step.origin for step in await server.steps() if step.seat == "alliance"} >= {"computer"}
    await check_the_channel(server)
