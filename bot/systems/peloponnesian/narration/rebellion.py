"""Revolts: what set them off, every die, and where they spread."""

from bot.systems.peloponnesian.narration.post import Post, tell
from bot.systems.peloponnesian.revolt_tables import marked_list, next_roll, why_barred
from bot.systems.peloponnesian.words import Words, by_lot, checked, ordinal, summed, talents
from bot.table.wording import bullets, capital, shown
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Attempt, Cause, HelotRevolt, SpreadRoll


@tell.register
def _loss(event: ev.LossCounted, post: Post) -> None:
    words, table = post.words, post.words.scenario.revolt_tables[event.power]
    loss = f"{words.whose(event.power)} {ordinal(event.count)} loss"
    sets_off_a_roll = any(
        isinstance(later, ev.RevoltRolled) and later.trigger == event.space for later in post.untold
    )
    if not sets_off_a_roll:
        own = words.namesake(event.space, event.power)
        place = "The city" if own else words.place(event.space)
        post.add(f"{place} is {loss} in {words.safe(table.area.name)}.")
    post.remark(next_roll(post.after, event.power))


@tell.register
def _revolt_roll(event: ev.RevoltRolled, post: Post) -> None:
    words, table = post.words, post.words.scenario.revolt_tables[event.power]
    trigger = f", {words.place_of(event.trigger, event.power)}," if event.trigger else ""
    post.block(f"### 🔥 {words.safe(table.title)}")
    post.line(
        f"{capital(words.whose(event.power))} {ordinal(event.loss)} loss in"
        f" {words.safe(table.area.name)}{trigger} stirs its subjects to revolt."
    )
    if event.list_roll:
        die, name = shown(event.list_roll), words.safe(event.list_name)
        post.line(f"One die picks the list: {die}, the **{name}** list.")
    if event.attempts:
        post.line("Two dice pick the place:")
        post.block(bullets(_attempt(words, event.power, attempt) for attempt in event.attempts))
    post.block(marked_list(words.scenario, event))
    if event.space is None:
        post.line("Every place on the list is garrisoned, lost or in revolt, so **nobody rises**.")


def _attempt(words: Words, power: str, attempt: Attempt) -> str:
    roll, place = summed(attempt.roll), words.place(attempt.space)
    if attempt.bar is None:
        return f"{roll}: **{place}**"
    return f"{roll}: {place} {why_barred(words, power, attempt.bar)}, so roll again"


@tell.register
def _revolted(event: ev.Revolted, post: Post) -> None:
    if event.owner:
        _rise(post, [event.space], event.owner, event.favours)
    else:
        place = post.words.place(event.space)
        post.line(f"🔥 **{place} revolts.** It joins nobody, but its walls no longer count.")


def _rise(post: Post, spaces: list[str], owner: str | None, favours: str | None) -> None:
    words, s = post.words, "" if spaces[1:] else "s"
    post.line(
        f"🔥 **{words.places(spaces, most=len(spaces))} revolt{s}** against {words.power(owner)},"
        f" and side{s} with {words.power(favours)}."
    )
    post.holders |= dict.fromkeys(spaces, favours)


@tell.register
def _rebellion_ended(event: ev.RebellionEnded, post: Post) -> None:
    words, place = post.words, post.words.place(event.space)
    if event.owner and event.cause is Cause.SUPPRESSION:
        rebels = words.place_of(event.space, event.owner)
        post.line(f"{words.subject(event.owner)} **puts down the revolt of {rebels}**.")
        post.holders[event.space] = event.owner
        if words.scenario.rebellion_phase:
            post.explain("A revolt ends if its owner's troops are in reach, and no enemy's are.")
    else:
        post.line(f"The revolt of {place} is over.")


@tell.register
def _spread(event: ev.SpreadRolled, post: Post) -> None:
    post.line("Each neighbour of a revolt rolls to join it, unless its owner garrisons it:")
    post.block(bullets(_candidate(post, roll) for roll in event.rolls))
    post.explain(
        "An enemy is nearby if the place is within reach of troops hostile to its owner. New"
        " rebels spread the revolt only next turn."
    )
    risings: dict[tuple[str | None, str | None], list[str]] = {}
    for revolt in [
        e for e in post.untold if isinstance(e, ev.Revolted) and e.cause is Cause.SPREAD
    ]:
        post.untold.remove(revolt)
        risings.setdefault((revolt.owner, revolt.favours), []).append(revolt.space)
    for (owner, favours), spaces in risings.items():
        _rise(post, spaces, owner, favours)
    if not risings:
        post.line("**The rebellion spreads no further** this turn.")


def _candidate(post: Post, roll: SpreadRoll) -> str:
    words, captor = post.words, post.before.war.captors.get(roll.space)
    held = f" (held by {words.power(captor)})" if captor else ""
    outcome = f"🔥 **Revolts**{by_lot(roll.lot)}" if roll.revolts else "Stays loyal"
    return (
        f"**{words.place(roll.space)}**{held}, from {words.places(roll.sources)}:"
        f" {checked(roll.roll, roll.modifiers, roll.needs)}. {outcome}."
    )


@tell.register
def _helots(event: ev.HelotsRose, post: Post) -> None:
    words = post.words
    news = "The helots rise" if event.revolt is HelotRevolt.NEW else "The helots fight on"
    post.line(
        f"🔥 **{news}** against {words.power(event.power)}. This turn they cost it"
        f" {talents(event.talents)} of revenue and {abs(event.bellicosity)} Bellicosity."
    )


@tell.register
def _helots_subdued(event: ev.HelotsSubdued, post: Post) -> None:
    words = post.words
    post.line(
        f"With {words.place(event.space)} regained, **{words.power(event.power)} subdues the"
        " helots**."
    )


@tell.register
def _north_joined(event: ev.NorthJoined, post: Post) -> None:
    words = post.words
    why = f", won over by the fall of {words.place(event.trigger)}" if event.trigger else ""
    post.line(
        f"📯 **{words.northerners()} join {words.power(event.power)}**{why}."
        f" They bring {words.places(event.spaces)}."
    )
    post.holders |= dict.fromkeys(event.spaces, event.power)


@tell.register
def _north_rolled(event: ev.NorthRolled, post: Post) -> None:
    words = post.words
    post.line(
        f"{words.northerners()} weigh their loyalty to {words.power(event.power)}:"
        f" {shown(event.roll)}, needs under {event.leaves_on}."
    )
    post.add("**They leave the war.**" if event.leaves else "**They stay.**")


@tell.register
def _north_left(event: ev.NorthLeft, post: Post) -> None:
    words = post.words
    post.line(f"{words.northerners()} are neutral again: {words.places(event.spaces)}.")
    post.holders |= dict.fromkeys(event.spaces)
