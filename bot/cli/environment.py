"""A host's settings, read as people really paste them."""

import os
import re
from pathlib import Path

import platformdirs
from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.chat.trouble import BOT_PAGE
from bot.store.backups import Backups
from bot.web.address import Address
from rules.core import Refusal

_WRAPPING = " \t\r\n\"'`“”‘’<>"
_OFF = {"off", "no", "none", "false", "0"}
_NOT_TOKENS = {
    r"\d+": "an application's id",
    r"[0-9a-f]{64}": "an application's public key",
    r"[\w-]{32}": "an OAuth2 client secret",
}


def data_folder() -> Path:
    return platformdirs.user_data_path("keryx", appauthor=False)


class Settings(BaseSettings):
    """From the environment, or else from `.env` in the working folder."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    keryx_database: str = ""
    keryx_backups: str = ""
    keryx_shards: str = ""
    keryx_public_url: str = ""
    keryx_listen: str = ""

    @field_validator(
        "keryx_database", "keryx_backups", "keryx_shards", "keryx_public_url", "keryx_listen"
    )
    @classmethod
    def _unwrap(cls, value: str) -> str:
        """Docker's --env-file keeps the quotes round a value."""
        return value.strip(_WRAPPING)

    @classmethod
    def read(cls) -> "Settings":
        try:
            return cls()
        except UnicodeDecodeError:
            raise Refusal("The file .env is not in UTF-8. Save it again as UTF-8.") from None

    @property
    def database(self) -> Path:
        path = _path(self.keryx_database or str(data_folder() / "keryx.db"))
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Set KERYX_DATABASE to a file, such as keryx.db.")
        return path

    @property
    def backs_up(self) -> bool:
        return self.keryx_backups.lower() not in _OFF

    @property
    def backups(self) -> Backups:
        usual = not self.backs_up or self.keryx_backups.lower() in {"", "on", "yes", "true", "1"}
        return Backups(self.database, None if usual else _path(self.keryx_backups))

    @property
    def shards(self) -> int | None:
        """None for as many as Discord advises."""
        shards = self.keryx_shards.lower() or "1"
        if shards == "auto":
            return None
        if shards.isdecimal() and int(shards) > 0:
            return int(shards)
        raise Refusal("KERYX_SHARDS must be auto, or a number of gateway connections such as 2.")

    @property
    def page(self) -> Address | None:
        """Where the board page is served, if it is."""
        if self.keryx_public_url.lower() in {"", *_OFF}:
            return None
        return Address.read(self.keryx_public_url, self.keryx_listen)

    @property
    def token(self) -> str:
        pasted = self.discord_token.get_secret_value().strip(_WRAPPING)
        pasted = re.sub(r"(?i)^bot\s+|\s+#.*", "", pasted)
        token = "".join(pasted.strip(_WRAPPING).split())
        if not token:
            raise Refusal(
                f"Set DISCORD_TOKEN, in the environment or in a .env file, to the token {BOT_PAGE};"
                " or try `keryx demo`, which needs none."
            )
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise Refusal(
                f"DISCORD_TOKEN has a character that no token has. Copy it again {BOT_PAGE}."
            )
        return token

    def rejected(self) -> Refusal:
        """Why Discord will not take the token, as far as its shape tells."""
        for shape, what in _NOT_TOKENS.items():
            if re.fullmatch(shape, self.token):
                return Refusal(f"DISCORD_TOKEN looks like {what}. Set it to the token {BOT_PAGE}.")
        if not re.fullmatch(r"[^.]+\.[^.]+\.[^.]+", self.token):
            return Refusal(
                "DISCORD_TOKEN is not a whole token, which is three parts joined by full stops."
                f" Copy it again {BOT_PAGE}."
            )
        source = "the environment" if os.environ.get("DISCORD_TOKEN") else ".env"
        return Refusal(
            f"Discord rejected the DISCORD_TOKEN in {source}: it is cut short, or has been reset"
            f" since. Reset the token {BOT_PAGE}, and set the new one."
        )


def _path(text: str) -> Path:
    try:
        return Path(text).expanduser().resolve()
    except RuntimeError:
        raise Refusal(f"The path {text} leads nowhere. Write it out in full.") from None
