import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ImageChops

from renders.greece import draw_around, draw_map, draw_segment, side_colour, space_map
from renders.greece.art.sides import looks
from renders.greece.scenes import land
from renders.greece.scenes.canvas import Window
from renders.picture import LARGEST_JPEG, LONGEST_ALT
from rules.core import SegmentEnded
from rules.peloponnesian.model.state import Force
from rules.peloponnesian.model.troops import Troops
from tests.renders.greece.wars import (
    SCENARIOS,
    capture,
    changed,
    image,
    march,
    opening,
    revolt,
    seen,
    segments,
)

ODD_TEXTS = ["W" * 500, "a\nb\x00\u202e\t{0}%s **c**", "斯巴达 🏛️ سبارتا", "e" + "\u0301" * 300, " "]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_whole_game_and_its_recap_can_be_drawn_within_the_limits(scenario):
    played = segments(scenario)
    recap = None, [event for _, events, _ in played for event in events], played[-1][2]
    for _, events, view in [*played[::20], recap]:
        picture = draw_map(view, events)
        assert image(picture).width == 2000
        assert len(picture.data) <= LARGEST_JPEG
        assert len(picture.alt) <= LONGEST_ALT
        assert picture.alt.endswith(".")


def test_the_alt_text_gives_the_moment_the_standing_and_the_news():
    war = opening()
    events = march("thebes", "plataea", "siphae") + revolt(war, "tegea")
    alt = draw_map(seen(war), [*events, SegmentEnded(1, "Theban operation")]).alt
    assert "Turn 1 · Theban operation" in alt
    assert "Thebes holds 10 spaces, with 2,500 talents" in alt
    assert "Thebes marched from Thebes to Siphae." in alt
    assert "Tegea (Revolts)" in alt


def test_a_change_of_control_shows_at_the_width_of_a_phone():
    def on_a_phone(war):
        return image(draw_map(seen(war))).resize((350, 436)).get_flattened_data()

    war = opening()
    before = on_a_phone(war)
    capture(war, "orneae")
    pixels = zip(before, on_a_phone(war), strict=True)
    assert sum(math.dist(*pair) > 40 for pair in pixels) > 150


@pytest.mark.parametrize(
    "position",
    [
        {"ravaged": ("tegea",)},
        {"sieges": {"tegea": "thebes"}},
        {"rebels": {"tegea": "sparta"}},
        {"forces": {"tegea": {"sparta": Force(Troops(cavalry=1))}}},
    ],
    ids=lambda position: next(iter(position)),
)
def test_each_marker_is_drawn_at_its_space(position):
    bare = replace(opening(), forces={})
    pictures = [draw_around(seen(war), "tegea") for war in (bare, replace(bare, **position))]
    left, top, right, bottom = changed(*pictures)
    assert math.dist(((left + right) / 2, (top + bottom) / 2), (450, 458)) < 90


def test_two_sides_in_one_space_are_both_shown():
    def tegea(**cavalry):
        here = {power: Force(Troops(cavalry=number)) for power, number in cavalry.items()}
        return draw_around(seen(replace(opening(), forces={"tegea": here})), "tegea")

    both = tegea(sparta=1, thebes=1)
    assert changed(both, tegea(sparta=2, thebes=1))
    assert changed(both, tegea(sparta=1, thebes=2))


@pytest.mark.parametrize("space", ["corcyra", "amphipolis", "thyssus", "cythera", "carystus"])
def test_a_zoom_reaches_the_edges_of_the_board(space):
    view = seen(opening())
    picture = draw_around(view, space)
    assert image(picture).width == 900
    assert f"round {view.board.name(space)}" in picture.alt


@pytest.mark.parametrize("scenario", ["corinthian-war", "thebes-3p"])
def test_the_space_map_says_where_each_space_is_drawn(scenario):
    view = seen(opening(scenario))
    whole, found = image(draw_map(view)), space_map(view)
    assert whole.size == found.size
    assert found.centres.keys() == view.spaces.keys()
    for space in "sparta", "thebes", "athens":
        x, y = found.centres[space]
        colour = side_colour(view, view.spaces[space].controller)
        town = whole.crop((x - 16, y - 16, x + 16, y + 16)).get_flattened_data()
        assert sum(math.dist(pixel, colour) < 50 for pixel in town) > 300
    for a, b in combinations(found.centres.values(), 2):
        assert math.dist(a, b) >= 2 * found.radius


def test_the_tiles_of_the_whole_map_leave_no_seams():
    war = opening()
    capture(war, "argos")
    view, window = seen(war), Window((710, 1010, 1500, 1800))
    held = land.holders(view.spaces.values(), looks(view.scenario))
    tiled, whole = (
        paint(window, held, view.board.links) for paint in (land.tile_land, land.paint_land)
    )
    assert ImageChops.difference(tiled.image, whole.image).convert("L").getextrema()[1] < 8


@pytest.mark.parametrize("text", ODD_TEXTS, ids=range(len(ODD_TEXTS)))
def test_odd_names_leave_the_rest_of_the_map_alone(text):
    war = opening()
    events = capture(war, "argos")
    plain = draw_map(seen(war), events)
    scenario = war.scenario
    war.scenario = replace(
        scenario,
        title=text,
        powers={k: replace(p, name=text, adjective=text) for k, p in scenario.powers.items()},
        leaders={k: replace(leader, name=text) for k, leader in scenario.leaders.items()},
    )
    odd = draw_map(seen(war), events, text)
    north = 0, 112, 2000, 900
    assert image(odd).crop(north).tobytes() == image(plain).crop(north).tobytes()
    assert len(odd.alt) <= LONGEST_ALT
    assert "holds 62 spaces" in odd.alt
    assert odd.alt.isprintable()


@pytest.mark.parametrize("ids", ["a b c d", "alliance athens sparta thebes", "x sparta y athens"])
def test_four_powers_differ_in_colour_and_in_emblem(ids):
    scenario = opening().scenario
    found = looks(replace(scenario, powers=dict.fromkeys(ids.split(), scenario.powers["sparta"])))
    assert len({look.colour for look in found.values()}) == 5
    assert len({look.emblem for look in found.values()}) == 5


def test_an_authors_colour_is_used_and_darkened_if_white_would_not_read_on_it():
    def shown(colour):
        war = opening()
        chosen = replace(war.scenario.powers["thebes"], colour=colour)
        war.scenario = replace(war.scenario, powers={"thebes": chosen})
        return side_colour(seen(war), "thebes")

    assert shown("#204060") == (32, 64, 96)
    assert shown("#ffffff") == (125, 125, 125)


def test_maps_drawn_at_once_match_maps_drawn_in_turn():
    played = segments("thebes-3p")[1:5]

    def both(segment):
        _, events, after = segment
        return draw_map(after, events), draw_segment(*segment)

    with ThreadPoolExecutor(4) as painters:
        together = list(painters.map(both, played))
    assert together == list(map(both, played))
