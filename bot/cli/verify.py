"""`keryx verify`: check a finished game's dice, and play its record through the rules."""

import json
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from bot.cli.workshop import warn
from bot.store.records import Origin, Warrant
from bot.table.audit.exported import Altered, Export, Record, check_hashes, until
from bot.table.audit.replaying import play_through
from bot.table.core import endings, roll_log
from bot.table.core.dice import spell
from bot.table.library import Library, System
from bot.table.wording import counted, one_line
from rules.core import Refusal
from rules.core.names import listing
from scenarios.decoding import to_text

_CONCESSIONS = {endings.RESIGNATION, endings.FORFEIT}


def verify(
    ctx: typer.Context,
    export: Annotated[Path, typer.Argument(help="The .json file from /game export.")],
) -> None:
    """Check every roll and step of a finished game, and say what that proves."""
    text = to_text(export.read_bytes(), warn)
    try:
        record = Record.model_validate_json(text)
    except ValidationError as error:
        mistake = error.errors()[0]
        where = ".".join(map(str, mistake["loc"])) or "the file"
        raise Refusal(
            f"{export} is not an export from Keryx ({where}: {mistake['msg']}). Use the .json file"
            " from /game export."
        ) from None
    roll_log.verify(record)
    system = _rules(ctx.obj, record)
    reworded = play_through(record, system)
    check_hashes(written := json.loads(text))
    lines = [
        *_proved(record, system),
        "",
        *_hashes(record),
        "",
        *_limits(record, written, reworded),
    ]
    typer.echo("\n".join(map(one_line, lines)))


def _rules(library: Library, record: Record) -> System:
    try:
        system = library.load(record.scenario_file)
    except Refusal as refusal:
        raise Altered(f"The scenario in the export cannot be loaded. {refusal}") from None
    if (system.id, system.title) != (record.scenario, record.title):
        raise Altered("The scenario in the export is not the one that it names.")
    return system


def _proved(record: Record, system: System) -> list[str]:
    assert record.result
    count = len({roll.number for roll in (*record.rolls, *record.other_rolls)})
    winners = listing(seat.name for seat in system.game.seats if seat.id in record.result.winners)
    overrides = sum(ruling.warrant == Warrant.OFFICE for ruling in record.overrides)
    result = f"{f'victory for {winners}' if winners else 'no winner'} ({record.result.condition})"
    lines = [
        f"All {counted(count, 'roll')} are there, in order, and match the secret or the GM.",
        f"All {counted(len(record.steps), 'step')} are legal, and the rules give their events.",
        f"The result is given as {result}."
        if record.result.condition in _CONCESSIONS
        else f"They lead to the result: {result}.",
        f"The GM made {counted(overrides, 'override')}, and changed the position and"
        " the dice only as they say."
        if overrides
        else "The GM changed neither the position nor the dice.",
    ]
    if others := len(record.overrides) - overrides:
        lines.append(f"The players made {counted(others, 'ruling')}, which the steps bear out.")
    for rolls, status in (record.rolls, ""), (record.other_rolls, " (no longer in force)"):
        lines += [
            f"Set by the GM: #{roll.number} {roll.label}: {_set_faces(roll)}{status}"
            for roll in rolls
            if roll.set_by_gm
        ]
    return lines


def _set_faces(roll: roll_log.ListedRoll) -> str:
    faces = spell(tuple(roll.faces))
    dice = [str(die + 1) for die in range(len(roll.faces)) if die not in roll.left_to_chance]
    if not roll.left_to_chance:
        return faces
    return f"{faces}, only {'die' if len(dice) == 1 else 'dice'} {listing(dice)}"


def _hashes(record: Record) -> list[str]:
    caveat = (
        "That shows a game that could have been played. It is the one that was played only if"
        " these match the channel's first post and its verdict:"
    )
    return [
        caveat,
        *(f"Commitment, from roll #{s.first_roll}: {s.commitment}" for s in record.secrets),
        f"Roll log hash: {record.roll_log_hash}",
        *([f"Record hash: {record.record_hash}"] if record.record_hash else []),
    ]


def _limits(record: Record, written: Export, reworded: int) -> list[str]:
    assert record.result
    who_conceded = "which side gave up, " * (record.result.condition in _CONCESSIONS)
    unhashed = (
        f"{who_conceded}the headings of steps, a move swapped for another that leads to the same"
        " rolls, and an override that left play alone"
    )
    late = len(record.overrides) - len(until(written["steps"][-1], written["overrides"]))
    deals = sum(step.origin == Origin.REDEAL and bool(step.events) for step in record.steps)
    limits = [
        f"If the verdict has no record hash, as in the first release: {unhashed}."
        if record.record_hash
        else f"With no record hash in the file: {unhashed}. If the verdict has one, this file"
        " has been altered.",
        "People's names, the GM's reasons, the times of day, and who sat at the keyboard.",
        "That each standing order was followed: they are private, and not exported.",
        "That the host, who holds the secret, did not look ahead.",
        f"The {counted(late, 'override')} made after the verdict." if late else "",
        f"Why the hands were dealt anew, {counted(deals, 'time')}." if deals else "",
        f"The wording of {counted(reworded, 'roll')}, which today's rules label otherwise."
        if reworded
        else "",
    ]
    return ["Not proved:", *(f"- {limit}" for limit in limits if limit)]
