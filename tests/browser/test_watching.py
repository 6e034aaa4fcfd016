"""The story, the slider, the GM's overrule, and a page that loses its connection."""

import pytest
from playwright.async_api import expect

from tests.support.hall import UNDRAWN
from tests.support.site import demo
from tests.support.visitor import DESKTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARCH = "objective cleonae; take all; march"


async def test_a_spectator_catches_up_and_goes_back_and_the_gm_overrules(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", friend=True, library=UNDRAWN) as game:
        gm = await visit(game.url, DESKTOP)
        watcher = await visit(game.url.replace("/play/", "/watch/"))
        page, picture = watcher.page, watcher.page.locator("#picture")
        assert not await watcher.lit("lit", "faint")

        await page.context.set_offline(True)
        await expect(page.get_by_role("status")).to_contain_text("connection is lost")
        await gm.press("Play as Alliance")
        await gm.type(MARCH)
        await gm.press("Play as Sparta")
        await expect(watcher.panel).to_contain_text("Alliance to move")
        await page.context.set_offline(False)
        await expect(watcher.panel).to_contain_text("Sparta to move")
        await expect(page.get_by_role("status")).to_be_empty()
        await expect(page.locator("#unread")).not_to_be_empty()

        await watcher.press("Story")
        now, first = await picture.get_attribute("src"), watcher.posts.first
        await first.get_by_role("heading").tap()
        await expect(picture).to_have_attribute("src", await first.get_attribute("data-picture"))
        await watcher.passes_axe()
        await page.get_by_role("slider").press("ArrowRight")
        await expect(first).not_to_have_attribute("aria-current", "true")
        await page.get_by_role("slider").press("Home")
        await watcher.press("Back to now")
        await expect(picture).to_have_attribute("src", now)
        await expect(page.get_by_text("Overrule a roll…")).to_have_count(0)

        lot = gm.page.locator("[data-roll='1']")
        await gm.posts.filter(has=lot).get_by_text("Overrule a roll…").click()
        await lot.click()
        await gm.page.get_by_label("Or new faces").fill("4")
        await gm.page.get_by_label("Reason").fill("a <b>cocked</b> die")
        await gm.press("See what would change")
        await gm.press("Confirm", within=gm.answer)
        await expect(page.locator("#posts")).to_contain_text("a <b>cocked</b> die")
