"""Leaders, auguries, musters, marches and interceptions."""

from bot.systems.peloponnesian.narration.post import Post, tell
from bot.systems.peloponnesian.odds.fights import awaiting
from bot.systems.peloponnesian.words import (
    by_lot,
    checked,
    escort,
    number,
    strength,
    summed,
    talents,
)
from bot.table.wording import capital, shown
from rules.core.names import listing
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import Ending, PassReason
from rules.peloponnesian.model.troops import combined
from rules.peloponnesian.operations.costs import INCITEMENT_COST

_WHY_PASSED = {
    PassReason.CHOICE: "passes",
    PassReason.AUGURIES: "must pass",
    PassReason.NO_LEADER: "has no leader left to send, and passes",
    PassReason.NO_TROOPS: "has no fresh troops that it can pay for, and passes",
}


@tell.register
def _drawn(event: ev.LeaderDrawn, post: Post) -> None:
    words = post.words
    post.line(
        f"{words.subject(event.power)} draws **{words.leader(event.leader)}**{by_lot(event.roll)}:"
        f" {words.ratings(event.leader)}."
    )
    city = words.place(words.scenario.leaders[event.leader].city)
    if post.untold and isinstance(post.untold[0], ev.BattleFought):
        post.add("He hurries to the defence of his city.")
    elif event.space:
        post.add(f"He takes command at {words.place(event.space)}.")
    elif event.exiled:
        post.add(f"The enemy holds {city}, so he must start elsewhere.")
    else:
        post.add(f"The enemy holds his city, {city}, so he sits this turn out.")


@tell.register
def _stationed(event: ev.LeaderStationed, post: Post) -> None:
    post.add(f"{post.words.leader(event.leader)} takes command at {post.words.place(event.space)}.")


@tell.register
def _order(event: ev.TurnOrderSet, post: Post) -> None:
    words = post.words

    def claim(leader: str | None) -> str:
        if leader is None:
            return "no leader"
        return f"{words.leader(leader)}, strategy {number(words.scenario.leaders[leader].strategy)}"

    first, *rest = (
        f"**{words.power(power)}** ({claim(leader)})"
        for power, leader in zip(event.order, event.leaders, strict=True)
    )
    years = words.years(post.after.turn)
    post.line(f"{f'In {years} the' if years else 'The'} first move goes to {first},")
    post.add(f"then {', then '.join(rest)}.")
    if event.tie_breaks:
        dice = ", ".join(f"{words.side(t.power)} {shown(t.roll)}" for t in event.tie_breaks)
        post.add(f"The higher die breaks the tie: {dice}.")


@tell.register
def _summoned(event: ev.Summoned, post: Post) -> None:
    words = post.words
    price = words.scenario.reinforcements[event.leader].vp_cost
    post.line(
        f"📯 **{words.subject(event.power)} summons {words.leader(event.leader)}**"
        f" ({words.ratings(event.leader)}) to {words.place(event.space)},"
        f" giving up {number(price)} victory points."
    )
    post.explain("Victory points are kept for honour. They never decide this war.")


@tell.register
def _auguries(event: ev.AuguriesTaken, post: Post) -> None:
    post.line(
        f"{post.words.subject(event.power)} takes the auguries:"
        f" {summed(event.roll, event.modifiers)}, needs under {event.fails_on}."
    )
    post.add("The omens are good." if event.good else "**The omens are bad.**")


@tell.register
def _passed(event: ev.Passed, post: Post) -> None:
    who = post.words.subject(event.power)
    write = post.add if event.reason is PassReason.AUGURIES else post.line
    write(f"{who} {_WHY_PASSED[event.reason]}. It makes no more operations this turn.")


@tell.register
def _feud(event: ev.FeudDeclared, post: Post) -> None:
    words = post.words
    post.line(
        f"💥 **{words.subject(event.power)} turns on {words.power(event.partner)}** over"
        f" {words.place(event.space)}. The partners are enemies until the turn ends."
    )


@tell.register
def _began(event: ev.OperationBegan, post: Post) -> None:
    words, view = post.words, post.before
    leader, goal = post.he(event.leader), words.place(event.objective)
    if event.start == event.objective:
        post.line(f"**{leader}** means to hold **{goal}**, where he stands.")
        return
    if post.untold and isinstance(post.untold[0], ev.RebellionIncited):
        post.line(f"**{leader}**, at {words.place(event.start)}, sends agents to **{goal}**.")
        return
    holder = view.spaces[event.objective].controller
    aim = f"for **{goal}**" if holder else f"for neutral **{goal}**"
    if post.after.hostile(event.power, holder):
        namesake = words.namesake(event.objective, holder)
        aim = f"against **{goal}**" + ("" if namesake else f", held by {words.power(holder)}")
    post.line(f"**{leader}** sets out from {words.place(event.start)} {aim}.")


@tell.register
def _incited(event: ev.RebellionIncited, post: Post) -> None:
    words = post.words
    post.line(
        f"{words.subject(event.power)} spends {talents(INCITEMENT_COST)} to stir up"
        f" {words.place(event.space)}: {checked(event.roll, (), event.needs)}."
    )


@tell.register
def _activated(event: ev.Activated, post: Post) -> None:
    words, run = post.words, post.run(event, lambda e: e.space)
    troops = words.troops(event.power, combined(each.troops for each in run))
    cost = sum(each.cost for each in run)
    post.line(
        f"At {words.place(event.space)} {post.he(event.leader)} musters {troops},"
        f" {f'for {talents(cost)}' if cost else 'at no cost'}."
    )


@tell.register
def _route(event: ev.RouteChosen, post: Post) -> None:
    he = post.he(event.leader)
    why = f"{capital(he)} marches" if event.final else f"To gather troops {he} goes"
    post.line(f"{why} {post.words.route(event.route)}{by_lot(event.roll, event.choices)}.")


@tell.register
def _moved(event: ev.Moved, post: Post) -> None:
    post.line(
        f"{capital(post.he(event.leader))} resumes his march from {post.words.place(event.origin)}."
    )


@tell.register
def _route_cut(event: ev.RouteCut, post: Post) -> None:
    words = post.words
    post.line(
        f"No way to {words.place(event.goal)} is left for what he has, so"
        f" {words.leader(event.leader)} halts at {words.place(event.space)}."
    )


@tell.register
def _stranded(event: ev.Stranded, post: Post) -> None:
    words, troops = post.words, combined(each.troops for each in post.run(event))
    post.line(
        f"Short of ships, {words.power(event.power)} leaves {words.troops(event.power, troops)} at"
        f" {words.place(event.space)}."
    )


@tell.register
def _ended(event: ev.OperationEnded, post: Post) -> None:
    words = post.words
    leader, place = words.leader(event.leader), words.place(event.space)
    match event.ending:
        case Ending.ARRIVED if not event.troops and post.after.war.troops(event.space, event.power):
            garrison = strength(post.after.war.troops(event.space, event.power))
            post.line(f"{leader} takes command of the troops at **{place}**: {garrison}.")
        case Ending.ARRIVED:
            post.line(f"{leader} ends his march at **{place}**, {escort(event.troops)}.")
        case Ending.NO_ROUTE:
            goal = words.place(event.objective)
            why = "No route leads" if event.troops else "Without troops there is no safe road"
            post.line(f"{why} to {goal}, so {leader} stops at **{place}**, {escort(event.troops)}.")
        case Ending.INCITEMENT_FAILED:
            post.add(f"Nobody rises, and the operation is over. {leader} stays ready at {place}.")
            return
        case _:
            post.add(f"The march on {words.place(event.objective)} is over.")
            return
    if ahead := awaiting(post.after, event.space, event.power):
        post.remark(ahead)


@tell.register
def _declined(event: ev.InterceptionDeclined, post: Post) -> None:
    words = post.words
    where = words.places(event.spaces, "or")
    post.block(f"-# {capital(words.seat(event.seat))} will not intercept at {where}.")


@tell.register
def _intercepted(event: ev.InterceptionTried, post: Post) -> None:
    words, leader = post.words, post.words.leader(event.leader)
    place, base = words.place(event.space), words.place(event.base)
    force = f"{words.adjective(event.power)} force in {base}"
    if event.roll is None:
        post.line(f"The {force} bars the Isthmus, with no roll. **{leader} is caught** at {place}.")
    elif event.succeeded:
        die = checked(event.roll, (), event.needs)
        where = "there" if event.base == event.space else f"at {place}"
        post.line(f"The {force} intercepts {where}: {die}. **{leader} is caught.**")
    else:
        misses = listing(
            (
                f"{words.place(miss.space)} ({shown(miss.roll)})"
                for miss in post.run(event, lambda e: (e.power, e.base, e.succeeded))
                if miss.roll
            ),
            most=len(words.scenario.board.spaces),
        )
        post.line(f"The {force} needs {event.needs} to intercept, and misses him at {misses}.")


@tell.register
def _skirmish(event: ev.Skirmished, post: Post) -> None:
    sides = (event.expedition, event.interceptor)
    dice = listing(
        f"{post.words.side(side.power)} {shown(roll)}"
        for side, roll in zip(sides, event.rolls, strict=True)
    )
    post.add(f"They skirmish, and a 1 costs a unit: {dice}.")
    if not any(side.lost for side in sides):
        post.add("No losses.")
