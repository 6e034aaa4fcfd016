"""What stands between the bot and Discord, and the cure, in words for its host."""

import aiohttp
import discord

from rules.core import Refusal

NETWORK_ERRORS = (aiohttp.ClientError, OSError)
PORTAL = "https://discord.com/developers/applications"
BOT_PAGE = f"on the Bot page of your application at {PORTAL}"

_CODES = {
    30034: "The bot has created as many commands as Discord allows in a day, which passes.",
    50035: "Discord finds fault with what Keryx sent (code 50035). Upgrade Keryx, or report it.",
}


def explain(error: BaseException) -> str:
    """Never the words of a library's error, which could hold a token."""
    match error:
        case Refusal():
            return str(error)
        case discord.GatewayNotFound() if error.__cause__:
            return explain(error.__cause__)
        case discord.HTTPException():
            return _CODES.get(error.code) or _answered(error.status, error.code)
        case aiohttp.ClientResponseError():
            return _answered(error.status)
        case aiohttp.ClientConnectorCertificateError():
            return (
                "This machine does not trust Discord's certificate. Check its date, and install its"
                " root certificates (on macOS, run Install Certificates.command in Python's folder;"
                " on Linux, install ca-certificates)."
            )
        case aiohttp.ClientConnectorDNSError():
            return "Discord's address cannot be looked up. Check this machine's network and DNS."
        case TimeoutError():
            return "Discord did not answer in time, or is holding the bot to a rate limit."
        case aiohttp.ClientError() | OSError():
            return "Discord cannot be reached. Check this machine's network and firewall."
    return "Discord dropped the connection."


def _answered(status: int, code: int = 0) -> str:
    if status >= 500:
        return f"Discord is having trouble ({status}): see https://discordstatus.com."
    if status in {403, 429} and code in {0, 40333}:
        return (
            f"Discord is turning this machine's address away ({status}). That passes, unless"
            " another program at the same address keeps flooding it."
        )
    return f"Discord answered {status}, with code {code}."


def misconfigured(application: discord.AppInfo) -> list[str]:
    """The settings under which a bot starts well, and still cannot be used."""
    faults = []
    if application.interactions_endpoint_url:
        faults.append(
            "Discord sends the bot's commands to a web address, so Keryx gets none. Clear"
            f" Interactions Endpoint URL on the General Information page at {PORTAL}."
        )
    if application.bot_require_code_grant:
        faults.append(f"The invite link will fail. Turn Requires OAuth2 Code Grant off {BOT_PAGE}.")
    return faults
