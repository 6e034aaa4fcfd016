"""A side's battles in one turn, fought out in expectation: the best first, then the best left."""

from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from rules.ancients.general.masks import BIT, BOARD
from rules.ancients.general.survey import Plights, Survey
from rules.ancients.model.hexes import Hex

_WORTH_OPENING = -0.05
"""An attack that loses less than this may still be made, to soften its target for another."""
_UNDERSTUDY = 0.3
"""What is left of a blow that others would forestall, since a card may order it and not them."""
_FIRST = itemgetter(0)


class Foray:
    """The battles of the units now under orders."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.plights, self.gain = survey, survey.plights.copy(), 0.0
        self._waiting = survey.orders()

    def begin_with(self, at: Hex, target: Hex) -> "Foray":
        """Fight one battle, pay or not. For a unit that has battled it is a bonus attack."""
        survey, board, waiting = self.survey, self.survey.board, self._waiting
        if order := next((order for order in waiting if order[0] == at), None):
            waiting.remove(order)
            openings = order[1]
        else:
            card = board.card_for(board.troop(board.units[at]))
            bonus = replace(card, attack_bonus=card.bonus_attack_bonus)
            openings = survey.openings(at, BIT[at], bonus, survey.hemmed(board.active))
        # A second shot is lost once another unit fires (CC-CARD-12).
        self._waiting = [o for o in waiting if o[0] == at or not board.orders[o[0]].battles]
        found = survey.best(at, (each for each in openings if each[0] == target), self.plights)
        assert found
        self.gain, _, self.plights[at], self.plights[target] = found[0]
        return self

    def fought(self, to_the_last: bool = False) -> "Foray":
        """Fight as many of the rest as pay, or all of them."""
        waiting, ahead, gain = self._waiting, self.plights.copy(), self.gain
        while bouts := [
            (found[0].gain, index, found)
            for index, (at, openings) in enumerate(waiting)
            if (found := self.survey.best(at, openings, ahead))
        ]:
            _, index, (bout, (target, _, _)) = max(bouts, key=_FIRST)
            at, _ = waiting.pop(index)
            ahead[at], ahead[target] = bout.attacker, bout.target
            gain += bout.gain
            if gain > self.gain or to_the_last:
                self.gain, self.plights = gain, ahead.copy()
        return self


class Menace(NamedTuple):
    """What one unit would add to its side's next turn, if it were ordered."""

    gain: float
    per_die: float
    at: Hex
    shot: bool = False
    engaged: bool = False
    """It need not move."""
    far: bool = False
    """It needs Double Time."""


def menaces(survey: Survey, seat: str, plights: Plights, hurries: bool) -> list[Menace]:
    """A side's next turn, if it could order everyone. No two attack from one hex."""
    ranked = [
        (alone[0].gain, at, openings, far, alone)
        for at, openings, far in survey.next_turn(seat, hurries)
        if (alone := survey.best(at, openings, plights))
    ]
    ranked.sort(key=_FIRST, reverse=True)
    found, free, plights = [], BOARD, plights.copy()
    for solo, at, openings, far, alone in ranked:
        in_turn = None if far else survey.best(at, openings, plights, free)
        bout, (target, sources, manner) = in_turn or alone
        gain = solo if far else min(solo, _UNDERSTUDY * solo)
        if in_turn:
            gain = max(gain, bout.gain)
            if bout.gain > _WORTH_OPENING:
                plights[at], plights[target] = bout.attacker, bout.target
                sources &= free
                free ^= sources & BIT[at] or sources & -sources
        found.append(Menace(gain, bout.per_die, at, manner[1], sources & BIT[at] > 0, far))
    return found
