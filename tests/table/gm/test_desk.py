import asyncio
import json
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.table.club import lobby
from bot.table.core import roll_log
from bot.table.gm import desk, overrule, rewind
from bot.table.play import moves
from bot.table.watching import position, story
from rules.core import Edit, Refusal
from tests.support.hall import SCENARIOS, opened


async def test_an_edit_is_posted_with_its_map_and_stays_on_the_record(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.set_field, Edit("Treasury", "sparta", "+300"), "miscounted")
    notice, new_map, prompt = game.posts[-3:]
    for text in notice.text, (await game.ask(game.spectator, story.log)).text:
        assert all(part in text for part in ("Gorgo", "8,500", "8,800", "miscounted"))
        assert "also playing" not in text
    assert new_map.pictures
    assert prompt.rows
    assert (await game.export())["overrides"][0]["reason"] == "miscounted"


async def test_a_gm_who_plays_is_marked(hall):
    game = await hall.start("corinthian-war")
    sparta = await game.player("sparta")
    await game.ask(game.gm, desk.appoint, sparta.user, sparta.name, False, "")
    await game.ask(sparta, desk.pause, "")
    assert "sparta player (who is also playing)" in game.posts[-2].text


async def test_the_computer_finishes_an_absent_players_move_past_an_interruption(hall):
    game = await hall.start("corinthian-war", pace="live")
    await game.do("objective tegea; take all; gather argos; take all")
    await game.ask(game.gm, desk.act, None, "")
    await game.ask(game.gm, desk.act, None, "")
    while not (await game.look()).head.step.segment_after:
        await game.ask(game.gm, desk.act, "decline", "")
    assert not any(chair.stand_in for chair in (await game.table()).chairs)


async def test_a_gm_who_takes_a_seat_with_cards_does_it_in_the_open(hall):
    game = await hall.start("300-spartans")
    for player in (game.gm.user, "Gorgo"), (game.spectator.user, "Simonides"):
        await game.ask(game.gm, desk.seat, "persians", player, None, "")
    assert (
        game.story.count("Gorgo (who is also playing)") == game.story.count("cards go with it") == 2
    )


async def test_a_player_is_called_when_the_gm_takes_his_seat(hall):
    game = await hall.start("corinthian-war")
    replaced = await game.player("sparta")
    await game.ask(game.gm, desk.seat, "sparta", (game.gm.user, "Gorgo"), None, "")
    [override] = [post for post in game.posts if "GM override" in post.text]
    assert "Gorgo (who is also playing)" in override.text
    assert replaced.user in override.pings


async def test_the_gm_acts_for_a_player_but_never_sees_his_hand(hall):
    game = await hall.start("300-spartans")
    card = str((await game.look()).decision().actions[0])
    assert not await game.suggestions(game.gm, "gm act", "action")
    refusals = set()
    for line in card, "card nonsense":
        with pytest.raises(Refusal, match="hand") as refusal:
            await game.ask(game.gm, desk.act, line, "")
        refusals.add(str(refusal.value))
    assert len(refusals) == 1
    await game.ask(game.gm, desk.act, None, "he is at sea")
    assert (await game.table()).turn.seat == "persians"


async def test_the_gm_acts_with_an_action_of_his_own(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.act, "pass", "")
    assert [step.origin for step in await game.steps() if step.action] == ["gm"]


async def test_a_substitute_takes_the_seat_and_is_called(hall):
    game = await hall.start("corinthian-war")
    seat = (await game.table()).turn.seat
    await game.ask(game.gm, desk.seat, seat, (game.spectator.user, "Simonides"), None, "")
    assert f"{seat} player → **Simonides**" in game.story
    assert game.posts[-1].pings == [game.spectator.user]
    with pytest.raises(Refusal, match="no side"):
        await game.do("pass")
    await game.ask(game.spectator, moves.do, "pass")


async def test_nobody_moves_during_a_pause(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.pause, "")
    with pytest.raises(Refusal, match="paused"):
        await game.do("pass")
    await game.ask(game.gm, desk.resume, "")
    await game.do("pass")


async def test_a_house_rule_is_free_in_the_lobby_and_an_override_afterwards(hall):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.change_setting, "failed-siege", "1", "agreed")
    assert (await game.table()).overrides == 1
    await game.ask(game.gm, desk.end, None, "")
    await game.ask(game.gm, lobby.open_game, hall.referee.library.find("thebes-3p"))
    assert "Athens starts with 16" in game.posts[-1].text
    await game.ask(game.gm, desk.change_setting, "space-limit", "gains", "")
    assert (await game.table()).overrides == 0
    assert "**gains**" in game.posts[-1].text


async def test_fewer_maps_still_leaves_one_for_each_turn(hall):
    counts = []
    for channel, maps in enumerate(["all", "fewer"], 1):
        game = await hall.start("corinthian-war", channel)
        if maps == "fewer":
            await game.ask(game.gm, desk.change_setting, "maps", maps, "")
        while (sitting := await game.look()).table.turn:
            await game.do(sitting.game.default_action(sitting.state))
        counts.append(sum(len(post.pictures) for post in game.posts[3:-1]))
    assert 3 <= counts[1] < counts[0] / 2


async def test_a_rules_error_changes_nothing_and_the_gm_can_still_get_out(
    hall, monkeypatch, random, caplog
):
    hall.expects_errors = True
    game = await hall.start("corinthian-war")
    await game.play(random, most=12)
    sitting = await game.look()
    line = sitting.decision().actions[0]

    def broken(*_):
        raise KeyError("a card in a hand")

    with monkeypatch.context() as patch:
        patch.setattr(type(sitting.game), "advance", broken)
        with pytest.raises(Refusal, match="reference") as fault:
            await game.do(line)
        assert (await game.look()).head == sitting.head
        for method in "load", "decision", "view", "verdict":
            patch.setattr(type(sitting.game), method, broken)
        await game.confirm(rewind.preview, "2", "")
        await game.ask(game.gm, desk.end, None, "broken")
        assert (await game.export())["result"]["condition"] == "ended-by-gm"
    [told] = [post for post in game.posts if fault.value.reference in post.text]
    assert told.pings == [game.gm.user]
    assert fault.value.reference in caplog.text
    assert "KeyError while" in caplog.text
    assert "KeyError: " not in caplog.text
    await game.confirm(rewind.preview, str(sitting.table.head), "mended")
    await game.do(line)


async def test_a_map_that_cannot_be_drawn_leaves_the_words(hall, monkeypatch):
    hall.expects_errors = True
    game = await hall.start("corinthian-war")
    monkeypatch.setattr(type((await game.look()).system), "draw", lambda *_: 1 / 0)
    monkeypatch.setattr(type((await game.look()).system), "draw_part", lambda *_: 1 / 0)
    await game.do("pass")
    assert "passes" in game.posts[-2].text
    assert not game.posts[-2].pictures
    assert "Sparta" in (await game.ask(game.spectator, position.show_map)).text


async def test_a_server_manager_is_a_gm_but_only_on_his_own_server(hall):
    game = await hall.start("corinthian-war")
    manager = replace(game.spectator, manages_server=True)
    with pytest.raises(Refusal, match="Only this game's GM"):
        await game.ask(replace(manager, server=2), desk.pause, "")
    await game.ask(manager, desk.pause, "")
    assert (await game.table()).paused


async def meddle(game, random):
    """One random override, which may well be refused."""
    sitting, kind = (
        await game.look(),
        random.choice(["roll", "roll", "rewind", "set", "next", "end"]),
    )
    rolls = [roll for roll in await game.rolls() if not roll.secret]
    if kind == "roll" and rolls:
        roll = random.choice(rolls[-8:])
        faces = " ".join(str(random.randint(1, roll.sides)) for _ in roll.faces)
        await game.confirm(overrule.preview, str(roll.number), faces, None, "")
    elif kind == "rewind":
        await game.confirm(rewind.preview, str(random.randint(1, sitting.table.head)), "")
    elif kind == "set":
        field = random.choice(sitting.game.edit_fields).key
        target = random.choice(sitting.game.edit_targets(sitting.state, field) or [""])
        value = random.choice(sitting.game.edit_values(sitting.state, field, target) or [""])
        await game.ask(
            game.gm, desk.set_field, Edit(field, target, value, random.random() < 0.5), ""
        )
    elif kind == "next":
        await game.ask(game.gm, desk.fix_next, "6 1", "")
    else:
        await game.ask(game.gm, desk.end, None, "")


async def play_and_meddle(database, scenario, seed, rounds=10):
    random = Random(seed)
    async with opened(database, seed=seed) as hall:
        game = await hall.start(scenario, pace=random.choice(["live", "correspondence"]))
        log, seen = [], set()
        for _ in range(rounds):
            await game.play(random, most=random.randint(0, 15))
            with suppress(Refusal):
                await meddle(game, random)
            table, steps = await game.table(), await game.steps()
            assert steps[: len(log)] == log
            log = steps
            # Every roll so far has a number of its own, below those that are still to come.
            seen |= {roll.number for step in steps for roll in step.rolls}
            assert seen == set(range(1, table.rolls + 1))
            if not await game.over():
                assert table.turn.seat == (await game.look()).decision().seat
                assert table.secrets[-1].key not in game.story + json.dumps(await game.export())
        if not await game.over():
            await game.play(random, most=5)
        with suppress(Refusal):
            await game.ask(game.gm, desk.end, None, "")
        roll_log.verify(roll_log.Ledger.model_validate_json(json.dumps(await game.export())))
        assert "reference" not in game.story


@pytest.mark.parametrize("scenario", SCENARIOS)
@settings(max_examples=2)
@given(seed=st.integers(0, 10_000))
def test_no_mix_of_play_and_overrides_sticks_forgets_or_shows_a_coming_roll(
    tmp_path_factory, scenario, seed
):
    asyncio.run(play_and_meddle(tmp_path_factory.mktemp("meddling") / "keryx.db", scenario, seed))


async def test_ways_to_win_can_be_added_and_taken_away_in_the_middle_of_a_segment(hall):
    game = await hall.start("thebes-3p")
    for value in ("fair", "sheet"):
        await game.ask(game.gm, desk.change_setting, "balance", value, "agreed")
        sitting, told = await game.look(), len(game.posts)
        await game.do("pass")
        name = sitting.table.chair(sitting.table.turn.seat).name
        assert any(re.search(f"{name}.* passes", post.text) for post in game.posts[told - 1 :])
