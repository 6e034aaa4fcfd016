"""The route, cost and odds of an operation as soon as it has an objective."""

from collections.abc import Iterator, Sequence
from math import prod

from bot.systems.peloponnesian.odds import fights
from bot.systems.peloponnesian.words import Words, escort, price
from bot.systems.words import about, at_least, percent
from bot.table.menus import Choice, Folder, Glimpse, Picker
from bot.table.wording import lines, sentences
from rules.core import Action
from rules.peloponnesian.advice.forecast import Arrival, Forecast, forecast
from rules.peloponnesian.advice.odds import passage
from rules.peloponnesian.model.terms import Ending
from rules.peloponnesian.view import WarView


def first_offered(view: WarView, musters: Sequence[Picker]) -> tuple[Choice, Glimpse] | None:
    """The party that heads the muster of the first leader who could arrive, and how it fares."""
    for party in (muster.entries[0] for muster in musters if muster.entries):
        assert not isinstance(party, Folder)
        actions = [Action.of(text) for text in party.actions]
        ahead = forecast(view, actions)
        trails = [leg.routes[0] for leg in ahead.legs if leg.routes and leg.start != leg.goal]
        if trails and ahead.arrival and ahead.arrival.ending is not Ending.NO_ROUTE:
            named = [action.args[0] for action in actions if action.verb == "leader"]
            leader = named[0] if named else view.war.expedition.leader
            start, end = trails[0][0], ahead.arrival.space
            button = Choice("March with these", party.actions, place=end, origin=start)
            return button, Glimpse(_told(view, leader, ahead, ahead.arrival, trails), trails)
    return None


def _told(
    view: WarView, leader: str, ahead: Forecast, arrival: Arrival, trails: Sequence[Sequence[str]]
) -> str:
    words = Words(view.scenario)
    route = [trails[0][0], *(space for trail in trails for space in trail[1:])]
    lot = ", or as short a way by lot" if any(leg.routes[1:] for leg in ahead.legs) else ""
    through = prod(passage(leg.routes, leg.threats) for leg in ahead.legs)
    return lines(
        f"If {words.leader(leader)} marches {escort(arrival.troops)}: **{price(ahead.cost)}**.",
        sentences(
            f"He gets through {about(through)} of the time." if through < 1 else "",
            *_awaits(words, arrival, view.war.expedition.power),
        ),
        f"-# Route: {words.route(route)}{lot}",
    )


def _awaits(words: Words, arrival: Arrival, power: str) -> Iterator[str]:
    wins = [battle.wins[battle.side_of(power)] for battle in arrival.battles]
    if wins:
        battle = f"the hardest of {len(wins)} battles" if wins[1:] else "the battle"
        yield f"**{percent(min(wins))}** to win {battle}."
    if arrival.giving_way:
        yield fights.standoff(arrival.war, arrival.space, arrival.giving_way)
    if (siege := arrival.siege) and siege.repulse:
        yield f"**A siege is hopeless**: {fights.why_it_holds(words, siege.repulse)}."
    elif siege:
        chance = percent(siege.chance) if siege.exact else at_least(siege.chance)
        yield f"A siege takes it **{chance}** of the time." if chance else "He besieges it."
    elif arrival.turned_away:
        yield "**He cannot besiege it.**"
    elif arrival.captures:
        yield "**It is taken on arrival.**"
    elif not (wins or arrival.giving_way):
        yield "No battle or siege awaits."
