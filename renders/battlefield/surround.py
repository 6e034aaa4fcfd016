"""All that lies round the field: the frame, the title, each army's bar and the key."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from renders.battlefield import cards, emblems, insignia, names, scenery, tags, tokens
from renders.battlefield import layout as at
from renders.battlefield.arrows import Arrow, Course
from renders.battlefield.layout import LEFT, RIGHT
from renders.battlefield.room import Box
from renders.battlefield.sketch import icon, stamp, words
from renders.battlefield.staging import Placed
from renders.frame import draw_border
from renders.lettering import Face
from renders.palette import FADED_INK, INK, PARCHMENT, RULE, mix
from rules.ancients.command.reserves import placeable
from rules.ancients.model.hexes import Edge, Hex, Section, Strip, strip_of
from rules.ancients.model.state import Unit
from rules.ancients.model.terrain import GROUND, Terrain
from rules.ancients.model.troops import Trait
from rules.ancients.view import BattleView

_MARGIN = 28
_BANNERS_WIDTH = 520
_RESERVES_WIDTH = 330


def lettering(view: BattleView, hexes: Iterable[Hex]) -> list[Placed]:
    """The names of some empty hexes; and along each edge, what the army there calls each third."""
    signs = []
    for name in hexes:
        terrain = view.terrain(name)
        sprite = _hex_name(name, GROUND[terrain].impassable, terrain is Terrain.CLEAR)
        signs.append((sprite, at.centre(name)))
    for home, y in (Edge.NORTH, 24), (Edge.SOUTH, at.FIELD_HEIGHT - 24):
        for section in Section:
            x = at.spot(4 + 8 * list(Strip).index(strip_of(section, home)), 0)[0]
            label = words(
                section.upper(), Face.TITLE, 40, tokens.SIDE_COLOURS[home], halo=PARCHMENT
            )
            signs.append((label, (x, y)))
    return [Placed(sprite, Box.around(point, *sprite.size)) for sprite, point in signs]


@lru_cache(maxsize=384)
def _hex_name(name: Hex, closed: bool, clear: bool) -> Image.Image:
    if closed:
        sprite = words(name, Face.BOLD, 38, (214, 212, 200))
    else:
        sprite = words(name, Face.BOLD, 56, FADED_INK if clear else INK, halo=(240, 228, 186))
    return sprite.crop(sprite.getbbox())


def framed(view: BattleView, caption: str) -> Image.Image:
    """The whole picture, with an empty field."""
    play = view.play or view.last_play
    image = _blank(scenery.lasting(view.tiles))
    image.paste(_key(_rarities(view)), (LEFT, at.KEY_TOP + 2))
    middle = at.FRAME + at.HEADER_HEIGHT / 2
    stamp(
        image, words(names.of_battle(view), Face.TITLE, 62, INK, 1300), (LEFT + _MARGIN, middle), 0
    )
    stamp(image, words(caption, Face.BOLD, 60, FADED_INK, 540), (RIGHT - _MARGIN, middle), 1)
    for seat, army in view.scenario.armies.items():
        north = army.home is Edge.NORTH
        score_y = at.NORTH_BAR + 60 if north else at.SOUTH_BAR + 124
        _score(image, view, seat, score_y)
        _reserves(image, view, seat, score_y)
        _troops(image, view, seat, at.NORTH_BAR + 148 if north else at.SOUTH_BAR + 38)
        if play and play.seat == seat:
            stamp(image, cards.plaque(play.card, play.acts_as, army.home), (RIGHT - 22, score_y), 1)
        else:
            _card_backs(image, view.hand_sizes[seat], score_y)
    return image


def _score(image: Image.Image, view: BattleView, seat: str, y: float) -> None:
    army, colour = view.army(seat), tokens.side_colour(view, seat)
    won, needed = view.banners[seat], army.banners_to_win
    stamp(image, tokens.badge(army.home, insignia.BATTLE, 88), (LEFT + _MARGIN - 4, y), 0)
    stamp(image, words(names.of_side(view, seat), Face.TITLE, 64, colour, 340), (LEFT + 136, y), 0)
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
    left, due, army = LEFT + 1170, placeable(view, seat), view.army(seat)
    stamp(image, words("In reserve", Face.ITALIC, 36, FADED_INK), (left, y - 34), 0)
    pitch = min(56, (_RESERVES_WIDTH - 56) / len(codes))
    for n, code in enumerate(codes):
        shield = tokens.badge(army.home, insignia.of(view, Unit(seat, code, 0)), 54, code in due)
        stamp(image, shield, (left + n * pitch, y + 14), 0)


def _troops(image: Image.Image, view: BattleView, seat: str, y: float) -> None:
    army = view.army(seat)
    fielded = {unit.code for unit in view.units.values() if unit.seat == seat}
    codes = [
        code for code in army.troops if code in {*army.units.values(), *army.reserves, *fielded}
    ]
    labels = [names.of_unit(view, Unit(seat, code, 0)) for code in codes]
    room = RIGHT - LEFT - 2 * _MARGIN - 96 * len(codes)
    letters = sum(map(len, labels)) or 1
    size = max(24, min(50, int(room / letters / 0.46)))
    x = LEFT + _MARGIN
    for code, name in zip(codes, labels, strict=True):
        troop, shown = army.troops[code], insignia.of(view, Unit(seat, code, 0))
        label = words(name, Face.BOLD, size, INK, max(size, room * len(name) // letters))
        stamp(image, tokens.badge(army.home, shown, 50), (x, y), 0)
        stamp(image, label, (x + 58, y), 0)
        stamp(image, tokens.block(troop.weight, 22), (x + 58 + label.width, y), 0)
        x += label.width + 96


def _card_backs(image: Image.Image, count: int, y: float) -> None:
    for n in range(count):
        stamp(image, cards.back(), (RIGHT - _MARGIN - n * min(44, 340 / count), y), 1)


def _blank(tiles: scenery.Tiles) -> Image.Image:
    image = Image.new("RGB", (at.WIDTH, at.HEIGHT), PARCHMENT)
    draw = ImageDraw.Draw(image)
    for y in at.NORTH_BAR, at.KEY_TOP:
        draw.line([(LEFT, y), (RIGHT, y)], RULE, 3)
    draw.rectangle((LEFT, at.FIELD_TOP - 4, RIGHT, at.SOUTH_BAR + 3), INK)
    image.paste(scenery.field(tiles, at.HEX_WIDTH), (LEFT, at.FIELD_TOP))
    draw_border(image)
    return image


def _rarities(view: BattleView) -> tuple[str, ...]:
    """The signs that the key explains only in a battle that has them."""
    troops = [view.troop(unit) for unit in view.units.values()]
    wanted = {
        "Picked": any(any(troop.elite) for troop in troops),
        "Hero": any(any(view.hero(at)) for at in view.leaders),
        "Rampage": any(Trait.RAMPAGES in troop.traits for troop in troops),
    }
    return tuple(name for name, present in wanted.items() if present)


@lru_cache(maxsize=4)
def _key(rarities: tuple[str, ...]) -> Image.Image:
    signs = {weight.title(): tokens.block(weight, 30) for weight in tokens.CLASS_COLOURS}
    signs |= {"Lost": tags.change(-1, 130), "Destroyed": tokens.grave(Edge.SOUTH, 46)}
    signs |= {kind.name.title(): _arrow(kind) for kind in Arrow if kind is not Arrow.RAMPAGE}
    rare = {
        "Picked": tokens.badge(Edge.SOUTH, insignia.Insignia((), elite=True), 46),
        "Hero": tokens.piece(Edge.SOUTH, insignia.LEADER, 56, tokens.Rim.HERO, False),
        "Rampage": tokens.dust(44),
    }
    signs |= {name: rare[name] for name in rarities}
    labels = [words(text, Face.TEXT, 40, INK) for text in signs]
    needed = sum(sprite.width + 13 for sprite in (*signs.values(), *labels)) + 2 * _MARGIN
    size = RIGHT - LEFT, at.KEY_HEIGHT - 2
    image, x = Image.new("RGB", (max(needed, size[0]), size[1]), PARCHMENT), _MARGIN
    for sign, label in zip(signs.values(), labels, strict=True):
        stamp(image, sign, (x, size[1] / 2), 0)
        stamp(image, label, (x + sign.width + 4, size[1] / 2), 0)
        x += sign.width + label.width + 26
    return ImageOps.pad(image, size, color=PARCHMENT)


def _arrow(kind: Arrow) -> Image.Image:
    image = Image.new("RGBA", (94, 64), PARCHMENT)
    Course(kind, ((12, 32), (88, 32)), at.HEX_WIDTH).draw(image)
    return image
