import asyncio
import threading
from itertools import pairwise

import pytest

from bot.table.core import endings
from bot.table.gm import desk
from bot.table.play import moves, standing_orders, taps
from bot.table.watching import position, rulebook, story
from rules.core import Refusal, selfplay
from tests.support.hall import SCENARIOS
from tests.support.scripts import load_dice


@pytest.fixture
async def war(hall):
    """The Corinthian War, in which the Alliance moves first."""
    return await hall.start("corinthian-war")


async def test_a_line_with_one_bad_action_plays_none_of_it(war):
    head = (await war.table()).head
    with pytest.raises(Refusal, match="hoplites"):
        await war.do("objective cleonae; take 99 hoplites")
    assert (await war.table()).head == head


async def test_a_whole_operation_is_one_post(war):
    posts = len(war.posts)
    await war.do("Objective CLEON; take all; march")
    assert len(war.posts) == posts + 1
    assert war.posts[-1].pings == [(await war.player("sparta")).user]


async def test_a_plan_goes_on_by_itself_after_an_interception_is_answered(hall, monkeypatch):
    load_dice(monkeypatch, {"interception": 1})
    game = await hall.start("corinthian-war", pace="live")
    await game.do("objective tegea; take all; gather argos; take all; march")
    while (await game.look()).decision().kind == "intercept":
        await game.do("intercept all")
    assert (await game.look()).head.step.segment_after
    assert [s.action for s in await game.steps() if s.seat == "alliance"][-1] == "march"


async def test_undo_takes_back_moves_until_a_segment_ends(war):
    alliance, start = await war.player("alliance"), (await war.look()).head.state
    await war.do("objective cleonae")
    await war.do("take all")
    with pytest.raises(Refusal, match="nothing of yours"):
        await war.ask(await war.player("sparta"), moves.undo)
    for _ in range(2):
        await war.ask(alliance, moves.undo)
    assert (await war.look()).head.state == start
    await war.do("pass")
    with pytest.raises(Refusal, match="nothing of yours"):
        await war.ask(alliance, moves.undo)


async def test_undo_never_takes_back_a_card_that_has_been_shown(hall):
    game = await hall.start("300-spartans")
    await game.do((await game.look()).decision().actions[0])
    with pytest.raises(Refusal, match="nothing of yours"):
        await game.ask(await game.player("greeks"), moves.undo)


async def test_a_shortcut_builds_a_private_draft_that_back_and_confirm_act_on(war):
    alliance, posts = await war.player("alliance"), len(war.posts)
    panel = await war.ask(alliance, moves.shortcut, "operate", {"objective": "cleonae"})
    assert "talents" in panel.text
    await war.press(alliance, panel, "Back")
    assert (await war.table()).chair("alliance").draft == []
    panel = await war.ask(alliance, moves.shortcut, "operate", {"objective": "cleonae"})
    assert len(war.posts) == posts
    await war.press(alliance, panel, "Confirm")
    assert "Cleonae" in war.posts[-2].text


async def test_another_games_shortcut_names_the_right_ones(war):
    with pytest.raises(Refusal, match="/operate"):
        await war.ask(await war.player("alliance"), moves.shortcut, "card", {"card": "x"})


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_at_correspondence_pace_no_move_waits_for_another_player(hall, random, scenario):
    game = await hall.start(scenario)
    await game.play(random, most=120)
    steps = await game.steps()
    moved = pairwise(step for step in steps if step.origin.chosen)
    assert all(a.seat == b.seat for a, b in moved if b.order not in {None, "summon"})
    assert any(step.origin == "orders" for step in steps)


async def test_an_order_can_be_set_to_ask_and_withdrawn_and_shows_what_it_did(war):
    sparta = await war.player("sparta")
    await war.ask(sparta, standing_orders.give, "intercept", "ask", None, None)
    await war.do("objective tegea; take all; march")
    assert (await war.table()).turn.seat == "sparta"
    assert (await war.look()).decision().kind == "intercept"
    listed = await war.ask(sparta, standing_orders.give, "intercept", "withdraw", None, None)
    assert (await war.look()).decision().kind != "intercept"
    assert "(the usual)" in listed.text
    assert "  - Step" in listed.text


async def test_an_exception_for_one_space_beats_the_general_order(war):
    sparta = await war.player("sparta")
    await war.ask(sparta, standing_orders.give, "intercept", "never", None, None)
    await war.ask(sparta, standing_orders.give, "intercept", "always", "tegea", None)
    await war.do("objective tegea; take all; march")
    assert [roll.subject for roll in await war.rolls() if roll.kind == "interception"] == ["tegea"]


async def test_at_live_pace_a_question_offers_always_do_this(hall):
    game = await hall.start("corinthian-war", pace="live")
    sparta = await game.player("sparta")
    await game.do("objective tegea; take all; march")
    always = (await game.ask(sparta, taps.open_panel)).rows[-1]
    assert always.placeholder.startswith("Always")
    await game.ask(sparta, taps.tap, always.control.removeprefix("tap:"), [always.options[0].value])
    assert (await game.table()).chair("sparta").orders == {"intercept": "always"}


async def test_resigning_ends_a_duel_and_hands_a_third_seat_to_the_computer(hall, war):
    await war.ask(await war.player("sparta"), endings.resign)
    assert (await war.export())["result"] == {"winners": ["alliance"], "condition": "resignation"}
    game = await hall.start("thebes-3p", channel=2)
    await game.ask(await game.player("athens"), endings.resign)
    assert not await game.over()
    assert (await game.table()).chair("athens").computer == "strategist"


async def test_a_computers_answer_to_a_stale_step_is_dropped(hall, war, monkeypatch):
    thinking, release = threading.Event(), threading.Event()

    def slow(game, state, decision, random):
        thinking.set()
        release.wait()
        return [decision.actions[0]]

    monkeypatch.setitem(selfplay.PLAYERS, "random", slow)
    await desk.seat(hall.referee, war.gm, "alliance", None, "random", "")
    await asyncio.to_thread(thinking.wait)
    await desk.act(hall.referee, war.gm, "pass", "")
    release.set()
    await war.ask(war.gm, position.status)
    assert [step.action for step in await war.steps() if step.action] == ["pass"]


async def test_a_recap_starts_from_the_players_last_move(war, random):
    await war.play(random, until=lambda sitting: sitting.head.step.turn_after)
    player = await war.ask(await war.player("sparta"), story.recap)
    spectator = await war.ask(war.spectator, story.recap)
    assert player.text.startswith("## Since your last move")
    assert spectator.text.startswith("## The story so far")
    assert len(player.pictures) == len(spectator.pictures) == 1
    assert war.story.count("The turn in brief") == 1


async def test_the_log_pages_back_through_every_roll(war, random):
    await war.play(random, most=40)
    page, text = await war.ask(war.spectator, story.log), ""
    while any(button.label == "Earlier" for button in page.buttons):
        text += page.text
        page = await war.press(war.spectator, page, "Earlier")
    assert (text + page.text).count("🎲") == len(await war.rolls()) > 0


async def test_the_map_can_be_asked_for_at_an_earlier_segment_and_in_words(hall, war, random):
    opening = await war.ask(war.spectator, position.show_map, as_text=True)
    await war.play(random, most=40)
    *_, first = await war.suggestions(war.spectator, "map", "at")
    then = await war.ask(war.spectator, position.show_map, at=first.label, as_text=True)
    now = await war.ask(war.spectator, position.show_map, as_text=True)
    assert then.text.split("\n")[3:] == opening.text.split("\n")[3:] != now.text.split("\n")[3:]
    with pytest.raises(Refusal, match="not a step"):
        await war.ask(war.spectator, position.show_map, at="9999")


async def test_the_dice_are_tallied_by_side(war, random):
    await war.play(random, most=60)
    spartan = sum(len(r.faces) for r in await war.rolls() if r.seat == "sparta" and not r.lot)
    assert f"**Sparta**, {spartan} dice" in (await war.ask(war.spectator, position.dice)).text


async def test_the_rules_are_found_by_topic_by_id_and_by_words(hall, war):
    for topic in await rulebook.topics(hall.referee, war.spectator):
        assert (await rulebook.rules(hall.referee, war.spectator, topic.value)).text
    assert "PW-SGE-6" in (await war.ask(war.spectator, rulebook.rules, "pw sge 6")).text
    assert "PW-SC-6" in (await war.ask(war.spectator, rulebook.rules, "hostages freed")).text
