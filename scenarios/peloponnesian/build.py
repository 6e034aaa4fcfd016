"""From a well-formed file to a war that can be played to its end."""

from collections.abc import Mapping, Sequence

from rules.core.names import Names
from rules.peloponnesian.game import PeloponnesianWar
from rules.peloponnesian.model.house_rules import BALANCE, FAIR
from rules.peloponnesian.model.scenario import (
    MUTUAL_SURRENDER,
    STALEMATE,
    SURRENDER,
    Balance,
    Measure,
    Power,
    Requirement,
    Scenario,
    Victory,
)
from rules.peloponnesian.position.victory import goals
from scenarios.mistakes import Place, ScenarioError, look_up
from scenarios.peloponnesian.board import greece
from scenarios.peloponnesian.gazetteer import Gazetteer, look_up_each
from scenarios.peloponnesian.powers import build_leaders, build_powers, build_seats, power_names
from scenarios.peloponnesian.schema import NeedSection, VictorySection, WarFile
from scenarios.peloponnesian.special_rules import SpecialRules


def build(file: WarFile) -> Scenario:
    out_of_play = Gazetteer(greece()).spaces(file.out_of_play, ("out_of_play",))
    places = Gazetteer(greece().without(out_of_play))
    names = power_names(file.powers)
    leaders = build_leaders(file.powers, places)
    powers = build_powers(file.powers, leaders, places)
    rules = SpecialRules(file.rules, places, names, powers, leaders)
    victories = _victories(file.victories, (), (), powers, names, places)
    balance = None
    if section := file.balance:
        added = _victories(section.victories, ("balance",), victories, powers, names, places)
        balance = Balance(section.advice, added)
    scenario = Scenario(
        id=file.id,
        title=file.title,
        briefing=file.briefing,
        turns=file.turns,
        first_year=file.first_year,
        board=places.board,
        seats=build_seats(powers),
        powers=powers,
        leaders=leaders,
        victories=victories,
        balance=balance,
        epilogues={
            STALEMATE: file.epilogues.stalemate,
            SURRENDER: file.epilogues.surrender,
            MUTUAL_SURRENDER: file.epilogues.mutual_surrender,
        },
        bystanders=file.bystanders,
        revenue=file.rules.revenue,
        surrender=file.rules.surrender,
        rebellion_phase=file.rules.rebellion_phase,
        partners=rules.partners(),
        isthmus=rules.isthmus(),
        chokepoints=places.spaces(file.rules.chokepoints, ("rules", "chokepoints")),
        long_walls=rules.long_walls(),
        helots=rules.helots(),
        northern_states=rules.northern_states(),
        reinforcements=rules.reinforcements(),
        revolt_tables=rules.revolt_tables(),
    )
    _check_opening(scenario)
    return scenario


def _victories(
    sections: Sequence[VictorySection],
    table: Place,
    earlier: Sequence[Victory],
    powers: Mapping[str, Power],
    names: Names[str],
    places: Gazetteer,
) -> tuple[Victory, ...]:
    victories: dict[str, Victory] = {}
    taken = (STALEMATE, SURRENDER, MUTUAL_SURRENDER, *(victory.id for victory in earlier))
    for number, section in enumerate(sections):
        place = (*table, "victories", number)
        if section.id in (*victories, *taken):
            raise ScenarioError("Another ending has this id.", (*place, "id"))
        winner = look_up(names, section.winner, (*place, "winner"))
        needs = tuple(
            _requirement(need, winner, names, places, (*place, "needs", index))
            for index, need in enumerate(section.needs)
        )
        seat = powers[winner].seat
        victories[section.id] = Victory(section.id, seat, section.title, needs, section.epilogue)
    return tuple(victories.values())


def _requirement(
    need: NeedSection, winner: str, names: Names[str], places: Gazetteer, place: Place
) -> Requirement:
    if sum(map(bool, (need.controls, need.treasury, need.bellicosity))) != 1:
        raise ScenarioError("Give exactly one of controls, treasury and bellicosity.", place)
    if need.at_least is not None and need.at_most is not None:
        raise ScenarioError("Give at_least or at_most, and not both.", place)
    at_most = need.at_most is not None
    target = need.at_most if at_most else need.at_least
    if need.controls:
        area = places.area(need.controls, (*place, "controls"))
        if (need.at_least or 0) > len(area.spaces):
            cause = f"The list has only {len(area.spaces)}, so {target} is out of reach."
            raise ScenarioError(cause, (*place, "at_least"))
        return Requirement(
            measure=Measure.SPACES,
            powers=look_up_each(names, need.by, (*place, "by")) or (winner,),
            area=area._replace(name=need.called or area.name),
            target=len(area.spaces) if target is None else target,
            at_most=at_most,
            gains_advice=need.gains_advice,
        )
    for key in ("called", "by", "gains_advice"):
        if getattr(need, key):
            raise ScenarioError("This goes only with controls.", (*place, key))
    if target is None:
        raise ScenarioError("Give at_least or at_most.", place)
    measure = Measure.TREASURY if need.treasury else Measure.BELLICOSITY
    powers = look_up_each(names, getattr(need, measure), (*place, measure.value))
    return Requirement(measure, powers, None, target, at_most, "")


def _check_opening(scenario: Scenario) -> None:
    war = PeloponnesianWar(scenario).start({BALANCE: FAIR} if scenario.balance else None)
    for number, goal in enumerate(goals(war)):
        if goal.met:
            added = number - len(scenario.victories)
            place: Place = ("victories", number) if added < 0 else ("balance", "victories", added)
            raise ScenarioError("This is met before anyone has moved.", place)
    for number, power in enumerate(scenario.powers.values()):
        for index, leader in enumerate(scenario.leaders_of[power.id]):
            if scenario.leaders[leader].starts_at not in (None, *power.spaces):
                place = ("powers", number, "leaders", index, "starts_at")
                raise ScenarioError("He must start in one of his power's spaces.", place)
