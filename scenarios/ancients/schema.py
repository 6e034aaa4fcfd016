"""What a battle's file may say, key by key. `build` checks the keys against each other."""

import re
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from rules.ancients.model.cards import CARD_NAMES, Card
from rules.ancients.model.hexes import HEXES, INDEX, Direction, Edge, Hex, find_hex
from rules.ancients.model.roster import TROOP_NAMES, TROOPS
from rules.ancients.model.terrain import TERRAIN_NAMES, Terrain
from rules.ancients.model.troops import Emblem
from rules.core import Refusal
from rules.core.names import Names, fold
from scenarios.billing import Billing
from scenarios.fields import Briefing, Epilogue, Id, Name, Title, as_text, one_of
from scenarios.mistakes import ScenarioError, look_up
from scenarios.sections import Section

MOST_CARDS = 10
MOST_LEADERS = 10
MOST_GROUPS = 24

_SWITCH = TypeAdapter(bool)


def _hex(value: object) -> Hex:
    try:
        return find_hex(as_text(value))
    except Refusal as refusal:
        raise ScenarioError(str(refusal)) from None


def _run(value: object) -> tuple[Hex, ...]:
    """One hex, or a run along a row such as "I4-I12"."""
    ends = re.fullmatch(r"(.*[0-9])\s*[-–—]\s*([^\W\d].*)", as_text(value).strip())
    if not ends:
        return (_hex(value),)
    first, last = sorted((_hex(ends[1]), _hex(ends[2])), key=INDEX.__getitem__)
    if first[0] != last[0]:
        raise ScenarioError(f"A run of hexes stays in one row, and {first} to {last} does not.")
    return HEXES[INDEX[first] : INDEX[last] + 1]


_CODES = Names("type of unit", {code: [code] for code in TROOPS})


def _type(value: object) -> str:
    """A slip in a code is answered with a code, and a slip in a name with a name."""
    text = as_text(value)
    return look_up(_CODES if len(fold(text)) <= len("HCHH") else TROOP_NAMES, text)


_COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_DIRECTIONS = Names(
    "side of a hex",
    {way: [way, *(gap.join(_COMPASS[c] for c in way) for gap in ("", " "))] for way in Direction},
)

OneHex = Annotated[Hex, BeforeValidator(_hex)]
Runs = Annotated[
    list[Annotated[tuple[Hex, ...], BeforeValidator(_run)]], Field(max_length=len(HEXES))
]
TerrainName = Annotated[Terrain, one_of(TERRAIN_NAMES)]
Banners = Annotated[int, Field(ge=0, le=20)]
Cards = Annotated[int, Field(ge=0, le=MOST_CARDS)]
Blocks = Annotated[int, Field(ge=1, le=6)]
Hexes = Annotated[int, Field(ge=0, le=6)]
DiceCount = Annotated[int, Field(ge=1, le=8)]


class TerrainSection(Section):
    type: TerrainName
    hexes: Runs
    front: list[Annotated[Direction, one_of(_DIRECTIONS)]] = Field([], max_length=6)


class EliteSection(Section):
    helmets_hit: bool = False
    ignore_flags: int = Field(0, ge=0, le=3)
    cancel_swords: int = Field(0, ge=0, le=3)


class HeroSection(Section):
    dice: int = Field(0, ge=0, le=3)
    march: bool = False


def _switched(**usual: object) -> BeforeValidator:
    """A table for which `true` stands for the usual keys, and `false` for none."""

    def read(value: object) -> object:
        if isinstance(value, dict):
            return value
        with suppress(ValidationError):
            if isinstance(value, bool | str):
                return usual if _SWITCH.validate_python(value) else {}
        example = ", ".join(f"{key} = {str(each).lower()}" for key, each in usual.items())
        raise ScenarioError(f"This should be true, false or a table such as {{ {example} }}.")

    return BeforeValidator(read)


class TroopSection(Section):
    """Each key after `reserves` overrides the `Troop` field of the same name."""

    type: Annotated[str, BeforeValidator(_type)]
    hexes: Runs = Field([])
    group: Name | None = None
    """The same as `name`."""
    reserves: int = Field(0, ge=0, le=20)
    name: Name | None = None
    emblem: Annotated[Emblem, one_of(Names("emblem", {e: [e] for e in Emblem}))] | None = None
    elite: Annotated[EliteSection, _switched(helmets_hit=True, ignore_flags=1)] = EliteSection()
    blocks: Blocks | None = None
    move: Hexes | None = None
    move_and_battle: Hexes | None = None
    range: Hexes | None = None
    attack_dice: DiceCount | None = None
    battle_back_dice: DiceCount | None = None
    retreat: int | None = Field(None, ge=1, le=4)
    banners: Banners | None = None
    steady_with_blocks: Blocks | None = None
    barred_from: tuple[TerrainName, ...] | None = Field(None, max_length=len(Terrain))
    attacks_across_walls: bool | None = None


class LeaderSection(Section):
    name: Name
    hex: OneHex
    banners: Banners = 1
    sudden_death: bool = False
    flight_banners: Banners = 0
    flight_cards: Cards = 0
    tied_until_blocks: Blocks | None = None
    hero: Annotated[HeroSection, _switched(dice=1)] = HeroSection()


class SideSection(Section):
    id: Id
    name: Name
    home: Annotated[Edge, one_of(Names("home edge", {edge: [edge] for edge in Edge}))]
    cards: int = Field(ge=1, le=MOST_CARDS)
    banners_to_win: int = Field(ge=1, le=50)
    opening_cards: list[Annotated[Card, one_of(CARD_NAMES)]] = Field([], max_length=MOST_CARDS)
    swords_hit: bool = True
    helmet_limit: DiceCount | None = None
    reserve_hexes: Runs = Field([])
    reserves_from_turn: int = Field(1, ge=1, le=100)
    troops: list[TroopSection] = Field(max_length=MOST_GROUPS)
    leaders: list[LeaderSection] = Field([], max_length=MOST_LEADERS)


class WallSection(Section):
    attack_penalty: int = Field(1, ge=0, le=4)
    save_on: int = Field(5, ge=2, le=6)
    saves_for: list[Name] = Field([], max_length=2)


class LootingSection(Section):
    owner: Name
    banners: Banners = 0
    cards: Cards = 0
    blocks: int = Field(0, ge=0, le=6)


class RulesSection(Section):
    outflanking: bool = False
    leaders_cross_broken_ground: bool = False
    hoplites: bool = True
    stalemate_turns: int = Field(200, ge=1, le=500)
    wall: WallSection | None = None
    looting: LootingSection | None = None


class BattleFile(Billing):
    format: Literal[1]
    system: Annotated[str, one_of(Names("system", {"ancients": ["ancients"]}))]
    id: Id
    title: Title
    briefing: Briefing = ""
    epilogues: dict[str, Epilogue] = Field({})
    rules: RulesSection = RulesSection()
    terrain: list[TerrainSection] = Field([], max_length=len(HEXES))
    sides: list[SideSection]
