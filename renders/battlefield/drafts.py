"""The private picture of a player's draft, with what he can do next."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image, ImageDraw

from renders.battlefield import alt, scenery, surround
from renders.battlefield.arrows import FLAME
from renders.battlefield.layout import centre, corners, hexes_in, towards, window
from renders.battlefield.marks import Marks, draw_with_pieces
from renders.battlefield.sketch import Sketch, stamp, words
from renders.lettering import Face
from renders.palette import GOLD, INK, WHITE, Colour, mix
from renders.picture import Picture, as_jpeg
from rules.ancients.model.hexes import HEXES, INDEX, Hex
from rules.ancients.model.state import Position

_OPEN: Colour = (150, 232, 150)


@dataclass(frozen=True, slots=True)
class Guide:
    """What to point out on a draft. With nothing to point out, the whole field is shown."""

    caption: str
    note: str = ""
    """What the colours mean, if there is a choice to make. All else is then dimmed."""
    ordered: Collection[Hex] = ()
    """Gold."""
    open: Collection[Hex] = ()
    """Green: pieces that can be picked, and hexes that can be reached."""
    spent: Collection[Hex] = ()
    """White: the same, but with a drawback, such as no battle after the move."""
    targets: Mapping[Hex, int] = field(default_factory=dict)
    """Orange, with the most dice that could be rolled at each."""
    marks: Marks = field(default_factory=Marks)

    @property
    def hexes(self) -> list[Hex]:
        return _in_order({*self.ordered, *self.open, *self.spent, *self.targets})


def draw_draft(position: Position, guide: Guide) -> Picture:
    image = scenery.field(position.tiles)
    layers = [
        (guide.spent, WHITE),
        (guide.open, _OPEN),
        (guide.ordered, GOLD),
        (guide.targets, FLAME),
    ]
    colours = {at: colour for hexes, colour in layers for at in hexes}
    for at in guide.hexes:
        stamp(image, halo(colours[at]), centre(at))
    draw_with_pieces(image, position, guide.marks)
    if guide.note:
        _dim_all_but(image, guide.hexes)
    for at in guide.hexes:
        x, y = centre(at)
        if position.holder(at):
            stamp(image, _tag(at, colours[at]), (x, y - 62))
        else:
            stamp(image, words(at, Face.HEAVY, 62, INK, halo=WHITE), (x, y))
    for at, dice in guide.targets.items():
        stamp(image, _die(dice), towards(centre(at), 0, 54))
    box = window([*guide.hexes, *(() if guide.note else guide.marks.hexes)] or list(HEXES))
    image = surround.captioned(image.crop(box), guide.caption, guide.note)
    return as_jpeg(image, "draft", f"{_in_words(guide)} {alt.pieces(position, hexes_in(box))}")


def _dim_all_but(image: Image.Image, hexes: Iterable[Hex]) -> None:
    veil = Image.new("L", image.size, 78)
    draw = ImageDraw.Draw(veil)
    for at in hexes:
        draw.polygon(corners(centre(at)), 0)
    image.paste(INK, mask=veil)


def _in_order(hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=INDEX.__getitem__)


def _in_words(guide: Guide) -> str:
    parts = {
        "Ordered": _in_order(guide.ordered),
        "Open to you": _in_order(guide.open),
        "Open, with a drawback": _in_order(guide.spent),
        "Targets": [f"{at} (dice: {dice})" for at, dice in guide.targets.items()],
    }
    listed = " ".join(f"{name}: {', '.join(hexes)}." for name, hexes in parts.items() if hexes)
    return f"Your draft. {guide.caption}. {listed}"


@lru_cache(maxsize=256)
def _tag(at: Hex, colour: Colour) -> Image.Image:
    """The name of a piece's hex, large enough to match with the panel's list on a phone."""
    sketch, width = Sketch(112, 60, scale=2), 26 + 24 * len(at)
    sketch.slab((0, 0), width + 6, 52, 15, INK)
    sketch.slab((0, 0), width, 46, 12, mix(colour, WHITE, 0.2))
    sketch.text(at, (0, 0), Face.HEAVY, 48, INK, width - 8)
    return sketch.finish()


@lru_cache(maxsize=8)
def halo(colour: Colour) -> Image.Image:
    """A hex picked out in a colour."""
    sketch = Sketch(160, 180)
    sketch.polygon(corners((0, 0), 85), INK)
    sketch.polygon(corners((0, 0), 83), colour)
    sketch.polygon(corners((0, 0), 73), (*colour, 150))
    return sketch.finish()


@lru_cache(maxsize=16)
def _die(count: int) -> Image.Image:
    sketch = Sketch(72, 72)
    sketch.slab((0, 0), 58, 58, 13, INK)
    sketch.slab((0, 0), 51, 51, 10, WHITE)
    sketch.text(str(count), (0, 0), Face.HEAVY, 52, INK, 46)
    return sketch.finish(shadow=3)
