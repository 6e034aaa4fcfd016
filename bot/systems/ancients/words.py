"""The vocabulary of a battle: sides, pieces, ground and dice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.systems.words import Vocabulary
from bot.table.wording import counted
from rules.ancients.model.hexes import INDEX, Direction, Hex, sides_facing
from rules.ancients.model.scenario import Army, Commander, Scenario
from rules.ancients.model.state import Leader, Piece, Position, Unit
from rules.ancients.model.terrain import CLEAR, GROUND
from rules.ancients.model.troops import Troop
from rules.core import Modifier
from rules.core.names import listing

COMPASS = {
    Direction.E: "east",
    Direction.NE: "north-east",
    Direction.NW: "north-west",
    Direction.W: "west",
    Direction.SW: "south-west",
    Direction.SE: "south-east",
}


class Words(Vocabulary[Scenario]):
    def side(self, seat: str) -> str:
        return self.safe(self.scenario.armies[seat].name)

    def troop(self, seat: str, code: str) -> str:
        return self.safe(self.scenario.armies[seat].troops[code].name)

    def troops(self, seat: str, codes: Iterable[str]) -> str:
        """Units by type: "levies ×2 and archers"."""
        return listing(
            self.troop(seat, code) + (f" ×{count}" if count > 1 else "")
            for code, count in Counter(codes).items()
        )

    def unit(self, unit: Unit, at: Hex = "") -> str:
        return f"{self.troop(unit.seat, unit.code)} {at}".rstrip()

    def leader(self, leader: Leader) -> str:
        return self.safe(leader.name)

    def piece(self, position: Position, at: Hex, leader: bool = False) -> str:
        """The unit in a hex; or the leader, if he is meant or is alone there."""
        if leader or at not in position.units:
            return f"{self.leader(position.leaders[at])} {at}"
        return self.unit(position.units[at], at)

    def strength(self, position: Position, piece: Piece) -> str:
        """A piece's state: "heavy, 3 of 4 blocks, with Leonidas"."""
        unit, leader = position.units.get(piece.at), position.leaders.get(piece.at)
        if unit is None or piece.leader:
            return "leader, by himself"
        troop = position.troop(unit)
        blocks = counted(troop.blocks, "block")
        if unit.blocks != troop.blocks:
            blocks = f"{unit.blocks} of {blocks}"
        return f"{troop.weight}, {blocks}" + (f", with {self.leader(leader)}" if leader else "")

    def dice(self, modifiers: Sequence[Modifier]) -> str:
        """A number of dice with all that changed it: "2 dice (3, −1 rampart)"."""
        base, *changes = modifiers
        total = dice(sum(modifier.value for modifier in modifiers))
        named = ", ".join(
            f"{m.value:+} {self.safe(m.name)}".replace("-", "−", m.value < 0) for m in changes
        )
        return f"{total} ({base.value}, {named})" if changes else total


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def out_of(won: int, needed: int, emphasis: str = "") -> str:
    """A score. The last prize may be worth more banners than were still needed."""
    score = f"{emphasis}{won}{emphasis}"
    return f"{score} of {needed}" if won <= needed else f"{score} ({needed} needed)"


def steps(count: int) -> str:
    return counted(count, "hex", "hexes")


def hexes(places: Iterable[Hex], joiner: str = "and", most: int = 12) -> str:
    return listing(sorted(set(places), key=INDEX.__getitem__), joiner, most)


def bearing(start: Hex, end: Hex) -> str:
    """The way from one hex to another, as the map shows it."""
    ways = [COMPASS[way] for way in sides_facing(start, end)]
    return ways[0].partition("-")[0] if len(ways) > 1 and all("-" in w for w in ways) else ways[0]


def ground(position: Position, at: Hex) -> str:
    """A hex's terrain, with a wall's front."""
    terrain, front = position.tiles.get(at, CLEAR)
    facing = f" facing {listing(COMPASS[way] for way in front)}" if front else ""
    return GROUND[terrain].name + facing


def fielded(army: Army) -> list[Troop]:
    codes = {*army.units.values(), *army.reserves}
    return [troop for code, troop in army.troops.items() if code in codes]


def commanders(scenario: Scenario, seat: str) -> list[Commander]:
    return [each for each in scenario.commanders.values() if each.seat == seat]
