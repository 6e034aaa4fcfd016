"""Standing orders at the table: who is asked, the receipts, and games begun with other defaults."""

import shutil
from dataclasses import fields
from pathlib import Path

import pytest

from bot.table.gm import desk
from bot.table.play import standing_orders
from rules.peloponnesian.model.state import Stage, Task
from rules.peloponnesian.model.terms import Segment
from rules.peloponnesian.model.troops import read_troops
from tests.rules.ancients.field import PERSIANS, SPARTANS_300, Field
from tests.support.hall import Party, opened
from tests.support.scripts import arrange

RELEASE_1 = Path(__file__).parents[2] / "store" / "release-1.db"
NOTICE = "usual standing orders change"
ATTACK = "card leadership; order G6; done orders; done moves; attack G6 H6"
FLAG_EACH_WAY = "flag helmet helmet helmet flag helmet helmet helmet"


async def skirmish(hall, dice, cards="three-left"):
    """Supported allied hoplites are about to attack supported Immortals, with these dice."""
    game = await hall.start("300-spartans")
    field = Field("G6 MI, G5 MI, G7 MI", "H6 MI, H5 MI, H7 MI", SPARTANS_300)
    field.deal("greeks", "leadership").deal(PERSIANS, cards)

    def set_out(battle):
        for part in fields(battle):
            setattr(battle, part.name, getattr(field.state, part.name))

    await arrange(game, set_out)
    await game.ask(game.gm, desk.fix_next, dice, "")
    return game


async def asked(game):
    decision = (await game.look()).decision()
    return decision.seat, decision.kind


async def give(game, seat, order, choice, place=None):
    return await game.ask(await game.player(seat), standing_orders.give, order, choice, place, None)


async def listed(game, seat):
    return (await game.ask(await game.player(seat), standing_orders.show)).text


async def test_a_player_is_asked_in_his_own_move_and_his_opponent_is_not(hall):
    game = await skirmish(hall, FLAG_EACH_WAY)
    await game.do(ATTACK)
    assert await asked(game) == ("greeks", "flags")
    assert "Immortals H6 faced 1 flag and ignored 1" in await listed(game, PERSIANS)

    await give(game, PERSIANS, "evade", "never")
    assert await asked(game) == ("greeks", "flags")
    await game.do("ignore 0")
    assert await asked(game) == ("greeks", "retreat")


async def test_an_order_that_he_gave_himself_answers_in_his_own_move(hall):
    game = await skirmish(hall, FLAG_EACH_WAY)
    await give(game, "greeks", "flags", "all")
    await game.do(ATTACK)
    assert await asked(game) == (PERSIANS, "card")


async def test_a_move_made_for_him_does_not_wait_for_him(hall):
    game = await skirmish(hall, FLAG_EACH_WAY)
    await game.do(ATTACK.rpartition(";")[0])
    await game.ask(game.gm, desk.act, "attack G6 H6", "")
    assert await asked(game) == (PERSIANS, "card")


async def test_answering_in_anothers_turn_leaves_the_rest_to_the_usual_orders(hall):
    game = await skirmish(hall, "flag helmet helmet helmet")
    await give(game, PERSIANS, "flags", "ask")
    await game.do(ATTACK)
    await game.do("ignore 0")
    assert await asked(game) == ("greeks", "advance")
    assert "Immortals H6 retreated to I" in await listed(game, PERSIANS)


@pytest.mark.parametrize(("last", "divides"), [("thebes", True), ("athens", False)])
async def test_only_he_who_passed_last_is_asked_where_his_troops_go(hall, last, divides):
    def all_but_one_have_passed(war):
        war.box["thebes"] = read_troops("3H")
        war.passed = tuple(power for power in war.order if power != last)
        war.agenda = [Task(Stage.OPEN_SEGMENT, detail=Segment.OPERATIONS.value)]

    game = await hall.start("thebes-2p")
    await arrange(game, all_but_one_have_passed)
    await game.do("pass")
    assert (await asked(game) == ("thebes", "home")) == divides
    assert ("Sent home 3 hoplites to Thebes" in await listed(game, "thebes")) != divides


@pytest.mark.parametrize("cards", ["first-strike", "three-left"])
async def test_first_strike_is_played_without_a_pause_and_only_then_has_a_receipt(hall, cards):
    game = await skirmish(hall, " ".join(["helmet"] * 8), cards)
    await give(game, PERSIANS, "first_strike", "always")
    await game.do(ATTACK)
    assert await asked(game) == (PERSIANS, "card")
    text = await listed(game, PERSIANS)
    played = "Immortals H6 played First Strike on allied hoplites G6" in text
    assert played == ("  - Step" in text) == (cards == "first-strike")


async def test_an_interceptions_receipts_name_the_enemy_and_the_place(hall):
    game = await hall.start("corinthian-war")
    await give(game, "sparta", "intercept", "never")
    noted = await give(game, "sparta", "intercept", "always", "tegea")
    assert noted.text.startswith("✅ Noted. Intercepting an enemy march at Tegea: **always**")
    await game.do("objective tegea; take all; march")
    leader = (await game.look()).system.game.scenario.leaders
    receipts = [line for line in (await listed(game, "sparta")).split("\n") if "  - Step" in line]
    assert "at Tegea with" in receipts[0]
    assert all(any(each.name in line for each in leader.values()) for line in receipts)
    assert "through at" in receipts[1]


@pytest.mark.parametrize("pace", ["correspondence", "live"])
async def test_the_summons_is_no_question_of_its_own_at_either_pace(hall, pace):
    game = await hall.start("corinthian-war", pace=pace)
    await arrange(game, lambda war: setattr(war, "operated", ("alliance", "sparta")))
    await game.ask(game.gm, desk.fix_next, "1", "")
    await game.do("pass")
    assert await asked(game) == ("sparta", "operate")
    assert "summon agesilaus" in map(str, (await game.look()).decision().actions)
    assert "  - Step" not in await listed(game, "sparta")
    assert NOTICE not in game.story


@pytest.mark.parametrize(
    ("channel", "seat", "own", "changed"),
    [
        (1, "sparta", {"home": "evenly"}, {"intercept": "odds", "summon": "ask"}),
        (4, "greeks", {"first_strike": "always"}, {"first_strike": "keep", "discard": "random"}),
    ],
)
async def test_a_game_from_the_first_release_is_told_once_before_a_new_default_acts(
    database, random, channel, seat, own, changed
):
    shutil.copy(RELEASE_1, database)
    async with opened(database) as hall:
        game = Party(hall, channel)
        sitting = await game.look()
        sitting.table.settings["pace"] = "correspondence"
        [other] = [chair for chair in sitting.table.chairs if chair.seat != seat]
        assert changed.items() <= sitting.orders(other).items()

        await game.play(random, most=1)
        sitting = await game.look()
        sitting.table.settings["pace"] = "correspondence"
        assert not changed.items() & sitting.orders(other).items()
        assert own.items() <= sitting.orders(sitting.table.chair(seat)).items()

        await game.play(random, most=6)
        [notice] = [post.text for post in game.posts if NOTICE in post.text]
        assert notice.count("`/orders ") == len(changed)
        for order, old in changed.items():
            assert f"`/orders {order} {old}`" in notice
            await give(game, other.seat, order, old)
        assert (await game.table()).chair(other.seat).orders == changed
