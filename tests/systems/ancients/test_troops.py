"""Warriors, elephants, war machines, picked troops and heroes, as a player meets them."""

import pytest

from rules.ancients.model.state import Unit
from rules.ancients.model.troops import Trait
from rules.core import Action, Verdict
from tests.rules.ancients.field import GREEKS, PERSIANS, Field
from tests.systems.ancients.battles import BEASTS, THERMOPYLAE, choices_in, turns_of

OPENING = BEASTS.game.view(BEASTS.game.start(), None)


def own_view(field):
    return field.game.view(field.state, field.asked.seat)


def menu(field):
    return BEASTS.menu(own_view(field), field.asked)


@pytest.mark.parametrize(
    ("subject", "told"),
    [
        ("D7", "their opponent's dice"),
        ("D7", "rampage through friend and foe before they retreat (CC-ELE-5)"),
        ("D9", "At full strength"),
        ("war machines", "are abandoned if they evade"),
        ("catapult", "are abandoned if they evade"),
        ("EL", "their opponent's dice"),
        ("sacred band", "hit with helmets with no leader near and may ignore 1 more flag"),
        ("Pelopidas", "lets foot with him move 2 hexes and attack"),
    ],
)
def test_inspecting_a_piece_tells_what_sets_it_apart(subject, told):
    assert told in BEASTS.inspect(OPENING, subject)


def test_the_primer_says_which_leaders_a_battle_turns_on():
    assert "The unit with Alexander adds 1 die in close combat." in BEASTS.primer()
    assert "Leonidas is worth 2 banners to the enemy." in THERMOPYLAE.primer()


def test_elephants_are_not_promised_a_leaders_help():
    assert "A leader is near" in BEASTS.inspect(OPENING, "D6")
    assert "A leader is near" not in BEASTS.inspect(OPENING, "F6")


def test_only_a_battle_with_elephants_has_standing_orders_about_them():
    keys = [{order.key for order in each.game.standing_orders} for each in (BEASTS, THERMOPYLAE)]
    assert keys[0] - keys[1] == {"battle_back", "rampage"}
    assert not THERMOPYLAE.game.scenario.fields(Trait.RAMPAGES)


def test_the_odds_against_elephants_name_the_rampage_and_whom_it_reaches():
    told = BEASTS.odds(own_view(Field("D6 AX", "E7 EL, E8 MI")), "D6 E7")
    assert "a rampage 40.7% (through D6 and E8)" in told  # A flag, and not two heavy faces.


def test_the_odds_say_what_a_rampage_could_cost():
    field = Field("D6 AX 1, A1 MI", "E7 EL, I1 MI")
    field.state.banners[PERSIANS] = field.state.army(PERSIANS).banners_to_win - 1
    told = BEASTS.odds(own_view(field), "D6 E7")
    assert "By the rampage: Persians win 12.4%, auxilia D6 destroyed 12.4%" in told  # 40.7% × 11/36
    assert "12.4% that it loses Greeks the battle" in str(menu(field.ready("D6")))


def test_a_side_is_warned_of_its_own_elephants():
    field = Field("E7 EL 6, D6 LI 1, D7 LI 1, A1 MI", "F6 HI, F7 HI, I1 MI", active=PERSIANS)
    field.state.banners[PERSIANS] = field.state.army(PERSIANS).banners_to_win - 1
    view = field.game.view(field.ready("F6 F7", "two-center").state, GREEKS)
    assert "elephants E7; a rampage could reach D6 and D7" in BEASTS.danger(view, GREEKS, [])


def test_a_charge_is_marked_and_leaves_no_way_to_end_the_turn_without_its_attack():
    field = Field("C7 WA, C8 MI", "F7 MI").order("C7")
    offered = [choice for picker in menu(field).pickers for choice in choices_in(picker)]
    [charge] = [choice for choice in offered if choice.actions == ("move C7 E7",)]
    assert "must attack F7" in charge.detail
    field.do("move C7 E7; done moves")
    assert "E7 must attack" in BEASTS.prompt(own_view(field))
    assert not any("done battles" in button.actions for button in menu(field).buttons)


def test_a_war_machines_owner_is_told_what_evading_costs_and_then_what_he_lost():
    field = Field("D6 AX", "E7 HWM, I1 MI").attack("D6", "E7")
    assert "for no banner" in menu(field).text
    field.do("evade", "light light light")
    assert field.state.abandoned == (Unit(PERSIANS, "HWM", 2),)
    assert "war machines (abandoned)" in BEASTS.status(own_view(field))


def test_a_standing_order_about_elephants_has_its_receipt():
    field = Field("D6 EL", "E7 AX").attack("D6", "E7", "heavy heavy heavy")
    told = BEASTS.receipt(own_view(field), Action.of("battle back"))
    assert told == "Auxilia E7 battled back at elephants D6"


def test_a_dead_heat_is_announced_as_a_draw():
    view = own_view(Field("D6 AX", "E7 EL"))
    assert "Both sides won at the same instant" in BEASTS.verdict(view, Verdict((), "dead_heat"))


def test_the_story_shows_every_roll_of_a_battle_with_every_type():
    for turn in turns_of(BEASTS, 1):
        text = str(BEASTS.narrate(turn))
        assert all(f"#{e.roll.number} " in text for e in turn.events if hasattr(e, "roll"))
