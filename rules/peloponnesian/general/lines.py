"""The rest of a turn's operations, played out in the head: blow, best reply and blow again."""

from collections.abc import Mapping
from functools import cached_property

from rules.peloponnesian.general.chances import FEAR, Chances
from rules.peloponnesian.general.field import Field
from rules.peloponnesian.general.staff import March, Staff
from rules.peloponnesian.model.state import Operation, War
from rules.peloponnesian.model.terms import Ending
from rules.peloponnesian.operations.expedition import disperse
from rules.peloponnesian.operations.march import open_to_ravage
from rules.peloponnesian.position.changes import lift
from rules.peloponnesian.position.control import settle
from rules.peloponnesian.position.victory import check_victory
from rules.peloponnesian.revolts import north
from rules.peloponnesian.strategist.prospects import GOOD_OMENS

Worths = Mapping[str, float]
"""By seat."""


class Line:
    """A position between operations, and those that have been found to follow from it."""

    def __init__(self, war: War, origin: "Line | None" = None) -> None:
        """The lines from one `origin` share its staffs."""
        self.war, self._origin = war, origin or self
        self._staffs: dict[str, Staff] = {}
        self._onward: dict[str, tuple[Line, float] | None] = {}
        self._passed: dict[str, Line] = {}

    @cached_property
    def field(self) -> Field:
        return Field(self.war)

    @cached_property
    def chances(self) -> Chances:
        return Chances(self.field)

    @cached_property
    def worths(self) -> Worths:
        """If it went no further."""
        if verdict := self.war.verdict:
            return {s.id: 1 if s.id in verdict.winners else -FEAR for s in self.war.scenario.seats}
        return self.chances.worths()

    def staff(self, power: str) -> Staff:
        origin = self._origin
        if power not in origin._staffs:
            origin._staffs[power] = Staff(origin.field, origin.chances, power)
        return origin._staffs[power]

    def after(self, power: str, march: March) -> "Line":
        """The position if a march arrives whole."""
        war, army = self.war.copy(), march.army
        for space, troops in army.stops:
            lift(war, space, power, troops, fresh=True)
            if not space == army.space == march.objective:
                settle(war, space)
        war.tracks[power].treasury -= army.talents
        war.operated += (power,)
        entered = march.passage.route[1:]
        war.ravaged += tuple(space for space in entered if open_to_ravage(war, power, space))
        war.operation = Operation(
            power, march.objective, march.leader, march.objective, army.troops
        )
        disperse(war, Ending.ARRIVED)
        if war.captors != self.war.captors and not check_victory(war) and war.north_trigger:
            north.join(war)
            north.bring_aid(war)
        return Line(war, self._origin)

    def passing(self, power: str) -> "Line":
        if power not in self._passed:
            war = self.war.copy()
            war.passed += (power,)
            self._passed[power] = Line(war, self._origin)
        return self._passed[power]

    def value(self, last: str, operations: Mapping[str, int], choosers: frozenset[str]) -> Worths:
        """The worth of playing on after `last`, with so many more operations for each power.

        Each makes its most appealing march. The `choosers` first see whether a pass is better.
        """
        war = self.war
        start = war.order.index(last) + 1
        waiting = (p for p in war.order[start:] + war.order[:start] if p not in war.passed)
        power = next((p for p in waiting if operations[p]), None)
        if power is None or war.verdict:
            return self.worths
        if (onward := self._best(power)) is None:
            return self.passing(power).value(power, operations, choosers)
        line, chance = onward
        going = line.value(power, {**operations, power: operations[power] - 1}, choosers - {power})
        if power not in choosers:
            return blend(going, self.passing(power).worths, chance)
        staying = self.passing(power).value(power, operations, frozenset())
        seat = war.seat(power)
        return blend(going, staying, chance) if going[seat] > staying[seat] else staying

    def _best(self, power: str) -> tuple["Line", float] | None:
        """Where a power's most appealing march leads, and the chance that it comes off."""
        if power not in self._onward:
            marches = self.staff(power).best(self.field) if power in self.field.reserves else []
            seat, lines = self.war.seat(power), {m: self.after(power, m) for m in marches}

            def promise(march: March) -> float:
                gain = lines[march].worths[seat] - self.passing(power).worths[seat]
                return march.passage.arrives * gain - march.passage.toll

            march = max(marches, key=promise) if len(marches) > 1 else next(iter(marches), None)
            omens = GOOD_OMENS if power in self.war.operated else 1
            self._onward[power] = march and (lines[march], omens * march.passage.arrives)
        return self._onward[power]


def blend(either: Worths, other: Worths, chance: float) -> Worths:
    return {seat: chance * worth + (1 - chance) * other[seat] for seat, worth in either.items()}
