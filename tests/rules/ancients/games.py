"""Positions from random games, for properties that must hold at every stop."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from rules.ancients import Ancients
from rules.core import RandomDice
from tests.rules.ancients.field import PERSIANS, THERMOPYLAE, Field

# Both armies are already in contact, so that a short game meets every kind of decision.
SOUTH = "D6 MI, D7 HI, D8 HI 2 Leonidas, D9 HI 3, E10 AX, C5 AX 2, B8 MI 1, F7 LC, G8 HI"
NORTH = (
    "E7 LB, E8 MI 2 Mardonius, E9 AX 1, F9 LC, F10 MC, C8 LI, B10 AX Hydarnes, H8 MI 1 Xerxes,"
    "F8 HCH, C10 MC"
)
BEASTS = (
    "D6 WA, D7 EL, D8 MH Leonidas, D9 SMH, E10 HWM, C7 WA, C8 AX 1, F7 LBC",
    "E7 EL, E8 EL Mardonius, E9 EL, F9 WA, F8 Hydarnes, F10 HWM, H8 MI Xerxes, G8 MC",
)

_WITH_ELEPHANTS = replace(THERMOPYLAE.armies[PERSIANS], units={"H8": "MI", "E7": "EL"})
GAME = Ancients(replace(THERMOPYLAE, armies=THERMOPYLAE.armies | {PERSIANS: _WITH_ELEPHANTS}))


def keen(asked, random):
    """A random answer that prefers doing something to passing."""
    deeds = [action for action in asked.actions if action.verb != "done"]
    return random.choice(deeds if deeds and random.random() < 0.9 else asked.actions)


def melee(seed, armies=(SOUTH, NORTH)):
    """The melee, with hands dealt at random."""
    field = Field(*armies, GAME.scenario, PERSIANS)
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
    for seed in range(10):
        for state in islice(stops(melee(seed, BEASTS), seed), 100):
            asked = GAME.decision(state)
            if asked and len(found := by_kind.setdefault((BEASTS, asked.kind), [])) < 3:
                found.append(GAME.copy(state))
    return [state for found in by_kind.values() for state in found]


def sample():
    """Some stops of every kind: each decision, the end of a turn and the end of the battle."""
    return [GAME.copy(state) for state in _sample()]


def decisions():
    return [(state, asked) for state in sample() if (asked := GAME.decision(state))]
