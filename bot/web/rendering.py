"""Templates, and the page that says why a request was turned away."""

from collections.abc import Mapping
from http import HTTPStatus

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader("bot.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


class TurnedAway(Exception):
    def __init__(
        self, status: HTTPStatus, title: str, text: str, headers: Mapping[str, str] | None = None
    ) -> None:
        self.status, self.title, self.text, self.headers = status, title, text, headers or {}


class SentOnce(web.Response):
    """An idle connection keeps its last response, which should not hold a whole page or map."""

    async def write_eof(self, data: bytes = b"") -> None:
        await super().write_eof(data)
        self.body = None


def not_found() -> TurnedAway:
    return TurnedAway(HTTPStatus.NOT_FOUND, "There is nothing here", "Check the address.")


def render(template: str, **context: object) -> bytes:
    return _TEMPLATES.get_template(template).render(context).encode(errors="replace")


def respond(body: bytes, status: int = HTTPStatus.OK) -> web.Response:
    return SentOnce(body=body, status=status, content_type="text/html", charset="utf-8")


def redirect(location: str) -> web.Response:
    return web.Response(status=HTTPStatus.SEE_OTHER, headers={"Location": location})
