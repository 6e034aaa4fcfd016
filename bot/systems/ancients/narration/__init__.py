"""A stretch of the battle, told for the channel."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

from bot.systems.ancients.narration.events import tell
from bot.systems.ancients.words import Words
from bot.table.system import Passage
from bot.table.wording import block_quote, capital, lines, sentences
from rules.ancients.model import events as ev
from rules.ancients.model.state import Stage
from rules.ancients.view import BattleView
from rules.core import Event, SegmentEnded


class _Run(Enum):
    """Neighbouring events of one run share a line."""

    ALONE = auto()
    ORDERS = auto()
    MOVES = auto()
    RESULTS = auto()
    DECK = auto()


def moment(view: BattleView, *, markdown: bool = False) -> str:
    if any(task.stage is Stage.DEAL for task in view.stack):
        return "Opening position"
    return f"Turn {view.turn} · {Words(view.scenario, markdown=markdown).side(view.active)}"


def narrate(passage: Passage[BattleView]) -> str:
    words = Words(passage.after.scenario)
    events = [e for e in passage.events if not isinstance(e, ev.TurnBegan | SegmentEnded)]
    if not events:
        return ""
    rallied = {e.at: e for e in events if isinstance(e, ev.Rallied)}
    events = [e for e in events if not isinstance(e, ev.Rallied) or e is rallied[e.at]]
    told = [_line(words, run, list(group)) for run, group in groupby(events, _run_of)]
    if _ordered_nobody(passage.events):
        told.insert(len(told) - (_run_of(events[-1]) is _Run.DECK), "Nobody is ordered.")
    continued = ", continued" if passage.before.play else ""
    return lines(f"**{moment(passage.after, markdown=True)}{continued}**", *told)


def _ordered_nobody(events: Sequence[Event]) -> bool:
    kinds = {type(event) for event in events}
    return {ev.CardPlayed, SegmentEnded} <= kinds and not kinds & {ev.Ordered, ev.Rallied}


def _run_of(event: Event) -> _Run:
    match event:
        case ev.Ordered():
            return _Run.ORDERS
        case ev.UnitMoved(ev.Motion.MOVE) | ev.LeaderMoved(ev.Motion.MOVE):
            return _Run.MOVES
        case ev.CardsDrawn() | ev.Reshuffled():
            return _Run.DECK
        case ev.UnitMoved() | ev.LeaderMoved() | ev.BlocksLost() | ev.FlagsIgnored() | ev.Rallied():
            return _Run.RESULTS
        case ev.UnitDestroyed() | ev.BannersWon() | ev.LeaderFreed() | ev.CommandReduced():
            return _Run.RESULTS
    return _Run.ALONE


def _line(words: Words, run: _Run, events: Sequence[Event]) -> str:
    told = [text for event in events if (text := tell(words, event))]
    match run:
        case _Run.ORDERS:
            return f"Ordered: {', '.join(told)}."
        case _Run.MOVES:
            return f"👣 {capital('; '.join(told))}."
        case _Run.RESULTS:
            return block_quote(sentences(*_with_pronouns(words, events)))
        case _Run.DECK:
            return f"-# {' '.join(told)}"
    return lines(*map(capital, told))


def _with_pronouns(words: Words, events: Sequence[Event]) -> Iterator[str]:
    """Sentences, in which a unit that was just named is "They"."""
    named = ""
    for event in events:
        if text := tell(words, event):
            again = named and text.startswith(f"{named} ")
            yield f"They{text.removeprefix(named)}" if again else capital(text)
            match event:
                case ev.BlocksLost(at, unit) | ev.FlagsIgnored(at, unit):
                    named = words.unit(unit, at)
                case ev.UnitMoved(unit=unit, path=(*_, at)):
                    named = words.unit(unit, at)
                case _:
                    named = ""
