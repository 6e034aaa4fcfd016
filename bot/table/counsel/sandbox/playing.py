"""From one stop of a sandbox to the next. Nothing here is given the real game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from random import Random

from bot.store.records import LoggedRoll
from bot.table.core.dice import all_faces, chance_of, logged
from bot.table.core.sandboxes import Stop, Stretch, Wanted, Way
from bot.table.library import System
from bot.table.system import Passage
from rules.core import (
    Action,
    Decision,
    DiceNeeded,
    Event,
    Faces,
    RandomDice,
    Roll,
    SegmentEnded,
    Throw,
)
from rules.core.names import capital
from rules.core.selfplay import plan_survives


class _Dice:
    """For one step, which is run again from its start each time that a roll is chosen."""

    def __init__(self, stop: Stop, chosen: Faces | None, random: Random, waits: bool) -> None:
        self._known = [*(roll.faces for roll in stop.made), *([chosen] if chosen else [])]
        self._first, self._fair, self._waits = stop.rolls + 1, RandomDice(random), waits
        self.made: list[LoggedRoll] = []
        self.wanted: Wanted | None = None

    def roll(self, throw: Throw) -> Roll:
        index = len(self.made)
        if index < len(self._known):
            faces = self._known[index]
        elif self._waits and throw.count and not throw.secret:
            self.wanted = _wanted(throw)
            raise DiceNeeded(throw)
        else:
            faces = self._fair.roll(throw).faces
        roll = Roll(self._first + index, faces)
        self.made.append(logged(throw, roll))
        return roll


def _wanted(throw: Throw) -> Wanted:
    ways: dict[object, Way] = {}
    for faces in all_faces(throw):
        outcome = throw.read(faces) if throw.read else ""
        total = None if throw.face_names and outcome and throw.count > 1 else sum(faces)
        way = ways.get((total, outcome), Way(faces, outcome, Fraction()))
        ways[total, outcome] = way._replace(chance=way.chance + chance_of(faces, throw))
    listed = list(ways.values())
    if throw.face_names:  # Numbers are best found in their own order.
        listed.sort(key=lambda way: -way.chance)
    label = f"By lot: {throw.label}" if throw.lot else capital(throw.label)
    return Wanted(label, throw.count, throw.sides, throw.face_names, listed)


def afresh(stop: Stop) -> Stop:
    """Its owner has read the story so far."""
    return replace(stop, read=sum(stretch.closed for stretch in stop.story))


def commit(stop: Stop, seat: str, actions: Sequence[Action], own: bool) -> Stop:
    """Give a seat its plan. It is `own` if the sandbox was imagined from that seat."""
    line = (*stop.line, *actions) if own and not stop.parted else stop.line
    return replace(stop, draft=(), plans={**stop.plans, seat: tuple(actions)}, line=line)


def run_on(
    system: System, stop: Stop, random: Random, chooses: bool, chosen: Faces | None = None
) -> Stop:
    """Play until someone is asked or, if he `chooses` them, until a roll is due."""
    game, start = system.game, stop.state
    state, happened = game.load(start), list[Event]()
    while game.verdict(state) is None:
        plans, action = dict(stop.plans), None
        if decision := game.decision(state):
            action, plans[decision.seat] = _answer(decision, plans.get(decision.seat, ()))
            if action is None:
                stop = replace(stop, plans=plans)
                break
        dice = _Dice(stop, chosen, random, chooses)
        try:
            events = game.advance(state, action, dice)
        except DiceNeeded:
            stop = replace(stop, wanted=dice.wanted, made=dice.made)
            break
        last = events[-1] if events else None
        closes = isinstance(last, SegmentEnded) and (last.closes_turn or not last.idle)
        stop = replace(
            stop,
            state=game.dump(state),
            plans={s: plan for s, plan in plans.items() if plan_survives(game, events, s)},
            stand_ins=frozenset() if closes else stop.stand_ins,
            rolls=stop.rolls + len(dice.made),
            dealt=stop.dealt | {roll.seat for roll in dice.made if roll.secret and roll.seat},
            wanted=None,
            made=(),
            parted=stop.parted or closes or bool(dice.made),
        )
        happened, chosen = happened + events, None
        if closes or game.verdict(state):
            stop = _told(system, stop, start, happened, closed=True)
            start, happened = stop.state, []
    return _told(system, stop, start, happened, closed=False) if happened else stop


def _answer(decision: Decision, plan: Sequence[Action]) -> tuple[Action | None, Sequence[Action]]:
    """Nobody's standing orders are used, since they are private."""
    if plan and plan[0] in decision.actions:
        return plan[0], plan[1:]
    if decision.forced or (decision.silent and len(decision.actions) == 1):
        return decision.actions[0], plan
    return None, ()


def _told(system: System, stop: Stop, before: bytes, events: Sequence[Event], closed: bool) -> Stop:
    story = list(stop.story)
    if story and not story[-1].closed:
        begun = story.pop()
        before, events = begun.before, [*begun.events, *events]
    stretch = Stretch(before, events, stop.state, (), closed)
    parts = system.narrate(passage_of(system, stretch))
    name = sha256(repr((len(story), stop.state, parts)).encode()).hexdigest()[:16]
    return replace(stop, story=[*story, stretch._replace(parts=parts, name=name)])


def passage_of(system: System, stretch: Stretch) -> Passage[object]:
    game = system.game
    before, after = (game.view(game.load(s), None) for s in (stretch.before, stretch.after))
    return Passage(before, stretch.events, after)
