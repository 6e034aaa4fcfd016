"""The vocabulary of the war: names, troops, money and rolls."""

from collections.abc import Iterable, Sequence

from bot.systems.words import Vocabulary, exactly
from bot.table.wording import shown
from rules.core import Modifier, Roll
from rules.core.names import capital, listing, nth
from rules.peloponnesian.model.checks import Check
from rules.peloponnesian.model.scenario import NorthernStates, Scenario
from rules.peloponnesian.model.terms import Track
from rules.peloponnesian.model.troops import NATIONAL, Troops, Unit

SCI_EXPLAINED = (
    "SCI is a side's run of success this turn. At the turn's end it moves Bellicosity, the will to"
    " fight: down by all of a negative SCI, or up by half of a positive one."
)
RATINGS_EXPLAINED = (
    "Tactics is added in battles and sieges. Strategy sets the turn order, and helps an army to"
    " stay abroad."
)
TRACK_NAMES = {
    Track.TREASURY: "talents",
    Track.BELLICOSITY: "Bellicosity",
    Track.SCI: "SCI",
    Track.VP: "VP",
}

_UNIT_NAMES = {
    Unit.HOPLITES: ("hoplite", "hoplites"),
    Unit.CAVALRY: ("cavalry", "cavalry"),
    Unit.SHIPS: ("ship", "ships"),
    Unit.ALLIED_HOPLITES: ("allied hoplite", "allied hoplites"),
    Unit.ALLIED_CAVALRY: ("allied cavalry", "allied cavalry"),
    Unit.ALLIED_SHIPS: ("allied ship", "allied ships"),
    Unit.GUARD: ("Home Guard", "Home Guard"),
}
_MODIFIER_NAMES = {
    "hoplites": "more hoplites",
    "cavalry": "more cavalry",
    "ships": "more ships",
    "leaders": "leaders abroad",
    "confidence": "from SCI",
}
_YEARS_A_TURN = 3
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Words(Vocabulary[Scenario]):
    def place(self, space: str) -> str:
        return self.safe(self.scenario.board.name(space))

    def places(self, spaces: Iterable[str], joiner: str = "and", most: int = 12) -> str:
        return listing(map(self.place, spaces), joiner, most)

    def route(self, spaces: Iterable[str]) -> str:
        return " → ".join(map(self.place, spaces))

    def leader(self, leader: str) -> str:
        return self.safe(self.scenario.leaders[leader].name)

    def commander(self, leader: str, power: str) -> str:
        return f"{self.leader(leader)} ({self.side(power)})"

    def ratings(self, leader: str) -> str:
        rated = self.scenario.leaders[leader]
        return f"tactics {number(rated.tactics)}, strategy {number(rated.strategy)}"

    def side(self, power: str) -> str:
        """As a heading: "Alliance"."""
        return self.safe(self.scenario.powers[power].name)

    def power(self, power: str | None) -> str:
        """Inside a sentence: "the Alliance"."""
        return self.safe(self.scenario.powers[power].phrase) if power else "nobody"

    def subject(self, power: str) -> str:
        """Opening a sentence: "The Alliance"."""
        return capital(self.power(power))

    def powers(self, powers: Iterable[str]) -> str:
        return listing(map(self.power, powers))

    def namesake(self, space: str, power: str | None) -> bool:
        """Whether a city and a power share a name, so that no sentence should hold it twice."""
        return power is not None and self.place(space) == self.side(power)

    def place_of(self, space: str, power: str | None) -> str:
        """A place in a sentence about a power: "its own city", if they share a name."""
        return "its own city" if self.namesake(space, power) else self.place(space)

    def whose(self, power: str) -> str:
        return f"{name}'" if (name := self.power(power)).endswith("s") else f"{name}'s"

    def adjective(self, power: str) -> str:
        return self.safe(self.scenario.powers[power].adjective)

    def powers_of(self, seat: str) -> list[str]:
        return [power.id for power in self.scenario.powers.values() if power.seat == seat]

    def seat(self, seat: str) -> str:
        """Inside a sentence: "Sparta and Athens"."""
        return self.powers(self.powers_of(seat))

    def years(self, turn: int) -> str:
        """As "395–393 BC", or nothing if the scenario has no date."""
        if self.scenario.first_year is None:
            return ""
        first = self.scenario.first_year - _YEARS_A_TURN * (turn - 1)
        return f"{first}–{first - _YEARS_A_TURN + 1} BC"

    def hostages(self, holder: str, giver: str, until: int | None) -> str:
        """What they forbid, and for how long."""
        city = self.place(self.scenario.powers[holder].capital)
        ends = until is not None and until < self.scenario.turns
        term = f"until turn {until} ends" if ends else "for the rest of the war"
        return f"{self.power(giver)} may not march on {city} or its neighbours {term}"

    def northerners(self) -> str:
        north = self.scenario.northern_states
        return capital(self.safe(north.name)) if north else "The northern states"

    def northern_call(self, north: NorthernStates) -> str:
        """Whom they join, and when: "Thebes when it conquers a space from Sparta in Laconia"."""
        conquests = (
            f"a space from {self.power(victim)} in {self.safe(area.name)}"
            for victim, area in north.after
        )
        return f"{self.power(north.joins)} when it conquers {listing(conquests, 'or')}"

    def unit(self, power: str, unit: Unit, count: int) -> str:
        """Nationals are named only if their nation is not the power's: "2 Athenian ships"."""
        owner = self.scenario.powers[power]
        name = _UNIT_NAMES[unit][count != 1]
        if unit in NATIONAL and owner.nationals != owner.adjective:
            return f"{count} {self.safe(owner.nationals)} {name}"
        return f"{count} {name}"

    def troops(self, power: str, troops: Troops) -> str:
        """In full: "2 hoplites, 4 allied hoplites and 1 allied cavalry"."""
        return listing(self.unit(power, unit, n) for unit, n in troops.units()) or "no troops"


def strength(troops: Troops) -> str:
    """By arm alone: "6 hoplites and 1 cavalry"."""
    arms = {Unit.HOPLITES: troops.foot, Unit.CAVALRY: troops.horse, Unit.SHIPS: troops.fleet}
    parts = (f"{n} {_UNIT_NAMES[unit][n != 1]}" for unit, n in arms.items() if n)
    return listing(parts) or "no troops"


def escort(troops: Troops) -> str:
    return f"with {strength(troops)}" if troops else "alone"


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def signed(value: int) -> str:
    return f"+{value:,}" if value > 0 else number(value)


def talents(value: int) -> str:
    return f"{number(value)} talent" + ("" if value == 1 else "s")


def price(value: int) -> str:
    return talents(value) if value else "free"


def ordinal(value: int) -> str:
    return _ORDINALS[value - 1] if 1 <= value <= len(_ORDINALS) else nth(value)


def additions(modifiers: Sequence[Modifier]) -> str:
    """What is added to a die: " + 2 (tactics) − 1 (strategy)"."""
    return "".join(
        f" {'+' if value > 0 else '−'} {abs(value)} ({_MODIFIER_NAMES.get(name, name)})"
        for name, value in modifiers
        if value
    )


def needed(check: Check) -> str:
    """A roll to come: "a die + 2 (tactics) needs 4"."""
    return f"a die{additions(check.modifiers)} needs {check.needs}"


def chance_of(check: Check) -> str:
    return f"{needed(check)}, **{exactly(check.chance)}**"


def summed(roll: Roll, modifiers: Sequence[Modifier] = ()) -> str:
    """A roll worked out: "🎲 #31 **3** + 2 (tactics) = 5"."""
    added = additions(modifiers)
    total = roll.total + sum(value for _, value in modifiers)
    return f"{shown(roll)}{added} = {number(total)}" if added or roll.faces[1:] else shown(roll)


def checked(roll: Roll, modifiers: Sequence[Modifier], needs: int) -> str:
    return f"{summed(roll, modifiers)}, needs {needs}"


def by_lot(roll: Roll | None, choices: int | None = None) -> str:
    """An aside for a pick among equals: " (by lot: 🎲 #4 **2** of 3)"."""
    return f" (by lot: {shown(roll)}{f' of {choices}' if choices else ''})" if roll else ""
