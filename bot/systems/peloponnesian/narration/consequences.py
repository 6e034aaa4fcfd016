"""Consequences: what was lost, gained, taken and sent home."""

from collections import Counter

from bot.systems.peloponnesian.narration.post import Post, tell
from bot.systems.peloponnesian.words import SCI_EXPLAINED, TRACK_NAMES, signed, strength
from bot.table.wording import capital
from rules.core import Event
from rules.core.names import listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Cause, Segment, Track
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
def _tracks(event: ev.TrackChanged, post: Post) -> None:
    words, run = post.words, post.run(event)
    if event.cause is Cause.NEW_TURN:
        were = listing(f"{words.whose(e.power)} {signed(-e.change)}" for e in run)
        post.line(f"A fresh start: every SCI returns to 0, from {were}.")
        return
    changes: dict[str, Counter[Track]] = {}
    for each in run:
        changes.setdefault(each.power, Counter())[each.track] += each.change
    scores = (
        f"{words.side(power)} {', '.join(_change(*change) for change in tracks.items())}"
        for power, tracks in changes.items()
    )
    post.add(f"{'; '.join(scores)}.")
    first_of_the_turn = not any(power.sci for power in post.before.powers.values())
    if first_of_the_turn and any(each.track is Track.SCI for each in run):
        post.explain(SCI_EXPLAINED)


def _change(track: Track, change: int) -> str:
    name = TRACK_NAMES[track]
    return f"{signed(change)} {name}" if track is Track.TREASURY else f"{name} {signed(change)}"


@tell.register
def _raised(event: ev.TroopsRaised, post: Post) -> None:
    words = post.words
    gains = (
        words.troops(e.power, e.troops)
        + (f" at {words.place(e.space)}" if e.space else " that must find another port")
        for e in post.run(event, lambda e: e.power)
    )
    post.add(f"{words.subject(event.power)} gains {'; '.join(gains)}.")


@tell.register
def _lost(event: ev.TroopsLost, post: Post) -> None:
    words, run = post.words, post.run(event, lambda e: (e.power, e.cause))
    who = words.subject(event.power)
    troops = words.troops(event.power, combined(each.troops for each in run))
    where = words.places(dict.fromkeys(each.space for each in run if each.space))
    match event.cause:
        case Cause.NO_HOME:
            post.line(f"{who} loses {troops}, with no home left to go to.")
        case Cause.NORTH:
            post.add(f"{who} disbands {troops} at {where}.")
        case Cause.SIEGE:
            post.add(f"{who} loses its garrison of {troops}.")
        case Cause.BATTLE | Cause.SKIRMISH:
            post.add(f"{who} loses {troops}.")
        case _:
            post.add(f"{who} loses {troops}{f' at {where}' if where else ''}.")


@tell.register
def _guard_broken(event: ev.GuardBroken, post: Post) -> None:
    rest = ", and its survivors serve on as ordinary hoplites" if event.survivors else ""
    post.add(f"**The Home Guard is broken**{rest}.")


@tell.register
def _sent_home(event: ev.SentHome, post: Post) -> None:
    words, place = post.words, post.words.place(event.space)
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
            post.line(f"With no siege laid, nobody can stay before {place}: {who} {act}.")
        case Cause.NO_STOPPING:
            post.add(f"Nobody may stop at {place}, so {who} {act}.")
        case Cause.UNESCORTED:
            post.add(f"Without troops to face the enemy at {place}, {who} {act}.")
        case Cause.NORTH | Cause.GM:
            post.add(f"At {place}, {who} {act}.")
        case Cause.BATTLE if not leaders:
            side = words.adjective(event.power)
            post.add(f"The {side} survivors go home: {strength(event.troops)}.")
        case _:
            post.add(f"{capital(who)} {act}.")


@tell.register
def _control(event: ev.ControlChanged, post: Post) -> None:
    words, place = post.words, post.words.place(event.space)
    if event.space in post.holders and post.holders.pop(event.space) == event.after:
        return
    if event.cause is Cause.GARRISON_GONE:
        fate = f"returns to {words.power(event.after)}" if event.after else "is neutral again"
        fate = "is free again" if words.namesake(event.space, event.after) else fate
        post.add(f"Left without a garrison, **{place}** {fate}.")
    elif event.after is None:
        post.add(f"**{place}** is now neutral.")
    else:
        named = event.before and not words.namesake(event.space, event.before)
        loser = f" from {words.power(event.before)}" if named else ""
        prize = words.place_of(event.space, event.after)
        post.add(f"**{words.subject(event.after)} takes {prize}**{loser}.")


@tell.register
def _ravaged(event: ev.Ravaged, post: Post) -> None:
    spaces = [each.space for each in post.run(event)]
    places = post.words.places(spaces, most=len(spaces))
    if post.after.segment is Segment.OPERATIONS:
        post.line(f"Ravaged on the way: {places}.")
    else:
        post.add(f"{places} {'are' if spaces[1:] else 'is'} ravaged.")
    if post.before.turn == 1 and not post.before.war.ravaged:
        post.explain(
            "Ravaged land recovers when the turn ends, but every ten of a side's spaces that are"
            " ravaged, captured or in revolt cost it 1 Bellicosity, its will to fight."
        )
