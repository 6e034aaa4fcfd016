"""Banners, and the ways a battle ends (CC-WIN)."""

from typing import NoReturn

from rules.ancients.model.events import BannersWon, Prize
from rules.ancients.model.state import Battle
from rules.core import Verdict
from rules.core.agenda import GameOver

BANNERS = "banners"
SUDDEN_DEATH = "sudden_death"
NO_ARMY = "no_army"
STALEMATE = "stalemate"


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
    count_banners(battle, seat)


def count_banners(battle: Battle, seat: str) -> None:
    if battle.banners[seat] >= battle.army(seat).banners_to_win:
        end_battle(battle, BANNERS, seat)
