"""`keryx verify`: check the dice of a finished game."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from bot.table import ledger
from bot.table.dice import spell
from bot.table.messages import counted
from bot.table.text import one_line
from rules.core import Refusal


def verify(
    export: Annotated[Path, typer.Argument(help="The .json file from /game export.")],
) -> None:
    """Recompute every roll of a finished game, and print the hashes to compare with the channel."""
    try:
        record = ledger.Ledger.model_validate_json(
            export.read_bytes().removeprefix(b"\xef\xbb\xbf")
        )
    except ValidationError as error:
        mistake = error.errors()[0]
        where = ".".join(map(str, mistake["loc"])) or "the file"
        raise Refusal(
            f"{export} is not an export from Keryx ({where}: {mistake['msg']}). Use the .json file"
            " from /game export."
        ) from None
    ledger.verify(record)
    count = len({roll.number for roll in (*record.rolls, *record.other_rolls)})
    lines = [f"All {counted(count, 'roll')} are there, in order, and match the secret or the GM."]
    for rolls, status in (record.rolls, ""), (record.other_rolls, " (no longer in force)"):
        lines += [
            f"Set by the GM: #{roll.number} {roll.label}: {spell(tuple(roll.faces))}{status}"
            for roll in rolls
            if roll.set_by_gm
        ]
    lines.append("Compare these with the channel's first post and its verdict:")
    lines += [
        f"Commitment, from roll #{secret.first_roll}: {secret.commitment}"
        for secret in record.secrets
    ]
    lines.append(f"Roll log hash: {record.roll_log_hash}")
    typer.echo("\n".join(map(one_line, lines)))
