"""The deck, and the section, troop and leadership cards."""

from collections import Counter

import pytest

from rules.ancients.command.orders import orders_left, prospect
from rules.ancients.model.cards import CARDS, DECK, Card
from rules.ancients.model.events import CardsDrawn, Reshuffled
from rules.ancients.model.state import Piece
from rules.core import SegmentEnded
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, hexes

STRIPS = {"west": "C1 C2 C3 C4 B1", "middle": "C6 C7 C8 B6 B7", "east": "C10 C11 C12 C13 B12"}


def army(names, code="MI"):
    return ", ".join(f"{at} {code}" for at in names.split())


def order_all(field):
    while picks := sorted(field.offered("order")):
        field.do(f"order {picks[0]}")
    return set(field.state.orders)


def test_the_deck_has_the_sixty_printed_cards():
    copies = {
        4: "two-center three-center light-troops line-command",
        3: "two-left two-right three-left three-right medium-troops leadership",
        2: "coordinated-attack out-flanked heavy-troops counter-attack double-time "
        "mounted-charge move-fire-move",
        1: "four-left four-center four-right mounted inspired-left inspired-center inspired-right "
        "clash-of-shields darken-the-sky first-strike spartacus rally",
    }
    assert Counter(DECK) == {card: n for n, cards in copies.items() for card in cards.split()}
    families = Counter(CARDS[card].family for card in DECK)
    assert families == {"section": 27, "troop": 10, "leadership": 6, "tactic": 17}


def test_a_turn_ends_with_a_discard_a_draw_and_the_other_sides_turn():
    field = Field("A7 MI", "I7 MI").play("two-left").end_turn()
    assert field.state.discards == [Card.TWO_LEFT]
    assert field.told(CardsDrawn) == [CardsDrawn(GREEKS, 1)]
    assert (field.asked.seat, field.state.turn) == (PERSIANS, 1)
    field.play("three-left").end_turn()
    assert (field.asked.seat, field.state.turn) == (GREEKS, 2)
    assert [end.closes_turn for end in field.told(SegmentEnded)] == [False, True]


def test_an_empty_deck_is_remade_from_the_discards_and_the_card_just_played():
    field = Field("A7 MI", "I7 MI")
    state = field.state
    state.discards, state.deck = state.deck, []
    field.play("two-left").end_turn()
    assert field.told(Reshuffled)
    assert (len(state.deck), state.discards) == (50, [])


@pytest.mark.parametrize(("word", "count"), [("two", 2), ("three", 3), ("four", 4)])
@pytest.mark.parametrize(
    ("section", "south", "north"),
    [("left", "west", "east"), ("center", "middle", "middle"), ("right", "east", "west")],
)
def test_a_section_card_orders_its_number_in_the_players_own_section(
    word, count, section, south, north
):
    line = army(" ".join(STRIPS.values()))
    for field, strip in [(Field(line), south), (Field(north=line, active=PERSIANS), north)]:
        field.play(f"{word}-{section}")
        assert field.offered("order") == hexes(STRIPS[strip])
        assert len(order_all(field)) == count


@pytest.mark.parametrize(
    ("card", "orders"), [("coordinated-attack", [1, 1, 1]), ("out-flanked", [2, 0, 2])]
)
def test_a_card_for_several_sections_has_a_quota_in_each(card, orders):
    ordered = order_all(Field(army(" ".join(STRIPS.values()))).play(card))
    assert [len(ordered & hexes(strip)) for strip in STRIPS.values()] == orders


def test_a_piece_on_a_dividing_line_takes_one_order_of_whichever_section_is_left():
    field = Field(army("C5 C3 C7 C9")).play("coordinated-attack").do("order C5")
    assert field.offered("order") == hexes("C3 C7 C9")
    assert field.do("order C7").offered("order") == {"C9"}


def test_a_section_card_orders_a_leader_at_the_cost_of_an_order():
    field = Field("C7 MI Leonidas, C8 MI").play("two-center").do("order C7 leader")
    assert (orders_left(field.state), field.state.orders) == (1, {})
    assert field.do("order C7").options == {"done orders"}


def test_a_card_that_orders_nothing_may_be_played():
    field = Field("C7 MI", "I7 MI").play("two-left")
    assert field.options == {"done orders"}
    assert field.end_turn().asked.seat == PERSIANS


MIXED = "C1 LI, C2 LB, C3 LS, C4 AX, C5 LC, C6 MI, C7 MC, C8 HI, C9 HC, C10 HCH"


@pytest.mark.parametrize(
    ("card", "units"),
    [
        ("light-troops", "C1 C2 C3 C4 C5"),
        ("medium-troops", "C6 C7"),
        ("heavy-troops", "C8 C9 C10"),
        ("mounted", "C5 C7 C9 C10"),
        ("mounted-charge", "C5 C7 C9 C10"),
        ("move-fire-move", "C1 C2 C3 C4 C5"),
    ],
)
def test_a_troop_card_orders_its_kind_up_to_command(card, units):
    field = Field(MIXED).play(card)
    assert field.offered("order") == hexes(units)

    field = Field(army("A1 A2 A3 A4 A5 A6", field.state.units[units[:2]].code))
    field.state.command[GREEKS] = 4
    assert len(order_all(field.play(card))) == 4


@pytest.mark.parametrize(
    ("card", "code"),
    [
        ("light-troops", "MI"),
        ("medium-troops", "HI"),
        ("heavy-troops", "MI"),
        ("mounted", "MI"),
        ("darken-the-sky", "MI"),
        ("double-time", "MC"),
        ("line-command", "MC"),
        ("mounted-charge", "MI"),
        ("move-fire-move", "MI"),
        ("rally", "MI"),
        ("leadership", "MI"),
        ("inspired-left", "MI"),
    ],
)
def test_a_side_without_the_named_pieces_gives_any_one_unit_a_plain_order(card, code):
    field = Field(army("C7 C8", code), "E7 MI").play(card)
    assert field.offered("order") == hexes("C7 C8")
    assert field.do("order C7").options == {"done orders"}
    plain = Field(army("C7 C8", code), "E7 MI").order("C7", "two-center")
    assert field.do("done orders").options == plain.options
    dice = field.state.army(GREEKS).troops[code].attack_dice
    field.do("move C7 D7; attack D7 E7", "helmet " * (dice + 4))
    assert field.rolls == [dice, 4]


def test_the_fall_back_cannot_go_to_a_leader():
    assert Field("C7 MI, C9 Leonidas").play("heavy-troops").offered("order") == {"C7"}


def test_order_mounted_orders_leaders_who_may_detach():
    field = Field("C7 MI Leonidas, C9 MC").play("mounted")
    assert field.offered("order") == {"C7 leader", "C9"}
    field.do("order C7 leader; done orders; move C7 C9 leader")
    assert (field.leader("C9"), field.blocks("C7")) == ("Leonidas", 4)


def test_order_mounted_without_horse_is_for_the_leaders_or_for_one_unit():
    pieces = "C7 MI Leonidas, C9 Dienekes"
    assert Field(pieces).play("mounted").do("order C7 leader").offered("order") == {"C9 leader"}
    assert Field(pieces).play("mounted").do("order C7").options == {"done orders"}


LINE = "C1 MI, C2 MI, C3 MI, C4 MI, C5 MI, C6 MI, C7 MI, C8 MI, C9 MI, C10 MI, C11 MI, C12 MI"


def test_leadership_orders_a_leaders_hex_and_three_more_linked_to_it():
    field = Field(f"{LINE}, C6 Leonidas").play("leadership").do("order C6")
    assert field.offered("order") == hexes("C3 C4 C5 C7 C8 C9")
    assert field.do("order C7; order C8; order C5").options == {"done orders"}


def test_a_group_may_be_picked_in_any_sequence_but_must_end_linked():
    field = Field(f"{LINE}, C6 Leonidas").play("leadership").do("order C9; order C7")
    assert field.options == {"order C6", "order C8"}
    assert field.do("order C6; order C8").options == {"done orders"}


@pytest.mark.parametrize(
    ("card", "inside", "outside"),
    [
        ("inspired-left", "C4", "C6"),
        ("inspired-center", "C7", "C3"),
        ("inspired-right", "C10", "C8"),
    ],
)
def test_an_inspired_card_orders_four_more_if_the_leader_is_in_its_section(card, inside, outside):
    field = Field(f"{LINE}, {inside} Leonidas").play(card).do(f"order {inside}")
    assert len(order_all(field)) == 5
    assert len(order_all(Field(f"{LINE}, {outside} Leonidas").play(card))) == 1


def test_a_leadership_card_always_offers_one_unit_anywhere_instead():
    field = Field("C2 MI Leonidas, C3 MI, C12 MI").play("inspired-left")
    assert field.do("order C12").options == {"done orders"}


def test_leadership_orders_lone_leaders_and_detaches_none():
    field = Field("C6 MI Leonidas, C7 Dienekes, C8 MI").play("leadership")
    assert field.offered("order") == {"C6", "C7 leader", "C8"}
    field.do("order C6; order C7 leader; order C8; done orders")
    assert "A7 leader" in field.offered("move C7")
    assert not any("leader" in end for end in field.offered("move C6"))


def test_a_hand_can_be_shown_with_what_each_card_would_order():
    state = Field("C2 HI, C3 HI, C4 MI, C8 HI").state
    could = prospect(state, GREEKS, Card.TWO_LEFT)
    assert (could.pieces, could.most) == ((Piece("C2"), Piece("C3"), Piece("C4")), 2)
    assert prospect(state, GREEKS, Card.HEAVY_TROOPS).most == 3
    assert prospect(state, GREEKS, Card.LIGHT_TROOPS).fallback
