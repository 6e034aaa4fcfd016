"""The whole map with its panels, and a zoom on a part of it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from renders.frame import BORDER, draw_border, draw_heading
from renders.greece import alt
from renders.greece.art import panels
from renders.greece.art.sides import looks, side_name
from renders.greece.geography import WIDTH, site
from renders.greece.news.gathering import gather_news, moment
from renders.greece.scenes.placing import within
from renders.greece.scenes.survey import Survey
from renders.lettering import legible
from renders.palette import Colour
from renders.picture import Picture, as_jpeg
from renders.sprites import Box, Sprite
from rules.core import Event
from rules.peloponnesian.view import WarView

FOOT = 2364
HEADING, SMALL_HEADING = 104, 68
LOWEST_TOP = 400
"""However little is in play, the map reaches this far north."""
ZOOM = (900, 720)
GUTTER = 14
REACH = 33


class SpaceMap(NamedTuple):
    """The whole map in its own pixels. Circles of `radius` round the spaces do not overlap."""

    size: tuple[int, int]
    radius: int
    centres: Mapping[str, tuple[int, int]]


def draw_map(view: WarView, events: Sequence[Event] = (), caption: str = "") -> Picture:
    """The whole map, with `events` marked on it."""
    news, caption, window = (
        gather_news(view, events),
        _caption(view, events, caption),
        _window(view),
    )
    furniture, extent = list(_panels(view)), _extent(view)
    image = Survey(view, news, window).paint(extent, extent, [panel.box for panel in furniture])
    for panel in furniture:
        image.paste(panel.image, (panel.left, panel.top - window[1]))
    draw_heading(image, HEADING, legible(view.scenario.title, "Greece"), caption)
    draw_border(image, HEADING)
    heading = f"Map of Greece: {view.scenario.title[:100]}, {caption[:100]}."
    told = alt.standing(view), alt.happenings(view, news), alt.position(view, view.spaces)
    return as_jpeg(image, "map", alt.compose(heading, *told))


def draw_around(view: WarView, focus: str, caption: str = "") -> Picture:
    """A window at the map's own scale, which on a phone is twice as large."""
    news, caption = gather_news(view, ()), _caption(view, (), caption)
    (width, height), middle = ZOOM, site(focus).at
    left = min(max(middle[0] - width // 2, 0), WIDTH - width)
    top = min(max(middle[1] - height // 2, 0), FOOT - height)
    inside = left + BORDER, top, left + width - BORDER, top + height - BORDER
    window = left, top - BORDER - SMALL_HEADING, left + width, top + height
    image = Survey(view, news, window).paint(_extent(view), inside, focus=focus)
    draw_heading(image, SMALL_HEADING, view.board.name(focus), caption)
    draw_border(image, SMALL_HEADING)

    shown = [space for space in view.spaces if within(site(space).at, inside)]
    shown.sort(key=lambda space: math.dist(site(space).at, middle))
    heading = f"The map round {view.board.name(focus)}, {caption[:100]}."
    told = alt.holders(view, shown[:5]), alt.happenings(view, news), alt.position(view, shown)
    return as_jpeg(image, "zoom", alt.compose(heading, *told))


def space_map(view: WarView) -> SpaceMap:
    """Where each space in play is on `draw_map`'s picture, which is the same all through a war."""
    _, top, width, bottom = _window(view)
    centres = {space: (site(space).at[0], site(space).at[1] - top) for space in view.board.spaces}
    return SpaceMap((width, bottom - top), REACH, centres)


def side_colour(view: WarView, power: str) -> Colour:
    """The colour that a power has on the map."""
    return looks(view.scenario)[power].colour


def _caption(view: WarView, events: Sequence[Event], given: str) -> str:
    turn, segment = moment(view, events)
    return legible(given or f"Turn {turn} · {segment}", f"Turn {turn}")


def _extent(view: WarView) -> Box:
    """What lies inside the whole map's frame. The north is left off if it is out of play."""
    top = max(0, min(LOWEST_TOP, *(site(space).at[1] - 70 for space in view.board.spaces)))
    return BORDER, top, WIDTH - BORDER, FOOT - BORDER


def _window(view: WarView) -> Box:
    return 0, _extent(view)[1] - BORDER - HEADING, WIDTH, FOOT


def _panels(view: WarView) -> Iterator[Sprite]:
    scenario, floor, sides = view.scenario, FOOT - BORDER - GUTTER, looks(view.scenario)
    key = panels.legend(sides[next(iter(scenario.powers))]).image
    yield Sprite(key, WIDTH - BORDER - GUTTER - key.width, floor - key.height)
    cards = [
        panels.card(side_name(scenario, p.id), sides[p.id], p, panels.remarks(view, p))
        for p in view.powers.values()
    ]
    for card in reversed([panels.calendar(view.turn, scenario.turns, scenario.first_year), *cards]):
        floor -= card.image.height
        yield Sprite(card.image, BORDER + GUTTER, floor)
        floor += 3
