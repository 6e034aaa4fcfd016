"""The whole map, and a close look round one hex."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from renders.battlefield import alt, bands, layout, names, scenery, surround, tokens
from renders.battlefield.camera import PHONE_WIDTH, frame, whole_field
from renders.battlefield.marks import Marks, marks_of
from renders.battlefield.sketch import stamp
from renders.battlefield.staging import Stage
from renders.palette import GOLD, PARCHMENT
from renders.picture import Picture, as_jpeg
from rules.ancients.model.hexes import HEXES, Hex
from rules.ancients.view import BattleView
from rules.core import Event

_WHOLE = whole_field(layout.HEX_WIDTH, layout.FIELD_SIZE[0])
_CORNER = layout.LEFT, layout.FIELD_TOP
_FRAMED = _WHOLE._replace(left=-layout.LEFT, top=-layout.FIELD_TOP)


class HexMap(NamedTuple):
    """The whole map in its own pixels. A hex has a corner at the top, `radius` from its centre."""

    size: tuple[int, int]
    radius: float
    centres: Mapping[Hex, tuple[int, int]]


def hex_map() -> HexMap:
    """Where each hex is on `draw_map`'s picture, which is the same in every battle."""
    centres = {at: _FRAMED.centre(at) for at in HEXES}
    return HexMap((layout.WIDTH, layout.HEIGHT), layout.RADIUS, centres)


def draw_map(view: BattleView, events: Sequence[Event] = (), caption: str = "") -> Picture:
    """The position with `events` marked on it. Nothing in it comes from anybody's hand."""
    when, marks = names.of_turn(view, caption), marks_of(events)
    image = surround.framed(view, when)
    scenery.pitch_camps(image, view.tiles, _FRAMED)
    ordered = () if view.verdict else (*view.orders, *view.leader_orders)
    for at in ordered:
        stamp(image, tokens.halo(GOLD, _WHOLE.zoom), _FRAMED.centre(at))
    labels = dict.fromkeys((*view.units, *view.leaders, *marks.graves, *marks.hexes), PARCHMENT)
    lettering = surround.lettering(view, (at for at in HEXES if at not in labels))
    Stage(view, _WHOLE, marks, labels, lettering=lettering).draw(image, _CORNER)
    return as_jpeg(image, "battlefield", alt.of_map(view, caption or when))


def draw_around(view: BattleView, at: Hex, caption: str = "") -> Picture:
    """One hex and its surroundings, all of them named."""
    camera = frame([at], PHONE_WIDTH, (620, 620))
    assert camera
    field, shown = scenery.ground(view.tiles, camera), camera.hexes(beyond=-0.48)
    stamp(field, tokens.halo(GOLD, camera.zoom), camera.centre(at))
    Stage(view, camera, Marks(), dict.fromkeys(shown, PARCHMENT) | {at: GOLD}).draw(field)
    when = names.of_turn(view, caption)
    image = bands.scored(field, view, when, f"Around {at}", {})
    return as_jpeg(image, "close-up", alt.of_map(view, f"{when} · around {at}", shown))
