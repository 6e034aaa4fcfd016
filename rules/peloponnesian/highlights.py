"""What a step's events mean for a queued plan, and for a balance report."""

from collections.abc import Iterator, Sequence

from rules.core import Event
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.terms import Cause, Ending, Repulse


def upsets(scenario: Scenario, events: Sequence[Event], seat: str) -> bool:
    """Losses, a cut route or a broken-off operation bring a plan back to its owner."""
    for event in events:
        match event:
            case e.OperationEnded(ending=Ending.ARRIVED):
                continue
            case e.TroopsLost(cause=Cause.NORTH | Cause.NO_HOME):
                continue
            case e.TroopsLost() | e.RouteCut() | e.OperationEnded():
                if scenario.powers[event.power].seat == seat:
                    return True
    return False


def special_rules(scenario: Scenario, events: Sequence[Event]) -> Iterator[str]:
    north = scenario.northern_states
    for event in events:
        match event:
            case e.Summoned():
                yield f"{scenario.leaders[event.leader].name} summoned"
            case e.RevoltRolled():
                yield f"{scenario.revolt_tables[event.power].title} rolled"
            case e.Revolted(cause=Cause.SPREAD):
                yield "Rebellion spread"
            case e.Revolted(cause=Cause.INCITEMENT):
                yield "Rebellion incited"
            case e.RebellionEnded():
                yield "Rebellion put down"
            case e.NorthJoined() if north:
                yield f"{north.name} joined"
            case e.NorthLeft() if north:
                yield f"{north.name} left"
            case e.HelotsRose():
                yield "Helot revolt"
            case e.HostagesTaken():
                yield "Hostages taken"
            case e.FeudDeclared():
                yield "Partner attacked"
            case e.SiegeResolved(repulse=Repulse.LONG_WALLS):
                yield "Long Walls held"
            case e.GuardBroken():
                yield "Home Guard broken"
