"""A game's tracks over time."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Track:
    """One side's figure on one track, at one moment."""

    name: str
    side: str
    colour: tuple[int, int, int]
    value: int
