"""What a war's file may say, key by key. `build` checks the keys against each other."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.core import Refusal
from rules.core.names import Names, quoted
from rules.peloponnesian.model.troops import Troops, read_troops
from scenarios.billing import Billing
from scenarios.fields import Briefing, Epilogue, Id, Name, Title, one_of
from scenarios.mistakes import ScenarioError
from scenarios.sections import Section

MOST_POWERS = 4
MOST_LEADERS = 20
MOST_ENTRIES = 200
MOST_OF_A_KIND = 50
MOST_TALENTS = 100_000

# The sheet names the two sets of counters: "2H (Spartan), 5H (Spartan allied)", "4N (Athenian)".
_NATIONALITY = re.compile(r"\b(?:Spartan|Athenian)\b", re.IGNORECASE)


def _troops(value: object) -> Troops:
    if not isinstance(value, str):
        raise ScenarioError('Give troops in quotes, as in "2 hoplites, 1 allied cavalry".')
    try:
        troops = read_troops(_NATIONALITY.sub("", value))
    except Refusal as refusal:
        raise ScenarioError(str(refusal)) from None
    if max(troops) > MOST_OF_A_KIND:
        raise ScenarioError(f"A force may have at most {MOST_OF_A_KIND} SPs of one kind.")
    return troops


def _colour(text: str) -> str:
    digits = text.lower().removeprefix("#")
    if len(digits) != 6 or digits.strip("0123456789abcdef"):
        raise ScenarioError(
            f'{quoted(text)} is not a colour. Give six hex digits, as in "#b3261e".'
        )
    return f"#{digits}"


Word = Annotated[str, Field(min_length=1, max_length=60)]
"""The name of something that is defined elsewhere: a space, a power or a leader."""
Words = Annotated[
    list[Word],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(max_length=MOST_ENTRIES),
]
Army = Annotated[Troops, BeforeValidator(_troops)]
Forces = Annotated[dict[str, Army], Field(max_length=MOST_ENTRIES)]
Talents = Annotated[int, Field(ge=0, le=MOST_TALENTS)]
Bonus = Annotated[int, Field(ge=0, le=6)]
Rows = Annotated[dict[str, Word], Field(max_length=MOST_ENTRIES)]


class LeaderSection(Section):
    name: Name
    tactics: int = Field(ge=0, le=3)
    strategy: int = Field(ge=-3, le=3)
    aliases: list[Name] = Field([], max_length=5)
    city: Word | None = None
    starts_at: Word | None = None


class HomeSection(Section):
    troops: Words = Field(min_length=1)
    to: Words = Field(min_length=1)
    evenly: bool = True
    otherwise: Words = Field([])
    nationals_to: Word | None = None


class PowerSection(Section):
    id: Id
    name: Name
    phrase: Name | None = None
    adjective: Name | None = None
    nationals: Name | None = None
    played_with: Word | None = None
    colour: Annotated[str, AfterValidator(_colour)] | None = None
    treasury: Talents
    bellicosity: int = Field(ge=0, le=12)
    sci: int = Field(0, ge=-6, le=6)
    homes: Words = Field(min_length=1)
    coalition: Words = Field([])
    spaces: Words
    forces: Forces = Field({})
    leaders: list[LeaderSection] = Field(min_length=1, max_length=MOST_LEADERS)
    first_leader: Word | None = None
    going_home: list[HomeSection] = Field([], max_length=6)
    land_cost: Talents = 200
    hoplite_bonus: Bonus = 0
    naval_bonus: Bonus = 0
    home_bonus: Bonus = 0
    refuge: Words = Field([])
    forbidden: Words = Field([])


class WallsSection(Section):
    power: Word
    city: Word
    port: Word


class HelotsSection(Section):
    power: Word
    roused_by: Word
    spaces: Words = Field(min_length=1)


class ConquestSection(Section):
    victim: Word
    spaces: Words = Field(min_length=1)


class NorthSection(Section):
    name: Title
    spaces: Words = Field(min_length=1)
    joins: Word
    after: list[ConquestSection] = Field(min_length=1, max_length=MOST_POWERS)
    talents: Talents = 0
    forces: Forces = Field({})
    leaves_on: int = Field(ge=1, le=7)
    withdraws: Army = Troops()


class ReinforcementSection(Section):
    leader: Word
    vp_cost: int = Field(0, ge=0, le=1000)
    space: Word
    port: Word | None = None
    troops: Army = Troops()
    after: Word | None = None
    needs_control: bool = False


class TableSection(Section):
    title: Title
    power: Word
    favours: Word
    losses_in: Words = Field(min_length=1)
    at: list[Annotated[int, Field(ge=1, le=MOST_ENTRIES)]] | None = Field(
        None, min_length=1, max_length=20
    )
    rows: Rows | None = None
    even: Rows | None = None
    odd: Rows | None = None


class RulesSection(Section):
    revenue: int = Field(50, ge=0, le=1000)
    surrender: bool = True
    rebellion_phase: bool = False
    partners: Words = Field([])
    isthmus: Words = Field([])
    chokepoints: Words = Field([])
    long_walls: WallsSection | None = None
    helots: HelotsSection | None = None
    northern_states: NorthSection | None = None
    reinforcements: list[ReinforcementSection] = Field([], max_length=MOST_LEADERS)
    revolt_tables: list[TableSection] = Field([], max_length=MOST_POWERS)


class NeedSection(Section):
    """One of `controls`, `treasury` and `bellicosity`, with `at_least` or `at_most`."""

    controls: Words | None = None
    called: Title | None = None
    by: Words = Field([])
    treasury: Words | None = None
    bellicosity: Words | None = None
    at_least: Talents | None = None
    at_most: Talents | None = None
    gains_advice: str = Field("", max_length=300)


class VictorySection(Section):
    id: Id
    winner: Word
    title: Title
    needs: list[NeedSection] = Field(min_length=1, max_length=6)
    epilogue: Epilogue = ""


class BalanceSection(Section):
    advice: str = Field(min_length=1, max_length=500)
    victories: list[VictorySection] = Field(min_length=1, max_length=4)


class EpiloguesSection(Section):
    stalemate: Epilogue = ""
    surrender: Epilogue = ""
    mutual_surrender: Epilogue = ""


class WarFile(Billing):
    format: Literal[1]
    system: Annotated[str, one_of(Names("system", {"peloponnesian": ["peloponnesian"]}))]
    id: Id
    title: Title
    briefing: Briefing = ""
    turns: int = Field(ge=1, le=20)
    first_year: int | None = Field(None, ge=100, le=1000)
    bystanders: str = Field("", max_length=60)
    out_of_play: Words = Field([])
    epilogues: EpiloguesSection = EpiloguesSection()
    rules: RulesSection = RulesSection()
    powers: list[PowerSection] = Field(min_length=2, max_length=MOST_POWERS)
    victories: list[VictorySection] = Field([], max_length=12)
    balance: BalanceSection | None = None
