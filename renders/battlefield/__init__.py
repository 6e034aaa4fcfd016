"""Pictures of a battle: a turn's map, the whole map, a private draft and a hand of cards."""

from renders.battlefield.arrows import Arrow
from renders.battlefield.drafts import Guide, Numbered, draw_draft
from renders.battlefield.hands import HeldCard, draw_hand
from renders.battlefield.maps import HexMap, draw_around, draw_map, hex_map
from renders.battlefield.marks import Marks
from renders.battlefield.segments import draw_segment
from renders.battlefield.tokens import side_colour
from renders.battlefield.warming import warm_up

__all__ = [
    "Arrow",
    "Guide",
    "HeldCard",
    "HexMap",
    "Marks",
    "Numbered",
    "draw_around",
    "draw_draft",
    "draw_hand",
    "draw_map",
    "draw_segment",
    "hex_map",
    "side_colour",
    "warm_up",
]
