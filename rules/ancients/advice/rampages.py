"""Every way that a rampage can go, found by giving the rules each throw that they ask for."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

from rules.ancients.advice.chances import throws
from rules.ancients.combat.leader_checks import ESCAPE, usual_escape
from rules.ancients.combat.rampage import RAMPAGE, victims
from rules.ancients.combat.retreat import RETREAT, Way, retreats
from rules.ancients.model.hexes import HOMEWARD, NEIGHBOURS, Hex
from rules.ancients.model.state import Battle, Fate, Position, Stage, Task
from rules.ancients.model.troops import Trait
from rules.ancients.position.losses import would_loot
from rules.core import Action, DiceNeeded, Faces, ScriptedDice, Throw
from rules.core.agenda import one_step

Board = TypeVar("Board", bound=Position)

MOST_BOARDS = 100
"""A crowd of leaders and wounded units has thousands, which would take seconds."""

_NEVER, _ALWAYS = Fraction(0), Fraction(1)


class Havoc(NamedTuple):
    """What elephants did to others, as they rampaged and as they forced their way home."""

    destroyed: frozenset[Hex] = frozenset()
    leaders: frozenset[tuple[str, Fate]] = frozenset()
    winners: tuple[str, ...] | None = None
    """If it ended the battle. Nobody wins a dead heat."""


class Sequel(NamedTuple):
    """How things stand once the elephants have retreated."""

    havoc: Havoc
    board: Position
    stayed: bool = False
    destroyed: bool = False


def wake(position: Position, at: Hex) -> set[Hex]:
    """The hexes in which elephants could do harm with two flags or fewer."""
    homeward = HOMEWARD[position.army(position.units[at].seat).home]
    return {*NEIGHBOURS[at], *(far for near in homeward[at] for far in homeward[near])}


def merged(
    boards: Iterable[tuple[Fraction, Board]], counted: Collection[Hex], most: int
) -> list[tuple[Fraction, Board]]:
    """One for all the boards that differ only in the blocks of units outside these hexes."""
    kinds: dict[Hashable, tuple[Fraction, Board]] = {}
    for chance, board in boards:
        kind: Hashable = (
            tuple(board.units.get(at) for at in counted),
            frozenset(board.units),
            frozenset(board.leaders.items()),
            frozenset(board.fates.items()),
        )
        so_far, first = kinds.get(kind, (_NEVER, board))
        kinds[kind] = so_far + chance, first
    return list(kinds.values() if len(kinds) <= most else _thinned([*kinds.values()], most))


def _thinned(boards: list[tuple[Fraction, Board]], most: int) -> Iterator[tuple[Fraction, Board]]:
    """The likeliest, and an even sample of the rest, which stands for them all."""
    ranked, samples = sorted(boards, key=lambda each: -float(each[0])), most // 2
    yield from ranked[:samples]
    rare = ranked[samples:]
    passed = list(accumulate(chance for chance, _ in rare))
    step = passed[-1] / samples
    for sample in range(samples):
        yield step, rare[bisect(passed, step * sample + step / 2)][1]


class Rampage:
    """It reaches the elephants' own side first, and a leader runs the usual way (CC-ASK-5, 7)."""

    def __init__(
        self, position: Position, at: Hex, counted: Collection[Hex] = (), most: int = MOST_BOARDS
    ) -> None:
        """Wounds are kept for the `counted` hexes, and wherever they bear on the rampage itself."""
        self._before, self._at = position, at
        self._throws: dict[tuple[str, int], list[tuple[Faces, Fraction]]] = {}
        seat, reached = position.units[at].seat, victims(position, at)
        behind = HOMEWARD[position.army(seat).home][at]
        units = [near for near in reached if near in position.units]
        fierce = [
            near for near in units if Trait.FIERCE in position.troop(position.units[near]).traits
        ]
        counted = {*counted, *behind, *fierce}.intersection(units)
        battle = position.copy_as(Battle, dict.fromkeys(position.scenario.armies, ()), [])
        battle.stack.clear()
        boards = [(_ALWAYS, battle)]
        for there in reached:
            task = Task(Stage.RAMPAGE, position.scenario.enemy_of(seat), at)
            trample = Action("trample", (there,))
            boards = merged(
                (
                    later
                    for chance, board in boards
                    for later in self._after(board, RAMPAGE.answer, task, trample, chance)
                ),
                counted,
                most,
            )
        self._boards = [(chance, board, self._havoc(board)) for chance, board in boards]

    def sequels(self, retreat: Task, blocks: int) -> Iterator[tuple[Fraction, Sequel]]:
        """For elephants with so many blocks, who retreat the way that costs their side least."""
        for chance, board, havoc in self._boards:
            ways = {} if board.verdict else retreats(board, retreat)
            if not ways or any(self._is_free(board, retreat, way) for way in ways.values()):
                yield chance, Sequel(havoc, board)
                continue
            weakened = _copy(board)
            weakened.units[self._at] = board.units[self._at]._replace(blocks=blocks)
            choices = (list(self._by(weakened, retreat, *way)) for way in ways.items())
            for share, sequel in min(choices, key=partial(self._cost, retreat.seat)):
                yield chance * share, sequel

    def _is_free(self, board: Position, retreat: Task, way: Way) -> bool:
        return not way.shortfall and not any(would_loot(board, retreat.seat, at) for at in way.path)

    def _by(
        self, board: Battle, retreat: Task, action: Action, way: Way
    ) -> Iterator[tuple[Fraction, Sequel]]:
        trodden = self._at, *way.path
        for share, after in self._after(board, RETREAT.answer, retreat, action):
            destroyed = not any(at in after.units for at in trodden)
            done = self._havoc(after, trodden)
            if not way.crushed:  # Their own death is no part of the rampage.
                done = done._replace(winners=None)
            yield share, Sequel(done, after, not (way.path or destroyed), destroyed)

    def _cost(self, seat: str, sequels: list[tuple[Fraction, Sequel]]) -> list[Fraction]:
        enemy = self._before.scenario.enemy_of(seat)
        costs = [
            (chance * sequel.destroyed, chance * sequel.board.banners[enemy])
            for chance, sequel in sequels
        ]
        return [sum(column, _NEVER) for column in zip(*costs, strict=True)]

    def _havoc(self, after: Position, trodden: Collection[Hex] = ()) -> Havoc:
        others = self._before.units.keys() - {self._at}
        rider = self._before.leaders.get(self._at)
        gone = after.fates.items() - self._before.fates.items()
        return Havoc(
            frozenset(at for at in others if at in trodden or at not in after.units),
            frozenset((name, fate) for name, fate in gone if not rider or name != rider.name),
            after.verdict.winners if after.verdict else None,
        )

    def _after(
        self,
        board: Battle,
        answer: Callable[[Battle, Task, Action], None],
        task: Task,
        action: Action,
        chance: Fraction = _ALWAYS,
    ) -> Iterator[tuple[Fraction, Battle]]:
        """All that an answer can lead to, with the flight of any leader whom it leaves alone."""
        if board.verdict:
            yield chance, board
            return
        scripts: list[tuple[Faces, Fraction]] = [((), chance)]
        for faces, share in scripts:
            after = _copy(board)
            try:
                with one_step(after, ScriptedDice(faces)):
                    answer(after, task, action)
                    _let_leaders_run(after)
            except DiceNeeded as needed:
                scripts += [(faces + more, share * p) for more, p in self._results(needed.throw)]
            else:
                yield share, after

    def _results(self, throw: Throw) -> list[tuple[Faces, Fraction]]:
        """One set of faces for each result that a throw can have, with that result's chance."""
        key = throw.label, throw.count
        if key not in self._throws:
            assert throw.read
            samples: dict[str, Faces] = {}
            counts = Counter[Faces]()
            for faces, ways in throws(throw.count):
                counts[samples.setdefault(throw.read(faces), faces)] += ways
            self._throws[key] = [(f, Fraction(n, 6**throw.count)) for f, n in counts.items()]
        return self._throws[key]


def _copy(battle: Battle) -> Battle:
    return battle.copy_as(Battle, battle.hands, battle.deck)


def _let_leaders_run(battle: Battle) -> None:
    while battle.stack:
        task = battle.stack.pop()
        if task.stage is not Stage.ESCAPE:
            continue
        if ESCAPE.options(battle, task):
            ESCAPE.answer(battle, task, usual_escape(battle, task.at))
        elif ESCAPE.otherwise:
            ESCAPE.otherwise(battle, task)
