"""What follows an overrule obeys standing orders, and its preview never reads them."""

import pytest

from bot.store.records import Origin
from bot.table.core import history
from bot.table.core.sitting import Sitting
from bot.table.gm import desk, overrule
from bot.table.play import standing_orders
from rules.core import Edit
from tests.support.meddling import change_first_die
from tests.support.scripts import load_dice
from tests.table.gm.test_overrule import first, natural_position, position


async def order(game, seat, name, choice, place=None):
    await game.ask(await game.player(seat), standing_orders.give, name, choice, place, None)


async def march_past_chaeronea(hall, monkeypatch, channel=1, there="always", elsewhere="never"):
    """Lysander is sent round by Eupalium by lot. The other way leads through Chaeronea."""
    game = await hall.start("corinthian-war", channel)
    await order(game, "alliance", "intercept", elsewhere)
    await order(game, "alliance", "intercept", there, "Chaeronea")
    with monkeypatch.context() as patch:
        load_dice(patch, {"route": 2, "interception": 1})
        await game.do("pass")
        await game.do("objective belmina; leader lysander; take all; march")
    return game, str((await first(game, "route")).number)


async def interceptions(game):
    return [roll.label for roll in await game.rolls() if roll.kind == "interception"]


@pytest.mark.parametrize(("there", "tried"), [("always", 1), ("never", 0)])
async def test_an_order_for_one_place_is_obeyed_on_the_new_route(hall, monkeypatch, there, tried):
    game, route = await march_past_chaeronea(hall, monkeypatch, there=there)
    assert not await interceptions(game)
    await game.confirm(overrule.preview, route, "1", None, "")
    assert sum("Chaeronea" in label for label in await interceptions(game)) == tried
    assert await position(game) == await natural_position(game)


async def test_a_player_who_wants_to_be_asked_about_the_new_place_is_asked(hall, monkeypatch):
    game, route = await march_past_chaeronea(hall, monkeypatch, there="ask")
    await game.confirm(overrule.preview, route, "1", None, "")
    asked = (await game.look()).decision()
    assert (asked.seat, asked.kind) == ("alliance", "intercept")


async def test_a_players_answer_is_not_taken_for_one_to_another_question(hall, monkeypatch):
    game, route = await march_past_chaeronea(hall, monkeypatch, there="ask", elsewhere="ask")
    await game.do("decline")
    await game.confirm(overrule.preview, route, "1", None, "")
    assert (await game.look()).decision().kind == "intercept"


async def test_an_order_given_since_does_not_rewrite_a_march_that_it_never_met(hall, monkeypatch):
    game = await hall.start("corinthian-war")
    await order(game, "alliance", "intercept", "never")
    load_dice(monkeypatch, {"auguries": 3})
    await game.do("pass")
    for objective, leader in ("orchomenus", "lysander"), ("sicyon", "pausanias"):
        await game.do(f"objective {objective}; leader {leader}; take all; march")
    await order(game, "alliance", "intercept", "always")
    await change_first_die(game, await first(game, "auguries"))
    assert any(step.action == "decline" for step in await line(game))
    assert not await interceptions(game)


async def line(game):
    return history.in_force(await game.steps(), (await game.table()).head)


async def test_a_preview_reads_the_same_whatever_the_orders(hall, monkeypatch):
    previews = set()
    for channel, there in enumerate(("always", "never", "ask"), 1):
        game, route = await march_past_chaeronea(hall, monkeypatch, channel, there)
        previews.add((await game.ask(game.gm, overrule.preview, route, "1", None, "")).text)
    [preview] = previews
    assert "standing orders" in preview


@pytest.mark.parametrize("scenario", ["thebes-3p", "300-spartans"])
async def test_no_preview_reads_an_order_and_every_overrule_obeys_them(
    hall, monkeypatch, random, scenario
):
    game = await hall.start(scenario)
    await game.play(random, most=9, skilled=True)
    sitting = await game.look()
    rolls = [roll for roll in await game.rolls() if not roll.secret]
    with monkeypatch.context() as patch:
        patch.delattr(Sitting, "orders")
        for roll in rolls[-6:]:
            faces = " ".join(str(face % roll.sides + 1) for face in roll.faces)
            await game.suggestions(game.gm, "gm roll", "outcome", roll=str(roll.number))
            preview = await game.ask(game.gm, overrule.preview, str(roll.number), faces, None, "")
            await game.press(game.gm, preview, "Cancel")
    for _ in range(3):
        steps = await line(game)
        last = max(index for index, step in enumerate(steps) if step.origin == Origin.ORDERS)
        earlier = [roll for step in steps[: last + 1] for roll in step.rolls if not roll.secret]
        await change_first_die(game, random.choice(earlier[-3:]))
    by_orders = [step for step in await game.steps() if step.origin == Origin.ORDERS]
    assert by_orders[-1].number > sitting.table.head
    for step in by_orders:
        sitting.stand_at(await hall.referee.store.games.entry(sitting.table.id, step.parent))
        assert str(sitting.follow_orders(sitting.game.decision(sitting.state))) == step.action


async def test_an_edit_is_played_again_with_the_meaning_that_it_had(hall, monkeypatch):
    game, route = await march_past_chaeronea(hall, monkeypatch, there="never")
    for value in "7", "+10":
        await game.ask(game.gm, desk.set_field, Edit("vp", "sparta", value), "")
    await game.confirm(overrule.preview, route, "1", None, "")
    assert (await game.look()).state.tracks["sparta"].vp == 17
