"""The names of the spaces and the seas."""

from functools import cache

from PIL import Image, ImageDraw, ImageFilter

from renders.lettering import Face, Font, font, length
from renders.palette import INK, PARCHMENT
from renders.sprites import Sprite

CHIEF_CITIES = frozenset({"argos", "athens", "corinth", "sparta", "thebes"})
SEAS = {"AEGEAN SEA": (1720, 800), "IONIAN SEA": (230, 1640)}
SPRAY = (140, 196, 208)
HALO = 6
HALO_EDGE = [max(0, min(240, value * 8 - 30)) for value in range(256)]


def name_size(space: str, name: str) -> tuple[int, int]:
    return length((name, _font(space))), 26


@cache
def space_name(space: str, name: str) -> Sprite:
    """Ink on a pale halo, which reads on land and sea alike."""
    width, height = name_size(space, name)
    letters = Image.new("L", (width + 2 * HALO, height + 2 * HALO + 4))
    ImageDraw.Draw(letters).text((HALO, HALO + 21), name, 255, _font(space), "ls")
    image = Image.new("RGBA", letters.size, PARCHMENT)
    image.paste(INK, mask=letters)
    image.putalpha(letters.filter(ImageFilter.GaussianBlur(2)).point(HALO_EDGE))
    return Sprite(image, -HALO, -HALO)


@cache
def sea_name(name: str) -> Sprite:
    face, spacing = font(Face.ITALIC, 34), 13
    width = round(sum(face.getlength(letter) + spacing for letter in name))
    letters = Image.new("L", (width, 44))
    x = 0.0
    for letter in name:
        ImageDraw.Draw(letters).text((x, 34), letter, 220, face, "ls")
        x += face.getlength(letter) + spacing
    image = Image.new("RGBA", letters.size, SPRAY)
    image.putalpha(letters)
    return Sprite(image, -width // 2, -22)


def _font(space: str) -> Font:
    return font(Face.TITLE, 29) if space in CHIEF_CITIES else font(Face.BOLD, 27)
