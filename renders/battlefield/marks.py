"""What has just happened, marked on the field."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image

from renders.battlefield import tokens
from renders.battlefield.arrows import Arrow, draw_arrow, lob
from renders.battlefield.layout import HEX_WIDTH, Point, centre, towards
from renders.battlefield.sketch import Sketch, stamp
from renders.lettering import Face
from renders.palette import GOLD, INK
from rules.ancients.model import events as ev
from rules.ancients.model.hexes import Hex, distance
from rules.ancients.model.state import Position
from rules.core import Event

DETAILED_CARDS = 2
"""A stretch with more cards than this shows only where pieces went, and the last card's blows."""
MOST_JOURNEYS = 12
_SHORTEST_ARROW = 56


@dataclass
class Marks:
    """Events boiled down to what is drawn."""

    paths: list[tuple[Arrow, tuple[Hex, ...]]] = field(default_factory=list)
    blows: list[tuple[Arrow, Hex, Hex]] = field(default_factory=list)
    losses: dict[Hex, int] = field(default_factory=dict)
    """Blocks lost, by where the unit now stands."""
    graves: dict[Hex, str] = field(default_factory=dict)
    """The seat that last lost a piece in each hex."""

    @property
    def hexes(self) -> list[Hex]:
        trodden = [at for _, path in self.paths for at in path]
        return [*trodden, *(at for _, *ends in self.blows for at in ends), *self.graves]


def marks_of(events: Sequence[Event]) -> Marks:
    marks = Marks()
    long = sum(isinstance(event, ev.CardPlayed) for event in events) > DETAILED_CARDS
    origins: dict[Hex, Hex] = {}
    for event in events:
        match event:
            case ev.CardPlayed() if long:
                marks.blows.clear()
            case ev.UnitMoved(start=start, path=(*_, end)):
                if event.motion is not ev.Motion.ADVANCE:  # The attack's arrow already leads there.
                    marks.paths.append((_arrow_for(event.motion), (start, *event.path)))
                origins[end] = origins.pop(start, start)
                if long:
                    marks.graves.pop(end, None)
                if start in marks.losses:
                    marks.losses[end] = marks.losses.pop(start)
            case ev.LeaderMoved(path=(_, *_)):
                marks.paths.append((_arrow_for(event.motion), (event.start, *event.path)))
            case ev.LeaderFled(path=(_, *_)):
                marks.paths.append((Arrow.RETREAT, (event.start, *event.path)))
            case ev.AttackDeclared():
                marks.blows.append((Arrow.ATTACK, event.source, event.target))
            case ev.DiceRolled(blow=ev.Blow.FIRE):
                marks.blows.append((Arrow.FIRE, event.source, event.target))
            case ev.BlocksLost():
                marks.losses[event.at] = marks.losses.get(event.at, 0) + event.blocks
            case ev.UnitDestroyed():
                marks.graves[event.at] = event.unit.seat
                marks.losses.pop(event.at, None)
                origins.pop(event.at, None)
            case ev.LeaderKilled():
                marks.graves[event.at] = event.leader.seat
    if long:
        journeys = [(start, end) for end, start in origins.items() if start != end]
        marks.paths = [(Arrow.MOVE, journey) for journey in journeys[-MOST_JOURNEYS:]]
    return marks


def _arrow_for(motion: ev.Motion) -> Arrow:
    return Arrow.RETREAT if motion in {ev.Motion.EVADE, ev.Motion.RETREAT} else Arrow.MOVE


def draw_with_pieces(image: Image.Image, position: Position, marks: Marks) -> None:
    """The pieces among their marks: long paths run under them, and all else lies on top."""
    for at, seat in marks.graves.items():
        if not position.holder(at):
            stamp(image, tokens.grave(position.army(seat).home, 62), centre(at))
    short = {(kind, path) for kind, path in marks.paths if _is_one_step(path)}
    for kind, path in marks.paths:
        if (kind, path) not in short:
            _draw_path(image, position, marks, kind, path)
    tokens.set_out(image, position)
    for kind, path in marks.paths:
        if (kind, path) in short:
            _draw_path(image, position, marks, kind, path)
    for kind, source, target in dict.fromkeys(marks.blows):
        _draw_path(image, position, marks, kind, (source, target))
    for at, seat in marks.graves.items():
        if position.holder(at):
            stamp(image, tokens.grave(position.army(seat).home, 40), towards(centre(at), 142, 62))
    for at, blocks in marks.losses.items():
        if at in position.units:
            stamp(image, burst(f"−{blocks}"), towards(centre(at), 38, 62))


def _is_one_step(path: tuple[Hex, ...]) -> bool:
    return len(path) == 2 and distance(*path) == 1


def _draw_path(
    image: Image.Image, position: Position, marks: Marks, kind: Arrow, path: tuple[Hex, ...]
) -> None:
    points = [centre(at) for at in path]
    start = _clearance(position, marks, path[0], points[1])
    end = _clearance(position, marks, path[-1], points[-2])
    if _is_one_step(path):
        if kind is Arrow.ATTACK:
            start, end = max(start, 30), max(end, 30)
        spare = HEX_WIDTH - _SHORTEST_ARROW
        start, end = (
            (start, min(end, spare - start)) if start > end else (min(start, spare - end), end)
        )
    draw_arrow(image, kind, lob(*points) if kind is Arrow.FIRE else points, (start, end))


def _clearance(position: Position, marks: Marks, at: Hex, neighbour: Point) -> float:
    """How far an arrow keeps from a hex's centre, so as to hide neither blocks nor a name."""
    if not position.holder(at):
        return 34 if at in marks.graves else 8
    if neighbour[1] > centre(at)[1]:
        return 86 if at in position.leaders else 62
    return 42


@lru_cache(maxsize=16)
def burst(text: str) -> Image.Image:
    """The splash that counts a unit's losses."""
    sketch = Sketch(76, 76)
    points = [towards((0, 0), n * 18, 25 if n % 2 else 33) for n in range(21)]
    sketch.line(points, INK, 4)
    sketch.polygon(points, GOLD)
    sketch.text(text, (0, 0), Face.HEAVY, 36, INK, 44)
    return sketch.finish()
