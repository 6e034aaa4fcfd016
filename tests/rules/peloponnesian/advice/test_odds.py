"""The odds agree with putting every face through the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.core import Action, DiceNeeded, Modifier, ScriptedDice
from rules.peloponnesian.advice.forecast import forecast, outlook
from rules.peloponnesian.advice.odds import interception_odds, revolt_odds
from rules.peloponnesian.combat.strength import expedition_stack
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.state import Losses, Stage, Task
from rules.peloponnesian.model.terms import Ending, Segment
from rules.peloponnesian.revolts.rebellion import spread_candidates
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_2P, THEBES_3P, Theatre


def futures(t, action=None, faces=(), chance=Fraction(1), most_dice=9):
    """Every way that the next step can go: its chance, the position after it and its events."""
    war = t.game.copy(t.war)
    try:
        yield chance, war, t.game.advance(war, action, ScriptedDice(faces))
    except DiceNeeded as needed:
        throws = list(product(range(1, needed.throw.sides + 1), repeat=needed.throw.count))
        for more in throws if len(faces) < most_dice else ():
            yield from futures(t, action, faces + more, chance / len(throws), most_dice)


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("scenario", "site", "stacks"),
    [
        (
            CORINTH,
            "delphi",
            [("sparta", "2H 2aH 1aC", "lysander"), ("alliance", "5aH 2aC", "cylon")],
        ),
        (CORINTH, "delphi", [("sparta", "3aH"), ("alliance", "3aH")]),
        (CORINTH, "eupalium", [("sparta", "3N 1aH", "lysander"), ("alliance", "2N 2aH")]),
        (CORINTH, "sparta", [("sparta", "3G"), ("alliance", "7aH 1aC", "iphicrates")]),
        (THEBES_2P, "amphissa", [("sparta", "2H"), ("athens", "3H 2C"), ("thebes", "6H")]),
    ],
    ids=["land", "even", "landing", "home ground", "partners"],
)
def test_battle(scenario, site, stacks):
    t = Theatre(scenario).at(Segment.BATTLES)
    for stack in stacks:
        t.place(site, *stack)
    [odds] = outlook(t.war).battles
    winners, lost, landing = Counter(), Counter(), 0
    for chance, _, events in futures(t):
        battles = of(e.BattleFought, events)
        winners[battles[-1].winner] += chance
        landing += chance * battles[0].landing
        for loss in of(e.TroopsLost, events):
            lost[odds.side_of(loss.power)] += chance * loss.troops.total
        assert odds.rallies or odds.modifiers == tuple(side.modifiers for side in battles[0].sides)
    assert (odds.wins, odds.draw) == ((winners[0], winners[1]), winners[None])
    assert (odds.landing, odds.losses) == (landing, (lost[0], lost[1]))


@pytest.mark.parametrize(
    ("leader", "garrison"), [("teleutias", "none"), ("lysander", "1aH"), ("lysander", "1aN")]
)
def test_siege(leader, garrison):
    t = Theatre(CORINTH).place("corinth", "alliance", garrison)
    [odds] = outlook(t.place("corinth", "sparta", "6H", leader).war).sieges
    t.play(Segment.INVESTMENT, times=2)
    assert odds.chance == sum(chance for chance, war, _ in futures(t) if war.captors)


@pytest.mark.parametrize(
    ("mover", "base", "watcher"),
    [("none", "cleonae", "1aC"), ("1aH", "cleonae", "1aC"), ("2aH 1aC", "cenchreae", "4aH 1aC")],
    ids=["a leader alone", "a skirmish", "a certain battle"],
)
def test_interception(mover, base, watcher):
    t = (
        Theatre(CORINTH)
        .place("sicyon", "alliance", mover, "iphicrates")
        .place(base, "sparta", watcher)
    )
    t.place("athens", "alliance", "1H", "cylon").war.set_rebels("sicyon", "alliance")
    t.turn_of("alliance").do("objective corinth; leader iphicrates")
    t.do("march" if mover == "none" else "take all; march")
    [threat] = t.view.threats
    odds = interception_odds(t.war, expedition_stack(t.war.expedition), threat)
    found = Counter()
    for chance, war, events in futures(t, Action.of("intercept all")):
        found["caught"] += chance * of(e.InterceptionTried, events)[0].succeeded
        found["battle"] += chance * bool(of(e.BattleFought, events))
        found["stopped"] += chance * (of(e.OperationEnded, events)[0].ending is not Ending.ARRIVED)
        found["routed"] += chance * (not war.troops(base, "sparta"))
    assert {name: getattr(odds, name) for name in found} == dict(found)


def test_revolt():
    """A re-roll stays on its list, so each list's odds are those of its first rolls that stand."""
    t = Theatre(THEBES_3P).place("tegea", "sparta", "1H").place("leucas", "sparta", "1H")
    t.war.losses["sparta"], t.war.agenda = (
        Losses((), 1, 0),
        [Task(Stage.CLOSE_SEGMENT), Task(Stage.SETTLE)],
    )
    lists = {"Even": Counter(), "Odd": Counter()}
    for chance, _, events in futures(t, most_dice=3):
        [rolled] = of(e.RevoltRolled, events)
        lists[rolled.list_name][rolled.space] += chance
    found = {s: chance / rows.total() / 2 for rows in lists.values() for s, chance in rows.items()}
    assert revolt_odds(t.war, "sparta") == found


def test_spread():
    t = Theatre(THEBES_3P).place("amphilochia", "thebes", "1C").at(Segment.SPREAD)
    t.war.set_rebels("ambracia", "thebes")
    for space, _, _, check in spread_candidates(t.war):
        assert check.modifiers == (Modifier("enemy nearby", 2),) * (space == "idomene")
        assert check.chance == sum(chance for chance, war, _ in futures(t) if space in war.rebels)


def test_a_forecast_gives_the_cost_the_routes_the_threats_and_what_awaits():
    view = Theatre(CORINTH, opening=True).step().view
    ahead = forecast(view, map(Action.of, ["objective megara", "leader ismenias", "take all"]))
    [leg] = ahead.legs
    assert ahead.cost == 800
    assert {route[1] for route in leg.routes} == {"plataea", "tanagra"}
    assert {odds.threat.base for odds in leg.threats} == {"megara", "epidaurus"}
    assert (ahead.arrival.siege, ahead.arrival.turned_away) == (None, True)
    assert {side[0].space for battle in ahead.arrival.battles for side in battle.sides} == {
        "megara",
        "epidaurus",
    }


def test_a_forecast_sees_a_siege_and_a_capture_that_would_bring_dice():
    t = Theatre(THEBES_3P, opening=True).turn_of("thebes")

    def arrival(objective):
        plan = [f"objective {objective}", "leader epaminondas", "take all", "march"]
        return forecast(t.view, map(Action.of, plan)).arrival

    assert arrival("sicyon").siege.chance == Fraction(5, 6)
    assert arrival("oropus").captures
