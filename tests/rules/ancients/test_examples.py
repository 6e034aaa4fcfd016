"""The twenty worked examples: nine under the base rules, and eleven at Thermopylae."""

import pytest

from rules.ancients.command.reserves import eligible
from rules.ancients.model.cards import Card
from rules.ancients.model.events import CardsDrawn, DiceRolled, LeaderFled, SavesRolled
from rules.ancients.model.state import Fate
from rules.core import Verdict
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, hexes, pass_at


def test_ex_1_sections():
    south = Field("C3 MI, C5 MI, C7 MI, C9 MI, B9 MI").play("out-flanked")
    assert south.offered("order") == hexes("C3 C5 C9 B9")
    south.do("order C3; order C5; order C9; order B9")
    assert set(south.state.orders) == hexes("C3 C5 C9 B9")

    north = Field(north="G9 MI, H8 MI, H9 MI", active=PERSIANS).play("two-left")
    assert north.offered("order") == hexes("G9 H9")


def test_ex_2_sight_along_an_edge():
    assert Field("C7 LB, D6 MI", "E7 MI").fire("C7", "E7", "medium sword").blocks("E7") == 3
    assert not Field("C7 LB, D6 MI, D7 Leonidas", "E7 MI").ready("C7").offered("fire")
    assert not Field("C7 LB, D6 MI", "E6 MI").ready("C7").offered("fire")


def test_ex_3_attack_and_battle_back():
    field = Field("D6 MI", "E7 AX")
    field.attack("D6", "E7", "medium light sword helmet  medium sword flag")
    assert (field.blocks("E7"), field.blocks("D6")) == (2, 2)
    assert (field.asked.seat, field.options) == (GREEKS, {"retreat C6", "retreat C7"})
    assert set(field.do("retreat C7").state.units) == hexes("C7 E7")


def test_ex_4_evade():
    field = Field("D6 HI Leonidas", "E7 LI").attack("D6", "E7")
    field.do("evade", "light sword sword helmet flag")
    assert field.offered("evade") == hexes("G6 G7 G8")
    field.do("evade G7")
    assert (field.blocks("G7"), field.blocks("D6")) == (3, 4)
    assert field.options == {"done battles"}


def test_ex_5_the_free_path_is_compulsory():
    field = Field("D6 LI", "F6 LB, H5 MI, H6 MI").fire("D6", "F6", "flag heavy")
    assert field.events[-1].path == ("G7", "H7")
    assert field.blocks("H7") == 4

    field = Field("D6 LI", "F6 LB, H5 MI, H6 MI, H7 MI").fire("D6", "F6", "flag heavy")
    assert (field.asked.seat, field.offered("retreat")) == (PERSIANS, hexes("G6 G7"))
    assert field.do("retreat G6").blocks("G6") == 3


def test_ex_6_first_strike():
    field = Field("D6 HI", "E7 MI").deal(PERSIANS, "first-strike").attack("D6", "E7")
    field.do("strike", "heavy sword light medium  medium light light heavy helmet")
    assert (field.blocks("D6"), field.blocks("E7")) == (2, 3)
    assert [drawn.seat for drawn in field.end_turn().told(CardsDrawn)] == [PERSIANS, GREEKS]


def test_ex_7_cap_then_bonus():
    field = Field("D6 HI", "E7 MI", hill="E7").play("clash-of-shields")
    field.do("attack D6 E7", "medium sword heavy light  heavy light helmet")
    assert field.rolls == [4, 3]
    assert (field.blocks("E7"), field.blocks("D6")) == (2, 3)


def test_ex_8_leaders_and_momentum():
    field = Field("D6 HI Leonidas", "E7 AX 2 Mardonius, F7 MI")
    field.attack("D6", "E7", "light helmet heavy medium flag  sword").do("escape F7; advance E7")
    field.do(
        "attack E7 F7",
        "medium heavy heavy light light  helmet flag  helmet light light medium  sword sword",
    )
    assert (field.blocks("E7"), field.leader("E7")) == (3, "Leonidas")
    assert (field.blocks("F7"), field.leader("F7")) == (3, "Mardonius")
    assert field.banners == (1, 0)


def test_ex_9_counter_attack():
    field = Field("A1 MI", "G3 MI, G5 MI, H5 MI, G11 MI").play("three-left").end_turn()
    field.play("counter-attack")
    assert field.state.play.acts_as is Card.THREE_RIGHT
    assert field.offered("order") == hexes("G3 G5")


def test_ex_10_against_the_wall():
    field = pass_at("D7 HI", "E8 MI Mardonius")
    field.attack("E8", "D7", "helmet helmet sword  medium sword helmet light heavy  helmet light")
    assert field.rolls == [3, 5]
    assert (field.blocks("D7"), field.blocks("E8"), field.leader("E8")) == (3, 2, "Mardonius")


def test_ex_11_arrows_at_the_wall():
    field = pass_at("D8 MI", "F8 LB").fire("F8", "D8", "medium flag  5 2")
    assert field.blocks("D8") == 4
    assert field.offered("retreat") == hexes("C8 C9")

    assert pass_at("D8 MI", "E10 LB").fire("E10", "D8", "medium sword  5").told(SavesRolled)
    assert pass_at("D8 MI", "E11 LB").fire("E11", "D8", "medium sword").blocks("D8") == 3


def test_ex_12_hoplite_steadiness():
    field = pass_at("C7 HI", "C6 MI").attack("C6", "C7", "heavy flag sword light")
    assert (field.blocks("C7"), field.offered("ignore")) == (3, {"0", "1"})
    assert field.do("ignore 1", "light " * 5).rolls == [4, 5]

    field = pass_at("C7 HI", "C6 MI").attack("C6", "C7", "heavy heavy flag light")
    assert (field.blocks("C7"), field.offered("retreat")) == (2, hexes("B6 B7"))


def test_ex_13_outflanked_by_two():
    field = pass_at("E9 HI Leonidas", "E8 AX, E10 AX")
    field.attack("E8", "E9", "sword light medium  helmet sword")
    assert (field.blocks("E9"), field.blocks("E8")) == (4, 3)

    field = pass_at("E9 HI Leonidas", "E8 AX, F9 AX")
    field.attack("E8", "E9", "sword light medium  helmet sword heavy heavy heavy")
    assert field.blocks("E8") == 2


def test_ex_14_outflanked_from_a_distance():
    field = pass_at("D8 HI, C8 MI", "E8 AX, E9 AX, B8 AX")
    field.attack("E8", "D8", "light sword  light medium")
    assert (field.rolls, field.blocks("D8"), field.blocks("E8")) == ([2, 2], 4, 3)

    field = pass_at("D8 HI, C8 MI", "E8 AX, E9 AX, B7 AX")
    assert field.attack("E8", "D8", "light sword " + "medium " * 5).rolls == [2, 5]


def _loot_with_the_last_block(greeks, persians):
    field = pass_at("D6 MI", "B8 MI 1 Hydarnes")
    field.state.banners = {GREEKS: greeks, PERSIANS: persians}
    return field.order("B8").do("move B8 B9")


def test_ex_15_the_last_block_loots():
    field = _loot_with_the_last_block(9, 5)
    state = field.state
    assert field.banners == (10, 7)
    assert ("B9" in state.tiles, field.blocks("B9"), field.leader("B9")) == (False, 0, "Hydarnes")
    assert all(throw.secret for throw in field.thrown)
    assert (len(state.hands[GREEKS]), state.command[GREEKS]) == (4, 4)
    assert eligible(state, PERSIANS) == ("MI",)

    field = _loot_with_the_last_block(14, 8)
    assert (field.state.verdict.winners, field.banners) == ((PERSIANS,), (14, 10))


def test_ex_16_horse_against_the_rocks():
    field = pass_at("B4 MI", "C4 LC 2", GREEKS).attack("B4", "C4", "flag heavy medium helmet")
    assert (field.blocks("C4"), field.banners) == (0, (1, 0))
    assert field.options == {"advance C4", "hold"}

    field = pass_at("D8 MI", "E8 LC", GREEKS).attack("D8", "E8")
    assert field.do("stand", "flag heavy medium helmet").offered("retreat") == hexes("G7 G8 G9")


def test_ex_17_chariots_at_the_wall():
    field = pass_at("D8 HI", "E8 HCH").ready("E8")
    assert field.options == {"done battles"}
    field.end_turn().attack("D8", "E8")
    field.do("stand", "sword light light medium helmet  heavy sword sword")
    assert (field.blocks("E8"), field.blocks("D8")) == (2, 3)


@pytest.fixture
def xerxes_at_bay():
    return pass_at("G8 HI", "H8 MI 3 Xerxes, F6 AX")


def test_ex_18_xerxes_runs(xerxes_at_bay):
    field = xerxes_at_bay.play("three-center")
    assert field.offered("order") == hexes("F6 H8")
    field.end_turn().attack("G8", "H8", "medium sword sword light heavy  flag").do("escape off")
    assert field.told(LeaderFled)[0].path == ("I8",)
    assert (field.state.fates["Xerxes"], field.banners) == (Fate.FLED, (1, 0))
    assert field.asked.seat == PERSIANS
    field.do("discard three-right")
    assert (len(field.state.hands[PERSIANS]), field.state.command[PERSIANS]) == (4, 4)


def test_ex_18_xerxes_dies(xerxes_at_bay):
    field = xerxes_at_bay.play("three-center").end_turn()
    field.attack("G8", "H8", "medium sword sword light heavy  helmet")
    assert field.state.verdict == Verdict((GREEKS,), "sudden_death")


def test_ex_19_replacements():
    field = pass_at("F7 HI", "H10 HCH")
    state = field.state
    state.turn, state.banners[GREEKS], state.lost[PERSIANS] = 4, 4, ("AX", "AX", "LC", "MI")
    assert sorted(eligible(state, PERSIANS)) == ["AX", "AX", "MI"]
    field.do("place MI I7; place AX I4; place AX I12")
    assert not field.offered("place")
    field.order("I7", "medium-troops").do("move I7 G7; done moves")
    assert (field.options, field.banners) == ({"done battles"}, (4, 0))


def test_ex_20_leonidas_cornered():
    field = pass_at("A6 Leonidas, D6 MI", "B6 AX").attack("B6", "A6", "sword flag heavy")
    assert field.told(DiceRolled)[0].hits == 0
    assert (field.state.fates["Leonidas"], field.banners) == (Fate.FLED, (0, 2))
    assert field.options == {"done battles"}
