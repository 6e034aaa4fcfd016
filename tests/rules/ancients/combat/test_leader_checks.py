import pytest

from rules.ancients.model.events import LeaderChecked, LeaderKilled
from rules.ancients.model.state import Fate
from tests.rules.ancients.field import Field, hexes, misses


def shot(north, dice, south="", **terrain):
    return Field(f"C7 LB,{south}", north, **terrain).fire("C7", "E7", dice)


def checks(field):
    return [len(check.roll.faces) for check in field.told(LeaderChecked)]


@pytest.mark.parametrize(("check", "banners"), [("helmet helmet", 1), ("helmet sword", 0)])
def test_a_leader_whose_unit_is_hurt_dies_on_two_helmets(check, banners):
    field = shot("E7 MI Mardonius", f"medium medium {check}")
    assert (field.banners[0], field.leader("E7")) == (banners, None if banners else "Mardonius")


def test_a_leader_whose_unit_is_wiped_out_dies_on_one_helmet_or_must_evade():
    assert shot("E7 MI 1 Mardonius", "medium flag  helmet").banners == (2, 0)
    assert shot("E7 MI 1 Mardonius", "medium flag  sword").asked.kind == "escape"


def test_a_leader_is_checked_for_retreat_losses():
    field = shot("E7 MI Mardonius", "flag flag", sea="F6 F7").do("ignore 1", "sword sword")
    assert checks(field) == [2]


def test_a_leader_is_checked_once_a_roll_and_evades_from_where_his_unit_ended():
    field = shot("E7 LI 2 Mardonius, G6 MI, G7 MI", "light flag  sword sword", sea="F7")
    field.do("ignore 0")
    assert (checks(field), field.leader("F6"), field.blocks("F6")) == ([2], "Mardonius", 0)
    assert field.asked.kind == "escape"


def test_any_helmet_kills_a_lone_leader_and_the_attacker_does_not_advance():
    assert shot("E7 Mardonius", "helmet light").banners == (1, 0)
    field = Field("D6 MI", "E7 Mardonius", forest="E7").attack("D6", "E7", "helmet flag")
    assert (field.banners, field.options) == ((1, 0), {"done battles"})


def test_a_leader_evades_one_to_three_hexes_across_friends_and_not_to_another_leader():
    field = shot("E7 Mardonius, F6 MI Hydarnes, G6 MI", "sword flag", sea="F7")
    assert field.offered("escape") == hexes("G6 G7 H5 H6 H7")
    assert field.do("escape G6").leader("G6") == "Mardonius"


def test_each_enemy_unit_that_he_crosses_throws_its_dice_whatever_the_terrain():
    def fleeing():
        return shot("E7 Mardonius", "sword flag", "F6 HI, G6 AX", sea="F7 G7", forest="F6")

    assert fleeing().offered("escape") == hexes("H5 H6")
    assert fleeing().do("escape H5", "sword " * 8).leader("H5") == "Mardonius"
    assert fleeing().do("escape H5", f"{'sword ' * 4} helmet").banners == (1, 0)


def test_he_takes_the_path_with_the_fewest_dice():
    field = shot("E7 Mardonius", "sword flag", "F6 HI, F7 LI").do("escape G7", "sword sword")
    assert field.rolls == [2, 2]


def test_leaving_the_board_takes_a_step_and_gives_no_banner():
    assert (
        "escape off" not in Field("E7 MI", "F7 Mardonius").attack("E7", "F7", "flag " * 4).options
    )
    field = Field("F7 MI", "G7 Mardonius").attack("F7", "G7", "flag " * 4).do("escape off")
    assert (field.state.fates["Mardonius"], field.banners) == (Fate.FLED, (0, 0))


def test_a_leader_with_nowhere_to_go_is_killed():
    field = shot("E7 Mardonius", "sword flag", sea="F6 F7")
    assert (field.told(LeaderKilled)[0].trapped, field.banners) == (True, (1, 0))


def test_a_leader_never_battles():
    field = Field("D6 Leonidas", "E7 MI").ready("D6*")
    assert field.options == {"done battles"}


def test_an_attackers_leader_faces_the_battle_back():
    field = Field("D6 MI Leonidas", "E7 AX")
    assert field.attack("D6", "E7", f"{'heavy ' * 4} sword {misses(2 + 2)}").banners == (0, 1)
