"""`/library`: the scenarios that a server keeps for its picker."""

import asyncio
from functools import partial

from bot.store.records import Listing
from bot.table import billing
from bot.table.club import picker
from bot.table.club.picker import Offer
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.gm.confirmations import require_recent
from bot.table.library import digest
from bot.table.messages import Button, Document, Message
from bot.table.wording import bullets, dotted, lines, plain
from renders.picture import Picture
from rules.core import Refusal
from rules.core.names import Names, quoted

MOST_KEPT = 100

_GAMES_GO_ON = "Games that are already open keep their own copy."


def require_manager(caller: Caller) -> None:
    if not (caller.server and caller.manages_server):
        raise Refusal(
            "Only someone who manages the server may change its library. Anyone can play a file by"
            " attaching it to /game new."
        )


async def opening_map(referee: Referee, caller: Caller, scenario: str) -> list[Picture]:
    def opening() -> partial[Picture]:
        system = referee.library.load(scenario)
        view = system.game.view(system.game.start(), None)
        return partial(system.draw, view, (), system.when(view))

    picture = await referee.paint(caller, await referee.work_out(caller, opening))
    return [picture] if picture else []


async def add(referee: Referee, caller: Caller, scenario: str) -> Message:
    require_manager(caller)
    listing = await asyncio.to_thread(referee.library.listing, scenario)
    async with referee.shelving:
        offers = await picker.every(referee, caller)
        _require_new_name(listing, offers)
        if sum(offer.own for offer in offers) >= MOST_KEPT:
            raise Refusal(
                f"A server may keep {MOST_KEPT} scenarios, and this one's library is full."
                " /library remove makes room."
            )
        await referee.store.libraries.keep(caller.server, listing, scenario)
    text = lines(
        f"{_named(listing)} is in the library: anyone on this server can pick it in `/game new`.",
        _as_picked(listing),
    )
    return Message(text, await opening_map(referee, caller, scenario))


async def replace(referee: Referee, caller: Caller, name: str, scenario: str) -> Message:
    """The old file comes back with the answer, so that this can be undone."""
    require_manager(caller)
    listing = await asyncio.to_thread(referee.library.listing, scenario)
    async with referee.shelving:
        old, was = await _kept(referee, caller, name)
        if was == scenario:
            raise Refusal("That is the very file that the library has, so nothing changed.")
        others = [offer for offer in await picker.every(referee, caller) if offer != old]
        if (listing.id, listing.title) != (old.listing.id, old.listing.title):
            _require_new_name(listing, others)
        await referee.store.libraries.keep(caller.server, listing, scenario, old.listing.id)
    before = "its earlier file" if listing.title == old.listing.title else _named(old.listing)
    text = lines(
        f"{_named(listing)} has replaced {before}, which is attached. {_GAMES_GO_ON}",
        _as_picked(listing),
    )
    return Message(text, await opening_map(referee, caller, scenario), [_file(old, was)])


async def ask_to_remove(referee: Referee, caller: Caller, name: str) -> Message:
    """Nothing is stored for this question, so its button holds which file it was about."""
    require_manager(caller)
    offer, scenario = await _kept(referee, caller, name)
    text = lines(
        f"**Remove {plain(offer.listing.title)} from the library?**",
        f"{_GAMES_GO_ON} Only its file, which is attached, can bring it back.",
    )
    control = f"remove:{int(referee.clock())}:{_stamp(caller, scenario)}:{offer.value}"
    buttons = [Button("Remove it", control, "danger"), Button("Cancel", "keep")]
    return Message(text, documents=[_file(offer, scenario)], rows=[buttons])


async def remove(referee: Referee, caller: Caller, control: str) -> Message:
    require_manager(caller)
    asked, stamp, name = control.split(":", 2)
    require_recent(int(asked), referee.clock())
    async with referee.shelving:
        offer, scenario = await _kept(referee, caller, name)
        if stamp != _stamp(caller, scenario):
            raise Refusal("It has been replaced since, so that tap did nothing. Ask again.")
        await referee.store.libraries.remove(caller.server, offer.listing.id)
    text = f"{_named(offer.listing)} is removed. Save this file if you may want to add it again."
    return Message(text, documents=[_file(offer, scenario)])


async def show(referee: Referee, caller: Caller, name: str) -> Message:
    offer = picker.find(await picker.every(referee, caller), name)
    scenario = await picker.text_of(referee, caller, offer)
    briefing = await asyncio.to_thread(lambda: referee.library.load(scenario).briefing())
    text = lines(_named(offer.listing), f"-# {plain(billing.summary(offer.listing))}", briefing)
    return Message(text, await opening_map(referee, caller, scenario), [_file(offer, scenario)])


async def list_kept(referee: Referee, caller: Caller) -> Message:
    listings = [offer.listing for offer in await picker.own(referee, caller)]
    if not listings:
        return Message(
            "This server keeps no scenarios of its own. Someone who manages it can `/library add`"
            " one, and `/library show` gives a built-in one's file to start from."
        )
    return Message(
        lines(
            f"**This server's library** has {len(listings)} of at most {MOST_KEPT} scenarios.",
            bullets(dotted(_named(each), plain(billing.summary(each))) for each in listings),
            "-# `/game new` plays one, and `/library show` gives its map and its file.",
        )
    )


async def _kept(referee: Referee, caller: Caller, name: str) -> tuple[Offer, str]:
    """One of the server's own, and its text."""
    own = await picker.own(referee, caller)
    if not _called(name, own) and (fixed := _called(name, await picker.built_in(referee))):
        raise Refusal(f"{fixed.listing.title} is built in, and cannot be replaced or removed.")
    offer = picker.find(own, name)
    return offer, await picker.text_of(referee, caller, offer)


def _called(name: str, offers: list[Offer]) -> Offer | None:
    spellings = {place: [o.listing.id, o.listing.title] for place, o in enumerate(offers)}
    place = Names("scenario", spellings).exactly(name)
    return None if place is None else offers[place]


def _require_new_name(listing: Listing, offers: list[Offer]) -> None:
    """People pick by title and type either, so neither may be another scenario's."""
    names = {"id": listing.id, "title": listing.title}
    taken = {key: other for key, name in names.items() if (other := _called(name, offers))}
    if not taken:
        return
    other = next(iter(taken.values()))
    keys = " and ".join(key for key in taken if taken[key] == other)
    title, change = quoted(other.listing.title), f"the {' and '.join(taken)} in the file"
    if other.own:
        raise Refusal(
            f"Nothing changed: the library's {title} has the same {keys}. Put this file in its"
            f" place with /library replace {other.listing.id}, or change {change} to keep both."
        )
    raise Refusal(f"Nothing changed: the built-in {title} has the same {keys}. Change {change}.")


def _named(listing: Listing) -> str:
    return f"**{plain(listing.title)}** (`{listing.id}`)"


def _as_picked(listing: Listing) -> str:
    silent = not (listing.minutes or listing.difficulty or listing.wins)
    more = " Give the file `minutes`, `difficulty` and `wins` to say more." if silent else ""
    return f"-# The picker says: {plain(billing.summary(listing))}.{more}"


def _file(offer: Offer, scenario: str) -> Document:
    return Document(f"{offer.listing.id}.toml", scenario.encode())


def _stamp(caller: Caller, scenario: str) -> str:
    return digest(f"{caller.server} {scenario}")[:16]
