"""The chances given for the whole Combat Phase are those with which the engine plays it."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from math import sqrt
from random import Random

import pytest

from rules.core import RandomDice
from rules.peloponnesian.advice import outcomes
from rules.peloponnesian.advice.forecast import outlook
from rules.peloponnesian.advice.remedies import Lookout
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.terms import Segment
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import lift
from rules.peloponnesian.position.control import settle_everywhere
from tests.rules.peloponnesian.advice.test_odds import futures
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_2P, Theatre


def rest_of_the_turn(game, war, dice):
    """Everyone passes. Returns the position and the events."""
    war, events = war.copy(), []
    while not war.verdict and war.segment is not Segment.TURN_END:
        events += game.advance(war, game.default_action(war) if game.decision(war) else None, dice)
    return war, events


def agrees(shown, times, runs):
    return abs(times / runs - shown) <= 4 * sqrt(shown * (1 - shown) / runs)


def sieges_agree(game, war, runs):
    dice, fell = RandomDice(Random(1)), Counter()
    for _ in range(runs):
        _, events = rest_of_the_turn(game, war, dice)
        fell.update(x.space for x in events if isinstance(x, e.SiegeResolved) and not x.repulse)
    sieges = outlook(war).sieges
    return all(agrees(odds.chance, fell[odds.space], runs) for odds in sieges if odds.exact)


def test_a_siege_counts_the_battle_before_it():
    t = Theatre(CORINTH).place("sicyon", "alliance", "2aH", "iphicrates")
    t.place("phlius", "sparta", "3aH 1aC")
    ahead = outlook(t.war)
    [siege], [battle] = ahead.sieges, ahead.battles
    assert (siege.check.chance, siege.stands) == (Fraction(5, 6), Fraction(7, 12))
    assert siege.stands == battle.wins[battle.side_of("alliance")]
    t.play(Segment.INVESTMENT)
    falls = 0
    for chance, fought, _ in list(futures(t)):
        t.war = fought
        falls += chance * sum(share for share, war, _ in futures(t) if "sicyon" in war.captors)
    assert siege.chance == falls == Fraction(35, 72)


def melee():
    """Neighbours who may knock each other out, with a landing and a leader drawn at home."""
    t = Theatre(CORINTH).place("gythium", "alliance", "4aH 1aC 2N", "conon")
    t.place("sparta", "sparta", "3G 1aC").place("sparta", "alliance", "6aH", "cylon")
    t.place("cape_taenarum", "sparta", "2N 2aH").place("corone", "alliance", "1aH 2aN", "timolaus")
    return t.place("asine", "sparta", "1N 1H").at(Segment.INVESTMENT)


def test_sieges_in_a_melee():
    t = melee()
    lift(t.war, "sparta", "alliance", t.war.troops("sparta", "alliance"))
    assert [(odds.exact, 0 < odds.stands < 1) for odds in outlook(t.war).sieges] == [
        (True, True)
    ] * 2
    assert sieges_agree(t.game, t.war, 200)


def test_too_great_a_tangle_is_given_as_the_least_that_it_can_be(monkeypatch):
    exact = outlook(melee().war).sieges
    monkeypatch.setattr(outcomes, "MOST_CLASHES", 1)
    for least, odds in zip(outlook(melee().war).sieges, exact, strict=True):
        assert not least.exact
        assert least.chance <= odds.chance


def test_troops_on_their_way_home_are_counted():
    t = Theatre(CORINTH).place("tegea", "alliance", "2aH", "iphicrates")
    assert outlook(t.war).sieges[0].chance == Fraction(5, 6)
    t.war.box["sparta"] = Troops(allied_cavalry=3)
    assert outlook(t.war).sieges[0].chance < Fraction(5, 6)
    assert sieges_agree(t.game, t.at(Segment.REGROUPING).war, 150)


def test_athens_holds_if_the_port_is_won_back_first():
    t = Theatre(THEBES_2P).hold("thebes", "piraeus").place("piraeus", "athens", "1H")
    [odds] = outlook(t.place("athens", "thebes", "3H", "epaminondas").war).sieges
    assert odds.chance == Fraction(5, 12) * Fraction(5, 6)


def scattered(seed):
    """Small armies and fleets of both sides round the Isthmus."""
    t, random = Theatre(CORINTH), Random(seed)
    board = t.war.scenario.board
    spaces = sorted(board.within_reach["cenchreae"] | board.within_reach["corinth"])
    spaces = [s for s in spaces if not t.war.closed(s) and s not in t.war.scenario.homes]
    for power in t.war.order:
        for leader in (*t.war.scenario.leaders_of[power][:3], None):
            space = random.choice(spaces)
            ships = random.choice((0, 0, 1, 2)) * bool(board.by_sea[space])
            t.place(
                space, power, f"{random.randint(1, 4)}aH {random.randint(0, 1)}aC {ships}N", leader
            )
    settle_everywhere(t.war)
    return t.at(Segment.INVESTMENT)


def test_sieges_behind_battles_in_seeded_positions():
    positions = (scattered(seed) for seed in range(100))
    tangled = (
        t for t in positions if any(o.exact and 0 < o.stands < 1 for o in outlook(t.war).sieges)
    )
    assert [sieges_agree(t.game, t.war, 100) for t in islice(tangled, 6)] == [True] * 6


def two_cities():
    t = Theatre(CORINTH).place("thebes", "sparta", "1H", "pausanias")
    t.place("argos", "alliance", "2aH").place("argos", "sparta", "3aH")
    return t.place("sparta", "sparta", "3G").place("sparta", "alliance", "6aH", "iphicrates")


def worn_out():
    t = Theatre(CORINTH).place("tanagra", "sparta", "1H", "lysander")
    t.place("stratus", "sparta", "1H", "teleutias").place("sicyon", "alliance", "1aH", "cylon")
    t.war.tracks["alliance"].bellicosity = 3
    return t


@pytest.mark.parametrize("position", [two_cities, worn_out, melee])
def test_the_chance_of_defeat(position):
    t, runs = position().at(Segment.INVESTMENT), 150
    dice = RandomDice(Random(2))
    ends = [rest_of_the_turn(t.game, t.war, dice)[0].verdict for _ in range(runs)]
    perils = {seat: Lookout(t.war, seat).peril(t.war) for seat in ("sparta", "alliance")}
    assert any(0 < peril.defeat < 1 for peril in perils.values())
    for seat, peril in perils.items():
        lost = sum(bool(end and end.winners) and seat not in end.winners for end in ends)
        assert agrees(peril.defeat, lost, runs)
