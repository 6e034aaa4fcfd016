"""`/game export`: a game as JSON, and its story as Markdown. The JSON needs no rules to run."""

import json
from datetime import UTC, datetime
from typing import Any

from bot.store.records import Entry, Override, Status, Table, Warrant
from bot.table.audit.exported import checksum, record_hash
from bot.table.core import history, seats
from bot.table.core.dice import commitment
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.roll_log import Ledger, ListedSecret, list_rolls, log_hash
from bot.table.core.sitting import Caller
from bot.table.core.threads import urgency_of
from bot.table.gm.record import before_and_after
from bot.table.messages import Document, Message
from bot.table.watching import story
from bot.table.wording import lines

FORMAT = 1


async def within_reach(referee: Referee, caller: Caller) -> list[Table]:
    """The channel's games, and then the caller's finished ones from the rest of the server."""
    here = await referee.store.games.of_channel(caller.channel, 100)
    own = await referee.store.games.of_user(caller.user)
    return here + [
        table for table in own if table.channel != caller.channel and _his(table, caller)
    ]


def _his(table: Table, caller: Caller) -> bool:
    """Whether it is a finished game of this server that he played or ran."""
    member = table.member(caller.user)
    took_part = member is not None and bool(
        member.gm or member.held or table.chairs_of(caller.user)
    )
    return took_part and table.server == caller.server and table.status == Status.OVER


async def export(referee: Referee, caller: Caller) -> Message:
    games = referee.store.games
    named = await games.by_id(caller.game) if caller.game else None
    sitting = await referee.look(named.id if named and _his(named, caller) else caller)
    table = sitting.table
    entries = await history.read_entries(referee, table.id, range(1, table.head + 1))
    overrides = (await games.overrides(table.id))[: table.overrides]
    scenario = await referee.scenario(table)
    name = f"keryx-game-{table.id}"
    data = await referee.work_through(table, lambda: _as_json(table, scenario, entries, overrides))
    documents = [Document(f"{name}.json", data)]
    note = ""
    try:
        told = await referee.work_through(
            table, lambda: story.whole_story(sitting, entries, overrides)
        )
        documents.append(Document(f"{name}.md", told.encode()))
    except Exception as error:
        note = f"The story could not be written (reference `{report(error, 'exporting')}`)."
    if table.status == Status.OVER:
        text = "The whole game. `keryx verify` checks every roll and step in the JSON file."
    else:
        text = "The game so far. Hands and the dice secret are left out until it ends."
    return Message(lines(text, note), documents=documents)


def _as_json(
    table: Table, scenario: str, entries: dict[int, Entry], overrides: list[Override]
) -> bytes:
    over = table.status == Status.OVER
    steps = [entries[number].step for number in sorted(entries)]
    rolls, others = list_rolls(steps, table.head)
    ledger = Ledger(
        rolls=rolls,
        other_rolls=others if over else [],
        secrets=[
            ListedSecret(
                first_roll=secret.first_roll,
                commitment=commitment(secret.key),
                secret=secret.key if secret.revealed else None,
            )
            for secret in table.secrets
        ],
        roll_log_hash=log_hash(rolls, others) if over else None,
    )
    export: dict[str, Any] = {
        "format": FORMAT,
        "scenario": table.scenario_id,
        "title": table.title,
        "players": {chair.seat: seats.holder(table, chair) for chair in table.chairs},
        "settings": table.settings,
        "hints": {chair.seat: chair.hints for chair in table.chairs},
        **ledger.model_dump(),
        **_play(table, scenario, entries, overrides, whole=over),
    }
    export["steps"] = list(export["steps"])
    export["record_hash"] = record_hash(export) if over and steps else None
    export["checksum"] = checksum(export)
    return _one_item_a_line(export).encode()


async def hash_at(referee: Referee, table: Table, last: int) -> str:
    """The record hash for the verdict of a game that ended at this step."""
    entries = await history.read_entries(referee, table.id, range(1, last + 1))
    overrides = (await referee.store.games.overrides(table.id))[: table.overrides]
    scenario = await referee.scenario(table)
    return await referee.work_through(
        table,
        lambda: record_hash(_play(table, scenario, entries, overrides, whole=True)),
        urgency_of(table),
    )


def _play(
    table: Table, scenario: str, entries: dict[int, Entry], overrides: list[Override], whole: bool
) -> dict[str, Any]:
    """The part of an export that is hashed. Private actions are only in a `whole` one."""
    steps = [entries[number].step for number in sorted(entries)]
    standing = set(history.numbers(history.in_force(steps, len(steps))))
    result = steps[-1].result if steps else None
    return {
        "result": result and result.model_dump(),
        "overrides": [_override(table, override) for override in overrides],
        # One at a time, since a long game's are enough to make Python's collector hold up the loop.
        "steps": (
            step.model_dump(include={"number", "parent", "origin", "seat", "moment"})
            | {
                "at": _iso(step.at),
                "in_force": step.number in standing,
                "action": step.action if step.action and (whole or not step.private) else None,
                "events": json.loads(entries[step.number].events),
            }
            | ({"edit": step.edit} if step.edit else {})
            for step in steps
        ),
        "scenario_file": scenario,
    }


def _override(table: Table, override: Override) -> dict[str, Any]:
    before, after = before_and_after(table, override)
    # A GM's own is hashed as it always was.
    unsaid = {"people", "warrant"} if override.warrant == Warrant.OFFICE else {"people"}
    return override.model_dump(exclude=unsaid) | {
        "gm": table.members[override.gm].name,
        "before": before,
        "after": after,
        "at": _iso(override.at),
        "of_people": any(override.people),
    }


def _one_item_a_line(export: dict[str, Any]) -> str:
    """JSON that a person can read, at a fraction of the size of fully indented JSON."""

    def value(item: object) -> str:
        if isinstance(item, list) and item:
            return "[\n  " + ",\n  ".join(json.dumps(part) for part in item) + "\n ]"
        return json.dumps(item)

    return "{\n" + ",\n".join(f' "{key}": {value(item)}' for key, item in export.items()) + "\n}\n"


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
