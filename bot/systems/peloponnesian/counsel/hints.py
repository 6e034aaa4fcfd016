"""A good move in the wars: what it is, what it is for, and its chances."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from math import prod

from bot.systems.peloponnesian.goals import wanted
from bot.systems.peloponnesian.menus.labels import label
from bot.systems.peloponnesian.odds import fights
from bot.systems.peloponnesian.words import Words, escort, strength, talents
from bot.systems.rehearsal import Rehearsal
from bot.systems.words import about, percent
from bot.table.advice import Advice
from bot.table.wording import counted, dotted, plain, sentences
from rules.core import Action
from rules.core.names import capital, listing
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.advice import unrest
from rules.peloponnesian.advice.aims import decisive, stakes
from rules.peloponnesian.advice.forecast import Arrival, forecast
from rules.peloponnesian.advice.odds import passage
from rules.peloponnesian.advice.remedies import TOO_LIKELY, Lookout, as_drafted
from rules.peloponnesian.combat.siege import PLUNDER, garrison
from rules.peloponnesian.model.actions import DECLINE, INCITE, INTERCEPT_ALL, MARCH, PASS
from rules.peloponnesian.model.state import Operation
from rules.peloponnesian.operations.costs import INCITEMENT_COST
from rules.peloponnesian.operations.gathering import INCITEMENT
from rules.peloponnesian.operations.interception import action_for

NO_DICE = "no dice are rolled"
_MOST_NAMED = 3
_OPERATING = {"leader", "take", "gather", "march", "incite"}
_REASONS = {
    "proceed": "You keep the reinforcement, and its price in victory points, for later.",
    "leave": "Only as many can sail on as the ships will carry.",
    "station": "He will lead his next operation from there.",
    "disband": "These troops are the least missed.",
}
_GOING_HOME = "Troops defend the place that they go home to, and march from there next turn."


def advise(view: WarView, actions: Sequence[Action]) -> Advice:
    if actions[0].verb != "summon":
        return _deed(view, actions)
    words, entry = Words(view.scenario), view.scenario.reinforcements[actions[0].args[0]]
    summons = (
        f"Summon {words.leader(actions[0].args[0])} ({strength(entry.troops)} at"
        f" {words.place(entry.space)}, for {entry.vp_cost} VP)."
    )
    if not actions[1:]:
        return Advice(summons, "It strengthens you before the fighting.", NO_DICE)
    summoned = Rehearsal(PeloponnesianWar(view.scenario), view, drafted=actions[:1])
    then = advise(summoned.view, actions[1:])
    return then._replace(move=sentences(summons, then.move))


def _deed(view: WarView, actions: Sequence[Action]) -> Advice:
    muster = takewhile(lambda action: action not in (MARCH, INCITE), actions)
    mustered = Rehearsal(PeloponnesianWar(view.scenario), view, drafted=muster).view
    march = mustered.operation
    if march and march.leader and any(action.verb in _OPERATING for action in actions):
        if INCITE in actions:
            return _incitement(mustered, march)
        return _operation(view, actions, march)
    if PASS in actions:
        return _pass(view, actions)
    if actions[0].verb in ("intercept", "decline"):
        return _interception(view, actions)
    move = "; ".join(_labels(view, actions))
    return Advice(f"{move}.", _REASONS.get(actions[0].verb, _GOING_HOME), NO_DICE)


def _labels(view: WarView, actions: Sequence[Action]) -> Iterator[str]:
    plan = Rehearsal(PeloponnesianWar(view.scenario), view)
    for action in actions[:_MOST_NAMED]:
        yield plain(label(plan.view, action))
        plan.take(action)
    if actions[_MOST_NAMED:]:
        yield f"and {len(actions[_MOST_NAMED:])} more"


def _operation(view: WarView, actions: Sequence[Action], march: Operation) -> Advice:
    words, ahead = Words(view.scenario), forecast(view, actions)
    arrival = ahead.arrival
    if arrival:  # With no route to his objective, he stays where he is.
        march = replace(march, objective=arrival.space)
    leader, place = words.leader(march.leader), words.place(march.objective)
    stays = march.space == march.objective and not march.troops
    move = (
        f"Keep {leader} at **{place}**"
        if stays
        else f"Send {leader} to **{place}** {escort(march.troops)}"
    )
    cost = f", for {talents(ahead.cost)}" if ahead.cost else ""
    arrives = prod(passage(leg.routes, leg.threats) for leg in ahead.legs)
    way = f"{about(arrives)} to get through" if arrives < 1 else "nobody can stop the march"
    chances = dotted("" if stays else way, *_fights(words, march.power, arrival))
    return Advice(f"{move}{cost}.", _purpose(view, march, arrival), chances)


def _fights(words: Words, power: str, arrival: Arrival | None) -> Iterator[str]:
    if arrival is None:
        return
    for battle in arrival.battles[:2]:
        ours = battle.side_of(power)
        base = battle.sides[1 - ours][0].space
        yield f"{percent(battle.wins[ours])} to beat the force at {words.place(base)}"
    if siege := arrival.siege:
        least = "" if siege.exact else "at least "
        yield f"{least}{percent(siege.chance)} to take it by siege"
    elif arrival.giving_way:
        goes = "your force" if power in arrival.giving_way else "the enemy"
        yield f"ships and land troops cannot fight, so {goes} would go home"
    elif not arrival.battles:
        yield "it is taken on arrival" if arrival.captures else "no fight awaits there yet"


def _purpose(view: WarView, march: Operation, arrival: Arrival | None) -> str:
    """The weightiest thing that it could do."""
    words, war, power, space = Words(view.scenario), view.war, march.power, march.objective
    seat, place, battles = war.seat(power), words.place(space), arrival.battles if arrival else ()
    if war.controller(space) in war.friends(power) and space not in wanted(view, seat):
        return _defence(view, march, arrival)
    if not (arrival is None or arrival.captures or arrival.siege or battles):
        return f"It puts your troops at {place}, though it cannot take it as things stand."
    if arrival is None or not arrival.turned_away:
        if space in decisive(war, seat):
            return f"To take {place} would win the war."
        if needed := wanted(view, seat).get(space):
            more = counted(needed, "more such place")
            return f"{place} counts towards your victory, for which you need {more}."
        taken = unrest.taken(war, space, power)
        if roll := unrest.roll_due(taken):
            return f"Its fall sets off a roll for {words.safe(roll.table.title)}."
        if stakes(war, seat)[space]:
            return f"To hold {place} stands in the way of your enemy's victory."
    if battles:
        foes = words.powers(s.power for s in battles[0].sides[1 - battles[0].side_of(power)])
        return f"A battle won costs {foes} troops, and raises your will to fight (Bellicosity)."
    holder = war.controller(space)
    wears = f", and wears down {words.whose(holder)} will to fight" if holder else ""
    if arrival and arrival.siege:
        return f"A fortress taken brings {talents(PLUNDER)} of plunder{wears}."
    return f"It adds {place} to your revenue without a fight{wears}."


def _defence(view: WarView, march: Operation, arrival: Arrival | None) -> str:
    words, war, power, space = Words(view.scenario), view.war, march.power, march.objective
    place = words.place(space)
    if enemy := garrison(war, space, power):
        deed = "It relieves" if march.troops else "He leads the defence of"
        return f"{deed} {place}, where the enemy stands with {strength(enemy)}."
    if arrival and arrival.battles:
        battle = arrival.battles[0]
        base = battle.sides[1 - battle.side_of(power)][0].space
        return f"From there it brings the enemy at {words.place(base)} to battle."
    if space in view.scenario.homes:
        return f"It guards {place}, a home city, and brings you a fresh leader for your next move."
    if stakes(war, war.seat(power))[space]:
        return f"It guards {place}, on which a victory depends."
    return f"It masses troops at {place}, and keeps you from having to pass."


def _incitement(view: WarView, march: Operation) -> Advice:
    words, space = Words(view.scenario), march.objective
    holder = words.power(view.war.controller(space))
    return Advice(
        f"Have {words.leader(march.leader)} stir up **{words.place(space)}**, for"
        f" {talents(INCITEMENT_COST)}.",
        f"A revolt would take it from {holder}, and the attempt risks no troops.",
        f"{percent(INCITEMENT.chance)} that it revolts",
    )


def _pass(view: WarView, actions: Sequence[Action]) -> Advice:
    assert view.decision
    seat = view.decision.seat
    peril = Lookout(view.war, seat).peril(as_drafted(view.war, seat, actions))
    words, treasury = Words(view.scenario), view.powers[view.asked or ""].treasury
    chances = dotted(
        f"{percent(peril.victory)} to win the war this turn" if peril.victory else "",
        f"{percent(peril.defeat)} to lose the war" if peril.defeat else "",
        *(f"{percent(p)} that {words.place(city)} falls" for city, p in peril.falls.items()),
    )
    return Advice(
        "**Pass** for this turn.",
        "Your armies already stand where they could win the war."
        if peril.victory >= TOO_LIKELY
        else f"It keeps your garrisons where they are, and your {talents(treasury)} for later.",
        f"if nobody moves again: {chances or 'no home city falls, and the war goes on'}",
    )


def _interception(view: WarView, actions: Sequence[Action]) -> Advice:
    words, march = Words(view.scenario), view.war.expedition
    every = actions[0] in (INTERCEPT_ALL, DECLINE)
    threats = [t for t in view.threats if every or action_for(view.war, t) in actions]
    best = max((fights.odds_against(view, t) for t in threats), key=lambda odds: odds.stopped)
    if actions[0] == DECLINE:
        stopped, routed = percent(best.stopped), percent(best.routed)
        chances = f"if you tried: {stopped} to stop him, {routed} to be routed"
        return Advice("Let him through.", "Your forces risk no loss, and stay whole.", chances)
    places = listing(dict.fromkeys(words.place(threat.space) for threat in threats), most=4)
    leader, goal = words.leader(march.leader), words.place(march.objective)
    reason = (
        f"it could keep {leader} from {goal}."
        if best.stopped
        else f"it cannot stop {leader}, but a skirmish could cost him a unit."
    )
    return Advice(f"Intercept at **{places}**.", capital(reason), fights.interception_brief(best))
