"""The pictures of the wars. Each is a pure function of public views and events."""

from renders.greece.draft import draw_draft
from renders.greece.revolt import draw_revolt
from renders.greece.segment import draw_segment
from renders.greece.warming import warm_up
from renders.greece.whole import Circle, Layout, draw, layout, side_colour

__all__ = [
    "Circle",
    "Layout",
    "draw",
    "draw_draft",
    "draw_revolt",
    "draw_segment",
    "layout",
    "side_colour",
    "warm_up",
]
