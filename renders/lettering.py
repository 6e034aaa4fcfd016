"""The bundled fonts, and any text made to fit in them."""

import unicodedata
from enum import Enum
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from renders.palette import Colour

Font = ImageFont.FreeTypeFont
Line = tuple[str, Font]

LONGEST_LINE = 300


class Face(Enum):
    """TITLE has Latin letters only. The others add Greek, Cyrillic, arrows and ★."""

    TITLE = "Cinzel-ExtraBold"
    TEXT = "AlegreyaSans-Medium"
    ITALIC = "AlegreyaSans-MediumItalic"
    BOLD = "AlegreyaSans-Bold"
    HEAVY = "AlegreyaSans-ExtraBold"


@lru_cache(maxsize=128)
def font(face: Face, size: int) -> Font:
    return ImageFont.truetype(Path(__file__).parent / "fonts" / f"{face.value}.ttf", size)


@lru_cache(maxsize=512)
def legible(name: str, otherwise: str) -> str:
    """A name without its emoji, or `otherwise` if the fonts cannot spell it."""
    line = _one_line(unicodedata.normalize("NFKC", name))
    if any(letter.isalnum() and not _has_glyph(Face.HEAVY, letter) for letter in line):
        return otherwise
    line = _spelt(line, Face.HEAVY)
    return line if any(map(str.isalnum, line)) else otherwise


@lru_cache(maxsize=1024)
def fit(text: str, face: Face, size: int, width: float = 2000, smallest: int | None = None) -> Line:
    """Anybody's text as one line within `width`: shrunk as far as `smallest`, then cut short.

    What the fonts lack is left out, so pass a name through `legible` first.
    """
    text = _one_line(text)
    if face is Face.TITLE and not all(_has_glyph(face, letter) for letter in text):
        face = Face.HEAVY
    text = _spelt(text, face)
    while size > (smallest or size) and (long := font(face, size).getlength(text)) > width:
        size = max(smallest or size, min(size - 1, int(size * width / long)))
    chosen = font(face, size)
    while len(text) > 1 and (long := chosen.getlength(text)) > width:
        kept = min(len(text) - 2, int(len(text) * width / long))
        text = text[: max(kept, 0)].rstrip() + "…"
    return text, chosen


def write(
    image: Image.Image, at: tuple[float, float], line: Line, colour: Colour, anchor: str = "ls"
) -> None:
    """Like `ImageDraw.text`, but many times as fast for a line that was written lately."""
    mask, left, top = _inked(line, anchor)
    image.paste(colour, (round(at[0]) + left, round(at[1]) + top), mask)


@lru_cache(maxsize=1024)
def length(line: Line) -> int:
    text, face = line
    return round(face.getlength(text))


@lru_cache(maxsize=384)
def _inked(line: Line, anchor: str) -> tuple[Image.Image, int, int]:
    text, face = line
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor)
    return mask, left, top


def _one_line(text: str) -> str:
    words = " ".join(unicodedata.normalize("NFC", text).split())[:LONGEST_LINE]
    return "".join(letter for letter in words if unicodedata.category(letter)[0] not in "CM")


def _spelt(text: str, face: Face) -> str:
    return " ".join("".join(letter for letter in text if _has_glyph(face, letter)).split())


@lru_cache(maxsize=4096)
def _has_glyph(face: Face, letter: str) -> bool:
    sample = font(face, 24)
    return letter == " " or bytes(sample.getmask(letter)) != bytes(sample.getmask("\ue000"))
