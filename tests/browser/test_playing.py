"""A war and a battle, played to their verdicts by tapping the map on a phone."""

import re

import pytest
from playwright.async_api import expect

from bot.app import LIBRARY
from tests.support.hall import UNDRAWN
from tests.support.site import demo

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_war(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", friend=True) as game:
        you = await visit(game.url)
        page, panel = you.page, you.panel
        await you.press("Play as Alliance")
        await expect(page.locator(".hint:visible")).to_contain_text("Tap a lit place")
        await expect(page.locator("#picture")).not_to_have_js_property("naturalWidth", 0)
        assert "cleonae" in await you.lit()
        await you.passes_axe()

        await you.press("Inspect a place")
        await you.tap("sicyon")
        await expect(you.answer).to_contain_text("Held by Sparta")
        await you.answer.locator("[data-control], .rule").first.tap()
        await expect(you.answer).not_to_contain_text("Held by Sparta")

        await you.tap("sicyon")
        await expect(panel).to_contain_text("Sicyon")
        await you.press("Back")
        await you.tap("cleonae", wide=15)
        await you.tap("thebes")
        await you.choose("Advised")
        await you.press("Done")
        await expect(panel).to_contain_text("Cost 400 talents")
        await expect(panel.get_by_text("67%")).to_be_in_viewport()
        await expect(page.locator("#trails .light")).to_have_count(5)
        assert await you.sees("cleonae")
        await expect(page.locator("[data-roll]")).to_have_count(0)
        await you.press("Confirm")
        await expect(page.locator("#posts")).to_contain_text("Cleonae")

        await you.play_on(re.compile("^(Play as|Confirm|Pass|Keep them|Let him)"))
        await expect(panel.get_by_role("link", name="Play another game")).to_be_visible()


async def test_a_battle_from_a_file(visit, tmp_path):
    # The levies are down to one block, and one banner wins.
    text = LIBRARY.find("300-spartans").replace("banners_to_win = 15", "banners_to_win = 1")
    brief = text.replace('name = "levies"', 'name = "levies"\nblocks = 1')
    async with demo(tmp_path, "300-spartans", library=UNDRAWN) as game:
        you = await visit(f"{game.origin}/games")
        page, panel = you.page, you.panel

        async def load(text):
            file = {"name": "own.toml", "mimeType": "text/plain", "buffer": text.encode()}
            await page.get_by_label("Its TOML file").set_input_files(file)
            await you.press("Load and play")

        await load("<b>no scenario")
        await expect(page.get_by_role("alert")).to_be_visible()
        await you.passes_axe()
        await load(brief)

        await you.press("Leadership Any Section")
        await you.tap("D7")
        await you.tap("D8")
        assert await you.lit("chosen") == ["D7", "D8"]
        await you.press("Done")
        assert await you.lit() == ["D7", "D8"]
        await you.tap("D7")
        assert await you.lit() == ["C8", "E7", "E8"]
        await you.passes_axe()
        await you.tap("E7")

        await page.get_by_role("link", name="Games").tap()
        await page.get_by_role("link", name="300 Spartans").first.tap()
        await expect(panel).to_contain_text("D7 → E7")
        assert await you.lit("target") == ["F6", "F7"]
        await you.tap("F7")
        await expect(panel).to_contain_text("Confirming rolls the dice")
        await you.press("Confirm")
        await expect(panel).to_contain_text("The verdict")
        await expect(panel.locator(".verdict")).to_contain_text("Greeks")
