"""A band across a picture that is not of the real game, so that nobody takes it for one."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image

from renders.lettering import Face, fit, write
from renders.palette import PURPLE, WHITE
from renders.picture import Picture, as_jpeg

_BAND = 1 / 14
"""Its height, as a share of the picture's width."""


def stamped(drawing: Callable[[], Picture | None], words: str) -> Picture | None:
    if (picture := drawing()) is None:
        return None
    with Image.open(BytesIO(picture.data)) as drawn:
        band = max(round(drawn.width * _BAND), 2)
        image = Image.new("RGB", (drawn.width, drawn.height + band), PURPLE)
        image.paste(drawn, (0, band))
    line = fit(words, Face.TITLE, band * 5 // 8, image.width)
    write(image, (image.width / 2, band / 2), line, WHITE, "mm")
    return as_jpeg(image, "sandbox", f"{words}. {picture.alt}")
