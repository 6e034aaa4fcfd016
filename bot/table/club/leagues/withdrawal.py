"""Leaving a league. Finished games stand, and every other one goes to the opponent."""

import re

from bot.store.leagues import League, Person
from bot.store.records import Status
from bot.table.club.leagues import organising, running, sheet
from bot.table.core import endings, turns
from bot.table.core.referee import Referee
from bot.table.core.scoring import FORGOTTEN
from bot.table.core.sitting import Caller
from bot.table.messages import Button, Message
from rules.core import Refusal


async def ask(referee: Referee, caller: Caller, user: int, number: int | None = None) -> Message:
    """During sign-up that costs nothing, and is done at once."""
    league = await organising.find(referee, caller, number)
    player = await _leaver(referee, league, caller, user)
    if league.status == Status.LOBBY:
        return await withdraw(referee, caller, user, league.id, begun=False)
    who = "" if user == caller.user else f" {sheet.name(player)}"
    text = (
        f"{sheet.heading(league)}: **withdraw{who}?** Finished games stand. A game in play is"
        " resigned, and is rated. Those still to come go to the opponents, unrated. You cannot"
        " take it back."
    )
    buttons = [Button("Withdraw", f"league:leave:{league.id}:{user}", "danger")]
    return Message(text, rows=[[*buttons, Button("Cancel", "keep")]])


async def withdraw(
    referee: Referee, caller: Caller, user: int, number: int, begun: bool = True
) -> Message:
    await organising.find(referee, caller, number)
    async with running.changing(referee, number) as league:
        player = await _leaver(referee, league, caller, user)
        if league.fixtures and not begun:
            raise Refusal("The league has just begun. Use /league withdraw again.")
        await _leave(referee, league, player)
    who = "You have" if user == caller.user else f"{sheet.name(player)} has"
    return Message(f"{who} withdrawn from {sheet.heading(league)}.")


async def _leaver(referee: Referee, league: League, caller: Caller, user: int) -> Person:
    organising.require_unfinished(league)
    player = league.player(user)
    if player is None or player.withdrawn:
        who = "You are" if user == caller.user else "That person is"
        raise Refusal(f"{who} {'no longer' if player else 'not'} in the league.")
    if user == caller.user:
        return player
    if not organising.runs(league, caller):
        raise Refusal("Only the league's organiser or GM may withdraw someone else.")
    if league.fixtures and league.player(caller.user):
        tables = await referee.store.games.by_ids(_games(league, player))
        if not any((chair := turns.stalled(t)) and chair.user == user for t in tables.values()):
            raise Refusal(
                "You play in this league, so you may withdraw only someone whose game has stalled"
                " on his move."
            )
    return player


def _games(league: League, player: Person) -> list[int]:
    his = (f for f in league.fixtures if any(league.players[p] is player for p in f.players))
    return [fixture.game for fixture in his if fixture.game]


async def _leave(referee: Referee, league: League, player: Person) -> None:
    if not league.fixtures:
        league.players = [other for other in league.players if other is not player]
        return
    await running.find_games(referee, league)
    for game in _games(league, player):
        async with referee.sitting(game) as sitting:
            for chair in sitting.table.chairs:
                if chair.user == player.user and sitting.table.status == Status.PLAYING:
                    sitting.notice(f"{sheet.name(player)} has withdrawn from the league.")
                    endings.concede(sitting, chair, endings.RESIGNATION)
    player.withdrawn = True


async def forget(referee: Referee, user: int) -> None:
    for found in await referee.store.leagues.of_user(user):
        async with running.changing(referee, found.id) as league:
            his = [person for person in league.people if person.user == user]
            if league.is_playing(user):
                await _leave(referee, league, his[-1])
            for person in his:
                named = rf"(?<!\w){re.escape(person.name)}(?!\w)"
                league.name = re.sub(named, FORGOTTEN, league.name)
                person.user, person.name = None, FORGOTTEN
