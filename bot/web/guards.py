"""What every request must pass, and what every response carries."""

import asyncio
from collections.abc import Hashable, Sequence
from http import HTTPStatus
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from multidict import MultiMapping

from bot.store.errors import StorageError
from bot.table.core.faults import Fault
from bot.table.core.floods import Floods
from bot.web.rendering import TurnedAway, not_found, render, respond
from rules.core import Refusal

LONGEST_FORM = 16 * 1024
LONGEST_TEXT = 2000
PATIENCE = 10
"""Seconds for a form to arrive, or for a reader to take an event."""
ANY_REQUEST = 0.05
"""What a request adds to its address's debt, in seconds."""

POLICY = "Content-Security-Policy"
HEADERS = {
    POLICY: (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under "no-referrer", a form would not say where it came from.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Server": "Keryx",
}


class Guards:
    def __init__(self, floods: Floods, demo: bool) -> None:
        self.origins: Sequence[str] = ()
        self._floods, self._demo = floods, demo

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._require_own_site(request)
            charge(self._floods, sender(request), ANY_REQUEST)
            return await handler(request)
        except Exception as error:
            away = _explained(error)
        page = render("refused.html", title=away.title, text=away.text, demo=self._demo)
        response = respond(page, away.status)
        response.headers.update(away.headers)
        return response

    def _require_own_site(self, request: web.Request) -> None:
        # Another site can point a name of its own at this machine, and so read what it answers.
        host = request.headers.get("Host", "").lower().removesuffix(":443")
        if host not in [origin.partition("://")[2] for origin in self.origins]:
            text = f"This site answers only as {self.origins[0]}."
            raise TurnedAway(HTTPStatus.MISDIRECTED_REQUEST, "That is the wrong address", text)
        looks = request.method in {"GET", "HEAD"}
        if not looks and request.headers.get("Origin") not in self.origins:
            text = "Nothing was done. Moves are taken only from the board itself."
            raise TurnedAway(HTTPStatus.FORBIDDEN, "That came from another site", text)


async def stamp(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    is_file = isinstance(response, web.FileResponse)
    response.headers.setdefault("Cache-Control", "no-cache" if is_file else "no-store")


def sender(request: web.Request) -> str:
    """The address that the proxy saw, which it puts last."""
    forwarded = request.headers.getall("X-Forwarded-For", [request.remote or ""])
    return forwarded[-1].rpartition(",")[2].strip()[:45]


def charge(floods: Floods, who: Hashable, seconds: float) -> None:
    if wait := floods.admit(who, seconds):
        raise too_much(f"Nothing was done. Try again in {wait} seconds.", wait)


def too_much(text: str, wait: int) -> TurnedAway:
    status = HTTPStatus.TOO_MANY_REQUESTS
    return TurnedAway(status, "That is a lot at once", text, {"Retry-After": str(wait)})


async def form(request: web.Request, most: int = LONGEST_FORM) -> MultiMapping[Any]:
    try:
        async with asyncio.timeout(PATIENCE):
            return await request.clone(client_max_size=most).post()
    except (TimeoutError, ValueError, LookupError, ConnectionError, HttpProcessingError):
        raise _unreadable() from None


def texts(fields: MultiMapping[Any], name: str) -> list[str]:
    """Every value of a field in a form or a query."""
    values = fields.getall(name, [])
    if not all(isinstance(value, str) for value in values):
        raise _unreadable()
    if sum(map(len, values)) > LONGEST_TEXT:
        text = f"Nothing was done. Send at most {LONGEST_TEXT:,} characters."
        raise TurnedAway(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "That is too long", text)
    return values


def text(fields: MultiMapping[Any], name: str) -> str:
    return next(iter(texts(fields, name)), "")


def _unreadable() -> TurnedAway:
    text = "Nothing was done. Reload the page, and try again."
    return TurnedAway(HTTPStatus.BAD_REQUEST, "That could not be read", text)


def _explained(error: Exception) -> TurnedAway:
    match error:
        case TurnedAway():
            return error
        case web.HTTPRequestEntityTooLarge():
            return TurnedAway(HTTPStatus(error.status), "That is too large", "Nothing was done.")
        case web.HTTPClientError():
            return not_found()
        case Refusal():
            busy = isinstance(error, StorageError)
            status = HTTPStatus.SERVICE_UNAVAILABLE if busy else HTTPStatus.CONFLICT
            return TurnedAway(status, "That cannot be done now", str(error))
    fault = Fault(error, "answering the board page")
    return TurnedAway(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong", str(fault))
