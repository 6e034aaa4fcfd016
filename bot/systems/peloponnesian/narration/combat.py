"""Battles, sieges and going home."""

from collections.abc import Iterable

from bot.systems.peloponnesian.narration.post import Post, tell
from bot.systems.peloponnesian.odds.fights import why_it_holds
from bot.systems.peloponnesian.words import Words, checked, strength, summed
from bot.table.wording import bullets, capital, shown
from rules.peloponnesian.model import events as ev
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
def _lot(event: ev.LotDrawn, post: Post) -> None:
    post.block(
        f"-# The next {event.what} is drawn by lot: {shown(event.roll)} of {event.choices},"
        f" {post.words.place(event.space)}."
    )


@tell.register
def _battle(event: ev.BattleFought, post: Post) -> None:
    words = post.words
    post.line(f"⚔️ **{capital(battle_name(words, event))}.**")
    if event.cause is BattleCause.ZONE:
        bases = words.places(side.contingents[0].space for side in event.sides)
        post.add(f"The forces at {bases} are within reach, and must fight.")
    elif why := _WHY_FOUGHT[event.cause]:
        post.add(why)
    post.block(bullets(_fighter(words, side) for side in event.sides))
    if event.winner is None:
        post.line("**A draw:** both sides leave the field.")
        return
    winner = event.sides[event.winner]
    wins = f"{capital(belligerents(words, winner))} {'win' if winner.contingents[1:] else 'wins'}"
    if event.margin:
        post.line(f"**{wins} by {event.margin}.**")
    else:
        post.line(f"**{wins}** the tie, on better tactics.")


def _fighter(words: Words, side: Fighter) -> str:
    command = f"under {words.leader(side.leader)}" if side.leader else "with no leader"
    troops = strength(combined(contingent.troops for contingent in side.contingents))
    who = capital(belligerents(words, side))
    return f"{who} {command}, {troops}: {summed(side.roll, side.modifiers)}"


@tell.register
def _null_battle(event: ev.NullBattle, post: Post) -> None:
    words = post.words
    post.line(
        f"At {words.place(event.site)}, {words.powers(event.powers)} cannot come to grips:"
        " one side has only ships, and the other none."
    )


@tell.register
def _hostages(event: ev.HostagesTaken, post: Post) -> None:
    ban = post.words.hostages(event.holder, event.giver, event.until)
    post.add(f"{post.words.subject(event.holder)} takes **hostages**: {ban}.")


@tell.register
def _hostages_freed(event: ev.HostagesFreed, post: Post) -> None:
    words = post.words
    city = words.place(words.scenario.powers[event.holder].capital)
    post.line(
        f"{words.subject(event.holder)} frees its hostages: {words.power(event.giver)} may march"
        f" on {city} again."
    )


@tell.register
def _siege_laid(event: ev.SiegeLaid, post: Post) -> None:
    words = post.words
    inside = f"{strength(event.garrison)} inside" if event.garrison else "no garrison"
    fortress = f"{words.adjective(event.defender)}" if event.defender else "neutral"
    post.line(
        f"{words.commander(event.leader, event.power)} lays siege to"
        f" **{words.place(event.space)}** ({fortress}, {inside}) with {strength(event.troops)}."
    )
    if event.long_walls and event.garrison:
        post.add("The defenders stay behind the Long Walls.")


@tell.register
def _siege_lifted(event: ev.SiegeLifted, post: Post) -> None:
    words = post.words
    why = "the besiegers are gone" if event.army_gone else "it has come over to the besiegers"
    post.line(
        f"{capital(words.whose(event.power))} siege of {words.place(event.space)} ends: {why}."
    )


@tell.register
def _siege(event: ev.SiegeResolved, post: Post) -> None:
    words, place = post.words, post.words.place(event.space)
    opening = f"🏛️ {words.leader(event.leader)} besieges **{place}**"
    if event.roll:
        post.line(f"{opening}: {checked(event.roll, event.modifiers, event.needs)}.")
    elif event.repulse:
        post.line(f"{opening} in vain: {why_it_holds(words, event.repulse)}.")
    if event.repulse:
        post.add(f"**{place} holds.**")
    else:
        regained = words.namesake(event.space, event.power)
        fate = "is regained" if regained else f"falls to {words.power(event.power)}"
        post.add(f"**{place} {fate}.**")
        post.holders[event.space] = event.power


@tell.register
def _home_roll(event: ev.HomeRolled, post: Post) -> None:
    words = post.words
    post.line(
        f"{words.leader(event.leader)} tries to keep his army at {words.place(event.space)}:"
        f" {checked(event.roll, event.modifiers, event.needs)}."
    )
    garrison = strength(event.garrison)
    post.add(f"**It stays**, {garrison}." if event.stays else f"It breaks up, leaving {garrison}.")


def arrivals(returns: Iterable[ev.TroopsReturned]) -> dict[str, Troops]:
    """All who came home to each space."""
    sent: dict[str, Troops] = {}
    for each in returns:
        sent[each.space] = sent.get(each.space, NO_TROOPS).plus(each.troops)
    return sent


@tell.register
def _returned(event: ev.TroopsReturned, post: Post) -> None:
    words = post.words
    sent = arrivals(post.run(event, lambda e: e.power))
    parties = (f"{strength(troops)} to {words.place(space)}" for space, troops in sent.items())
    post.line(f"{words.adjective(event.power)} troops come home: {'; '.join(parties)}.")
