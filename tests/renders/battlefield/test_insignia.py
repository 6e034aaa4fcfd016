"""Every kind of piece can be told from every other, on a phone and without colour."""

from itertools import combinations

import pytest
from PIL import Image, ImageChops

from renders.battlefield import emblems, insignia, tokens
from renders.battlefield.camera import PHONE_WIDTH, ZOOMS
from renders.battlefield.insignia import Insignia
from renders.battlefield.sketch import stamp
from renders.battlefield.tokens import Rim
from rules.ancients import Ancients
from rules.ancients.model.hexes import HEXES, Edge
from rules.ancients.model.troops import Emblem
from scenarios.ancients import load
from scenarios.ancients.schema import MOST_GROUPS
from tests.rules.ancients.menagerie import MENAGERIE

FIELD = """
format = 1
system = "ancients"
id = "parade"
title = "Parade"

[[sides]]
id = "north"
name = "North"
home = "north"
cards = 4
banners_to_win = 1
troops = [{ type = "LI", hexes = ["I1"] }]

[[sides]]
id = "south"
name = "South"
home = "south"
cards = 4
banners_to_win = 1
"""


def army_of(*groups):
    """The insignia of an army with one unit of each group."""
    places = HEXES[: len(groups)]
    troops = ", ".join(
        f'{{ name = "group {at}", hexes = ["{at}"], {keys} }}'
        for at, keys in zip(places, groups, strict=True)
    )
    battle = Ancients(load(f"{FIELD}troops = [{troops}]")).start()
    return [insignia.of(battle, battle.units[at]) for at in places]


def in_grey_on_a_phone(home, shown, rim=Rim.PLAIN):
    image = Image.new("RGB", (80, 80), (226, 212, 168))
    stamp(image, tokens.piece(home, shown, min(ZOOMS), rim, False), (40, 40))
    side = 80 * 350 // PHONE_WIDTH
    return image.convert("L").resize((side, side), Image.Resampling.BOX)


@pytest.mark.parametrize("home", Edge)
def test_no_two_pieces_look_alike(home):
    looks = {name: in_grey_on_a_phone(home, Insignia(emblems.DEVICES[name])) for name in Emblem}
    plain, *marked = army_of(*['type = "MH"'] * 5)
    looks |= {n: in_grey_on_a_phone(home, shown) for n, shown in enumerate(marked)}
    looks |= {rim: in_grey_on_a_phone(home, plain, rim) for rim in (Rim.LEADER, Rim.HERO)}
    looks["elite"] = in_grey_on_a_phone(home, plain._replace(elite=True))
    for one, other in combinations(looks, 2):
        differing = sum(ImageChops.difference(looks[one], looks[other]).histogram()[40:])
        assert differing >= 8, (one, other)


def test_the_most_groups_that_an_army_can_have_all_differ():
    assert len(set(army_of(*['type = "MH"'] * MOST_GROUPS))) == MOST_GROUPS


def test_a_group_is_marked_only_if_it_would_look_like_another():
    groups = army_of(
        'type = "MH"',
        'type = "MH", emblem = "owl"',
        'type = "MH", elite = true',
        'type = "HC", emblem = "helmet"',
        'type = "HI", emblem = "owl"',
    )
    assert [any(each.flanks) for each in groups] == [False, False, False, False, True]
    assert groups[3].emblem == emblems.HELMET


def test_a_hero_has_rays_and_another_leader_a_gilded_rim():
    battle = Ancients(load(MENAGERIE)).start()
    rims = [tokens.rim_at(battle, at) for at in ("D3", "F4", "G7", "D5")]
    assert rims == [Rim.HERO, Rim.HERO, Rim.LEADER, Rim.PLAIN]
