"""A file's powers, with their leaders and going-home tables."""

from collections.abc import Mapping, Sequence

from rules.core import Seat
from rules.core.names import Names, fold, listing
from rules.peloponnesian.model.scenario import HomeRoute, Leader, Power
from rules.peloponnesian.model.troops import FLEET, FOOT, HORSE, UNIT_NAMES, Unit
from scenarios.mistakes import Place, ScenarioError, look_up
from scenarios.peloponnesian.gazetteer import Gazetteer, look_up_each
from scenarios.peloponnesian.schema import HomeSection, PowerSection

_TRAVELLERS = tuple(unit for unit in (*FOOT, *HORSE, *FLEET) if unit is not Unit.GUARD)


def power_names(sections: Sequence[PowerSection]) -> Names[str]:
    taken = {"nobody", "none", "neutral"}
    for number, section in enumerate(sections):
        if taken & (names := {fold(section.id), fold(section.name)}):
            raise ScenarioError("That name is taken. Give the power another.", ("powers", number))
        taken |= names
    return Names("power", {section.id: [section.name, section.id] for section in sections})


def build_leaders(sections: Sequence[PowerSection], places: Gazetteer) -> dict[str, Leader]:
    leaders: dict[str, Leader] = {}
    taken: set[str] = set()
    for power_number, power in enumerate(sections):
        homes = places.spaces(power.homes, ("powers", power_number, "homes"))
        for number, section in enumerate(power.leaders):
            place = ("powers", power_number, "leaders", number)
            if taken & (names := set(map(fold, (section.name, *section.aliases)))):
                raise ScenarioError("Another leader has this name.", (*place, "name"))
            taken |= names
            city = places.optional(section.city, (*place, "city")) or homes[0]
            if city not in homes:
                raise ScenarioError("His city must be one of his power's homes.", (*place, "city"))
            leader = Leader(
                id=fold(section.name).replace(" ", "-"),
                name=section.name,
                aliases=tuple(section.aliases),
                power=power.id,
                tactics=section.tactics,
                strategy=section.strategy,
                city=city,
                starts_at=places.optional(section.starts_at, (*place, "starts_at")),
            )
            leaders[leader.id] = leader
    return leaders


def build_powers(
    sections: Sequence[PowerSection], leaders: Mapping[str, Leader], places: Gazetteer
) -> dict[str, Power]:
    names = power_names(sections)
    hosts = {section.id for section in sections if section.played_with is None}
    powers: dict[str, Power] = {}
    for number, section in enumerate(sections):
        place = ("powers", number)
        seat = look_up(names, section.played_with or section.id, (*place, "played_with"))
        if seat not in hosts:
            cause = "Name another power, which has no played_with itself."
            raise ScenarioError(cause, (*place, "played_with"))
        power = _power(section, seat, leaders, places, place)
        _check_ground(power, powers, places, place)
        powers[power.id] = power
    if len(hosts) < 2:
        raise ScenarioError("A war needs two players. Remove a played_with.", ("powers",))
    return powers


def build_seats(powers: Mapping[str, Power]) -> tuple[Seat, ...]:
    return tuple(
        Seat(seat, listing(power.name for power in powers.values() if power.seat == seat))
        for seat in dict.fromkeys(power.seat for power in powers.values())
    )


def _power(
    section: PowerSection, seat: str, leaders: Mapping[str, Leader], places: Gazetteer, place: Place
) -> Power:
    own = [leader for leader in leaders.values() if leader.power == section.id]
    names = Names("leader of this power", {each.id: (each.name, *each.aliases) for each in own})
    forbidden = places.area(section.forbidden, (*place, "forbidden"))
    adjective = section.adjective or section.name
    return Power(
        id=section.id,
        name=section.name,
        phrase=section.phrase or section.name,
        adjective=adjective,
        nationals=section.nationals or adjective,
        seat=seat,
        homes=places.spaces(section.homes, (*place, "homes")),
        coalition=places.spaces(section.coalition, (*place, "coalition")),
        spaces=places.spaces(section.spaces, (*place, "spaces")),
        forces=places.forces(section.forces, (*place, "forces")),
        first_leader=look_up(names, section.first_leader or own[0].name, (*place, "first_leader")),
        going_home=_going_home(section, places, place),
        refuge=places.spaces(section.refuge, (*place, "refuge")),
        forbidden=forbidden if forbidden.spaces else None,
        **section.model_dump(include=_AS_WRITTEN),
    )


_AS_WRITTEN = {"colour", "treasury", "bellicosity", "sci", "land_cost"} | {
    f"{kind}_bonus" for kind in ("hoplite", "naval", "home")
}


def _check_ground(
    power: Power, others: Mapping[str, Power], places: Gazetteer, place: Place
) -> None:
    name = places.board.name
    for other in others.values():
        if shared := [name(space) for space in power.spaces if space in other.spaces]:
            cause = f"{other.name} already has {listing(shared)}. A space has one owner."
            raise ScenarioError(cause, (*place, "spaces"))
    for key in ("homes", "coalition", "refuge", "forces"):
        if abroad := [name(space) for space in getattr(power, key) if space not in power.spaces]:
            cause = f"This power's spaces do not include {listing(abroad)}."
            raise ScenarioError(cause, (*place, key))
    if power.forbidden and not set(power.spaces).isdisjoint(power.forbidden.spaces):
        raise ScenarioError("A power cannot be barred from its own spaces.", (*place, "forbidden"))
    if any(troops.guard for space, troops in power.forces.items() if space != power.capital):
        cause = f"The Home Guard stands only in {name(power.capital)}."
        raise ScenarioError(cause, (*place, "forces"))


def _going_home(section: PowerSection, places: Gazetteer, place: Place) -> tuple[HomeRoute, ...]:
    """Whatever the file leaves out goes to the capital, or for ships the first home port."""
    rows: list[HomeRoute] = []
    placed: set[Unit] = set()
    for number, each in enumerate(section.going_home):
        row = _home_route(each, places, (*place, "going_home", number))
        if twice := [UNIT_NAMES.shown(unit) for unit in row.units if unit in placed]:
            cause = f"An earlier row already places {listing(twice)}."
            raise ScenarioError(cause, (*place, "going_home", number, "troops"))
        placed.update(row.units)
        rows.append(row)
    bases = places.spaces([*section.homes, *section.coalition], (*place, "coalition"))
    ports = tuple(space for space in bases if places.board.by_sea[space])
    for arm, to in ((FOOT + HORSE, bases[:1]), (FLEET, ports[:1])):
        if units := tuple(unit for unit in arm if unit in _TRAVELLERS and unit not in placed):
            rows.append(HomeRoute(units, to, True, (), None))
    return tuple(rows)


def _home_route(section: HomeSection, places: Gazetteer, place: Place) -> HomeRoute:
    row = HomeRoute(
        units=look_up_each(UNIT_NAMES, section.troops, (*place, "troops")),
        to=places.spaces(section.to, (*place, "to")),
        evenly=section.evenly,
        otherwise=places.spaces(section.otherwise, (*place, "otherwise")),
        nationals_to=places.optional(section.nationals_to, (*place, "nationals_to")),
    )
    if Unit.GUARD in row.units:
        raise ScenarioError("The Home Guard always returns to the capital.", (*place, "troops"))
    if any(unit in FLEET for unit in row.units):
        for space in filter(None, (*row.to, *row.otherwise, row.nationals_to)):
            places.check_port(space, place)
    return row
