"""The map of one card's turn: framed on the action, and read on a phone without a tap."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product

from PIL import Image

from renders.battlefield import alt, bands, inset, insignia, names, news, scenery, tokens
from renders.battlefield.camera import PHONE_WIDTH, SMALLEST_TEXT, ZOOMS, Camera, frame, whole_field
from renders.battlefield.marks import Marks, marks_of
from renders.battlefield.sketch import stamp
from renders.battlefield.staging import Stage
from renders.lettering import Face
from renders.palette import GOLD, INK, PARCHMENT, WHITE, Colour, mix
from renders.picture import Picture, as_jpeg
from rules.ancients.model import events as ev
from rules.ancients.model.cards import CARDS
from rules.ancients.model.hexes import Hex, distance
from rules.ancients.model.state import Position
from rules.core import Event

_COLUMN = inset.SIZE[0] + 12
_FIELD = PHONE_WIDTH - _COLUMN
_INSET = inset.SIZE[1] + 12
_ITEM = 62
_BLOODIED: Colour = (120, 14, 10)


def draw_segment(view: Position, events: Sequence[Event], caption: str = "") -> Picture:
    """What `events` did, on the position that they left. Nothing in it comes from a hand."""
    marks, items = marks_of(events), news.of(view, events)
    camera = camera_for(view, marks, items)
    field = scenery.ground(view.tiles, camera)
    for at in marks.graves:
        stamp(field, tokens.halo(_BLOODIED, camera.zoom), camera.centre(at))
    stage_for(view, camera, marks).draw(field)

    when, card = names.of_turn(view, caption), _card(view)
    if view.verdict:
        lines = f"{when} · {card}", _outcome(view, view.verdict.winners)
    else:
        lines = (when if marks.hexes else f"{when} · nobody stirs"), card
    image = bands.scored(field, view, *lines, _gains(events))
    if camera.width < PHONE_WIDTH:
        image.paste(inset.locating(view, camera), (_FIELD + 6, image.height - _INSET + 6))
        listed = [*items, *_nothing_lost(view, marks), *_leaders(view, marks)]
        _list(image, view, listed[: (camera.height - _INSET) // _ITEM])
    name = f"turn-{view.turn}-{view.army(view.active).home}"
    return as_jpeg(image, name, alt.of_segment(view, f"{when}: {card}", marks, items))


def camera_for(view: Position, marks: Marks, items: Collection[news.Item]) -> Camera:
    """The graver the turn, the closer the look and the more height it may take."""
    if any(item.grave for item in items):
        closest, lowest, highest = ZOOMS[0], _INSET + 3 * _ITEM, 560
    elif marks.blows or marks.changes:
        closest, lowest, highest = ZOOMS[1], _INSET + min(2, len(items) or 1) * _ITEM, 410
    else:
        closest, lowest, highest = ZOOMS[2], _INSET + _ITEM * bool(items), 340
    camera = frame(marks.hexes or [_front(view)], _FIELD, (lowest, highest), closest)
    return camera or whole_field(ZOOMS[-1], PHONE_WIDTH)


def stage_for(view: Position, camera: Camera, marks: Marks) -> Stage:
    labels = dict.fromkeys(marks.named, PARCHMENT)
    return Stage(view, camera, marks, labels, spotlight=bool(labels))


def _front(view: Position) -> Hex:
    """Where the armies are nearest, which is all there is to see of a turn without a deed."""
    armies = [sorted(at for at in view.units if view.holder(at) == s) for s in view.scenario.armies]
    return min(product(*armies), key=lambda pair: distance(*pair), default=("E7",))[0]


def _card(view: Position) -> str:
    play = view.play or view.last_play
    if play is None or play.seat != view.active:
        return "No card yet"
    copied = play.acts_as if play.acts_as is not play.card else None
    return f"Counter: {CARDS[copied].title}" if copied else CARDS[play.card].title


def _outcome(view: Position, winners: Sequence[str]) -> str:
    return f"Victory: {names.of_side(view, winners[0])}" if winners else "A draw"


def _gains(events: Sequence[Event]) -> Counter[str]:
    gains = Counter[str]()
    for event in events:
        if isinstance(event, ev.BannersWon):
            gains[event.seat] += event.banners
    return gains


def _nothing_lost(view: Position, marks: Marks) -> list[news.Item]:
    if marks.graves or marks.changes:
        return []
    what = "score no hits" if marks.blows else "manoeuvre" if marks.paths else "stand fast"
    return [news.Item(view.active, insignia.BATTLE, names.of_side(view, view.active), what)]


def _leaders(view: Position, marks: Marks) -> list[news.Item]:
    """Those in the action, since the field may have no room for their names."""
    return [
        news.Item(leader.seat, insignia.LEADER, names.of_leader(view, leader), f"is at {at}")
        for at, leader in sorted(view.leaders.items())
        if at in marks.named
    ]


def _list(image: Image.Image, view: Position, items: Sequence[news.Item]) -> None:
    for n, item in enumerate(items):
        y = bands.HEIGHT + (n + 0.5) * _ITEM + 2
        stamp(image, tokens.badge(view.army(item.seat).home, item.insignia, 38), (_FIELD + 25, y))
        tone = GOLD if item.grave else mix(INK, WHITE, 0.7)
        for text, fill, down in (item.who, WHITE, -14), (item.what, tone, 13):
            line = bands.phone_text(text, Face.BOLD, SMALLEST_TEXT, fill, _COLUMN - 50)
            stamp(image, line, (_FIELD + 47, y + down), 0)
