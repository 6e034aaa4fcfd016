from itertools import product
from math import hypot, sqrt

import pytest

from rules.ancients.model.hexes import (
    COORDINATES,
    HEXES,
    HOMEWARD,
    NEIGHBOURS,
    STRIPS,
    Direction,
    Edge,
    Strip,
    distance,
    find_hex,
    sides_facing,
)
from rules.ancients.model.state import Unit
from rules.ancients.position.sight import in_sight
from rules.core import Unreadable
from tests.rules.ancients.field import GREEKS, Field, hexes


def test_the_board_has_113_hexes_in_long_and_short_rows():
    assert [sum(at[0] == row for at in HEXES) for row in "ABCDEFGHI"] == [13, 12] * 4 + [13]
    assert set(NEIGHBOURS["D8"]) == hexes("D7 D9 E8 E9 C8 C9")


def test_distance_is_the_fewest_steps():
    reached, steps = {"B3"}, 0
    while len(reached) < len(HEXES):
        steps += 1
        rim = {near for at in reached for near in NEIGHBOURS[at]} - reached
        assert {distance("B3", at) for at in rim} == {steps}
        reached |= rim


def test_homeward_is_towards_each_sides_own_edge():
    assert HOMEWARD[Edge.SOUTH]["D8"] == ("C8", "C9")
    assert HOMEWARD[Edge.NORTH]["D8"] == ("E8", "E9")
    assert HOMEWARD[Edge.SOUTH]["A5"] == HOMEWARD[Edge.NORTH]["I5"] == ()


def test_only_hexes_5_and_9_of_the_long_rows_lie_in_two_sections():
    shared = {at for at in HEXES if len(STRIPS[at]) == 2}
    assert shared == {f"{row}{number}" for row in "ACEGI" for number in (5, 9)}
    assert [STRIPS[at] for at in ("B4", "B5", "B8", "B9")] == [
        (Strip.WEST,),
        (Strip.MIDDLE,),
        (Strip.MIDDLE,),
        (Strip.EAST,),
    ]


def test_a_shot_comes_through_the_northern_sides_up_to_their_corners():
    x, row = COORDINATES["D8"]
    for at, (other_x, other_row) in COORDINATES.items():
        front = {Direction.NW, Direction.NE} & set(sides_facing("D8", at))
        if at != "D8":
            assert bool(front) == (other_row > row and abs(other_x - x) <= 3 * (other_row - row))


@pytest.mark.parametrize("text", ["D7", "d7", " d 7 ", "D-07", "7d", "Ｄ７"])
def test_hex_names_are_forgiving(text):
    assert find_hex(text) == "D7"


@pytest.mark.parametrize(
    ("text", "why"),
    [("D13", "D1 to D12"), ("A0", "A1 to A13"), ("K2", "A to I"), ("wall", "not a hex")],
)
def test_a_hex_that_is_not_there_is_refused_with_the_range(text, why):
    with pytest.raises(Unreadable, match=why):
        find_hex(text)


def _centre(at):
    x, row = COORDINATES[at]
    return x * sqrt(3) / 2, row * 1.5


def _hexes_under(source, target, shift):
    """The hexes under a line moved a little to one side, found by walking along it."""
    (x1, y1), (x2, y2) = _centre(source), _centre(target)
    nearby = {at: _centre(at) for at in HEXES if distance(source, at) <= 4}
    crossed = set()
    for step in range(101):
        x = x1 + (x2 - x1) * step / 100 - shift * (y2 - y1)
        y = y1 + (y2 - y1) * step / 100 + shift * (x2 - x1)
        crossed.add(min(nearby, key=lambda at: hypot(nearby[at][0] - x, nearby[at][1] - y)))
    return crossed - {source, target}


def test_sight_agrees_with_walking_along_the_line():
    position = Field().state
    near = [at for at in HEXES if 1 <= distance("E7", at) <= 3]
    for target in (at for at in near if at not in NEIGHBOURS["E7"]):
        lines = [_hexes_under("E7", target, shift) for shift in (1e-6, -1e-6)]
        for pair in product([*NEIGHBOURS["E7"], *NEIGHBOURS[target]], repeat=2):
            position.units = dict.fromkeys(pair, Unit(GREEKS, "MI", 4))
            clear = any(line.isdisjoint(pair) for line in lines)
            assert in_sight(position, "E7", target) == clear
            assert in_sight(position, target, "E7") == clear


def test_the_space_outside_the_board_is_an_obstacle():
    assert in_sight(Field().state, "C1", "E1")
    assert not in_sight(Field("D1 MI").state, "C1", "E1")


@pytest.mark.parametrize(
    ("terrain", "blocks"),
    [
        *product(["forest", "hill", "camp", "fortified_camp", "steep_hill"], [True]),
        *product(["broken", "sea", "river", "ford", "rampart"], [False]),
    ],
)
def test_terrain_blocks_sight_only_between_the_ends(terrain, blocks):
    assert in_sight(Field(**{terrain: "E6"}).state, "E5", "E7") is not blocks
    assert in_sight(Field(**{terrain: "E5 E7"}).state, "E5", "E7")


def test_a_hill_does_not_block_between_two_units_on_it():
    assert in_sight(Field(hill="E5 E6 E7").state, "E5", "E7")
    assert not in_sight(Field(hill="E5 E6").state, "E5", "E7")
    assert not in_sight(Field(hill="E5 E6 E8").state, "E5", "E8")
