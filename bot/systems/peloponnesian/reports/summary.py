"""A turn, an absence or the whole war, in a few lines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.systems.peloponnesian.goals import lead
from bot.systems.peloponnesian.narration.account import Weight, conquest
from bot.systems.peloponnesian.narration.combat import battle_name, belligerents
from bot.systems.peloponnesian.words import Words, escort, number, strength
from bot.table.system import Passage
from bot.table.wording import counted, dotted, joined, lines, sentences
from rules.core import Event, SegmentEnded
from rules.core.names import capital, listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Cause, Ending, HelotRevolt
from rules.peloponnesian.model.troops import combined
from rules.peloponnesian.view import WarView

_MOST_HIGHLIGHTS = 10
_MOST_FOR_THE_READER = 6
_MOST_IN_BRIEF = 3


class _Highlight(NamedTuple):
    turn: int
    weight: Weight
    text: str
    event: Event


def take_stock(passage: Passage[WarView]) -> str:
    before, after = passage.before, passage.after
    news = " ".join(
        f"{each.text}." for each in _weightiest([*_highlights(passage)], _MOST_IN_BRIEF)
    )
    fortunes = (f"-# {_fortunes(before, after, power)}" for power in after.powers)
    return lines(sentences(news, lead(after)), *fortunes)


def summarise(passage: Passage[WarView], seats: Sequence[str] = ()) -> str:
    before, after = passage.before, passage.after
    his = {power.id for power in after.scenario.powers.values() if power.seat in seats}
    highlights = list(_highlights(passage))
    bearing = [each for each in highlights if _bears_on(passage, each.event, his)]
    others = [each for each in highlights if each not in bearing]
    first = _listed(bearing, _MOST_FOR_THE_READER, after.turn)
    rest = _listed(others, _MOST_HIGHLIGHTS - len(first), after.turn)
    return lines(
        *(["**For you**", *first, "**Elsewhere**" if rest else ""] if first else []),
        *(rest if highlights else ["No battle, siege or revolt."]),
        "" if after.verdict else lead(after),
        *(_fortunes(before, after, power) for power in after.powers),
    )


def _weightiest(highlights: Sequence[_Highlight], most: int) -> list[_Highlight]:
    """In order of play. When there is too much to tell, the lightest goes first."""
    ranked = sorted(range(len(highlights)), key=lambda i: (highlights[i].weight, i))
    return [highlights[index] for index in sorted(ranked[-most:])]


def _listed(highlights: Sequence[_Highlight], most: int, now: int) -> list[str]:
    kept = _weightiest(highlights, most)
    dated = any(each.turn != now for each in kept)
    return [f"- {f'Turn {each.turn}: ' if dated else ''}{each.text}." for each in kept]


def _bears_on(passage: Passage[WarView], event: Event, powers: set[str]) -> bool:
    """Whether it won or lost them something, or is aimed at a place of theirs."""
    involved: set[str | None]
    match event:
        case ev.BattleFought(sides=sides):
            involved = {each.power for side in sides for each in side.contingents}
        case ev.SiegeResolved():
            involved = {event.power, event.defender}
        case ev.ControlChanged():
            involved = {event.before, event.after}
        case ev.Revolted():
            involved = {event.owner, event.favours}
        case ev.SpreadRolled(rolls=rolls):
            risen = [roll for roll in rolls if roll.revolts]
            involved = {r.owner for r in risen} | {
                passage.after.war.rebels.get(r.space) for r in risen
            }
        case ev.RebellionEnded():
            involved = {event.owner}
        case ev.OperationEnded() if event.power not in powers:
            there = passage.after.spaces[event.objective]
            involved = {there.controller, *(force.power for force in there.forces)}
        case ev.FeudDeclared():
            involved = {event.partner}
        case ev.NorthJoined() | ev.NorthLeft() | ev.HelotsRose() | ev.Surrendered():
            involved = {event.power}
        case _:
            involved = set()
    return bool(involved & powers)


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
            if weight is not Weight.MARCH or (turn >= after.turn and after.active):
                yield _Highlight(turn, weight, text, event)


def _news(words: Words, event: Event) -> tuple[Weight, str] | None:
    match event:
        case ev.BattleFought():
            return Weight.VICTORY, _battle(words, event)
        case ev.SiegeResolved(space=space, leader=leader, power=power, repulse=repulse):
            who = words.commander(leader, power)
            if repulse:
                return Weight.SETBACK, f"{words.place(space)} held out against {who}"
            return conquest(words, space), f"**{words.place(space)}** fell to {who}"
        case ev.ControlChanged(space=space, after=str(taker), cause=Cause.OCCUPATION):
            text = f"{words.subject(taker)} occupied **{words.place_of(space, taker)}**"
            return conquest(words, space), text
        case ev.Revolted(space=space, owner=owner, cause=cause) if cause is not Cause.SPREAD:
            against = f" against {words.power(owner)}" if owner else ""
            return Weight.REVOLT, f"🔥 **{words.place(space)}** revolted{against}"
        case ev.SpreadRolled(rolls=rolls) if risen := [r.space for r in rolls if r.revolts]:
            return Weight.REVOLT, f"🔥 Rebellion spread to **{words.places(risen)}**"
        case ev.RebellionEnded(space=space, cause=Cause.SUPPRESSION):
            return Weight.SETBACK, f"The revolt of {words.place(space)} was put down"
        case ev.OperationEnded(ending=Ending.ARRIVED | Ending.NO_ROUTE, troops=troops):
            who, place = words.commander(event.leader, event.power), words.place(event.space)
            deed = f"marched to {place} {escort(troops)}" if troops else f"took post at {place}"
            return Weight.MARCH, f"{who} {deed}"
        case ev.OperationEnded(leader=leader, objective=objective):
            text = f"{words.leader(leader)} came to nothing against {words.place(objective)}"
            return Weight.MARCH, text
        case ev.Passed(power=power):
            return Weight.MARCH, f"{words.subject(power)} passed"
    turning_point = _turning_point(words, event)
    return (Weight.TURNING_POINT, turning_point) if turning_point else None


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
