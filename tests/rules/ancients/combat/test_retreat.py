"""Flags, retreats and evades under the base rules."""

import pytest

from rules.ancients.model.events import FlagsIgnored, LeaderChecked
from tests.rules.ancients.field import Field, hexes, misses


def flagged(north, flags=1, south="", **terrain):
    """The unit at E7 has been shot at, for flags and no hits."""
    field = Field(f"C7 LB,{south}", north, **terrain)
    return field.fire("C7", "E7", "flag flag" if flags == 2 else "flag sword")


@pytest.mark.parametrize(
    ("code", "row"),
    [
        ("LI", "G"), ("LB", "G"), ("LS", "G"), ("AX", "F"), ("MI", "F"), ("HI", "F"),
        ("LC", "I"), ("MC", "H"), ("HC", "G"), ("HCH", "G"),
    ],
)  # fmt: skip
def test_each_type_retreats_its_own_distance_for_a_flag(code, row):
    assert {end[0] for end in flagged(f"E7 {code}").offered("retreat")} == {row}


@pytest.mark.parametrize(
    ("friends", "most"),
    [
        ("E6 MI", 0),
        ("E7 Mardonius", 1),
        ("E6 MI, E8 MI", 1),
        ("E6 MI, E8 Mardonius", 1),
        ("E6 MI Mardonius", 0),
        ("E6 MI, E8 MI, F6 MI, F7 MI", 1),
        ("E6 MI, E8 MI, E7 Mardonius", 2),
    ],
)
def test_a_leader_and_support_each_let_a_unit_ignore_a_flag(friends, most):
    offered = flagged(f"E7 MI, {friends}", 2).offered("ignore")
    assert offered == ({str(count) for count in range(most + 1)} if most else set())


def test_a_unit_retreats_with_its_leader_for_the_flags_it_does_not_ignore():
    field = flagged("E7 MI Mardonius", 2).do("ignore 1")
    assert field.told(FlagsIgnored)[0].reasons == ("leader",)
    assert field.do("retreat F7").leader("F7") == "Mardonius"
    assert flagged("E7 MI Mardonius", 2).do("ignore 0").offered("retreat") == hexes("G6 G7 G8")


def test_a_leader_killed_by_the_same_roll_steadies_nobody():
    field = Field("C7 LB", "E7 MI Mardonius").fire("C7", "E7", "medium flag  helmet helmet")
    assert field.asked.kind == "retreat"


def test_units_enemy_leaders_and_impassable_ground_bar_a_retreat():
    for field in [
        flagged("E7 MI, F6 MI", south="F7 MI"),
        flagged("E7 MI", south="F6 Leonidas", sea="F7"),
    ]:
        assert field.blocks("E7") == 3


def test_other_terrain_does_not_slow_a_retreat():
    assert flagged("E7 LI", forest="F6 F7").offered("retreat") == hexes("G6 G7 G8")


def test_a_unit_goes_as_far_as_it_can_and_pays_a_block_for_each_hex_short():
    field = flagged("E7 MC", 2, sea="F6 G7 H7 I8")
    assert (field.blocks("I9"), field.state.units.keys()) == (1, hexes("C7 I9"))


def test_a_lone_leader_ends_a_retreat_at_no_cost_unless_the_unit_has_its_own():
    assert flagged("E7 LC, F6 Hydarnes", 2).blocks("F6") == 3
    field = flagged("E7 MI Mardonius, F6 Hydarnes").do("ignore 0")
    assert field.leader("F7") == "Mardonius"


def test_a_unit_wiped_out_by_its_retreat_gives_its_banner():
    assert flagged("E7 LC", 2, sea="F6 F7").banners == (1, 0)


@pytest.mark.parametrize(
    ("defender", "escapes"),
    [
        *((code, "HI LC MC HC HCH") for code in ("LI", "LB", "LS", "LC")),
        ("MC", "HI HC HCH"),
        ("HC", "HI"),
        ("HCH", "HI"),
        *((code, "") for code in ("AX", "MI", "HI")),
    ],
)
def test_who_may_evade_whom(defender, escapes):
    for attacker in ("HI", "LC", "MC", "HC", "HCH"):
        field = Field(f"D6 {attacker}", f"E7 {defender}").deal("persians", "first-strike")
        assert ("evade" in field.attack("D6", "E7").options) == (attacker in escapes.split())


def evading(north, dice="light sword flag helmet", **terrain):
    return Field("D6 MI", north, **terrain).attack("D6", "E7").do("evade", dice)


def test_an_evade_is_one_hex_only_if_two_cannot_be_made_and_costs_no_blocks():
    assert evading("E7 LI", sea="G6 G7").blocks("G8") == 3
    assert evading("E7 LI", sea="G6 G7 G8").offered("evade") == hexes("F6 F7")


def test_an_evade_may_stop_on_a_lone_leader_who_runs_no_risk():
    field = evading("E7 LI, F6 Mardonius")
    assert field.offered("evade") == hexes("F6 G7 G8")
    assert not field.do("evade F6").told(LeaderChecked)


def test_a_unit_with_no_step_homeward_cannot_evade():
    assert Field("H6 MI", "I7 LI").attack("H6", "I7", misses(4 + 2)).rolls == [4, 2]


def test_an_evaders_losses_put_its_leader_at_risk():
    assert evading("E7 LI Mardonius", f"light {misses(3 + 2)}").banners == (1, 0)


def test_the_roll_at_an_evader_is_limited_by_the_hex_it_leaves():
    assert evading("E7 LI", "light light", forest="E7").blocks("E7") == 2


def test_there_is_no_advance_even_if_the_evader_is_wiped_out():
    field = evading("E7 LI 1")
    assert (field.banners, field.options) == ((1, 0), {"done battles"})
