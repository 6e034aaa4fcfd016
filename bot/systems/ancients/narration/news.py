"""What mattered in a turn: its card, its toll, and the score."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import TypeVar

from bot.systems.ancients.words import Words, out_of
from bot.systems.telling import Telling, credited
from bot.table.system import Passage
from bot.table.wording import counted, joined
from rules.ancients.model import events as ev
from rules.ancients.model.cards import CARDS
from rules.ancients.view import BattleView
from rules.core import Event, GameEnded, SegmentEnded
from rules.core.names import capital, listing

Kind = TypeVar("Kind", bound=Event)


class _Weight(IntEnum):
    CARD = auto()
    MOVE = auto()
    SHOT = auto()
    ATTACK = auto()
    RETREAT = auto()
    LOSS = auto()
    KILL = auto()
    CAMP = auto()
    LEADER = auto()


def every(events: Sequence[Event], kind: type[Kind]) -> list[Kind]:
    return [event for event in events if isinstance(event, kind)]


def tell(words: Words, passage: Passage[BattleView], telling: Telling) -> None:
    seat, events = passage.after.active, passage.events
    actor = credited(words.side(seat), passage.players.get(seat))
    over = bool(every(events, SegmentEnded))
    for event in events:
        if deed := _deed(words, seat, event, over):
            telling.lead(deed[0], f"{actor} {deed[1]}")
    if deeds := _card_and_toll(words, passage):
        telling.say(deeds)
    slain = [words.unit(e.unit, e.at) for e in every(events, ev.UnitDestroyed)]
    in_the_headline = len(slain) == 1 and telling.weight in {_Weight.KILL, _Weight.LOSS}
    if slain and not in_the_headline:
        telling.say(f"💀 **{capital(listing(slain, most=len(slain)))} are destroyed.**")
    for event in events:
        if sentence := _turning_point(words, event):
            telling.say(sentence)
    for side, total in {e.seat: e.total for e in every(events, ev.BannersWon)}.items():
        score = out_of(total, words.scenario.armies[side].banners_to_win)
        whose = "" if side == seat else f" for {words.side(side)}"
        telling.say(f"🏆 **{score}** banners{whose}.")
    if every(events, GameEnded):
        telling.say("**The battle is over.**")


def _deed(words: Words, seat: str, event: Event, over: bool) -> tuple[_Weight, str] | None:
    """What the side whose turn it is did, to follow its name in a headline."""
    match event:
        case ev.LeaderKilled(leader=leader):
            return (
                _Weight.LEADER,
                f"{'lose' if leader.seat == seat else 'kill'} {words.leader(leader)}",
            )
        case ev.LeaderFled(leader) if leader.seat != seat:
            return _Weight.LEADER, f"put {words.leader(leader)} to flight"
        case ev.CampLooted():
            return _Weight.CAMP, "loot the camp"
        case ev.UnitDestroyed(_, unit) if unit.seat != seat:
            return _Weight.KILL, f"destroy {words.unit(unit)}"
        case ev.UnitDestroyed(_, unit):
            return _Weight.LOSS, f"lose {words.unit(unit)}"
        case ev.UnitMoved(ev.Motion.RETREAT, unit) if unit.seat != seat:
            return _Weight.RETREAT, f"drive back {words.unit(unit)}"
        case ev.AttackDeclared(defender=unit):
            return _Weight.ATTACK, f"attack {words.unit(unit) if unit else 'a lone leader'}"
        case ev.DiceRolled(blow=ev.Blow.FIRE, defender=unit):
            return _Weight.SHOT, f"shoot at {words.unit(unit) if unit else 'a lone leader'}"
        case ev.Rallied():
            return _Weight.SHOT, "rally"
        case ev.UnitMoved(ev.Motion.MOVE) | ev.LeaderMoved(ev.Motion.MOVE):
            return _Weight.MOVE, "manoeuvre"
        case ev.CardPlayed():
            return _Weight.CARD, "stand fast" if over else "give their orders"
    return None


def _card_and_toll(words: Words, passage: Passage[BattleView]) -> str:
    """The card, and the blocks that each side lost."""
    seat, events = passage.after.active, passage.events
    card = ""
    for played in every(events, ev.CardPlayed):
        card = f"🃏 **{CARDS[played.card].title}**"
        if played.acts_as is not played.card:
            card += f", copying {CARDS[played.acts_as].title if played.acts_as else 'nothing'}"
    lost = every(events, ev.BlocksLost)
    own = sum(event.blocks for event in lost if event.unit.seat == seat)
    dealt = sum(event.blocks for event in lost) - own
    if own and dealt:
        toll = f"{counted(dealt, 'enemy block')} lost, and {own} of their own"
    elif lost:
        toll = (
            f"they lose {counted(own, 'block')}" if own else f"{counted(dealt, 'enemy block')} lost"
        )
    elif every(events, ev.DiceRolled):
        toll = "" if every(events, ev.LeaderKilled) else "no losses"
    elif rallied := every(events, ev.Rallied):
        toll = f"they regain {counted(len(rallied), 'block')}"
    else:
        idle = card and every(events, SegmentEnded) and not every(events, ev.Ordered)
        toll = "nobody is ordered" if idle else ""
    return f"{capital(joined(': ', card, toll))}." if card or toll else ""


def _turning_point(words: Words, event: Event) -> str:
    match event:
        case ev.FirstStrikePlayed(_, unit):
            return f"⚡ {words.side(unit.seat)} answer with **First Strike**!"
        case ev.RampageBegan(at, unit):
            return f"🐘 **{capital(words.unit(unit, at))} run amok.**"
        case ev.UnitAbandoned(at, unit):
            return f"The crews abandon the {words.unit(unit, at)}, for no banner."
        case ev.CampLooted(unit, at):
            return f"🔥 **The camp at {at} is looted** by {words.unit(unit)}."
        case ev.LeaderKilled(at, leader, trapped):
            how = ", with nowhere to run" if trapped else ""
            return f"☠️ **{words.leader(leader)} is killed** at {at}{how}."
        case ev.LeaderFled(leader, start):
            return f"🏃 **{words.leader(leader)} flees the field** from {start}."
        case ev.LeaderFreed(_, leader):
            return f"{words.leader(leader)} is now free to leave his guard."
        case ev.CommandReduced(seat, command):
            return f"{words.side(seat)} hold only {counted(command, 'card')} from now on."
        case ev.CardDiscarded(seat, card, at_random):
            how = ", picked at random" if at_random else ""
            return f"🃏 {words.side(seat)} discard **{CARDS[card].title}**{how}."
    return ""
