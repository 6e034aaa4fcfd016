"""Why an action is not allowed, and what is, in words for the player who tried it."""

from rules.core import Action, Decision
from rules.core.names import listing
from rules.peloponnesian.model.actions import TAKE_ALL, Question, troops_in
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.model.troops import UNIT_NAMES, Unit
from rules.peloponnesian.operations.costs import affordable, cost
from rules.peloponnesian.operations.gathering import bar_to_incitement
from rules.peloponnesian.operations.operations import rival_partner, shielded
from rules.peloponnesian.operations.reinforcements import bar_to_summons
from rules.peloponnesian.position.going_home import next_share

_BUSINESS: dict[str, str] = {
    Question.SUMMON: "First say whether to summon your reinforcement.",
    Question.OPERATE: "An operation begins with its objective.",
    Question.LEADER: "The operation needs a leader first.",
    Question.GATHER: "Your expedition is waiting for its orders.",
    Question.ACTIVATE: "You must take at least one SP at this assembly space first.",
    Question.STRAND: "There are too few ships for everyone, so some troops must stay behind.",
    Question.INTERCEPT: "You are being asked whether to intercept.",
    Question.HOME: "Your troops are going home, and must be placed first.",
    Question.STATION: "Your new leader needs a post first.",
    Question.DISBAND: "You must first give up troops for the departing allies.",
}
_DUTIES = {
    Duty.ABSENT: "has not been summoned",
    Duty.CUP: "has not been drawn this turn",
    Duty.MARCHING: "is already on the march",
    Duty.USED: "cannot lead again this turn",
    Duty.BOX: "has gone home for this turn",
    Duty.ASIDE: "is set aside while the enemy holds his city",
}
_FEW = 6


def possibilities(war: War, asked: Decision) -> str:
    """One sentence with every verb that is legal now."""
    by_verb: dict[str, list[Action]] = {}
    for action in asked.actions:
        by_verb.setdefault(action.verb, []).append(action)
    forms = [form for actions in by_verb.values() for form in _forms(actions)]
    return f"You can say {listing((f'“{form}”' for form in forms), 'or', most=16)}."


def _forms(actions: list[Action]) -> list[str]:
    verb = actions[0].verb
    if verb in ("objective", "attack") and len(actions) > _FEW:
        return [f"{verb} SPACE"]
    # Of `take 1 hoplites` to `take 6 hoplites`, the last is enough to show the way.
    largest = {
        action.args[1:] if action.args and action.args[0].isdecimal() else action.args: action
        for action in actions
    }
    return [str(action) for action in largest.values()][:_FEW]


def why_not(war: War, asked: Decision, action: Action) -> str:
    power, (verb, args) = war.agenda[-1].power, action
    reason = None
    match asked.kind, verb:
        case Question.OPERATE, "objective" | "attack":
            reason = _objective(war, power, args[0])
        case Question.OPERATE | Question.SUMMON, "summon":
            reason = _summons(war, power, args[0])
        case Question.LEADER, "leader":
            own = war.scenario.leaders[args[0]].power == power
            fault = _DUTIES[war.posts[args[0]].duty] if own else _not_yours(war, power)
            reason = f"{war.leader_name(args[0])} {fault}."
        case Question.GATHER | Question.ACTIVATE, "take":
            reason = _taking(war, power, action)
        case Question.GATHER, "gather":
            reason = _muster(war, power, args[0]) or _no_route(war, args[0])
        case Question.GATHER, "march" | "incite" if args:
            reason = f"The objective is {war.place_name(war.expedition.objective)}, and is fixed."
        case Question.GATHER, "incite":
            reason = _incitement(war, power)
        case Question.INTERCEPT, "intercept":
            base = f" from {war.place_name(args[1])}" if len(args) > 1 else ""
            reason = f"You have no chance left to intercept in {war.place_name(args[0])}{base}."
        case Question.HOME, "send":
            reason = _sending(war, action)
        case Question.HOME, "recall":
            reason = "Only national SPs can be recalled to their own city, and before any are sent."
        case Question.STRAND, "leave":
            troops = war.expedition.troops
            reason = f"Leave {troops.land - troops.fleet} of the expedition's land SPs, in all."
        case Question.STATION, "station":
            reason = f"{war.place_name(args[0])} is not a refuge that you control."
        case Question.DISBAND, "disband":
            reason = (
                "Those are not the troops owed next: hoplites go first, and allies before others."
            )
    return reason or _BUSINESS[asked.kind]


def _not_yours(war: War, power: str) -> str:
    return f"does not serve {war.power_name(power)}"


def _objective(war: War, power: str, space: str) -> str:
    name, scenario = war.place_name(space), war.scenario
    forbidden = scenario.powers[power].forbidden
    if space in scenario.passages:
        return f"{name} only carries sea routes, and nobody may stop there."
    if war.closed(space):
        return f"{name} is neutral in this war for now. It can be crossed, but not marched on."
    if forbidden and space in forbidden.spaces:
        return f"{name} is in {forbidden.name}, which {war.power_name(power)} may not enter."
    if holder := shielded(war, power).get(space):
        city = war.place_name(scenario.powers[holder].capital)
        return f"You cannot march on {city} or its neighbours while it holds your hostages."
    if partner := rival_partner(war, power):
        return f"“attack” is for turning on {war.power_name(partner)}, which does not hold {name}."
    return "“attack” is for turning on a partner, and you have none now."


def _summons(war: War, power: str, leader: str) -> str:
    entry = war.scenario.reinforcements.get(leader)
    if entry is None:
        fault = "is not a reinforcement"
    elif entry.power != power:
        fault = _not_yours(war, power)
    else:
        fault = bar_to_summons(war, entry) or "can be summoned only before your next auguries"
    return f"{war.leader_name(leader)} {fault}."


def _muster(war: War, power: str, space: str) -> str | None:
    name, force = war.place_name(space), war.forces.get(space, {}).get(power)
    if force is None:
        return f"You have no troops waiting in {name}."
    if not force.available:
        only_guard = force.troops.guard == force.troops.total
        return (
            "The Home Guard never marches." if only_guard else f"Nobody in {name} can march again."
        )
    if war.controller(space) not in war.friends(power):
        return f"Troops can be gathered only where you are in control, and in {name} you are not."
    if not affordable(war, power, space):
        return f"You cannot pay for any of the troops in {name}."
    return None


def _no_route(war: War, space: str) -> str:
    return f"The expedition has no route to {war.place_name(space)}. {_hindrance(war)}"


def _hindrance(war: War) -> str:
    troops = war.expedition.troops
    if not troops:
        return "A leader alone cannot cross enemy ground."
    if not troops.fleet:
        return "Without ships it keeps to land links."
    return "Ships cannot go inland, and cross open sea only with one for each land SP."


def _taking(war: War, power: str, action: Action) -> str:
    space = war.expedition.space
    if action != TAKE_ALL and action.args[1] == Unit.GUARD:
        return "The Home Guard never marches."
    if reason := _muster(war, power, space):
        return reason
    wanted = available = war.forces[space][power].available
    if action != TAKE_ALL:
        unit = Unit(action.args[1])
        if not 0 < int(action.args[0]) <= available.number(unit):
            number = available.number(unit) or "no"
            kind = UNIT_NAMES.shown(unit).removesuffix("s" if number == 1 else "")
            return f"{war.place_name(space)} has {number} {kind} to take."
        wanted = troops_in(action)
    treasury = war.tracks[power].treasury
    return f"That would cost {cost(war, power, wanted):,} talents, and you have {treasury:,}."


def _incitement(war: War, power: str) -> str:
    objective = war.expedition.objective
    if bar := bar_to_incitement(war, power, objective):
        return f"{war.place_name(objective)} {bar}."
    return "A revolt can be incited only once, before any troops are gathered."


def _sending(war: War, action: Action) -> str:
    share, (_, unit, space) = next_share(war), action.args
    assert share is not None
    if space not in share.destinations:
        return f"These troops go home to {listing(map(war.place_name, share.destinations), 'or')}."
    if not 0 < int(action.args[0]) <= share.troops.number(Unit(unit)):
        return f"The troops to be placed now are {share.troops}."
    room = share.room(space) or "no"
    return f"They must be shared evenly, so {war.place_name(space)} can take {room} more."
