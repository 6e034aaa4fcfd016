"""Consequences: what was lost, gained, taken and sent home."""

from collections import Counter

from bot.systems.peloponnesian.narration.account import Account, conquest, tell
from bot.systems.peloponnesian.words import TRACK_NAMES, signed, strength
from rules.core import Event
from rules.core.names import capital, listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Cause, Track
from rules.peloponnesian.model.troops import combined

_PRICED_BY_THEIR_CAUSE = {
    Cause.ACTIVATION,
    Cause.INCITEMENT,
    Cause.REINFORCEMENT,
    Cause.REVENUE,
    Cause.ADJUSTMENT,
}


def implied(event: Event) -> bool:
    """Whether the telling of its cause covers it. VP decide nothing, so `/status` keeps them."""
    match event:
        case ev.TrackChanged(track=track, cause=cause):
            return cause in _PRICED_BY_THEIR_CAUSE or (track is Track.VP and cause is not Cause.GM)
        case ev.SentHome(cause=Cause.GOING_HOME):
            return True
    return False


@tell.register
def _tracks(event: ev.TrackChanged, account: Account) -> None:
    words, run = account.words, account.run(event)
    if event.cause is Cause.NEW_TURN:
        were = listing(f"{words.whose(e.power)} {signed(-e.change)}" for e in run)
        account.aside("every SCI returns to 0")
        account.note(f"They were {were}.")
        return
    for each in run:
        account.scores.setdefault(each.power, Counter())[each.track] += each.change


def tell_scores(account: Account) -> None:
    for power, tracks in account.scores.items():
        changes = ", ".join(_change(*change) for change in tracks.items())
        account.aside(f"{account.words.side(power)} {changes}")
    before = account.before
    first = before.turn == 1 and not any(power.sci for power in before.powers.values())
    if first and any(Track.SCI in tracks for tracks in account.scores.values()):
        account.explain("SCI is a side's run of success, which moves its will to fight.")


def _change(track: Track, change: int) -> str:
    name, by = TRACK_NAMES[track], signed(change) if change else "±0"
    return f"{by} {name}" if track is Track.TREASURY else f"{name} {by}"


@tell.register
def _raised(event: ev.TroopsRaised, account: Account) -> None:
    words = account.words
    run = account.run(event, lambda e: e.power)
    gains = (
        words.troops(e.power, e.troops)
        + (f" at {words.place(e.space)}" if e.space else " that must find another port")
        for e in run
    )
    raised = strength(combined(each.troops for each in run))
    account.say(f"{words.subject(event.power)} gains {raised}.")
    account.note(f"They are {'; '.join(gains)}.")


@tell.register
def _lost(event: ev.TroopsLost, account: Account) -> None:
    words, run = account.words, account.run(event, lambda e: (e.power, e.cause))
    who = words.subject(event.power)
    troops = words.troops(event.power, combined(each.troops for each in run))
    where = words.places(dict.fromkeys(each.space for each in run if each.space))
    match event.cause:
        case Cause.NO_HOME:
            account.line(f"{who} loses {troops}, with no home left to go to.")
        case Cause.NORTH:
            account.aside(f"{who} disbands {troops} at {where}")
        case Cause.SIEGE:
            account.say(f"{who} loses its garrison of {troops}.")
        case Cause.SKIRMISH:
            account.note(f"{who} loses {troops}.")
        case Cause.BATTLE:
            account.say(f"{who} loses {troops}.")
        case _:
            account.say(f"{who} loses {troops}{f' at {where}' if where else ''}.")


@tell.register
def _guard_broken(event: ev.GuardBroken, account: Account) -> None:
    rest = ", and its survivors serve on as ordinary hoplites" if event.survivors else ""
    account.say(f"**The Home Guard is broken**{rest}.")


@tell.register
def _sent_home(event: ev.SentHome, account: Account) -> None:
    words, place = account.words, account.words.place(event.space)
    leaders = listing(map(words.leader, event.leaders))
    if not event.troops:
        who, go = leaders, "leaves" if len(event.leaders) == 1 else "leave"
        act = f"{go} the field for this turn"
    elif leaders:
        who, act = leaders, f"{'goes' if len(event.leaders) == 1 else 'go'} home"
        act += f" with {strength(event.troops)}"
    else:
        who, act = words.power(event.power), f"sends {strength(event.troops)} home"
    match event.cause:
        case Cause.NO_SIEGE:
            account.line(f"With no siege laid, nobody can stay before {place}: {who} {act}.")
        case Cause.NO_STOPPING:
            account.say(f"Nobody may stop at {place}, so {who} {act}.")
        case Cause.UNESCORTED:
            account.say(f"Without troops to face the enemy at {place}, {who} {act}.")
        case Cause.NORTH | Cause.GM:
            account.aside(f"at {place}, {who} {act}")
        case Cause.BATTLE if not leaders:
            side = words.adjective(event.power)
            account.note(f"The {side} survivors go home: {strength(event.troops)}.")
        case _:
            account.note(f"{capital(who)} {act}.")


@tell.register
def _control(event: ev.ControlChanged, account: Account) -> None:
    words, place = account.words, account.words.place(event.space)
    if event.space in account.holders and account.holders.pop(event.space) == event.after:
        return
    if event.cause is Cause.GARRISON_GONE:
        fate = f"returns to {words.power(event.after)}" if event.after else "is neutral again"
        fate = "is free again" if words.namesake(event.space, event.after) else fate
        account.say(f"Left without a garrison, **{place}** {fate}.")
    elif event.after is None:
        account.say(f"**{place}** is now neutral.")
    else:
        named = event.before and not words.namesake(event.space, event.before)
        loser = f" from {words.power(event.before)}" if named else ""
        prize = words.place_of(event.space, event.after)
        account.lead(conquest(words, event.space), f"{account.actor(event.after)} takes {prize}")
        account.say(f"**{words.subject(event.after)} takes {prize}**{loser}.")


@tell.register
def _ravaged(event: ev.Ravaged, account: Account) -> None:
    spaces = [each.space for each in account.run(event)]
    places = account.words.places(spaces, most=len(spaces))
    account.ravaged += spaces
    account.note(f"{places} {'are' if spaces[1:] else 'is'} ravaged.")
