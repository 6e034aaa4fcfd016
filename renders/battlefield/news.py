"""What a turn cost, as a short list with the gravest first."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from renders.battlefield import insignia, names
from renders.battlefield.insignia import Insignia
from renders.battlefield.marks import marks_of
from rules.ancients.model import events as ev
from rules.ancients.model.state import Leader, Position, Unit
from rules.ancients.position.movement import is_charge
from rules.core import Event


class Item(NamedTuple):
    seat: str
    insignia: Insignia
    who: str
    what: str
    grave: bool = False


def of(position: Position, events: Sequence[Event]) -> list[Item]:
    def about(piece: Unit | Leader, what: str, grave: bool = False) -> Item:
        if isinstance(piece, Leader):
            return Item(piece.seat, insignia.LEADER, names.of_leader(position, piece), what, grave)
        shown = insignia.of(position, piece)
        return Item(piece.seat, shown, names.of_unit(position, piece), what, grave)

    winners = position.verdict.winners if position.verdict else ()
    first = [Item(s, insignia.VICTORY, names.of_side(position, s), "win", True) for s in winners]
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
            case ev.RampageBegan():
                first.append(about(event.unit, "rampage", True))
            case ev.RetreatBarred():
                first.append(about(event.unit, "crush others", True))
            case ev.UnitAbandoned():
                first.append(about(event.unit, "abandoned", True))
            case ev.UnitDestroyed():
                destroyed[event.unit._replace(blocks=0)] += 1
            case ev.UnitMoved(ev.Motion.RETREAT):
                last.append(about(event.unit, "retreat"))
            case ev.UnitMoved(ev.Motion.EVADE):
                last.append(about(event.unit, "evade"))
            case ev.UnitMoved(ev.Motion.MOVE) if is_charge(
                position.troop(event.unit), len(event.path)
            ):
                last.append(about(event.unit, "charge"))
            case ev.ReservePlaced():
                last.append(about(event.unit, "arrive"))
    for at, blocks in marks_of(events).changes.items():
        if blocks and (unit := position.units.get(at)):
            (rallied if blocks > 0 else lost)[unit._replace(blocks=0)] += abs(blocks)
    return [
        *dict.fromkeys(first),
        *(about(unit, "destroyed" + f" ×{n}" * (n > 1), True) for unit, n in destroyed.items()),
        *(about(unit, f"lose {_blocks(n)}") for unit, n in lost.most_common()),
        *(about(unit, f"rally {_blocks(n)}") for unit, n in rallied.most_common()),
        *dict.fromkeys(last),
    ]


def _blocks(count: int) -> str:
    return f"{count} block{'s' * (count != 1)}"
