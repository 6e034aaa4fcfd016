from itertools import combinations

import pytest

from rules.ancients import Ancients
from rules.ancients.combat.strikes import outflanked, strike
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import HEXES, NEIGHBOURS
from rules.core import Refusal
from tests.rules.ancients.field import GREEKS, OPEN_GROUND, THERMOPYLAE, Field, misses, pass_at


def ringed(at, enemies):
    return pass_at(f"{at} HI", ", ".join(f"{near} AX" for near in enemies if near != at)).state


def test_two_enemies_outflank_only_from_opposite_sides():
    pairs = [
        pair for pair in combinations(NEIGHBOURS["F8"], 2) if outflanked(ringed("F8", pair), "F8")
    ]
    assert pairs == [("E8", "G9"), ("E9", "G8"), ("F7", "F9")]
    assert outflanked(ringed("F8", ["F7", "E9", "G9"]), "F8")


def test_a_unit_on_the_edge_of_the_board_is_never_outflanked():
    immune = {at for at in HEXES if not outflanked(ringed(at, NEIGHBOURS[at]), at)}
    ends = {f"{row}{number}" for n, row in enumerate("ABCDEFGHI") for number in (1, 13 - n % 2)}
    assert immune == ends | {at for at in HEXES if at[0] in "AI"}


def test_friends_and_cliffs_neither_save_a_unit_nor_cover_a_hex():
    assert outflanked(pass_at("F8 HI, E8 MI, E9 MI, G8 MI", "F7 AX, F9 AX").state, "F8")
    assert outflanked(pass_at("D6 HI", "E6 AX, C7 AX").state, "D6")
    assert not outflanked(pass_at("D6 HI", "E7 AX, C7 AX").state, "D6")


def test_lone_leaders_cover_nothing():
    assert not outflanked(pass_at("F8 HI", "F7 AX, F9 Mardonius").state, "F8")


@pytest.mark.parametrize(
    ("code", "terrain", "dice"),
    [("HI", {}, 2), ("MI", {}, 2), ("AX", {}, 2), ("LI", {}, 1), ("HI", {"broken": "F8"}, 1)],
)
def test_an_outflanked_battle_back_has_half_its_dice_and_at_most_two(code, terrain, dice):
    south = Field(f"F8 {code}", "F7 AX, F9 AX", THERMOPYLAE, **terrain)
    north = Field("F7 AX, F9 AX", f"F8 {code}", THERMOPYLAE, **terrain)
    for field in (south, north):
        assert strike(field.state, Blow.BATTLE_BACK, "F8", "F7").count == dice


@pytest.mark.parametrize("blow", [Blow.ATTACK, Blow.FIRST_STRIKE])
def test_its_other_rolls_are_as_usual(blow):
    assert strike(ringed("F8", ["F7", "F9"]), blow, "F8", "F7").count == 5


def test_it_is_judged_at_the_moment_of_each_battle_back():
    field = pass_at("F8 HI", "F7 AX 1, F9 AX").ready("F7 F9", "light-troops")
    field.do("attack F7 F8", f"{misses(3)} light light").do("attack F9 F8", misses(3 + 5))
    assert field.rolls == [3, 2, 3, 5]


@pytest.mark.parametrize(("scenario", "default"), [(THERMOPYLAE, "on"), (OPEN_GROUND, "off")])
def test_any_scenario_can_switch_it_at_the_start_or_later(scenario, default):
    game = Ancients(scenario)
    assert [(rule.key, rule.default) for rule in game.house_rules] == [("outflanking", default)]
    for setting, dice in [("on", 2), ("off", 4)]:
        assert game.start({"outflanking": setting}).outflanking is (setting == "on")
        field = Field("F7 AX, F9 AX", "F8 MI", scenario, GREEKS)
        game.amend(field.state, "outflanking", setting)
        assert field.attack("F7", "F8", misses(3 + dice)).rolls == [3, dice]


@pytest.mark.parametrize(("rule", "value"), [("elephants", "on"), ("outflanking", "maybe")])
def test_an_unknown_house_rule_or_setting_is_refused(rule, value):
    with pytest.raises(Refusal, match="There is no"):
        Ancients(THERMOPYLAE).start({rule: value})
