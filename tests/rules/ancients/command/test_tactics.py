"""The tactic cards."""

import pytest

from rules.ancients.command.orders import orders_left, prospect
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Reshuffled
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, hexes, misses


def test_clash_of_shields_orders_every_unit_beside_an_enemy_unit_to_attack_only():
    field = Field("D6 MI, D10 LB, B2 MI, A7 MI", "E7 MI, E10 MI 1, F10 MI, C2 Mardonius")
    field.play("clash-of-shields")
    assert set(field.state.orders) == hexes("D6 D10")
    assert field.options == {"done moves"}
    assert field.do("done moves").options == {"attack D6 E7", "attack D10 E10", "done battles"}


def test_clash_of_shields_allows_no_shot_even_once_the_enemy_is_gone():
    field = Field("D6 MI, D7 LB", "E7 MI 1, F7 MI").play("clash-of-shields")
    assert field.do("attack D6 E7; hold", "medium " * 6).options == {"done battles"}


def test_clash_of_shields_adds_two_dice_to_the_first_attack_only():
    field = Field("D6 MI Leonidas", "E7 MI 1, F7 MI").play("clash-of-shields")
    field.do("attack D6 E7; advance E7", "medium " * 6).do("attack E7 F7", "light " * 8)
    assert field.rolls == [6, 4, 4]


def after(card, *orders, south="C3 MI", north="G3 MI, G11 MI", dice=""):
    """North's Counter Attack, after South has played a card."""
    field = Field(south, north).play(card, dice)
    for order in orders:
        field.do(f"order {order}")
    return field.end_turn().play("counter-attack", dice)


@pytest.mark.parametrize(
    ("card", "copy"),
    [
        ("four-right", Card.FOUR_LEFT),
        ("inspired-left", Card.INSPIRED_RIGHT),
        ("two-center", Card.TWO_CENTER),
        ("line-command", Card.LINE_COMMAND),
        ("first-strike", None),
    ],
)
def test_counter_attack_copies_the_last_card_with_left_and_right_exchanged(card, copy):
    assert after(card).state.play.acts_as is copy


def test_counter_attack_with_nothing_to_copy_orders_nothing():
    assert Field("C3 MI").play("counter-attack").options == {"done orders"}


def test_counter_attack_copies_what_another_became():
    field = after("two-left").end_turn().play("counter-attack")
    assert (field.state.play.acts_as, field.offered("order")) == (Card.TWO_LEFT, {"C3"})


def test_counter_attack_has_its_own_right_to_the_fall_back():
    field = after("heavy-troops", south="C3 HI")
    assert field.do("order G11").options == {"done orders"}
    field = after("heavy-troops", north="G3 HI, G5 HI, G11 MI")
    assert field.do("order G3").offered("order") == {"G5"}


def test_a_copied_leadership_card_needs_a_leader_in_the_same_strip():
    north = "G2 MI Mardonius, G3 MI, G11 MI Hydarnes, G12 MI"
    assert after("leadership", "C3", north=north).do("order G2").offered("order") == {"G3"}
    assert after("leadership", "C3", north=north).do("order G11").options == {"done orders"}


def test_a_copied_spartacus_throws_its_own_dice_and_reshuffles():
    field = after("spartacus", dice="medium flag flag flag flag")
    assert field.offered("order") == hexes("G3 G11")
    assert len(field.end_turn().told(Reshuffled)) == 2


def test_a_copied_clash_of_shields_gives_its_orders_and_its_dice():
    field = after("clash-of-shields", south="D6 MI", north="E7 MI")
    assert field.do("attack E7 D6", misses(10)).rolls == [6, 4]


def test_a_waiting_player_sees_what_his_counter_attack_will_copy():
    state = Field("C3 MI", "G3 MI").play("two-left").state
    assert prospect(state, PERSIANS, Card.COUNTER_ATTACK).acts_as is Card.TWO_RIGHT


def test_darken_the_sky_orders_every_missile_unit_to_shoot_and_nothing_else():
    field = Field("C7 LB, C2 LI, C11 MI", "E7 MI, D2 MI").play("darken-the-sky")
    assert set(field.state.orders) == hexes("C7 C2")
    assert field.options == {"done moves"}
    assert field.do("done moves").options == {"fire C7 E7", "done battles"}


def test_darken_the_sky_gives_two_shots_at_any_targets():
    field = Field("C7 LB", "E7 MI, E8 MI").play("darken-the-sky")
    field.do("fire C7 E7; fire C7 E8", "medium sword  medium medium")
    assert (field.blocks("E7"), field.blocks("E8"), field.options) == (3, 2, {"done battles"})


def test_darken_the_sky_lets_no_unit_save_its_second_shot_for_later():
    field = Field("C6 LB, C8 LB", "E7 MI").play("darken-the-sky")
    assert field.do("fire C6 E7; fire C8 E7", misses(4)).offered("fire") == {"C8 E7"}


def test_double_time_orders_four_linked_foot_units():
    field = Field("C1 HI, C2 HI, C3 HI, C4 LI, C5 HI, C6 MC, C7 HI").play("double-time")
    assert field.do("order C2").offered("order") == hexes("C1 C3 C4 C5")
    assert field.do("order C3; order C4; order C5").options == {"done orders"}


@pytest.mark.parametrize("code", ["HI", "MI", "AX", "LB"])
def test_double_time_lets_foot_move_two_and_attack_but_not_shoot(code):
    field = Field(f"B6 {code}", "E7 MI, D8 MI").order("B6", "double-time")
    assert "E6" not in field.offered("move B6")
    assert field.do("move B6 D6; done moves").options == {"attack D6 E7", "done battles"}


def test_double_time_allows_no_shot():
    assert not Field("C7 LB", "E7 MI").ready("C7", "double-time").offered("fire")


def attacked(south="D6 HI", north="E7 MI"):
    return Field(south, north).deal(PERSIANS, "first-strike").attack("D6", "E7")


def test_first_strike_uses_battle_back_dice_and_is_discarded():
    field = attacked(north="E7 HCH").do("strike", misses(3 + 5))
    assert (field.rolls, field.state.discards) == ([3, 5], [Card.FIRST_STRIKE])


def test_first_strike_ends_the_attack_if_it_destroys_or_drives_off_the_attacker():
    field = attacked("D6 HI 1").do("strike", "heavy light light light")
    assert (field.rolls, field.banners, field.options) == ([4], (0, 1), {"done battles"})
    field = attacked().do("strike; retreat C6", "flag light light light")
    assert (field.rolls, field.options) == ([4], {"done battles"})


def test_an_attacker_who_stands_a_first_strike_keeps_his_momentum():
    field = attacked(north="E7 MI 1").do("strike", misses(4) + " medium" * 5)
    assert field.options == {"advance E7", "hold"}


def test_first_strike_is_an_alternative_to_evading_and_may_answer_a_bonus_attack():
    field = attacked("D6 MC", "E7 MI 1, F7 LI").do("stand; advance E7; hold", "medium " * 3)
    assert field.do("attack E7 F7").options == {"stand", "evade", "strike"}


def test_first_strike_answers_neither_a_shot_nor_an_attack_on_a_lone_leader():
    field = Field("C7 LB, D2 MI", "E7 MI, E2 Mardonius").deal(PERSIANS, "first-strike")
    field.ready("C7 D2", "coordinated-attack").do("fire C7 E7", misses(2))
    assert field.do("attack D2 E2", misses(4)).rolls == [2, 4]


def test_first_strike_played_for_a_turn_orders_nothing():
    assert Field("C7 MI").play("first-strike").options == {"done orders"}


def test_spartacus_orders_a_unit_for_each_class_face_and_any_piece_for_a_helmet():
    pieces = "C1 LI, C2 LI, C3 LI, C5 MI, C7 HI Leonidas"
    field = Field(pieces).play("spartacus", "light heavy flag sword sword")
    assert field.offered("order") == hexes("C1 C2 C3 C7")
    assert field.do("order C1").offered("order") == {"C7"}

    field = Field(pieces).play("spartacus", "light helmet flag sword sword").do("order C1")
    assert field.offered("order") == {"C2", "C3", "C5", "C7", "C7 leader"}
    assert field.do("order C2").options == {"done orders"}


def test_spartacus_adds_a_die_to_shots_attacks_and_bonus_attacks():
    field = Field("C2 LB, D6 MI Leonidas", "E2 MI, E7 MI 1, F7 MI")
    field.play("spartacus", "light medium flag flag flag").do("order C2; order D6; done orders")
    field.do("done moves; fire C2 E2", misses(3)).do("attack D6 E7; advance E7", "medium " * 5)
    field.do("attack E7 F7", "light " * 9)
    assert field.rolls == [3, 5, 5, 4]


def test_spartacus_shuffles_itself_and_the_discards_into_the_deck_before_the_draw():
    field = Field("C7 MI", "I7 MI").play("two-left").end_turn()
    field.play("spartacus", "flag " * 5).end_turn()
    assert (field.state.discards, len(field.state.deck)) == ([], 50)


@pytest.mark.parametrize("card", ["spartacus", "rally"])
def test_a_dice_card_throws_as_many_dice_as_command(card):
    field = Field("C7 MI Leonidas")
    field.state.command[GREEKS] = 4
    assert field.play(card, "flag " * 4).thrown[0].count == 4


def test_line_command_orders_any_number_of_foot_linked_by_foot():
    line = ", ".join(f"C{number} MI" for number in range(1, 8))
    field = Field(f"{line}, C8 MC, C9 MI, D7 Leonidas, E8 MI").play("line-command")
    assert field.do("order C1").offered("order") == hexes("C2 C3 C4 C5 C6 C7")
    assert orders_left(field.state) == 6


def test_line_command_moves_one_hex_and_then_battles():
    field = Field("B6 LB", "E7 MI").order("B6", "line-command")
    assert field.offered("move B6") == hexes("A6 A7 B5 B7 C6 C7")
    assert field.do("move B6 C7; fire C7 E7", "medium").blocks("E7") == 3


@pytest.mark.parametrize(("code", "dice"), [("HC", 5), ("HCH", 5), ("MC", 4)])
def test_mounted_charge_moves_three_and_adds_a_die_to_both_attacks(code, dice):
    field = Field(f"A6 {code}", "E7 MI 1, F7 MI").order("A6", "mounted-charge")
    assert "E6" not in field.offered("move A6")
    field.do("move A6 D6; attack D6 E7; advance E7", "medium " * dice)
    if field.asked.kind == "ride_on":
        field.do("hold")
    assert field.do("attack E7 F7", misses(dice + 4)).rolls == [dice, dice, 4]


def test_mounted_charge_allows_no_shot():
    assert not Field("C7 LC", "E7 MI").ready("C7", "mounted-charge").offered("fire")


def test_move_fire_move_has_two_whole_moves_around_the_shots():
    field = Field("A7 LI, C8 LI", "E7 MI").order("A7 C8", "move-fire-move")
    field.do("move A7 C7; done moves; fire C7 E7; fire C8 E7; done battles", misses(1 + 2))
    assert field.rolls == [1, 2]
    field.do("move C7 A7; move C8 A9")
    assert field.do("done moves").asked.seat == PERSIANS


def test_move_fire_move_allows_no_close_combat():
    assert Field("D6 AX", "E7 MI").ready("D6", "move-fire-move").options == {"done battles"}


def test_a_unit_halted_by_terrain_has_no_second_move():
    field = Field("A7 LI", "I7 MI", forest="B7").order("A7", "move-fire-move")
    assert field.do("move A7 B7; done battles").options == {"done moves"}


def test_rally_is_for_weakened_units_with_or_beside_a_leader_but_not_chariots():
    field = Field("C7 MI 2 Leonidas, C8 HI 3, C6 HCH 1, D7 MI, C9 MI 1, B7 LI 1")
    assert field.play("rally", "medium heavy flag sword sword").offered("rally") == hexes("C7 C8")


def test_rally_gives_a_block_a_die_up_to_full_size_and_orders_those_units():
    field = Field("C7 MI 2 Leonidas, C8 HI 1, C6 LI 1")
    field.play("rally", "medium medium medium helmet flag").do("rally C7; rally C7")
    assert (field.offered("rally"), orders_left(field.state)) == (hexes("C6 C8"), 1)
    assert field.do("rally C8").options == {"done orders"}
    assert [field.blocks(at) for at in ("C7", "C8", "C6")] == [4, 2, 1]
    assert set(field.state.orders) == hexes("C7 C8")
