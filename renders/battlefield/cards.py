"""Command cards: their signs, the plaque of the one just played, and their backs."""

import textwrap
from functools import lru_cache

from PIL import Image

from renders.battlefield import emblems
from renders.battlefield.layout import Point
from renders.battlefield.sketch import Sketch
from renders.lettering import Face
from renders.palette import CLAY, GOLD, GREEN, INK, OCHRE, PARCHMENT, SEA, WHITE, mix
from rules.ancients.model.cards import CARDS, Card, Family
from rules.ancients.model.hexes import Edge, Strip, strip_of

FAMILY_COLOURS = {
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


@lru_cache(maxsize=64)
def sign(card: Card, home: Edge, size: int) -> Image.Image:
    sketch = Sketch(size + 8, size)
    _device(sketch, card, home, (0, 0), size)
    return sketch.finish()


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


@lru_cache(maxsize=8)
def plaque(card: Card, acts_as: Card | None, home: Edge) -> Image.Image:
    """The card just played, lying on its side in its army's bar."""
    sketch = Sketch(450, 112, scale=2)
    sketch.slab((0, -2), 436, 98, 14, INK)
    sketch.slab((0, -2), 430, 92, 11, CLAY)
    sketch.slab((0, -2), 422, 84, 8, FAMILY_COLOURS[CARDS[card].family])
    _device(sketch, acts_as or card, home, (-162, -2), 70)
    title = CARDS[card].title
    if acts_as and acts_as is not card:
        sketch.text(title, (44, -21), Face.HEAVY, 36, WHITE, 316)
        sketch.text(CARDS[acts_as].title, (44, 17), Face.BOLD, 30, GOLD, 316)
    else:
        lines = textwrap.wrap(title, 16)
        for n, line in enumerate(lines):
            y = (n - (len(lines) - 1) / 2) * 39 - 2
            sketch.text(line, (44, y), Face.HEAVY, 42 if len(lines) > 1 else 48, WHITE, 316)
    return sketch.finish()


@lru_cache(maxsize=1)
def back() -> Image.Image:
    sketch = Sketch(62, 86)
    for inset, fill in (0, PARCHMENT), (4, INK), (12, CLAY), (16, INK):
        sketch.slab((0, 0), 62 - inset, 86 - inset, 9 - inset / 2, fill)
    sketch.emblem(emblems.HELMET, (0, 0), 36, CLAY)
    return sketch.finish()
