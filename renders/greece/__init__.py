"""The map of Greece."""

from renders.greece.maps import close_up, draw, side_colour

__all__ = ["close_up", "draw", "side_colour"]
