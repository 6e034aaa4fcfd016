"""A game's tracks over time."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, cycle

from PIL import Image, ImageDraw

from renders.lettering import Face, fit, legible
from renders.palette import CLAY, FADED_INK, INK, PARCHMENT, RULE, Colour
from renders.picture import Picture, as_png


@dataclass(frozen=True, slots=True)
class Track:
    """One side's figure on one track, at one moment."""

    name: str
    side: str
    colour: tuple[int, int, int]
    value: int


Point = tuple[float, float]
Moment = tuple[str, Sequence[Track]]

# Drawn at twice the size and reduced, since Pillow does not smooth lines.
WIDTH = 2000
MARGIN = 60
HEADER = 170
KEY_ROW = 110
PANEL = 640
FOOTER = 110
LEFT, RIGHT = 250, WIDTH - 270
FIGURES = 60
TICK_GAP = 260
MARKERS = ((24, 0), (4, 45), (3, 0), (4, 0), (3, 180), (5, 0))
"""The corners and rotation of each side's marker."""


def draw_chart(title: str, moments: Sequence[Moment]) -> Picture:
    """A panel for each track, with a line for each side. Every moment lists the same tracks."""
    histories = list(zip(*(tracks for _, tracks in moments), strict=True))
    names = list(dict.fromkeys(history[0].name for history in histories))
    colours = {history[0].side: history[0].colour for history in histories}
    markers = dict(zip(colours, cycle(MARKERS)))
    top = HEADER + KEY_ROW * math.ceil(len(colours) / 3) + 20

    image = Image.new("RGB", (WIDTH, top + PANEL * len(names) + FOOTER), PARCHMENT)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH, HEADER - 20), INK)
    pen.rectangle((0, HEADER - 20, WIDTH, HEADER - 10), CLAY)
    text, face = fit(legible(title, "The game"), Face.TITLE, 96, WIDTH - 2 * MARGIN, 60)
    pen.text((WIDTH / 2, 78), text, PARCHMENT, face, "mm")
    for number, (side, colour) in enumerate(colours.items()):
        column = (WIDTH - 2 * MARGIN) / min(len(colours), 3)
        x, y = MARGIN + column * (number % 3), HEADER + KEY_ROW * (number // 3) + 66
        pen.line((x, y, x + 130, y), colour, 12)
        _mark(pen, (x + 65, y), markers[side], colour)
        text, face = fit(legible(side, f"Side {number + 1}"), Face.HEAVY, 76, column - 170, 54)
        pen.text((x + 155, y), text, colour, face, "lm")

    ticks = _ticks([label for label, _ in moments])
    for number, name in enumerate(names):
        lines = [history for history in histories if history[0].name == name]
        _draw_panel(pen, top + PANEL * number, lines, markers, ticks)
    for x, label in ticks:
        text, face = fit(label, Face.BOLD, FIGURES, TICK_GAP - 20, 44)
        pen.text((x, image.height - FOOTER + 30), text, FADED_INK, face, "lm")
    return as_png(image.reduce(2), "chart", _describe(title, histories))


def _across(index: int, moments: int) -> float:
    return LEFT + (RIGHT - LEFT) * index / max(moments - 1, 1)


def _ticks(labels: Sequence[str]) -> list[tuple[float, str]]:
    """Where each period ("Turn 2" of "Turn 2 · Sieges") begins, as far as there is room."""
    ticks: list[tuple[float, str]] = []
    periods = [label.partition(" · ")[0] for label in labels]
    for index, period in enumerate(periods):
        x = _across(index, len(labels))
        if not ticks or (period != periods[index - 1] and x - ticks[-1][0] >= TICK_GAP):
            ticks.append((x, period))
    return ticks


def _levels(values: Sequence[int]) -> range:
    """A few round figures that span the values and zero."""
    low, high = min(0, *values), max(1, *values)
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if step * 4 >= high - low)
    return range(low // step * step, high + step, step)


def _draw_panel(
    pen: ImageDraw.ImageDraw,
    top: int,
    lines: Sequence[Sequence[Track]],
    markers: Mapping[str, tuple[int, int]],
    ticks: Sequence[tuple[float, str]],
) -> None:
    ceiling, floor = top + 135, top + PANEL - 60
    levels = _levels([track.value for line in lines for track in line])

    def height(value: int) -> float:
        return floor - (floor - ceiling) * (value - levels[0]) / (levels[-1] - levels[0])

    text, face = fit(lines[0][0].name, Face.TITLE, 70, WIDTH - 2 * MARGIN)
    pen.text((MARGIN, top + 50), text, INK, face, "lm")
    for x, _ in ticks:
        pen.line((x, ceiling, x, floor + 24), RULE, 4)
    for level in levels:
        y = height(level)
        pen.line((LEFT, y, RIGHT, y), RULE if level else FADED_INK, 4)
        text, face = fit(_figure(level), Face.TEXT, FIGURES, LEFT - 50, 36)
        pen.text((LEFT - 36, y), text, FADED_INK, face, "rm")

    marks = []
    for number, line in enumerate(lines):
        # Sides that are level stay visible: their lines lie a little apart, their markers in turn.
        lift = 5 * (number - (len(lines) - 1) / 2)
        points = [(_across(i, len(line)), height(t.value) + lift) for i, t in enumerate(line)]
        pen.line(points, line[0].colour, 10, "curve")
        stride = max(1, len(points) // 4)
        spaced = points[stride * number // len(lines) : -1 - stride // 5 : stride]
        marks += [(point, line[0]) for point in (*spaced, points[-1])]
    for point, track in marks:
        _mark(pen, point, markers[track.side], track.colour)

    y = ceiling - 2.0 * FIGURES
    finals = sorted((line[-1] for line in lines), key=lambda track: -track.value)
    for above, track in enumerate(finals):
        lowest = floor + 10 - FIGURES * (len(finals) - above - 1)
        y = min(max(height(track.value), y + FIGURES), lowest)
        text, face = fit(_figure(track.value), Face.HEAVY, 68, WIDTH - RIGHT - 60, 36)
        pen.text((RIGHT + 44, y), text, track.colour, face, "lm")


def _mark(pen: ImageDraw.ImageDraw, at: Point, marker: tuple[int, int], colour: Colour) -> None:
    corners, rotation = marker
    radius = 16 + 36 / corners
    pen.regular_polygon((*at, radius + 5), corners, rotation, PARCHMENT)
    pen.regular_polygon((*at, radius), corners, rotation, colour)


def _figure(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def _describe(title: str, histories: Sequence[Sequence[Track]]) -> str:
    changes = (
        f"{line[0].name}, {line[0].side}: from {line[0].value:,} to {line[-1].value:,}."
        for line in histories
    )
    return " ".join([f"Chart: {title[:120]}.", *changes])
