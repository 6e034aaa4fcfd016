"""Warriors, war machines, hoplites, picked troops and heroes, with the worked examples."""

import pytest

from rules.ancients.combat.targets import attacks, shots
from rules.ancients.model.events import FlagsIgnored, LeaderChecked, UnitAbandoned
from rules.core import Illegal
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, heroic, hexes, misses


def refusal(field, text):
    with pytest.raises(Illegal) as refused:
        field.game.parse(field.state, text)
    return str(refused.value)


def rows(field, start):
    return {at[0] for at in field.offered(f"move {start}")}


# The worked examples


def test_xe_1_horse_archers():
    field = Field("C5 LBC", "F7 MI").order("C5").do("move C5 C7; done moves")
    assert field.do("fire C7 F7", "medium").blocks("F7") == 3


def test_xe_4_hoplites_charge():
    field = Field("C7 MH", "E7 SMH").order("C7", "mounted-charge").do("move C7 D6; done moves")
    field.do("attack D6 E7", "medium sword sword light heavy  medium light heavy helmet")
    assert (field.rolls, field.blocks("E7"), field.blocks("D6")) == ([5, 4], 2, 3)


def test_xe_5_alexander_uphill():
    field = heroic("D6 Companions Alexander", "E7 HI", hill="E7")
    field.attack("D6", "E7", "heavy helmet light  sword flag flag")
    assert (field.blocks("E7"), field.blocks("D6"), field.told(LeaderChecked)) == (2, 3, [])
    assert field.do("ignore 2").told(FlagsIgnored)[0].reasons == ("leader", "elite")


def test_xe_6_the_sacred_bands_helmets():
    """The example's satrap lends no helmets, so here there is no leader."""
    field = heroic("D6 Band", "E7 MI")
    field.attack("D6", "E7", "helmet helmet light heavy  helmet helmet medium flag")
    assert (field.blocks("E7"), field.blocks("D6")) == (2, 3)
    assert field.options == {"ignore 1", "ignore 0"}


def test_xe_9_a_march_with_caesar():
    field = heroic("B6 MI Caesar", "E7 WA").order("B6").do("move B6 D6; done moves")
    assert attacks(field.state, "D6")["E7"].count == 5
    assert field.offered("attack") == {"D6 E7"}


# Warriors


def test_warriors_take_a_second_hex_only_to_reach_an_enemy_unit():
    field = Field("C7 WA", "F7 MI, C10 Mardonius").order("C7")
    assert field.offered("move C7") == hexes("B6 B7 C6 C8 D6 D7 E7 E8")
    assert "only to charge" in refusal(field, "move C7 C9")


def test_warriors_who_have_charged_must_attack():
    field = Field("C7 WA, F6 LI", "F7 MI").order("C7 F6", "two-center")
    field.do("move C7 E7; done moves")
    assert "E7 has charged, so it must attack" in refusal(field, "done")
    assert str(field.game.default_action(field.state)) == "attack E7 F7"
    assert "done battles" in field.do("attack E7 F7", misses(8)).options


def test_warriors_are_free_after_one_hex_or_once_their_target_is_gone():
    walked = Field("D7 WA", "F7 MI").order("D7").do("move D7 E7; done moves")
    assert "done battles" in walked.options
    field = Field("C7 WA, F6 LI", "F7 MI 1, I1 MI").order("C7 F6", "two-center")
    field.do("move C7 E7; done moves; attack F6 F7; hold", "medium light")
    assert field.options == {"done battles"}


@pytest.mark.parametrize(
    ("card", "foe", "reaches"),
    [("double-time", "F7", True), ("leadership", "F7", False), ("line-command", "E7", False)],
)
def test_double_time_lengthens_a_charge_and_line_command_allows_none(card, foe, reaches):
    field = Field("B7 WA", f"{foe} MI").order("B7", card)
    assert rows(field, "B7") == set("ABCE" if reaches else "ABC")


@pytest.mark.parametrize(("blocks", "count"), [(4, 4), (3, 3)])
def test_warriors_have_a_die_more_at_full_strength_which_a_cap_takes_away(blocks, count):
    assert attacks(Field(f"D6 WA {blocks}", "E7 MI").state, "D6")["E7"].count == count
    assert attacks(Field(f"D6 WA {blocks}", "E7 MI", hill="E7").state, "D6")["E7"].count == 2


def test_warriors_keep_their_die_and_flag_to_the_end_of_the_combat_and_no_longer():
    field = Field("D6 AX, D7 AX", "E7 WA").ready("D6 D7", "two-center")
    field.do("attack D6 E7", "medium flag light")
    field.state = field.game.load(field.game.dump(field.state))
    assert field.do("ignore 1", misses(4)).blocks("E7") == 3
    assert field.do("attack D7 E7", "flag light light").asked.kind == "retreat"


def test_warriors_hurt_by_a_first_strike_keep_their_die_but_not_for_the_bonus_attack():
    field = Field("D6 WA", "E7 AX 1, F7 MI").deal(PERSIANS, "first-strike").attack("D6", "E7")
    field.do("strike", "medium light light  " + "light " * 4)
    assert field.do("advance E7; attack E7 F7", misses(7)).rolls == [3, 4, 3, 4]


def test_warriors_at_full_strength_may_ignore_a_flag_from_missiles():
    field = Field("C7 LB", "E7 WA").fire("C7", "E7", "medium flag")
    assert field.options == {"ignore 1", "ignore 0"}


@pytest.mark.parametrize(("unit", "may"), [("WA", True), ("MI", False)])
def test_warriors_may_battle_on_entering_a_forest(unit, may):
    field = Field(f"C7 {unit}", "E7 MI", forest="D6").order("C7").do("move C7 D6; done moves")
    assert bool(field.offered("attack")) is may


# War machines


def test_war_machines_shoot_six_hexes_but_not_after_moving():
    assert set(shots(Field("A7 HWM", "G7 MI, H5 MI").state, "A7")) == {"G7"}
    field = Field("A7 HWM", "F7 MI").order("A7").do("move A7 B7; done moves")
    assert field.options == {"done battles"}


@pytest.mark.parametrize("card", ["leadership", "double-time"])
def test_war_machines_never_hurry_or_enter_broken_ground(card):
    field = heroic("A7 HWM Caesar", "I7 MI", broken="B6").order("A7", card)
    assert field.offered("move A7") == hexes("A6 A8 B7")


def test_war_machines_may_attack_into_broken_ground_and_never_advance():
    for ground in ({}, {"broken": "E7"}):
        field = Field("D6 HWM Leonidas", "E7 MI 1, I1 MI", **ground)
        assert field.attack("D6", "E7", "medium light").options == {"done battles"}


def test_a_war_machine_that_evades_is_abandoned_for_no_banner():
    field = Field("D6 AX", "E7 HWM").attack("D6", "E7").do("evade", "heavy sword flag")
    assert (set(field.state.units), field.banners) == ({"D6"}, (0, 0))
    assert field.state.abandoned == (field.told(UnitAbandoned)[0].unit,)
    assert field.game.load(field.game.dump(field.state)) == field.state


def test_a_war_machine_destroyed_as_it_evades_is_a_banner():
    field = Field("D6 AX", "E7 HWM").attack("D6", "E7").do("evade", "heavy heavy flag")
    assert (field.banners, field.state.abandoned) == ((1, 0), ())


def test_a_war_machine_needs_a_path_and_leaves_its_leader_at_the_end_of_it():
    assert Field("D6 AX", "E7 HWM", broken="F6 F7").attack("D6", "E7", misses(5)).rolls == [3, 2]
    field = Field("D6 AX", "E7 HWM Mardonius").attack("D6", "E7").do("evade; evade G8", misses(3))
    assert (field.leader("G8"), field.blocks("G8")) == ("Mardonius", 0)


# Hoplites


@pytest.mark.parametrize("card", ["mounted", "mounted-charge"])
def test_the_mounted_cards_order_hoplites_with_the_horse_for_one_hex(card):
    field = heroic("C6 MH Caesar, C7 SMH, C8 MI, C9 MC", "I7 MI").play(card)
    assert field.offered("order") - {"C6 leader"} == hexes("C6 C7 C9")
    assert rows(field.do("order C6; done orders"), "C6") == set("BCD")


def test_a_side_with_hoplites_and_no_horse_may_take_a_plain_fall_back_instead():
    field = Field("C5 MH, C6 MH, D6 HI, C7 LB", "E7 MI").play("mounted-charge")
    assert field.do("order C5").offered("order") == {"C6"}
    heavy = Field("C5 MH, D6 HI", "E7 MI").order("D6", "mounted-charge")
    assert rows(heavy, "D6") == set("CDE")
    assert heavy.do("done moves; attack D6 E7", misses(9)).rolls == [5, 4]
    assert Field("C5 MH, C7 LB", "E7 MI").ready("C7", "mounted-charge").offered("fire")


def test_hoplites_need_a_leader_for_a_bonus_attack_which_has_the_charges_die():
    def advanced(unit):
        field = Field(f"D6 {unit}", "E7 MI 1, F7 MI").ready("D6", "mounted-charge")
        return field.do("attack D6 E7; advance E7", "medium " * 5)

    assert advanced("MH").options == {"done battles"}
    assert advanced("MH Leonidas").do("attack E7 F7", "light " * 9).rolls == [5, 5, 4]


# Picked troops and heroes


def test_picked_troops_ignore_a_flag_from_missiles_and_their_helmets_miss_an_evader():
    assert "ignore 1" in heroic("C7 LB", "E7 Band").fire("C7", "E7", "flag flag").options
    field = heroic("D6 Band", "E7 LI").attack("D6", "E7").do("evade", misses(4))
    assert field.blocks("E7") == 4


def test_outflanked_picked_troops_lose_their_helmets():
    field = heroic("E6 AX, E8 AX", "E7 Band")
    field.state.outflanking = True
    assert field.attack("E6", "E7", misses(3 + 2)).blocks("E6") == 4


def test_a_hero_adds_his_die_to_a_battle_back_only_if_he_lives():
    def rolls(check, count):
        field = heroic("D6 MI Alexander", "E7 AX", PERSIANS)
        return field.attack("E7", "D6", f"medium light light {check} " + "heavy " * count).rolls

    assert (rolls("helmet light", 5), rolls("helmet helmet", 4)) == ([3, 5], [3, 4])


def test_a_hero_adds_nothing_to_fire_or_to_the_unit_beside_him():
    state = heroic("C7 LB Alexander, D7 MI", "E6 MI, E8 MI").state
    assert (shots(state, "C7")["E6"].count, attacks(state, "D7")["E8"].count) == (2, 4)


def test_a_heros_march_allows_an_attack_but_no_shot_and_yields_to_the_card():
    field = heroic("B6 AX Caesar", "F6 MI").order("B6").do("move B6 D6; done moves")
    assert "too far to shoot" in refusal(field, "fire D6 F6")
    assert rows(heroic("C6 MI Caesar", "I7 MI").order("C6", "line-command"), "C6") == set("BCD")
    assert rows(heroic("C6 MI Alexander", "I7 MI").order("C6"), "C6") == set("BCD")


def test_the_gm_places_a_group_by_its_name():
    field = heroic("D6 MI", "I7 MI")
    field.edit("unit", "C3", "greeks sacred band")
    assert field.state.units["C3"] == (GREEKS, "Band", 4)
