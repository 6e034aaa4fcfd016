"""The title band and the Greek key border."""

from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw

from renders.lettering import Face, fit
from renders.palette import CLAY, GOLD, INK, PARCHMENT

BORDER = 30
KEY = ((0, 21), (24, 21)), ((3, 21), (3, 6), (21, 6), (21, 16), (9, 16), (9, 11), (15, 11))


def draw_border(image: Image.Image, top: int = 0) -> None:
    """Frame what lies below `top`, covering its outermost `BORDER` pixels."""
    width, height = image.size
    across, down = _meander(width), _meander(height - top)
    image.paste(across, (0, top))
    image.paste(across.transpose(Image.Transpose.ROTATE_180), (0, height - BORDER))
    image.paste(down.transpose(Image.Transpose.ROTATE_90), (0, top))
    image.paste(down.transpose(Image.Transpose.ROTATE_270), (width - BORDER, top))
    pen = ImageDraw.Draw(image)
    for x in 0, width - BORDER:
        for y in top, height - BORDER:
            pen.rectangle((x, y, x + BORDER - 1, y + BORDER - 1), INK)
            pen.rectangle((x + 6, y + 6, x + 23, y + 23), None, CLAY, 2)
            pen.rectangle((x + 12, y + 12, x + 17, y + 17), CLAY)


def draw_heading(image: Image.Image, height: int, title: str, caption: str) -> None:
    """A band across the top, with the title on the left and the caption on the right."""
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width, height - 1), INK)
    size, room, baseline = height * 9 // 16, image.width - 2 * BORDER, height * 0.72
    text, face = fit(caption, Face.BOLD, size, room * 0.55, size * 2 // 3)
    pen.text((image.width - BORDER, baseline), text, GOLD, face, "rs")
    room -= round(face.getlength(text)) + size
    text, face = fit(title, Face.TITLE, size, room, size * 3 // 5)
    pen.text((BORDER, baseline), text, PARCHMENT, face, "ls")


def _meander(length: int) -> Image.Image:
    strip = Image.new("RGB", (length, BORDER))
    key = _key()
    for x in range(0, length, key.width):
        strip.paste(key, (x, 0))
    return strip


@cache
def _key() -> Image.Image:
    key = Image.new("RGB", (24, BORDER), INK)
    pen = ImageDraw.Draw(key)
    for stroke in KEY:
        for start, end in pairwise(stroke):
            (left, top), (right, bottom) = sorted((start, end))
            pen.rectangle((left, top, right + 1, bottom + 1), CLAY)
    pen.rectangle((0, BORDER - 2, 24, BORDER), CLAY)
    return key
