"""The story, the slider, the GM's overrule, and a page that loses its connection."""

from playwright.async_api import expect

from tests.support.hall import UNDRAWN
from tests.support.site import demo
from tests.support.visitor import DESKTOP

MARCH = "objective cleonae; take all; march"


async def test_a_spectator_follows_catches_up_and_goes_back(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        player = await visit(game.url, DESKTOP)
        watcher = await visit(game.url.replace("/play/", "/watch/"))
        page, picture = watcher.page, watcher.page.locator("#picture")
        assert not await watcher.lit("lit", "faint")

        await page.context.set_offline(True)
        await expect(page.get_by_role("status")).to_contain_text("connection is lost")
        await player.type(MARCH)
        await expect(player.panel).to_contain_text("Cylon")
        await expect(player.posts.filter(has_text="Lysander").last).to_be_visible()
        await page.context.set_offline(False)
        await expect(page.get_by_role("status")).to_be_empty()
        await expect(watcher.posts.filter(has_text="Ismenias").last).to_contain_text("Cleonae")
        await expect(page.locator("#unread")).not_to_be_empty()

        await watcher.press("Story")
        now, first = await picture.get_attribute("src"), watcher.posts.first
        await watcher.press("", within=first)
        await expect(picture).to_have_attribute("src", await first.get_attribute("data-picture"))
        await watcher.passes_axe()
        await page.get_by_role("slider").press("ArrowRight")
        await expect(watcher.posts.nth(1)).to_have_attribute("aria-current", "true")
        await watcher.press("Back to now")
        await expect(picture).to_have_attribute("src", now)


async def test_the_gm_overrules_a_roll_from_the_story(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        gm = await visit(game.url, DESKTOP)
        await gm.type(MARCH)
        await expect(gm.panel).to_contain_text("Cylon")
        omens = gm.page.locator("[data-roll='2']")
        await gm.posts.filter(has=omens).get_by_text("Overrule a roll…").click()
        await omens.click()
        await gm.page.get_by_label("Or new faces").fill("6")
        await gm.page.get_by_label("Reason").fill("a <b>cocked</b> die")
        await gm.passes_axe()
        await gm.press("See what would change")
        await gm.press("Confirm", within=gm.answer)
        await expect(gm.page.locator("#posts")).to_contain_text("a <b>cocked</b> die")
        await expect(gm.panel).not_to_contain_text("Cylon")
