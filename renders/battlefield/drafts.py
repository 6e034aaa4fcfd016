"""The private picture of a player's draft, with what he can do next."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PIL import Image

from renders.battlefield import alt, bands, scenery, tags, tokens
from renders.battlefield.arrows import FLAME, Arrow
from renders.battlefield.camera import PHONE_WIDTH, ZOOMS, Camera, frame, whole_field
from renders.battlefield.marks import Marks
from renders.battlefield.sketch import stamp
from renders.battlefield.staging import Badge, Stage
from renders.lettering import legible
from renders.palette import GOLD, PARCHMENT, WHITE, Colour, mix
from renders.picture import Picture, as_jpeg
from rules.ancients.model.hexes import INDEX, Hex, distance
from rules.ancients.model.state import Position

_OPEN: Colour = (150, 232, 150)
_HEIGHTS = 400, 640


class Numbered(NamedTuple):
    """A choice in the panel's list: a piece or a hex, or a blow from `source` to it."""

    number: int
    at: Hex
    source: Hex | None = None


@dataclass(frozen=True, slots=True)
class Guide:
    """What to point out on a draft. With nothing to point out, the whole field is shown."""

    caption: str
    note: str = ""
    """What the colours mean, if there is a choice to make. All other pieces are then pale."""
    ordered: Collection[Hex] = ()
    """Gold."""
    open: Collection[Hex] = ()
    """Green: pieces that can be picked, and hexes that can be reached."""
    spent: Collection[Hex] = ()
    """White: the same, but with a drawback, such as no battle after the move."""
    targets: Collection[Hex] = ()
    """Orange."""
    marks: Marks = field(default_factory=Marks)
    numbered: Sequence[Numbered] = ()
    """Their hexes need not be listed above."""


def draw_draft(position: Position, guide: Guide) -> Picture:
    image, words = paint(position, guide)
    return as_jpeg(image, "draft", words)


def paint(position: Position, guide: Guide) -> tuple[Image.Image, str]:
    """The picture, and the same in words."""
    camera = camera_for(guide)
    image = scenery.ground(position.tiles, camera)
    for at, colour in _colours(guide).items():
        stamp(image, tokens.halo(colour, camera.zoom), camera.centre(at))
    stage_for(position, camera, guide).draw(image)
    image = bands.captioned(image, legible(guide.caption, "Your draft"), guide.note)
    return image, f"{_in_words(guide)} {alt.pieces(position, camera.hexes())}"


def camera_for(guide: Guide) -> Camera:
    hexes = {*_colours(guide), *guide.marks.hexes}
    camera = frame(hexes, PHONE_WIDTH, _HEIGHTS) if hexes else None
    return camera or whole_field(ZOOMS[-1], PHONE_WIDTH)


def stage_for(position: Position, camera: Camera, guide: Guide) -> Stage:
    labels = dict.fromkeys(guide.marks.hexes, PARCHMENT)
    labels |= {at: mix(fill, WHITE, 0.45) for at, fill in _colours(guide).items()}
    once = dict.fromkeys((number, at) for number, at, _ in guide.numbered)
    badges = [Badge(tags.number(number, camera.zoom), at) for number, at in once]
    spotlight = bool(guide.note or guide.numbered)
    return Stage(position, camera, _with_blows(guide), labels, badges, spotlight)


def _colours(guide: Guide) -> dict[Hex, Colour]:
    layers: list[tuple[Iterable[Hex], Colour]] = [
        ([choice.at for choice in guide.numbered], _OPEN),
        (guide.spent, WHITE),
        (guide.open, _OPEN),
        ([*guide.ordered, *(choice.source for choice in guide.numbered if choice.source)], GOLD),
        ([*guide.targets, *(c.at for c in guide.numbered if c.source)], FLAME),
    ]
    return {at: colour for hexes, colour in layers for at in _in_order(hexes)}


def _with_blows(guide: Guide) -> Marks:
    offered = [
        (Arrow.FIRE if distance(source, at) > 1 else Arrow.ATTACK, source, at)
        for _, at, source in guide.numbered
        if source
    ]
    return replace(guide.marks, blows=[*guide.marks.blows, *offered])


def _in_order(hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=INDEX.__getitem__)


def _in_words(guide: Guide) -> str:
    parts = {
        "Choices": [
            f"{number}: {source} to {at}" if source else f"{number}: {at}"
            for number, at, source in guide.numbered
        ],
        "Ordered": _in_order(guide.ordered),
        "Open to you": _in_order(guide.open),
        "Open, with a drawback": _in_order(guide.spent),
        "Targets": _in_order(guide.targets),
    }
    listed = " ".join(f"{name}: {', '.join(hexes)}." for name, hexes in parts.items() if hexes)
    return f"Your draft. {guide.caption}. {listed}"
