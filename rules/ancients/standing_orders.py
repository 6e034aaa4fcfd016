"""Standing orders: answers given in advance to the questions of another side's turn (CC-ASK)."""

from collections.abc import Callable
from fractions import Fraction

from rules.ancients.advice.odds import likeliest, odds_of
from rules.ancients.combat.combat import declared_attack, fight
from rules.ancients.combat.leader_checks import usual_escape
from rules.ancients.combat.strikes import strike
from rules.ancients.combat.targets import charging
from rules.ancients.command.orders import prospect
from rules.ancients.model.actions import (
    BATTLE_BACK,
    DISCARD_AT_RANDOM,
    EVADE,
    HOLD,
    PHASES,
    STAND,
    STRIKE,
)
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import INDEX, NEIGHBOURS
from rules.ancients.model.state import Position, Stage
from rules.core import ASK, Action, Decision, Orders, StandingOrder

_GRAVE_DANGER = Fraction(1, 4)
_STRONG_DICE = 4
_WORTHWHILE_HITS = Fraction(3, 4)

FIRST_STRIKE = StandingOrder(
    "first_strike",
    "First Strike, if you hold it",
    {
        "keep": "Keep it, unless I am being asked anyway",
        "always": "Play it at the first attack",
        "danger": "Play it if the attack has a 1 in 4 chance or more of destroying my unit",
        "strong": f"Play it if my unit would strike with {_STRONG_DICE} dice or more",
        "worthwhile": "Play it if my unit cannot evade, and striking first is worth about a block",
    },
    "worthwhile",
    by_place=True,
    formerly="keep",
    plays=str(STRIKE),
)
STANDING_ORDERS = (
    StandingOrder(
        "evade",
        "Evading an attack",
        {
            ASK: "Ask me",
            "always": "Evade whenever the unit can",
            "outmatched": "Evade if the attacker has more dice than my battle back",
            "never": "Stand and fight",
        },
        "always",
        by_place=True,
    ),
    FIRST_STRIKE,
    StandingOrder(
        "flags",
        "Ignoring flags",
        {ASK: "Ask me", "all": "Ignore every flag I may", "none": "Always give ground"},
        "all",
        by_place=True,
    ),
    StandingOrder(
        "retreat",
        "Where to retreat or evade",
        {
            ASK: "Ask me",
            "friends": "Beside the most friends",
            "safety": "Beside the fewest enemies",
        },
        "friends",
    ),
    StandingOrder(
        "leader",
        "Where a leader escapes to",
        {ASK: "Ask me", "safest": "By the safest path, to the nearest unit"},
        "safest",
    ),
    StandingOrder(
        "discard",
        "The card lost when a leader flees",
        {ASK: "Ask me", "random": "Any card, at random", "weakest": "The one that orders fewest"},
        "weakest",
        formerly="random",
    ),
)
ABOUT_ELEPHANTS = (
    StandingOrder(
        "battle_back",
        "Battling back at elephants",
        {ASK: "Ask me", "always": "Battle back, and risk a rampage", "never": "Leave them be"},
        "always",
        by_place=True,
    ),
    StandingOrder(
        "rampage",
        "Whom enemy elephants trample first",
        {ASK: "Ask me", "enemy": "The enemy's own pieces"},
        "enemy",
    ),
)
_BY_KEY = {order.key: order for order in (*STANDING_ORDERS, *ABOUT_ELEPHANTS)}
DEFAULTS: Orders = {key: order.default for key, order in _BY_KEY.items()}


def follow(position: Position, asked: Decision, orders: Orders) -> Action | None:
    """What a seat's orders answer, or None if he wants to be asked."""
    if asked.order is None:
        return None
    choice = _choice(position, orders, asked.order)
    if choice == ASK:
        return None
    if STRIKE in asked.actions:
        when = _choice(position, orders, FIRST_STRIKE.key)
        if _first_strike(position, asked, when) == STRIKE:
            return STRIKE
    return _POLICIES[asked.order](position, asked, choice)


def orders_like(position: Position, asked: Decision, action: Action) -> Orders:
    if asked.order is None:
        return {}
    if action == STRIKE:
        return {}  # The card is spent, and a wish for the next one should be a deliberate one.
    for choice in _BY_KEY[asked.order].choices:
        if (
            choice not in (ASK, "outmatched")
            and _POLICIES[asked.order](position, asked, choice) == action
        ):
            return {asked.order: choice}
    return {}


def default_action(position: Position, asked: Decision) -> Action:
    """The default order's answer; on his own turn, his weakest card and no more than he must."""
    if answer := follow(position, asked, DEFAULTS):
        return answer
    if cards := [action for action in asked.actions if action.verb == "card"]:
        return _weakest(position, asked.seat, cards)
    if asked.kind == Stage.BATTLE and (owing := charging(position)):
        attacks = [action for action in asked.actions if action.args[0] in owing]
        return max(attacks, key=lambda a: likeliest(position, a.args[0], a.args[1]).expected_hits)
    nothing_more = PHASES.get(asked.kind, HOLD)
    return nothing_more if nothing_more in asked.actions else asked.actions[0]


def _choice(position: Position, orders: Orders, key: str) -> str:
    order = _BY_KEY[key]
    for choice in (orders.get(f"{key}:{position.stack[-1].at}"), orders.get(key)):
        if choice and choice in order.choices:
            return choice
    return ASK if ASK in order.choices else order.default


def _reply_dice(position: Position, blow: Blow) -> int:
    combat = fight(position)
    return strike(position, blow, combat.target, combat.attacker).count


def _evade(position: Position, asked: Decision, choice: str) -> Action:
    if choice == "outmatched":
        outmatched = declared_attack(position).count > _reply_dice(position, Blow.BATTLE_BACK)
        return EVADE if outmatched else STAND
    return EVADE if choice == "always" else STAND


def _first_strike(position: Position, asked: Decision, choice: str) -> Action:
    if STRIKE not in asked.actions:
        return STAND
    match choice:
        case "danger":
            wanted = odds_of(position, declared_attack(position)).destroyed >= _GRAVE_DANGER
        case "strong":
            wanted = _reply_dice(position, Blow.FIRST_STRIKE) >= _STRONG_DICE
        case "worthwhile":
            wanted = EVADE not in asked.actions and _hits_gained(position) >= _WORTHWHILE_HITS
        case _:
            wanted = choice == "always"
    return STRIKE if wanted else STAND


def _hits_gained(position: Position) -> Fraction:
    """Striking first may stop the attack, and keeps a blow that the attack may have prevented."""
    combat = fight(position)
    theirs = odds_of(position, declared_attack(position))
    ours = odds_of(position, strike(position, Blow.FIRST_STRIKE, combat.target, combat.attacker))
    return (1 - ours.holds) * theirs.expected_hits + (1 - theirs.holds) * ours.expected_hits


def _flags(position: Position, asked: Decision, choice: str) -> Action:
    pick = max if choice == "all" else min
    return pick(asked.actions, key=lambda action: int(action.args[0]))


def _retreat(position: Position, asked: Decision, choice: str) -> Action:
    start = position.stack[-1].at

    def drawbacks(action: Action) -> tuple[int, ...]:
        end = action.args[0]
        around = [position.holder(at) for at in NEIGHBOURS[end] if at != start]
        friends = around.count(asked.seat)
        enemies = around.count(position.scenario.enemy_of(asked.seat))
        wishes = (-friends, enemies) if choice == "friends" else (enemies, -friends)
        return (*wishes, INDEX[end])

    return min(asked.actions, key=drawbacks)


def _leader(position: Position, asked: Decision, choice: str) -> Action:
    return usual_escape(position, position.stack[-1].at)


def _discard(position: Position, asked: Decision, choice: str) -> Action:
    if choice == "random":
        return DISCARD_AT_RANDOM
    return _weakest(position, asked.seat, [a for a in asked.actions if a != DISCARD_AT_RANDOM])


def _weakest(position: Position, seat: str, cards: list[Action]) -> Action:
    def worth(action: Action) -> tuple[bool, int]:
        card = Card(action.args[0])
        return card is Card.FIRST_STRIKE, prospect(position, seat, card).most

    return min(cards, key=worth)


_POLICIES: dict[str, Callable[[Position, Decision, str], Action]] = {
    "evade": _evade,
    "first_strike": _first_strike,
    "flags": _flags,
    "retreat": _retreat,
    "leader": _leader,
    "discard": _discard,
    "battle_back": lambda position, asked, choice: BATTLE_BACK if choice == "always" else HOLD,
    "rampage": lambda position, asked, choice: asked.actions[0],
}
