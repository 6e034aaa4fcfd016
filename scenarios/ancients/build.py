"""From a well-formed file to a battle that can be played to its end."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.hexes import Hex
from rules.ancients.model.scenario import Army, Commander, Hero, Looting, Scenario, Wall
from rules.ancients.model.terrain import CLEAR, GROUND, Terrain, Tile
from rules.ancients.model.troops import Troop
from rules.ancients.position.movement import passable
from rules.core.names import Names, fold
from scenarios.ancients.groups import groups, usual_troops
from scenarios.ancients.schema import BattleFile, LeaderSection, SideSection
from scenarios.mistakes import Place, ScenarioError, look_up

_NOBODY = "nobody"

Tiles = Mapping[Hex, Tile]


def build(file: BattleFile) -> Scenario:
    _check_sides(file.sides)
    tiles = _tiles(file)
    armies: dict[str, Army] = {}
    usual = usual_troops(file.rules.hoplites)
    for number, side in enumerate(file.sides):
        taken = [at for army in armies.values() for at in army.units]
        armies[side.id] = _army(side, usual, tiles, taken, ("sides", number))
    rules = file.rules
    spellings = {side.id: [side.id, side.name] for side in file.sides}
    seats = Names("side", spellings)
    winners = Names("side", {**spellings, _NOBODY: [_NOBODY]})
    wall = looting = None
    if rules.wall:
        saves_for = tuple(
            look_up(seats, name, ("rules", "wall", "saves_for", number))
            for number, name in enumerate(rules.wall.saves_for)
        )
        wall = Wall(rules.wall.attack_penalty, rules.wall.save_on, saves_for)
    if rules.looting:
        owner = look_up(seats, rules.looting.owner, ("rules", "looting", "owner"))
        looting = Looting(owner, rules.looting.banners, rules.looting.cards, rules.looting.blocks)
    scenario = Scenario(
        id=file.id,
        title=file.title,
        briefing=file.briefing,
        epilogues={
            look_up(winners, winner, ("epilogues", winner)): words
            for winner, words in file.epilogues.items()
        },
        armies=armies,
        commanders=_commanders(file, armies, tiles),
        tiles=tiles,
        wall=wall,
        looting=looting,
        leaders_cross_broken_ground=rules.leaders_cross_broken_ground,
        outflanking=rules.outflanking,
        stalemate_turns=rules.stalemate_turns,
    )
    for number, army in enumerate(armies.values()):
        _check_goal(scenario, army, ("sides", number))
    return scenario


def _check_sides(sides: Sequence[SideSection]) -> None:
    if len(sides) != 2:
        raise ScenarioError(f"A battle has two [[sides]], and this has {len(sides)}.", ("sides",))
    first, second = sides
    for key in ("id", "name"):
        if fold(getattr(second, key)) in (fold(first.id), fold(first.name)):
            raise ScenarioError("The other side is already called that.", ("sides", 1, key))
    if first.home is second.home:
        raise ScenarioError(
            "One side's home is north, and the other's south.", ("sides", 1, "home")
        )
    dealt = Counter[Card]()
    for number, side in enumerate(sides):
        if _NOBODY in (side.id, fold(side.name)):
            raise ScenarioError("“nobody” stands for a draw. Rename the side.", ("sides", number))
        place = ("sides", number, "opening_cards")
        if len(side.opening_cards) > side.cards:
            raise ScenarioError(f"The hand has room for only {side.cards} of these.", place)
        dealt.update(side.opening_cards)
        for card, copies in dealt.items():
            if copies > (rules := CARDS[card]).copies:
                raise ScenarioError(f"The deck has only {rules.copies} of {rules.title}.", place)


def _each_hex(runs: Sequence[Sequence[Hex]], place: Place) -> Iterator[tuple[Hex, Place]]:
    return ((at, (*place, number)) for number, run in enumerate(runs) for at in run)


def _tiles(file: BattleFile) -> dict[Hex, Tile]:
    tiles: dict[Hex, Tile] = {}
    for number, section in enumerate(file.terrain):
        if (section.type is Terrain.RAMPART) != bool(section.front):
            raise ScenarioError(
                'A rampart, and nothing else, needs its walled sides: front = ["NW", "NE"].',
                ("terrain", number, "front"),
            )
        for at, place in _each_hex(section.hexes, ("terrain", number, "hexes")):
            if at in tiles:
                raise ScenarioError(f"{at} is already {_ground(tiles, at)}.", place)
            tiles[at] = Tile(section.type, tuple(dict.fromkeys(section.front)))
    return {at: tile for at, tile in tiles.items() if tile != CLEAR}


def _terrain(tiles: Tiles, at: Hex) -> Terrain:
    return tiles.get(at, CLEAR).terrain


def _ground(tiles: Tiles, at: Hex) -> str:
    return GROUND[_terrain(tiles, at)].name


def _army(
    side: SideSection, usual: dict[str, Troop], tiles: Tiles, taken: Sequence[Hex], place: Place
) -> Army:
    listed = list(zip(side.troops, groups(side.troops, usual, (*place, "troops")), strict=True))
    troops = usual | {troop.code: troop for _, troop in listed}
    units: dict[Hex, str] = {}
    for number, (section, troop) in enumerate(listed):
        here = (*place, "troops", number)
        for at, spot in _each_hex(section.hexes, (*here, "hexes")):
            if at in units or at in taken:
                raise ScenarioError(f"There is already a unit at {at}.", spot)
            if not passable(troop, _terrain(tiles, at)):
                cause = f"{at} is {_ground(tiles, at)}, where {troop.name} cannot stand."
                raise ScenarioError(cause, spot)
            units[at] = troop.code
    if not units:
        raise ScenarioError("A side needs at least one unit on the board.", (*place, "troops"))
    reserves = tuple(troop.code for section, troop in listed for _ in range(section.reserves))
    entries = tuple(dict.fromkeys(at for run in side.reserve_hexes for at in run))
    for code in reserves:
        if not any(passable(troops[code], _terrain(tiles, at)) for at in entries):
            raise ScenarioError(
                f"The {code} in reserve need reserve_hexes that they can enter.",
                (*place, "reserve_hexes"),
            )
    return Army(
        seat=side.id,
        name=side.name,
        home=side.home,
        cards=side.cards,
        banners_to_win=side.banners_to_win,
        troops=troops,
        units=units,
        opening_cards=tuple(side.opening_cards),
        swords_hit=side.swords_hit,
        helmet_limit=side.helmet_limit,
        reserves=reserves,
        reserve_hexes=entries,
        reserves_from_turn=side.reserves_from_turn,
    )


def _commanders(file: BattleFile, armies: Mapping[str, Army], tiles: Tiles) -> dict[str, Commander]:
    commanders: dict[str, Commander] = {}
    for side_number, side in enumerate(file.sides):
        for number, leader in enumerate(side.leaders):
            place = ("sides", side_number, "leaders", number)
            for other in commanders.values():
                if fold(other.name) == fold(leader.name):
                    raise ScenarioError("Another leader has this name.", (*place, "name"))
                if other.start == leader.hex:
                    raise ScenarioError(f"{other.name} is already there.", (*place, "hex"))
            _check_post(leader, armies[side.id], armies, tiles, place)
            rules = leader.model_dump(exclude={"hex"})
            rules["hero"] = Hero(**rules["hero"])
            commanders[leader.name] = Commander(seat=side.id, start=leader.hex, **rules)
    return commanders


def _check_post(
    leader: LeaderSection, own: Army, armies: Mapping[str, Army], tiles: Tiles, place: Place
) -> None:
    at = leader.hex
    if GROUND[_terrain(tiles, at)].impassable:
        raise ScenarioError(f"{at} is impassable {_ground(tiles, at)}.", (*place, "hex"))
    if any(at in army.units for army in armies.values() if army is not own):
        raise ScenarioError(f"{at} holds an enemy unit.", (*place, "hex"))
    if leader.tied_until_blocks is None:
        return
    place = (*place, "tied_until_blocks")
    if at not in own.units:
        raise ScenarioError(f"There is no unit at {at} for him to be tied to.", place)
    if leader.tied_until_blocks >= (blocks := own.troops[own.units[at]].blocks):
        raise ScenarioError(f"His unit starts with {blocks} blocks, so give fewer.", place)


def _check_goal(scenario: Scenario, army: Army, place: Place) -> None:
    """A side must be able to win the banners that it needs, unless it can win by a death."""
    enemy = scenario.armies[scenario.enemy_of(army.seat)]
    leaders = [each for each in scenario.commanders.values() if each.seat == enemy.seat]
    on_offer = sum(enemy.troops[code].banners for code in (*enemy.units.values(), *enemy.reserves))
    on_offer += sum(max(leader.banners, leader.flight_banners) for leader in leaders)
    if scenario.looting and scenario.looting.owner == enemy.seat:
        camps = sum(tile.terrain is Terrain.CAMP for tile in scenario.tiles.values())
        on_offer += camps * scenario.looting.banners
    if on_offer < army.banners_to_win and not any(leader.sudden_death for leader in leaders):
        raise ScenarioError(
            f"The whole enemy side is worth {on_offer}, so {army.banners_to_win} is out of reach.",
            (*place, "banners_to_win"),
        )
