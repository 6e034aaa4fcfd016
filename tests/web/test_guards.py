import asyncio
from dataclasses import replace

import pytest

from bot.table.commands import catalogue
from bot.table.core import floods
from bot.web import guards, public, streams
from tests.support.hall import UNDRAWN


async def test_every_response_has_the_policy_and_none_with_words_is_cached(site, war):
    browser = await site.visit(war, war.gm)
    paths = ["", "live", "suggest", "/", "/nowhere", "/play/2/", "/fonts/Cinzel-ExtraBold.ttf"]
    for path in [*paths, "map/1"]:
        headers = (await browser.get(path)).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert not any(loose in policy for loose in ["unsafe", "*", "data:", "http"])
        assert headers["Referrer-Policy"] == "same-origin"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Cache-Control"].startswith("no-" if path in paths else "private")


async def test_another_host_or_origin_is_refused(site, war):
    browser = await site.visit(war, war.gm)
    for host in "elsewhere.test", f"elsewhere.test:{browser.home.port}", "127.0.0.1":
        assert (await browser.request("GET", "live", headers={"Host": host})).status == 421
    pause = {"line": "/gm pause"}
    for origin in "http://elsewhere.test", "null", "http://127.0.0.1:1":
        reply = await browser.request("POST", "command", data=pause, headers={"Origin": origin})
        assert reply.status == 403
    del browser.session.headers["Origin"]
    assert (await browser.post("command", **pause)).status == 403
    assert (await browser.get("command", **pause)).status == 404
    assert not (await war.table()).paused


async def test_what_is_too_large_or_unreadable_is_refused(site, war):
    browser = await site.visit(war, war.gm)
    assert (await browser.type("x" * guards.LONGEST_TEXT)).status == 200
    assert (await browser.type("x" * (guards.LONGEST_TEXT + 1))).status == 413
    assert (await browser.get("suggest", line="x" * (guards.LONGEST_TEXT + 1))).status == 413
    assert (await browser.post("command", padding="x" * guards.LONGEST_FORM)).status == 413
    form = "application/x-www-form-urlencoded"
    for kind, body in [
        (form, b"line=\xff"),
        (f"{form}; charset=linear-b", b"line=x"),
        ("multipart/form-data", b"x"),
        ("multipart/form-data; boundary=b", b"--b\r\n\r\nx\r\n--b--\r\n"),
    ]:
        reply = await browser.request("POST", "command", data=body, headers={"Content-Type": kind})
        assert reply.status == 400, kind
    for path in "map/0", "map/9999", "map/x", "/play/0/", f"/play/{10**30}/", "/static/", "/games":
        assert (await browser.get(path)).status == 404, path


async def test_a_form_that_never_arrives_is_given_up(site, war, monkeypatch):
    async def dribble():
        yield b"line="
        await asyncio.Event().wait()

    browser = await site.visit(war, war.gm)
    monkeypatch.setattr(guards, "PATIENCE", 0.01)
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (await browser.request("POST", "command", data=dribble(), headers=kind)).status == 400


async def test_a_made_up_tap_is_refused_and_troubles_nobody(site, war):
    browser, told = await site.visit(war, await war.player("sparta")), war.story
    for tokens in (
        ["c9.9"],
        ["c0.-1"],
        ["x"],
        [""],
        [],
        ["a0"],
        ["confirm"],
        ["c0.0", "c0.1"],
        ["m9"],
    ):
        assert "nothing changed" in (await browser.tap(*tokens)).words, tokens
    for control in "", "tap", "tap:::", "log:x", "log:-1", "setting:x", "confirm:x", "rules:\0":
        assert (await browser.post("press", control=control)).status == 200, control
    assert not (await war.table()).chair("sparta").draft
    assert war.story == told


async def test_a_flood_waits_and_holds_up_nobody_else(site, war, monkeypatch):
    spectator, gm = await site.visit(war, war.spectator), await site.visit(war, war.gm)
    monkeypatch.setattr(floods, "ALLOWED", 5)
    replies = await asyncio.gather(*(spectator.type("/dice") for _ in range(40)))
    assert {reply.status for reply in replies} == {200, 429}
    assert all(int(r.headers["Retry-After"]) > 0 for r in replies if r.status == 429)
    assert (await gm.type("/dice")).status == 200
    site.hall.now += 60
    assert (await spectator.type("/dice")).status == 200


async def test_a_stranger_is_limited_by_the_address_that_the_proxy_saw(site, war, monkeypatch):
    link = await site.link(war, war.gm)
    monkeypatch.setattr(guards, "ANY_REQUEST", 20)
    strangers = [await site.browser(link, f"claim {n}, 192.0.2.1") for n in range(4)]
    assert [(await each.get()).status for each in strangers] == [403, 403, 403, 429]
    assert (await (await site.browser(link, "192.0.2.2")).enter()).status == 200


@pytest.mark.parametrize(
    ("limit", "spares_others"),
    [("MOST_SPECTATORS", True), ("MOST_FROM_AN_ADDRESS", False), ("MOST_IN_ALL", False)],
)
async def test_open_streams_are_limited(site, war, monkeypatch, limit, spares_others):
    spectator, gm = await site.visit(war, war.spectator), await site.visit(war, war.gm)
    monkeypatch.setattr(streams, limit, 1)
    async with spectator.events() as first, spectator.events() as second, gm.events() as third:
        assert (first.status, second.status, third.status == 200) == (200, 429, spares_others)


async def test_a_person_gets_a_stream_back_by_closing_one(site, war, monkeypatch):
    browser = await site.visit(war, war.gm)
    monkeypatch.setattr(streams, "MOST_FOR_A_PERSON", 1)
    async with browser.events() as first, browser.events() as second:
        assert (first.status, second.status) == (200, 429)
    await browser.get("live")
    async with browser.events() as third:
        assert third.status == 200


async def test_a_silent_stream_ends_when_its_link_expires(site, war, monkeypatch):
    browser = await site.visit(war, war.spectator)
    monkeypatch.setattr(streams, "HEARTBEAT", 0.01)
    async with browser.events() as stream:
        await stream.next()
        site.hall.now += 31 * 24 * 3600
        assert await stream.next() == "gone"


async def test_a_command_reaches_only_what_its_link_is_for(site, war):
    gm, spectator = await site.visit(war, war.gm), await site.visit(war, war.spectator)
    names = [command.name for command in catalogue.every(UNDRAWN)]

    async def refused(browser, why):
        return {name for name in names if why in (await browser.type(f"/{name}")).words}

    beyond = await refused(gm, "reaches beyond this game")
    assert {name for name in beyond if not name.startswith("library")} == {
        *("game new", "game list", "gm relocate", "me set", "me forget"),
        *("games", "game challenge", "game rematch", "record"),
        *(f"league {verb}" for verb in ("new", "join", "start", "table", "withdraw", "end")),
    }
    assert {name for name in names if name.startswith("library")} <= beyond
    assert set(names) - beyond - await refused(spectator, "That takes a player") == {
        *("map", "status", "inspect", "log", "recap", "odds", "rules", "dice", "help"),
        *("game export", "sandbox"),
    }
    for line in "/game export game: 2", "/gm rewind game: 2", "/status share: yes":
        assert "reaches beyond this page" in (await gm.type(line)).words
        assert (await gm.get("suggest", line=line)).text == "[]"
    assert "not given on a board page" in (await gm.type("/board")).words
    for control in "board", "forget:1:x", "new:live", "zone:UTC", "remove:x":
        assert "page cannot use it" in (await gm.post("press", control=control, value="x")).words
    for control in "tap:1-0:b0", "join:sparta", "start", "confirm:1":
        assert "That takes a player" in (await spectator.post("press", control=control)).words


async def test_managing_the_server_counts_for_nothing_on_the_page(site, war):
    manager = replace(await war.player("sparta"), manages_server=True)
    assert "Only this game's GM" in (await (await site.visit(war, manager)).type("/gm pause")).words


async def test_peoples_words_stay_words(site):
    words = "<i>x</i> &lt; [a](b) **c** <date:1>"
    scenario = UNDRAWN.find("corinthian-war").replace("The Corinthian War", words)
    game = await site.start(scenario)
    browser = await site.visit(game, replace(game.gm, name=words))
    for line in f"/gm pause {words}", f"/inspect {words}", "/log", "/status":
        await browser.type(line)
    replies = [await browser.get(), await browser.get("inspect", subject=words)]
    assert replies[0].words.count(words) >= 3
    for reply in replies:
        assert not reply.find(r'<i>x|href="b"|<strong>c<|datetime="1970')


async def test_an_error_gives_a_reference_and_none_of_its_message(
    site, war, monkeypatch, caplog, expects_errors
):
    def fail(*_):
        raise ValueError("Darken " + "the Sky")

    browser = await site.browser(await site.link(war, war.spectator))
    monkeypatch.setattr(public, "game", fail)
    reply = await browser.enter()
    assert reply.status == 500
    assert reply.find(r"(?<=reference )\w+") in caplog.text
    assert "Darken the Sky" not in reply.text + caplog.text
