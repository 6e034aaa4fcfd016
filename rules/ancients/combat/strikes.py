"""A roll of battle dice before it is thrown: how many dice, and what each face will mean.

Results and odds are both worked out from a `Strike`.
"""

from dataclasses import dataclass
from typing import NamedTuple

from rules.ancients.model.cards import CARDS
from rules.ancients.model.events import Blow, DiceRolled
from rules.ancients.model.faces import FACE_NAMES, FACES, HITS, Face, Reading, faces_of
from rules.ancients.model.hexes import NEIGHBOURS, Hex, sides_facing
from rules.ancients.model.state import Battle, Leader, Position, Unit
from rules.ancients.model.terrain import GROUND, Terrain
from rules.ancients.model.troops import Arm
from rules.core import Faces, Modifier, Throw

ATTACKS = (Blow.ATTACK, Blow.BONUS_ATTACK)
_OUTFLANKED_DICE = 2


class Scoring(NamedTuple):
    """How to read a roll."""

    meanings: tuple[Reading, ...]
    """One for each face of the die."""
    cancelled_swords: tuple[Reading, ...] = ()
    helmet_limit: int | None = None

    def read(self, faces: Faces) -> tuple[Reading, ...]:
        cancelled = list(self.cancelled_swords)
        readings: list[Reading] = []
        for face in faces:
            reading = self.meanings[face - 1]
            if reading is Reading.SWORD_HIT and cancelled:
                reading = cancelled.pop(0)
            elif reading is Reading.HELMET_HIT and readings.count(reading) == self.helmet_limit:
                reading = Reading.HELMET_LIMIT
            readings.append(reading)
        return tuple(readings)


class Handful(NamedTuple):
    """All that decides the chances of a roll's hits and flags."""

    scoring: Scoring
    dice: int
    save_on: int | None


def tally(readings: tuple[Reading, ...]) -> tuple[int, int]:
    """The hits and the flags."""
    return sum(reading in HITS for reading in readings), readings.count(Reading.FLAG)


def in_words(hits: int, flags: int) -> str:
    """A result as a GM would name it, such as "2 hits, 1 flag"."""
    counts = [(hits, "hit"), (flags, "flag")]
    return ", ".join(f"{n} {word}{'s' * (n > 1)}" for n, word in counts if n) or "no effect"


_AT_A_LEADER = Scoring((*[Reading.NOT_A_HELMET] * 5, Reading.LEADER_HIT))


@dataclass(slots=True)
class Strike:
    """`unit` rolls at `defender` or, if that is None, at `leader`."""

    blow: Blow
    source: Hex
    target: Hex
    unit: Unit
    defender: Unit | None
    leader: Leader | None
    dice: tuple[Modifier, ...]
    """The unit's own dice, then everything that changes their number."""
    scoring: Scoring
    evading: bool = False
    outflanked: bool = False
    sheltered: bool = False
    """Terrain lets the defender ignore a flag."""
    save_on: int | None = None
    """The defender has saving throws behind a wall (TH-WALL-5)."""

    @property
    def count(self) -> int:
        return sum(modifier.value for modifier in self.dice)

    @property
    def handful(self) -> Handful:
        return Handful(self.scoring, self.count, self.save_on)


def strike(
    position: Position, blow: Blow, source: Hex, target: Hex, evading: bool = False
) -> Strike:
    """The roll that the unit at `source` would make at whatever stands at `target`."""
    unit, defender = position.units[source], position.units.get(target)
    flanked = blow is Blow.BATTLE_BACK and outflanked(position, source)
    dice = _dice(position, blow, source, target, flanked)
    leader = position.leaders.get(target)
    planned = Strike(blow, source, target, unit, defender, leader, dice, _AT_A_LEADER)
    if defender:
        planned.evading, planned.outflanked = evading, flanked
        planned.sheltered = _sheltered(position, blow, source, target)
        planned.scoring = _scoring(position, planned, defender)
        wall = position.scenario.wall
        if wall and blow is Blow.FIRE and defender.seat in wall.saves_for:
            planned.save_on = wall.save_on if behind_wall(position, target, source) else None
    return planned


def strike_at_escaper(position: Position, source: Hex, start: Hex) -> Strike:
    """A unit's plain attack dice at a leader who crosses its hex (CC-LEAD-7)."""
    unit = position.units[source]
    troop = position.troop(unit)
    dice = (Modifier(troop.name, troop.attack_dice),)
    leader = position.leaders[start]
    return Strike(Blow.ESCAPE, source, start, unit, None, leader, dice, _AT_A_LEADER)


def behind_wall(position: Position, at: Hex, other: Hex) -> bool:
    """Whether a hex is a rampart that has its front towards another (CC-TER-11, TH-WALL-6)."""
    tile = position.tiles.get(at)
    return bool(tile and tile.front and any(way in tile.front for way in sides_facing(at, other)))


def outflanked(position: Position, at: Hex) -> bool:
    """Whether all six hexes around a unit hold an enemy unit or are beside one (TH-FLANK-1)."""
    if not position.outflanking or len(NEIGHBOURS[at]) < 6:
        return False
    units, seat = position.units, position.units[at].seat
    return all(
        (near in units and units[near].seat != seat) or position.in_contact(near, seat)
        for near in NEIGHBOURS[at]
    )


def inspired(position: Position, at: Hex) -> bool:
    """Whether a friendly leader is with a unit or beside it."""
    seat, leaders = position.units[at].seat, position.leaders
    return any(near in leaders and leaders[near].seat == seat for near in (at, *NEIGHBOURS[at]))


def _dice(
    position: Position, blow: Blow, source: Hex, target: Hex, flanked: bool
) -> tuple[Modifier, ...]:
    """Base, cap, penalties, then the card's bonus (CC-DICE-3)."""
    troop = position.troop(position.units[source])
    order = position.orders.get(source)
    if blow is Blow.FIRE:
        count = 2
    else:
        count = troop.attack_dice if blow in ATTACKS else troop.battle_back_dice
    dice = [Modifier(troop.name, count)]

    def change(name: str, by: int) -> None:
        nonlocal count
        if by := max(by, -count):
            count += by
            dice.append(Modifier(name, by))

    if blow is Blow.FIRE and order and order.moved:
        change("moved", -1)
    for cap, terrain in sorted(_caps(position, blow, source, target)):
        change(GROUND[terrain].name, min(0, cap - count))
    if position.terrain(source) is Terrain.FORTIFIED_CAMP:
        change("fortified camp", -1)
    wall = position.scenario.wall
    if wall and blow in ATTACKS and target in position.units:
        change("rampart", -wall.attack_penalty if behind_wall(position, target, source) else 0)
    if flanked:
        change("outflanked", min((count + 1) // 2, _OUTFLANKED_DICE) - count)
    if order and position.play and position.play.acts_as:
        card = position.card_rules
        bonuses = {
            Blow.FIRE: card.fire_bonus,
            Blow.ATTACK: card.attack_bonus,
            Blow.BONUS_ATTACK: card.bonus_attack_bonus,
        }
        change(CARDS[position.play.acts_as].title, bonuses.get(blow, 0))
    return tuple(dice)


def _caps(position: Position, blow: Blow, source: Hex, target: Hex) -> list[tuple[int, Terrain]]:
    here, there = position.terrain(source), position.terrain(target)
    if blow is Blow.FIRE:
        limits = [(there, Terrain.FOREST), (here, Terrain.FORD)]
        return [(1, terrain) for terrain, limiting in limits if terrain is limiting]
    caps = [(cap, terrain) for terrain in (here, there) if (cap := GROUND[terrain].close_cap)]
    if Terrain.HILL in (here, there):
        foot_on_top = here is Terrain.HILL and not position.troop(position.units[source]).mounted
        caps.append((3 if foot_on_top else 2, Terrain.HILL))
    return caps


def _sheltered(position: Position, blow: Blow, source: Hex, target: Hex) -> bool:
    """Foot that is attacked or shot at in a fortified camp, or behind a printed-rules rampart."""
    if blow in (Blow.BATTLE_BACK, Blow.FIRST_STRIKE) or target not in position.tiles:
        return False
    if position.troop(position.units[target]).mounted:
        return False
    if position.terrain(target) is Terrain.FORTIFIED_CAMP:
        return True
    return position.scenario.wall is None and behind_wall(position, target, source)


def _scoring(position: Position, planned: Strike, defender: Unit) -> Scoring:
    """CC-HIT-1, CC-FIRE-4 and CC-EVADE-4."""
    theirs = position.troop(defender)
    classes = [Reading.CLASS_HIT if f is theirs.weight else Reading.WRONG_CLASS for f in FACES[:3]]
    if planned.evading:
        return Scoring((*classes, *[Reading.EVADED] * 3))
    if planned.blow is Blow.FIRE:
        return Scoring((*classes, Reading.NOT_AT_RANGE, Reading.FLAG, Reading.NOT_AT_RANGE))
    army = position.army(planned.unit.seat)
    if not army.swords_hit:
        sword = Reading.ARMY_SWORDS_MISS
    else:
        sword = Reading.SWORD_HIT if position.troop(planned.unit).swords_hit else Reading.TOO_LIGHT
    if not inspired(position, planned.source):
        helmet = Reading.NO_LEADER
    else:
        helmet = Reading.OUTFLANKED if planned.outflanked else Reading.HELMET_HIT
    cancelled = (Reading.CHARIOT_ARMOUR,) * (theirs.arm is Arm.CHARIOT)
    cancelled += (Reading.SHELTERED,) * planned.sheltered
    return Scoring((*classes, sword, Reading.FLAG, helmet), cancelled, army.helmet_limit)


_VERBS = {
    Blow.FIRE: "shooting at",
    Blow.ATTACK: "attacking",
    Blow.BONUS_ATTACK: "making a bonus attack on",
    Blow.BATTLE_BACK: "battling back at",
    Blow.FIRST_STRIKE: "striking first at",
    Blow.ESCAPE: "trying to catch",
}


def throw(battle: Battle, planned: Strike) -> tuple[int, int]:
    """Roll in public, and count the hits and flags. A unit with no dice does not roll."""
    if not (count := planned.count):
        return 0, 0
    source, target = planned.source, planned.target
    unit, defender, leader = planned.unit, planned.defender, planned.leader

    def outcome(faces: Faces) -> str:
        if defender:
            return in_words(*tally(planned.scoring.read(faces)))
        return "leader killed" if Face.HELMET in faces_of(faces) else "leader survives"

    victim = f"{battle.troop(defender).name} {target}" if defender else leader and leader.name
    label = f"{battle.troop(unit).name} {source} {_VERBS[planned.blow]} {victim}"
    roll = battle.dice.roll(
        Throw(
            planned.blow.value,
            f"{source}-{target}",
            label,
            unit.seat,
            count,
            face_names=FACE_NAMES,
            read=outcome,
        )
    )
    readings = planned.scoring.read(roll.faces)
    hits, flags = tally(readings)
    battle.tell(
        DiceRolled(
            planned.blow,
            source,
            target,
            unit,
            defender,
            leader,
            planned.dice,
            roll,
            readings,
            hits,
            flags,
            planned.evading,
            planned.outflanked,
        )
    )
    return hits, flags
