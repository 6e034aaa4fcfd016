"""Revolts: what set them off, every die, and where they spread."""

from collections.abc import Sequence

from bot.systems.peloponnesian.narration.account import Account, Weight, tell
from bot.systems.peloponnesian.revolt_tables import why_barred
from bot.systems.peloponnesian.words import by_lot, checked, ordinal, summed, talents
from bot.systems.words import percent
from bot.table.wording import counted, shown
from rules.core import Event
from rules.core.names import capital
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.terms import Cause, HelotRevolt, SpreadRoll
from rules.peloponnesian.revolts.rebellion import spread_candidates

_MOST_NAMED = 4


def apart(events: Sequence[Event]) -> list[list[Event]]:
    """The segment's own events, and then each roll on a table with the revolt that it brought."""
    story: list[Event] = []
    rolls: list[list[Event]] = []
    rebel = None
    for event in events:
        match event:
            case ev.RevoltRolled():
                rolls.append([event])
                rebel = event.space
            case ev.Revolted() | ev.ControlChanged() | ev.LossCounted() if event.space == rebel:
                rolls[-1].append(event)
            case _:
                story.append(event)
                rebel = None
    return [story, *rolls]


def _rolls(account: Account) -> list[ev.RevoltRolled]:
    return [event for event in account.passage.events if isinstance(event, ev.RevoltRolled)]


@tell.register
def _loss(event: ev.LossCounted, account: Account) -> None:
    words, area = account.words, account.words.scenario.revolt_tables[event.power].area
    whose, place = words.whose(event.power), words.place(event.space)
    if any(roll.trigger == event.space for roll in _rolls(account)):
        account.rumours.append(f"**The news reaches {whose} other subjects…**")
    else:
        loss = f"{whose} {ordinal(event.count)} loss in {words.safe(area.name)}"
        account.aside(f"{loss} is its own city" if whose == f"{place}'s" else f"{place} is {loss}")
        if not any(isinstance(e, ev.LossCounted) for e in account.untold) and not _rolls(account):
            account.rumours += filter(None, [_next_roll(account, event.power)])


def _next_roll(account: Account, power: str) -> str:
    words, to_go = account.words, account.after.revolts[power].losses_to_next_roll
    if account.after.verdict:
        return ""
    if to_go is None:
        return f"No loss will stir {words.whose(power)} subjects again."
    losses = counted(to_go, "more loss", "more losses") if to_go > 1 else "One more loss"
    area = words.safe(words.scenario.revolt_tables[power].area.name)
    return f"{losses} in {area}, and another {words.adjective(power)} city may rise."


@tell.register
def _revolt_roll(event: ev.RevoltRolled, account: Account) -> None:
    words, table = account.words, account.words.scenario.revolt_tables[event.power]
    rolls = _rolls(account)
    place = next(n for n, roll in enumerate(rolls) if roll is event)
    lost = words.place_of(event.trigger, event.power) if event.trigger else "ground"
    account.line(
        f"{'**It does not stop there.** ' if place else ''}{words.subject(event.power)} has lost"
        f" {lost}, its {ordinal(event.loss)} loss in {words.safe(table.area.name)}. The dice"
        " pick which of its subjects rises."
    )
    if event.list_roll:
        account.line(f"{shown(event.list_roll)}: the {words.safe(event.list_name)} list.")
    for attempt in event.attempts:
        name = words.place(attempt.space)
        if attempt.bar:
            why = why_barred(words, event.power, attempt.bar)
            account.line(f"{summed(attempt.roll)}: {name} {why}. Again…")
        else:
            account.line(f"{summed(attempt.roll)}:")
    if event.space:
        rebels = [roll.space for roll in rolls if roll.space and roll.power == event.power]
        revolts = "revolt" if rebels[1:] else "revolts"
        names = words.places(rebels, most=_MOST_NAMED)
        account.lead(Weight.REVOLT, f"{names} {revolts} against {words.power(event.power)}")
    else:
        account.lead(Weight.SETBACK, f"{capital(words.whose(event.power))} subjects dare not rise")
        account.line(
            "Every place on the list is garrisoned, lost or in revolt, so **nobody rises**."
        )
    account.tell_all()
    if event is rolls[-1] and (sequel := _next_roll(account, event.power)):
        account.line(sequel)


@tell.register
def _revolted(event: ev.Revolted, account: Account) -> None:
    words, place = account.words, account.words.place(event.space)
    account.holders[event.space] = event.favours
    if event.owner is None:
        account.say(f"**{place} revolts.** It joins nobody, but its walls no longer count.")
    elif event.cause is Cause.REVOLT_TABLE:
        account.say(f"**{place} revolts**, and sides with {words.power(event.favours)}.")
    elif event.cause is not Cause.SPREAD:
        owner, side = words.power(event.owner), words.power(event.favours)
        account.lead(Weight.REVOLT, f"{place} revolts against {owner}")
        account.say(f"🔥 **{place} revolts** against {owner}, and sides with {side}.")


@tell.register
def _rebellion_ended(event: ev.RebellionEnded, account: Account) -> None:
    words, place = account.words, account.words.place(event.space)
    if event.owner and event.cause is Cause.SUPPRESSION:
        owner, rebels = words.subject(event.owner), words.place_of(event.space, event.owner)
        account.lead(Weight.VICTORY, f"{owner} puts down the revolt of {rebels}")
        account.line(f"{owner} **puts down the revolt of {rebels}**.")
        account.holders[event.space] = event.owner
        if words.scenario.rebellion_phase:
            account.note("A revolt ends if its owner's troops are in reach, and no enemy's are.")
    else:
        account.line(f"The revolt of {place} is over.")


@tell.register
def _spread(event: ev.SpreadRolled, account: Account) -> None:
    words = account.words
    risen = [roll for roll in event.rolls if roll.revolts]
    sides = {e.space: e.favours for e in account.untold if isinstance(e, ev.Revolted)}
    if risen:
        where = words.places((roll.space for roll in risen), most=_MOST_NAMED)
        account.lead(Weight.REVOLT, f"The revolt spreads to {where}")
    else:
        account.lead(Weight.SETBACK, "The revolt is contained")
    account.line("Each unguarded neighbour of a rebel city rolls to join it.")
    for roll in event.rolls:
        who, die = _candidate(account, roll), checked(roll.roll, roll.modifiers, roll.needs)
        if roll.revolts:
            joins = f"{words.power(sides.get(roll.space))}{by_lot(roll.lot)}"
            account.line(f"🔥 {who}: {die}. **It revolts**, and sides with {joins}.")
        else:
            account.aside(f"{who} {summed(roll.roll, roll.modifiers)}, loyal")
    if not risen:
        account.say("**None dares.**")
    account.note(
        "A place needs 6, and adds 2 if it is within reach of troops hostile to its owner. New"
        " rebels spread the revolt only next turn."
    )
    account.tell_all()
    _foretell_spread(account, [roll.space for roll in risen])


def _candidate(account: Account, roll: SpreadRoll) -> str:
    words, captor = account.words, account.before.war.captors.get(roll.space)
    held = f", held by {words.power(captor)}" if captor else ""
    place = f"**{words.place(roll.space)}**" if roll.revolts else words.place(roll.space)
    chance = percent(Check(roll.needs, roll.modifiers).chance)
    return f"{place} ({chance}, from {words.places(roll.sources)}{held})"


def _foretell_spread(account: Account, risen: Sequence[str]) -> None:
    view = account.after
    if view.verdict or view.turn == view.scenario.turns or _rolls(account):
        return
    if next_ := [c.space for c in spread_candidates(view.war) if set(c.sources) & set(risen)]:
        where = account.words.places(next_, "or", _MOST_NAMED)
        account.line(f"Next turn it may reach {where}.")


@tell.register
def _helots(event: ev.HelotsRose, account: Account) -> None:
    words = account.words
    news = "The helots rise" if event.revolt is HelotRevolt.NEW else "The helots fight on"
    account.lead(Weight.REVOLT, f"{news} against {words.power(event.power)}")
    account.line(
        f"🔥 **{news}**, the serfs who feed {words.power(event.power)}. This turn they cost it"
        f" {talents(event.talents)} of revenue and {abs(event.bellicosity)} Bellicosity."
    )


@tell.register
def _helots_subdued(event: ev.HelotsSubdued, account: Account) -> None:
    words = account.words
    account.line(
        f"With {words.place(event.space)} regained, **{words.power(event.power)} subdues the"
        " helots**."
    )
