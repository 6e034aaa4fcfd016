"""One arrangement of the pieces: who can strike whom, now and in the turns to come."""

from collections.abc import Iterable, Iterator

from rules.ancients.general.bouts import Bout, Bouts, Manner
from rules.ancients.general.ground import Ground
from rules.ancients.general.masks import BESIDE, BIT, BOARD, Mask, hexes_in, mask_of, spread, within
from rules.ancients.general.plights import Plight
from rules.ancients.model.cards import CARDS, PLAIN_ORDER, Card, CardRules
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Position, Stage
from rules.ancients.position.sight import in_sight

Opening = tuple[Hex, Mask, Manner]
"""A target, the hexes from which a unit could strike it, and how."""

Plights = dict[Hex, Plight]

_HEXES_ROUND = 6
_MOVE_FIRE_MOVE = CARDS[Card.MOVE_FIRE_MOVE]


class Survey:
    def __init__(self, board: Position, ground: Ground, bouts: Bouts) -> None:
        self.board, self._ground, self._bouts = board, ground, bouts
        units, leaders = board.units, board.leaders
        first, second = board.scenario.armies
        self._units, led = {first: 0, second: 0}, {first: 0, second: 0}
        for at, unit in units.items():
            self._units[unit.seat] |= BIT[at]
        for at, leader in leaders.items():
            led[leader.seat] |= BIT[at]
        self.held = held = {seat: self._units[seat] | led[seat] for seat in led}
        self.inspired = inspired = {seat: spread(led[seat]) for seat in led}
        self._enemy = {first: second, second: first}
        taken = held[first] | held[second]
        self.empty = BOARD ^ taken
        self.plights: Plights = {}
        bearing, plight = ground.bearing, ground.plight
        for at, unit in units.items():
            friends = held[unit.seat] & BESIDE[at]
            surroundings = (
                at,
                unit,
                leaders.get(at),
                friends & (friends - 1) > 0,
                inspired[unit.seat] & BIT[at],
                taken & bearing(at, unit),
            )
            self.plights[at] = plight(board, at, surroundings)
        for at, leader in leaders.items():
            if at not in units:
                self.plights[at] = plight(board, at, leader)

    def openings(
        self, start: Hex, posts: Mask, card: CardRules = PLAIN_ORDER, hemmed: Mask = 0
    ) -> list[Opening]:
        """The attacks that the unit at `start` could make from some hexes."""
        found, sides = [], self._bouts.sides
        enemies = self.held[self._enemy[self.board.units[start].seat]]
        for target in hexes_in(spread(posts) & enemies):
            outflanked = hemmed & BIT[target] > 0
            for site, sources in sides(target):
                if sources := sources & posts:
                    found.append((target, sources, (site, False, outflanked, card.attack_bonus)))
        return found

    def shots(self, start: Hex, post: Hex, still: bool, more_dice: int = 0) -> list[Opening]:
        board, unit = self.board, self.board.units[start]
        reach, enemy = board.troop(unit).range, self._enemy[unit.seat]
        if not reach or BESIDE[post] & self._units[enemy]:
            return []
        return [
            (target, BIT[post], (self._bouts.site(post, target), True, still, more_dice))
            for target in hexes_in(within(post, reach) & ~BESIDE[post] & self.held[enemy])
            if in_sight(board, post, target)
        ]

    def hemmed(self, seat: str, posts: Mask = 0) -> Mask:
        """The enemy units that a side outflanks, or would if it also held some more hexes."""
        if not self.board.outflanking:
            return 0
        found, zone = 0, spread(self._units[seat])
        for at in hexes_in(self._units[self._enemy[seat]] & (zone | spread(posts))):
            beside = BESIDE[at]
            if not beside & ~(zone | spread(posts & beside)) and beside.bit_count() == _HEXES_ROUND:
                found |= BIT[at]
        return found

    def orders(self) -> list[tuple[Hex, list[Opening]]]:
        """The battles that the units now under orders can still fight."""
        board, found = self.board, []
        if not board.orders or not board.awaits(Stage.BATTLE):
            return []
        hemmed = self.hemmed(board.active)
        for at, order in board.orders.items():
            if order.done:
                continue
            troop = board.troop(board.units[at])
            card = board.card_for(troop)
            openings = self.openings(at, BIT[at], card, hemmed) if card.attacks else []
            if card.shots and troop.range and order.moved <= troop.move_and_battle:
                openings += self.shots(at, at, not order.moved, card.fire_bonus)
            if openings:
                found += [(at, openings)] * max(1, card.shots - order.battles)
        return found

    def elusive(self) -> Mask:
        """The units that are about to shoot, and can then move out of harm's way."""
        board = self.board
        if board.card_rules is not _MOVE_FIRE_MOVE:
            return 0
        return mask_of({at for at, _ in self.orders() if not board.orders[at].halted})

    def best(
        self, at: Hex, openings: Iterable[Opening], plights: Plights, free: Mask = BOARD
    ) -> tuple[Bout, Opening] | None:
        """A unit's best bout from the hexes still `free`."""
        between, attacker = self._bouts.between, plights[at]
        best: tuple[Bout, Opening] | None = None
        for opening in openings:
            target, sources, manner = opening
            if sources & free:
                bout = between(attacker, plights[target], manner)
                if bout and (best is None or bout.gain > best[0].gain):
                    best = bout, opening
        return best

    def threat(self, enemy: Hex, posts: Mask, start: Hex, at: Hex) -> float:
        """What an enemy could gain from some posts, if the unit at `start` stood at `at`."""
        attacker, target, most = self.plights[enemy], self.plights[start], 0.0
        for site, sources in self._bouts.sides(at):
            if sources & posts:
                bout = self._bouts.between(attacker, target, (site, False, False, 0))
                most = max(most, bout.gain if bout else 0)
        return most

    def posts(self, seat: str) -> dict[Hex, Mask]:
        """Where each of a side's units could battle from in its next turn, if it matters."""
        board, gait_of, found = self.board, self._ground.gait, {}
        enemies = self.held[self._enemy[seat]]
        for at in hexes_in(self._units[seat]):
            unit = board.units[at]
            gait = gait_of(unit, board.leaders.get(at))
            if within(at, gait.sway) & enemies:
                found[at] = gait.reach(at, gait.to_battle, self.empty) & gait.battles_in | BIT[at]
        return found

    def next_turn(self, seat: str, hurries: bool) -> Iterator[tuple[Hex, list[Opening], bool]]:
        """Each unit's openings. One that has none may find some far off, if its side `hurries`."""
        posts, anywhere = self.posts(seat), 0
        for reach in posts.values():
            anywhere |= reach
        hemmed = self.hemmed(seat, anywhere)
        elusive = 0 if seat == self.board.active else self.elusive()
        for at, reach in posts.items():
            gait = self._ground.gait(self.board.units[at], self.board.leaders.get(at))
            openings = self.openings(at, reach, PLAIN_ORDER, hemmed)
            if gait.shoots:
                openings += self.shots(at, at, True)
            if far := hurries and not openings and gait.hurried > gait.to_battle:
                farther = gait.reach(at, gait.hurried, self.empty) & gait.battles_in
                openings = self.openings(at, farther)
            if elusive:
                openings = [each for each in openings if not BIT[each[0]] & elusive]
            if openings:
                yield at, openings, far

    def looters(self, seat: str, camp: Hex) -> list[Hex]:
        """The units that could walk into a camp."""
        board, found = self.board, []
        for at in hexes_in(self._units[seat]) if BIT[camp] & self.empty else ():
            gait = self._ground.gait(board.units[at], board.leaders.get(at))
            if within(at, gait.move) & BIT[camp] & gait.reach(at, gait.move, self.empty):
                found.append(at)
        return found
