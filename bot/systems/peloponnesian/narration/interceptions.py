"""Interceptions, and the skirmishes that they bring."""

from bot.systems.peloponnesian.narration.account import Account, tell
from bot.systems.peloponnesian.words import strength
from bot.table.wording import shown
from rules.core.names import capital, listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.model.troops import NO_TROOPS, Troops

_MOST_NAMED = 3


@tell.register
def _declined(event: ev.InterceptionDeclined, account: Account) -> None:
    words = account.words
    where = words.places(event.spaces, "or")
    account.note(f"{capital(words.seat(event.seat))} will not intercept at {where}.")


@tell.register
def _intercepted(event: ev.InterceptionTried, account: Account) -> None:
    words, place = account.words, account.words.place(event.space)
    force = f"{words.adjective(event.power)} force in {words.place(event.base)}"
    if not event.succeeded:
        misses = account.run(event, lambda e: (e.power, e.base, e.succeeded))
        rolls = (f"{words.place(miss.space)} {shown(miss.roll)}" for miss in misses if miss.roll)
        account.aside(f"slips through {listing(rolls, most=len(misses))}")
        account.note(f"The {force} needs {event.needs} to intercept, and misses.")
        return
    how = f"intercepts on {event.needs}" if event.roll else "bars the Isthmus, with no roll"
    account.note(f"At {place} the {force} {how}.")
    account.aside(f"caught at {place} {shown(event.roll) if event.roll else 'with no roll'}")
    catches = [
        e for e in account.passage.events if isinstance(e, ev.InterceptionTried) and e.succeeded
    ]
    if event is catches[0]:
        places = words.places(dict.fromkeys(catch.space for catch in catches), most=_MOST_NAMED)
        account.say(f"{words.leader(event.leader)} is intercepted at {places}{_toll(account)}.")


def _toll(account: Account) -> str:
    """Of all the march's skirmishes together."""
    lost: dict[str, Troops] = {}
    for event in account.passage.events:
        if isinstance(event, ev.TroopsLost) and event.cause is Cause.SKIRMISH:
            lost[event.power] = lost.get(event.power, NO_TROOPS).plus(event.troops)
    losses = (f"{account.words.power(power)} {strength(troops)}" for power, troops in lost.items())
    return f", which costs {listing(losses)}" if lost else ""


@tell.register
def _skirmish(event: ev.Skirmished, account: Account) -> None:
    words, (ours, theirs) = account.words, event.rolls
    account.aside(f"skirmish {shown(ours)} to {shown(theirs)}")
    sides = f"{words.power(event.expedition.power)} and {words.power(event.interceptor.power)}"
    account.note(f"At {words.place(event.space)}, {sides} roll in that order. A 1 costs a unit.")
