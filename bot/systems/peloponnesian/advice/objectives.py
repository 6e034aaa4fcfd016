"""Which objectives to offer first, and what to say about each."""

from collections.abc import Iterable
from functools import lru_cache

from bot.systems.peloponnesian.goals import wanted
from bot.systems.peloponnesian.words import Words, strength
from bot.table.wording import counted, dotted
from rules.peloponnesian.combat.siege import garrison, must_besiege
from rules.peloponnesian.model.state import Operation
from rules.peloponnesian.model.troops import NO_TROOPS, Troops
from rules.peloponnesian.operations.routes import ways
from rules.peloponnesian.view import WarView

_FEW = 15
_OVERSEAS = 8
"""How far away a space counts as if no road leads to it."""


def fresh_troops(view: WarView, power: str, space: str | None) -> Troops:
    """The SPs in a space that can still march this turn."""
    force = view.war.forces.get(space or "", {}).get(power)
    return force.available if force else NO_TROOPS


def best_leader(view: WarView, power: str) -> str | None:
    """The ready leader with the most troops beside him."""

    def promise(leader: str) -> tuple[int, int]:
        beside = fresh_troops(view, power, view.leaders[leader].space)
        return beside.total, view.scenario.leaders[leader].tactics

    return max(view.ready_leaders(power), key=promise, default=None)


class Targets:
    """The map as one power's objectives."""

    def __init__(self, view: WarView, power: str) -> None:
        self._view, self._power = view, power
        self._wanted = wanted(view, view.scenario.powers[power].seat)
        roads = ways(view.war, Operation(power, ""), Troops(hoplites=1))
        self._distance: dict[str, int] = {}
        for start in filter(None, (view.leaders[name].space for name in view.ready_leaders(power))):
            for space, links in roads.distances(start).items():
                self._distance[space] = min(links, self._distance.get(space, links))

    @staticmethod
    @lru_cache(maxsize=8)
    def of(view: WarView, power: str) -> "Targets":
        """Shared, since autocomplete asks about every space of one view in turn."""
        return Targets(view, power)

    def ranked(self, spaces: Iterable[str]) -> list[str]:
        return sorted(spaces, key=lambda space: -self._appeal(space))

    def likely(self, spaces: Iterable[str]) -> list[str]:
        """The best few, leaving out friendly spaces that are neither homes nor in danger."""
        war, homes = self._view.war, self._view.scenario.powers[self._power].homes

        def of_interest(space: str) -> bool:
            friendly = war.controller(space) in war.friends(self._power)
            return not friendly or space in homes or bool(war.enemies_in(space, self._power))

        return self.ranked(filter(of_interest, spaces))[:_FEW]

    def sketch(self, space: str, *, distance: bool = True) -> str:
        """In plain text: "Spartan fortress · 2 hoplites · 3 steps · counts for victory"."""
        view, words = self._view, Words(self._view.scenario, markdown=False)
        place, enemy = view.spaces[space], garrison(view.war, space, self._power)
        holder = words.adjective(place.controller) if place.controller else "Neutral"
        ours = place.controller in view.war.friends(self._power)
        links = self._distance.get(space)
        return dotted(
            f"{holder} {'fortress' if place.fortified else 'open town'}",
            f"enemy: {strength(enemy)}" if enemy else "" if ours else "unguarded",
            "counts for victory" if space in self._wanted else "",
            "in revolt" if place.in_rebellion else "",
            counted(links, "step") if links and distance else "",
        )

    def _appeal(self, space: str) -> float:
        view, power, war = self._view, self._power, self._view.war
        holder, defenders = war.controller(space), garrison(war, space, power).total
        appeal = -self._distance.get(space, _OVERSEAS) / 2
        if holder in war.friends(power):
            home = space in view.scenario.powers[power].homes
            return appeal + 8 * bool(defenders) + 3 * home - 3
        if space in self._wanted:
            appeal += 2 + 6 / self._wanted[space]
        table = view.scenario.revolt_tables.get(holder or "")
        stirs_revolt = table and table.favours == power and space in table.area.spaces
        appeal += 2 * bool(stirs_revolt) + 2 * (war.owners.get(space) == power)
        appeal += 2 * bool(holder) + must_besiege(war, space, power)
        appeal += power in war.forces.get(space, ())
        return appeal - min(defenders, 6)
