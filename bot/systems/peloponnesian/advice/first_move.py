"""A sensible first move that fits the position, and any operation as commands to type."""

from collections.abc import Iterator

from bot.systems.peloponnesian.advice.muster import default_muster
from bot.systems.peloponnesian.advice.objectives import Targets, best_leader, fresh_troops
from bot.systems.peloponnesian.words import Words, strength
from rules.peloponnesian.advice.forecast import outlook
from rules.peloponnesian.advice.reach import Sortie, after, crowded, has_a_way, safe_passage
from rules.peloponnesian.advice.remedies import Lookout
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.model.troops import LAND, Troops
from rules.peloponnesian.operations.operations import objectives
from rules.peloponnesian.view import WarView

_MOST_TRIED = 6
_GOOD_ENOUGH = 0.4
_SAFE_ENOUGH = 0.75


def first_move(view: WarView, power: str) -> str:
    """Small print for the panel, until a power has made its first operation of the war."""
    fresh = (Duty.READY, Duty.CUP, Duty.ABSENT)
    unmoved = all(view.leaders[name].duty in fresh for name in view.scenario.leaders_of[power])
    if view.turn > 1 or not unmoved or not (sortie := sensible(view, power)):
        return ""
    return f"-# A sensible first move: {in_words(view, sortie)}. Type {commands(view, sortie)}"


def sensible(view: WarView, power: str) -> Sortie | None:
    """The surest easy conquest that opens no home city to attack, or else a guard for one."""
    war, lookout = view.war, Lookout(view.war, view.war.seat(power))
    if lookout.danger(war):
        return None
    exposed = lookout.exposed(war)
    leaders = sorted(view.ready_leaders(power), key=lambda name: name != best_leader(view, power))
    for leader in leaders[:2]:
        promise = {s: _promise(view, s) for s in _raids(view, power, leader)}
        best = max(promise, key=lambda sortie: round(promise[sortie], 1), default=None)
        if best and promise[best] >= _GOOD_ENOUGH:
            trial = after(war, best)
            trial.operated += (power,)
            if lookout.exposed(trial) <= exposed and not lookout.danger(trial):
                return best
    for leader in leaders:
        if (city := view.leaders[leader].space) and city in lookout.homes:
            return Sortie(power, leader, city, city)
    return None


def _raids(view: WarView, power: str, leader: str) -> Iterator[Sortie]:
    war, start = view.war, view.leaders[leader].space or ""
    troops = default_muster(view, power, start).only(LAND)
    prey = [
        space
        for space in Targets.of(view, power).ranked(objectives(war, power))
        if war.hostile(power, war.controller(space)) and space not in war.forces
    ]
    raids = (Sortie(power, leader, start, space, ((start, troops),)) for space in prey)
    able = [raid for raid in raids if troops and has_a_way(war, raid)]
    yield from able[: 1 if crowded(war) else _MOST_TRIED]


def _promise(view: WarView, sortie: Sortie) -> float:
    ahead = outlook(after(view.war, sortie), sortie.objective)
    chance = safe_passage(view.war, sortie)
    if chance < _SAFE_ENOUGH:
        return 0.0
    if ahead.sieges:
        return chance * ahead.sieges[0].chance
    for battle in ahead.battles:
        chance *= battle.wins[battle.side_of(sortie.power)]
    return chance


def in_words(view: WarView, sortie: Sortie) -> str:
    words = Words(view.scenario)
    if sortie.start == sortie.objective:
        city = words.place(sortie.start)
        walls = view.scenario.long_walls  # They can be besieged whoever is inside (PW-SGE-3).
        safe = view.spaces[sortie.start].fortified and not (walls and walls.city == sortie.start)
        why = "A city with a leader and troops in it cannot be besieged, and your"
        return (
            f"have {words.leader(sortie.leader)} guard {city}, by naming it as his objective and"
            f" taking no troops. {why if safe else 'Your'} next"
            " operation brings a fresh leader"
        )
    deed = "besiege" if view.spaces[sortie.objective].fortified else "occupy"
    return (
        f"send {words.leader(sortie.leader)} from {words.place(sortie.start)} to {deed}"
        f" {words.place(sortie.objective)}, with {strength(sortie.troops)}"
    )


def commands(view: WarView, sortie: Sortie) -> str:
    """With no space inside a value, so that they can be pasted into Discord or a terminal."""
    scenario = view.scenario

    def typed(name: str, key: str) -> str:
        return name if name.isalpha() else key

    def place(space: str) -> str:
        return typed(view.board.name(space), space)

    def leader(key: str) -> str:
        return typed(scenario.leaders[key].name, key)

    def party(space: str, troops: Troops) -> str:
        whole = troops and troops == fresh_troops(view, sortie.power, space) and not troops.fleet
        return "all" if whole else str(troops).replace(" ", ",")

    stops = dict(sortie.stops)
    options = [f"objective:{place(sortie.objective)}"]
    if sortie.drawn:
        options.append("troops:none")
    else:
        beside = stops.pop(sortie.start) if next(iter(stops), "") == sortie.start else Troops()
        options += [f"leader:{leader(sortie.leader)}", f"troops:{party(sortie.start, beside)}"]
    if stops:
        options.append("gather:" + ",".join(f"{place(s)}:{party(s, t)}" for s, t in stops.items()))
    first = f"`/do summon {leader(sortie.summons)}`, then " if sortie.summons else ""
    return f"{first}`/operate {' '.join(options)}`"
