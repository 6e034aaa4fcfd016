"""What a side's cards could make of its menaces: those in our hand, or those we have not seen."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import comb
from typing import NamedTuple

from rules.ancients.command.orders import as_played, prospect
from rules.ancients.general.forays import Menace
from rules.ancients.model.cards import CARDS, PLAIN_ORDER, Card, CardRules, Family
from rules.ancients.model.hexes import HEXES, STRIPS, Hex, distance, strip_of
from rules.ancients.model.state import Position

_ANYWHERE = frozenset(HEXES)
_BY_CHANCE = {Card.SPARTACUS: 2, Card.COUNTER_ATTACK: 2, Card.RALLY: 1}
"""The useful orders to expect of a card that hangs on dice, or on a card not yet played."""
_SECOND_BEST = 0.3
_STALE = 1
"""A hand is worse than a fresh deal, since its best cards get played: as if so many smaller."""

_PER_PIECE = 0.06
_MOST_PIECES = 5
_FRONT = 3
_WORTH_WAITING_FOR = {
    Card.CLASH_OF_SHIELDS: 0.5,
    Card.FIRST_STRIKE: 0.35,
    Card.RALLY: 0.25,
    Card.DOUBLE_TIME: 0.12,
    Card.MOUNTED_CHARGE: 0.2,
    Card.SPARTACUS: 0.1,
    Card.COUNTER_ATTACK: 0.08,
}


class Writ(NamedTuple):
    """Roughly whom a card can order, and to do what."""

    quotas: tuple[tuple[frozenset[Hex], int], ...]
    """So many of the units in some hexes."""
    by_section: bool = False
    """If not, it follows its units when they move."""
    rules: CardRules = PLAIN_ORDER

    def gain(self, menaces: Sequence[Menace], origins: Mapping[Hex, Hex]) -> float:
        """The most that it could gain. The menaces are in order, the greatest first."""
        rules, total = self.rules, 0.0
        for hexes, orders in self.quotas:
            for plain, per_die, at, shot, engaged, far in menaces:
                if (at if self.by_section else origins.get(at, at)) not in hexes:
                    continue
                if rules is PLAIN_ORDER:
                    gain = plain
                elif shot:
                    gain = (plain + per_die * rules.fire_bonus) * rules.shots
                elif rules.attacks and (engaged or rules.most_move != 0):
                    gain = plain + per_die * rules.attack_bonus
                else:
                    continue
                if gain > 0 and (not far or rules is _DOUBLE_TIME):
                    total += gain
                    if not (orders := orders - 1):
                        break
        return total


_DOUBLE_TIME = CARDS[Card.DOUBLE_TIME]


def writ(position: Position, seat: str, card: Card) -> Writ:
    rules = CARDS[card]
    if card in _BY_CHANCE:
        return Writ(((_ANYWHERE, _BY_CHANCE[card]),), True, rules)
    if card is Card.CLASH_OF_SHIELDS:
        return Writ(((_ANYWHERE, len(HEXES)),), True, rules)
    if rules.family is Family.SECTION:
        strips = [strip_of(section, position.army(seat).home) for section in rules.sections]
        thirds = (frozenset(at for at in HEXES if strip in STRIPS[at]) for strip in strips)
        return Writ(tuple((hexes, rules.pieces) for hexes in thirds), True)
    could = prospect(position, seat, card)
    quota = frozenset(piece.at for piece in could.pieces), could.most
    special = rules.family is Family.TACTIC and not could.fallback
    return Writ((quota,) if could.most else (), False, rules if special else PLAIN_ORDER)


class Held:
    """The cards in our own hand."""

    def __init__(self, position: Position, seat: str, cards: Collection[Card]) -> None:
        self._cards = list(cards)
        self._writs = [writ(position, seat, card) for card in cards]
        self.hurries = Card.DOUBLE_TIME in cards

    def gains(self, menaces: Sequence[Menace], origins: Mapping[Hex, Hex]) -> list[float]:
        return [each.gain(menaces, origins) for each in self._writs]

    def best(self, gains: list[float], spent: Card | None = None) -> float:
        """What the hand can do, without one card. A second good card is of some use too."""
        left = [*gains, 0.0, 0.0]
        if spent:
            del left[self._cards.index(spent)]
        left.sort()
        return (left[-1] + _SECOND_BEST * left[-2]) / (1 + _SECOND_BEST)


class Unseen:
    """The enemy's hand, which may be any of the cards that we have not seen."""

    def __init__(self, position: Position, seat: str, cards: Counter[Card], held: int) -> None:
        self._writs = [(writ(position, seat, card), copies) for card, copies in cards.items()]
        self.hurries = Card.DOUBLE_TIME in cards
        total, held = cards.total(), max(held - _STALE, min(held, 1))
        self._lacks = [comb(total - n, held) / comb(total, held) for n in range(total + 1)]
        """The chance that he holds none of so many cards."""

    def best(self, menaces: Sequence[Menace], origins: Mapping[Hex, Hex]) -> float:
        """What to expect of the best card that he holds."""
        if not menaces:
            return 0.0
        gains = [(each.gain(menaces, origins), copies) for each, copies in self._writs]
        expected, better = 0.0, 0
        for gain, copies in sorted(gains, reverse=True):
            expected += gain * (self._lacks[better] - self._lacks[better + copies])
            better += copies
        return expected


def worth_keeping(position: Position, seat: str, card: Card) -> float:
    """What a card may do beyond the next turn, by the units near the enemy that it can order."""
    if as_played(position, seat, card).fallback and CARDS[card].family is not Family.LEADERSHIP:
        return 0.0
    enemies = [at for at, unit in position.units.items() if unit.seat != seat]

    def use(at: Hex) -> float:
        unit = position.units[at]
        troop = position.troop(unit)
        gap = min((distance(at, enemy) for enemy in enemies), default=0) - troop.move
        return troop.attack_dice / 4 * min(1, unit.blocks / 3) * _FRONT / max(gap + 1, _FRONT)

    uses: list[float] = []
    for hexes, orders in writ(position, seat, card).quotas:
        ours = (at for at, unit in position.units.items() if unit.seat == seat and at in hexes)
        uses += sorted(map(use, ours), reverse=True)[:orders]
    rules = CARDS[card]
    share = 1 if rules.attacks else 1 / 2
    return _WORTH_WAITING_FOR.get(card, 0) + _PER_PIECE * share * sum(sorted(uses)[-_MOST_PIECES:])
