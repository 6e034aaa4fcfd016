"""Musters, marches and incitement."""

from bot.systems.peloponnesian.narration import prospects
from bot.systems.peloponnesian.narration.account import Account, Weight, conquest, tell
from bot.systems.peloponnesian.odds.fights import awaiting
from bot.systems.peloponnesian.words import checked, escort, strength, talents
from bot.table.wording import shown
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Cause, Ending
from rules.peloponnesian.model.troops import combined
from rules.peloponnesian.operations.costs import INCITEMENT_COST

_MOST_RAVAGES_NAMED = 3


@tell.register
def _began(event: ev.OperationBegan, account: Account) -> None:
    words = account.words
    leader, start = words.leader(event.leader), words.place(event.start)
    goal = words.place(event.objective)
    if event.start == event.objective:
        account.note(f"{leader} means to hold {goal}, where he stands.")
    elif account.untold and isinstance(account.untold[0], ev.RebellionIncited):
        if account.untold[0].succeeded:
            account.say(f"{leader} stirs up **{goal}**.")
        account.note(f"{leader} sends his agents from {start}.")
        return
    else:
        account.note(f"{leader} sets out from {start} for {goal}.")
    if not _ends(account):
        _lead_with_the_march(account, event.power, event.objective)
        account.say(f"{leader} sets out from {start} for **{goal}**.")


def _lead_with_the_march(account: Account, power: str, objective: str) -> None:
    view = account.after
    holder = view.spaces[objective].controller
    deed = "marches to" if _marched(account) or not _ends(account) else "guards"
    deed = "marches on" if view.hostile(power, holder) else deed
    goal = account.words.place_of(objective, power)
    account.lead(Weight.MARCH, f"{account.actor(power)} {deed} {goal}")


@tell.register
def _incited(event: ev.RebellionIncited, account: Account) -> None:
    actor, place = account.actor(event.power), account.words.place(event.space)
    if event.succeeded:
        account.lead(Weight.REVOLT, f"{actor} rouses {place} to revolt")
    else:
        account.lead(Weight.SETBACK, f"{actor} fails to rouse {place}")
    account.aside(f"agents {checked(event.roll, (), event.needs)}")
    account.aside(talents(INCITEMENT_COST))


@tell.register
def _activated(event: ev.Activated, account: Account) -> None:
    words, run = account.words, account.run(event, lambda e: e.space)
    troops = words.troops(event.power, combined(each.troops for each in run))
    cost = sum(each.cost for each in run)
    account.note(
        f"At {words.place(event.space)} he musters {troops},"
        f" {f'for {talents(cost)}' if cost else 'at no cost'}."
    )
    account.spent += cost
    if account.spent and not any(isinstance(later, ev.Activated) for later in account.untold):
        account.aside(talents(account.spent))


@tell.register
def _route(event: ev.RouteChosen, account: Account) -> None:
    why = "He marches" if event.final else "To gather troops he goes"
    among = f", by lot among {event.choices} ways as short" if event.roll else ""
    account.note(f"{why} {account.words.route(event.route)}{among}.")
    if event.roll:
        account.aside(f"route {shown(event.roll)}")


@tell.register
def _route_cut(event: ev.RouteCut, account: Account) -> None:
    words = account.words
    account.say(
        f"No way to {words.place(event.goal)} is left for what he has, so"
        f" {words.leader(event.leader)} halts at {words.place(event.space)}."
    )


@tell.register
def _stranded(event: ev.Stranded, account: Account) -> None:
    words, troops = account.words, combined(each.troops for each in account.run(event))
    account.say(
        f"Short of ships, {words.power(event.power)} leaves {words.troops(event.power, troops)} at"
        f" {words.place(event.space)}."
    )


@tell.register
def _ended(event: ev.OperationEnded, account: Account) -> None:
    words = account.words
    leader, place = words.leader(event.leader), words.place(event.space)
    goal = words.place(event.objective)
    if event.ending is Ending.INCITEMENT_FAILED:
        account.note(f"The operation is over, and {leader} stays ready at {place}.")
    elif event.ending is Ending.ARRIVED:
        _arrived(event, account)
    else:
        account.lead(Weight.SETBACK, f"{account.actor(event.power)} is stopped short of {goal}")
        if event.ending is Ending.NO_ROUTE:
            why = "No route leads" if event.troops else "Without troops there is no safe road"
            account.say(
                f"{why} to {goal}, so {leader} stops at **{place}** {escort(event.troops)}."
            )
        else:
            account.say(f"The march on {goal} is over.")
            account.note(f"It ends at {place}.")
    halts = event.ending in {Ending.ARRIVED, Ending.NO_ROUTE}
    if halts and (ahead := prospects.fights(account, event.space, event.power)):
        account.say(ahead)
        account.note(awaiting(account.after, event.space, event.power))


def _arrived(event: ev.OperationEnded, account: Account) -> None:
    words, view, space = account.words, account.after, event.space
    place, here = f"**{words.place(space)}**", view.spaces[space]
    company = escort(event.troops)
    taken = next((e for e in account.untold if _occupies(e, event)), None)
    if isinstance(taken, ev.ControlChanged):
        account.holders[space] = event.power
        prize = words.place_of(space, event.power)
        account.lead(conquest(words, space), f"{account.actor(event.power)} takes {prize}")
        named = taken.before and not words.namesake(space, taken.before)
        deed = f"takes {place}{f' from {words.power(taken.before)}' if named else ''} {company}"
    elif not event.troops and (garrison := view.war.troops(space, event.power)):
        deed = f"takes command of {strength(garrison)} at {place}"
    elif view.hostile(event.power, here.controller) and here.fortified:
        deed = f"stands before {place} {company}"
    else:
        deed = f"{'reaches' if _marched(account) else 'holds'} {place} {company}"
    _lead_with_the_march(account, event.power, space)
    wasted = [each for each in account.ravaged if each != space]
    ravages = f"ravages {words.places(wasted, most=_MOST_RAVAGES_NAMED)}" if wasted else ""
    between = ", and " if wasted[1:] else " and "
    account.say(f"{words.leader(event.leader)} {ravages + between if wasted else ''}{deed}.")


def _ends(account: Account) -> bool:
    return any(isinstance(event, ev.OperationEnded) for event in account.passage.events)


def _marched(account: Account) -> bool:
    return any(isinstance(event, ev.Moved) for event in account.passage.events)


def _occupies(event: object, ended: ev.OperationEnded) -> bool:
    return isinstance(event, ev.ControlChanged) and (
        (event.space, event.after, event.cause) == (ended.space, ended.power, Cause.OCCUPATION)
    )
