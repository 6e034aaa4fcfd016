"""Choosing among plans by playing each one out, to the end of the turn, with imagined dice."""

from collections import Counter, deque
from collections.abc import Sequence
from math import sqrt
from random import Random

from rules.core import Action, Decision, Game, Roll, Throw
from rules.peloponnesian.advice.aims import decisive
from rules.peloponnesian.model.actions import INTERCEPT_ALL, Question
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.terms import Segment
from rules.peloponnesian.standing_orders import default_action
from rules.peloponnesian.strategist.proposals import Plan
from rules.peloponnesian.strategist.prospects import Prospects
from rules.peloponnesian.strategist.reserves import relieve
from rules.peloponnesian.view import WarView

ROUNDS = ((12, 2), (4, 6), (2, 12))
"""In each round, how many plans are still in the running and how many trials each has had."""
VIGILANCE = 0.5
"""The chance that an enemy, whose skill is unknown, answers a march that would win the war."""
OUT_OF_THE_RUNNING = 0.5
"""A plan that trails by this much, over the root of its trials, is tried no further."""


class Fortunes:
    """The luck of every trial, so that all plans meet the same dice.

    In six trials each die shows each face once, and each pair of trials has opposite faces.
    A few trials then say as much as many independent ones.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._luck: dict[tuple[object, ...], list[float]] = {}

    def luck(self, die: tuple[object, ...], trial: int) -> float:
        """From 0 up to 1."""
        run = self._luck.setdefault(die, [])
        while len(run) <= trial:
            for sixth in self._random.sample(range(3), 3):
                low = (sixth + self._random.random()) / 6
                run += self._random.sample((low, 1 - low), 2)
        return run[trial]


class TrialDice:
    def __init__(self, fortunes: Fortunes, trial: int) -> None:
        self._fortunes, self._trial = fortunes, trial
        self._thrown: Counter[tuple[str, str]] = Counter()

    def vigilant(self, war: War) -> bool:
        """Whether the enemy relieves a decisive space, if he can.

        As the war runs out, waiting promises less, and it pays to gamble that he will not.
        """
        time_left = 1 - (war.turn - 1) / war.scenario.turns
        return self._fortunes.luck(("vigilance",), self._trial) < VIGILANCE * time_left

    def roll(self, throw: Throw) -> Roll:
        key = (throw.kind, throw.subject)
        first = self._thrown[key]
        self._thrown[key] += throw.count
        lucks = (self._fortunes.luck((key, first + n), self._trial) for n in range(throw.count))
        return Roll(0, tuple(min(int(luck * throw.sides) + 1, throw.sides) for luck in lucks))


def best_plan(
    game: Game[War, WarView], war: War, seat: str, plans: Sequence[Plan], random: Random
) -> Plan:
    """Try every plan a little, and the better ones more. Of equals, the first is chosen."""
    fortunes, prizes = Fortunes(random), sorted(decisive(war, seat))
    totals = dict.fromkeys(plans, 0.0)
    running, tried = list(totals), 0
    for places, trials in ROUNDS:
        running = running[:places]
        for plan in running if len(running) > 1 else ():
            for trial in range(tried, trials):
                totals[plan] += _try_out(game, war, seat, plan, prizes, TrialDice(fortunes, trial))
        running.sort(key=totals.__getitem__, reverse=True)
        least = totals[running[0]] - OUT_OF_THE_RUNNING * sqrt(trials)
        running, tried = [plan for plan in running if totals[plan] >= least], trials
    return running[0]


def _try_out(
    game: Game[War, WarView], start: War, seat: str, plan: Plan, prizes: list[str], dice: TrialDice
) -> float:
    """What one trial of a plan is worth. The enemy may relieve any of `prizes` that it attacks."""
    war, steps = game.copy(start), deque(plan)
    game.advance(war, steps.popleft(), dice)
    while not war.verdict and (war.operation or war.homecoming):
        asked = game.decision(war)
        game.advance(war, _answer(war, asked, seat, steps) if asked else None, dice)
    if not war.verdict and start.active and dice.vigilant(war):
        for space in prizes:
            if war.troops(space, start.active):
                relieve(war, space, start.active)
    now = game.copy(war)
    war.passed = war.order
    while not war.verdict and not _turn_is_over(war):
        asked = game.decision(war)
        game.advance(war, default_action(war, asked) if asked else None, dice)
    return Prospects(now, war).worth(seat)


def _turn_is_over(war: War) -> bool:
    """Whether every way to win has been tested."""
    last = Segment.SURRENDER if war.scenario.surrender else Segment.BELLICOSITY
    return war.segment in (last, Segment.TURN_END, Segment.LEADERS)


def _answer(war: War, asked: Decision, seat: str, steps: deque[Action]) -> Action:
    """The next step of the plan that is still possible. The enemy does all he can to stop it."""
    if asked.kind == Question.INTERCEPT:
        return INTERCEPT_ALL
    while steps and asked.seat == seat:
        if (step := steps.popleft()) in asked.actions:
            return step
    return default_action(war, asked)
