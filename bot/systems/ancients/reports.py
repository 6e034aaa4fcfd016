"""The score, summaries of a stretch of play, and the verdict."""

from collections.abc import Sequence

from bot.systems.ancients.words import Words, capital, prose
from bot.table.messages import counted, lines
from bot.table.system import Passage
from rules.ancients import events as ev
from rules.ancients.cards import CARDS
from rules.ancients.state import Fate, Position
from rules.ancients.victory import BANNERS, NO_ARMY, STALEMATE, SUDDEN_DEATH
from rules.ancients.view import BattleView
from rules.core import Event, Verdict
from rules.core.names import listing

_MOST_CARDS_NAMED = 3


def score(words: Words, position: Position) -> str:
    return " · ".join(
        f"{words.side(seat)} **{position.banners[seat]}** of {army.banners_to_win}"
        for seat, army in position.scenario.armies.items()
    )


def standing(words: Words, position: Position) -> str:
    return lines(*(side_standing(words, position, seat) for seat in position.scenario.armies))


def side_standing(words: Words, position: Position, seat: str) -> str:
    units = [unit for unit in position.units.values() if unit.seat == seat]
    needed = counted(position.army(seat).banners_to_win, "banner")
    reserves = len(position.reserves[seat])
    return (
        f"**{words.side(seat)}**: **{position.banners[seat]}** of {needed}"
        f" · {counted(len(units), 'unit')}, {counted(sum(unit.blocks for unit in units), 'block')}"
        + (f" · {reserves} in reserve" if reserves else "")
    )


def summarise(words: Words, passage: Passage[BattleView]) -> str:
    events = passage.events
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
    hits = sum(e.blocks for e in events if isinstance(e, ev.BlocksLost) and e.unit.seat == enemy)
    slain = [e.unit for e in events if isinstance(e, ev.UnitDestroyed) and e.unit.seat == enemy]
    fresh = [e.unit for e in events if isinstance(e, ev.ReservePlaced) and e.unit.seat == seat]
    won = sum(e.banners for e in events if isinstance(e, ev.BannersWon) and e.seat == seat)
    played = listing(cards) if len(cards) <= _MOST_CARDS_NAMED else counted(len(cards), "card")
    deeds = {
        f"played {played}": cards,
        f"brought up {counted(len(fresh), 'reserve')}": fresh,
        f"cost the enemy {counted(hits, 'block')}": hits,
        f"destroyed {words.troops(enemy, (unit.code for unit in slain))}": slain,
        f"won {counted(won, 'banner')}": won,
    }
    done = "; ".join(deed for deed, happened in deeds.items() if happened)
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


def losses(words: Words, position: Position, seat: str) -> str:
    """The units and leaders that a side has lost, if any."""
    commanders = position.scenario.commanders
    gone = [
        f"{words.safe(name)} ({fate})"
        for name, fate in position.fates.items()
        if commanders[name].seat == seat
    ]
    return "; ".join(filter(None, [words.troops(seat, position.lost[seat]), listing(gone)]))


def verdict(words: Words, view: BattleView, result: Verdict) -> str:
    scenario = words.scenario
    winner = result.winners[0] if result.winners else None
    epilogue = prose(scenario.epilogues.get(winner or "nobody", ""))
    return lines(
        f"## 🏁 {words.side(winner)} win" if winner else "## 🏁 The battle is drawn",
        _why(words, view, result),
        f"Banners after {counted(view.turn, 'turn')}: {score(words, view)}.",
        *(
            f"- {capital(words.side(seat))} lost {lost}."
            for seat in scenario.armies
            if (lost := losses(words, view, seat))
        ),
        *(f"> {paragraph}" for paragraph in epilogue.splitlines()),
    )


def _why(words: Words, view: BattleView, result: Verdict) -> str:
    scenario = words.scenario
    fallen = listing(
        words.safe(name)
        for name, fate in view.fates.items()
        if fate is Fate.KILLED and scenario.commanders[name].sudden_death
    )
    return {
        BANNERS: "They have won all the banners they need.",
        SUDDEN_DEATH: f"The death of {fallen} ends the battle at a stroke.",
        NO_ARMY: "Their enemy has no army left.",
        STALEMATE: f"No banner was won for {counted(scenario.stalemate_turns, 'turn')}.",
    }[result.condition]
