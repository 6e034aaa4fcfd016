"""A roll of battle dice before it is thrown: how many dice, and what each face will mean.

Results and odds are both worked out from a `Strike`.
"""

from dataclasses import dataclass

from rules.ancients.combat.scoring import AT_A_LEADER, Handful, Scoring, class_faces
from rules.ancients.model.cards import CARDS
from rules.ancients.model.events import Blow
from rules.ancients.model.faces import Reading
from rules.ancients.model.hexes import NEIGHBOURS, Hex, sides_facing
from rules.ancients.model.state import Leader, Position, Stage, Task, Unit
from rules.ancients.model.terrain import GROUND, Terrain
from rules.ancients.model.troops import Trait, Troop
from rules.core import Modifier

ATTACKS = (Blow.ATTACK, Blow.BONUS_ATTACK)
_OUTFLANKED_DICE = 2
_FURY = Modifier("full strength", 1)


def in_words(hits: int, flags: int) -> str:
    """A result as a GM would name it, such as "2 hits, 1 flag"."""
    counts = [(hits, "hit"), (flags, "flag")]
    return ", ".join(f"{n} {word}{'s' * (n > 1)}" for n, word in counts if n) or "no effect"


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
    fierce: bool = False
    """The defender has the fury of full strength."""
    shying: bool = False
    """It is close combat between elephants and horses."""

    @property
    def count(self) -> int:
        return sum([modifier.value for modifier in self.dice])

    @property
    def handful(self) -> Handful:
        return Handful(self.scoring, self.count, self.save_on)

    @property
    def steadying(self) -> int:
        """The flags that the defender may ignore in this roll, but not in every one."""
        return self.sheltered + self.scoring.cancels_class

    def flagged(self, flags: int, checked: bool = False) -> Task:
        """The defender's question, if the roll leaves it standing and shows flags."""
        assert self.defender
        about = self.sheltered, checked, self.fierce, self.shying
        return Task(Stage.FLAGS, self.defender.seat, self.target, flags, *about)


def strike(
    position: Position, blow: Blow, source: Hex, target: Hex, evading: bool = False
) -> Strike:
    """The roll that the unit at `source` would make at whatever stands at `target`."""
    unit, defender = position.units[source], position.units.get(target)
    flanked = blow is Blow.BATTLE_BACK and outflanked(position, source)
    dice = _dice(position, blow, source, target, flanked)
    leader = position.leaders.get(target)
    planned = Strike(blow, source, target, unit, defender, leader, dice, AT_A_LEADER)
    if defender:
        planned.evading, planned.outflanked = evading, flanked
        planned.sheltered = _sheltered(position, blow, source, target)
        ours, theirs = position.troop(unit), position.troop(defender)
        if ours.traits or theirs.traits:
            planned.fierce = fierce(position, target)
            planned.shying = blow is not Blow.FIRE and (
                ours.frightens(theirs) or theirs.frightens(ours)
            )
        planned.scoring = _scoring(position, planned, defender)
        wall = position.scenario.wall
        if wall and blow is Blow.FIRE and defender.seat in wall.saves_for:
            planned.save_on = wall.save_on if behind_wall(position, target, source) else None
    return planned


def strike_at_escaper(position: Position, source: Hex, start: Hex) -> Strike:
    """A unit's plain attack dice at a leader who crosses its hex (CC-LEAD-7)."""
    unit = position.units[source]
    troop = position.troop(unit)
    dice = (Modifier(troop.name, troop.dice_against(None)), *[_FURY] * fierce(position, source))
    leader = position.leaders[start]
    return Strike(Blow.ESCAPE, source, start, unit, None, leader, dice, AT_A_LEADER)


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
    seat, beside = position.units[at].seat, NEIGHBOURS[at]
    for near, leader in position.leaders.items():
        if leader.seat == seat and (near == at or near in beside):
            return True
    return False


def fierce(position: Position, at: Hex) -> bool:
    """Whether a unit has the fury of full strength, or had when its combat began (CC-WAR-2)."""
    unit, combat = position.units[at], position.combat
    troop = position.troop(unit)
    if Trait.FIERCE not in troop.traits:
        return False
    return unit.blocks == troop.blocks or (combat is not None and at in combat.fierce)


def _dice(
    position: Position, blow: Blow, source: Hex, target: Hex, flanked: bool
) -> tuple[Modifier, ...]:
    """Base, cap, penalties, then the card's bonus and a hero's (CC-DICE-3)."""
    troop = position.troop(position.units[source])
    order = position.orders.get(source)
    if blow is Blow.FIRE:
        count = 2
    else:
        foe = position.units.get(target)
        count = troop.dice_against(position.troop(foe) if foe else None, blow in ATTACKS)
    dice = [Modifier(troop.name, count)]

    def change(name: str, by: int) -> None:
        nonlocal count
        if by := max(by, -count):
            count += by
            dice.append(Modifier(name, by))

    if blow is Blow.FIRE and order and order.moved:
        change("moved", -1)
    if blow is not Blow.FIRE and fierce(position, source):
        change(*_FURY)
    if source in position.tiles or target in position.tiles:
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
        card = position.card_for(troop)
        if card.attack_bonus or card.fire_bonus or card.bonus_attack_bonus:
            bonuses = {
                Blow.FIRE: card.fire_bonus,
                Blow.ATTACK: card.attack_bonus,
                Blow.BONUS_ATTACK: card.bonus_attack_bonus,
            }
            change(CARDS[position.play.acts_as].title, bonuses.get(blow, 0))
    if (hero := position.hero(source)).dice and blow is not Blow.FIRE:
        change(position.leaders[source].name, 0 if Trait.UNTAMED in troop.traits else hero.dice)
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
    ours, theirs = position.troop(planned.unit), position.troop(defender)
    classes = class_faces(theirs)
    if planned.evading:
        return Scoring((*classes, *[Reading.EVADED] * 3))
    if planned.blow is Blow.FIRE:
        return Scoring((*classes, Reading.NOT_AT_RANGE, Reading.FLAG, Reading.NOT_AT_RANGE))
    army = position.army(planned.unit.seat)
    sword = _sword(ours, theirs) if army.swords_hit else Reading.ARMY_SWORDS_MISS
    cancelled = (Reading.CHARIOT_ARMOUR,) * (Trait.ARMOURED in theirs.traits)
    cancelled += (Reading.SHELTERED,) * planned.sheltered
    cancelled += (Reading.PARRIED,) * theirs.elite.cancel_swords
    return Scoring(
        (*classes, sword, Reading.FLAG, _helmet(position, planned, ours)),
        cancelled,
        army.helmet_limit,
        cancels_class=planned.shying and theirs.frightens(ours),
        tramples=defender.blocks if Trait.TRAMPLES in ours.traits else 0,
    )


def _sword(ours: Troop, theirs: Troop) -> Reading:
    if not ours.swords_hit:
        return Reading.TOO_LIGHT
    return Reading.THICK_HIDE if Trait.THICK_HIDE in theirs.traits else Reading.SWORD_HIT


def _helmet(position: Position, planned: Strike, ours: Troop) -> Reading:
    if Trait.UNTAMED in ours.traits:
        return Reading.UNTAMED
    led = inspired(position, planned.source)
    if not led and not ours.elite.helmets_hit:
        return Reading.NO_LEADER
    if planned.outflanked:
        return Reading.OUTFLANKED
    return Reading.HELMET_HIT if led else Reading.ELITE_HIT
