from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renders import battlefield
from renders.battlefield import Arrow, Guide, HeldCard, Numbered, insignia, tokens
from renders.battlefield.marks import marks_of
from rules.ancients.model import events as ev
from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import Edge
from rules.ancients.model.state import Leader, Unit
from tests.systems.ancients.battles import (
    ODD,
    THERMOPYLAE,
    own_view,
    passage_of,
    position,
    steps_of,
    turns_of,
)

LEVIES, SPARTANS = Unit("persians", "AX", 4), Unit("greeks", "HI", 4)
UNITS = {"D8": SPARTANS, "E8": LEVIES}


def opened(picture):
    return Image.open(BytesIO(picture.data))


def skirmish():
    return THERMOPYLAE.game.view(position("rally", units=UNITS), None)


def changed(first, second):
    """The box within which two pictures plainly differ."""
    difference = ImageChops.difference(opened(first), opened(second)).convert("L")
    return difference.point(lambda value: value > 40).getbbox()


def on_the_map(at):
    return battlefield.hex_map().centres[at]


@pytest.mark.parametrize("system", [THERMOPYLAE, ODD], ids=["thermopylae", "odd"])
def test_maps_keep_within_their_limits(system):
    for passage in [*turns_of(system, 1)[::32], passage_of(system, steps_of(system, 1))]:
        picture = battlefield.draw_map(passage.after, passage.events, "A caption")
        assert opened(picture).size == battlefield.hex_map().size
        assert len(picture.data) <= 1_500_000
        assert 100 < len(picture.alt) <= 1024


def test_the_alt_text_has_the_score_and_every_piece():
    view = turns_of(THERMOPYLAE, 1)[10].after
    alt = battlefield.draw_map(view, (), "Turn 6").alt
    assert f"Greeks {view.banners['greeks']} of 15" in alt
    assert all(at in alt for at in [*view.units, *view.leaders])


def test_a_lost_block_shows_in_its_hex_and_nowhere_else():
    whole, hurt = skirmish(), skirmish()
    hurt.units["E8"] = LEVIES._replace(blocks=3)
    left, top, right, bottom = changed(*(battlefield.draw_map(v, (), "") for v in (whole, hurt)))
    x, y = on_the_map("E8")
    assert x - 74 < left < right < x + 74
    assert y - 85 < top < bottom < y + 85


def test_the_sides_can_be_told_apart_on_a_phone():
    phone = opened(battlefield.draw_map(skirmish(), (), "")).reduce(6)
    for at, home in ("D8", Edge.SOUTH), ("E8", Edge.NORTH):
        x, y = on_the_map(at)
        seen = phone.getpixel(((x - 39) // 6, (y - 4) // 6))
        assert max(abs(a - b) for a, b in zip(seen, tokens.SIDE_COLOURS[home], strict=True)) < 50


def test_the_sides_differ_in_shape():
    south, north = (tokens.badge(home, insignia.LEADER, 60).getchannel("A") for home in Edge)
    assert (south.getpixel((10, 10)), north.getpixel((10, 10))) == (0, 255)


def test_moves_attacks_and_retreats_each_get_their_arrow():
    marks = marks_of(
        [
            ev.UnitMoved(ev.Motion.MOVE, SPARTANS, "C8", ("D8",), None, None),
            ev.AttackDeclared("D8", "E8", SPARTANS, LEVIES, False),
            ev.BlocksLost("E8", LEVIES, 2, ev.Cause.HITS),
            ev.UnitMoved(ev.Motion.RETREAT, LEVIES, "E8", ("F8",), None, None),
        ]
    )
    assert marks.paths == [(Arrow.MOVE, ("C8", "D8")), (Arrow.RETREAT, ("E8", "F8"))]
    assert marks.blows == [(Arrow.ATTACK, "D8", "E8")]
    assert marks.changes == {"F8": -2}


def test_an_attack_is_drawn_between_its_two_hexes():
    attack = [ev.AttackDeclared("D8", "E8", SPARTANS, LEVIES, False)]
    left, top, right, bottom = changed(
        *(battlefield.draw_map(skirmish(), e, "") for e in ([], attack))
    )
    (east, south), (west, north) = on_the_map("D8"), on_the_map("E8")
    assert west - 20 < left < right < east + 20
    assert north < top < bottom < south


def test_the_hex_map_says_where_each_piece_is_drawn():
    empty, radius = skirmish(), battlefield.hex_map().radius
    empty.units.clear()
    for at in "A1", "I13":
        view = empty.copy()
        view.units[at] = SPARTANS
        left, top, right, bottom = changed(*map(battlefield.draw_map, (empty, view)))
        x, y = on_the_map(at)
        assert x - radius < left < x < right < x + radius
        assert y - radius < top < y < bottom < y + radius


@pytest.mark.parametrize("at", ["A1", "A13", "D8", "I1", "I13"])
def test_a_hex_can_be_zoomed_on(at):
    zoom = battlefield.draw_around(skirmish(), at, "Turn 1")
    assert opened(zoom).width == 900
    assert f"around {at}" in zoom.alt


def test_names_that_the_fonts_lack_give_way_to_the_sides():
    view = skirmish()
    commanders = dict.fromkeys(("Greeks", "列奧尼達"), view.scenario.commanders["Leonidas"])
    view.scenario = replace(view.scenario, commanders=view.scenario.commanders | commanders)
    view.leaders["D8"] = Leader("greeks", "Greeks")
    expected = battlefield.draw_map(view).data
    greeks = view.army("greeks")
    armies = {**view.scenario.armies, "greeks": replace(greeks, name="希臘")}
    view.scenario = replace(view.scenario, armies=armies)
    view.leaders["D8"] = Leader("greeks", "列奧尼達")
    assert battlefield.draw_map(view, (), f"Turn {view.turn} · 希臘").data == expected


def test_a_draft_says_in_words_what_it_marks():
    guide = Guide("Move", "Green: in reach", ["D8"], {"D9", "D7"}, targets={"E8"})
    alt = battlefield.draw_draft(skirmish(), guide).alt
    assert "Ordered: D8. Open to you: D7, D9. Targets: E8." in alt
    numbered = Guide("Move", numbered=[Numbered(1, "D9"), Numbered(2, "E8", "D8")])
    assert "Choices: 1: D9, 2: D8 to E8." in battlefield.draw_draft(skirmish(), numbered).alt


@pytest.mark.parametrize("cards", [[], list(Card)[:1], list(Card)[9:19], list(Card)[19:]], ids=len)
def test_a_hand_of_any_size_is_drawn(cards):
    view = own_view(THERMOPYLAE, position("rally"))
    hand = [HeldCard(card, "Words " * 40, "Orders 1 piece", ["D8"]) for card in cards]
    picture = battlefield.draw_hand(view, "greeks", hand)
    assert picture.alt.count("Orders 1 piece") == len(cards)
    assert opened(picture).width == 900


def test_threads_draw_the_same_maps_as_one_alone():
    def draw(turn):
        return battlefield.draw_segment(turn.after, turn.events)

    turns = turns_of(THERMOPYLAE, 2)[:8]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, turns)) == list(map(draw, turns))
