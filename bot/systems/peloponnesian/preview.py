"""A draft before Confirm: its cost, its routes, who could intercept, and what awaits."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import prod

from bot.systems.peloponnesian.advice.objectives import Targets
from bot.systems.peloponnesian.menus.labels import label
from bot.systems.peloponnesian.odds import fights, revolts
from bot.systems.peloponnesian.words import Words, chance_of, number, strength, talents
from bot.systems.rehearsal import Rehearsal
from bot.systems.words import about, and_more, percent
from bot.table.wording import bullets, counted, lines, plain
from rules.core import Action
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.advice.forecast import Arrival, Leg, forecast, left_empty
from rules.peloponnesian.advice.odds import passage
from rules.peloponnesian.model.actions import MARCH
from rules.peloponnesian.model.roads import Route
from rules.peloponnesian.model.terms import Ending
from rules.peloponnesian.model.troops import combined
from rules.peloponnesian.operations.costs import INCITEMENT_COST
from rules.peloponnesian.operations.gathering import INCITEMENT
from rules.peloponnesian.operations.interception import action_for

_ROOM, _MOST_ROOM = 1000, 1500
_THREATS_SHOWN = 3


def preview(view: WarView, actions: Sequence[Action]) -> str:
    """A long draft has its earlier legs cut to a line each, so that its end stays in sight."""
    words, parts = Words(view.scenario), _parts(view, actions)
    text = [part if isinstance(part, str) else lines(*_leg(words, part)) for part in parts]
    for index, part in enumerate(parts):
        if isinstance(part, Leg) and len(lines(*text)) > (_MOST_ROOM if part.final else _ROOM):
            text[index] = _leg_in_brief(words, part)
    return lines(*text)


def trails(view: WarView, actions: Sequence[Action]) -> list[Route]:
    """A route for each leg: the first, where several are equally short."""
    legs = forecast(view, actions).legs[: sum(a.verb in ("gather", "march") for a in actions)]
    return [leg.routes[0] for leg in legs if leg.routes and leg.start != leg.goal]


def _parts(view: WarView, actions: Sequence[Action]) -> list[str | Leg]:
    words, ahead = Words(view.scenario), forecast(view, actions)
    plan, legs = Rehearsal(PeloponnesianWar(view.scenario), view), iter(ahead.legs)
    text: list[str | Leg] = []
    for verb, run in groupby(actions, lambda action: action.verb):
        start = plan.view
        for action in run:
            before = plan.view
            plan.take(action)
            if verb in ("gather", "march"):
                text.append(next(legs))
            else:
                text += _step(before, action, plan.view)
        if verb == "take":
            text.append(_mustered(start, plan.view))
    power, after = view.asked or "", plan.view
    if MARCH in actions:
        if (arrives := prod(passage(leg.routes, leg.threats) for leg in ahead.legs)) < 1:
            text.append(
                f"__If he gets through ({about(arrives)}, should the enemy try everywhere):__"
            )
        text += [*_arrival(words, ahead.arrival), *_spoils(view, after, power)]
        text += _warnings(view, after, power)
    elif ahead.arrival and ahead.arrival.troops:
        text += ["__If he marches with these:__", *_arrival(words, ahead.arrival)]
    text += revolts.set_off(view, actions, after)
    if sum(verb == "take" for verb, _ in groupby(action.verb for action in actions)) > 1:
        text.append(f"The whole muster costs **{talents(ahead.cost)}**.")
    return text


def _step(before: WarView, action: Action, after: WarView) -> Iterator[str]:
    words, power, march = Words(before.scenario), before.asked or "", before.operation
    match action.verb, *action.args:
        case ["objective" | "attack", space]:
            # How far it is depends on who leads, and the route will show that.
            sketch = Targets.of(before, power).sketch(space, distance=False)
            yield f"🎯 **{words.place(space)}**: {plain(sketch)}"
            if action.verb == "attack":
                partner = words.power(before.scenario.partner(power))
                yield f"⚠️ You and {partner} will be enemies until the turn ends."
        case ["leader", leader]:
            start = words.place(before.leaders[leader].space or "")
            yield f"**{words.leader(leader)}** leads, from {start}: {words.ratings(leader)}."
        case ["incite"] if march:
            yield (
                f"Stir up {words.place(march.objective)} for {talents(INCITEMENT_COST)}:"
                f" {chance_of(INCITEMENT)}. If it fails the operation is over, though the leader"
                " stays ready."
            )
        case ["pass"]:
            idle = combined(force.available for force in before.forces if force.power == power)
            unused = f" That leaves {strength(idle)} unused." if idle else ""
            yield f"**Pass.** {words.subject(power)} makes no more operations this turn.{unused}"
        case ["divide", _]:
            yield from _homecoming(before, after, power)
        case ["intercept", _, *_] if action.args[1:]:
            threat = next(t for t in before.threats if action_for(before.war, t) == action)
            odds = fights.odds_against(before, threat)
            yield f"**Intercept.** {fights.interception_lines(words, [odds])[0]}."
        case ["decline"]:
            yield f"Let him through at {words.places({t.space: None for t in before.threats})}."
        case [verb, *_] if verb != "take":
            yield f"{plain(label(before, action))}."


def _mustered(before: WarView, after: WarView) -> str:
    words, march = Words(before.scenario), after.war.expedition
    troops = march.troops.minus(before.war.expedition.troops)
    return (
        f"At {words.place(march.space)}: {words.troops(march.power, troops)}."
        f" Cost **{talents(before.cost(march.power, troops))}**,"
        f" leaving {number(after.powers[march.power].treasury)}."
    )


def _leg(words: Words, leg: Leg) -> Iterator[str]:
    routes, title = leg.routes, "Route" if leg.final else "To gather"
    if leg.start == leg.goal or not routes:
        return
    lot = f" (one of {len(routes)} equally short ways, by lot)" if routes[1:] else ""
    yield f"{title}{lot}: {words.route(routes[0])}"
    yield from _dangers(words, leg)


def _leg_in_brief(words: Words, leg: Leg) -> str:
    risk = max((odds.stopped for odds in leg.threats), default=None)
    worst = f" ⚠️ The worst interception stops him {percent(risk)} of the time." if risk else ""
    return f"On to {words.place(leg.goal)}.{worst}" if leg.routes and leg.start != leg.goal else ""


def _dangers(words: Words, leg: Leg) -> Iterator[str]:
    dangers = fights.interception_lines(words, sorted(leg.threats, key=lambda odds: -odds.stopped))
    if dangers or leg.final:
        yield "⚠️ The enemy may intercept:" if dangers else "-# Nobody can intercept on the way."
    yield bullets(dangers[:_THREATS_SHOWN])
    yield and_more(len(dangers) - _THREATS_SHOWN, "lesser threat")


def _arrival(words: Words, arrival: Arrival | None) -> Iterator[str]:
    if arrival is None:
        yield "A die or a choice comes first, so the rest cannot be foreseen."
        return
    place = words.place(arrival.space)
    if arrival.ending is Ending.NO_ROUTE:
        yield (
            f"⚠️ **No route leads there for this force**, so he would stop at {place}. A lone"
            " leader cannot enter enemy land, troops cross the sea only with a ship each, and"
            " ships keep to the coast."
        )
    if arrival.captures:
        yield f"**{place} is taken on arrival**, and held while a unit stays there."
    yield from (fights.battle_in_full(words, battle) for battle in arrival.battles)
    yield and_more(arrival.more_battles, "more battle")
    if arrival.giving_way:
        yield fights.standoff(arrival.war, arrival.space, arrival.giving_way)
    if arrival.siege:
        yield fights.siege_in_full(arrival.war, arrival.siege)
    elif arrival.turned_away:
        yield f"⚠️ {fights.NO_SIEGE}"
    elif not (arrival.battles or arrival.giving_way):
        yield f"No battle or siege awaits at {place}, as things stand."


def _spoils(before: WarView, after: WarView, power: str) -> Iterator[str]:
    words = Words(after.scenario)
    if after.verdict and after.war.seat(power) in after.verdict.winners:
        yield "🏁 **If he gets through, this wins the war.**"
    if after.north is not before.north:
        yield f"📯 {words.northerners()} would join {words.power(power)}."


def _warnings(before: WarView, after: WarView, power: str) -> Iterator[str]:
    words = Words(after.scenario)
    bare, given_up = left_empty(before.war, after.war, power)
    if bare:
        yield f"⚠️ This leaves {words.places(bare)} with no garrison."
    if given_up:
        yield f"⚠️ With its garrison gone, you give up {words.places(given_up)}."


def _homecoming(before: WarView, after: WarView, power: str) -> Iterator[str]:
    words = Words(after.scenario)
    for space in after.spaces:
        now, was = after.war.troops(space, power), before.war.troops(space, power)
        if now.total > was.total:
            yield (
                f"- {words.troops(power, now.minus(was))} to {words.place(space)},"
                f" making {counted(now.total, 'unit')} there"
            )
