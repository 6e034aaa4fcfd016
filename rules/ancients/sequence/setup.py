"""States from less than a state: the opening position, and a guess at what a view hides."""

from random import Random

from rules.ancients.model.cards import DECK
from rules.ancients.model.scenario import Scenario
from rules.ancients.model.state import Battle, Leader, Stage, Task, Unit
from rules.ancients.view import BattleView


def opening(scenario: Scenario) -> Battle:
    armies = scenario.armies
    first = next(iter(armies))
    units = {
        at: Unit(seat, code, army.troops[code].blocks)
        for seat, army in armies.items()
        for at, code in army.units.items()
    }
    leaders = {
        each.start: Leader(each.seat, each.name, tied=each.tied_until_blocks is not None)
        for each in scenario.commanders.values()
    }
    return Battle(
        scenario=scenario,
        outflanking=scenario.outflanking,
        tiles=dict(scenario.tiles),
        units=units,
        leaders=leaders,
        banners=dict.fromkeys(armies, 0),
        command={seat: army.cards for seat, army in armies.items()},
        reserves={seat: army.reserves for seat, army in armies.items()},
        lost=dict.fromkeys(armies, ()),
        fates={},
        discards=[],
        turn=1,
        active=first,
        last_banner_turn=0,
        play=None,
        last_play=None,
        orders={},
        leader_orders=[],
        combat=None,
        stack=[Task(Stage.BEGIN_TURN, first), Task(Stage.DEAL, first)],
        verdict=None,
        looted=(),
        hands=dict.fromkeys(armies, ()),
        deck=sorted(DECK),
    )


def imagine(view: BattleView, random: Random) -> Battle:
    """Deal the cards that the viewer cannot see to the other hands and the deck, at random."""
    unseen = list(view.unseen.elements())
    random.shuffle(unseen)
    hands = {
        seat: view.hand if seat == view.seat else tuple(unseen.pop() for _ in range(size))
        for seat, size in view.hand_sizes.items()
    }
    return view.copy_as(Battle, hands, sorted(unseen))
