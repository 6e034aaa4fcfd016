"""All that lies round the field: the frame, the title, each army's bar and the key."""

from functools import lru_cache

from PIL import Image, ImageDraw

from renders.battlefield import cards, emblems, tokens
from renders.battlefield import layout as at
from renders.battlefield.arrows import Arrow, draw_arrow
from renders.battlefield.layout import LEFT, RIGHT
from renders.battlefield.marks import burst
from renders.battlefield.sketch import icon, stamp, words
from renders.frame import draw_border
from renders.lettering import Face
from renders.palette import FADED_INK, GOLD, INK, PARCHMENT, RULE, WHITE, mix
from rules.ancients.command.reserves import placeable
from rules.ancients.model.hexes import Edge, Section, Strip, strip_of
from rules.ancients.model.troops import TROOPS
from rules.ancients.view import BattleView

_MARGIN = 28
_BANNERS_WIDTH = 520
_RESERVES_WIDTH = 330


def name_sections(field: Image.Image) -> None:
    """Along each edge, what the army there calls each third of the field."""
    for home, y in (Edge.NORTH, 20), (Edge.SOUTH, at.FIELD_HEIGHT - 20):
        for section in Section:
            x = at.spot(4 + 8 * list(Strip).index(strip_of(section, home)), 0)[0]
            label = words(
                section.upper(), Face.TITLE, 28, tokens.SIDE_COLOURS[home], halo=PARCHMENT
            )
            stamp(field, label, (x, y))


def framed(field: Image.Image, view: BattleView, caption: str) -> Image.Image:
    """The whole picture."""
    play = view.play or view.last_play
    image = _blank().copy()
    image.paste(field, (LEFT, at.FIELD_TOP))
    middle = at.FRAME + at.HEADER_HEIGHT / 2
    stamp(image, words(view.scenario.title, Face.TITLE, 62, INK, 1300), (LEFT + _MARGIN, middle), 0)
    stamp(image, words(caption, Face.ITALIC, 48, FADED_INK, 540), (RIGHT - _MARGIN, middle), 1)
    for seat, army in view.scenario.armies.items():
        north = army.home is Edge.NORTH
        score_y = at.NORTH_BAR + 60 if north else at.SOUTH_BAR + 116
        _score(image, view, seat, score_y)
        _reserves(image, view, seat, score_y)
        _troops(image, view, seat, at.NORTH_BAR + 146 if north else at.SOUTH_BAR + 32)
        if play and play.seat == seat:
            stamp(image, cards.plaque(play.card, play.acts_as, army.home), (RIGHT - 22, score_y), 1)
        else:
            _card_backs(image, view.hand_sizes[seat], score_y)
    return image


def _score(image: Image.Image, view: BattleView, seat: str, y: float) -> None:
    army, colour = view.army(seat), tokens.side_colour(view, seat)
    won, needed = view.banners[seat], army.banners_to_win
    stamp(image, tokens.badge(army.home, None, 88), (LEFT + _MARGIN - 4, y), 0)
    stamp(image, words(army.name, Face.TITLE, 54, colour, 330), (LEFT + 136, y), 0)
    stamp(image, words(str(won), Face.HEAVY, 96, colour, 110), (LEFT + 585, y - 2), 1)
    stamp(image, words(f"/{needed}", Face.BOLD, 54, FADED_INK, 80), (LEFT + 585, y + 10), 0)
    shown = min(needed, 40)
    pitch = min(44, _BANNERS_WIDTH / shown)
    for n in reversed(range(shown)):
        fill = colour if n < won * shown // needed else mix(RULE, PARCHMENT, 0.15)
        stamp(image, icon(emblems.BANNER, 46, PARCHMENT), (LEFT + 683 + n * pitch, y), 0)
        stamp(image, icon(emblems.BANNER, 42, fill), (LEFT + 682 + n * pitch, y), 0)


def _reserves(image: Image.Image, view: BattleView, seat: str, y: float) -> None:
    """Those that could enter now have a gold rim."""
    if not (codes := view.reserves[seat]):
        return
    left, due = LEFT + 1170, placeable(view, seat)
    stamp(image, words("In reserve", Face.ITALIC, 28, FADED_INK), (left, y - 34), 0)
    pitch = min(56, (_RESERVES_WIDTH - 56) / len(codes))
    for n, code in enumerate(codes):
        shield = tokens.badge(view.army(seat).home, code, 54, code in due)
        stamp(image, shield, (left + n * pitch, y + 14), 0)


def _troops(image: Image.Image, view: BattleView, seat: str, y: float) -> None:
    army = view.army(seat)
    fielded = {unit.code for unit in view.units.values() if unit.seat == seat}
    codes = [code for code in TROOPS if code in {*army.units.values(), *army.reserves, *fielded}]
    pitch = min(310, (RIGHT - LEFT - 2 * _MARGIN) // max(1, len(codes)))
    x = LEFT + _MARGIN
    for code in codes:
        troop = army.troops[code]
        label = words(troop.name[:1].upper() + troop.name[1:], Face.BOLD, 31, INK, pitch - 96)
        stamp(image, tokens.badge(army.home, code, 44), (x, y), 0)
        stamp(image, label, (x + 54, y), 0)
        stamp(image, tokens.block(troop.weight, 20), (x + 56 + label.width, y), 0)
        x += min(pitch, label.width + 124)


def _card_backs(image: Image.Image, count: int, y: float) -> None:
    for n in range(count):
        stamp(image, cards.back(), (RIGHT - _MARGIN - n * min(44, 340 / count), y), 1)


@lru_cache(maxsize=1)
def _blank() -> Image.Image:
    image = Image.new("RGB", (at.WIDTH, at.HEIGHT), PARCHMENT)
    draw = ImageDraw.Draw(image)
    for y in at.NORTH_BAR, at.KEY_TOP:
        draw.line([(LEFT, y), (RIGHT, y)], RULE, 3)
    draw.rectangle((LEFT, at.FIELD_TOP - 4, RIGHT, at.SOUTH_BAR + 3), INK)
    _key(image, at.KEY_TOP + at.KEY_HEIGHT / 2)
    draw_border(image)
    return image


def _key(image: Image.Image, y: float) -> None:
    x = LEFT + _MARGIN

    def explain(text: str) -> int:
        label = words(text, Face.TEXT, 30, INK)
        stamp(image, label, (x, y), 0)
        return label.width + 30

    symbols = [
        (tokens.block(weight, 24), f"{weight.title()} block") for weight in tokens.CLASS_COLOURS
    ]
    symbols += [(burst("−1").resize((52, 52)), "Lost"), (tokens.grave(Edge.SOUTH, 36), "Destroyed")]
    for sprite, text in symbols:
        stamp(image, sprite, (x, y), 0)
        x += sprite.width + 4
        x += explain(text)
    for kind in Arrow:
        draw_arrow(image, kind, [(x, y), (x + 88, y)])
        x += 98
        x += explain(kind.name.title())


def captioned(part: Image.Image, caption: str, note: str = "") -> Image.Image:
    """A part of the field under a dark band, with a note beneath it if there is one."""
    top, bottom = 84, 64 if note else 8
    image = Image.new("RGB", (part.width + 16, part.height + top + bottom), INK)
    image.paste(part, (8, top))
    middle, room = image.width / 2, part.width - 32
    stamp(image, words(caption, Face.BOLD, 52, GOLD, room), (middle, top / 2))
    stamp(image, words(note, Face.TEXT, 40, WHITE, room), (middle, image.height - bottom / 2))
    return image
