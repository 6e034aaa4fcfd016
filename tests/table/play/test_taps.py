"""The panel by thumb: few taps, bad ones harmless, and always something left to tap."""

import pytest

from bot.table.play import moves, panel, taps
from rules.core import Refusal
from tests.benchmarks.taps import battle_turn, operation


@pytest.fixture
async def war(hall):
    return await hall.start("corinthian-war")


async def test_three_orders_two_moves_and_two_attacks_take_at_most_11_taps(hall):
    assert await battle_turn(hall) <= 11


async def test_an_operation_takes_at_most_5_taps(hall):
    assert await operation(hall) <= 5


async def test_the_panel_as_data_drafts_and_plays_a_move(war):
    alliance = await war.player("alliance")
    first = await war.ask(alliance, panel.panel_for)
    regions = first.lists[1].offers
    [cleonae] = [offer for region in regions for offer in region.inside if offer.place == "cleonae"]
    await war.ask(alliance, taps.take, first.stamp, [cleonae.token])
    second = await war.ask(alliance, panel.panel_for)
    assert (second.before.operation, second.view.operation.objective) == (None, "cleonae")
    march = second.buttons[0]
    assert (march.origin, march.place) == ("thebes", "cleonae")
    await war.ask(alliance, taps.take, second.stamp, [march.token])
    third = await war.ask(alliance, panel.panel_for)
    assert [(trail[0], trail[-1]) for trail in third.trails] == [("thebes", "cleonae")]
    assert [offer.token for offer in third.steering] == ["confirm", "back", "clear"]
    assert "Played" in (await war.ask(alliance, taps.take, third.stamp, ["confirm"])).text


async def test_a_token_that_is_not_on_offer_changes_nothing(war):
    alliance, before = await war.player("alliance"), await war.table()
    bad = [], [""], ["x"], ["c9.9"], ["c0.-1"], ["c1.0"], ["a0"], ["confirm"], ["c0.0", "c0.1"]
    for tokens in (*bad, ["b0", "c0.0"], ["c0.0", "c0.0"]):
        with pytest.raises(Refusal, match="not on offer"):
            await war.ask(alliance, taps.take, panel.stamp_of(before), tokens)
    assert await war.table() == before


async def test_a_typed_move_leaves_buttons_and_a_double_tap_on_undo_takes_back_one_move(hall):
    game = await hall.start("300-spartans")
    greeks = await game.player("greeks")
    await game.ask(greeks, moves.do, "card light-troops; order C4; order B5; done orders")
    head = (await game.look()).head.state
    receipt = await game.ask(greeks, moves.do, "move B5 C5")
    assert [b.label for b in receipt.buttons] == ["Play", "Map", "Story so far", "Undo"]
    assert "Taken back" in (await game.press(greeks, receipt, "Undo")).text
    assert "out of date" in (await game.press(greeks, receipt, "Undo")).text
    assert (await game.look()).head.state == head
