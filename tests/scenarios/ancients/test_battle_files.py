"""A battle's file: what it can say, and the battles that it may not describe."""

import pytest

from rules.ancients import Ancients
from rules.ancients.model.hexes import Direction
from rules.ancients.model.roster import TROOPS, troop_names
from rules.ancients.model.terrain import Terrain, Tile
from rules.ancients.model.troops import Trait
from scenarios.ancients import load
from scenarios.mistakes import ScenarioError
from tests.benchmarks.battle_invariants import play_checked
from tests.rules.ancients.menagerie import MENAGERIE

SKIRMISH = """
format = 1
system = "ancients"
id = "The Ford"
title = "A skirmish at the ford"
terrain = [
    { type = "river", hexes = ["E1-E4", "e9 - e13"] },
    { type = "Fordable River", hexes = ["E5-E8"] },
    { type = "woods", hexes = ["F5", "D8"] },
    { type = "hill", hexes = ["G6-G8"] },
    { type = "fortified camp", hexes = ["B6"] },
    { type = "wall", hexes = ["C7"], front = ["north west", "NE"] },
]

[rules]
outflanking = true

[[sides]]
id = "athens"
name = "Athens"
home = "south"
cards = 4
banners_to_win = 3
troops = [
    { type = "heavy infantry", hexes = ["D5-D7"] },
    { type = "LS", hexes = ["C7"], name = "Rhodians", range = 4 },
]
leaders = [{ name = "Iphicrates", hex = "D6" }]

[[sides]]
id = "thebes"
name = "Thebes"
home = "north"
cards = 6
banners_to_win = 4
troops = [{ type = "HC", hexes = ["F6-F7"] }, { type = "MI", hexes = ["G7"] }]
"""


def test_a_file_sets_the_ground_the_armies_and_the_switches():
    scenario = load(SKIRMISH)
    athens = scenario.armies["athens"]
    assert (scenario.id, scenario.outflanking, scenario.wall) == ("the-ford", True, None)
    assert scenario.tiles["E13"] == Tile(Terrain.RIVER)
    assert scenario.tiles["C7"] == Tile(Terrain.RAMPART, (Direction.NW, Direction.NE))
    assert athens.units == {"D5": "HI", "D6": "HI", "D7": "HI", "C7": "LS"}
    assert (athens.troops["LS"].name, athens.troops["LS"].range) == ("Rhodians", 4)
    assert scenario.armies["thebes"].troops["LS"].range == 3


@pytest.mark.parametrize("seed", range(3))
def test_a_battle_of_ones_own_can_be_played_to_its_end(seed):
    state, _ = play_checked(Ancients(load(SKIRMISH)), seed)
    assert state.verdict


@pytest.mark.parametrize("seed", range(5))
def test_a_battle_with_every_type_and_option_keeps_the_invariants(seed):
    scenario = load(MENAGERIE)
    armies = scenario.armies.values()
    assert {a.troops[code].type for a in armies for code in a.units.values()} == set(TROOPS)
    assert play_checked(Ancients(scenario), seed)[0].verdict


def test_a_type_listed_again_is_a_group_with_its_own_code_name_and_figures():
    scenario = load(MENAGERIE)
    greeks = scenario.armies["south"]
    band, others = (greeks.troops[greeks.units[at]] for at in ("D6", "D5"))
    assert (band.code, band.type, band.name, band.elite) == ("MH-b", "MH", "Sacred Band", (1, 1, 0))
    assert (others, greeks.reserves) == (TROOPS["MH"], ("MH-b", "MH"))
    names = troop_names(greeks.troops)
    assert [names.find(text) for text in ("sacred", "mh-b", "MH", "hoplites")] == [
        *("MH-b", "MH-b", "MH", "MH")
    ]
    assert [scenario.commanders[name].hero for name in ("Alexander", "Pelopidas", "Pyrrhus")] == [
        *((1, False), (1, True), (0, False))
    ]


@pytest.mark.parametrize("name", ["hoplites", "Spartan hoplites", "archers", "warriors"])
def test_an_armys_own_name_for_its_troops_comes_before_a_types_usual_one(name):
    scenario = load(SKIRMISH.replace('"Rhodians"', f'"{name}"'))
    assert troop_names(scenario.armies["athens"].troops).find(name) == "LS"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('type = "Elephant"', 'type = "EL"'),
        ('type = "war-machine"', 'type = "HWM"'),
        ('type = "horse archer"', 'type = "LBC"'),
        ('type = "heavy chariot"', 'type = "HCH"'),
        ('type = "HC", Group = " Guards"', 'type = "HC", name = "Guards"'),
        ('type = "MI", elite = "Yes"', 'type = "MI", elite = true'),
        ('type = "MI", elite = "false"', 'type = "MI"'),
    ],
)
def test_troops_are_read_as_people_write_them(typed, clean):
    one, other = (load(SKIRMISH.replace('type = "MI"', text)) for text in (typed, clean))
    assert one.armies == other.armies


def test_the_group_that_keeps_its_types_name_in_any_case_keeps_its_code():
    text = SKIRMISH.replace('"HC",', '"MI", name = "Guards",')
    text = text.replace('["G7"]', '["G7"], name = "Medium Infantry"')
    assert load(text).armies["thebes"].units == {"F6": "MI-b", "F7": "MI-b", "G7": "MI"}


def test_the_hoplite_rule_can_be_switched_off():
    assert load(MENAGERIE).fields(Trait.PHALANX)
    assert not load(MENAGERIE.replace("hoplites = true", "hoplites = false")).fields(Trait.PHALANX)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"woods"', '"wods"', "Did you mean forest"),
        ('"G6-G8"', '"G6-H8"', "stays in one row"),
        ('"F5", "D8"', '"F5", "E5"', "E5 is already ford"),
        (', front = ["north west", "NE"]', "", "needs its walled sides"),
        ('["G7"]', '["D7"]', "already a unit at D7"),
        ('["G7"]', '["E1"]', "E1 is river"),
        ('["G7"]', '["D13"]', "D1 to D12"),
        ('["G7"] }', '["G7"], reserves = 1 }', "need reserve_hexes"),
        ('type = "MI"', 'type = "HC"', "already lists heavy cavalry"),
        ('type = "MI"', 'type = "HC", name = "Heavy Cavalry"', "a name of its own"),
        ('type = "MI"', 'type = "HC", group = "heavy  cavalry"', "group: .* a name of its own"),
        ('type = "MI"', 'type = "HC", group = "Guards", name = "Horse"', "has one name"),
        ('type = "MI"', 'type = "HC", gruop = "Guards"', "Did you mean group"),
        ('type = "MI"', 'type = "elefants"', "Did you mean elephants"),
        ('type = "MI"', 'type = "warmachines"', "Did you mean war machines"),
        ('type = "MI"', 'type = "MI", elite = "very"', "true, false or a table such as"),
        ('type = "MI"', 'type = "EL", attack_dice = 4', "their opponent's dice"),
        ('type = "MI"', 'type = "EL", elite = true', "never hit with helmets"),
        ('type = "MI"', 'type = "MI", elite = { ignore_flags = 9 }', "The most is 3"),
        ('type = "MI"', 'type = "MI", emblem = "helmut"', "Did you mean helmet"),
        ('hex = "D6"', 'hex = "D6", hero = 1', "a table"),
        ("range = 4", "range = 1", "2 or more"),
        ('hex = "D6"', 'hex = "F6"', "holds an enemy unit"),
        ('hex = "D6"', 'hex = "A1", tied_until_blocks = 2', "no unit at A1"),
        ('home = "north"', 'home = "south"', "north, and the other's south"),
        ('name = "Thebes"', 'name = "ATHENS"', "already called that"),
        ("banners_to_win = 3", "banners_to_win = 4", "worth 3, so 4 is out of reach"),
        ("cards = 4", 'cards = 4\nopening_cards = ["Rally", "rally"]', "only 1 of Rally"),
        ("outflanking = true", 'looting = { owner = "sparta" }', "no side called"),
    ],
)
def test_an_impossible_battle_is_refused_with_the_reason(old, new, why):
    assert old in SKIRMISH
    with pytest.raises(ScenarioError, match=why):
        load(SKIRMISH.replace(old, new))
