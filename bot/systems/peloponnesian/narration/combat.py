"""Battles, sieges and going home."""

from collections.abc import Iterable

from bot.systems.peloponnesian.narration.account import Account, Weight, conquest, tell
from bot.systems.peloponnesian.odds.fights import why_it_holds
from bot.systems.peloponnesian.words import Words, checked, needed, strength, summed
from bot.table.wording import counted, shown
from rules.core.names import capital
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.terms import BattleCause, BattleKind, Fighter
from rules.peloponnesian.model.troops import NO_TROOPS, Troops, combined

_WHY_FOUGHT = {
    BattleCause.HIGH_DICE: "The skirmish dice total 11 or more, so it grows into a battle.",
    BattleCause.LARGE_ARMIES: "With so many in the field, a skirmish is not the end of it.",
    BattleCause.LARGE_FLEETS: "With so many ships at sea, a skirmish is not the end of it.",
    BattleCause.SHARED_SPACE: "",
    BattleCause.LANDING: "The victors at sea come ashore.",
}


def battle_name(words: Words, event: ev.BattleFought) -> str:
    kind = "sea battle" if event.kind is BattleKind.NAVAL else "battle"
    return f"{kind} of {words.place(event.site)}"


def belligerents(words: Words, side: Fighter) -> str:
    return words.powers(contingent.power for contingent in side.contingents)


@tell.register
def _lot(event: ev.LotDrawn, account: Account) -> None:
    place = account.words.place(event.space)
    account.aside(f"lot {shown(event.roll)}")
    account.note(f"The {event.what} at {place} is drawn from {event.choices} of equal rank.")


@tell.register
def _battle(event: ev.BattleFought, account: Account) -> None:
    words, name = account.words, battle_name(account.words, event)
    if event.cause is BattleCause.ZONE:
        bases = words.places(side.contingents[0].space for side in event.sides)
        account.note(f"The forces at {bases} are within reach, and must fight.")
    else:
        account.note(_WHY_FOUGHT[event.cause])
    account.note(f"At the {name}: {'; '.join(_fighter(words, side) for side in event.sides)}.")
    dice = (f"{belligerents(words, s)} {summed(s.roll, s.modifiers)}" for s in event.sides)
    account.aside(f"{words.place(event.site)}: {', '.join(dice)}")
    if event.winner is None:
        account.lead(Weight.SETBACK, f"The {name} is drawn")
        account.line(f"⚔️ **The {name} is drawn**, and both sides leave the field.")
        return
    winner, loser = event.sides[event.winner], event.sides[1 - event.winner]
    who, (first, *allies) = capital(belligerents(words, winner)), winner.contingents
    wins = f"{'win' if allies else 'wins'} the {name}"
    account.lead(Weight.VICTORY, f"{who if allies else account.actor(first.power)} {wins}")
    ours, theirs = (sum(each.troops.total for each in s.contingents) for s in (winner, loser))
    how = f"{counted(ours, 'unit')} against {theirs}" if event.margin else "on better tactics"
    account.line(f"⚔️ **{who} {wins}**, {how}.")


def _fighter(words: Words, side: Fighter) -> str:
    command = f"under {words.leader(side.leader)}" if side.leader else "with no leader"
    troops = strength(combined(contingent.troops for contingent in side.contingents))
    return f"{belligerents(words, side)} {command}, {troops}"


@tell.register
def _null_battle(event: ev.NullBattle, account: Account) -> None:
    words = account.words
    account.aside(f"no battle at {words.place(event.site)}")
    account.note(
        f"{capital(words.powers(event.powers))} cannot come to grips: one side has only ships, and"
        " the other none."
    )


@tell.register
def _hostages(event: ev.HostagesTaken, account: Account) -> None:
    ban = account.words.hostages(event.holder, event.giver, event.until)
    account.say(f"{account.words.subject(event.holder)} takes **hostages**: {ban}.")


@tell.register
def _hostages_freed(event: ev.HostagesFreed, account: Account) -> None:
    words = account.words
    city = words.place(words.scenario.powers[event.holder].capital)
    account.line(
        f"{words.subject(event.holder)} frees its hostages: {words.power(event.giver)} may march"
        f" on {city} again."
    )


@tell.register
def _siege_laid(event: ev.SiegeLaid, account: Account) -> None:
    words = account.words
    inside = f"{strength(event.garrison)} inside" if event.garrison else "no garrison"
    fortress = f"{words.adjective(event.defender)}" if event.defender else "neutral"
    leader, place = words.leader(event.leader), words.place(event.space)
    if not any(isinstance(later, ev.SiegeLaid) for later in account.untold):
        laid = [each.space for each in account.passage.events if isinstance(each, ev.SiegeLaid)]
        account.aside(words.places(laid))
    account.note(f"{place} is {fortress}, with {inside}. {leader} has {strength(event.troops)}.")
    if event.long_walls and event.garrison:
        account.note("The defenders stay behind the Long Walls.")


@tell.register
def _siege_lifted(event: ev.SiegeLifted, account: Account) -> None:
    words = account.words
    why = "the besiegers are gone" if event.army_gone else "it has come over to the besiegers"
    account.line(
        f"{capital(words.whose(event.power))} siege of {words.place(event.space)} ends: {why}."
    )


@tell.register
def _siege(event: ev.SiegeResolved, account: Account) -> None:
    words, place = account.words, account.words.place(event.space)
    leader = words.leader(event.leader)
    if event.roll:
        account.aside(f"{place} {checked(event.roll, event.modifiers, event.needs)}")
    if event.repulse:
        why = "" if event.roll else f": {why_it_holds(words, event.repulse)}"
        account.lead(Weight.SETBACK, f"{place} holds out against {words.power(event.power)}")
        account.line(f"🏛️ **{place} holds** against {leader}{why}.")
        return
    regained = words.namesake(event.space, event.power)
    fate = "is regained" if regained else f"falls to {words.power(event.power)}"
    account.lead(conquest(words, event.space), f"{place} {fate}")
    account.line(f"🏛️ **{place} {fate}.**")
    account.note(f"{leader} storms {place}.")
    account.holders[event.space] = event.power


@tell.register
def _home_roll(event: ev.HomeRolled, account: Account) -> None:
    words, garrison = account.words, strength(event.garrison)
    leader, place = words.leader(event.leader), words.place(event.space)
    deed = "stays at" if event.stays else "leaves"
    account.aside(f"{leader} {deed} {place} {shown(event.roll)}")
    fate = f"It stays, {garrison}" if event.stays else f"It breaks up, leaving {garrison}"
    check = needed(Check(event.needs, event.modifiers))
    account.note(f"To keep {leader}'s army at {place}, {check}. {fate}.")


def arrivals(returns: Iterable[ev.TroopsReturned]) -> dict[str, Troops]:
    """All who came home to each space."""
    sent: dict[str, Troops] = {}
    for each in returns:
        sent[each.space] = sent.get(each.space, NO_TROOPS).plus(each.troops)
    return sent


@tell.register
def _returned(event: ev.TroopsReturned, account: Account) -> None:
    words = account.words
    sent = arrivals(account.run(event, lambda e: e.power))
    parties = (f"{strength(troops)} to {words.place(space)}" for space, troops in sent.items())
    account.note(f"{words.adjective(event.power)} troops come home: {'; '.join(parties)}.")
    if not any(isinstance(later, ev.TroopsReturned) for later in account.untold):
        account.aside("troops come home")
