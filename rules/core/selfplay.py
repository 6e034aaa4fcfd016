"""Whole games between computer players, with no table around them."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from rules.core.actions import Action, Decision
from rules.core.dice import RandomDice
from rules.core.events import Event, SegmentEnded
from rules.core.game import Game

Player = Callable[[Game[Any, Any], Any, Decision, Random], list[Action]]


def random_player(
    game: Game[Any, Any], state: Any, decision: Decision, random: Random
) -> list[Action]:
    return [random.choice(decision.actions)]


def strategist(
    game: Game[Any, Any], state: Any, decision: Decision, random: Random
) -> list[Action]:
    return game.strategise(game.view(state, decision.seat), random)


def general(game: Game[Any, Any], state: Any, decision: Decision, random: Random) -> list[Action]:
    return list(game.consider(game.view(state, decision.seat), random)[0].plan)


def passive(game: Game[Any, Any], state: Any, decision: Decision, random: Random) -> list[Action]:
    """Does as little as it may, like an absent player."""
    return [game.default_action(state)]


PLAYERS: Mapping[str, Player] = {
    "strategist": strategist,
    "general": general,
    "random": random_player,
    "passive": passive,
}


def plan_from(game: Game[Any, Any], saved: bytes, player: Player, random: Random) -> list[Action]:
    """A player's answer in a saved position."""
    state = game.load(saved)
    decision = game.decision(state)
    assert decision
    plan = player(game, state, decision, random)
    assert plan[0] in decision.actions
    return plan


def plan_survives(game: Game[Any, Any], events: list[Event], seat: str) -> bool:
    """Whether the rest of a seat's plan still stands after a step."""
    ended = bool(events) and isinstance(events[-1], SegmentEnded)
    return not ended and not game.upsets(events, seat)


def play_out(
    game: Game[Any, Any], state: Any, seed: int, players: Mapping[str, Player] | None = None
) -> Iterator[tuple[Action | None, list[Event]]]:
    """Play `state` to its end, yielding each step. A seat with no player plays at random."""
    dice = RandomDice(Random(f"dice {seed}"))
    random = Random(f"players {seed}")
    plans: dict[str, deque[Action]] = {}
    while game.verdict(state) is None:
        action = None
        if decision := game.decision(state):
            plan = plans.get(decision.seat)
            if plan and plan[0] in decision.actions:
                action = plan.popleft()
            elif decision.forced:
                action = decision.actions[0]
            else:
                player = (players or {}).get(decision.seat, random_player)
                plan = plans[decision.seat] = deque(player(game, state, decision, random))
                action = plan.popleft()
        events = game.advance(state, action, dice)
        plans = {s: plan for s, plan in plans.items() if plan and plan_survives(game, events, s)}
        yield action, events
