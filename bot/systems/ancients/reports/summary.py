"""A turn, an absence or the whole battle, in a few lines."""

from collections.abc import Sequence

from bot.systems.ancients.goals import lead, score
from bot.systems.ancients.narration.news import every
from bot.systems.ancients.words import Words
from bot.table.system import Passage
from bot.table.wording import counted, joined, lines
from rules.ancients.model import events as ev
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.position.banners import progress
from rules.ancients.view import BattleView
from rules.core import Event
from rules.core.names import listing

_MOST_CARDS_NAMED = 3


def take_stock(passage: Passage[BattleView]) -> str:
    """A turn is two posts long, so the score is all that needs saying again."""
    view, words = passage.after, Words(passage.after.scenario)
    ahead, behind = sorted(view.scenario.armies, key=lambda seat: -progress(view, seat))
    if not any(view.banners.values()):
        return "No banner yet."
    if (
        progress(view, ahead) == progress(view, behind)
        or view.banners[ahead] <= view.banners[behind]
    ):
        return lead(words, view)
    return f"{words.side(ahead)} lead {view.banners[ahead]}–{view.banners[behind]}."


def summarise(passage: Passage[BattleView], seats: Sequence[str] = ()) -> str:
    words, events = Words(passage.after.scenario), passage.events
    # What the enemy did bears on the reader more than what he did himself.
    armies = sorted(words.scenario.armies, key=lambda seat: seat in seats)
    deeds = [_deeds(words, events, seat) for seat in armies]
    return lines(
        *(_harm(words, passage, seat) for seat in seats),
        *(deeds if any(deeds) else ["No card has been played."]),
        *(_turning_point(words, event) for event in events),
        f"Banners: {score(words, passage.after)}",
    )


def _harm(words: Words, passage: Passage[BattleView], seat: str) -> str:
    """What a side has lost, and which of its units are now at their last block."""
    events, view = passage.events, passage.after
    slain = [e.unit.code for e in every(events, ev.UnitDestroyed) if e.unit.seat == seat]
    fallen = [
        words.leader(e.leader) for e in every(events, ev.LeaderKilled) if e.leader.seat == seat
    ]
    lost = listing([*fallen, *([words.troops(seat, slain)] if slain else [])])
    hurt = {e.unit.code for e in every(events, ev.BlocksLost) if e.unit.seat == seat}
    spent = listing(
        words.unit(unit, at)
        for at, unit in view.units.items()
        if unit.seat == seat and unit.code in hurt and unit.blocks == 1
    )
    news = joined("; ", lost and f"you lost {lost}", spent and f"{spent} have one block left")
    return f"**For you:** {news}." if news else ""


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
