"""A picture in words. It draws only on what everyone may know."""

from collections.abc import Iterable

from renders.battlefield.arrows import Arrow
from renders.battlefield.marks import Marks
from renders.battlefield.news import Item
from rules.ancients.model.cards import CARDS
from rules.ancients.model.hexes import HEXES, Hex
from rules.ancients.model.state import Position

_DEEDS = {
    Arrow.MOVE: "move from",
    Arrow.RETREAT: "retreat from",
    Arrow.ATTACK: "attack by",
    Arrow.FIRE: "fire by",
    Arrow.RAMPAGE: "rampage by",
}


def score(position: Position) -> str:
    return ", ".join(
        f"{army.name} {position.banners[seat]}"
        + (f" of {army.banners_to_win}" if position.banners[seat] <= army.banners_to_win else "")
        for seat, army in position.scenario.armies.items()
    )


def of_map(position: Position, caption: str, hexes: Iterable[Hex] = HEXES) -> str:
    play = position.play or position.last_play
    card = f" Card played: {CARDS[play.card].title}." if play else ""
    return (
        f"Battle map: {position.scenario.title}. {caption}. Banners: {score(position)}.{card} "
        f"{pieces(position, hexes)}"
    )


def of_segment(position: Position, heading: str, marks: Marks, items: Iterable[Item]) -> str:
    deeds = [
        *(f"{_DEEDS[kind]} {path[0]} to {path[-1]}" for kind, path in marks.paths),
        *(f"{_DEEDS[kind]} {one} on {other}" for kind, one, other in dict.fromkeys(marks.blows)),
    ]
    sentences = [
        f"Battle map. {heading}",
        *(f"{item.who} {item.what}" for item in items),
        f"Banners: {score(position)}",
        f"Arrows: {', '.join(deeds)}" if deeds else "Nobody moves or fights",
    ]
    return f"{'. '.join(sentences)}. {pieces(position, sorted(marks.named))}"


def pieces(position: Position, hexes: Iterable[Hex]) -> str:
    """Each army by type of unit: "archers F6, F8 (2 blocks)"."""
    armies: dict[str, dict[str, list[str]]] = {seat: {} for seat in position.scenario.armies}
    for at in hexes:
        if unit := position.units.get(at):
            troop = position.troop(unit)
            left = f" ({unit.blocks} left)" if unit.blocks < troop.blocks else ""
            armies[unit.seat].setdefault(troop.name, []).append(at + left)
        if leader := position.leaders.get(at):
            armies[leader.seat].setdefault(leader.name, []).append(at)
    return " ".join(
        f"{position.army(seat).name}: "
        + "; ".join(f"{name} {', '.join(places)}" for name, places in groups.items())
        + "."
        for seat, groups in armies.items()
        if groups
    )
