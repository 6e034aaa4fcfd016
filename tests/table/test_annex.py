import os
import signal
from contextlib import closing
from functools import partial
from operator import getitem
from random import Random

import psutil
import pytest

from bot.app import LIBRARY
from bot.table.annex import Annex
from bot.table.core.faults import report
from rules.core import Refusal
from rules.core.dice import RandomDice
from rules.core.selfplay import PLAYERS, plan_from


@pytest.fixture(scope="module")
def annex():
    with closing(Annex(niceness=0)) as annex:
        yield annex


def at_the_first_choice(scenario):
    system = LIBRARY.load(LIBRARY.find(scenario))
    game, state, dice = system.game, system.game.start(), RandomDice(Random(1))
    while not (decision := game.decision(state)) or decision.forced:
        game.advance(state, decision and decision.actions[0], dice)
    return system, state


@pytest.mark.parametrize("player", ["strategist", "general"])
@pytest.mark.parametrize("scenario", ["thebes-3p", "300-spartans"])
def test_a_computer_makes_the_same_plan_there(annex, scenario, player):
    system, state = at_the_first_choice(scenario)
    search = partial(plan_from, system.game, system.game.dump(state), PLAYERS[player], Random(1))
    assert annex.do(search) == search()


@pytest.mark.parametrize("scenario", ["corinthian-war", "300-spartans"])
def test_a_map_is_the_same_there(annex, scenario):
    system, state = at_the_first_choice(scenario)
    drawing = partial(system.draw, system.game.view(state, None))
    assert annex.do(drawing) == drawing()


def test_a_scenario_is_unpacked_once(annex):
    system = LIBRARY.load(LIBRARY.find("thebes-2p"))
    assert len({annex.do(partial(id, system.game.scenario)) for _ in range(3)}) == 1


def test_a_refusal_keeps_its_words(annex):
    places = LIBRARY.load(LIBRARY.find("thebes-2p")).places
    with pytest.raises(Refusal, match="Atlantis"):
        annex.do(partial(places.find, "Atlantis"))


def test_an_error_is_logged_with_its_kind_and_without_its_message(annex, caplog):
    hand = "Darken the Sky"
    with pytest.raises(RuntimeError) as raised:
        annex.do(partial(getitem, {}, hand))
    report(raised.value, "drawing")
    assert "KeyError in an annex" in caplog.text
    assert hand not in caplog.text


def test_it_outlasts_a_signal_to_stop_starts_again_if_killed_and_ends_when_closed():
    with closing(Annex(niceness=0)) as annex:
        first = annex.do(os.getpid)
        os.kill(first, signal.SIGTERM)
        assert annex.do(os.getpid) == first
        os.kill(first, signal.SIGKILL)
        assert (second := annex.do(os.getpid)) != first
    assert not psutil.pid_exists(second)
