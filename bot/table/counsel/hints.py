"""`/hint`: the general's best few moves, each with its reason, and what the enemy threatens."""

from collections.abc import Hashable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from bot.store.records import Chair, Table
from bot.table.advice import Advice
from bot.table.core import seats, settings
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.core.threads import Urgency
from bot.table.counsel.adopting import adopt, count_hint
from bot.table.messages import Button, Message
from bot.table.play import moves, panel
from bot.table.play.drafts import Draft
from bot.table.wording import clip, dotted, lines, plain
from rules.core import Action, Course, Refusal
from rules.core.names import capital
from rules.core.whole_moves import whole_moves

MOST_HINTS = 3
_CLEARLY_WORSE = 0.25
"""A gap in `Course.worth`. Such a move is given only if there is no other second."""
_LONGEST_HINT = 420
_LONGEST_THREAT = 520


class Hint(NamedTuple):
    draft: Sequence[Action]
    """The whole draft, with any that it goes on from."""
    advice: Advice
    weaker: bool


class Counsel(NamedTuple):
    hints: Sequence[Hint]
    threats: str
    goes_on: bool
    """From his draft, and not from the position."""


_GIVEN: LRUCache[Hashable, Counsel] = LRUCache(32)


async def hint(referee: Referee, caller: Caller) -> Message:
    seen = await referee.look(caller)
    counsel = await _counsel(referee, seen, _asker(seen, caller))
    async with referee.sitting(caller) as sitting:
        table, chair = sitting.table, _asker(sitting, caller)
        if panel.stamp_of(table) != panel.stamp_of(seen.table):
            raise Refusal("The position changed while the computer thought. Ask again.")
        count_hint(table, chair)
    return _written(table, chair, counsel)


async def take(referee: Referee, caller: Caller, control: str) -> Message:
    """A hint's button. The hints are worked out again if need be, and come out the same."""
    stamp, _, number = control.partition(":")
    seen = await referee.look(caller)
    chair = _asker(seen, caller)
    if stamp != panel.stamp_of(seen.table) or chair.hinted_at != seen.table.head:
        raise Refusal("That hint is out of date, so nothing changed. /hint gives a new one.")
    counsel = await _counsel(referee, seen, chair)
    if not (chosen := {str(n): each for n, each in enumerate(counsel.hints, 1)}.get(number)):
        raise Refusal("There is no such hint. /hint lists them.")

    def move(sitting: Sitting, chair: Chair) -> str:
        panel.require_fresh(sitting.table, stamp)
        return adopt(sitting, chair, chosen.draft, "That is now your draft.")

    return await moves.answer(referee, caller, move)


def taken(table: Table) -> str:
    """For the record: how many hints each side has had, if any has."""
    counts = [f"{plain(chair.name)} {chair.hints}" for chair in table.chairs]
    return f"Hints taken: {dotted(*counts)}." if any(c.hints for c in table.chairs) else ""


def _asker(sitting: Sitting, caller: Caller) -> Chair:
    if settings.chosen(sitting.table, settings.HINTS) != "on":
        raise Refusal("Hints are off at this table. You can still use /odds and /sandbox.")
    return seats.mover(sitting.table, caller)


async def _counsel(referee: Referee, sitting: Sitting, chair: Chair) -> Counsel:
    table = sitting.table
    question = sitting.system, table.key, table.head, sitting.head.state, repr(chair.draft)
    if counsel := _GIVEN.get(question):
        return counsel
    start = await referee.work_out(table, partial(_start, sitting, chair))
    random = Random(f"hint {table.key} {table.head}")
    search = partial(whole_moves, sitting.game, start.view(), random, MOST_HINTS)
    courses = await referee.think(table, search, Urgency.ASKED)
    counsel = await referee.work_through(table, partial(_explained, sitting, chair, start, courses))
    _GIVEN[question] = counsel
    return counsel


def _start(sitting: Sitting, chair: Chair) -> Draft:
    """Hints go on from an unfinished draft. For a finished one, they are what else he could do."""
    draft = Draft(sitting, chair.seat, chair.draft)
    return draft if draft.decision else Draft(sitting, chair.seat)


def _explained(sitting: Sitting, chair: Chair, start: Draft, courses: Sequence[Course]) -> Counsel:
    system, view, hints = sitting.system, start.view(), list[Hint]()
    for course in courses:
        weaker = courses[0].worth - course.worth > _CLEARLY_WORSE
        if weaker and hints[1:]:
            break
        draft = Draft(sitting, chair.seat, start.taps)
        draft.add([], course.plan)
        actions = [Action.of(text) for text in draft.actions]
        advice = system.advise(view, actions[len(start.actions) :])
        if all(advice.move != each.advice.move for each in hints):
            hints.append(Hint(actions, advice, weaker))
    threats = system.threats(sitting.view(chair.seat), chair.seat)
    return Counsel(hints, threats, bool(start.actions))


def _written(table: Table, chair: Chair, counsel: Counsel) -> Message:
    told, buttons = [], list[Button]()
    for number, (_, (move, reason, chances), weaker) in enumerate(counsel.hints, 1):
        first = [each.advice.reason for each in counsel.hints].index(reason) + 1
        why = reason if first == number else f"It has the same aim as {first}."
        small_print = dotted(chances, "the computer rates it far below the first" if weaker else "")
        text = lines(f"**{number}.** {move}", why, f"-# {capital(small_print)}")
        told.append(clip(text, _LONGEST_HINT))
        control = f"hint:{panel.stamp_of(table)}:{number}"
        buttons.append(Button(f"Draft {number}", control, "plain" if buttons else "main"))
    start = ", going on from your draft" if counsel.goes_on else ""
    text = lines(
        f"💡 **For {plain(chair.name)}**{start}{', the best first' if told[1:] else ''}:",
        *told,
        f"**The enemy.** {clip(counsel.threats, _LONGEST_THREAT)}",
        f"-# A button only drafts its move. The record counts your hints: {chair.hints} so far.",
    )
    return Message(text, rows=[buttons], game=table.id)
