"""The public map, whole or zoomed in."""

from collections.abc import Sequence

from renders.battlefield import alt, scenery, surround
from renders.battlefield.drafts import halo
from renders.battlefield.layout import centre, hexes_in, window
from renders.battlefield.marks import draw_with_pieces, marks_of
from renders.battlefield.sketch import stamp
from renders.palette import GOLD, WHITE
from renders.picture import Picture, as_jpeg
from rules.ancients.hexes import Hex
from rules.ancients.view import BattleView
from rules.core import Event


def draw(
    view: BattleView, events: Sequence[Event] = (), caption: str = "", focus: Hex | None = None
) -> Picture:
    """The position with `events` marked on it. Nothing in it comes from anybody's hand."""
    play = view.play or view.last_play
    caption = caption or (f"Turn {view.turn}" if play else "Opening position")
    field = scenery.field(view.tiles)
    for at in (*view.orders, *view.leader_orders):
        stamp(field, halo(GOLD), centre(at))
    if focus:
        stamp(field, halo(WHITE), centre(focus))
    draw_with_pieces(field, view, marks_of(events))
    if focus:
        box = window([focus])
        caption = f"{caption} · around {focus}"
        image = surround.captioned(field.crop(box), caption, f"Banners: {alt.score(view)}")
        return as_jpeg(image, "battlefield", alt.of_map(view, caption, play, hexes_in(box)))
    surround.name_sections(field)
    image = surround.framed(field, view, caption, play)
    return as_jpeg(image, "battlefield", alt.of_map(view, caption, play))
