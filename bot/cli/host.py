"""Commands for whoever hosts the bot."""

import asyncio
import logging
import re
import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import discord
import platformdirs
import typer
from filelock import FileLock, Timeout
from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.chat.channels import NETWORK_ERRORS
from bot.chat.client import PERMISSIONS, Keryx, ShardedKeryx
from bot.store.copies import back_up
from bot.store.database import Database
from bot.table.library import Library
from rules.core import Refusal

log = logging.getLogger(__name__)

_WHERE = "on the Bot page of your application at https://discord.com/developers/applications"
_REJECTED = f"Discord rejected DISCORD_TOKEN. Reset the token {_WHERE}, and set the new one."
_CLOSE_CODES = {
    4004: _REJECTED,
    4011: "The bot is on too many servers for its connections. Set KERYX_SHARDS=auto.",
}


class Settings(BaseSettings):
    """From the environment, or else from `.env` in the working folder."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    keryx_database: Path = platformdirs.user_data_path("keryx", appauthor=False) / "keryx.db"
    keryx_shards: str = "1"

    @classmethod
    def read(cls) -> "Settings":
        try:
            return cls()
        except UnicodeDecodeError:
            raise Refusal("The file .env is not in UTF-8. Save it again as UTF-8.") from None

    @property
    def database(self) -> Path:
        return self.keryx_database.expanduser().resolve()

    @property
    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip().removeprefix("Bot ")
        if not token:
            raise Refusal(
                f"Set DISCORD_TOKEN, in the environment or in a .env file, to the token {_WHERE};"
                " or try `keryx demo`, which needs none."
            )
        if not re.fullmatch(r"[!-~]+", token):
            raise Refusal(
                f"DISCORD_TOKEN has a space or an odd letter in it. Copy it again {_WHERE}."
            )
        return token


def run(ctx: typer.Context) -> None:
    """Run the bot. It needs DISCORD_TOKEN; KERYX_DATABASE and KERYX_SHARDS are optional."""
    settings = Settings.read()
    token, database = settings.token, settings.database
    bot = _client(database, ctx.obj, settings.keryx_shards)
    database.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        database.touch(mode=0o600, exist_ok=False)  # it will hold dice secrets and hands
    try:
        with FileLock(f"{database}.lock", timeout=0):
            # Never DEBUG, at which discord.py logs private messages, and so hands.
            logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
            logging.getLogger("discord").setLevel(logging.WARNING)
            asyncio.run(_serve(bot, token, database))
    except Timeout:
        raise Refusal(
            f"Another Keryx is already running on {database}. Stop it first, or set"
            " KERYX_DATABASE to another file."
        ) from None


def _client(database: Path, library: Library, shards: str) -> Keryx:
    if shards == "1":
        return Keryx(database, library, None)
    if shards.lower() == "auto" or (shards.isdecimal() and int(shards) > 0):
        count = int(shards) if shards.isdecimal() else None
        return ShardedKeryx(database, library, None, shard_count=count)
    raise Refusal("KERYX_SHARDS must be auto, or a number of gateway connections such as 2.")


async def _serve(bot: Keryx, token: str, database: Path) -> None:
    await _check(database)
    async with bot:
        serving = asyncio.create_task(_connect(bot, token, database))
        for stop in signal.SIGTERM, signal.SIGINT:
            with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving
    log.info("Keryx has stopped. Every game is saved.")


async def _check(path: Path) -> None:
    """Refuse a database that cannot be used before troubling Discord."""
    database = Database(path)
    await database.open()
    await database.close()


async def _connect(bot: Keryx, token: str, database: Path) -> None:
    try:
        await bot.login(token)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        log.info("Keryx is running, with its games in %s", database)
        log.info("Invite it to a server with %s", invite)
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        otherwise = f"Discord closed the connection (code {closed.code}). Start Keryx again."
        raise Refusal(_CLOSE_CODES.get(closed.code, otherwise)) from None
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord answered {error.status} at start-up. Try again in a few minutes."
        ) from None
    except NETWORK_ERRORS:
        raise Refusal("Discord cannot be reached. Check the network, and try again.") from None


def backup(file: Annotated[Path, typer.Argument(help="The copy to make.")]) -> None:
    """Copy the database safely, even while the bot is running."""
    database = Settings.read().database
    back_up(database, file)
    typer.echo(f"Copied {database} to {file}.")
