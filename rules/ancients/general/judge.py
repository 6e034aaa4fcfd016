"""How good a whole position is: this turn's battles, the reply to them, and the turn after."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rules.ancients.combat.momentum import bonus_attacks
from rules.ancients.general.bouts import Bouts
from rules.ancients.general.forays import Foray, Menace, menaces
from rules.ancients.general.ground import Ground
from rules.ancients.general.hands import Held, Unseen
from rules.ancients.general.masks import BESIDE, BIT
from rules.ancients.general.prices import Prices
from rules.ancients.general.survey import Plights, Survey
from rules.ancients.model.cards import Card
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Leader, Position, Stage, Unit
from rules.ancients.model.troops import Trait
from rules.ancients.position.losses import would_loot
from rules.ancients.position.movement import shifted
from rules.ancients.strategist.outlook import Outlook
from rules.ancients.strategist.routes import NO_ROUTE, camps
from rules.ancients.view import BattleView

_REPLY = 0.8
_SEQUEL = 0.4
"""How much the next turn counts, and the one after it."""

_PER_STEP = 0.04
_PER_FRIEND = 0.025
_BESIDE_LEADER = 0.04
_CAMP_LURE = 0.3
_LURE_STEPS = 7
_SAFE_STEPS = 5
_ALONE = 0.25
_FRAIL_GUARD = 0.05


class Appraisal(NamedTuple):
    """A position's worth to us, which still hangs on which of our cards is spent."""

    settled: float
    weight: float
    gains: list[float]
    """What each card in our hand would gain in our next turn, which counts for `weight`."""


class Judge(Outlook):
    """It stands in for the strategist's outlook, but sees every piece in each answer."""

    stakes: Prices

    def __init__(self, view: BattleView, seat: str) -> None:
        super().__init__(view, seat)
        self.stakes = Prices(view, seat)
        enemy = self.stakes.enemy
        self._terrain, self._bouts = Ground(view, self.stakes), Bouts(view)
        self._held = Held(view, seat, view.hand)
        self._unseen = Unseen(view, enemy, view.unseen, view.hand_sizes[enemy])
        self._camps = {side: camps(view, side) for side in (seat, enemy)}
        self.standing = cache(self._standing)
        self._origin = self._array(self.survey(view))

    def survey(self, board: Position) -> Survey:
        return Survey(board, self._terrain, self._bouts)

    def worth(self, appraisal: Appraisal, spent: Card | None = None) -> float:
        return appraisal.settled + appraisal.weight * self._held.best(appraisal.gains, spent)

    def foray(self, board: Position) -> Foray:
        return Foray(self.survey(board))

    def weigh(self, foray: Foray) -> float:
        return self.worth(self.appraise(foray))

    def appraise(self, foray: Foray) -> Appraisal:
        """The position as the battles fought so far would leave it."""
        survey, plights, board = foray.survey, foray.plights.copy(), foray.survey.board
        goes_on = 1.0
        for at, plight in plights.items():
            if plight.loss:
                goes_on *= 1 - plight.stance.decisive * plight.destroyed
                plights[at] = plight.later()
        ours = board.active == self.seat
        sign, daring = 1 if ours else -1, self.stakes.daring
        origins = {at: order.start for at, order in board.orders.items()}
        theirs = self._menaces(survey, self.stakes.enemy, plights, self._unseen.hurries)
        threat = self._unseen.best(theirs, {}) * (_REPLY if ours else _SEQUEL) / daring
        own = self._menaces(survey, self.seat, plights, self._held.hurries)
        settled = sign * foray.gain + self._array(survey) - self._origin - goes_on * threat
        weight = goes_on * (_SEQUEL if ours else _REPLY)
        return Appraisal(settled, weight, self._held.gains(own, origins))

    def post(self, position: Position, at: Hex) -> float:
        """The worth of the whole position. A hex just given up may be pressed through."""
        worth, combat = self.weigh(self.foray(position).fought()), position.combat
        if combat and position.awaits(Stage.AFTERMATH) and not position.holder(combat.target):
            source, gap, enemy = combat.attacker, combat.target, self.stakes.enemy
            if (
                position.active == enemy
                and source in position.units
                and position.holder(source) == enemy
            ):
                advanced = shifted(position, source, gap)
                loot = self.stakes.camp() * would_loot(position, enemy, gap)
                return min(worth, min(self.with_bonus(advanced, gap, not combat.bonus)) - loot)
        return worth

    def with_bonus(self, board: Position, at: Hex, allowed: bool) -> Iterator[float]:
        """The worth of a position in which a unit has advanced, and of each bonus attack there."""
        yield self.weigh(self.foray(board).fought())
        for target in bonus_attacks(board, at) if allowed else ():
            yield self.weigh(self.foray(board).begin_with(at, target).fought())

    def leader_post(self, position: Position, start: Hex, at: Hex) -> float:
        board = position.copy_as(Position)
        leader = board.leaders.pop(start)
        without = self.post(board, at)
        board.leaders[at] = leader
        return self.post(board, at) - without

    def lead(self, position: Position) -> float:
        """What the enemy's wounds are worth, less our own. Many will never cost a banner."""
        lead = 0.0
        for unit in position.units.values():
            whole = unit._replace(blocks=max(unit.blocks, position.troop(unit).blocks))
            wounds = self.stakes.blocks(whole, whole.blocks - unit.blocks)
            lead += -wounds if unit.seat == self.seat else wounds
        return lead / 2

    def _menaces(
        self, survey: Survey, seat: str, plights: Plights, hurries: bool
    ) -> Sequence[Menace]:
        found = menaces(survey, seat, plights, hurries)
        for camp in self._camps[seat]:
            prize = self.stakes.camp()
            for at in survey.looters(seat, camp):
                found.append(Menace(prize * plights[at].here, 0, at))
                prize /= 3  # It can be looted only once.
        return sorted(found, reverse=True)

    def _array(self, survey: Survey) -> float:
        """The worth of where our pieces stand, beyond the two turns that are worked out."""
        board, seat, worth = survey.board, self.seat, 0.0
        friends, inspired, leaders = survey.held[seat], survey.inspired[seat], board.leaders
        for at, unit in board.units.items():
            if unit.seat == seat:
                beside = (friends & BESIDE[at]).bit_count()
                worth += self.standing(at, unit, leaders.get(at), beside, inspired & BIT[at] > 0)
        for at, leader in leaders.items():
            if leader.seat == seat and at not in board.units:
                worth -= _ALONE + self._exposure(leader, at) + _PER_STEP * self._nearest_enemy(at)
        return worth

    def _standing(
        self, at: Hex, unit: Unit, leader: Leader | None, friends: int, inspired: bool
    ) -> float:
        troop, daring = self._position.troop(unit), self.stakes.daring
        worth = self._ground.get(at, 0.0)
        if Trait.UNTAMED not in troop.traits:
            led = _BESIDE_LEADER * inspired * troop.attack_dice / 4
            worth += (_PER_FRIEND * min(friends, 2) + led) / daring
        # A battered unit has more to lose than to gain by pressing on.
        vigour = 1 if unit.blocks >= troop.blocks else (unit.blocks - 1.75) / 2.25
        vigour = min(1, vigour + (daring - 1) / 2)
        if vigour > 0:
            steps = max(self._marches(unit.code).get(at, NO_ROUTE), troop.range + 1)
            worth -= _PER_STEP * daring * vigour * steps
        else:
            worth += 3 * _PER_STEP * vigour * max(0, _SAFE_STEPS - self._nearest_enemy(at))
        to_camp = self._raids(unit.code).get(at, NO_ROUTE)
        worth += _CAMP_LURE * max(0, 1 - to_camp / _LURE_STEPS) * self.stakes.camp()
        if leader:
            worth -= self._exposure(leader, at) + _FRAIL_GUARD / unit.blocks
        return worth
