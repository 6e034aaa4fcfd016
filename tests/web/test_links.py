import logging

import pytest

from bot.store import copies
from bot.table.club import forgetting, links
from bot.table.core.hours import DAY, HOUR
from bot.table.gm import desk
from bot.web.address import Address
from rules.core import Refusal
from tests.support.hall import opened
from tests.support.server import labels, running
from tests.support.site import Browser, link_for, link_in, local_address


async def lets_in(browser):
    status = (await browser.get("live")).status
    assert status in {200, 403}
    return status == 200


async def test_with_no_public_url_there_is_no_link_and_no_button(database):
    async with running(database) as server:
        await server.start("corinthian-war")
        assert "has not turned on the board page" in await server.say(server.gm, "board")
        assert "Board" not in labels(server.prompt)


async def test_the_command_and_the_prompts_button_answer_in_private_with_a_link(database):
    async with running(database, address=local_address()) as server:
        await server.start("corinthian-war")
        tapped = await server.players["alliance"].click(server.prompt, label="Board")
        assert tapped.ephemeral
        own, shared = link_in(tapped.response.content), await link_for(server, server.spectator)
        async with Browser(own) as player, Browser(shared) as spectator:
            assert (await player.enter()).find("tap:")
            assert (await spectator.enter()).url.endswith("/watch/1/")
        assert "http" not in server.story


async def test_a_link_outlives_previews_and_opens_once_for_a_cookie(site, war):
    link = await site.link(war, await war.player("sparta"))
    preview, owner, thief = [await site.browser(link) for _ in range(3)]
    assert (await preview.request("GET", link)).status == 200
    assert not await lets_in(preview)

    entry = await owner.request(
        "POST", "enter", data={"secret": owner.secret}, allow_redirects=False
    )
    cookie = entry.headers["Set-Cookie"]
    assert all(part in cookie for part in ["HttpOnly", "SameSite=Lax", "Path=/play/1/"])
    assert owner.secret not in cookie
    assert await lets_in(owner)
    assert (await thief.enter()).status == 403
    assert (await owner.enter()).status == 200


async def test_behind_https_the_cookie_is_secure(database, hosting):
    port = local_address().port
    async with opened(database) as hall, hosting(hall) as site:
        await site.serve(Address.read("https://keryx.test", str(port)))
        game = await site.start("corinthian-war")
        link = await site.link(game, game.gm)
        proxy = await site.browser(link.replace("https://keryx.test", f"http://127.0.0.1:{port}"))
        entry = await proxy.request(
            "POST",
            "enter",
            data={"secret": proxy.secret},
            headers={"Host": "keryx.test", "Origin": "https://keryx.test"},
            allow_redirects=False,
        )
        assert "Secure" in entry.headers["Set-Cookie"]


async def test_a_secret_is_good_for_one_game_and_one_use(site, war):
    other = await site.start("corinthian-war", channel=2)
    unopened = await site.browser(await site.link(war, war.gm))
    player, spectator = await site.visit(war, war.gm), await site.visit(war, war.spectator)
    [key] = [cookie.value for cookie in player.session.cookie_jar]
    stranger = await site.browser(await site.link(other, other.gm))

    async def status(path, cookie):
        return (await stranger.request("GET", path, headers={"Cookie": f"keryx={cookie}"})).status

    assert await status("/play/1/live", key) == 200
    assert await status("/play/2/live", key) == await status("/play/99/live", key) == 403
    assert await status("/watch/2/live", spectator.secret) == 403
    assert await status("/play/1/live", spectator.secret) == 403
    assert await status("/play/1/live", unopened.secret) == 403
    for secret in key, spectator.secret, stranger.secret, "":
        assert (await stranger.post("/play/1/enter", secret=secret)).status == 403


async def test_links_expire(site, war):
    late = await site.browser(await site.link(war, war.gm))
    browsers = await site.visit(war, war.gm), await site.visit(war, war.spectator)
    site.hall.now += HOUR
    assert (await late.enter()).status == 403
    site.hall.now += 30 * DAY - HOUR - 1
    assert [await lets_in(browser) for browser in browsers] == [True, True]
    site.hall.now += 1
    assert [await lets_in(browser) for browser in browsers] == [False, False]


async def test_a_link_dies_with_its_seat_and_does_not_come_back_with_it(site, war):
    player = await war.player("sparta")
    browser, unopened = await site.visit(war, player), await site.link(war, player)
    async with browser.events() as stream:
        await stream.next()
        await war.ask(war.gm, desk.seat, "sparta", (99, "Lysander"), None, "")
        assert await stream.next() == "gone"
        assert await stream.next() is None
    await war.ask(war.gm, desk.seat, "sparta", (player.user, player.name), None, "")
    assert not await lets_in(browser)
    assert (await (await site.browser(unopened)).enter()).status == 403


async def test_a_gms_rights_are_read_at_each_request(site, war):
    player = await war.player("alliance")
    browser, gm = await site.visit(war, player), await site.visit(war, war.gm)
    assert "Only this game's GM" in (await browser.type("/gm pause")).words
    await gm.type("/gm appoint alliance player")
    await browser.type("/gm pause")
    assert (await war.table()).paused
    await browser.type("/gm appoint Gorgo remove: yes")
    assert not await lets_in(gm)


async def test_a_person_can_withdraw_his_links_or_leave_one_browser(site, war):
    phone, desk_top, tablet = [await site.visit(war, war.gm) for _ in range(3)]
    shared, others = await site.visit(war, war.gm, True), await site.visit(war, war.spectator)
    [key] = [cookie.value for cookie in tablet.session.cookie_jar]
    assert "You have left" in (await tablet.post("leave")).words
    assert (await tablet.request("GET", "live", headers={"Cookie": f"keryx={key}"})).status == 403
    assert await lets_in(phone)
    await phone.type("/board withdraw: mine")
    assert [await lets_in(b) for b in (phone, desk_top, shared, others)] == [False] * 3 + [True]


async def test_only_the_gm_withdraws_the_spectators_links(site, war):
    player = await war.player("sparta")
    own, spectator = await site.visit(war, player), await site.visit(war, war.spectator)
    with pytest.raises(Refusal, match="Only this game's GM"):
        await war.ask(player, links.board, False, links.SPECTATORS)
    async with spectator.events() as stream:
        await stream.next()
        await war.ask(war.gm, links.board, False, links.SPECTATORS)
        assert await stream.next() == "gone"
    assert (await spectator.enter()).status == 403
    assert await lets_in(own)


async def test_forgetting_ends_his_links_and_takes_his_name_off_the_page(site, war):
    spectator, his = await site.visit(war, war.spectator), await site.visit(war, war.gm)
    shared = await site.visit(war, war.gm, spectator=True)
    await his.type("/gm pause")
    assert "Gorgo" in (await spectator.get()).words
    await war.ask(war.gm, forgetting.forget)
    assert [await lets_in(his), await lets_in(shared)] == [False, False]
    assert "Gorgo" not in (await spectator.get()).words


async def test_no_link_works_while_the_bot_is_off_the_server(site, war):
    browser = await site.visit(war, war.gm)
    async with site.hall.referee.sitting(war.gm) as sitting:
        sitting.table.orphaned = sitting.now
    assert not await lets_in(browser)


async def test_a_restart_keeps_links_and_a_restored_backup_revives_none(database, hosting):
    address, backup = local_address(), database.with_name("backup.db")
    async with opened(database) as hall, hosting(hall) as site:
        await site.serve(address)
        game = await site.start("corinthian-war")
        secrets = [await site.link(game, game.gm), await site.link(game, game.spectator)]
        copies.back_up(database, backup)
    for file, status in (database, 200), (backup, 403):
        async with opened(file) as hall, hosting(hall) as site:
            await site.serve(address)
            for link in secrets:
                assert (await (await site.browser(link)).enter()).status == status


async def test_no_secret_is_stored_or_logged(site, war, database, caplog):
    caplog.set_level(logging.DEBUG)
    player, spectator = await site.visit(war, war.gm), await site.visit(war, war.spectator)
    [key] = [cookie.value for cookie in player.session.cookie_jar]
    too_long = {"Cookie": f"keryx={key}; pad={'x' * 9000}"}
    assert (await player.request("GET", "live", headers=too_long)).status == 400
    pages = (await player.get()).text + (await spectator.get()).text
    stored = b"".join(f.read_bytes() for f in [database, *copies.journals(database)] if f.exists())
    for secret in key, player.secret, spectator.secret:
        assert secret not in caplog.text + pages
        assert secret.encode() not in stored


async def test_links_are_limited(site, war, monkeypatch):
    first = await site.visit(war, war.spectator)
    for _ in range(links.MOST_OF_A_KIND):
        assert await lets_in(first)
        await site.link(war, war.spectator)
    assert not await lets_in(first)
    monkeypatch.setattr(links, "MOST_SHARERS", 1)
    with pytest.raises(Refusal, match="already have spectators' links"):
        await site.link(war, type(war.gm)(77, "Latecomer", 1, war.channel))
    assert await site.link(war, war.gm, spectator=True)
