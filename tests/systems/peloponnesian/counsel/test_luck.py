from fractions import Fraction

import pytest

from bot.systems.peloponnesian.counsel import luck
from rules.peloponnesian.model.events import BattleFought, SiegeResolved
from tests.systems.peloponnesian.wars import SCENARIOS, recorded


def gambles_in(scenario, kind):
    for seed in range(4):
        for passage, _ in recorded(scenario, seed).posts:
            for event in passage.events:
                if isinstance(event, kind):
                    yield passage.before, event, list(luck.gambles(passage.before, [event]))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_battle_is_weighed_as_it_was_fought(scenario):
    battles = list(gambles_in(scenario, BattleFought))
    assert battles
    for view, battle, gambles in battles:
        drawn_up = luck.engagement(view.war, battle)
        assert drawn_up.modifiers == tuple(side.modifiers for side in battle.sides)
        faces = (side.roll.total for side in battle.sides)
        assert drawn_up.result(*faces) == (battle.winner, battle.margin)
        first, *_, last = gambles
        assert first.score + last.score == (battle.winner is not None)
        assert Fraction(5, 6) <= first.expected + last.expected <= 1


def test_a_siege_is_expected_to_fall_by_its_leaders_tactics():
    sieges = list(gambles_in("thebes-3p", SiegeResolved))
    assert sieges
    for view, siege, gambles in sieges:
        chance = Fraction(min(3 + view.scenario.leaders[siege.leader].tactics, 6), 6)
        rolled = [(view.war.seat(siege.power), siege.repulse is None, chance)] * bool(siege.roll)
        assert [(g.seat, g.score, g.expected) for g in gambles] == rolled
