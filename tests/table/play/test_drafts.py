"""A command commits only the whole draft plus exactly what was typed."""

from dataclasses import replace

import pytest

from bot.table.play import moves, standing_orders, taps
from bot.table.watching import position, story
from rules.ancients.model.cards import Card
from rules.core import Refusal
from tests.support.scripts import arrange, load_dice


class Mover:
    """Whoever is to move, at his keyboard."""

    def __init__(self, game, caller, seat):
        self.game, self.caller, self.seat = game, caller, seat

    @classmethod
    async def of(cls, game):
        seat = (await game.table()).turn.seat
        return cls(game, await game.player(seat), seat)

    async def ask(self, work, *args):
        return await self.game.ask(self.caller, work, *args)

    async def use(self, name, **options):
        return await self.ask(moves.shortcut, name, options)

    async def tap(self, label):
        panel = await self.ask(taps.open_panel)
        if any(button.label == label for button in panel.buttons):
            return await self.game.press(self.caller, panel, label)
        options = ((row, option) for row in panel.rows for option in getattr(row, "options", ()))
        row, option = next(
            each for each in options if each[1].label.lstrip("0123456789. ").startswith(label)
        )
        return await self.ask(taps.tap, row.control.removeprefix("tap:"), [option.value])

    async def draft(self):
        chair = (await self.game.table()).chair(self.seat)
        return "; ".join(text for tap in chair.draft for text in tap)

    async def played(self):
        steps = await self.game.steps()
        return "; ".join(s.action for s in steps if s.seat == self.seat and s.origin == "player")

    async def is_refused(self, cause, work, *args):
        before = await self.game.table()
        with pytest.raises(Refusal, match=cause):
            await self.ask(work, *args)
        assert await self.game.table() == before


@pytest.fixture
async def alliance(hall):
    return await Mover.of(await hall.start("corinthian-war"))


@pytest.fixture
async def sparta(alliance):
    await alliance.ask(moves.do, "pass")
    return await Mover.of(alliance.game)


ON_THEBES = "objective thebes; leader lysander; take all; march"


async def test_a_line_that_replaces_part_of_a_draft_plays_nothing_and_can_be_undone(sparta):
    await sparta.use("operate", objective="Thebes", leader="Lysander")
    panel = await sparta.ask(moves.do, "Mantinea")
    assert "Dropped: “objective thebes”" in panel.text
    assert await sparta.draft() == ON_THEBES.replace("thebes", "mantinea")
    assert not await sparta.played()
    await sparta.ask(moves.undo)
    assert await sparta.draft() == ON_THEBES


async def test_back_and_undo_go_through_replaced_drafts_in_order(sparta):
    await sparta.tap("Stratus")
    await sparta.tap("Lysander")
    await sparta.use("pass")
    await sparta.tap("Start again")
    for draft in ("pass", "objective stratus; leader lysander", "objective stratus", ""):
        await sparta.ask(moves.undo)
        assert await sparta.draft() == draft


async def test_another_leader_is_drafted_and_not_played(sparta):
    await sparta.tap("Stratus")
    await sparta.tap("Lysander")
    panel = await sparta.use("operate", objective="Stratus", leader="Pausanias", confirm="yes")
    assert "New: “leader pausanias”" in panel.text
    assert not await sparta.played()
    await sparta.game.press(sparta.caller, panel, "Confirm")
    assert (await sparta.played()).startswith("objective stratus; leader pausanias")


async def test_confirm_yes_plays_a_draft_that_it_only_finishes(sparta):
    await sparta.tap("Stratus")
    await sparta.tap("Lysander")
    await sparta.use("operate", objective="Stratus", troops="2H", confirm="yes")
    assert await sparta.played() == "objective stratus; leader lysander; take 2 hoplites; march"


async def test_an_option_replaces_its_own_part_of_the_draft_and_no_other(sparta):
    await sparta.use("operate", objective="Tegea", leader="Pausanias", gather="Mantinea")
    await sparta.use("operate", objective="Tegea", troops="none", confirm="yes")
    fetch = "gather mantinea; take all; march"
    assert await sparta.draft() == f"objective tegea; leader pausanias; {fetch}"
    assert not await sparta.played()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"leader": "Lysandr"}, "Did you mean Lysander"),
        ({"incite": "yes", "troops": "all"}, "Leave out “troops”"),
        ({"incite": "yes", "gather": "Mantinea"}, "Leave out “gather”"),
        ({"incite": "yes"}, "holds enemy troops"),
        ({"troops": "ships"}, "No ships can be taken from Amphissa"),
        ({"gather": "Mantinea, Mantinia"}, "Did you mean Mantinea"),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_refused_with_its_cause(sparta, options, cause):
    await sparta.use("operate", objective="Thebes", leader="Lysander")
    await sparta.is_refused(cause, moves.shortcut, "operate", {"objective": "Thebes", **options})


async def test_a_refused_option_advises_nothing_that_would_not_work(sparta):
    with pytest.raises(Refusal, match="Sparta has 1 hoplite to take") as refused:
        await sparta.use("operate", objective="Argos", leader="Pausanias", troops="9H")
    assert "take all" not in str(refused.value)


async def test_none_is_an_answer_to_every_list(sparta):
    await sparta.use("operate", objective="Thebes", leader="Lysander", gather="Mantinea")
    await sparta.use("operate", objective="Thebes", gather="none")
    assert await sparta.draft() == ON_THEBES


async def test_undo_is_not_promised_when_the_computer_answers_at_once(hall):
    game = await hall.start("corinthian-war", computers={"sparta": "strategist"})
    assert "/undo" in (await game.do("objective amphissa; take all")).text
    assert "/undo" not in (await game.do("march")).text


async def test_a_leader_who_has_set_out_is_not_swapped_in_silence(sparta):
    await sparta.ask(moves.do, "objective stratus; leader lysander")
    options = {"objective": "Stratus", "leader": "Pausanias", "confirm": "yes"}
    await sparta.is_refused("Lysander already leads", moves.shortcut, "operate", options)


@pytest.mark.parametrize("tap", ["Stratus", "Summon Agesilaus"])
async def test_pass_never_drops_or_plays_a_draft_unasked(sparta, tap):
    await sparta.tap(tap)
    assert "Dropped" in (await sparta.use("pass")).text
    assert (await sparta.draft(), await sparta.played()) == ("pass", "")
    await sparta.use("pass")
    assert await sparta.played() == "pass"


async def test_an_operation_keeps_a_drafted_summons(sparta):
    await sparta.tap("Summon Agesilaus")
    await sparta.use("operate", objective="Thebes", leader="Agesilaus")
    await sparta.use("operate", objective="Chaeronea", leader="Agesilaus")
    assert (await sparta.draft()).startswith("summon agesilaus; objective chaeronea")


async def test_a_leader_gathers_where_he_stands(alliance):
    await alliance.use("operate", objective="Megara", gather="Thebes, Corinth and Argos")
    assert await alliance.draft() == (
        "objective megara; leader ismenias; take all; gather corinth; take 3 allied-hoplites;"
        " gather argos; take 2 allied-hoplites; march"
    )


async def test_all_that_means_less_than_all_is_shown_first(alliance):
    options = {"objective": "Orchomenus", "gather": "Corinth: all", "confirm": "yes"}
    assert "could not reach" in (await alliance.use("operate", **options)).text
    assert not await alliance.played()


async def test_the_summons_is_a_choice_on_a_later_operations_panel(sparta, monkeypatch):
    load_dice(monkeypatch, {"auguries": 1, "interception": 1})
    await sparta.ask(moves.do, "objective stratus; leader lysander; take all; march")
    panel = await sparta.ask(taps.open_panel)
    assert "Summon Agesilaus" in [button.label for button in panel.buttons]
    await sparta.use("operate", objective="Tegea", leader="Pausanias")
    assert (await sparta.draft()).startswith("objective tegea")


async def test_going_on_to_the_auguries_needs_confirm(sparta, monkeypatch):
    load_dice(monkeypatch, {"interception": 1})
    await sparta.ask(standing_orders.give, "summon", "ask", None, None)
    await sparta.ask(moves.do, "objective stratus; leader lysander; take all; march")
    rolls = await sparta.game.rolls()
    await sparta.tap("Go on without summoning")
    assert (await sparta.draft(), await sparta.game.rolls()) == ("proceed", rolls)


async def test_questions_see_the_draft_unless_they_are_shared(sparta):
    await sparta.use("operate", objective="Thebes", leader="Lysander")
    assert "Lysander" in (await sparta.ask(position.inspect, "Thebes")).text
    sharing = replace(sparta.caller, shares=True)
    assert "Lysander" not in (await sparta.game.ask(sharing, position.inspect, "Thebes")).text
    other = await sparta.game.player("alliance")
    assert "Lysander" not in (await sparta.game.ask(other, position.inspect, "Thebes")).text


async def test_a_warning_is_private_and_comes_before_a_pass_but_not_before_do(sparta, monkeypatch):
    system = type((await sparta.game.look()).system)
    monkeypatch.setattr(system, "danger", lambda _, view, seat, actions: f"⚠️ Woe to {seat}")
    for question in (taps.open_panel, position.status, story.recap):
        assert "Woe to sparta" in (await sparta.ask(question)).text
    for question in (position.status, story.recap):
        answer = await sparta.game.ask(replace(sparta.caller, shares=True), question)
        assert "Woe" not in answer.text
    assert "Woe" not in (await sparta.game.ask(sparta.game.spectator, position.status)).text
    assert "Woe to sparta" in (await sparta.use("pass")).text
    assert not await sparta.played()
    await sparta.ask(moves.undo)
    await sparta.ask(moves.do, "pass")
    assert await sparta.played() == "pass"
    assert "Woe" not in sparta.game.story


ORDERS = "card light-troops; order C4; order B5; done orders"
MOVES = "move B5 C5; move C4 D3; done moves"


@pytest.fixture
async def greeks(hall):
    return await Mover.of(await hall.start("300-spartans"))


@pytest.fixture
async def moved(greeks):
    await greeks.ask(moves.do, ORDERS)
    await greeks.use("move", unit="B5", to="C5")
    await greeks.use("move", unit="C4", to="D3")
    assert await greeks.draft() == MOVES
    return greeks


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("attack", {"unit": "C4", "target": "E3"}, "moves that unit from C4 to D3"),
        ("attack", {"unit": "none", "target": "E3"}, "has no target"),
        ("attack", {"unit": "D3 C5", "target": "E3"}, "one unit and one target"),
        ("move", {"unit": "D3", "to": "H3"}, "H3 is 5 hexes from C4"),
        ("move", {"unit": "D3 C5", "to": "C3"}, "several pieces"),
        ("move", {"unit": "D7", "to": "E7"}, "has no order"),
    ],
)
async def test_a_slip_in_a_battle_loses_no_move(moved, name, options, cause):
    await moved.is_refused(cause, moves.shortcut, name, options)


@pytest.mark.parametrize("unit", ["B5", "C5"])
async def test_a_second_move_for_a_unit_replaces_only_its_first(moved, unit):
    await moved.use("move", unit=unit, to="B6")
    assert await moved.draft() == MOVES.replace("C5", "B6")
    await moved.ask(moves.undo)
    assert await moved.draft() == MOVES


async def test_a_typed_line_changes_one_move_too(moved):
    await moved.ask(moves.do, "move B5 B6")
    assert (await moved.draft(), await moved.played()) == (MOVES.replace("C5", "B6"), ORDERS)


async def test_a_unit_sent_back_where_it_began_stays_put(moved):
    await moved.use("move", unit="D3", to="C4")
    assert await moved.draft() == "move B5 C5; done moves"
    await moved.use("move", unit="C4", to="D3")
    assert await moved.draft() == MOVES


async def test_an_attack_plays_the_whole_draft(moved):
    await moved.use("attack", unit="D3", target="E3")
    assert await moved.played() == f"{ORDERS}; move B5 C5; move C4 D3; attack D3 E3"


async def test_a_moved_unit_is_suggested_where_the_draft_has_it(moved, hall):
    offers = await moved.game.suggestions(moved.caller, "move", "unit")
    assert [offer.value for offer in offers] == ["C5", "D3"]


@pytest.fixture
async def persians(greeks):
    """They may bring on two levies."""

    def lose_levies(battle):
        battle.turn, battle.lost["persians"] = 2, ("AX", "AX")
        hand_over(battle, "persians", Card.TWO_LEFT, Card.LINE_COMMAND)

    await arrange(greeks.game, lose_levies)
    await greeks.ask(moves.do, f"{ORDERS}; done moves; done battles")
    return await Mover.of(greeks.game)


def hand_over(battle, seat, *cards):
    kept = battle.hands[seat][len(cards) :]
    battle.deck += battle.hands[seat][: len(cards)]
    for card in cards:
        battle.deck.remove(card)
    battle.hands[seat] = (*cards, *kept)


async def test_another_card_keeps_the_drafted_reserves(persians):
    await persians.use("card", card="two-left", reserves="levies I7, levies I8")
    for change in (moves.do, "card line-command"), (moves.shortcut, "card", {"card": "two-left"}):
        await persians.ask(*change)
        assert (await persians.draft()).startswith("place AX I7; place AX I8; card ")
    assert not await persians.played()


async def test_a_slip_in_a_list_of_reserves_is_named(persians):
    options = {"card": "two-left", "reserves": "levies I7, levies IB"}
    await persians.is_refused("“levies ib”", moves.shortcut, "card", options)


async def test_the_odds_count_the_dice_of_a_card_that_is_only_drafted(greeks):
    def close_in(battle):
        battle.units["E7"] = battle.units.pop("G6")
        hand_over(battle, "greeks", Card.CLASH_OF_SHIELDS)

    await arrange(greeks.game, close_in)
    await greeks.use("card", card="clash")
    odds = await greeks.ask(position.odds, "D7 E7")
    await greeks.use("attack", unit="D7", target="E7")
    thrown = next(roll for roll in await greeks.game.rolls() if roll.subject == "D7-E7")
    assert f"{len(thrown.faces)} dice" in odds.text.splitlines()[0]
    assert "Clash of Shields" in odds.text
