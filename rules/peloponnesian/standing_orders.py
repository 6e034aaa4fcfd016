"""Answering for a player: his standing orders, and a safe move when he is absent."""

from fractions import Fraction

from rules.core import ASK, Action, Decision, Orders, StandingOrder
from rules.peloponnesian.advice.odds import interception_odds
from rules.peloponnesian.combat.strength import expedition_stack
from rules.peloponnesian.model.actions import (
    DECLINE,
    DIVIDE_EVENLY,
    DIVIDE_TOGETHER,
    INTERCEPT_ALL,
    MARCH,
    PASS,
    PROCEED,
    Question,
    troops_in,
)
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.operations.costs import can_activate, cost
from rules.peloponnesian.operations.interception import action_for, strongest
from rules.peloponnesian.position.leaders import could_be_drawn
from rules.peloponnesian.position.zones import Threat, open_threats

ALWAYS, NEVER, BY_THE_ODDS, WARY, ON_THE_PANEL = "always", "never", "odds", "wary", "panel"
_SLIGHT_RISK = Fraction(1, 50)
_ASK_ME = {ASK: "Ask me each time"}

INTERCEPT = StandingOrder(
    Question.INTERCEPT.value,
    "Intercepting an enemy march",
    _ASK_ME
    | {
        ALWAYS: "Always try, with my strongest force in reach",
        NEVER: "Let the enemy pass",
        BY_THE_ODDS: "Try when I am at least as likely to stop the enemy as to be routed",
        WARY: "By the odds, but keep a capital's garrison safe, and harry any march on a capital",
    },
    WARY,
    by_place=True,
    formerly=BY_THE_ODDS,
)
HOME = StandingOrder(
    Question.HOME.value,
    "Dividing troops that go home",
    _ASK_ME
    | {
        "together": "Keep them together, in their own city if the rules allow",
        "evenly": "Spread them evenly, the weakest place first",
    },
    "together",
)
SUMMON = StandingOrder(
    Question.SUMMON.value,
    "Summoning a reinforcement",
    {
        ASK: "Ask me each time, before the auguries",
        ON_THE_PANEL: "Offer him on my operation's panel, after the auguries",
        ALWAYS: "Summon him as soon as he can come",
        NEVER: "Go on without him",
    },
    ON_THE_PANEL,
    for_computer=ASK,
    formerly=ASK,
    deferring=ON_THE_PANEL,
)
STATION = StandingOrder(
    Question.STATION.value,
    "Placing a leader while the enemy holds my capital",
    _ASK_ME | {"strongest": "Put him with my largest force"},
    "strongest",
)
DISBAND = StandingOrder(
    Question.DISBAND.value,
    "Giving up troops when the northern states leave",
    _ASK_ME | {"spare": "Take them from my largest forces, so that garrisons stay"},
    "spare",
)
_DEFAULTS = {order.key: order.default for order in (INTERCEPT, HOME, SUMMON, STATION, DISBAND)}


def orders_for(scenario: Scenario) -> list[StandingOrder]:
    """Those that can come up in this scenario."""
    orders = [INTERCEPT, HOME]
    if scenario.reinforcements:
        orders.append(SUMMON)
    if any(power.refuge for power in scenario.powers.values()):
        orders.append(STATION)
    if scenario.northern_states:
        orders.append(DISBAND)
    return orders


def follow(war: War, asked: Decision, orders: Orders) -> Action | None:
    if asked.kind == Question.INTERCEPT:
        return _intercept(war, asked.seat, orders)
    order = orders.get(asked.order or "", ASK)
    if order == ASK:
        return None
    power = war.agenda[-1].power
    match asked.kind:
        case Question.HOME:
            return DIVIDE_EVENLY if order == "evenly" else DIVIDE_TOGETHER
        case Question.SUMMON if order == ON_THE_PANEL:
            return PROCEED if _will_have_a_panel(war, power) else None
        case Question.SUMMON:
            return asked.actions[0] if order == ALWAYS else PROCEED
        case _:
            # Both name a space last. Of equals the first wins, so SPs are disbanded one at a time.
            return max(asked.actions, key=lambda action: war.troops(action.args[-1], power).total)


def _will_have_a_panel(war: War, power: str) -> bool:
    """Whether good omens would let a power operate without its reinforcement (PW-OPS-5)."""
    led = bool(could_be_drawn(war, power) or war.leaders_on(Duty.READY, power))
    return led and can_activate(war, power)


def _intercept(war: War, seat: str, orders: Orders) -> Action | None:
    """Settle the spaces that have orders, and leave the player any that have none."""
    chances: dict[str, list[Threat]] = {}
    for threat in open_threats(war, seat):
        chances.setdefault(threat.space, []).append(threat)
    general = orders.get(INTERCEPT.key, ASK)
    by_space = {space: orders.get(f"{INTERCEPT.key}:{space}", general) for space in chances}
    if set(by_space.values()) == {ALWAYS}:
        return INTERCEPT_ALL
    for space, order in by_space.items():
        if order == ALWAYS:
            return action_for(war, strongest(chances[space]))
        if order in (BY_THE_ODDS, WARY) and (edges := _worth_trying(war, chances[space], order)):
            return action_for(war, max(edges, key=edges.__getitem__))
    return None if ASK in by_space.values() else DECLINE


def _worth_trying(war: War, threats: list[Threat], order: str) -> dict[Threat, Fraction]:
    """The attempts that an order allows, each with its edge over the enemy (PW-INT-10)."""
    march, edges = war.expedition, {}
    for threat in threats:
        odds = interception_odds(war, expedition_stack(march), threat)
        edge = odds.stopped - odds.routed
        guarded = _capitals_held(war, threat.power) if order == WARY else []
        if threat.base in guarded and odds.routed > _SLIGHT_RISK:
            continue
        # Even one SP lost in a skirmish may decide the fight for a capital.
        if edge >= 0 or march.objective in guarded:
            edges[threat] = edge
    return edges


def _capitals_held(war: War, power: str) -> list[str]:
    capitals = (each.capital for each in war.scenario.powers.values())
    return [city for city in capitals if war.controller(city) in war.friends(power)]


def orders_like(war: War, asked: Decision, action: Action) -> Orders:
    match asked.kind, action.verb:
        case Question.INTERCEPT, _ if action in (INTERCEPT_ALL, DECLINE):
            return {INTERCEPT.key: ALWAYS if action == INTERCEPT_ALL else NEVER}
        case Question.INTERCEPT, _:
            return {f"{INTERCEPT.key}:{action.args[0]}": ALWAYS}
        case Question.HOME, "divide":
            return {HOME.key: action.args[0]}
        case Question.SUMMON, "summon" | "proceed":
            return {SUMMON.key: NEVER if action == PROCEED else ALWAYS}
        case Question.STATION | Question.DISBAND, _ if action == follow(war, asked, _DEFAULTS):
            return {asked.kind: _DEFAULTS[asked.kind]}
    return {}


def default_action(war: War, asked: Decision) -> Action:
    """Pass, or finish an operation already begun at the least cost."""
    for action in (PASS, MARCH):
        if action in asked.actions:
            return action
    if asked.kind == Question.ACTIVATE:
        some = (action for action in asked.actions if len(action.args) > 1)
        return min(some, key=lambda action: cost(war, war.expedition.power, troops_in(action)))
    return follow(war, asked, _DEFAULTS) or asked.actions[0]
