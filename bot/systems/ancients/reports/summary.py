"""A turn, an absence or the whole battle, in a few lines."""

from collections.abc import Sequence

from bot.systems.ancients.goals import score
from bot.systems.ancients.words import Words
from bot.table.system import Passage
from bot.table.wording import counted, joined, lines
from rules.ancients.model import events as ev
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.view import BattleView
from rules.core import Event
from rules.core.names import listing

_MOST_CARDS_NAMED = 3


def summarise(passage: Passage[BattleView]) -> str:
    words, events = Words(passage.after.scenario), passage.events
    deeds = [_deeds(words, events, seat) for seat in words.scenario.armies]
    return lines(
        *(deeds if any(deeds) else ["No card has been played."]),
        *(_turning_point(words, event) for event in events),
        f"Banners: {score(words, passage.after)}",
    )


def _deeds(words: Words, events: Sequence[Event], seat: str) -> str:
    """What one side played, and the harm that came to its enemy."""
    enemy = words.scenario.enemy_of(seat)
    cards = [CARDS[e.card].title for e in events if isinstance(e, ev.CardPlayed) and e.seat == seat]
    struck = [e for e in events if isinstance(e, ev.FirstStrikePlayed) and e.unit.seat == seat]
    cards += [CARDS[Card.FIRST_STRIKE].title] * len(struck)
    lost = [e for e in events if isinstance(e, ev.BlocksLost) and e.unit.seat == enemy]
    hits = sum(e.blocks for e in lost if e.cause is not ev.Cause.LOOTING)
    slain = [e.unit for e in events if isinstance(e, ev.UnitDestroyed) and e.unit.seat == enemy]
    fresh = [e.unit for e in events if isinstance(e, ev.ReservePlaced) and e.unit.seat == seat]
    won = sum(e.banners for e in events if isinstance(e, ev.BannersWon) and e.seat == seat)
    played = listing(cards) if len(cards) <= _MOST_CARDS_NAMED else counted(len(cards), "card")
    done = joined(
        "; ",
        f"played {played}" if cards else "",
        f"brought up {counted(len(fresh), 'reserve')}" if fresh else "",
        f"cost the enemy {counted(hits, 'block')}" if hits else "",
        f"destroyed {words.troops(enemy, (unit.code for unit in slain))}" if slain else "",
        f"won {counted(won, 'banner')}" if won else "",
    )
    return f"- **{words.side(seat)}** {done}." if done else ""


def _turning_point(words: Words, event: Event) -> str:
    match event:
        case ev.LeaderKilled(at, leader):
            return f"- ☠️ **{words.leader(leader)}** fell at {at}."
        case ev.LeaderFled(leader):
            return f"- 🏃 **{words.leader(leader)}** fled the field."
        case ev.CampLooted(_, at):
            return f"- 🔥 The camp at {at} was looted."
    return ""
