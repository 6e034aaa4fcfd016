"""Command cards: the plaque of the one just played, their backs, and a player's hand."""

import textwrap
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from renders.battlefield import emblems, tokens
from renders.battlefield.layout import FIELD_SIZE, Point, centre, corners
from renders.battlefield.sketch import Sketch, stamp
from renders.lettering import Face
from renders.palette import CLAY, GOLD, GREEN, INK, OCHRE, PARCHMENT, SEA, WHITE, Colour, mix
from renders.picture import Picture, as_jpeg
from rules.ancients.model.cards import CARDS, Card, Family
from rules.ancients.model.hexes import HEXES, STRIPS, Edge, Hex, Strip, strip_of
from rules.ancients.model.terrain import GROUND, Terrain
from rules.ancients.view import BattleView

_WIDTH, _HEIGHT, _GAP = 420, 600, 24
_FAMILY_COLOURS = {
    Family.SECTION: SEA,
    Family.TROOP: GREEN,
    Family.LEADERSHIP: OCHRE,
    Family.TACTIC: (128, 44, 28),
}
_DEVICES = {
    Card.LIGHT_TROOPS: emblems.CLASSES["light"],
    Card.MEDIUM_TROOPS: emblems.CLASSES["medium"],
    Card.HEAVY_TROOPS: emblems.CLASSES["heavy"],
    Card.MOUNTED: emblems.HORSE,
    Card.MOUNTED_CHARGE: emblems.HORSE_AND_LANCE,
    Card.CLASH_OF_SHIELDS: emblems.SPEAR_AND_SHIELD,
    Card.DARKEN_THE_SKY: emblems.BOW,
    Card.MOVE_FIRE_MOVE: emblems.JAVELINS,
    Card.LINE_COMMAND: emblems.HELMET,
    Card.DOUBLE_TIME: emblems.HELMET,
    Card.RALLY: emblems.BANNER,
}


class HeldCard(NamedTuple):
    """A card in a hand, with plain words on what it does and what it could order now."""

    card: Card
    effect: str
    prospect: str
    hexes: Collection[Hex]


def draw_hand(view: BattleView, seat: str, hand: Sequence[HeldCard]) -> Picture:
    """Each card with a little map, on which the pieces that it could order stand out."""
    across = max(1, min(len(hand), 2 if len(hand) == 4 else 3))
    rows = [hand[start : start + across] for start in range(0, len(hand), across)]
    step_x, step_y = _WIDTH + _GAP, _HEIGHT + _GAP
    image = Image.new("RGB", (across * step_x + _GAP, max(1, len(rows)) * step_y + _GAP), INK)
    for down, row in enumerate(rows):
        for n, held in enumerate(row):
            x = image.width / 2 + (n - (len(row) - 1) / 2) * step_x
            stamp(image, _face(view, seat, held), (x, _GAP / 2 + (down + 0.5) * step_y))
    cards = " ".join(f"{CARDS[held.card].title}: {held.prospect}." for held in hand)
    return as_jpeg(image, "hand", f"Your hand. {cards or 'It is empty.'}")


def _face(view: BattleView, seat: str, held: HeldCard) -> Image.Image:
    rules = CARDS[held.card]
    colour = _FAMILY_COLOURS[rules.family]
    sketch = Sketch(_WIDTH, _HEIGHT, scale=2)
    sketch.slab((0, 0), _WIDTH, _HEIGHT, 26, CLAY)
    sketch.slab((0, 0), _WIDTH - 10, _HEIGHT - 10, 22, colour)
    sketch.slab((0, 62), _WIDTH - 26, _HEIGHT - 150, 14, PARCHMENT)
    _device(sketch, held.card, view.army(seat).home, (-152, -230), 74)
    _lines(sketch, rules.title, 15, (44, -230), Face.HEAVY, 44, WHITE, 290)
    _little_map(sketch, view, seat, held)
    _lines(sketch, held.effect, 28, (0, 158), Face.BOLD, 31, INK, 376)
    sketch.slab((0, 258), _WIDTH - 40, 46, 10, GOLD if held.hexes else mix(PARCHMENT, INK, 0.14))
    sketch.text(held.prospect, (0, 258), Face.HEAVY, 34, INK, 366)
    return sketch.finish()


def _little_map(sketch: Sketch, view: BattleView, seat: str, held: HeldCard) -> None:
    home = view.army(seat).home
    strips = {strip_of(section, home) for section in CARDS[held.card].sections} or set(Strip)
    for at in HEXES:
        x, y = centre(at)
        point = (x - FIELD_SIZE[0] / 2) * 0.195, (y - FIELD_SIZE[1] / 2) * 0.195 - 40
        ground = _tint(view.terrain(at))
        lit = not strips.isdisjoint(STRIPS[at])
        sketch.polygon(corners(point, 16), ground if lit else mix(ground, PARCHMENT, 0.68))
        if holder := view.holder(at):
            colour, size = tokens.side_colour(view, holder), 15
            if at in held.hexes:
                sketch.polygon(corners(point, 19), INK)
                sketch.polygon(corners(point, 16.5), GOLD)
            else:
                colour = mix(colour, PARCHMENT, 0.45)
            corner = size / 2 if view.army(holder).home is Edge.SOUTH else 2
            sketch.slab(point, size, size, corner, colour)


def _tint(terrain: Terrain) -> Colour:
    if terrain in {Terrain.SEA, Terrain.RIVER}:
        return 92, 156, 170
    if GROUND[terrain].impassable:
        return 136, 116, 98
    return (230, 212, 160) if terrain is Terrain.CLEAR else (196, 170, 120)


def _lines(
    sketch: Sketch,
    text: str,
    letters: int,
    at: Point,
    face: Face,
    size: int,
    fill: Colour,
    width: int,
) -> None:
    lines = textwrap.wrap(text, letters, max_lines=5, placeholder="…")
    for n, line in enumerate(lines):
        y = at[1] + (n - (len(lines) - 1) / 2) * size * 1.08
        sketch.text(line, (at[0], y), face, size, fill, width)


def _device(sketch: Sketch, card: Card, home: Edge, at: Point, size: float) -> None:
    """A card's sign: for a section card, the thirds of the map with the orders in each."""
    rules = CARDS[card]
    if rules.family is not Family.SECTION:
        usual = emblems.STAR if rules.family is Family.LEADERSHIP else emblems.SWORDS
        sketch.emblem(_DEVICES.get(card, usual), at, size * 0.85, GOLD)
        return
    strips = {strip_of(section, home) for section in rules.sections}
    for n, strip in enumerate(Strip):
        point = at[0] + (n - 1) * size * 0.36, at[1]
        sketch.slab(
            point, size * 0.32, size * 0.8, 3, GOLD if strip in strips else mix(SEA, WHITE, 0.3)
        )
        if strip in strips:
            sketch.text(str(rules.pieces), point, Face.HEAVY, int(size / 2), INK, size)


@lru_cache(maxsize=64)
def plaque(card: Card, acts_as: Card | None, home: Edge) -> Image.Image:
    """The card just played, lying on its side in its army's bar."""
    sketch = Sketch(450, 112)
    sketch.slab((0, -2), 436, 98, 14, INK)
    sketch.slab((0, -2), 430, 92, 11, CLAY)
    sketch.slab((0, -2), 422, 84, 8, _FAMILY_COLOURS[CARDS[card].family])
    _device(sketch, acts_as or card, home, (-162, -2), 70)
    title = CARDS[card].title
    if acts_as and acts_as is not card:
        sketch.text(title, (44, -21), Face.HEAVY, 36, WHITE, 316)
        sketch.text(CARDS[acts_as].title, (44, 17), Face.BOLD, 30, GOLD, 316)
    else:
        _lines(sketch, title, 18, (44, -2), Face.HEAVY, 37, WHITE, 316)
    return sketch.finish(shadow=3)


@lru_cache(maxsize=1)
def back() -> Image.Image:
    sketch = Sketch(62, 86)
    for inset, fill in (0, PARCHMENT), (4, INK), (12, CLAY), (16, INK):
        sketch.slab((0, 0), 62 - inset, 86 - inset, 9 - inset / 2, fill)
    sketch.emblem(emblems.HELMET, (0, 0), 36, CLAY)
    return sketch.finish()
