"""Pictures of a battle: the map, a private draft and a hand of cards."""

from renders.battlefield.arrows import Arrow
from renders.battlefield.cards import HeldCard, draw_hand
from renders.battlefield.drafts import Guide, draw_draft
from renders.battlefield.maps import close_up, draw
from renders.battlefield.marks import Marks
from renders.battlefield.tokens import side_colour

__all__ = [
    "Arrow",
    "Guide",
    "HeldCard",
    "Marks",
    "close_up",
    "draw",
    "draw_draft",
    "draw_hand",
    "side_colour",
]
