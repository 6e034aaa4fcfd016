"""Where the board page listens, and where browsers find it."""

import re
from dataclasses import dataclass
from typing import Self

from yarl import URL

from rules.core import Refusal
from rules.core.names import quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8480
_THIS_MACHINE = {LOOPBACK, "localhost", "::1"}
_HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?|[0-9a-f:]+")
_LISTEN = re.compile(r"(?P<host>(?!\d+$)[\w.-]+|\[[\da-f:]+\])??(?:(?:^|:)(?P<port>\d{1,5}))?")


@dataclass(frozen=True, slots=True)
class Address:
    public: str = ""
    """The origin that browsers use, if it is not simply where it listens."""
    host: str = LOOPBACK
    port: int = 0
    """0 for any that is free."""

    @classmethod
    def read(cls, public_url: str, listen: str = "") -> Self:
        """From a host's two settings."""
        url = _public(public_url)
        direct = url.explicit_port if url.scheme == "http" else None
        given = _LISTEN.fullmatch(listen.lower())
        if given is None or not 0 < (port := int(given["port"] or direct or USUAL_PORT)) < 1 << 16:
            raise Refusal(
                f"KERYX_LISTEN cannot be {quoted(listen)}. Give a port, an address or both, such as"
                f" {LOOPBACK}:{USUAL_PORT}."
            )
        return cls(str(url.origin()), (given["host"] or LOOPBACK).strip("[]"), port)

    def origins(self, port: int) -> list[str]:
        """What a browser may call the site, once it is listening on `port`."""
        local = (URL.build(scheme="http", host=host, port=port) for host in (LOOPBACK, "localhost"))
        return [self.public] if self.public else [str(url.origin()) for url in local]


def _public(text: str) -> URL:
    try:
        url = URL(text if "://" in text else f"https://{text}")
        fault = _fault(url)
    except ValueError:
        fault = "is not a web address"
    if fault:
        # It is not repeated, since it may hold a password.
        raise Refusal(
            f"KERYX_PUBLIC_URL {fault}. Set it to where browsers reach this bot, such as"
            " https://keryx.example.org, or unset it to leave the board page off."
        )
    return url


def _fault(url: URL) -> str:
    if (
        url.scheme not in {"http", "https"}
        or not _HOST.fullmatch(url.raw_host or "")
        or not url.port
    ):
        return "is not a web address"
    if url.scheme == "http" and url.host not in _THIS_MACHINE:
        return "must begin with https://, or anyone on the way could read players' links"
    if url.user or url.password or url.path.strip("/") or url.query_string or url.fragment:
        return "must be a host's name alone, with no path or password"
    return ""
