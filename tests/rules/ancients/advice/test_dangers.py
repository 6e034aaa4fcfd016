"""What the enemy's next turn could cost, against chances worked out by hand."""

from math import comb

import pytest

from rules.ancients.advice.dangers import Stake, dangers
from rules.ancients.advice.odds import likeliest
from rules.ancients.model.cards import Card
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, pass_at

FAR = "A5 MI, A6 MI"


def found(field, seat=GREEKS, least=0):
    view = field.game.view(field.state, seat)
    return {danger.stake: danger.chance for danger in dangers(view, seat, least)}


def needing(field, banners, seat=PERSIANS):
    field.state.banners[seat] = field.state.army(seat).banners_to_win - banners
    return field


def only_unseen(field, *cards):
    """Discard all that the Greeks do not hold, but for these cards."""
    state = field.state
    state.discards = [*state.deck, *state.hands[PERSIANS]]
    for card in cards:
        state.discards.remove(Card(card))
    return field


@pytest.mark.parametrize(
    ("south", "north"),
    [
        ("E7 MI 1", "F7 HI"),
        ("E7 LI 1", "F7 HI"),
        ("A9 MI 2", "B8 MI"),
        ("E7 MI 2 Leonidas", "F7 MI Mardonius"),
        ("B7 AX", "C7 EL"),
        ("A9 WA", "B8 HI"),
        ("A9 EL", "B8 HC"),
        ("B5 EL 1", "C6 AX"),
    ],
    ids=["stands", "evades", "no retreat", "led", "trampled", "fierce", "shying", "crushing"],
)
def test_one_attack_that_he_has_ordered_has_its_odds(south, north):
    at, source = south[:2], north[:2]
    field = needing(Field(f"{south}, {FAR}", north, active=PERSIANS), 1).ready(source)
    told = likeliest(field.state, source, at)
    chance = found(field)[Stake.BATTLE]
    assert float(told.destroyed) <= chance + 1e-3
    trampled = told.havoc(lambda havoc: havoc.winners == (PERSIANS,))
    assert chance <= float(told.destroyed + told.leader_killed + trampled) + 1e-3


@pytest.mark.parametrize(
    ("north", "card", "warned"),
    [
        ("H7 WA", "three-center", True),
        ("H7 MI", "three-center", False),
        ("I7 WA", "double-time", True),
        ("G7 MH, I1 MC", "mounted-charge", True),
        ("G7 MI, I1 MC", "mounted-charge", False),
        ("I7 HWM", "three-center", True),
    ],
)
def test_it_knows_how_far_each_type_reaches(north, card, warned):
    field = needing(Field(f"E7 MI 1, {FAR}", north), 1)
    assert bool(found(only_unseen(field, card))) is warned


def test_a_chance_is_weighed_by_the_cards_that_he_may_hold():
    field = Field(f"E7 Leonidas, {FAR}", "F7 MI")
    idle = ["three-left"] * 3 + ["three-right"] * 3 + ["four-left", "four-right", "out-flanked"]
    only_unseen(field, "three-center", *idle)
    holds_it = 1 - comb(9, 5) / comb(10, 5)
    assert found(field)[Stake.LEADER] == pytest.approx(holds_it * (1 - (5 / 6) ** 4))
    assert found(only_unseen(field, *idle)) == {}


def test_a_card_counts_with_its_own_reach_and_dice():
    far = Field(f"E7 Leonidas, {FAR}", "H7 MI")
    assert found(only_unseen(far, "three-center")) == {}
    assert found(only_unseen(far, "double-time")) == {Stake.LEADER: pytest.approx(1 - (5 / 6) ** 4)}
    near = only_unseen(Field(f"E7 Leonidas, {FAR}", "F7 HC"), "mounted-charge")
    assert found(near) == {Stake.LEADER: pytest.approx(1 - (5 / 6) ** 5)}


def test_two_banners_need_two_units_and_a_card_that_orders_both():
    def field(card):
        return only_unseen(needing(Field(f"A2 MI 1, A12 MI 1, {FAR}", "B1 HI, B12 HI"), 2), card)

    each = 1 - (3 / 6) ** 5
    assert found(field("out-flanked")) == {Stake.BATTLE: pytest.approx(each**2)}
    assert found(field("three-left")) == {}


def test_attackers_add_up():
    one, two = (
        found(needing(Field(f"E7 MI 3, {FAR}", north), 1))[Stake.BATTLE]
        for north in ("F7 MI", "F7 MI, F6 MI")
    )
    assert two > 2 * one > 0


@pytest.mark.parametrize(
    "beside",
    ["D6 LI 1", "D6 HI 2, D7 HI 1", "E8 Leonidas"],
    ids=["trampled", "crushed", "a leader"],
)
def test_a_shot_at_elephants_counts_what_their_rampage_would_cost(beside):
    field = Field(f"E7 EL 3, {beside}, {FAR}", "G6 LI", active=PERSIANS)
    told = likeliest(needing(field, 1).ready("G6").state, "G6", "E7")
    assert not told.destroyed
    ends = told.havoc(lambda havoc: havoc.winners)
    assert ends > 0
    if "Leonidas" in beside:  # He is out of the shooters' range.
        assert found(field)[Stake.LEADER] == pytest.approx(told.havoc(lambda h: h.leaders))
    assert found(field)[Stake.BATTLE] == pytest.approx(ends)


def test_a_unit_beside_two_herds_is_lost_only_once():
    field = needing(Field(f"E6 EL 6, E7 EL 6, D6 LI 1, {FAR}", "G6 LI, G7 LI", active=PERSIANS), 2)
    assert found(field.ready("G6 G7", "two-center")) == {}


def test_an_open_camp_costs_the_battle_only_if_its_banners_are_the_last():
    def field(banners):
        return needing(pass_at(FAR, "C9 AX", GREEKS), banners)

    assert set(found(field(3), least=0.9)) == {Stake.CAMP}
    assert set(found(field(2), least=0.9)) == {Stake.CAMP, Stake.BATTLE}
    assert found(pass_at(f"B9 HI, {FAR}", "C9 AX", GREEKS), least=1 / 3) == {}


def test_the_death_of_xerxes_is_the_loss_of_the_battle():
    assert set(found(pass_at("E8 HI", "F8 Xerxes, I9 AX"), PERSIANS, 1 / 3)) == {Stake.BATTLE}


def test_a_leader_who_can_only_flee_is_lost():
    field = only_unseen(pass_at("A7 Leonidas, D8 HI, B9 MI", "B7 AX", GREEKS), "three-center")
    assert found(field)[Stake.LEADER] == pytest.approx(1)


def test_the_loss_of_the_last_unit_is_the_loss_of_the_battle():
    assert Stake.BATTLE in found(Field("E7 MI 1", "F7 HI"), least=1 / 3)


def test_in_his_own_turn_only_the_units_that_he_ordered_count():
    def field(ordered):
        return Field(f"E7 Leonidas, {FAR}", "F7 MI, I1 MI", active=PERSIANS).order(ordered)

    assert found(field("I1")) == {}
    assert found(field("F7")) == {Stake.LEADER: pytest.approx(1 - (5 / 6) ** 4)}
