"""The whole map with its panels, and windows on a part of it."""

import math
from collections.abc import Iterator, Sequence

from renders.frame import BORDER, draw_border, draw_heading
from renders.greece import panels
from renders.greece.alt import describe
from renders.greece.geography import site
from renders.greece.news import News, Topic, gather_news
from renders.greece.placing import within
from renders.greece.scene import Scene
from renders.greece.sides import Looks, looks
from renders.palette import Colour
from renders.picture import Picture, as_jpeg
from renders.sprites import Box, Sprite, between, bounds
from rules.core import Event, SegmentEnded
from rules.peloponnesian.view import WarView

WIDTH, FOOT = 2000, 2364
HEADING, SMALL_HEADING = 104, 68
LOWEST_TOP = 400
"""However little is in play, the map reaches this far north."""
ZOOM = (900, 720)
WIDEST_CLOSE_UP = (1200, 1100)
SURROUNDINGS = 220
GUTTER = 14


def draw(
    view: WarView, events: Sequence[Event] = (), caption: str = "", focus: str | None = None
) -> Picture:
    """The map with `events` marked on it; zoomed in if `focus` is a space."""
    news = gather_news(view, events)
    caption = caption or _moment(view, events)
    if focus and focus in view.spaces:
        return _detail(view, news, bounds([site(focus).at]), caption, focus)

    sides, whole = looks(view.scenario), _extent(view)
    scene = Scene(view, sides, news, (0, whole[1] - BORDER - HEADING, WIDTH, FOOT))
    furniture = list(_panels(view, sides))
    boxes = [(x, y, x + image.width, y + image.height) for image, x, y in furniture]
    scene.paint(whole, whole, boxes)
    for panel in furniture:
        scene.canvas.stamp(panel)
    image = scene.canvas.image
    draw_heading(image, HEADING, view.scenario.title, caption)
    draw_border(image, HEADING)
    heading = f"Map of Greece: {view.scenario.title[:100]}, {caption[:100]}."
    return as_jpeg(image, "map", describe(view, news, heading, list(view.spaces)))


def close_up(view: WarView, events: Sequence[Event]) -> Picture | None:
    """All that `events` marked if it is local, or else the fighting if that is; otherwise None."""
    news = gather_news(view, events)
    for spaces in filter(None, (news.scenes, news.climax) if events else ()):
        left, top, right, bottom = box = bounds([site(s).at for s in spaces], SURROUNDINGS)
        if right - left <= WIDEST_CLOSE_UP[0] and bottom - top <= WIDEST_CLOSE_UP[1]:
            return _detail(view, news, box, _moment(view, events), None)
    return None


def side_colour(view: WarView, power: str) -> Colour:
    """The colour that a power has on the map."""
    return looks(view.scenario)[power].colour


def _moment(view: WarView, events: Sequence[Event]) -> str:
    if events and isinstance(ended := events[-1], SegmentEnded):
        return f"Turn {ended.turn} · {ended.name}"
    return f"Turn {view.turn} · {view.segment_name}"


def _headline(view: WarView, news: News, moment: str) -> tuple[str, str]:
    """The weightiest thing that happened and where, or else where the march ended and when."""
    for note in news.notes:
        if Topic.NORTH < note.topic < Topic.ESCAPE:
            return view.board.name(note.space), note.words
    if news.hops:
        return view.board.name(news.hops[-1].space), moment
    return view.board.name(news.notes[0].space if news.notes else min(news.scenes)), moment


def _extent(view: WarView) -> Box:
    """What lies inside the whole map's frame. The north is left off if it is out of play."""
    top = max(0, min(LOWEST_TOP, *(site(space).at[1] - 70 for space in view.spaces)))
    return BORDER, top, WIDTH - BORDER, FOOT - BORDER


def _panels(view: WarView, sides: Looks) -> Iterator[Sprite]:
    scenario, floor = view.scenario, FOOT - BORDER - GUTTER
    key = panels.legend(sides[next(iter(scenario.powers))]).image
    yield Sprite(key, WIDTH - BORDER - GUTTER - key.width, floor - key.height)
    cards = [
        panels.card(scenario.powers[p.id].name, sides[p.id], p, panels.remarks(view, p))
        for p in view.powers.values()
    ]
    for card in reversed([panels.calendar(view.turn, scenario.turns, scenario.first_year), *cards]):
        floor -= card.image.height
        yield Sprite(card.image, BORDER + GUTTER, floor)
        floor += 3


def _detail(view: WarView, news: News, box: Box, caption: str, focus: str | None) -> Picture:
    """A window round `box`, at the map's own scale, which on a phone is twice as large."""
    width, height = max(ZOOM[0], box[2] - box[0]), max(ZOOM[1], box[3] - box[1])
    middle = between(box[:2], box[2:], 0.5)
    left = round(min(max(middle[0] - width / 2, 0), WIDTH - width))
    top = round(min(max(middle[1] - height / 2, 0), FOOT - height))
    inside = left + BORDER, top, left + width - BORDER, top + height - BORDER
    window = left, top - BORDER - SMALL_HEADING, left + width, top + height
    scene = Scene(view, looks(view.scenario), news, window)
    scene.paint(_extent(view), inside, focus=focus)

    shown = [space for space in view.spaces if within(site(space).at, inside)]
    shown.sort(key=lambda space: math.dist(site(space).at, middle))
    place, words = (view.board.name(focus), caption) if focus else _headline(view, news, caption)
    image = scene.canvas.image
    draw_heading(image, SMALL_HEADING, place, words)
    draw_border(image, SMALL_HEADING)
    heading = f"Close-up of the map round {place}, {caption[:100]}."
    return as_jpeg(image, "close-up", describe(view, news, heading, shown))
