"""The pictures of the wars. Each is a pure function of public views and events."""

from renders.greece.draft import draw_draft
from renders.greece.revolt import draw_revolt
from renders.greece.segment import draw_segment
from renders.greece.warming import warm_up
from renders.greece.whole import SpaceMap, draw_around, draw_map, side_colour, space_map

__all__ = [
    "SpaceMap",
    "draw_around",
    "draw_draft",
    "draw_map",
    "draw_revolt",
    "draw_segment",
    "side_colour",
    "space_map",
    "warm_up",
]
