from dataclasses import replace
from fractions import Fraction

import pytest

from bot.app import LIBRARY
from bot.store.records import Origin
from bot.table.club import lobby
from bot.table.commands import in_sandbox
from bot.table.core import dice, seats
from bot.table.core.hours import HOUR
from bot.table.gm import desk
from bot.table.play import moves, panel_message
from rules.ancients.model.cards import Card
from rules.core import Edit, Refusal, Throw
from tests.support.counsel import Asker, asker, fits_discord
from tests.support.hall import Party, opened

RAID = "objective cleonae; take all; march"
ASSAULT = "card three-center; order D7; done orders; move D7 E7; done moves"


@pytest.fixture
async def war(hall):
    return await hall.start("corinthian-war")


@pytest.fixture
async def you(war):
    return await asker(war, "alliance")


async def drafted(game, seat):
    return [text for tap in (await game.table()).chair(seat).draft for text in tap]


async def type_in(person, line):
    """As in the terminal, or on the sandbox's page."""
    answer = await person.game.ask(person.caller, in_sandbox.obey, person.sandbox.name, line)
    person.message = replace(answer, game=person.message.game)
    return person.message.text


async def at_a_blow(hall):
    you = await asker(await hall.start("300-spartans"), "greeks")
    await you.run("sandbox", action=ASSAULT)
    await you.press("Choose the dice")
    await you.pick("attack")
    await you.press("Try it")
    while not you.sandbox.stop.wanted:
        await you.run("sandbox", action="stand")
    return you


async def to_the_siege(person):
    await person.run("sandbox", action=RAID)
    await person.run("sandbox", action="pass")
    await person.press("Choose the dice")
    assert "🎲 Next" in await person.run("sandbox", action="pass")
    await person.press("On to the roll")
    while "Siege of Cleonae" not in person.message.text or not person.selects:
        await person.press("Throw" if "Throw" in person.labels else "On to the roll")


async def test_anyone_moves_for_every_side_and_goes_back(war):
    person = await asker(war)
    assert "Moving for: **Alliance**" in await person.run("sandbox")
    start = person.sandbox.stop
    assert "Back" not in person.labels
    assert "stands before **Cleonae**" in await person.run("sandbox", action=RAID)
    assert "Make it my draft" not in person.labels
    assert "Moving for: **Sparta**" in await person.press("Move for Sparta")
    await person.press("Pass for this turn")
    assert "passes" in await person.press("Try it")
    for _ in range(3):
        await person.press("Back")
    assert person.sandbox.stop == start


async def test_he_chooses_a_roll_and_then_the_other_way(you):
    await to_the_siege(you)
    taken = await you.pick("3 · ")
    await you.press("Back")
    with pytest.raises(Refusal, match="needs 1 face"):
        await you.run("sandbox", dice="2 2")
    with pytest.raises(Refusal, match="A roll comes first"):
        await you.run("sandbox", action="pass")
    held = await you.run("sandbox", dice="2")
    load = (await you.game.look()).game.load
    assert load(you.sandbox.stop.state).controller("cleonae") == "sparta"
    await you.press("Back")
    await you.run("sandbox", dice="3")
    assert load(you.sandbox.stop.state).controller("cleonae") == "alliance"
    assert "**3**" in taken
    assert "**2**" in held


async def test_a_refused_line_loses_nothing(you):
    await you.run("sandbox", action="objective cleonae")
    stops = list(you.sandbox.stops)
    with pytest.raises(Refusal, match="Did you mean"):
        await you.run("sandbox", action="take all; gather thebez")
    with pytest.raises(Refusal, match="No roll comes next"):
        await you.run("sandbox", action="take all", dice="3")
    assert you.sandbox.stops == stops


async def test_his_line_becomes_his_draft_as_far_as_its_first_roll(war, you):
    await you.run("sandbox", action="objective cleonae")
    await you.run("sandbox", action="take all; march")
    await you.run("sandbox", action="pass")
    await you.run("sandbox", action="pass")
    head = (await war.table()).head
    assert "now your draft" in await you.press("Make it my draft")
    assert await drafted(war, "alliance") == [
        "objective cleonae",
        "leader ismenias",
        "take all",
        "march",
    ]
    assert (await war.table()).head == head
    assert "Played" in await you.press("Confirm")


async def test_the_ways_for_a_blow_to_go_have_their_chances_and_the_likeliest_is_first(hall):
    you = await at_a_blow(hall)
    ways = [option.label for option in you.selects[0].options]
    chances = [way.chance for way in you.sandbox.stop.wanted.ways]
    assert (len(ways), sum(chances)) == (21, 1)
    assert chances == sorted(chances, reverse=True)
    assert "hit" in ways[0]
    assert ways[-1] == "5 flags · under 0.1%"
    fits_discord(you.message)


@pytest.mark.parametrize("count", [2, 4, 5, 8])
def test_a_chance_counts_every_order_of_the_dice(count):
    throw = Throw("attack", "", "", count=count)
    no_six = (faces for faces in dice.all_faces(throw) if 6 not in faces)
    assert sum(dice.chance_of(faces, throw) for faces in no_six) == Fraction(5, 6) ** count


async def test_a_numbered_die_keeps_its_order_and_gives_each_outcomes_whole_chance(you):
    await to_the_siege(you)
    options = you.selects[0].options
    assert [option.label for option in options] == [f"{face} · 16.7%" for face in range(1, 7)]
    assert options[0].detail.endswith("33.3% in all")
    assert options[5].detail.endswith("66.7% in all")


async def test_in_a_battle_the_line_stops_at_the_first_attack(hall):
    game = await hall.start("300-spartans")
    you = await asker(game, "greeks")
    assert "made up" in await you.run("sandbox", action=ASSAULT)
    await you.pick("attack")
    await you.press("Try it")
    attack = str(you.sandbox.stop.line[-1])
    while not you.sandbox.stop.rolls:
        await you.run("sandbox", action="stand")
    await you.press("Computer moves")
    await you.press("Make it my draft")
    assert await drafted(game, "greeks") == [*ASSAULT.split("; "), attack]
    assert attack.startswith("attack E7")


async def test_it_begins_with_his_draft_and_leaves_that_alone(war, you):
    await war.ask(you.caller, moves.shortcut, "operate", {"objective": "Cleonae"})
    draft = await drafted(war, "alliance")
    assert "Cleonae" in await you.run("sandbox")
    await you.press("Try it")
    assert "Cleonae" not in await (await asker(war, "sparta")).run("sandbox")
    assert await drafted(war, "alliance") == draft


async def test_a_line_is_no_draft_once_the_game_has_moved_on(war, you):
    await you.run("sandbox", action=RAID)
    await war.do("objective thebes; march")
    await war.do("pass")
    text = await you.press("Make it my draft")
    assert "❌ Only a line that begins with your move" in text
    assert "This sandbox is out of date" in text
    assert "the game is at" in text
    assert await drafted(war, "alliance") == []
    assert "the game is at" not in await you.press("Start again")


async def test_one_that_only_suggestions_opened_keeps_up_with_the_game(war, you):
    await war.suggestions(you.caller, "sandbox", "action", action="")
    await war.do("pass")
    await you.run("sandbox", action="summon agesilaus")
    assert you.sandbox.step == (await war.table()).head


async def test_the_computer_plays_a_sides_turn_unless_hints_are_off(war, you):
    await you.run("sandbox", action="pass")
    assert "Turn 1 · Sparta" in await you.press("Computer moves")
    await you.press("Back")
    await war.ask(war.gm, desk.change_setting, "hints", "off", "agreed")
    assert "❌ Hints are off" in await you.press("Computer moves")
    assert "Computer moves" not in you.labels


async def test_a_stale_tap_a_strangers_and_one_on_a_closed_sandbox_do_nothing(hall, war, you):
    await you.run("sandbox")
    [first] = [b.control for b in you.message.buttons if b.label == "Pass for this turn"]
    await you.use(first)
    assert "❌ That panel was out of date" in await you.use(first)
    assert len(you.sandbox.stops) == 2
    with pytest.raises(Refusal, match="closed"):
        await (await asker(war, "sparta")).use(first)
    hall.now += 25 * HOUR
    with pytest.raises(Refusal, match="closed"):
        await you.press("Try it")


async def test_it_opens_in_a_lobby_and_on_a_finished_game(hall, war, you):
    game = Party(hall, 2)
    await game.ask(game.gm, lobby.open_game, hall.referee.library.find("300-spartans"), "live")
    assert "Moving for: **Greeks**" in await Asker(game, game.spectator).run("sandbox")
    first = (await war.table()).head
    await war.ask(war.gm, desk.set_field, Edit("bellicosity", "Sparta", "0"), "a test")
    while not await war.over():
        sitting = await war.look()
        await war.do(sitting.game.default_action(sitting.state))
    assert "🏁" in await you.run("sandbox")
    with pytest.raises(Refusal, match="over in this sandbox"):
        await you.run("sandbox", action="pass")
    earlier = await you.run("sandbox", at=str(first), action=RAID)
    assert "Cleonae" in earlier
    assert "the game is at" in earlier
    assert "out of date" not in earlier


async def test_a_substitute_is_not_shown_his_sides_earlier_cards(hall):
    game = await hall.start("300-spartans")
    first = (await game.table()).head
    await game.do(ASSAULT)
    newcomer = replace(game.spectator, user=77)
    async with hall.referee.sitting(game.gm) as sitting:
        seats.enrol(sitting.table, newcomer.user, newcomer.name)
        seats.fill(sitting.table, sitting.table.chair("greeks"), newcomer.user)
    you = Asker(game, newcomer)
    await you.run("sandbox", at=str(first))
    assert you.sandbox.seat is None
    await you.run("sandbox")
    assert you.sandbox.seat == "greeks"


async def test_suggestions_follow_the_sandbox_and_not_the_game(war, you):
    await you.run("sandbox", action="pass")
    offers = await war.suggestions(you.caller, "sandbox", "action", action="summon")
    assert [offer.value for offer in offers] == ["summon agesilaus"]


async def test_a_hand_that_is_not_his_real_one_says_so_wherever_it_is_shown(hall):
    game = await hall.start("300-spartans")
    you, theirs = await asker(game, "greeks"), "This side's cards are made up"
    assert "🃏" not in await you.run("sandbox")
    assert "made up" not in await type_in(you, "/hand")

    await you.run("sandbox", action="card three-center; done orders")
    assert theirs in await you.press("Move for Persians")
    hand = await type_in(you, "/hand")
    assert theirs in hand
    assert "Your hand" not in hand
    offers = await game.suggestions(you.caller, "sandbox", "action", action="card")
    assert {offer.label.split(" · ")[1] for offer in offers} == {"hand made up"}
    with pytest.raises(Refusal, match=theirs):
        await type_in(you, "card first strike")

    await you.run("sandbox", action=offers[0].label + "; done orders")
    assert "that you drew in the sandbox is made up" in await you.press("Move for Greeks")
    onlooker = await asker(game)
    assert theirs in await onlooker.run("sandbox")


async def test_so_does_its_picture(database):
    async with opened(database, library=LIBRARY) as hall:
        onlooker = await asker(await hall.start("first-blood"))
        await onlooker.run("sandbox")
        assert onlooker.message.pictures[0].alt.startswith("Made-up cards")


async def test_it_does_not_say_that_a_standing_order_plays_first_strike_there(hall, random):
    game = await hall.start("300-spartans")
    async with hall.referee.sitting(game.gm) as sitting:
        while Card.FIRST_STRIKE not in sitting.state.hands["greeks"]:
            sitting.state = sitting.game.imagine(sitting.view(), random)
        sitting.log(Origin.RULES)
    you = await asker(game, "greeks")
    assert "never pauses" in await you.run("hand")
    assert "A standing order plays" in await you.run("play")
    assert "standing order" not in await you.run("sandbox")
    hand = await type_in(you, "/hand")
    assert "The sandbox asks each time" in hand
    assert "never pauses" not in hand


async def test_a_waiting_roll_takes_a_throw_and_says_what_else_it_takes(you):
    await to_the_siege(you)
    waiting = you.sandbox.stop
    for line in ("Try it", "7", waiting.wanted.ways[0].outcome):
        with pytest.raises(Refusal, match=r"A roll comes first.* from 1 to 6. Or type “throw”"):
            await type_in(you, line)
    await type_in(you, "Throw")
    assert you.sandbox.stop.rolls > waiting.rolls


async def test_a_blow_can_be_typed_by_its_outcome(hall):
    you = await at_a_blow(hall)
    assert "5 hits" in await type_in(you, "5 Hits")


async def test_from_inside_he_goes_to_an_earlier_step_unless_his_line_is_refused(war, you):
    first = (await war.table()).head
    await war.do("pass")
    await you.run("sandbox")
    old = you.sandbox
    with pytest.raises(Refusal):
        await type_in(you, f"/sandbox at:{first} action: objective atlantis")
    assert you.sandbox is old
    assert "Moving for: **Alliance**" in await type_in(you, f"/sandbox at:{first}")
    assert (you.sandbox.step, you.sandbox.name) == (first, you.message.sandbox)


async def test_a_long_muster_keeps_its_end_in_discord_and_all_of_it_in_the_terminal(
    war, you, monkeypatch
):
    monkeypatch.setattr(panel_message, "LONGEST_PANEL", 1500)
    stops = "; ".join(f"gather {s}; take all" for s in ("athens", "pharsalus", "corinth", "argos"))
    muster = f"objective epidaurus_limera; leader ismenias; take all; {stops}; march"
    async with war.referee.sitting(you.caller) as sitting:
        sitting.table.chair("alliance").draft = [muster.split("; ")]
    text = await you.run("sandbox")
    assert len(text) <= 1500
    assert "left out for room" in text
    assert all(words in text for words in ("Epidaurus Limera", "The whole muster costs", "Try it"))
    whole = await Asker(war, replace(you.caller, at_terminal=True)).run("sandbox")
    assert len(whole) > 1500
    assert "left out" not in whole


async def hints_taken(game):
    return [chair.hints for chair in (await game.table()).chairs if chair.hints]


async def test_the_computers_move_is_one_hint_once_it_is_his_draft(war, you):
    await you.run("sandbox")
    assert "as a draft it counts as a hint" in await you.press("Computer moves")
    assert await hints_taken(war) == []
    assert "counts as a hint: 1 so far" in await you.press("Make it my draft")
    await you.run("sandbox")
    await you.press("Make it my draft")
    await you.run("hint")
    assert await hints_taken(war) == [1]


async def test_his_own_move_is_no_hint_whatever_the_computer_played_around_it(war, you):
    await you.run("sandbox")
    await you.press("Computer moves")
    await you.press("Back")
    await you.run("sandbox", action=RAID)
    for _ in ("Sparta's reply", "his own next move"):
        await you.press("Computer moves")
    assert "hint" not in await you.press("Make it my draft")
    assert await hints_taken(war) == []
