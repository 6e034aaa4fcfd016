import pytest

from rules.ancients.combat.targets import targets_after
from rules.ancients.model.hexes import distance
from tests.rules.ancients.field import Field, hexes

# Row E, closed in by sea on both sides.
LANE = " ".join(f"{row}{number}" for row in "DF" for number in range(1, 13))


def lane(south, north="", **terrain):
    return Field(south, north, sea=LANE, **terrain)


@pytest.mark.parametrize(
    ("code", "blocks", "reach"),
    [
        ("LI", 4, 2), ("LB", 4, 2), ("LS", 4, 2), ("AX", 4, 2), ("MI", 4, 1), ("HI", 4, 1),
        ("LC", 3, 4), ("MC", 3, 3), ("HC", 3, 2), ("HCH", 2, 2),
    ],
)  # fmt: skip
def test_each_type_has_its_blocks_and_its_move(code, blocks, reach):
    field = Field(f"E7 {code}").order("E7")
    assert field.blocks("E7") == blocks
    assert {distance("E7", end) for end in field.offered("move E7")} == set(range(1, reach + 1))


def test_only_ordered_units_move_and_each_once():
    field = Field("C7 LC, C8 MI").order("C7")
    assert not field.offered("move C8")
    assert field.do("move C7 D7").options == {"done moves"}


@pytest.mark.parametrize(("south", "north"), [("E3 MI", ""), ("", "E3 MI"), ("", "E3 Mardonius")])
def test_a_unit_cannot_enter_or_cross_another_unit_or_an_enemy_leader(south, north):
    assert lane(f"E1 LC,{south}", north).order("E1").offered("move E1") == {"E2"}


@pytest.mark.parametrize(
    ("terrain", "foot", "horse", "leader"),
    [
        ("hill", 2, 2, 3), ("rampart", 2, 2, 3), ("fortified_camp", 2, 2, 3),
        ("forest", 1, 1, 1), ("ford", 1, 1, 1), ("broken", 2, 1, 1), ("camp", 1, 1, 3),
        ("river", 0, 0, 0), ("steep_hill", 0, 0, 0),
    ],
)  # fmt: skip
def test_terrain_halts_or_bars_a_move(terrain, foot, horse, leader):
    for piece, order, reach in [
        ("LI", "E1", foot),
        ("HC", "E1", horse),
        ("Leonidas", "E1*", leader),
    ]:
        field = lane(f"E1 {piece}", **{terrain: "E2"}).order(order)
        assert len(field.offered("move E1")) == reach


@pytest.mark.parametrize(
    ("terrain", "code", "battles"),
    [
        ("forest", "LI", True), ("forest", "AX", True), ("forest", "MI", False),
        ("forest", "LC", False), ("broken", "HI", True), ("broken", "MC", False),
        ("ford", "MC", True),
    ],
)  # fmt: skip
def test_some_terrain_forbids_battle_on_the_turn_it_is_entered(terrain, code, battles):
    field = lane(f"E1 {code}", "E3 MI", **{terrain: "E2"}).order("E1")
    assert bool(targets_after(field.state, "E1", "E2")) is battles
    assert ("attack E2 E3" in field.do("move E1 E2; done moves").options) is battles


def test_auxilia_battle_after_one_hex_but_not_after_two():
    assert lane("E1 AX", "E3 MI").order("E1").do("move E1 E2; done moves").offered("attack")
    for enemy in ("E4", "E5"):
        field = lane("E1 AX", f"{enemy} MI").order("E1").do("move E1 E3; done moves")
        assert field.options == {"done battles"}


def test_a_unit_stops_on_a_lone_leader_unless_it_has_one_and_then_cannot_enter():
    assert lane("E1 LC, E3 Leonidas").order("E1").offered("move E1") == hexes("E2 E3")
    assert lane("E1 LC Dienekes, E3 Leonidas").order("E1").offered("move E1") == {"E2"}


def test_a_leader_crosses_friends_but_not_enemies_and_never_ends_with_another():
    field = lane("E5 Leonidas, E6 MI Dienekes, E7 MI", "E3 MI").order("E5*")
    assert field.offered("move E5") == {"E4 leader", "E7 leader", "E8 leader"}


def test_a_leader_who_does_not_move_first_goes_with_his_unit():
    field = Field("C7 MI Leonidas").order("C7 C7*", "two-center").do("move C7 D7")
    assert (field.leader("D7"), field.options) == ("Leonidas", {"done moves"})

    field = Field("C7 MI Leonidas").order("C7 C7*", "two-center")
    field.do("move C7 A7 leader; move C7 D7")
    assert (field.leader("A7"), field.blocks("D7")) == ("Leonidas", 4)


def test_a_unit_that_a_leader_has_joined_may_battle_but_not_move():
    field = Field("B6 Leonidas, D6 MI", "E7 MI").order("B6* D6", "two-center")
    assert field.do("move B6 D6 leader").options == {"done moves"}
    assert "attack D6 E7" in field.do("done moves").options


@pytest.mark.parametrize("card", ["light-troops", "move-fire-move"])
def test_two_cards_let_light_foot_cross_friends(card):
    assert lane("E1 LI, E2 HI").order("E1", card).offered("move E1") == {"E3"}
    assert not lane("E1 LC, E2 HI").order("E1", card).offered("move")
    assert not lane("E1 LI", "E2 HI").order("E1", card).offered("move")
    assert not lane("E1 LI, E2 HI", forest="E2").order("E1", card).offered("move")
    assert not lane("E1 LI, E2 HI").order("E1", "two-left").offered("move")
