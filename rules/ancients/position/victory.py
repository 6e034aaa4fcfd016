"""Banners, and the ways a battle ends (CC-WIN)."""

from typing import NoReturn

from rules.ancients.model.events import BannersWon, Prize
from rules.ancients.model.scene import Scene
from rules.core import GameEnded, Verdict

BANNERS = "banners"
SUDDEN_DEATH = "sudden_death"
NO_ARMY = "no_army"
STALEMATE = "stalemate"


class BattleOver(Exception):
    """Play stops the moment a side wins, even in the middle of a combat."""


def end_battle(scene: Scene, condition: str, *winners: str) -> NoReturn:
    battle = scene.battle
    battle.verdict = Verdict(winners, condition)
    battle.stack.clear()
    battle.combat = None
    scene.tell(GameEnded(battle.verdict))
    raise BattleOver


def award(scene: Scene, seat: str, banners: int, prize: Prize) -> None:
    if not banners:
        return
    battle = scene.battle
    battle.banners[seat] += banners
    battle.last_banner_turn = battle.turn
    scene.tell(BannersWon(seat, banners, battle.banners[seat], prize))
    count_banners(scene, seat)


def count_banners(scene: Scene, seat: str) -> None:
    if scene.battle.banners[seat] >= scene.battle.army(seat).banners_to_win:
        end_battle(scene, BANNERS, seat)
