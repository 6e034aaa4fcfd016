"""Choosing what to play, from the built-in scenarios and those of the caller's own server."""

import asyncio
import math
from dataclasses import dataclass

from bot.store.records import Listing
from bot.table import billing
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import LABEL_MARK, Suggestion
from bot.table.messages import Button, Message, Option, Row, Select
from bot.table.wording import clip, lines
from rules.core import Refusal
from rules.core.names import Names

IN_A_LIST = 25
_LONGEST_LABEL = 100
_OWN = "own:"


@dataclass(frozen=True, slots=True)
class Offer:
    listing: Listing
    own: bool

    @property
    def value(self) -> str:
        """Marked, since a later release may build in a scenario with the id of a server's own."""
        return _OWN * self.own + self.listing.id

    @property
    def option(self) -> Option:
        return Option(self.listing.title, self.value, billing.summary(self.listing))

    @property
    def suggestion(self) -> Suggestion:
        """A long title gives way to the words after it."""
        detail = billing.summary(self.listing)
        title = self.listing.title.replace(LABEL_MARK.strip(), "-").replace(";", ",")
        shown = clip(title, _LONGEST_LABEL - len(LABEL_MARK + detail))
        return Suggestion.of(self.value, detail, shown)


async def built_in(referee: Referee) -> list[Offer]:
    listings = await asyncio.to_thread(lambda: referee.library.listings)
    return [Offer(listing, own=False) for listing in listings]


async def own(referee: Referee, caller: Caller) -> list[Offer]:
    listings = await referee.store.libraries.listings(caller.server)
    return [Offer(listing, own=True) for listing in billing.easiest_first(listings)]


async def every(referee: Referee, caller: Caller) -> list[Offer]:
    return [*await built_in(referee), *await own(referee, caller)]


def find(offers: list[Offer], name: str) -> Offer:
    """The one that was picked from a list, or whose id or title was typed."""
    by_value = {offer.value: offer for offer in offers}
    if name in by_value:
        return by_value[name]
    if name.startswith(_OWN):
        raise _gone()
    spellings = {value: [o.listing.title, o.listing.id] for value, o in by_value.items()}
    return by_value[Names("scenario", spellings).find(name)]


async def text_of(referee: Referee, caller: Caller, offer: Offer) -> str:
    if not offer.own:
        return referee.library.built_in[offer.listing.id]
    if (text := await referee.store.libraries.text(caller.server, offer.listing.id)) is None:
        raise _gone()
    return text


async def chosen(referee: Referee, caller: Caller, name: str) -> str:
    """The text of the scenario that the caller means."""
    return await text_of(referee, caller, find(await every(referee, caller), name))


def _gone() -> Refusal:
    return Refusal("That scenario is not in this server's library now. /library list has the rest.")


async def show(referee: Referee, caller: Caller, terms: str, page: int = 0) -> Message:
    """Its controls carry the `terms` on which the table is to be opened."""
    options = [offer.option for offer in await built_in(referee)]
    rows: list[Row] = [Select("Built-in scenarios, easiest first", f"new:{terms}", options)]
    if kept := await own(referee, caller):
        rows += _page(kept, terms, page)
    keep = ", or keep it here with `/library add`" if caller.manages_server else ""
    text = lines(
        f"Which game shall it be? To play a scenario of your own, attach it to `/game new`{keep}.",
        f"-# {billing.LEGEND}",
    )
    return Message(text, rows=rows)


def _page(offers: list[Offer], terms: str, page: int) -> list[Row]:
    pages = math.ceil(len(offers) / IN_A_LIST)
    page = min(page, pages - 1)  # The library may have shrunk since the button was made.
    options = [offer.option for offer in offers[page * IN_A_LIST :][:IN_A_LIST]]
    which = f" (page {page + 1} of {pages})" if pages > 1 else ""
    rows: list[Row] = [Select(f"This server's own{which}", f"new-own:{terms}", options)]
    turns = [
        Button(label, f"scenarios:{terms}:{to}")
        for label, to in (("Previous page", page - 1), ("Next page", page + 1))
        if 0 <= to < pages
    ]
    return [*rows, turns] if turns else rows
