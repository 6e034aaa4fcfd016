"""The title band and the Greek key border."""

from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from renders.lettering import Face, fit, length, write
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
    image.paste(INK, (0, 0, image.width, height))
    size, room, baseline = height * 9 // 16, image.width - 2 * BORDER, height * 0.72
    line = fit(caption, Face.BOLD, size, room * 0.55, size * 2 // 3)
    write(image, (image.width - BORDER, baseline), line, GOLD, "rs")
    room -= length(line) + size
    write(image, (BORDER, baseline), fit(title, Face.TITLE, size, room, size * 3 // 5), PARCHMENT)


@lru_cache(maxsize=12)
def _meander(run: int) -> Image.Image:
    strip = Image.new("RGB", (run, BORDER))
    key = _key()
    for x in range(0, run, key.width):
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
