"""Looking up the spaces, powers and leaders that a file names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from rules.core.names import Names, fold, listing
from rules.peloponnesian.model.board import Board, Terrain
from rules.peloponnesian.model.scenario import Area
from rules.peloponnesian.model.troops import Troops
from scenarios.mistakes import Place, ScenarioError, look_up
from scenarios.peloponnesian.board import greece

T = TypeVar("T")


def look_up_each(names: Names[T], entries: Iterable[str], place: Place) -> tuple[T, ...]:
    found = (look_up(names, name, (*place, number)) for number, name in enumerate(entries))
    return tuple(dict.fromkeys(found))


class Gazetteer:
    """The spaces in play. Lists hold "Corinth", "all Attica", "not Argos" or "not all Elis"."""

    def __init__(self, board: Board) -> None:
        self.board = board
        holdable = [space for space in board.spaces.values() if not space.passage_only]
        self._regions: dict[str, list[str]] = {s.region: [] for s in greece().spaces.values()}
        for space in holdable:
            self._regions[space.region].append(space.id)
        self._regions["the Peloponnese"] = [space.id for space in holdable if space.in_peloponnese]
        self._regions["Greece"] = [space.id for space in holdable]
        spellings = {region: [region, region.removeprefix("the ")] for region in self._regions}
        spellings["the Peloponnese"].append("Peloponnesus")
        self._region_names = Names("region", spellings)

    def space(self, name: str, place: Place) -> str:
        space = greece().spaces[look_up(greece().names, name, place)]
        if space.id not in self.board.spaces:
            raise ScenarioError(f"{space.name} is listed in out_of_play.", place)
        if space.passage_only:
            raise ScenarioError(f"{space.name} only carries sea routes. Name another space.", place)
        return space.id

    def optional(self, name: str | None, place: Place) -> str | None:
        return None if name is None else self.space(name, place)

    def spaces(self, entries: Sequence[str], place: Place) -> tuple[str, ...]:
        return self.area(entries, place).spaces

    def area(self, entries: Sequence[str], place: Place) -> Area:
        wanted: list[Area] = []
        unwanted: list[Area] = []
        for number, entry in enumerate(entries):
            name = _after("not", entry)
            group = self._entry(name or entry, (*place, number))
            (unwanted if name else wanted).append(group)
        left_out = {space for group in unwanted for space in group.spaces}
        spaces = dict.fromkeys(s for group in wanted for s in group.spaces if s not in left_out)
        if entries and not spaces:
            raise ScenarioError("No space in play is left in this list.", place)
        name = listing(group.name for group in wanted)
        if unwanted:
            name += f" outside {listing(group.name for group in unwanted)}"
        return self._area(name, spaces)

    def forces(self, table: Mapping[str, Troops], place: Place) -> dict[str, Troops]:
        forces: dict[str, Troops] = {}
        for name, troops in table.items():
            space = self.space(name, (*place, name))
            if space in forces:
                cause = f"{self.board.name(space)} is already listed. Give all its troops at once."
                raise ScenarioError(cause, (*place, name))
            if troops.fleet:
                self.check_port(space, (*place, name))
            forces[space] = troops
        return {space: troops for space, troops in forces.items() if troops}

    def check_port(self, space: str, place: Place) -> None:
        if self.board.spaces[space].terrain is Terrain.LAND:
            raise ScenarioError(f"{self.board.name(space)} is inland. Ships need a port.", place)

    def _entry(self, entry: str, place: Place) -> Area:
        if name := _after("all", entry):
            region = look_up(self._region_names, name, place)
            return self._area(region, self._regions[region])
        if not greece().names.exactly(entry) and (land := self._region_names.exactly(entry)):
            raise ScenarioError(f'That is a region. For its spaces, write "all {land}".', place)
        space = self.space(entry, place)
        return self._area(self.board.name(space), [space])

    def _area(self, name: str, spaces: Collection[str]) -> Area:
        return Area(name, tuple(spaces), self.board.bits(spaces))


def _after(word: str, entry: str) -> str:
    """What follows an entry's first word, if that is `word`."""
    first, _, rest = " ".join(entry.split()).partition(" ")
    return rest if fold(first) == word else ""
