"""Gold tags, which say what has just happened at a space."""

from collections.abc import Sequence
from functools import lru_cache

from renders.greece.art import markers
from renders.greece.art.plaques import Plaque
from renders.lettering import Face, fit, length, write
from renders.palette import GOLD, INK, WHITE, Colour, mix
from renders.sprites import Sketch, Sprite
from rules.core.names import capital

WORDS, WIDEST = 50, 280
HEIGHT, FOOTER, DIE = 58, 34, 38


@lru_cache(maxsize=32)
def seal(icon: str, colour: Colour) -> Plaque:
    """A tag with no room for words. It is gold, since a coloured disc would pass for a town."""
    sketch = Sketch((0, 0, 46, 46))
    sketch.disc((23, 23), 23, INK)
    sketch.disc((23, 23), 21, GOLD)
    sketch.icon(icon, (23, 23), 29, mix(colour, INK, 0.15))
    return Plaque(sketch.finish().with_shadow(), (46, 46), GOLD)


def tag(
    icon: str,
    colour: Colour,
    place: str,
    words: str,
    die: int | None = None,
    tallies: Sequence[Plaque] = (),
) -> Plaque:
    """With an icon in the colour of whoever did the deed, the die that settled it, and its cost.

    It names its place, since in a crowd it may have to stand nearer to another.
    """
    above = fit(capital(place), Face.BOLD, 25, WIDEST, 23)
    below = fit(words, Face.HEAVY, 28, WIDEST, 24)
    footer = sum(tally.size[0] + 4 for tally in tallies)
    text = max(length(above), length(below)) + (DIE + 6 if die else 0)
    width = max(WORDS + text, footer + 4) + 8
    width, height = width + -width % 8, HEIGHT + (FOOTER if tallies else 0)

    blank = _blank(width, height)
    image, x, y = blank.image.copy(), -blank.left, -blank.top
    markers.badge(icon, colour, WHITE, 18).stamp(image, x + 26, y + HEIGHT // 2)
    write(image, (x + WORDS, y + 24), above, INK)
    write(image, (x + WORDS, y + 49), below, INK)
    if die:
        markers.die(die, DIE).stamp(image, x + width - 9 - DIE // 2, y + HEIGHT // 2)
    x += (width - footer + 4) // 2
    for tally in tallies:
        tally.sprite.stamp(image, x, y + HEIGHT - 2)
        x += tally.size[0] + 4
    return Plaque(blank._replace(image=image), (width, height), GOLD)


@lru_cache(maxsize=24)
def _blank(width: int, height: int) -> Sprite:
    sketch = Sketch((0, 0, width, height))
    sketch.slab((0, 0, width, height), 14, INK)
    sketch.slab((2, 2, width - 2, height - 2), 12, GOLD)
    return sketch.finish().with_shadow()
