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
from rules.peloponnesian.advice.dangers import Peril
from rules.peloponnesian.advice.forecast import Arrival, forecast, left_empty
from rules.peloponnesian.advice.odds import NEVER, passage
from rules.peloponnesian.advice.reach import may_operate
from rules.peloponnesian.advice.remedies import TOO_LIKELY, Lookout, as_drafted
from rules.peloponnesian.combat.siege import PLUNDER, garrison
from rules.peloponnesian.model.actions import DECLINE, INCITE, INTERCEPT_ALL, MARCH, PASS
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.operations.costs import INCITEMENT_COST
from rules.peloponnesian.operations.gathering import INCITEMENT
from rules.peloponnesian.operations.interception import action_for

NO_DICE = "no dice are rolled"
_MOST_NAMED = 3
_OPERATING = {"leader", "take", "gather", "march", "incite"}
_REASONS = {
    "proceed": "You do without the reinforcement for now, and save its price in victory points.",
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
    aim = march.objective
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
    chances = dotted(
        _danger(view, arrival.war) if arrival else "",
        "" if stays else way,
        *_fights(words, march.power, arrival),
        *(_emptied(words, view.war, arrival.war, march.power) if arrival else ()),
    )
    if stays and aim != march.objective:
        reason = f"He takes no troops, which calls off the march on {words.place(aim)} at no cost."
    else:
        reason = _purpose(view, march, arrival)
    return Advice(f"{move}{cost}.", reason, chances)


def _emptied(words: Words, before: War, after: War, power: str) -> Iterator[str]:
    bare, given_up = left_empty(before, after, power)
    if bare:
        yield f"it leaves {words.places(bare)} with no garrison"
    if given_up:
        yield f"it gives up {words.places(given_up)}"


def _danger(view: WarView, after: War, *, standing: bool = True) -> str:
    """What a warning would say of the move. `standing` dangers need no further enemy march."""
    assert view.decision
    words, danger = Words(view.scenario), Lookout(view.war, view.decision.seat).danger(after)
    if danger and danger.blow:
        target = words.place(danger.blow.objective)
        return f"⚠️ if the enemy then marches on {target}, {_losses(words, danger.peril)}"
    return f"⚠️ after it, {_losses(words, danger.peril)}" if danger and standing else ""


def _losses(words: Words, peril: Peril) -> str:
    falls = (f"{percent(p)} that {words.place(city)} falls" for city, p in peril.falls.items())
    defeat = [f"{percent(peril.defeat)} to lose the war"] if peril.defeat else []
    return listing([*defeat, *falls])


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
        yield "it is taken on arrival" if arrival.captures else "no fight there, as things stand"


def _purpose(view: WarView, march: Operation, arrival: Arrival | None) -> str:
    """The weightiest thing that it could do."""
    words, war, power, space = Words(view.scenario), view.war, march.power, march.objective
    seat, place, battles = war.seat(power), words.place(space), arrival.battles if arrival else ()
    if war.controller(space) in war.friends(power) and space not in wanted(view, seat):
        return _defence(view, march, arrival)
    if not (arrival is None or arrival.captures or arrival.siege or battles):
        if arrival.giving_way and power not in arrival.giving_way:
            return f"It sends the enemy's force at {place} home without a fight."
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
            return f"To take {place} sets back your enemy's victory."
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
    enemies = (other for other in war.order if war.hostile(power, other))
    if not march.troops and any(may_operate(war, enemy) for enemy in enemies):
        return "It costs nothing and is not a pass, so you can still answer the enemy's next move."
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
    passed = as_drafted(view.war, view.decision.seat, actions)
    peril = Lookout(view.war, view.decision.seat).peril(passed)
    words, treasury = Words(view.scenario), view.powers[view.asked or ""].treasury
    last = view.turn == view.scenario.turns
    if peril.victory >= TOO_LIKELY:
        reason = "Your armies already stand where they could win the war."
    elif last:
        reason = "It keeps your garrisons where they are, but ends your part in the war."
    else:
        reason = f"It keeps your garrisons where they are, and your {talents(treasury)} for later."
    undecided = 1 - peril.victory - peril.defeat if last else NEVER
    outcome = dotted(
        f"{percent(peril.victory)} to win the war this turn" if peril.victory else "",
        _losses(words, peril),
        f"{percent(undecided)} that time runs out, and everyone loses" if undecided else "",
    )
    quiet = f"if nobody moves again: {outcome or 'no home city falls, and the war goes on'}"
    chances = dotted(_danger(view, passed, standing=False), quiet)
    return Advice("**Pass** for this turn.", reason, chances)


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
