"""Looking ahead: what a drafted operation would meet, and what the Combat Phase would bring."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rules.core import Action
from rules.peloponnesian.advice.odds import BattleOdds, InterceptionOdds, battle_odds, interceptions
from rules.peloponnesian.advice.outcomes import eve_of_battle, fronts
from rules.peloponnesian.combat.combat import gives_way, shared_space_clashes, zone_clashes
from rules.peloponnesian.combat.siege import (
    assault_check,
    holds_without_a_roll,
    must_besiege,
    siege_leader,
)
from rules.peloponnesian.combat.strength import battle_kind, expedition_stack
from rules.peloponnesian.model.actions import INCITE, MARCH
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.events import Activated, OperationEnded
from rules.peloponnesian.model.roads import Route
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Ending, Repulse
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.operations.march import open_to_ravage
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.sequence.agenda import AGENDA
from rules.peloponnesian.view import WarView

MOST_BATTLES = 12


@dataclass(frozen=True, slots=True)
class SiegeOdds:
    space: str
    power: str
    leader: str
    check: Check
    repulse: Repulse | None
    """Why it will fail with no roll, if it will."""
    stands: Fraction
    """The chance that the besiegers come through the battles before it."""
    chance: Fraction
    """The chance that the fortress falls, battles and all."""
    exact: bool
    """If not, the battles are too tangled to count, and both chances are the least they can be."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """The sieges and battles that the position holds. One battle may forestall another."""

    sieges: tuple[SiegeOdds, ...] = ()
    battles: tuple[BattleOdds, ...] = ()
    """The first `MOST_BATTLES`, each with its odds if it is fought as the sides now stand."""
    more_battles: int = 0
    null_battles: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Spaces where ships face land SPs, each with the powers that give way (PW-BAT-2)."""


def outlook(war: War, only: str | None = None) -> Outlook:
    """The Combat Phase if nobody moved again: all of it, or what concerns one space."""
    war = eve_of_battle(war)
    shared = [c for c in shared_space_clashes(war).values() if only in (None, c.site)]
    clashes = [clash for clash in (*shared, *zone_clashes(war, only)) if battle_kind(clash.sides)]
    odds = (battle_odds(war, clash.site, clash.sides) for clash in clashes[:MOST_BATTLES])
    return Outlook(
        sieges=tuple(
            _siege_odds(war, space, power)
            for space, power in war.sieges.items()
            if only in (None, space) and war.leaders_in(space, power)
        ),
        battles=tuple(filter(None, odds)),
        more_battles=len(clashes[MOST_BATTLES:]),
        null_battles={
            site: tuple(stack.power for stack in gives_way(war, site, sides))
            for site, sides, _ in shared
            if not battle_kind(sides)
        },
    )


def _siege_odds(war: War, space: str, power: str) -> SiegeOdds:
    leader, (front,) = siege_leader(war, space, power), fronts(war, [space])
    falls = front.chance(lambda outcome: (space, True) in outcome.assaults)
    fails = front.chance(lambda outcome: (space, False) in outcome.assaults)
    repulse = None if falls else holds_without_a_roll(war, space, power)
    check = assault_check(war, leader)
    stands = falls + fails
    exact = front.exact or stands == 1
    return SiegeOdds(space, power, leader, check, repulse, stands, falls, exact)


@dataclass(frozen=True, slots=True)
class Leg:
    """A march to an assembly space, or to the objective if `final`."""

    start: str
    goal: str
    final: bool
    troops: Troops
    routes: tuple[Route, ...]
    """Every shortest route, each as likely as the next. None if there is no way."""
    threats: tuple[InterceptionOdds, ...]
    """Every Force that could intercept on any of them, nearest space first."""
    ravages: tuple[str, ...]
    """The spaces on any of them that it would ravage in passing."""


@dataclass(frozen=True, slots=True)
class Arrival:
    """Where the operation would end, and what awaits there as things stand."""

    space: str
    troops: Troops
    ending: Ending
    captures: bool
    """It takes the space at once, for want of walls and defenders."""
    siege: SiegeOdds | None
    battles: tuple[BattleOdds, ...]
    more_battles: int
    giving_way: tuple[str, ...]
    """Who would go home with no fight, because ships face land SPs there."""
    turned_away: bool
    """It could not besiege the fortress, so it would go home even after a win (PW-SGE-4)."""
    war: War
    """The position that it would leave."""


@dataclass(frozen=True, slots=True)
class Forecast:
    legs: tuple[Leg, ...]
    cost: int
    """The talents spent on activating SPs."""
    arrival: Arrival | None
    """None if the draft stops short: for a die, or for want of a leader or troops to take."""


def forecast(view: WarView, actions: Iterable[Action] = ()) -> Forecast:
    """How legal actions would go if nobody interfered. A halted Expedition then marches."""
    war = view.war.copy()
    legs: list[Leg] = []
    cost = 0
    for action in (*actions, MARCH):
        asked = AGENDA.decision(war)
        if asked is None or action not in asked.actions or action == INCITE:
            break
        if action.verb in ("gather", "march"):
            legs.append(_leg(war, action))
        held_by = war.controller(war.operation.objective) if war.operation else None
        for event in AGENDA.rehearse(war, action):
            if isinstance(event, Activated):
                cost += event.cost
            elif isinstance(event, OperationEnded):
                return Forecast(tuple(legs), cost, _arrival(war, event, held_by))
    return Forecast(tuple(legs), cost, None)


def left_empty(before: War, after: War, power: str) -> tuple[list[str], list[str]]:
    """The home cities, and the conquests, from which a power has taken its last SPs."""
    held = [s for s in before.forces if before.troops(s, power) and not after.troops(s, power)]
    homes = before.scenario.powers[power].homes
    return [s for s in held if s in homes], [s for s in held if before.captors.get(s) == power]


def _leg(war: War, action: Action) -> Leg:
    march, final = war.expedition, action == MARCH
    goal = march.objective if final else action.args[0]
    routes = ways(war, march).routes(march.space, goal)
    entered = [s for step in list(zip(*routes, strict=True))[1:] for s in dict.fromkeys(step)]
    return Leg(
        start=march.space,
        goal=goal,
        final=final,
        troops=march.troops,
        routes=tuple(routes),
        threats=tuple(interceptions(war, expedition_stack(march), entered)),
        ravages=tuple(s for s in entered if final and open_to_ravage(war, march.power, s)),
    )


def _arrival(war: War, end: OperationEnded, held_by: str | None) -> Arrival:
    power, space, ahead = end.power, end.space, outlook(war, end.space)
    siege = next((s for s in ahead.sieges if (s.space, s.power) == (space, power)), None)
    return Arrival(
        space=space,
        troops=end.troops,
        ending=end.ending,
        captures=end.ending is Ending.ARRIVED and war.controller(space) == power != held_by,
        siege=siege,
        battles=tuple(
            battle
            for battle in ahead.battles
            if any(stack[:2] == (power, space) for side in battle.sides for stack in side)
        ),
        more_battles=ahead.more_battles,
        giving_way=ahead.null_battles.get(space, ()),
        turned_away=siege is None and bool(end.troops) and must_besiege(war, space, power),
        war=war,
    )
