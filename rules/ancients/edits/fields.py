"""What a GM can set: the fields, how their targets and values are read, and what to suggest."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.ancients.model.hexes import HEXES, INDEX, Hex, find_hex
from rules.ancients.model.roster import troop_names
from rules.ancients.model.state import Fate, Position, Unit
from rules.ancients.model.terrain import GROUND
from rules.core import EditField, Illegal, Refusal, Unreadable
from rules.core.amounts import amount
from rules.core.names import Names, fold, quoted

FIELDS = (
    EditField(
        "unit", "A hex; then a side and a type (such as MI), another hex to move to, or none"
    ),
    EditField("blocks", "A unit's hex; then its number of blocks, or a change such as -1"),
    EditField("leader", "A leader; then his hex, killed or fled"),
    EditField("terrain", "A hex; then its terrain (broken ground, rampart NW NE)"),
    EditField("banners", "A side; then the banners that it has won, or a change such as +1"),
)
FIELD_NAMES = Names("field", {field.key: [field.key] for field in FIELDS})
NOTHING = ("none", "empty", "remove", "nothing")
FATES = Names("fate", {Fate.KILLED: ["killed", "dead", *NOTHING], Fate.FLED: ["fled", "off"]})


def hex_in(text: str) -> Hex | None:
    """The hex that a value names, if it looks like one."""
    named = re.fullmatch(r"(?:to )?([a-z] ?[0-9]+|[0-9]+ ?[a-z])", fold(text))
    return find_hex(named[1]) if named else None


def named_unit(position: Position, text: str) -> Unit:
    words = fold(text).split()
    if len(words) < 2:
        raise Unreadable(
            f"{quoted(text)} is not enough. Give a side and then a type, such as MI; "
            "a hex to move the unit to; or “none”."
        )
    sides = side_names(position)
    # A side's name may have several words, so the longest that fits is taken.
    cuts = [n for n in range(1, len(words)) if sides.exactly(" ".join(words[:n]))]
    cut = max(cuts, default=1)
    seat = sides.find(" ".join(words[:cut]))
    troops = position.army(seat).troops
    code = troop_names(troops).find(" ".join(words[cut:]))
    return Unit(seat, code, troops[code].blocks)


def unit_at(position: Position, at: Hex) -> Unit:
    if at not in position.units:
        raise Illegal(f"There is no unit at {at}. To add one, set “unit” to a side and a type.")
    return position.units[at]


def number(text: str, now: int, most: int, what: str) -> int:
    with suppress(Unreadable):
        if 0 <= (value := amount(text, now)) <= most:
            return value
    raise Unreadable(
        f"{what} must be a number from 0 to {most}, not {quoted(text)}. "
        f"It is {now} now: +1 adds one, and -1 takes one away."
    )


def side_names(position: Position) -> Names[str]:
    armies = position.scenario.armies
    return Names("side", {seat: [seat, army.name] for seat, army in armies.items()})


def leader_names(position: Position) -> Names[str]:
    return Names("leader", {name: [name] for name in position.scenario.commanders})


def targets(position: Position, field: str) -> Sequence[str]:
    occupied = sorted(position.units, key=INDEX.__getitem__)
    choices: dict[str | None, Sequence[str]] = {
        "unit": list(dict.fromkeys([*occupied, *HEXES])),
        "blocks": occupied,
        "leader": list(position.scenario.commanders),
        "terrain": HEXES,
        "banners": list(position.scenario.armies),
    }
    return choices.get(FIELD_NAMES.exactly(field), ())


def values(position: Position, field: str, target: str) -> Sequence[str]:
    armies = position.scenario.armies
    with suppress(Refusal):
        match FIELD_NAMES.find(field):
            case "unit":
                types = {seat: troop_names(army.troops) for seat, army in armies.items()}
                named = (
                    f"{seat} {each.shown(code)}" for seat, each in types.items() for code in each
                )
                return ["none", *named]
            case "blocks":
                full = position.troop(unit_at(position, find_hex(target))).blocks
                return [str(blocks) for blocks in range(full, -1, -1)]
            case "leader":
                seat = position.scenario.commanders[leader_names(position).find(target)].seat
                return [*Fate, *(at for at in HEXES if position.holder(at) == seat)]
            case "terrain":
                plain = [ground.name for ground in GROUND.values() if ground.name != "rampart"]
                return [*plain, "rampart NW NE", "rampart SW SE"]
            case "banners":
                needed = armies[side_names(position).find(target)].banners_to_win
                return [str(banners) for banners in range(needed + 1)]
    return ()
