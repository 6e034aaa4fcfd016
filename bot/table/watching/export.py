"""`/game export`: a game as JSON, and its story as Markdown. The JSON needs no rules to run."""

import json
from datetime import UTC, datetime
from typing import Any

from bot.store.records import Entry, Override, Status, Table
from bot.table import history, seats
from bot.table.dice import commitment
from bot.table.faults import report
from bot.table.gm.overrides import before_and_after
from bot.table.ledger import Ledger, ListedSecret, list_rolls, log_hash
from bot.table.messages import Document, Message, lines
from bot.table.referee import Referee
from bot.table.sitting import Caller
from bot.table.watching import chronicle

FORMAT = 1


async def export(referee: Referee, caller: Caller) -> Message:
    sitting = await referee.look(caller)
    table, games = sitting.table, referee.store.games
    entries = await games.entries(table.id, range(1, table.head + 1))
    overrides = await games.overrides(table.id)
    scenario = await referee.scenario(table)
    name = f"keryx-game-{table.id}"
    data = await referee.at_leisure(lambda: _as_json(table, scenario, entries, overrides))
    documents = [Document(f"{name}.json", data)]
    note = ""
    try:
        story = await referee.at_leisure(lambda: chronicle.whole_story(sitting, entries, overrides))
        documents.append(Document(f"{name}.md", story.encode()))
    except Exception as error:
        note = f"The story could not be written (reference `{report(error, 'exporting')}`)."
    if table.status == Status.OVER:
        text = "The whole game. `keryx verify` checks every roll in the JSON file."
    else:
        text = "The game so far. Hands and the dice secret are left out until it ends."
    return Message(lines(text, note), documents=documents)


def _as_json(
    table: Table, scenario: str, entries: dict[int, Entry], overrides: list[Override]
) -> bytes:
    over = table.status == Status.OVER
    steps = [entries[number].step for number in sorted(entries)]
    standing = set(history.numbers(history.in_force(steps, table.head)))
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
    result = steps[-1].result if steps else None
    export: dict[str, Any] = {
        "format": FORMAT,
        "scenario": table.scenario_id,
        "title": table.title,
        "result": result and result.model_dump(),
        "players": {chair.seat: seats.holder(table, chair) for chair in table.chairs},
        "settings": table.settings,
        **ledger.model_dump(),
        "overrides": [_override(table, override) for override in overrides],
        "steps": [
            step.model_dump(include={"number", "parent", "origin", "seat", "moment"})
            | {
                "at": _iso(step.at),
                "in_force": step.number in standing,
                "action": step.action if step.action and (over or not step.private) else None,
                "events": json.loads(entries[step.number].events),
            }
            for step in steps
        ],
        "scenario_file": scenario,
    }
    return _one_item_a_line(export).encode()


def _override(table: Table, override: Override) -> dict[str, Any]:
    before, after = before_and_after(table, override)
    named = {"gm": table.members[override.gm].name, "before": before, "after": after}
    return override.model_dump(exclude={"people"}) | named | {"at": _iso(override.at)}


def _one_item_a_line(export: dict[str, Any]) -> str:
    """JSON that a person can read, at a fraction of the size of fully indented JSON."""

    def value(item: object) -> str:
        if isinstance(item, list) and item:
            return "[\n  " + ",\n  ".join(json.dumps(part) for part in item) + "\n ]"
        return json.dumps(item)

    return "{\n" + ",\n".join(f' "{key}": {value(item)}' for key, item in export.items()) + "\n}\n"


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
