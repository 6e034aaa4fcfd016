"""What a turn's post leaves to `/log`: each order and move, and why each die hit or missed."""

from bot.systems.ancients import rolls
from bot.systems.ancients.words import Words
from bot.table.wording import counted
from rules.ancients.combat.strikes import in_words
from rules.ancients.model import events as ev
from rules.ancients.model.cards import Card
from rules.core import Event
from rules.core.names import listing

_STEADIED_BY = {
    "steadiness": "their steadiness",
    "leader": "their leader",
    "support": "friends beside them",
    "full strength": "their full strength",
    "elite": "their training",
}


def of(words: Words, event: Event) -> str:
    return _command(words, event) or _combat(words, event)


def _command(words: Words, event: Event) -> str:
    match event:
        case ev.CardsDrawn(seat, count):
            return f"{words.side(seat)} draw {counted(count, 'card')}."
        case ev.Reshuffled():
            return "The discards are shuffled back into the deck."
        case ev.CardPlayed(fallback=True):
            return "They have nobody whom the card names, so it orders any one unit."
        case ev.CommandRolled(_, card):
            gives = "gives a block back to" if card is Card.RALLY else "orders"
            return f"Each class face {gives} a unit of that class, and each helmet suits any."
        case ev.Ordered(at, None, leader) if leader:
            return f"{words.leader(leader)} {at} is ordered."
        case ev.Ordered(at, unit, leader) if unit:
            company = f", with {words.leader(leader)}" if leader else ""
            return f"{words.unit(unit, at)} are ordered{company}."
        case ev.Rallied(at, unit):
            return f"{words.unit(unit, at)} rally to {counted(unit.blocks, 'block')}."
        case ev.UnitMoved(unit=unit, path=path, joined=leader) if leader:
            return f"{words.unit(unit, path[-1])} join {words.leader(leader)}."
        case ev.LeaderMoved(leader=leader, path=path, joined=unit) if unit:
            return f"{words.leader(leader)} joins {words.unit(unit, path[-1])}."
    return ""


def _combat(words: Words, event: Event) -> str:
    match event:
        case ev.EvadeDeclared(at, unit):
            face = rolls.named(words.scenario.armies[unit.seat].troops[unit.code].weight)
            return f"{words.unit(unit, at)} evade: only {face} faces can hit them."
        case ev.DiceRolled(roll=roll):
            reasons = rolls.reasons(roll, event.readings)
            return f"Roll #{roll.number} has {words.dice(event.dice)}: {reasons}."
        case ev.SavesRolled(roll=roll):
            against = in_words(event.hits, event.flags).replace(",", " and")
            return f"Roll #{roll.number} is to save against {against}, on {event.save_on} or more."
        case ev.BlocksLost(at, unit) if unit.blocks:
            return f"{words.unit(unit, at)} have {counted(unit.blocks, 'block')} left."
        case ev.FlagsIgnored(at, unit, flags, reasons):
            why = listing(
                _STEADIED_BY.get(reason, f"the {reason}") for reason in dict.fromkeys(reasons)
            )
            return f"{words.unit(unit, at)} ignore {counted(flags, 'flag')}, thanks to {why}."
        case ev.RampageBegan(at, unit, hexes):
            whom = f"through {listing(hexes)}" if hexes else "with nobody in reach"
            return f"{words.unit(unit, at)} rampage {whom}."
        case ev.RetreatBarred(at, unit, hexes):
            crush = f"crush what stands at {listing(hexes)}"
            return f"{words.unit(unit, at)} find their way barred, and {crush}."
        case ev.LeaderChecked(_, leader, roll):
            fatal = "a helmet" if len(roll.faces) == 1 else "two helmets"
            return f"In roll #{roll.number}, {fatal} would kill {words.leader(leader)}."
    return ""
