"""The field in words: all of it for a screen reader, or one hex, piece or card."""

from collections import defaultdict
from itertools import groupby

from bot.systems.ancients import briefing, hand
from bot.systems.ancients.reports.status import deck, side_standing, side_status
from bot.systems.ancients.words import Words, dice, fielded, ground, hexes
from bot.table.menus import Suggestion
from bot.table.wording import counted, lines, sentences
from rules.ancients.combat.retreat import supported
from rules.ancients.combat.strikes import fierce, inspired, outflanked
from rules.ancients.combat.targets import attacks, charging, shots, targets
from rules.ancients.model.cards import CARD_NAMES, CARDS, Card
from rules.ancients.model.hexes import (
    HEXES,
    INDEX,
    NEIGHBOURS,
    STRIPS,
    Hex,
    Section,
    find_hex,
    strip_of,
)
from rules.ancients.model.roster import troop_names
from rules.ancients.model.state import Piece, Stage
from rules.ancients.model.terrain import GROUND, Terrain
from rules.ancients.model.troops import Trait
from rules.ancients.view import BattleView
from rules.core.names import Names, capital, fold, listing

_TERRAIN = {
    Terrain.HILL: "At most 2 dice uphill, and 3 for foot from the top. It blocks sight",
    Terrain.FOREST: "It halts a move and blocks sight. At most 2 dice in or out, 1 for fire in",
    Terrain.BROKEN: "It halts mounted units. At most 2 dice in close combat, in or out",
    Terrain.SEA: "Nobody can enter it",
    Terrain.RIVER: "Nobody can enter it",
    Terrain.FORD: "It halts a move. At most 2 dice in or out, and 1 for fire from it",
    Terrain.FORTIFIED_CAMP: "Foot cancel a sword and may ignore a flag; all roll 1 die fewer",
    Terrain.STEEP_HILL: "Nobody can enter it, and it blocks sight",
}


def describe(view: BattleView) -> str:
    words = Words(view.scenario)
    terrain: dict[str, list[Hex]] = defaultdict(list)
    for at in HEXES:
        if at in view.tiles:
            terrain[ground(view, at)].append(at)
    return lines(
        "Rows run from A in the south to I in the north, and hexes count from the west. Rows B, D,"
        " F and H sit half a hex to the east, so D7 touches C7, C8, E7 and E8. The sections divide"
        " at hexes 5 and 9 of the long rows.",
        *(_army(words, view, seat) for seat in view.scenario.armies),
        "**Ground.** All that is not listed is clear.",
        *(f"- {capital(kind)}: {_runs(places)}" for kind, places in terrain.items()),
        deck(view),
    )


def _army(words: Words, view: BattleView, seat: str) -> str:
    def entry(at: Hex) -> str:
        foes = hexes(n for n in NEIGHBOURS[at] if view.holder(n) not in (None, seat))
        return (
            f"- {capital(words.piece(view, at))}: {words.strength(view, Piece(at))}"
            + (f"; on {GROUND[view.terrain(at)].name}" if at in view.tiles else "")
            + (f"; beside the enemy at {foes}" if foes else "")
        )

    held = (at for at in HEXES if view.holder(at) == seat)
    return lines(side_standing(words, view, seat), *map(entry, held))


def _runs(places: list[Hex]) -> str:
    """Hexes with the runs along a row shortened: "D6 to D10"."""
    groups = groupby(enumerate(places), lambda item: (item[1][0], INDEX[item[1]] - item[0]))
    runs = [[at for _, at in group] for _, group in groups]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def subjects(view: BattleView) -> list[Suggestion]:
    words = Words(view.scenario, markdown=False)
    held = [at for at in HEXES if view.holder(at)]
    return [
        *(Suggestion.of(at, capital(words.piece(view, at).removesuffix(f" {at}"))) for at in held),
        *(Suggestion(words.safe(name), name) for name in _named(view)),
        *(Suggestion.of(at, ground(view, at)) for at in HEXES if at not in held),
    ]


def _named(view: BattleView) -> list[str]:
    armies = view.scenario.armies.values()
    names = [
        *view.scenario.commanders,
        *(army.name for army in armies),
        *(troop.name for army in armies for troop in fielded(army)),
        *(rules.title for rules in CARDS.values()),
    ]
    return list(dict.fromkeys(names))


def _read(view: BattleView, subject: str) -> str:
    """A hex, or the name of a leader, an army, a kind of troops or a card."""
    names = Names("hex, piece or card", {name: [name] for name in _named(view)})
    if not names.exactly(subject):
        if card := CARD_NAMES.exactly(subject):
            return CARDS[card].title
        if any(letter.isdigit() for letter in subject) and len(fold(subject)) <= len("D 007"):
            return find_hex(subject)
        for army in view.scenario.armies.values():
            code = troop_names(army.troops).exactly(subject)
            if code and army.troops[code] in fielded(army):
                return army.troops[code].name
    return names.find(subject)


def topics(view: BattleView, subject: str) -> list[str]:
    name = _read(view, subject)
    if name in view.scenario.commanders:
        return ["Leaders"]
    if name not in HEXES:
        return ["The deck" if CARD_NAMES.exactly(name) else "Units"]
    return [
        *(["Units", "Close combat", "Flags and retreat"] if name in view.units else []),
        *(["Leaders"] if name in view.leaders else []),
        "Terrain" if name in view.tiles else "Orders and movement",
    ]


def inspect(view: BattleView, subject: str) -> str:
    words, name = Words(view.scenario), _read(view, subject)
    if name not in _named(view):
        return _hex(words, view, name)
    armies = view.scenario.armies.items()
    return lines(
        _leader(words, view, name) if name in view.scenario.commanders else "",
        *(side_status(words, view, seat) for seat, army in armies if army.name == name),
        *(
            _troop(words, view, seat, troop.code)
            for seat, army in armies
            for troop in fielded(army)
            if troop.name == name
        ),
        *(_card(view, card) for card in Card if CARDS[card].title == name),
    )


def _card(view: BattleView, card: Card) -> str:
    rules = CARDS[card]
    return lines(
        f"**{rules.title}.** {hand.effect(view, view.seat or view.active, card)} ({rules.rule})",
        f"Of {rules.copies} in the game, the discards hold {view.discards.count(card)}.",
    )


def _troop(words: Words, view: BattleView, seat: str, code: str) -> str:
    places = hexes(at for at, unit in view.units.items() if unit[:2] == (seat, code))
    return lines(
        briefing.troop_rules(words, view.army(seat), view.army(seat).troops[code]),
        f"{words.side(seat)} have {f'them at {places}' if places else 'none on the field'}.",
    )


def _leader(words: Words, view: BattleView, name: str) -> str:
    for at, leader in view.leaders.items():
        if leader.name == name:
            return _hex(words, view, at)
    rules = briefing.leader_rules(words, view.scenario.commanders[name])
    return lines(rules, f"He is off the field ({view.fates.get(name, 'removed')}).")


def _hex(words: Words, view: BattleView, at: Hex) -> str:
    sections = "; ".join(
        f"{words.side(seat)}: "
        + listing(s for s in Section if strip_of(s, army.home) in STRIPS[at])
        for seat, army in view.scenario.armies.items()
    )
    leader = view.leaders.get(at)
    return lines(
        f"**{at}**: {ground(view, at)}. {_terrain(words, view.terrain(at))}".rstrip(),
        _unit(words, view, at) if at in view.units else "",
        briefing.leader_rules(words, view.scenario.commanders[leader.name]) if leader else "",
        f"-# It touches {hexes(NEIGHBOURS[at])}. Section for {sections}.",
    )


def _terrain(words: Words, terrain: Terrain) -> str:
    if terrain is Terrain.RAMPART:
        return briefing.wall_rules(words)
    if terrain is Terrain.CAMP:
        return briefing.camp_rules(words)
    armies = words.scenario.armies.values()
    troops = [troop for army in armies for troop in fielded(army)]
    barred = dict.fromkeys(words.safe(t.name) for t in troops if terrain in t.barred_from)
    closed = (
        f" {capital(listing(barred))} can neither enter it nor attack into it." if barred else ""
    )
    return f"{_TERRAIN[terrain]} ({GROUND[terrain].rule}).{closed}" if terrain in _TERRAIN else ""


def _steadied(view: BattleView, at: Hex) -> str:
    """The flags that a unit may ignore for its company; its type and terrain tell their own."""
    company = {"supported": supported(view, at), "led": at in view.leaders}
    grounds = [reason for reason, holds in company.items() if holds]
    flags = counted(len(grounds), "flag")
    return f"{capital(listing(grounds))}, so it may ignore {flags}." if grounds else ""


def _unit(words: Words, view: BattleView, at: Hex) -> str:
    unit = view.units[at]
    reach = hexes([*attacks(view, at), *shots(view, at)], "or")
    limit = view.army(unit.seat).helmet_limit
    helmets = f"it hits with up to {counted(limit, 'helmet')}" if limit else "its helmets hit"
    battling = at in view.orders and any(task.stage is Stage.BATTLE for task in view.stack)
    now = [f"{to} ({dice(s.count)})" for to, s in targets(view, at).items()] if battling else []
    heeds = Trait.UNTAMED not in view.troop(unit).traits
    later = "In a later turn it" if at in view.orders else "It"
    facts = sentences(
        "Ordered this turn." if at in view.orders else "",
        _steadied(view, at) if heeds else "",
        f"A leader is near, so {helmets}." if heeds and inspired(view, at) else "",
        "At full strength, so it is at its fiercest." if fierce(view, at) else "",
        "It has charged, and must attack." if at in charging(view) else "",
        "**Outflanked**, so it battles back weakly." if outflanked(view, at) else "",
        f"It can battle {listing(now, 'or')}." if now else "",
        f"{later} could battle {reach}." if reach and not now else "",
    )
    return lines(
        f"{words.side(unit.seat)}: **{words.unit(unit)}**, {words.strength(view, Piece(at))}.",
        facts,
        briefing.troop_rules(words, view.army(unit.seat), view.troop(unit)),
    )
