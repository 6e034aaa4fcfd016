"""A file's special rules: the Long Walls, helots, northern states, reinforcements and revolts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.core.names import Names, listing
from rules.peloponnesian.model.scenario import (
    Conquest,
    Helots,
    Leader,
    LongWalls,
    NorthernStates,
    Power,
    Reinforcement,
    RevoltTable,
)
from rules.peloponnesian.model.troops import NATIONAL, Troops
from scenarios.mistakes import Place, ScenarioError, look_up
from scenarios.peloponnesian.gazetteer import Gazetteer, look_up_each
from scenarios.peloponnesian.schema import RulesSection, TableSection

_TOTALS = {str(total): total for total in range(2, 13)}


@dataclass(frozen=True)
class SpecialRules:
    """Reads each rule in `section` against the powers and leaders already built."""

    section: RulesSection
    places: Gazetteer
    names: Names[str]
    powers: Mapping[str, Power]
    leaders: Mapping[str, Leader]

    def partners(self) -> tuple[str, ...]:
        place = ("rules", "partners")
        partners = look_up_each(self.names, self.section.partners, place)
        if partners and (len(partners) != 2 or len(self.powers) == 2):
            raise ScenarioError("Name two powers, and leave them an enemy.", place)
        for number, power in enumerate(self.powers.values()):
            if power.seat != power.id and {power.seat, power.id} != set(partners):
                cause = "Powers that one player runs must be listed in rules.partners."
                raise ScenarioError(cause, ("powers", number, "played_with"))
        return partners

    def isthmus(self) -> tuple[str, ...]:
        place = ("rules", "isthmus")
        ends = self.places.spaces(self.section.isthmus, place)
        if ends and (len(ends) != 2 or ends[0] not in self.places.board.by_land[ends[1]]):
            raise ScenarioError("Name two ports with a land link between them.", place)
        for end in ends:
            self.places.check_port(end, place)
        return ends

    def long_walls(self) -> LongWalls | None:
        if (walls := self.section.long_walls) is None:
            return None
        place = ("rules", "long_walls")
        city = self.places.space(walls.city, (*place, "city"))
        port = self.places.space(walls.port, (*place, "port"))
        if port not in self.places.board.adjacent[city]:
            raise ScenarioError("The port must be next to the city.", (*place, "port"))
        return LongWalls(look_up(self.names, walls.power, (*place, "power")), city, port)

    def helots(self) -> Helots | None:
        if (helots := self.section.helots) is None:
            return None
        place = ("rules", "helots")
        power = look_up(self.names, helots.power, (*place, "power"))
        roused_by = self._enemy(power, helots.roused_by, (*place, "roused_by"))
        return Helots(power, roused_by, self.places.spaces(helots.spaces, (*place, "spaces")))

    def northern_states(self) -> NorthernStates | None:
        if (north := self.section.northern_states) is None:
            return None
        place = ("rules", "northern_states")
        spaces = self.places.spaces(north.spaces, (*place, "spaces"))
        for power in self.powers.values():
            if owned := [self.places.board.name(s) for s in spaces if s in power.spaces]:
                cause = f"They must start neutral, but {power.name} has {listing(owned)}."
                raise ScenarioError(cause, (*place, "spaces"))
        forces = self.places.forces(north.forces, (*place, "forces"))
        for space, troops in forces.items():
            if space not in spaces:
                raise ScenarioError("Their troops appear in their own spaces.", (*place, "forces"))
            _refuse_guard(troops, (*place, "forces"))
        if north.withdraws != north.withdraws.only(NATIONAL):
            cause = "Give plain hoplites, cavalry or ships. Allied ones always leave first."
            raise ScenarioError(cause, (*place, "withdraws"))
        joins = look_up(self.names, north.joins, (*place, "joins"))
        after = tuple(
            Conquest(
                self._enemy(joins, conquest.victim, (*place, "after", number, "victim")),
                self.places.area(conquest.spaces, (*place, "after", number, "spaces")),
            )
            for number, conquest in enumerate(north.after)
        )
        return NorthernStates(
            north.name,
            spaces,
            joins,
            after,
            north.talents,
            forces,
            north.leaves_on,
            north.withdraws,
        )

    def reinforcements(self) -> dict[str, Reinforcement]:
        names = Names("leader", {n.id: (n.name, *n.aliases) for n in self.leaders.values()})
        entries: dict[str, Reinforcement] = {}
        for number, entry in enumerate(self.section.reinforcements):
            place = ("rules", "reinforcements", number)
            leader = self.leaders[look_up(names, entry.leader, (*place, "leader"))]
            if leader.id in entries or leader.starts_at:
                raise ScenarioError(f"{leader.name} is already in the war.", (*place, "leader"))
            after = entry.after and look_up(names, entry.after, (*place, "after"))
            if after and after not in entries:
                raise ScenarioError("Name a reinforcement listed above.", (*place, "after"))
            space = self._open_space(entry.space, leader.power, (*place, "space"))
            port = entry.port and self._open_space(entry.port, leader.power, (*place, "port"))
            _refuse_guard(entry.troops, (*place, "troops"))
            if entry.troops.fleet:
                self.places.check_port(port or space, (*place, "port" if port else "space"))
            entries[leader.id] = Reinforcement(
                leader=leader.id,
                power=leader.power,
                vp_cost=entry.vp_cost,
                space=space,
                port=port,
                troops=entry.troops,
                after=after,
                needs_control=entry.needs_control,
            )
        return entries

    def revolt_tables(self) -> dict[str, RevoltTable]:
        tables: dict[str, RevoltTable] = {}
        for number, table in enumerate(self.section.revolt_tables):
            place = ("rules", "revolt_tables", number)
            power = look_up(self.names, table.power, (*place, "power"))
            if power in tables:
                raise ScenarioError("This power already has a table.", (*place, "power"))
            tables[power] = RevoltTable(
                power=power,
                title=table.title,
                favours=self._enemy(power, table.favours, (*place, "favours")),
                area=self.places.area(table.losses_in, (*place, "losses_in")),
                at=tuple(sorted(set(table.at))) if table.at else None,
                lists=self._lists(table, place),
            )
        return tables

    def _lists(self, table: TableSection, place: Place) -> dict[str, dict[int, str]]:
        if table.rows and not (table.even or table.odd):
            return {"": self._rows(table.rows, (*place, "rows"))}
        if table.even and table.odd and not table.rows:
            return {
                "Even": self._rows(table.even, (*place, "even")),
                "Odd": self._rows(table.odd, (*place, "odd")),
            }
        raise ScenarioError("A table needs either rows, or both even and odd.", place)

    def _rows(self, rows: Mapping[str, str], place: Place) -> dict[int, str]:
        for key in rows:
            if key not in _TOTALS:
                raise ScenarioError("A row is a total of two dice, from 2 to 12.", (*place, key))
        if missing := [key for key in _TOTALS if key not in rows]:
            raise ScenarioError(f"There is no row for {listing(missing, 'or')}.", place)
        return {
            total: self.places.space(rows[key], (*place, key)) for key, total in _TOTALS.items()
        }

    def _enemy(self, power: str, name: str, place: Place) -> str:
        enemy, partners = look_up(self.names, name, place), self.partners()
        if enemy == power or {enemy, power} == set(partners):
            raise ScenarioError(f"Name an enemy of {self.powers[power].phrase}.", place)
        return enemy

    def _open_space(self, name: str, power: str, place: Place) -> str:
        space = self.places.space(name, place)
        north, forbidden = self.northern_states(), self.powers[power].forbidden
        barred: Sequence[str] = [s for area in (north, forbidden) if area for s in area.spaces]
        if space in barred:
            raise ScenarioError(
                f"His power may not stop in {self.places.board.name(space)}.", place
            )
        return space


def _refuse_guard(troops: Troops, place: Place) -> None:
    if troops.guard:
        raise ScenarioError("A Home Guard can only start the game in its capital.", place)
