"""What every renderer hands back."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Picture:
    """An encoded image, with alt text of at most 1,024 characters."""

    data: bytes
    filename: str
    alt: str
