"""The bands above and below a part of the field."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from renders.battlefield import emblems, names, tokens
from renders.battlefield.camera import PHONE_WIDTH, SMALLEST_TEXT
from renders.battlefield.sketch import icon, stamp, words
from renders.lettering import Face
from renders.palette import GOLD, INK, PARCHMENT, WHITE, Colour, mix
from rules.ancients.model.hexes import Edge
from rules.ancients.model.state import Position

HEIGHT = 84
_LEFT, _SCORE = 16, 500
_BAR = _SCORE + 150, _SCORE + 292


def phone_text(text: str, face: Face, size: int, fill: Colour, width: int) -> Image.Image:
    """Words that are cut short rather than shrunk past reading."""
    return words(text, face, size, fill, width, smallest=SMALLEST_TEXT)


def scored(
    part: Image.Image, position: Position, above: str, title: str, gains: Mapping[str, int]
) -> Image.Image:
    """Under two lines in the colour of the active side, or the victor, and the score."""
    image = Image.new("RGB", (PHONE_WIDTH, HEIGHT + part.height), INK)
    pen, room = ImageDraw.Draw(image), _SCORE - 2 * _LEFT - 8
    winners = position.verdict.winners if position.verdict else ()
    colour = tokens.side_colour(position, winners[0] if winners else position.active)
    pen.polygon([(0, 0), (_SCORE - 4, 0), (_SCORE - 20, HEIGHT - 1), (0, HEIGHT - 1)], colour)
    stamp(image, phone_text(above, Face.BOLD, SMALLEST_TEXT, PARCHMENT, room), (_LEFT, 21), 0)
    stamp(image, phone_text(title, Face.HEAVY, 40, WHITE, room), (_LEFT, 56), 0)
    for seat, army in position.scenario.armies.items():
        _score(image, position, seat, gains.get(seat, 0), 23 if army.home is Edge.NORTH else 61)
    image.paste(part, (0, HEIGHT))
    return image


def _score(image: Image.Image, position: Position, seat: str, gain: int, y: int) -> None:
    """The banners just won are gold."""
    won, needed = position.banners[seat], position.army(seat).banners_to_win
    colour = mix(tokens.side_colour(position, seat), WHITE, 0.28)
    name = phone_text(names.of_side(position, seat), Face.BOLD, 30, mix(colour, WHITE, 0.5), 138)
    stamp(image, name, (_BAR[0] - 8, y), 1)
    pen, (left, right) = ImageDraw.Draw(image), _BAR
    for count, fill in (needed, mix(INK, WHITE, 0.16)), (won, GOLD), (won - gain, colour):
        if count > 0:
            end = left + (right - left) * min(1, count / needed)
            pen.rectangle((left, y - 9, end, y + 9), fill)
    fill = GOLD if gain else WHITE
    stamp(image, icon(emblems.BANNER, 22, fill), (right + 4, y), 0)
    stamp(image, phone_text(f"{won}/{needed}", Face.HEAVY, 32, fill, 76), (PHONE_WIDTH - 4, y), 1)


def captioned(part: Image.Image, caption: str, note: str) -> Image.Image:
    """Under a dark band, with a note beneath it if there is one."""
    top, bottom = 60, 48 if note else 0
    image = Image.new("RGB", (part.width, part.height + top + bottom), INK)
    image.paste(part, (0, top))
    middle, room = image.width / 2, part.width - 2 * _LEFT
    stamp(image, phone_text(caption, Face.HEAVY, 40, GOLD, room), (middle, top / 2))
    stamp(image, phone_text(note, Face.BOLD, 31, WHITE, room), (middle, image.height - bottom / 2))
    return image
