"""Elephants (CC-ELE, CC-BACK-3)."""

import pytest

from rules.ancients.combat.targets import attacks
from rules.ancients.model.events import (
    BattleBackDeclined,
    Blow,
    DiceRolled,
    LeaderChecked,
    RampageBegan,
)
from rules.ancients.model.state import Fate
from rules.ancients.standing_orders import DEFAULTS
from rules.core import Illegal, Verdict
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, heroic, hexes, misses

FLAG = "flag light light"
"""Auxilia drive elephants back, and do them no harm."""


def dice(field, source="D6", target="E7"):
    return attacks(field.state, source)[target].count


def one_short(field, *seats):
    for seat in seats:
        field.state.banners[seat] = field.state.army(seat).banners_to_win - 1
    return field


@pytest.mark.parametrize(
    ("foe", "count"),
    [
        ("LI", 2),
        ("LBC", 2),
        ("AX", 3),
        ("SMH", 4),
        ("HI", 5),
        ("HC", 4),
        ("HWM", 2),
        ("EL", 3),
        ("WA", 3),
        ("HCH", 3),
        ("Mardonius", 1),
    ],
)
def test_they_roll_their_opponents_dice(foe, count):
    assert dice(Field("D6 EL", f"E7 {foe}")) == count


def test_they_battle_back_with_the_attackers_dice_but_not_his_bonuses():
    field = heroic("D6 HI Alexander", "E7 EL").play("clash-of-shields")
    assert field.do("attack D6 E7", "light " * (8 + 5)).rolls == [8, 5]


def test_they_get_no_die_from_a_hero_and_throw_one_at_an_escaping_leader():
    assert dice(heroic("D6 EL Alexander", "E7 MI")) == 4
    field = Field("D6 LI, F6 EL, F7 EL", "E7 Mardonius").attack("D6", "E7", "light light")
    assert field.do("escape G7", "light").rolls == [2, 1]


def test_swords_are_rolled_again_and_all_is_added_up_before_it_is_applied():
    field = Field("D6 EL", "E7 SMH Mardonius")
    field.attack("D6", "E7", "sword sword flag light  sword flag  medium  light light")
    assert [roll.blow for roll in field.told(DiceRolled)] == [Blow.ATTACK, *[Blow.TRAMPLE] * 2]
    assert (field.blocks("E7"), len(field.told(LeaderChecked))) == (1, 1)
    assert field.state.stack[-1].flags == 2


def test_a_cancelled_sword_is_not_rolled_again_and_a_later_one_is_not_cancelled():
    field = Field("D6 EL", "E7 HCH").attack("D6", "E7").do("stand", "sword sword light  sword")
    assert (field.rolls, field.banners) == ([3, 1], (1, 0))


def test_no_sword_is_rolled_again_at_an_evader_or_a_unit_that_is_already_lost():
    assert Field("D6 EL", "E7 LI").attack("D6", "E7").do("evade", "sword sword").rolls == [2]
    assert Field("D6 EL", "E7 AX 1").attack("D6", "E7", "sword light light").rolls == [3]


def test_swords_never_hit_them_and_their_helmets_never_hit():
    field = Field("D6 AX", "E7 EL Mardonius").attack("D6", "E7", "sword " * 3 + misses(3))
    assert (field.blocks("D6"), field.blocks("E7")) == (4, 2)


@pytest.mark.parametrize(("attacker", "left"), [("MC", 1), ("AX", 0)])
def test_they_cancel_one_heavy_face_from_horses_alone(attacker, left):
    field = Field(f"D6 {attacker}", "E7 EL")
    assert field.attack("D6", "E7", "heavy heavy light " + misses(3 * left)).blocks("E7") == left


def test_they_may_ignore_a_flag_from_horses_in_close_combat_and_for_nothing_else():
    assert Field("D6 MC", "E7 EL").attack("D6", "E7", FLAG).options == {"ignore 1", "ignore 0"}
    assert Field("C7 LC", "E7 EL").fire("C7", "E7", "flag light").asked.kind == "retreat"
    backed = Field("C7 LB", "E7 EL Mardonius, E6 MI, E8 Hydarnes").fire("C7", "E7", "flag light")
    assert backed.asked.kind == "rampage"


def test_they_give_support():
    field = Field("C7 LB", "E7 MI, E6 EL, E8 EL").fire("C7", "E7", "flag light")
    assert field.options == {"ignore 1", "ignore 0"}


def test_each_flag_drives_horses_a_hex_farther():
    horse = Field("D6 EL", "E7 HC").attack("D6", "E7").do("stand", f"flag {misses(3)}")
    assert horse.offered("retreat") == hexes("H5 H6 H7 H8")
    foot = Field("D6 EL", "E7 MI").attack("D6", "E7", f"flag {misses(3)}")
    assert foot.offered("retreat") == hexes("F6 F7")


@pytest.mark.parametrize("foe", ["LI", "MC", "HC", "HCH"])
def test_light_troops_and_horses_may_evade_them(foe):
    assert "evade" in Field("D6 EL", f"E7 {foe}").attack("D6", "E7").options


def test_a_rampage_hits_friend_and_foe_by_class_once_however_many_flags():
    field = Field("D6 AX", "E7 EL, E8 MI 2")
    field.attack("D6", "E7", "flag flag light  medium medium  light sword")
    assert [each.hexes for each in field.told(RampageBegan)] == [("E8", "D6")]
    assert (field.blocks("D6"), field.blocks("E8"), field.banners) == (3, 0, (1, 0))
    assert field.offered("retreat") == hexes("G6 G7 G8")


def test_flags_in_a_rampage_do_nothing_even_to_other_elephants():
    field = Field("C7 LB", "E7 EL, E8 EL").fire("C7", "E7", "flag light  flag heavy")
    assert (field.blocks("E8"), len(field.told(RampageBegan))) == (1, 1)


def test_a_lone_leader_in_a_rampage_dies_on_a_helmet_or_must_evade():
    def rampage(faces):
        return Field("C7 LB", "E7 EL, E8 Mardonius").fire("C7", "E7", f"flag light {faces}")

    assert rampage("light helmet").banners == (1, 0)
    assert (rampage("light flag").asked.seat, rampage("light flag").asked.kind) == (
        PERSIANS,
        "escape",
    )


def test_he_who_caused_a_rampage_picks_its_order_when_that_could_decide_the_battle():
    def rampage():
        return one_short(Field("D6 AX 1", "E7 EL, E8 MI 1"), GREEKS, PERSIANS).attack(
            "D6", "E7", FLAG
        )

    field = rampage()
    assert (field.asked.seat, field.offered("trample")) == (GREEKS, hexes("D6 E8"))
    assert str(field.game.follow_orders(field.state, DEFAULTS)) == "trample E8"
    assert field.do("trample E8", "medium light").state.verdict.winners == (GREEKS,)
    assert rampage().do("trample D6", "medium light").state.verdict.winners == (PERSIANS,)


def test_the_gm_cannot_take_a_piece_from_under_a_rampage():
    field = Field("D6 AX", "E7 EL, E8 MI Mardonius").attack("D6", "E7", FLAG)
    with pytest.raises(Illegal, match="middle of a combat"):
        field.edit("unit", "E8", "none")


@pytest.mark.parametrize("attacker", ["D6", "F7"], ids=["in front", "in their way home"])
def test_an_attacker_lost_in_the_rampage_does_not_advance(attacker):
    field = Field(f"{attacker} AX 1, A1 MI", "E7 EL").attack(attacker, "E7", f"{FLAG} light light")
    assert field.do("retreat F7").options == {"done battles"}


def test_an_attack_is_over_if_a_first_strike_brings_a_rampage_that_destroys_the_defender():
    field = Field("A7 EL", "B7 AX 1, I1 MI").deal(PERSIANS, "first-strike").attack("A7", "B7")
    field.do("strike", f"{FLAG} light light")
    assert (field.blocks("A7"), field.banners, field.options) == (1, (1, 0), {"done battles"})


def test_units_that_bar_them_pay_for_each_hex_owed_and_the_elephants_battle_back():
    field = Field("D6 AX, F6 MI", "E7 EL, F7 HI")
    field.attack("D6", "E7", f"flag flag light {misses(6)} light helmet helmet")
    assert [field.blocks(at) for at in ("E7", "F6", "F7", "D6")] == [2, 2, 2, 3]


def test_they_take_an_open_way_rather_than_crush_anyone():
    field = Field("C7 LB", "E7 EL, F7 HI").fire("C7", "E7", f"flag light {misses(2)}")
    assert (field.blocks("F6"), field.blocks("F7")) == (2, 4)


def test_a_rampage_may_clear_their_way():
    field = Field("C7 LB", "E7 EL, F6 MI 1, F7 HI")
    assert field.fire("C7", "E7", f"flag light  medium light {misses(2)}").blocks("F6") == 2


def test_they_go_as_far_as_they_can_and_a_lone_enemy_leader_in_their_way_dies():
    field = Field("C7 LB, G7 Leonidas", "E7 EL", sea="F6 G8").fire("C7", "E7", "flag flag")
    assert (field.blocks("F7"), field.state.fates["Leonidas"]) == (2, Fate.KILLED)


def test_only_the_edge_or_terrain_costs_them_blocks():
    assert Field("G7 LB", "I7 EL").fire("G7", "I7", "flag light").blocks("I7") == 1
    assert Field("C7 LB", "E7 EL", sea="F6 F7").fire("C7", "E7", "flag light").blocks("E7") == 1


def test_the_leader_of_a_crushed_unit_is_checked():
    field = Field("C7 LB", "E7 EL, F7 MI Mardonius", sea="F6")
    field.fire("C7", "E7", "flag light  light light  helmet helmet")
    assert (field.blocks("F7"), field.banners) == (3, (1, 0))


@pytest.mark.parametrize(
    ("short", "verdict"),
    [
        ((GREEKS, PERSIANS), Verdict((), "dead_heat")),
        ((GREEKS,), Verdict((GREEKS,), "banners")),
        ((PERSIANS,), Verdict((PERSIANS,), "banners")),
    ],
)
def test_crushing_is_simultaneous(short, verdict):
    field = one_short(Field("C7 LB, F6 MI 1", "E7 EL, F7 MI 1"), *short)
    field.fire("C7", "E7", "flag light").do("trample F6", misses(4))
    assert (field.state.verdict, field.state.lost) == (
        verdict,
        {GREEKS: ("MI",), PERSIANS: ("MI",)},
    )


def test_a_defender_chooses_whether_to_battle_back_at_them():
    def attacked():
        return Field("D6 EL", "E7 AX").attack("D6", "E7", misses(3))

    field = attacked()
    assert (field.asked.seat, field.options) == (PERSIANS, {"battle back", "hold"})
    assert field.game.follow_orders(field.state, {"battle_back:E7": "never"}).verb == "hold"
    assert field.game.parse(field.state, "Battle") == field.game.default_action(field.state)
    assert field.do("battle back", "heavy light light").blocks("D6") == 1
    assert attacked().do("hold").told(BattleBackDeclined)


def test_they_charge_three_hexes_and_make_a_bonus_attack_but_never_ride_on():
    field = Field("A6 EL", "E7 AX 1, F7 MI").order("A6", "mounted-charge").do("move A6 D6")
    field.do("done moves; attack D6 E7; advance E7", "light " * 4)
    assert field.options == {"attack E7 F7", "hold"}


def test_they_never_rally():
    field = Field("D6 EL 1 Leonidas, D7 HI 1", "I7 MI").play("rally", "heavy " * 5)
    assert field.offered("rally") == {"D7"}
