"""Banners, and the ways a battle ends (CC-WIN)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from rules.ancients.model.events import BannersWon, Prize
from rules.ancients.model.state import Battle, Fate
from rules.core import Verdict
from rules.core.agenda import GameOver

BANNERS = "banners"
SUDDEN_DEATH = "sudden_death"
NO_ARMY = "no_army"
STALEMATE = "stalemate"
DEAD_HEAT = "dead_heat"


def end_battle(battle: Battle, condition: str, *winners: str) -> NoReturn:
    """Play stops the moment a side wins, even in the middle of a combat."""
    battle.verdict = Verdict(winners, condition)
    battle.stack.clear()
    battle.combat = None
    raise GameOver


def award(battle: Battle, seat: str, banners: int, prize: Prize) -> None:
    if not banners:
        return
    battle.banners[seat] += banners
    battle.last_banner_turn = battle.turn
    battle.tell(BannersWon(seat, banners, battle.banners[seat], prize))
    judge(battle)


def judge(battle: Battle) -> None:
    """End the battle if either side has won it."""
    if battle.at_once:
        return
    scenario = battle.scenario
    won = {
        seat: BANNERS
        for seat, army in scenario.armies.items()
        if battle.banners[seat] >= army.banners_to_win
    }
    for name, fate in battle.fates.items():
        if fate is Fate.KILLED and (commander := scenario.commanders[name]).sudden_death:
            won[scenario.enemy_of(commander.seat)] = SUDDEN_DEATH
    for seat, condition in won.items():
        if scenario.enemy_of(seat) in won:
            end_battle(battle, DEAD_HEAT)
        end_battle(battle, condition, seat)


@contextmanager
def at_once(battle: Battle) -> Iterator[None]:
    """Take several losses, and only then see who has won (CC-ELE-6). No die may be thrown."""
    battle.at_once = True
    yield
    battle.at_once = False
    judge(battle)
