"""From a hint to the sandbox and back, on a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.support.hall import UNDRAWN
from tests.support.site import Browser, demo

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_hint_is_tried_in_the_sandbox_and_brought_back(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        you = await visit(game.url)
        page, panel = you.page, you.panel
        await you.press("Hint")
        await expect(you.answer).to_contain_text("The enemy")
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


async def test_a_hint_is_a_sheet_even_if_the_move_has_changed_under_it(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        you = await visit(game.url)
        await you.page.route("**/live", lambda route: route.abort())
        async with Browser(game.url) as other_tab:
            await other_tab.type("/operate Cleonae")
        await you.press("Hint")
        for name in ("Draft 1", "Close the answer"):
            await expect(you.answer.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)


async def test_a_first_question_is_answered_on_a_sheet_too(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        you = await visit(game.url)
        await expect(you.panel.locator("[data-typed]").first).to_be_attached()
        await you.type("/status")
        await expect(you.answer).to_contain_text("Bellicosity")


async def test_all_five_tools_are_in_sight(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        you = await visit(game.url)
        for name in ("Sandbox", "Computer moves"):
            await you.press(name)
        tools = you.page.locator(".sandbox-tools button")
        await expect(tools).to_have_count(5)
        for width in (390, 320):
            await you.page.set_viewport_size({"width": width, "height": 700})
            for tool in await tools.all():
                await expect(tool).to_be_in_viewport(ratio=1)


async def test_a_tab_that_he_comes_back_to_says_that_it_is_out_of_date(visit, tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        you = await visit(game.url)
        for name in ("Sandbox", "Computer moves"):
            await you.press(name)
        async with Browser(game.url) as other_tab:
            await other_tab.type("objective thebes; march")
        await you.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await expect(you.panel.get_by_text("This sandbox is out of date")).to_be_in_viewport()
