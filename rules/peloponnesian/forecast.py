"""Looking ahead: what a drafted operation would meet, and what the Combat Phase would bring."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core import Action, DiceNeeded, NoDice
from rules.peloponnesian import agenda
from rules.peloponnesian.actions import INCITE, MARCH
from rules.peloponnesian.combat import shared_space_clashes, zone_clashes
from rules.peloponnesian.events import Activated, OperationEnded
from rules.peloponnesian.march import open_to_ravage
from rules.peloponnesian.odds import (
    BattleOdds,
    InterceptionOdds,
    SiegeOdds,
    battle_odds,
    interception_odds,
    siege_odds,
)
from rules.peloponnesian.routes import Route, ways
from rules.peloponnesian.siege import lay_sieges, must_besiege
from rules.peloponnesian.state import War
from rules.peloponnesian.strength import expedition_stack
from rules.peloponnesian.terms import Ending, Segment
from rules.peloponnesian.troops import Troops
from rules.peloponnesian.view import WarView
from rules.peloponnesian.zones import threats


@dataclass(frozen=True, slots=True)
class Outlook:
    """Every siege and battle that the position holds. One battle may forestall another."""

    sieges: tuple[SiegeOdds, ...]
    battles: tuple[BattleOdds, ...]
    null_battles: tuple[str, ...]
    """Spaces where ships face land SPs, and one side must give way (PW-BAT-2)."""


def outlook(war: War) -> Outlook:
    """The Combat Phase, if nobody moved again."""
    war = war.copy()
    if war.segment not in (Segment.INVESTMENT, Segment.BATTLES):
        lay_sieges(war, NoDice())
    clashes = (*shared_space_clashes(war).values(), *zone_clashes(war))
    odds = [(clash.site, battle_odds(war, clash.site, clash.sides)) for clash in clashes]
    return Outlook(
        sieges=tuple(
            siege_odds(war, space, power)
            for space, power in war.sieges.items()
            if war.leaders_in(space, power)
        ),
        battles=tuple(battle for _, battle in odds if battle),
        null_battles=tuple(site for site, battle in odds if battle is None),
    )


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
    null_battle: bool
    turned_away: bool
    """It could not besiege the fortress, so it would go home even after a win (PW-SGE-4)."""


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
    war.rehearser = view.decision.seat if view.decision else None
    legs: list[Leg] = []
    cost = 0
    for action in (*actions, MARCH):
        asked = agenda.pending(war)
        if asked is None or action not in asked.actions or action == INCITE:
            break
        if action.verb in ("gather", "march"):
            legs.append(_leg(war, action))
        held_by = war.controller(war.operation.objective) if war.operation else None
        try:
            events = agenda.advance(war, action, NoDice())
        except DiceNeeded:
            events, war.agenda = war.log, []
        for event in events:
            if isinstance(event, Activated):
                cost += event.cost
            elif isinstance(event, OperationEnded):
                return Forecast(tuple(legs), cost, _arrival(war, event, held_by))
    return Forecast(tuple(legs), cost, None)


def _leg(war: War, action: Action) -> Leg:
    march, final = war.expedition, action == MARCH
    goal = march.objective if final else action.args[0]
    routes = ways(war, march).routes(march.space, goal)
    entered = [s for step in list(zip(*routes, strict=True))[1:] for s in dict.fromkeys(step)]
    mover = expedition_stack(march)
    return Leg(
        start=march.space,
        goal=goal,
        final=final,
        troops=march.troops,
        routes=tuple(routes),
        threats=tuple(
            interception_odds(war, mover, threat)
            for space in entered
            for threat in threats(war, march.power, space)
        ),
        ravages=tuple(s for s in entered if final and open_to_ravage(war, march.power, s)),
    )


def _arrival(war: War, end: OperationEnded, held_by: str | None) -> Arrival:
    power, space, ahead = end.power, end.space, outlook(war)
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
        null_battle=space in ahead.null_battles,
        turned_away=siege is None and bool(end.troops) and must_besiege(war, space, power),
    )
