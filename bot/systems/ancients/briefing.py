"""What a scenario's file means for its players: goals, armies, special rules and how to begin."""

from collections.abc import Iterator

from bot.systems.ancients import abilities, rolls
from bot.systems.ancients.goals import goal
from bot.systems.ancients.words import Words, commanders, dice, fielded, hexes, steps
from bot.systems.words import paragraphs
from bot.table.wording import bullets, counted, joined, lines
from rules.ancients.model.cards import CARDS
from rules.ancients.model.scenario import Army, Commander, Scenario
from rules.ancients.model.terrain import CLEAR, GROUND, Terrain
from rules.ancients.model.troops import Evades, Trait, Troop
from rules.core.names import capital, listing

_HOW_TO_PLAY = """\
**Your turn.** Tap **Play**: pick a card, order pieces, move them, then battle. It is a private \
draft until you **Confirm**. Or type `/card`, `/move` and `/attack`.
**Battle.** Attack a neighbour, or shoot from afar. A die removes a block if it shows the mark \
under its target (🟢 🔷 🟥). Hand to hand, 🗡️ usually hits too, and so does 🪖 beside a leader. \
🚩 drives the target back. A neighbour who stays hits back.
**A sensible first move.** Take a card near the top of your list: those order most. Keep your \
units side by side, and read the odds before you attack."""

_EVADES = {
    Evades.NOBODY: "",
    Evades.FOOT_AND_ELEPHANTS: "may evade foot and elephants",
    Evades.FOOT_AND_HEAVY: "may evade foot and heavy troops",
    Evades.ANYONE: "may evade anyone",
}
_WARNINGS = {
    Trait.RAMPAGES: "Give your elephants room: when driven back they trample friend and foe.",
    Trait.FIERCE: "Charge with your warriors while they are whole.",
}


def briefing(scenario: Scenario) -> str:
    words = Words(scenario)
    first = words.side(next(iter(scenario.armies)))
    return lines(*paragraphs(scenario.briefing), _goals(words), f"{first} move first.")


def primer(scenario: Scenario) -> str:
    words = Words(scenario)
    return lines("## How to play", _goals(words), _HOW_TO_PLAY, *_advice(words))


def scenario_pages(scenario: Scenario) -> dict[str, str]:
    words = Words(scenario)
    special = bullets(_special_rules(words))
    return {
        "This battle: goals": _goals(words),
        "This battle: the armies": lines(*(_army(words, a) for a in scenario.armies.values())),
        "This battle: special rules": special or "It is played by the base rules alone.",
    }


def _goals(words: Words) -> str:
    goals = bullets(
        f"**{words.side(seat)}** ({army.home}) {goal(words, seat)}"
        for seat, army in words.scenario.armies.items()
    )
    return lines(goals, "Each enemy unit or leader destroyed is a banner.")


def _advice(words: Words) -> Iterator[str]:
    for army in words.scenario.armies.values():
        if counsel := list(_counsel(words, army)):
            yield f"**{words.side(army.seat)}:** {' '.join(counsel)}"


def _counsel(words: Words, army: Army) -> Iterator[str]:
    """Only what follows from this army's own set-up and special rules."""
    scenario = words.scenario
    enemy = scenario.armies[scenario.enemy_of(army.seat)]
    if _holds_a_wall(scenario, army):
        yield "The wall protects those on it, so hold it and let the enemy come."
    elif _holds_a_wall(scenario, enemy):
        shoots = any(army.troops[code].range for code in army.units.values())
        start = "Shoot first, then gang" if shoots else "Gang"
        yield f"{start} up on one unit of the wall at a time."
    traits = {trait for troop in fielded(army) for trait in troop.traits}
    yield from (warning for trait, warning in _WARNINGS.items() if trait in traits)
    if not army.swords_hit:
        yield "Your 🗡️ never hit."
    camps = hexes(at for at, tile in scenario.tiles.items() if tile.terrain is Terrain.CAMP)
    if camps and (looting := scenario.looting) and (looting.banners or looting.cards):
        task = "Keep a guard in" if looting.owner == army.seat else "Look for a way to"
        yield f"{task} the camp at {camps}."
    leaders = commanders(scenario, army.seat)
    if vital := [words.safe(each.name) for each in leaders if each.sudden_death]:
        yield f"Keep {listing(vital, most=3)} well back."
    prized = [each for each in leaders if each.banners > 1 and not each.sudden_death]
    if dearest := max(prized, key=lambda each: each.banners, default=None):
        yield f"{words.safe(dearest.name)} is worth {dearest.banners} banners to the enemy."
    heroes = [each for each in leaders if each.hero.dice]
    if best := max(heroes, key=lambda each: each.hero.dice, default=None):
        yield f"The unit with {words.safe(best.name)} adds {dice(best.hero.dice)} in close combat."
    if len(vital) < len(leaders):
        yield "Fight beside a leader, and never leave one alone near the enemy."


def _holds_a_wall(scenario: Scenario, army: Army) -> bool:
    return any(scenario.tiles.get(at, CLEAR).front for at in army.units)


def _army(words: Words, army: Army) -> str:
    return lines(
        f"**{words.side(army.seat)}**, with {counted(army.cards, 'card')}",
        *(f"- {troop_rules(words, army, troop)}" for troop in fielded(army)),
        *(f"- {leader_rules(words, leader)}" for leader in commanders(words.scenario, army.seat)),
    )


def troop_rules(words: Words, army: Army, troop: Troop) -> str:
    slower = troop.move_and_battle < troop.move
    fighting = f"{troop.move_and_battle} and battle" if troop.move_and_battle else "then no battle"
    back = troop.battle_back_dice
    rolled = dice(troop.attack_dice) + (f" ({back} back)" if back != troop.attack_dice else "")
    facts = [
        counted(troop.blocks, "block"),
        f"move {troop.move}" + (f" ({fighting})" if slower else ""),
        "their opponent's dice" if Trait.MATCHES_DICE in troop.traits else rolled,
        f"range {troop.range}" if troop.range else "",
        "" if troop.swords_hit and army.swords_hit else "no hits with swords",
        f"retreat {steps(troop.retreat)} a flag",
        _EVADES[troop.evades],
        f"may ignore a flag with {troop.steady_with_blocks}+ blocks"
        if troop.steady_with_blocks
        else "",
        *(f"barred from {GROUND[terrain].name}" for terrain in troop.barred_from),
        "" if troop.attacks_across_walls else "cannot attack across a wall",
        f"worth {counted(troop.banners, 'banner')}" if troop.banners != 1 else "",
    ]
    kind = f"{rolls.named(troop.weight)} {troop.arm}"
    figures = f"**{capital(words.safe(troop.name))}** ({kind}): {joined(', ', *facts)}."
    return joined(" ", figures, *abilities.of_type(troop), abilities.of_elite(troop.elite))


def leader_rules(words: Words, leader: Commander) -> str:
    worth = f"worth {counted(leader.banners, 'banner')}"
    facts = ["his death loses the battle" if leader.sudden_death else worth]
    if leader.flight_banners:
        facts.append(f"his flight gives the enemy {counted(leader.flight_banners, 'banner')}")
    if leader.flight_cards:
        facts.append(f"his flight costs {counted(leader.flight_cards, 'card')} for good")
    if blocks := leader.tied_until_blocks:
        facts.append(f"he stays with his guard until it is down to {counted(blocks, 'block')}")
    figures = f"**{words.safe(leader.name)}** (leader): {', '.join(facts)}."
    return joined(" ", figures, abilities.of_hero(leader.hero))


def _special_rules(words: Words) -> Iterator[str]:
    scenario = words.scenario
    if scenario.wall:
        yield wall_rules(words)
    if scenario.looting:
        yield camp_rules(words)
    if scenario.outflanking:
        yield (
            "Unless the table turns outflanking off, a unit hemmed in on all sides battles back"
            " with half its dice, and 2 at most (TH-FLANK-1)."
        )
    if scenario.fields(Trait.PHALANX):
        yield (
            "Order Mounted and Mounted Charge also order hoplites, who may move 1 hex and attack"
            " (CX-OPT-3)."
        )
    if scenario.leaders_cross_broken_ground:
        yield "Broken ground does not halt a leader who moves alone (TH-GROUND-2)."
    for seat, army in scenario.armies.items():
        side = words.side(seat)
        for troop in fielded(army):
            if picked := abilities.of_elite(troop.elite):
                yield f"**{capital(words.safe(troop.name))}** ({side}). {picked}"
        for leader in commanders(scenario, seat):
            if heroic := abilities.of_hero(leader.hero):
                yield f"**{words.safe(leader.name)}** ({side}). {heroic}"
        if army.opening_cards:
            cards = listing(CARDS[card].title for card in army.opening_cards)
            yield f"{side} start with {cards} in hand (CC-TURN-1)."
        if not army.swords_hit:
            yield f"{side} never hit with swords (TH-PERS-1)."
        if army.helmet_limit:
            yield f"{side} hit with {counted(army.helmet_limit, 'helmet')} at most (TH-PERS-2)."
        if army.reserves:
            yield (
                f"{side} have {words.troops(seat, army.reserves)} in reserve. From turn"
                f" {army.reserves_from_turn} each can replace a lost unit of its type, at"
                f" {hexes(army.reserve_hexes, 'or')} (TH-RESERVE-1)."
            )


def wall_rules(words: Words) -> str:
    wall = words.scenario.wall
    if wall is None:
        return "Across a wall's front, foot cancel a sword and may ignore a flag (CC-TER-7)."
    loss = dice(wall.attack_penalty) if wall.attack_penalty else "no dice"
    text = f"An attack across the wall's front loses {loss} (TH-WALL-3)."
    if wall.saves_for:
        text += (
            f" {listing(map(words.side, wall.saves_for))} behind it cancel each hit or flag from"
            f" missiles on a roll of {wall.save_on}+ (TH-WALL-5)."
        )
    return text


def camp_rules(words: Words) -> str:
    looting = words.scenario.looting
    if looting is None:
        return "A camp halts any unit that enters, and blocks sight (TH-CAMP-1)."
    owner = words.side(looting.owner)
    costs = (
        f"wins {counted(looting.banners, 'banner')}" if looting.banners else "",
        f"loses {counted(looting.blocks, 'block')}" if looting.blocks else "",
        f"costs {owner} {counted(looting.cards, 'card')} for good" if looting.cards else "",
    )
    does = listing(filter(None, costs)) or "removes it"
    return f"An enemy unit that enters the camp loots it: it {does} (TH-CAMP-2)."
