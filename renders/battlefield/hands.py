"""The private picture of a hand: a row for each card, so that a phone can show its words."""

import textwrap
from collections.abc import Collection, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from renders.battlefield import cards, inset
from renders.battlefield.bands import phone_text
from renders.battlefield.camera import PHONE_WIDTH
from renders.battlefield.drafts import Guide, paint
from renders.battlefield.sketch import stamp
from renders.lettering import Face
from renders.palette import FADED_INK, INK, PARCHMENT
from renders.picture import Picture, as_jpeg
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Position

_GAP, _SIGN = 8, 96
_ROW = inset.SIZE[1] + _GAP
_TEXT_LEFT = _GAP + _SIGN + 12
_MAP_LEFT = PHONE_WIDTH - _GAP - inset.SIZE[0]


class HeldCard(NamedTuple):
    """A card in a hand, with plain words on what it does and what it could order now."""

    card: Card
    effect: str
    prospect: str
    hexes: Collection[Hex]
    number: int = 0
    """Its place in a panel's list."""


def draw_hand(
    view: Position, seat: str, hand: Sequence[HeldCard], guide: Guide | None = None
) -> Picture:
    """Each card with a little map of the pieces that it could order, below any `guide`."""
    field, words = paint(view, guide) if guide else (Image.new("RGB", (0, 0)), "")
    image = Image.new("RGB", (PHONE_WIDTH, field.height + max(1, len(hand)) * _ROW + _GAP), INK)
    image.paste(field)
    for n, held in enumerate(hand):
        _row(image, view, seat, held, field.height + _GAP + n * _ROW)
    listed = " ".join(f"{_title(held)}: {held.prospect}." for held in hand)
    return as_jpeg(image, "hand", f"Your hand. {listed or 'It is empty.'} {words}".strip())


def _title(held: HeldCard) -> str:
    return f"{held.number}. " * bool(held.number) + CARDS[held.card].title


def _row(image: Image.Image, view: Position, seat: str, held: HeldCard, top: int) -> None:
    rules, pen = CARDS[held.card], ImageDraw.Draw(image)
    colour, bottom = cards.FAMILY_COLOURS[rules.family], top + inset.SIZE[1] - 1
    pen.rectangle((_GAP, top, _MAP_LEFT - 3, bottom), PARCHMENT)
    pen.rectangle((_GAP, top, _GAP + _SIGN, bottom), colour)
    sign = cards.sign(held.card, view.army(seat).home, 76)
    stamp(image, sign, (_GAP + _SIGN / 2, (top + bottom) / 2))
    effect = textwrap.wrap(held.effect, 48, max_lines=2, placeholder="…")
    lines = [
        (_title(held), Face.HEAVY, 38, INK, 25),
        *((line, Face.TEXT, 28, INK, 61 + 28 * n) for n, line in enumerate(effect)),
        (held.prospect, Face.HEAVY, 31, colour if held.hexes else FADED_INK, 123),
    ]
    for text, face, size, fill, down in lines:
        line = phone_text(text, face, size, fill, _MAP_LEFT - _TEXT_LEFT - 12)
        stamp(image, line, (_TEXT_LEFT, top + down), 0)
    image.paste(inset.draw(view, held.hexes), (_MAP_LEFT, top))
