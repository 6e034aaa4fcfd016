"""The bundled fonts, and any text made to fit in them."""

import unicodedata
from enum import Enum
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

Font = ImageFont.FreeTypeFont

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


def legible(name: str, otherwise: str) -> str:
    """A name without its emoji, or `otherwise` if the fonts cannot spell it."""
    line = _one_line(unicodedata.normalize("NFKC", name))
    if any(letter.isalnum() and not _has_glyph(Face.HEAVY, letter) for letter in line):
        return otherwise
    line = _spelt(line, Face.HEAVY)
    return line if any(map(str.isalnum, line)) else otherwise


def fit(
    text: str, face: Face, size: int, width: float, smallest: int | None = None
) -> tuple[str, Font]:
    """Anybody's text as one line within `width`: shrunk as far as `smallest`, then cut short.

    What the fonts lack is left out, so pass a name through `legible` first.
    """
    text = _one_line(text)
    if face is Face.TITLE and not all(_has_glyph(face, letter) for letter in text):
        face = Face.HEAVY
    text = _spelt(text, face)
    while size > (smallest or size) and (length := font(face, size).getlength(text)) > width:
        size = max(smallest or size, min(size - 1, int(size * width / length)))
    chosen = font(face, size)
    while len(text) > 1 and (length := chosen.getlength(text)) > width:
        kept = min(len(text) - 2, int(len(text) * width / length))
        text = text[: max(kept, 0)].rstrip() + "…"
    return text, chosen


def _one_line(text: str) -> str:
    words = " ".join(unicodedata.normalize("NFC", text).split())[:LONGEST_LINE]
    return "".join(letter for letter in words if unicodedata.category(letter)[0] not in "CM")


def _spelt(text: str, face: Face) -> str:
    return " ".join("".join(letter for letter in text if _has_glyph(face, letter)).split())


@lru_cache(maxsize=4096)
def _has_glyph(face: Face, letter: str) -> bool:
    sample = font(face, 24)
    return letter == " " or bytes(sample.getmask(letter)) != bytes(sample.getmask("\ue000"))
