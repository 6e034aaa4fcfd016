"""Everything that names a time zone: cities, countries, abbreviations and the tz database."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import available_timezones

from bot.table.club.zones.abbreviations import ABBREVIATIONS
from bot.table.core.offsets import time_zone
from rules.core.names import Names, fold

_OVERSHADOWED = 10
"""A city is not asked about beside a namesake that is this many times as large."""
_YEAR_ROUND = [(2026, month, 20) for month in (1, 3, 7, 10)]
_PLAIN_LETTERS = str.maketrans("łøıđħ", "loidh", "'’ʻ‘")
_ALSO = {"us": "usa", "gb": "uk"}


class Place(NamedTuple):
    zone: str
    name: str = ""
    """What was meant, if the zone's own name does not say."""
    thousands: int = 0
    regions: frozenset[str] = frozenset()


class Atlas:
    """Each index is by folded name, with the largest place first."""

    def __init__(self) -> None:
        self.abbreviations: dict[str, list[Place]] = defaultdict(list)
        self.cities: dict[str, list[Place]] = defaultdict(list)
        self.regions: dict[str, list[Place]] = defaultdict(list)
        known = sorted(zone for zone in available_timezones() if zone[0].isupper())
        # Folding would lose the sign of "Etc/GMT-5", which is the wrong way round besides.
        self.zones = {fold(zone): Place(zone) for zone in known if "GMT" not in zone}
        self.zone_cities = {fold(p.zone.rpartition("/")[2]): p for p in self.zones.values()}
        self._shown = {key: place.zone for key, place in self.zone_cities.items()}
        for short, region, zone in ABBREVIATIONS:
            self.abbreviations[fold(short)].append(Place(zone, region))
        for row in files(__package__).joinpath("cities.tsv").read_text("utf-8").splitlines():
            self._add_city(row)
        spellings = {key: [name, key] for key, name in self._shown.items()}
        self.names = Names("city or time zone", spellings)

    def _add_city(self, row: str) -> None:
        called, within, thousands, zone = row.split("\t")
        names, regions = called.split("|"), _regions(within)
        city = Place(zone, f"{names[0]}, {within.partition('|')[0]}", int(thousands), regions)
        for name in names:
            self.cities[key := city_key(name)].append(city)
            self._shown.setdefault(key, name)
        for region in regions:
            self.regions[region].append(city)

    def places(self, name: str) -> list[Place]:
        """What a whole name could mean, one for each way of keeping time."""
        key = fold(name)
        if key in self.abbreviations:
            return self.abbreviations[key]
        if key in self.zones:
            return [self.zones[key]]
        if cities := self.cities.get(city_key(name)):
            return self._namesakes(cities, self.zone_cities.get(key))
        if key in self.regions and len(key) > len("US"):
            return _distinct(self.regions[key])
        if key in self.zone_cities:
            return [self.zone_cities[key]]
        return self._in_region(city_key(name).split())

    def _namesakes(self, cities: list[Place], own_zone: Place | None) -> list[Place]:
        largest = cities[0]
        if own_zone and _clock(own_zone.zone) == _clock(largest.zone):
            return [largest]
        rivals = [city for city in cities if city.thousands * _OVERSHADOWED >= largest.thousands]
        return _distinct([*rivals, own_zone] if own_zone else rivals)

    def _in_region(self, words: list[str]) -> list[Place]:
        """As in "London UK" or "Portland, Maine, USA"."""
        for cut in range(1, len(words)):
            cities, rest = self.cities.get(" ".join(words[:cut]), []), set(words[cut:])
            if found := [city for city in cities if rest <= set(" ".join(city.regions).split())]:
                return self._namesakes(found, None)
        return []


@cache
def atlas() -> Atlas:
    return Atlas()


def city_key(name: str) -> str:
    words = fold(name.lower().translate(_PLAIN_LETTERS)).split()
    return " ".join("saint" if word == "st" else word for word in words)


@cache
def _regions(within: str) -> frozenset[str]:
    keys = [fold(region).removeprefix("the ") for region in within.split("|")]
    return frozenset(keys + [_ALSO[key] for key in keys if key in _ALSO])


@cache
def _clock(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(datetime(*day, tzinfo=time_zone(zone)).utcoffset() for day in _YEAR_ROUND)


def _distinct(places: Iterable[Place]) -> list[Place]:
    by_clock: dict[object, Place] = {}
    for place in places:
        by_clock.setdefault(_clock(place.zone), place)
    return list(by_clock.values())
