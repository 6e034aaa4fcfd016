"""A turn, an absence or the whole war, in a few lines."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from bot.systems.peloponnesian.narration.combat import battle_name, belligerents
from bot.systems.peloponnesian.words import Words, escort, number, strength
from bot.table.system import Passage
from bot.table.wording import capital, counted, dotted, joined, lines
from rules.core import Event, SegmentEnded
from rules.core.names import listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Cause, Ending, HelotRevolt
from rules.peloponnesian.model.troops import combined
from rules.peloponnesian.view import WarView

_MOST_HIGHLIGHTS = 10


class _Weight(IntEnum):
    """When there is too much to tell, the lightest goes first."""

    MARCH = auto()
    SETBACK = auto()
    VICTORY = auto()
    REVOLT = auto()
    TURNING_POINT = auto()


class _Highlight(NamedTuple):
    turn: int
    weight: _Weight
    text: str


def summarise(passage: Passage[WarView]) -> str:
    before, after = passage.before, passage.after
    highlights = list(_highlights(passage))
    ranked = sorted(range(len(highlights)), key=lambda i: (highlights[i].weight, i))
    kept = [highlights[index] for index in sorted(ranked[-_MOST_HIGHLIGHTS:])]
    dated = any(turn != after.turn for turn, _, _ in kept)
    told = [f"- {f'Turn {turn}: ' if dated else ''}{text}." for turn, _, text in kept]
    return lines(
        *(told or ["No battle, siege or revolt."]),
        *(_fortunes(before, after, power) for power in after.powers),
    )


def _highlights(passage: Passage[WarView]) -> Iterator[_Highlight]:
    """Marches matter only while their battles are still to come."""
    words, after = Words(passage.after.scenario), passage.after
    ends = [event for event in passage.events if isinstance(event, SegmentEnded)]
    turn = ends[0].turn if ends else after.turn
    for event in passage.events:
        if isinstance(event, SegmentEnded):
            turn = event.turn + event.closes_turn
        elif news := _news(words, event):
            weight, text = news
            if weight is not _Weight.MARCH or (turn >= after.turn and after.active):
                yield _Highlight(turn, weight, text)


def _news(words: Words, event: Event) -> tuple[_Weight, str] | None:
    match event:
        case ev.BattleFought():
            return _Weight.VICTORY, _battle(words, event)
        case ev.SiegeResolved(space=space, leader=leader, power=power, repulse=repulse):
            who = words.commander(leader, power)
            if repulse:
                return _Weight.SETBACK, f"{words.place(space)} held out against {who}"
            return _gravity(words, space), f"**{words.place(space)}** fell to {who}"
        case ev.ControlChanged(space=space, after=str(taker), cause=Cause.OCCUPATION):
            text = f"{words.subject(taker)} occupied **{words.place_of(space, taker)}**"
            return _gravity(words, space), text
        case ev.Revolted(space=space, owner=owner, cause=cause) if cause is not Cause.SPREAD:
            against = f" against {words.power(owner)}" if owner else ""
            return _Weight.REVOLT, f"🔥 **{words.place(space)}** revolted{against}"
        case ev.SpreadRolled(rolls=rolls) if risen := [r.space for r in rolls if r.revolts]:
            return _Weight.REVOLT, f"🔥 Rebellion spread to **{words.places(risen)}**"
        case ev.RebellionEnded(space=space, cause=Cause.SUPPRESSION):
            return _Weight.SETBACK, f"The revolt of {words.place(space)} was put down"
        case ev.OperationEnded(ending=Ending.ARRIVED | Ending.NO_ROUTE, troops=troops):
            who, place = words.commander(event.leader, event.power), words.place(event.space)
            deed = f"marched to {place} {escort(troops)}" if troops else f"took post at {place}"
            return _Weight.MARCH, f"{who} {deed}"
        case ev.OperationEnded(leader=leader, objective=objective):
            text = f"{words.leader(leader)} came to nothing against {words.place(objective)}"
            return _Weight.MARCH, text
        case ev.Passed(power=power):
            return _Weight.MARCH, f"{words.subject(power)} passed"
    turning_point = _turning_point(words, event)
    return (_Weight.TURNING_POINT, turning_point) if turning_point else None


def _turning_point(words: Words, event: Event) -> str:
    match event:
        case ev.Summoned(power=power, leader=leader):
            return f"{words.subject(power)} summoned **{words.leader(leader)}**"
        case ev.FeudDeclared(power=power, partner=partner):
            return f"{words.subject(power)} turned on {words.power(partner)}"
        case ev.NorthJoined(power=power):
            return f"{words.northerners()} joined {words.power(power)}"
        case ev.NorthLeft():
            return f"{words.northerners()} left the war"
        case ev.HelotsRose(power=power, revolt=HelotRevolt.NEW):
            return f"🔥 The helots rose against {words.power(power)}"
        case ev.Surrendered(power=power):
            return f"{words.subject(power)} surrendered"
    return ""


def _gravity(words: Words, space: str) -> _Weight:
    return _Weight.TURNING_POINT if space in words.scenario.homes else _Weight.VICTORY


def _battle(words: Words, event: ev.BattleFought) -> str:
    name = f"the **{battle_name(words, event)}**"
    if event.winner is None:
        return f"{capital(name)} was drawn"
    winner, loser = event.sides[event.winner], event.sides[1 - event.winner]
    lost = combined(contingent.lost for contingent in loser.contingents)
    toll = f", and {belligerents(words, loser)} lost {strength(lost)}" if lost else ""
    return f"{capital(belligerents(words, winner))} won {name}{toll}"


def _fortunes(before: WarView, after: WarView, power: str) -> str:
    words, was, now = Words(after.scenario), before.powers[power], after.powers[power]
    held, holds = before.war.controlled(power), after.war.controlled(power)
    gained = listing((words.place_of(s, power) for s in holds if s not in held), most=5)
    lost = listing((words.place_of(s, power) for s in held if s not in holds), most=5)
    changes = joined("; ", gained and f"gained {gained}", lost and f"lost {lost}")
    return f"**{words.side(power)}**: " + dotted(
        counted(now.spaces, "space") + (f" ({changes})" if changes else ""),
        f"Bellicosity {_from_to(was.bellicosity, now.bellicosity)}",
        f"{_from_to(was.treasury, now.treasury)} talents",
    )


def _from_to(before: int, after: int) -> str:
    return number(after) if before == after else f"{number(before)} → {number(after)}"
