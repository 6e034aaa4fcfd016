"""Commands for whoever hosts the bot."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.environment import Settings
from bot.cli.presence import Presence
from bot.cli.serving import serve
from bot.store import copies
from bot.store.backups import KEPT_DAYS, Backups
from bot.store.copies import Contents
from bot.store.errors import Damaged
from bot.store.schema import MIGRATIONS
from bot.table import heap
from bot.table.wording import counted
from rules.core import Refusal

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop


def run(ctx: typer.Context) -> None:
    """Run the bot. It needs DISCORD_TOKEN; the other settings are optional."""
    settings = Settings.read()
    # A wrong one is refused before any file is made.
    *_, database = settings.token, settings.shards, settings.page, settings.database
    _make_room_for(database)
    with Presence(database).alone("Stop it first, or set KERYX_DATABASE to another file."):
        with suppress(FileExistsError):
            database.touch(mode=0o600, exist_ok=False)  # it will hold dice secrets and hands
        heap.shorten_pauses()
        heap.keep_small()
        run_loop(serve(settings, ctx.obj))


def backup(file: Annotated[Path, typer.Argument(help="The copy to make.")]) -> None:
    """Copy the database, even while the bot is running, and check the copy."""
    database = Settings.read().database
    if not database.exists() or copies.examine(database, thoroughly=False).empty:
        found = "an empty database" if database.exists() else "no database"
        raise Refusal(f"There is {found} at {database}. Set KERYX_DATABASE to the bot's own.")
    if file.is_dir():
        raise Refusal(f"{file} is a folder. Name the copy too, as in {file / 'copy.db'}.")
    contents = copies.back_up(database, file)
    typer.echo(f"Copied {database} to {file}. The copy is sound, and holds {describe(contents)}.")


def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup. Omit it for a list.")] = None,
) -> None:
    """Put a backup in the database's place. The database that was there is kept."""
    backups = Settings.read().backups
    if file is None:
        typer.echo(_listed(backups))
        return
    if not file.exists() and (backups.folder / file).exists():
        file = backups.folder / file
    _make_room_for(backups.database)
    with Presence(backups.database).alone("Stop it, and then restore."):
        try:
            contents, replaced = backups.restore(file)
        except Damaged:
            raise Refusal(
                f"{file} is damaged, or is not a database, so nothing was changed. Choose another"
                " backup: keryx restore lists them."
            ) from None
    typer.echo(f"Restored {describe(contents)} to {backups.database}.")
    if replaced:
        typer.echo(f"The database that was there is kept for {KEPT_DAYS} days as {replaced}.")
    typer.echo("Start Keryx. It will tell each unfinished game, and give it a new dice secret.")
    if contents.format < len(MIGRATIONS):
        typer.echo(
            "To go back to an older Keryx, install it first: this one would upgrade the file."
        )


def health() -> None:
    """Succeed only if the bot is running and connected, for a supervisor's health check."""
    presence = Presence(database := Settings.read().database)
    if not presence.running():
        raise Refusal(f"Keryx is not running on {database}.")
    if not presence.connected():
        raise Refusal("Keryx is running, but is not in touch with Discord. Its log says why.")
    typer.echo("Keryx is running, and connected to Discord.")


def describe(contents: Contents) -> str:
    return f"{counted(contents.games, 'game')} ({contents.unfinished} unfinished)"


def _listed(backups: Backups) -> str:
    if not (kept := backups.kept()):
        raise Refusal(f"There are no backups in {backups.folder}. Name the file to restore.")
    heading = f"To restore one, stop Keryx and give its name. In {backups.folder}, newest first:"
    return "\n".join([heading, *(backup.path.name for backup in reversed(kept))])


def _make_room_for(database: Path) -> None:
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        Path(f"{database}.lock").touch()
    except OSError as error:
        raise Refusal(
            f"Keryx cannot write to {error.filename} ({error.strerror}). Give this user that"
            " folder and its files, or set KERYX_DATABASE to a file in another."
        ) from None
