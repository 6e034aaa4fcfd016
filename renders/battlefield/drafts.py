"""The private picture of a player's draft, with what he can do next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image

from renders.battlefield import alt, scenery, surround
from renders.battlefield.arrows import FLAME
from renders.battlefield.layout import centre, corners, hexes_in, towards, window
from renders.battlefield.marks import Marks, draw_with_pieces
from renders.battlefield.sketch import Sketch, stamp, words
from renders.lettering import Face
from renders.palette import GOLD, INK, WHITE, Colour
from renders.picture import Picture, as_jpeg
from rules.ancients.hexes import HEXES, Hex
from rules.ancients.state import Position

_OPEN: Colour = (150, 232, 150)


@dataclass(frozen=True, slots=True)
class Guide:
    """What to point out on a draft. With nothing to point out, the whole field is shown."""

    caption: str
    note: str = ""
    """What the colours mean."""
    ordered: Collection[Hex] = ()
    """Gold."""
    open: Collection[Hex] = ()
    """Green: pieces that can be picked, and hexes that can be reached."""
    spent: Collection[Hex] = ()
    """White: hexes from which a unit could not battle."""
    targets: Mapping[Hex, int] = field(default_factory=dict)
    """Orange, with the most dice that could be rolled at each."""
    marks: Marks = field(default_factory=Marks)

    @property
    def hexes(self) -> Sequence[Hex]:
        return [*self.ordered, *self.open, *self.spent, *self.targets, *self.marks.hexes]


def draw_draft(position: Position, guide: Guide) -> Picture:
    image = scenery.field(position.tiles)
    layers = (
        (guide.spent, WHITE),
        (guide.open, _OPEN),
        (guide.ordered, GOLD),
        (guide.targets, FLAME),
    )
    for hexes, colour in layers:
        for at in hexes:
            stamp(image, halo(colour), centre(at))
    draw_with_pieces(image, position, guide.marks)
    for hexes, _ in layers:
        for at in hexes:
            if position.holder(at):
                stamp(image, *scenery.name_tag(at, INK, WHITE))
            else:
                stamp(image, words(at, Face.HEAVY, 58, INK, halo=WHITE), centre(at))
    for at, dice in guide.targets.items():
        stamp(image, _die(dice), towards(centre(at), 36, 60))
    box = window(list(guide.hexes or HEXES))
    image = surround.captioned(image.crop(box), guide.caption, guide.note)
    return as_jpeg(image, "draft", f"{_in_words(guide)} {alt.pieces(position, hexes_in(box))}")


def _in_words(guide: Guide) -> str:
    parts = {
        "Ordered": guide.ordered,
        "Open to you": guide.open,
        "In reach, with no battle": guide.spent,
        "Targets": [f"{at} (dice: {dice})" for at, dice in guide.targets.items()],
    }
    listed = " ".join(f"{name}: {', '.join(hexes)}." for name, hexes in parts.items() if hexes)
    return f"Your draft. {guide.caption}. {listed}"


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
