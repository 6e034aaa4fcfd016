"""No response holds what its reader may not know."""

import re

import pytest

from bot.table.gm import desk
from bot.table.play import panel, standing_orders
from bot.web import streams
from rules.ancients.model.cards import CARDS
from tests.support.hall import opened

LINES = [
    *("/status", "/map text: yes", "/log", "/recap", "/odds", "/play", "/hand", "/orders"),
    *("/hand side: greeks", "/orders side: greeks", "/orders side: alliance", "/inspect Argos"),
    *("/inspect D6", "/do confirm", "/undo", "/game export", "/game settings"),
]
STARTS = ["", "/do ", "/card ", "/move ", "/operate ", "/gm act ", "/odds ", "/orders "]


async def everything(browser):
    """All that a browser can get, apart from the names of its own files and proposals."""
    replies = [await browser.get(path) for path in ("", "live", "story", "text")]
    replies += [await browser.get("inspect", subject=subject) for subject in ("D6", "Sparta")]
    replies += [await browser.get("suggest", line=line) for line in STARTS]
    replies += [await browser.type(line) for line in LINES]
    files = {url for reply in replies for url in re.findall(r"files/\w+", reply.text)}
    texts = [re.sub(r"files/\w+", "", reply.text) for reply in replies]
    assert all(reply.status == 200 for reply in replies)
    return [*texts, *sorted([(await browser.get(url)).text for url in files])]


async def prepare_in_private(game, mover, browser):
    """Draft a move, and change a standing order."""
    offered = await panel.panel_for(game.referee, mover)
    first = offered.lists[0].offers[0] if offered.lists else offered.buttons[0]
    page = await browser.tap((first.inside or [first])[0].token)
    order = (await game.look()).game.standing_orders[0]
    choice = next(choice for choice in order.choices if choice not in {order.default, "ask"})
    await game.ask(mover, standing_orders.give, order.key, choice, None, None)
    [chair] = (await game.table()).chairs_of(mover.user)
    assert chair.draft
    assert chair.orders
    return page


@pytest.mark.parametrize(
    ("scenario", "seats"),
    [("300-spartans", ["greeks", "persians"]), ("corinthian-war", ["alliance", "sparta"])],
)
async def test_a_draft_and_an_order_change_nothing_that_others_are_sent(site, scenario, seats):
    game = await site.start(scenario)
    mover, rival = [await game.player(seat) for seat in seats]
    own = await site.visit(game, mover)
    others = [await site.visit(game, caller) for caller in (game.spectator, rival, game.gm)]
    before = [await everything(browser) for browser in others]
    page = await prepare_in_private(game, mover, own)
    assert [await everything(browser) for browser in others] == before

    picture = page.find(r"draft/\w+")
    assert (await own.get(picture)).status == 200
    assert [(await browser.get(picture)).status for browser in others] == [404] * 3


async def test_a_stream_does_not_tell_that_a_rival_is_drafting(site, war, monkeypatch):
    sent = []

    async def send(response, event):
        sent.append(event)
        await response.write(f"{event}\n\n".encode())

    mover = await war.player("sparta")
    own, rival = await site.visit(war, mover), await site.visit(war, await war.player("alliance"))
    monkeypatch.setattr(streams, "_send", send)
    monkeypatch.setattr(streams, "_BETWEEN_EVENTS", 0)
    async with rival.events() as stream:
        await stream.next()
        await prepare_in_private(war, mover, own)
        assert len(sent) == 1
        await war.ask(war.gm, desk.pause, "")
        assert await stream.next() in (await rival.get("live")).text


async def test_nobody_else_is_sent_a_card_in_a_hand(site, battle):
    sitting, greek = await battle.look(), await battle.player("greeks")
    known = sitting.system.primer() + sitting.system.hand(sitting.view("persians"))
    hidden = {t for card in sitting.view("greeks").hand if (t := CARDS[card].title) not in known}
    own = await site.visit(battle, greek)
    page = await prepare_in_private(battle, greek, own)
    assert hidden
    assert all(title in page.words for title in hidden)

    for caller in battle.spectator, await battle.player("persians"), battle.gm:
        browser = await site.visit(battle, caller)
        # An export holds the scenario's file, which lists the whole deck.
        seen = "".join(text for text in await everything(browser) if '"scenario_file"' not in text)
        assert not [title for title in hidden if title in seen]
        assert (await browser.get(page.find(r"hand/\w+"))).status == 404


async def test_a_spectator_is_sent_the_same_whatever_the_hands(tmp_path, hosting):
    seen, hands = [], []
    for seed in 1, 2:
        async with opened(tmp_path / f"{seed}.db", seed=seed) as hall, hosting(hall) as site:
            await site.serve()
            game = await site.start("300-spartans")
            texts = await everything(await site.visit(game, game.spectator))
            seen.append([re.sub("[0-9a-f]{16,}", "", text) for text in texts])
            hands.append((await game.look()).view("greeks").hand)
    assert hands[0] != hands[1]
    assert seen[0] == seen[1]


async def test_a_replaced_player_is_sent_nothing(site, battle):
    greek = await battle.player("greeks")
    browser = await site.visit(battle, greek)
    page = await prepare_in_private(battle, greek, browser)
    file = (await browser.type("/map")).find(r"files/\w+")
    await battle.ask(battle.gm, desk.seat, "greeks", (99, "Demophilus"), None, "")
    paths = ["", "live", "story", "text", "suggest", "inspect", "events", "map/1", file]
    replies = [await browser.get(p) for p in [*paths, *map(page.find, [r"hand/\w+", r"draft/\w+"])]]
    replies += [await browser.type("/hand"), await browser.post("press", control="play")]
    assert {(reply.status, reply.text) for reply in replies} == {(403, replies[0].text)}


async def test_an_answers_files_are_only_for_whoever_asked(site, war):
    own, rival = [await site.visit(war, await war.player(s)) for s in ("sparta", "alliance")]
    file = (await own.type("/map")).find(r"files/\w+")
    assert [(await browser.get(file)).status for browser in (own, rival)] == [200, 404]


async def test_a_player_who_opens_a_spectators_link_shows_no_hand(site, battle):
    greek = await battle.player("greeks")
    browser, shared = await site.visit(battle, greek), await site.link(battle, greek, True)
    page = await browser.post("/watch/1/enter", secret=shared.partition("#")[2])
    assert page.status == 200
    assert not page.find(r"hand/\w{16}|tap:")
    assert (await browser.get()).find(r"hand/\w{16}")
