"""From a hint to the sandbox and back, on a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.support.hall import UNDRAWN
from tests.support.site import demo

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_hint_is_tried_in_the_sandbox_and_brought_back(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        you = await visit(game.url)
        page, panel = you.page, you.panel
        await you.press("Hint")
        await expect(page.locator("#note, #said")).to_contain_text("The enemy")
        await you.press("Draft 1")
        await expect(panel.get_by_role("button", name="Confirm")).to_be_visible()

        await you.press("Sandbox")
        await expect(page.locator("h1")).to_have_text("Sandbox · not the real game")
        await you.press("Try it")
        await expect(panel.locator("h2")).to_have_text("Sandbox · Sparta")
        await expect(page.locator("#posts")).to_contain_text("Turn 1")
        await you.passes_axe()
        await you.press("Make it my draft")
        await expect(page).to_have_url(re.compile(r"/play/\d+/$"))
        await expect(panel.get_by_role("button", name="Confirm")).to_be_visible()
