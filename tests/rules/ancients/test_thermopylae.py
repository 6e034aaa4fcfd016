"""Every special rule of 300 Spartans, as its scenario file switches it on."""

from random import Random

import pytest

from rules.ancients import Ancients
from rules.ancients.combat.strikes import strike
from rules.ancients.model.cards import Card
from rules.ancients.model.events import (
    Blow,
    CardDiscarded,
    FlagsIgnored,
    LeaderChecked,
    SavesRolled,
)
from rules.ancients.model.hexes import Edge
from rules.ancients.model.terrain import Terrain
from rules.core import RandomDice
from tests.rules.ancients.field import GREEKS, PERSIANS, SPARTANS_300, hexes, misses, pass_at

# The opening, and victory


@pytest.mark.parametrize("seed", range(10))
def test_each_side_has_five_cards_and_the_greeks_open_holding_leadership(seed):
    game = Ancients(SPARTANS_300)
    state = game.start()
    game.advance(state, None, RandomDice(Random(seed)))
    assert game.decision(state).seat == GREEKS
    assert [len(hand) for hand in state.hands.values()] == [5, 5]
    assert Card.LEADERSHIP in state.hands[GREEKS]


def test_the_opening_has_what_the_scenario_fixes():
    state = Ancients(SPARTANS_300).start()
    persians = state.army(PERSIANS)
    guard = next(at for at, leader in state.leaders.items() if leader.name == "Xerxes")
    assert [at for at in state.tiles if state.terrain(at) is Terrain.CAMP] == ["B9"]
    assert (state.units[guard].code, state.leaders[guard].tied) == ("MI", True)
    assert (len(state.reserves[PERSIANS]), persians.home) == (5, Edge.NORTH)
    assert set(state.army(GREEKS).units.values()) == {"HI", "MI", "AX"}
    assert set(persians.units.values()) >= {"MI", "AX", "LC", "MC", "HCH"}
    assert [each.name for each in state.leaders.values() if each.seat == GREEKS] == ["Leonidas"]
    assert "reconstruction" in SPARTANS_300.briefing


@pytest.mark.parametrize(
    ("greek", "face", "banners"),
    [("HI 1", "heavy", 2), ("MI 1", "medium", 1), ("AX 1", "light", 1), ("Leonidas", "helmet", 2)],
)
def test_spartans_and_leonidas_are_worth_two_banners(greek, face, banners):
    field = pass_at(f"E8 {greek}", "F8 AX").attack("F8", "E8", f"{face} " * 3)
    assert (field.banners, field.state.verdict) == ((0, banners), None)


@pytest.mark.parametrize(("seat", "needed"), [(GREEKS, 15), (PERSIANS, 10)])
def test_the_banners_that_each_side_needs(seat, needed):
    source, target = ("E8", "F8") if seat == GREEKS else ("F8", "E8")
    for before, wins in [(needed - 2, False), (needed - 1, True)]:
        field = pass_at("E8 AX 1", "F8 AX 1", seat)
        field.state.banners[seat] = before
        assert bool(field.attack(source, target, "light " * 3).state.verdict) is wins


def test_a_lesser_persian_leader_is_one_banner_and_his_flight_costs_nothing():
    field = pass_at("H8 AX", "I8 Mardonius", GREEKS).attack("H8", "I8", misses(3))
    assert (field.banners, field.state.verdict) == ((1, 0), None)
    field = pass_at("H8 AX", "I8 Mardonius", GREEKS).attack("H8", "I8", "flag " * 3)
    assert (field.banners, field.state.command[PERSIANS]) == ((0, 0), 5)


def test_xerxes_fleeing_on_his_own_turn_costs_a_card_from_the_hand_for_good():
    field = pass_at("H8 AX", "I8 MI 1 Xerxes, G5 AX")
    field.attack("I8", "H8", "heavy " * 4 + "medium " * 3 + "flag")
    assert "discard leadership" not in field.options
    field.do("discard three-right").end_turn().play("two-left").end_turn()
    assert len(field.state.hands[PERSIANS]) == 4
    assert field.play("spartacus", "flag " * 4).state.play.command == 4


# Broken ground


@pytest.mark.parametrize("horse", ["LC", "MC", "HCH"])
def test_horse_cannot_move_attack_retreat_or_evade_into_broken_ground(horse):
    assert "E6" not in pass_at(north=f"E7 {horse}").order("E7").offered("move E7")
    assert not pass_at("E6 MI", f"E7 {horse}").ready("E7").offered("attack")
    field = pass_at("B4 AX", f"C4 {horse}", GREEKS).deal(PERSIANS, "first-strike")
    assert "evade" not in field.attack("B4", "C4").options
    assert field.do("stand", "flag flag helmet").banners == (1, 0)


def test_horse_may_shoot_into_broken_ground_and_battle_back_into_it_under_its_cap():
    assert pass_at("E6 MI", "E8 LC").ready("E8").offered("fire") == {"E8 E6"}
    field = pass_at("E6 HI", "E7 MC", GREEKS).attack("E6", "E7")
    assert field.do("stand", misses(4)).rolls == [2, 2]


def test_a_leader_alone_crosses_broken_ground_freely():
    assert "B3 leader" in pass_at(north="E3 Hydarnes").order("E3*").offered("move E3")


# The wall


@pytest.mark.parametrize(
    ("blow", "source", "dice"),
    [
        (Blow.ATTACK, "E8", 3), (Blow.ATTACK, "E9", 3), (Blow.BONUS_ATTACK, "E8", 3),
        (Blow.ATTACK, "D7", 4), (Blow.ATTACK, "C8", 4),
        (Blow.BATTLE_BACK, "E8", 4), (Blow.FIRST_STRIKE, "E8", 4),
    ],
)  # fmt: skip
def test_only_an_attack_in_across_the_front_loses_a_die_in_either_army(blow, source, dice):
    for field in (pass_at("D8 MI", f"{source} MI"), pass_at(f"{source} MI", "D8 MI")):
        assert strike(field.state, blow, source, "D8").count == dice
        assert strike(field.state, Blow.ATTACK, "D8", source).count == 4


def test_the_wall_does_not_protect_a_lone_leader():
    assert pass_at("D8 Leonidas", "E8 MI").attack("E8", "D8", "flag " * 4).rolls == [4]


def test_the_wall_cancels_no_sword_and_no_flag_in_close_combat():
    field = pass_at("E8 MI", "D8 MI", GREEKS).attack("E8", "D8", "sword flag light")
    assert field.blocks("E9") == 3


@pytest.mark.parametrize("horse", ["LC", "MC", "HCH"])
def test_horse_cannot_attack_across_the_front_either_way_but_may_cross_it(horse):
    assert not pass_at("D8 MI", f"E8 {horse}").ready("E8").offered("attack")
    assert pass_at("E8 MI, D9 MI", f"D8 {horse}").ready("D8").offered("attack") == {"D8 D9"}
    assert "C8" in pass_at(north=f"E8 {horse}").order("E8").offered("move E8")


@pytest.mark.parametrize(("saves", "blocks"), [("4 4", 2), ("5 1", 3), ("6 5", 4)])
def test_a_five_or_six_saves_a_greek_block_from_arrows(saves, blocks):
    assert (
        pass_at("D8 MI", "F8 LB").fire("F8", "D8", f"medium medium {saves}").blocks("D8") == blocks
    )


def test_saves_are_thrown_for_hits_first_and_a_saved_hit_spares_the_leader():
    field = pass_at("D8 MI Leonidas", "F8 LB").fire("F8", "D8", "flag medium  6 1")
    assert (field.blocks("D8"), field.asked.kind, field.told(LeaderChecked)) == (4, "flags", [])
    field = pass_at("D8 MI", "F8 LB").fire("F8", "D8", "flag medium  1 6")
    assert (field.blocks("D8"), field.options) == (3, {"done battles"})


def test_there_is_no_save_from_behind_for_persians_or_for_a_lone_leader():
    fields = [
        pass_at("D8 MI", "B8 LB").fire("B8", "D8", "medium medium"),
        pass_at("F8 AX", "D8 MI", GREEKS).fire("F8", "D8", "medium medium"),
        pass_at("D8 Leonidas", "F8 LB").fire("F8", "D8", "helmet helmet"),
    ]
    assert not any(field.told(SavesRolled) for field in fields)


def test_the_wall_does_not_block_sight():
    assert pass_at("C8 MI", "E9 LB").ready("E9").offered("fire") == {"E9 C8"}


# The camp


def test_the_camp_blocks_sight_halts_units_and_protects_nobody():
    assert not pass_at("B10 MI", "B8 LB").ready("B8").offered("fire")
    assert "B10" not in pass_at("B8 AX", active=GREEKS).order("B8").offered("move B8")
    field = pass_at("B9 MI", "B8 AX").attack("B8", "B9", "flag light light")
    assert field.asked.kind == "retreat"


def test_the_first_persian_unit_in_the_camp_loots_it_and_may_still_battle():
    field = pass_at("B10 MI", "B8 AX").order("B8").do("move B8 B9; done moves")
    assert (field.banners, field.blocks("B9")) == ((0, 2), 3)
    assert field.state.terrain("B9") is Terrain.CLEAR
    assert [(card.seat, card.at_random) for card in field.told(CardDiscarded)] == [(GREEKS, True)]
    assert "attack B9 B10" in field.options
    field.end_turn().play("two-left").end_turn()
    assert len(field.state.hands[GREEKS]) == 4


def test_greeks_and_lone_leaders_do_not_loot():
    greeks = pass_at("B8 AX", active=GREEKS).order("B8").do("move B8 B9")
    leader = pass_at(north="B8 Hydarnes").order("B8*").do("move B8 B9 leader")
    assert greeks.state.terrain("B9") is leader.state.terrain("B9") is Terrain.CAMP


def test_an_advance_loots_and_halts_cavalry_which_keeps_its_bonus_attack():
    field = pass_at("B9 AX 1, B10 MI", "B8 MC").attack("B8", "B9", "light " * 3).do("advance B9")
    assert (field.banners, field.options) == ((0, 3), {"attack B9 B10", "hold"})


def test_a_retreat_may_loot_on_its_way_and_carries_on():
    field = pass_at("A7 AX", "A9 LI", GREEKS).fire("A7", "A9", "flag sword")
    assert field.offered("retreat") == {"C8", "C9", "C9 via B9", "C10 via B9"}
    field.do("retreat C10 via B9")
    assert (field.blocks("C10"), field.banners) == (3, (0, 2))
    assert len(field.end_turn().state.hands[GREEKS]) == 4


# The Persian army


def test_persian_swords_never_hit():
    attack = pass_at("E8 MI", "F8 MI").attack("F8", "E8", f"{'sword ' * 4} {misses(4)}")
    back = pass_at("E8 MI", "F8 MI", GREEKS).attack("E8", "F8", f"{misses(4)} {'sword ' * 4}")
    first = pass_at("E8 MI", "F8 MI", GREEKS).deal(PERSIANS, "first-strike").attack("E8", "F8")
    first.do("strike", f"{'sword ' * 4} {misses(4)}")
    assert [field.blocks("E8") for field in (attack, back, first)] == [4, 4, 4]


def test_persians_score_one_helmet_a_roll_and_greeks_all_of_theirs():
    field = pass_at("E8 MI Leonidas", "F8 MI, G8 Mardonius, G9 Hydarnes")
    field.attack("F8", "E8", f"{misses(4)} flag flag {misses(3)} light")
    assert (field.blocks("E8"), field.blocks("F8")) == (3, 1)


def test_immortals_move_two_or_move_one_and_battle():
    def after(card, move):
        return pass_at("E8 MI", "H8 MI, G7 MI").order(move[:2], card).do(f"move {move}; done moves")

    assert after("medium-troops", "G7 F7").offered("attack") == {"F7 E8"}
    assert not after("medium-troops", "H8 F8").offered("attack")
    assert after("double-time", "H8 F8").offered("attack") == {"F8 E8"}


def test_levies_have_no_missiles_but_greek_auxilia_do():
    assert not pass_at("E8 AX", "G8 AX").ready("G8").offered("fire")
    assert pass_at("E8 AX", "G8 AX", GREEKS).ready("E8").offered("fire")
    assert set(pass_at("E8 AX", "G8 AX, G9 LB").play("darken-the-sky").state.orders) == {"G9"}


@pytest.mark.parametrize("horse", ["LC", "MC"])
def test_persian_cavalry_retreat_two_hexes_a_flag(horse):
    field = pass_at("C8 AX", f"E8 {horse}", GREEKS).fire("C8", "E8", "flag sword")
    assert field.offered("retreat") == hexes("G7 G8 G9")


def test_persian_chariots_attack_with_three_dice():
    assert pass_at("E8 AX", "F8 HCH").attack("F8", "E8", misses(6)).rolls == [3, 3]


def test_xerxes_leads_from_his_guard_but_takes_no_order_of_his_own():
    pieces = "H8 MI Xerxes, H7 AX, G12 LC"
    assert pass_at(north=pieces).play("three-center").offered("order") == hexes("H7 H8")
    assert pass_at(north=pieces).play("mounted").offered("order") == {"G12"}
    assert pass_at(north=pieces).order("H8 H7").do("move H8 G8").leader("G8") == "Xerxes"


@pytest.mark.parametrize(("dice", "free"), [("medium sword", False), ("medium medium", True)])
def test_xerxes_is_free_for_good_once_his_guard_is_down_to_two_blocks(dice, free):
    field = pass_at("F8 AX", "H8 MI Xerxes", GREEKS).fire("F8", "H8", f"{dice} flag flag")
    field.end_turn().play("rally", "medium " * 5).do("rally H8").end_turn()
    field.play("two-left").end_turn().play("three-center")
    assert ("order H8 leader" in field.options) is free


def with_losses(*lost, turn=2, south="A5 MI", north="G8 AX"):
    field = pass_at(south, north)
    field.state.turn, field.state.lost[PERSIANS] = turn, lost
    return field


def test_replacements_come_from_the_second_turn_and_only_for_losses_of_their_type():
    assert not with_losses("AX", turn=1).offered("place")
    assert not with_losses("LC").offered("place")
    assert {text[:2] for text in with_losses("MI", "LB").offered("place")} == {"MI", "LB"}
    assert not with_losses("MI", "MI").do("place MI I7").offered("place")
    assert not with_losses("AX").play("three-left").offered("place")


def test_replacements_enter_on_vacant_hexes_from_i4_to_i12():
    field = with_losses("AX", south="I5 MI", north="I6 AX, I7 Hydarnes")
    assert field.offered("place AX") == hexes("I4 I8 I9 I10 I11 I12")


def test_a_lost_replacement_is_a_banner_and_can_itself_be_replaced():
    field = with_losses("AX", south="H7 HI").do("place AX I7").play("three-left").end_turn()
    field.attack("H7", "I7", "light " * 5).end_turn()
    assert field.banners == (1, 0)
    assert "place AX I7" in field.options


# The Greek army


def test_spartans_alone_ignore_a_flag_from_missiles_too():
    assert pass_at("E8 HI", "G8 LB").fire("G8", "E8", "flag heavy").asked.kind == "flags"
    assert pass_at("E8 HI 3", "G8 LB").fire("G8", "E8", "flag heavy").asked.kind == "retreat"
    assert pass_at("E8 MI", "G8 LB").fire("G8", "E8", "flag heavy").asked.kind == "retreat"


def test_steadiness_adds_to_a_leader_and_support_even_against_a_battle_back():
    field = pass_at("E8 HI Leonidas, E7 MI, E9 MI", "F8 MI", GREEKS)
    field.attack("E8", "F8", "light " * 5 + "flag " * 4).do("ignore 3")
    assert field.told(FlagsIgnored)[0].reasons == ("leader", "support", "steadiness")
    assert list(field.game.special_rules(field.events)) == ["steadiness"]
