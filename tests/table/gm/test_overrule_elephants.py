"""Elephants at the table: their rolls can be overruled one by one, and the record verifies."""

import json
from random import Random

from bot.table.gm import desk, overrule
from tests.cli.keryx import run
from tests.rules.ancients.menagerie import MENAGERIE
from tests.support.meddling import edit, meddle, overrule_a_roll

ELEPHANTS = """
format = 1
system = "ancients"
id = "elephants"
title = "Elephants"

[[sides]]
id = "epirus"
name = "Epirotes"
home = "south"
cards = 1
opening_cards = ["Order Two Units Center"]
banners_to_win = 2
troops = [{ type = "EL", hexes = ["D6"] }, { type = "MI", hexes = ["D5", "A1"] }]

[[sides]]
id = "rome"
name = "Romans"
home = "north"
cards = 1
opening_cards = ["Rally"]
banners_to_win = 2
troops = [{ type = "AX", hexes = ["E7", "I1"] }]
"""
ATTACK, TRAMPLE, BACK, RAMPAGE = "4 2 2", "2", "5 1 1", "2 1  1 5"


async def stampede(hall):
    """The elephants trample, are driven back, and cost each side a block."""
    game = await hall.start(ELEPHANTS)
    await game.ask(game.gm, desk.fix_next, f"{ATTACK} {TRAMPLE} {BACK} {RAMPAGE}", "real dice")
    await game.do("card two-center; order D6; done orders; done moves; attack D6 E7")
    return game


async def blocks(game):
    units = (await game.look()).state.units
    return [units[at].blocks if at in units else 0 for at in ("D5", "E7")]


async def change(game, kind, faces=None, outcome=None):
    roll = next(roll for roll in await game.rolls() if roll.kind == kind)
    await game.confirm(overrule.preview, str(roll.number), faces, outcome, "a cocked die")


def verifies(export, folder):
    (file := folder / "game.json").write_text(json.dumps(export), "utf-8")
    return run("verify", file).exit_code == 0


async def test_a_rampage_and_a_sword_rolled_again_can_each_be_overruled(hall, tmp_path):
    game = await stampede(hall)
    assert await blocks(game) == [3, 2]
    assert "rampage" in game.story
    await change(game, "rampage", outcome="2 hits")
    assert await blocks(game) == [2, 2]
    await change(game, "trample", "light")
    assert await blocks(game) == [2, 1]
    await change(game, "battle_back", outcome="no effect")
    assert await blocks(game) == [4, 2]
    assert "rampage" not in {roll.kind for roll in await game.rolls()}
    await game.ask(game.gm, desk.end, None, "enough")
    assert verifies(await game.export(), tmp_path)


async def test_a_battle_of_every_type_verifies_after_an_edit_and_an_overrule(hall, tmp_path):
    game = await hall.start(MENAGERIE)
    await meddle(game, Random(2), (edit, overrule_a_roll))
    if not await game.over():
        await game.ask(game.gm, desk.end, None, "enough")
    assert verifies(await game.export(), tmp_path)
