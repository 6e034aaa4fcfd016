"""The score, summaries of a stretch of play, and the verdict."""

from collections.abc import Sequence

from bot.systems.ancients.words import Words, capital, out_of, percent, prose
from bot.table.system import Passage
from bot.table.wording import counted, lines
from rules.ancients.model import events as ev
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.state import Fate, Position
from rules.ancients.position.banners import account, progress, still_needed
from rules.ancients.position.victory import BANNERS, NO_ARMY, STALEMATE, SUDDEN_DEATH
from rules.ancients.view import BattleView
from rules.core import Event, Verdict
from rules.core.names import listing

_MOST_CARDS_NAMED = 3


def score(words: Words, position: Position) -> str:
    return " · ".join(
        f"{words.side(seat)} {out_of(position.banners[seat], army.banners_to_win, '**')}"
        for seat, army in position.scenario.armies.items()
    )


def standing(words: Words, position: Position) -> str:
    return lines(*(side_standing(words, position, seat) for seat in position.scenario.armies))


def side_standing(words: Words, position: Position, seat: str) -> str:
    units = [unit for unit in position.units.values() if unit.seat == seat]
    won, needed = position.banners[seat], position.army(seat).banners_to_win
    banners = f"**{won}** of {counted(needed, 'banner')}" if won <= needed else f"**{won}** banners"
    reserves = len(position.reserves[seat])
    return (
        f"**{words.side(seat)}**: {banners}"
        f" · {counted(len(units), 'unit')}, {counted(sum(unit.blocks for unit in units), 'block')}"
        + (f" · {reserves} in reserve" if reserves else "")
    )


def lead(words: Words, view: BattleView) -> str:
    """Who has won or is ahead, and why."""
    if result := view.verdict:
        won = f"{words.side(result.winners[0])} have won" if result.winners else "It is a draw"
        return f"🏁 **{won}.** {_why(words, view, result)}"
    ahead, behind = sorted(view.scenario.armies, key=lambda seat: -progress(view, seat))
    needs = (
        f"{words.side(ahead)} need {counted(still_needed(view, ahead), 'more banner')},"
        f" and {words.side(behind)} {still_needed(view, behind)}."
    )
    if not any(view.banners.values()):
        return "**Neither side is ahead:** no banner has been won."
    if progress(view, ahead) == progress(view, behind):
        return f"**Neither side is ahead:** each has the same share of its target. {needs}"
    return (
        f"**{words.side(ahead)} are ahead**, with {percent(progress(view, ahead))} of their target"
        f" against {percent(progress(view, behind))}. {needs}"
        if view.banners[behind]
        else f"**{words.side(ahead)} are ahead**, with the only banners so far. {needs}"
    )


def banners(words: Words, position: Position, seat: str) -> str:
    """Where each of a side's banners came from."""
    enemy = position.scenario.enemy_of(seat)
    units, leaders, camps, ruled = account(position, seat)
    lost = position.lost[enemy]
    parts = [
        f"{won} for {words.troops(enemy, [code] * lost.count(code))}" for code, won in units.items()
    ]
    for name, won in leaders.items():
        fate = "death" if position.fates[name] is Fate.KILLED else "flight"
        parts.append(f"{won} for the {fate} of {words.safe(name)}")
    parts += [f"{won} for looting the camp at {at}" for at, won in camps.items()]
    if ruled:
        parts.append(f"{abs(ruled)} {'given' if ruled > 0 else 'withheld'} by the GM")
    return ", ".join(parts)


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
    struck = [e for e in events if isinstance(e, ev.FirstStrikePlayed) and e.unit.seat == seat]
    cards += [CARDS[Card.FIRST_STRIKE].title] * len(struck)
    lost = [e for e in events if isinstance(e, ev.BlocksLost) and e.unit.seat == enemy]
    hits = sum(e.blocks for e in lost if e.cause is not ev.Cause.LOOTING)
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
            f"- {capital(words.side(seat))}: {won}."
            for seat in scenario.armies
            if (won := banners(words, view, seat))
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
    needed = max((view.army(seat).banners_to_win for seat in result.winners), default=0)
    return {
        BANNERS: f"They reached their target of {counted(needed, 'banner')}.",
        SUDDEN_DEATH: f"The death of {fallen} ended the battle at a stroke.",
        NO_ARMY: "Their enemy has no army left.",
        STALEMATE: f"No banner was won for {counted(scenario.stalemate_turns, 'turn')}.",
    }[result.condition]
