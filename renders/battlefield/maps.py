"""The public map, whole or zoomed in."""

from collections.abc import Sequence

from PIL import Image

from renders.battlefield import alt, scenery, surround
from renders.battlefield.drafts import halo
from renders.battlefield.layout import HEX_WIDTH, Box, centre, hexes_in, window
from renders.battlefield.marks import Marks, draw_with_pieces, marks_of
from renders.battlefield.sketch import stamp
from renders.palette import GOLD, WHITE
from renders.picture import Picture, as_jpeg
from rules.ancients.model.hexes import Hex
from rules.ancients.view import BattleView
from rules.core import Event

_WIDEST_CLOSE_UP = 8 * HEX_WIDTH


def draw(
    view: BattleView, events: Sequence[Event], caption: str, focus: Hex | None = None
) -> Picture:
    """The position with `events` marked on it. Nothing in it comes from anybody's hand."""
    field = _field(view, marks_of(events), focus)
    if focus:
        return _part(view, field, window([focus]), f"{caption} · around {focus}")
    surround.name_sections(field)
    image = surround.framed(field, view, caption)
    return as_jpeg(image, "battlefield", alt.of_map(view, caption))


def close_up(view: BattleView, events: Sequence[Event], caption: str) -> Picture | None:
    """The fighting at a size that a phone can show, if it was all in one part of the field."""
    marks = marks_of(events)
    if not marks.blows:
        return None
    box = window([at for _, *ends in marks.blows for at in ends])
    if box[2] - box[0] > _WIDEST_CLOSE_UP:
        return None
    return _part(view, _field(view, marks), box, caption)


def _field(view: BattleView, marks: Marks, focus: Hex | None = None) -> Image.Image:
    field = scenery.field(view.tiles)
    lit = {} if view.verdict else dict.fromkeys((*view.orders, *view.leader_orders), GOLD)
    for at, colour in (lit | ({focus: WHITE} if focus else {})).items():
        stamp(field, halo(colour), centre(at))
        scenery.name_hex(field, at)
    draw_with_pieces(field, view, marks)
    return field


def _part(view: BattleView, field: Image.Image, box: Box, caption: str) -> Picture:
    image = surround.captioned(field.crop(box), caption, f"Banners: {alt.score(view)}")
    return as_jpeg(image, "close-up", alt.of_map(view, caption, hexes_in(box)))
