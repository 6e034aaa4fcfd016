"""Positions from random games, for properties that must hold at every stop."""

from functools import cache
from itertools import islice
from random import Random

from rules.ancients import Ancients
from rules.core import RandomDice
from tests.rules.ancients.field import THERMOPYLAE, pass_at

# Both armies are already in contact, so that a short game meets every kind of decision.
SOUTH = "D6 MI, D7 HI, D8 HI 2 Leonidas, D9 HI 3, E10 AX, C5 AX 2, B8 MI 1, F7 LC, G8 HI"
NORTH = (
    "E7 LB, E8 MI 2 Mardonius, E9 AX 1, F9 LC, F10 MC, C8 LI, B10 AX Hydarnes, H8 MI 1 Xerxes,"
    "F8 HCH, C10 MC"
)

GAME = Ancients(THERMOPYLAE)


def keen(asked, random):
    """A random answer that prefers doing something to passing."""
    deeds = [action for action in asked.actions if action.verb != "done"]
    return random.choice(deeds if deeds and random.random() < 0.9 else asked.actions)


def melee(seed):
    """The melee, with hands dealt at random."""
    field = pass_at(SOUTH, NORTH)
    GAME.redeal(field.state, RandomDice(Random(seed)))
    return field.state


def stops(state, seed):
    """Play a state on, and yield it at each stop."""
    random = Random(seed)
    dice = RandomDice(random)
    while not state.verdict:
        asked = GAME.decision(state)
        GAME.advance(state, asked and keen(asked, random), dice)
        yield state


@cache
def _sample():
    by_kind = {}
    for seed in range(40):
        for state in islice(stops(melee(seed), seed), 150):
            asked = GAME.decision(state)
            found = by_kind.setdefault(asked.kind if asked else bool(state.verdict), [])
            if len(found) < 3 or (len(found) < 25 and len(found) < seed):
                found.append(GAME.copy(state))
    return [state for found in by_kind.values() for state in found]


def sample():
    """Some stops of every kind: each decision, the end of a turn and the end of the battle."""
    return [GAME.copy(state) for state in _sample()]


def decisions():
    return [(state, asked) for state in sample() if (asked := GAME.decision(state))]
