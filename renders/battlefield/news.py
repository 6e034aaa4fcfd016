"""What a turn cost, as a short list with the gravest first."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from renders.battlefield import emblems, names
from renders.battlefield.marks import marks_of
from rules.ancients.model import events as ev
from rules.ancients.model.state import Leader, Position, Unit
from rules.core import Event


class Item(NamedTuple):
    seat: str
    emblem: tuple[str, ...]
    who: str
    what: str
    grave: bool = False


def of(position: Position, events: Sequence[Event]) -> list[Item]:
    def about(piece: Unit | Leader, what: str, grave: bool = False) -> Item:
        if isinstance(piece, Leader):
            return Item(piece.seat, emblems.STAR, names.of_leader(position, piece), what, grave)
        emblem = emblems.of_troop(position.troop(piece))
        return Item(piece.seat, emblem, names.of_unit(position, piece), what, grave)

    winners = position.verdict.winners if position.verdict else ()
    first = [Item(s, emblems.BANNER, names.of_side(position, s), "win", True) for s in winners]
    last = []
    destroyed, lost, rallied = Counter[Unit](), Counter[Unit](), Counter[Unit]()
    for event in events:
        match event:
            case ev.LeaderKilled():
                first.append(about(event.leader, "is killed", True))
            case ev.LeaderFled():
                first.append(about(event.leader, "flees", True))
            case ev.CampLooted():
                first.append(about(event.unit, "loot the camp", True))
            case ev.UnitDestroyed():
                destroyed[event.unit._replace(blocks=0)] += 1
            case ev.UnitMoved(ev.Motion.RETREAT):
                last.append(about(event.unit, "retreat"))
            case ev.UnitMoved(ev.Motion.EVADE):
                last.append(about(event.unit, "evade"))
            case ev.ReservePlaced():
                last.append(about(event.unit, "arrive"))
    for at, blocks in marks_of(events).changes.items():
        if blocks and (unit := position.units.get(at)):
            (rallied if blocks > 0 else lost)[unit._replace(blocks=0)] += abs(blocks)
    return [
        *first,
        *(about(unit, "destroyed" + f" ×{n}" * (n > 1), True) for unit, n in destroyed.items()),
        *(about(unit, f"lose {_blocks(n)}") for unit, n in lost.most_common()),
        *(about(unit, f"rally {_blocks(n)}") for unit, n in rallied.most_common()),
        *dict.fromkeys(last),
    ]


def _blocks(count: int) -> str:
    return f"{count} block{'s' * (count != 1)}"
