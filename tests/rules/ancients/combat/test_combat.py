"""Fire, close combat, terrain and momentum under the base rules."""

import pytest

from rules.ancients.combat.strikes import strike
from rules.ancients.model.events import Blow, DiceRolled
from rules.ancients.model.faces import Reading
from rules.core import GameEnded, Modifier, Verdict
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, hexes, misses


def dice(blow, field, source="D6", target="E7"):
    return strike(field.state, blow, source, target).count


@pytest.mark.parametrize(
    ("code", "reach"), [("LI", 2), ("LB", 3), ("LS", 3), ("AX", 2), ("LC", 2), ("MI", 0)]
)
def test_a_missile_unit_shoots_up_to_its_range(code, reach):
    for away in (2, 3, 4):
        field = Field(f"E1 {code}", f"E{1 + away} MI").ready("E1")
        assert bool(field.offered("fire")) == (away <= reach)


def test_a_shot_has_two_dice_or_one_after_moving():
    assert Field("C7 LB", "E7 MI").fire("C7", "E7", misses(2)).rolls == [2]
    field = Field("B7 LB", "E7 MI").order("B7").do("move B7 C7; fire C7 E7", misses(1))
    assert field.told(DiceRolled)[0].dice == (Modifier("light bowmen", 2), Modifier("moved", -1))


def test_only_the_class_face_hits_at_range_and_nothing_follows():
    field = Field("C7 AX Leonidas", "E7 LI").fire("C7", "E7", "sword helmet")
    assert field.blocks("E7") == 4
    field = Field("C7 AX", "E7 LI 1").fire("C7", "E7", "light light")
    assert (field.banners, field.options) == ((1, 0), {"done battles"})


def test_an_enemy_unit_beside_a_firer_stops_it_until_it_is_driven_off():
    field = Field("D6 LB, D7 MI", "E7 MI 1, D4 MI").ready("D6 D7", "two-center")
    assert not field.offered("fire")
    assert field.do("attack D7 E7; hold", "medium " * 4).offered("fire") == {"D6 D4"}
    assert Field("D6 LB", "E7 Mardonius, D4 MI").ready("D6").offered("fire") == {"D6 D4"}


@pytest.mark.parametrize(
    ("code", "attack", "back", "swords"),
    [
        ("LI", 2, 2, False), ("LB", 2, 2, False), ("LS", 2, 2, False), ("AX", 3, 3, True),
        ("MI", 4, 4, True), ("HI", 5, 5, True), ("LC", 2, 2, False), ("MC", 3, 3, True),
        ("HC", 4, 4, True), ("HCH", 4, 3, True),
    ],
)  # fmt: skip
def test_each_type_has_its_dice_whatever_its_losses(code, attack, back, swords):
    field = Field(f"D6 {code} 1", "E7 MI")
    assert dice(Blow.BATTLE_BACK, field) == back
    assert field.attack("D6", "E7", f"sword {misses(attack - 1 + 4)}").blocks("E7") == 4 - swords


@pytest.mark.parametrize(
    ("leader", "hit"), [("D6", True), ("C6", True), ("C7 MI", True), ("B6", False)]
)
def test_helmets_hit_with_a_leader_in_the_hex_or_beside_it(leader, hit):
    field = Field(f"D6 MI, {leader} Leonidas", "E7 MI")
    field.attack("D6", "E7", f"helmet helmet light light {misses(4)}")
    assert field.blocks("E7") == (2 if hit else 4)


def test_each_die_is_shown_with_why_it_hit_or_missed():
    field = Field("D6 HI", "E7 HCH").attack("D6", "E7")
    field.do("stand", "sword light helmet flag sword")
    assert field.told(DiceRolled)[0].readings == (
        Reading.CHARIOT_ARMOUR,
        Reading.WRONG_CLASS,
        Reading.NO_LEADER,
        Reading.FLAG,
        Reading.SWORD_HIT,
    )
    assert field.blocks("E7") == 1


def test_a_unit_attacks_once_and_a_defender_battles_back_every_time():
    field = Field("D6 MI, D7 MI", "E7 AX").ready("D6 D7", "two-center")
    assert field.do("attack D6 E7", misses(7)).offered("attack") == {"D7 E7"}
    assert field.do("attack D7 E7", misses(7)).rolls == [4, 3, 4, 3]


def test_a_defender_that_pays_in_blocks_without_moving_battles_back():
    field = Field("H6 MI", "I7 MI").attack("H6", "I7", f"flag {misses(3 + 4)}")
    assert (field.blocks("I7"), field.rolls) == (3, [4, 4])


def test_a_defender_that_retreats_does_not_battle_back_though_still_adjacent():
    field = Field("E6 MI", "E7 MI").attack("E6", "E7", f"flag {misses(3)}").do("retreat F6")
    assert (field.rolls, field.options) == ([4], {"advance E7", "hold"})


def test_a_defender_never_advances():
    field = Field("D6 MI 1", "E7 MI").attack("D6", "E7", f"{misses(7)} medium")
    assert (field.banners, field.options) == ((0, 1), {"done battles"})


def test_the_battle_stops_the_moment_a_side_has_its_banners():
    field = Field("D6 MI", "E7 MI 1 Mardonius")
    field.state.banners[GREEKS] = 14
    field.attack("D6", "E7", "medium " * 4)
    assert field.events[-1] == GameEnded(Verdict((GREEKS,), "banners"))
    assert field.asked is None


def test_a_side_with_no_unit_left_loses_at_its_turn():
    field = Field("D6 MI", "E7 MI 1").attack("D6", "E7", "medium " * 4).do("hold; done battles")
    assert field.state.verdict == Verdict((GREEKS,), "no_army")


def test_a_battle_with_no_banner_for_very_long_is_drawn():
    field = Field("A7 MI", "I7 MI", active=PERSIANS)
    field.state.turn = field.state.scenario.stalemate_turns
    field.play("three-left").do("done battles")
    assert field.state.verdict == Verdict((), "stalemate")


@pytest.mark.parametrize(
    ("terrain", "code", "into", "out_of", "within"),
    [
        ("hill", "HI", 2, 3, 3), ("hill", "HC", 2, 2, 2), ("forest", "HI", 2, 2, 2),
        ("broken", "HI", 2, 2, 2), ("ford", "HI", 2, 2, 2), ("fortified_camp", "HI", 5, 4, 4),
        ("rampart", "HI", 5, 5, 5),
    ],
)  # fmt: skip
@pytest.mark.parametrize("blow", [Blow.ATTACK, Blow.BATTLE_BACK])
def test_terrain_limits_close_combat(blow, terrain, code, into, out_of, within):
    fields = [Field(f"D6 {code}", "E7 MI", **{terrain: at}) for at in ("E7", "D6", "D6 E7")]
    assert [dice(blow, field) for field in fields] == [into, out_of, within]


@pytest.mark.parametrize(
    ("terrain", "into", "out_of"),
    [("hill", 2, 2), ("forest", 1, 2), ("broken", 2, 2), ("ford", 2, 1), ("fortified_camp", 2, 1)],
)
def test_terrain_limits_fire(terrain, into, out_of):
    fields = [Field("C7 LB", "E7 MI", **{terrain: at}) for at in ("E7", "C7")]
    assert [dice(Blow.FIRE, field, "C7") for field in fields] == [into, out_of]


def test_a_unit_left_with_no_dice_cannot_roll():
    field = Field("B7 LB", "E7 MI", fortified_camp="C7").order("B7").do("move B7 C7; done moves")
    assert field.options == {"done battles"}


@pytest.mark.parametrize(
    ("terrain", "code", "source", "protected"),
    [
        ("rampart", "MI", "E7", True), ("rampart", "MI", "D7", False),
        ("rampart", "MC", "E7", False), ("fortified_camp", "MI", "D7", True),
    ],
)  # fmt: skip
def test_works_let_foot_cancel_a_sword_and_ignore_a_flag(terrain, code, source, protected):
    field = Field(f"D6 {code} 3", f"{source} MC", active=PERSIANS, **{terrain: "D6"})
    field.attack(source, "D6", "sword sword flag")
    assert (field.blocks("D6"), field.asked.kind) == ((2, "flags") if protected else (1, "retreat"))


def test_a_rampart_lets_foot_ignore_a_flag_from_a_shot_through_its_front():
    for source, asked in [("F6", "flags"), ("D8", "retreat")]:
        field = Field("D6 MI", f"{source} LB", active=PERSIANS, rampart="D6")
        assert field.fire(source, "D6", "flag sword").asked.kind == asked


def test_works_do_not_protect_a_unit_that_attacks_out():
    field = Field("D6 MI", "E7 AX", rampart="D6")
    field.attack("D6", "E7", f"{misses(4)} sword flag light")
    assert (field.blocks("D6"), field.asked.kind) == (3, "retreat")


def won(attacker, **terrain):
    """South has wiped out the unit at E7, and another enemy stands behind it."""
    field = Field(f"D6 {attacker}", "E7 MI 1, F7 MI 1, G8 MI", **terrain)
    return field.attack("D6", "E7", "medium " * dice(Blow.ATTACK, field))


@pytest.mark.parametrize(
    ("attacker", "bonus"), [("MI", False), ("MI Leonidas", True), ("HCH", True)]
)
def test_a_bonus_attack_is_for_mounted_units_and_foot_with_a_leader(attacker, bonus):
    assert ("attack E7 F7" in won(attacker).do("advance E7").options) is bonus


def test_there_is_no_bonus_attack_without_the_advance():
    assert won("MC").do("hold").options == {"done battles"}


def test_cavalry_may_ride_one_hex_on_before_its_bonus_attack():
    field = won("MC").do("advance E7")
    assert field.offered("ride") == hexes("D6 D7 E6 E8 F6")
    assert field.do("ride E8").options == {"attack E8 F7", "hold"}


def test_a_won_bonus_attack_allows_one_more_advance_and_nothing_else():
    field = won("MC").do("advance E7; hold; attack E7 F7; advance F7", "medium " * 3)
    assert (field.blocks("F7"), field.options) == (3, {"done battles"})


def test_terrain_can_cost_the_extra_step_and_the_bonus_attack():
    assert won("MC", ford="E7").do("advance E7").options == {"attack E7 F7", "hold"}
    assert won("MC", broken="E7").do("advance E7").options == {"done battles"}
    assert won("MC", forest="E8").do("advance E7; ride E8").options == {"done battles"}
    assert won("AX Leonidas", forest="E7").do("advance E7").offered("attack") == {"E7 F7"}
