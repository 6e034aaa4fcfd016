"""Units that wait off the board to replace losses (TH-RESERVE)."""

from collections import Counter

from rules.ancients.model.events import ReservePlaced
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Battle, Position, Unit
from rules.ancients.position.losses import loot, would_loot
from rules.ancients.position.movement import passable
from rules.core import Action


def eligible(position: Position, seat: str) -> tuple[str, ...]:
    """The reserves that have a lost unit of their own type to replace."""
    waiting = Counter(position.reserves[seat])
    placed = Counter(position.army(seat).reserves) - waiting
    return tuple((waiting & (Counter(position.lost[seat]) - placed)).elements())


def placeable(position: Position, seat: str) -> tuple[str, ...]:
    """The reserves that may come on in this turn."""
    early = position.turn < position.army(seat).reserves_from_turn
    if early or not position.reserves[seat] or not position.lost[seat]:
        return ()
    return eligible(position, seat)


def placements(position: Position, seat: str) -> list[Action]:
    if not position.reserves[seat]:
        return []
    army = position.army(seat)
    return [
        Action("place", (code, at))
        for code in dict.fromkeys(placeable(position, seat))
        for at in army.reserve_hexes
        if position.holder(at) is None and passable(army.troops[code], position.terrain(at))
    ]


def place(battle: Battle, seat: str, code: str, at: Hex) -> None:
    waiting = list(battle.reserves[seat])
    waiting.remove(code)
    battle.reserves[seat] = tuple(waiting)
    battle.units[at] = unit = Unit(seat, code, battle.army(seat).troops[code].blocks)
    battle.tell(ReservePlaced(unit, at))
    if would_loot(battle, seat, at):
        loot(battle, at)
