"""Getting about the board by finger, mouse and keyboard."""

from math import dist

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.hall import UNDRAWN
from tests.support.site import demo
from tests.support.visitor import DESKTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def war(tmp_path):
    async with demo(tmp_path, "corinthian-war", "alliance", library=UNDRAWN) as game:
        yield game


async def span(visitor):
    return dist(await visitor.where("thebes"), await visitor.where("sparta"))


async def test_fingers_drag_pinch_and_hold_without_choosing(visit, war):
    you = await visit(war.url)
    screen = await you.page.context.new_cdp_session(you.page)

    async def touch(kind, *fingers):
        points = [{"x": x, "y": y} for x, y in fingers]
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def stroke(starts, ends):
        await touch("touchStart", *starts)
        await touch("touchMove", *ends)
        await touch("touchEnd")

    await you.drag_to("cleonae")
    (x, y), before = await you.where("cleonae"), await span(you)
    await stroke([(x, y)], [(x + 40, y + 30)])
    assert await you.where("cleonae") == pytest.approx([x + 40, y + 30], abs=1)
    await stroke([(x + 10, y + 30), (x + 70, y + 30)], [(x - 20, y + 30), (x + 100, y + 30)])
    assert await span(you) == pytest.approx(2 * before, rel=0.01)
    assert await you.where("cleonae") == pytest.approx([x + 40, y + 30], abs=2)

    await touch("touchStart", (x + 40, y + 30))
    await expect(you.answer).to_contain_text("Held by Sparta")
    await touch("touchEnd")
    await expect(you.panel.get_by_role("button", name="Back")).to_have_count(0)


async def test_the_keyboard_does_all_that_the_mouse_does(visit, war):
    you = await visit(war.url, DESKTOP)
    keys, before = you.page.keyboard, await span(you)
    await you.page.mouse.move(*await you.where("corinth"))
    await expect(you.page.locator("#caption")).to_contain_text("Corinth")
    await you.page.mouse.wheel(0, -100)
    await you.page.get_by_role("application", name="Map").press("+")
    assert await span(you) > 1.6 * before

    await you.panel.get_by_role("button", name="Cleonae").first.focus()
    assert await you.sees("cleonae")
    await keys.press("Enter")
    await expect(you.panel.get_by_role("heading")).to_be_focused()
    await expect(you.page.get_by_role("log")).to_contain_text("Cleonae")

    await you.panel.get_by_role("button", name="March with these").press("Enter")
    await expect(you.panel.get_by_role("button", name="Confirm")).to_be_in_viewport(ratio=1)
    await expect(you.panel.get_by_text("67%")).to_be_in_viewport()

    await keys.type("/insp")
    await expect(you.page.get_by_role("listbox")).to_contain_text("/inspect")
    await keys.press("ArrowDown")
    await keys.press("Enter")
    await keys.type("Corint")
    await keys.press("Enter")
    await expect(you.answer).to_contain_text("Held by the Alliance")
    await keys.press("Escape")
    await expect(you.page.get_by_role("combobox", name="Command")).to_be_focused()

    await you.page.get_by_text("Standing orders", exact=True).press("Enter")
    order = you.page.locator("#orders summary").first
    await order.press("Enter")
    await you.page.locator("[data-order$=never]").first.press("Enter")
    await expect(order).to_contain_text("Let the enemy pass")

    await you.press("The board in words")
    await expect(you.answer).to_contain_text("Pausanias")
    await you.passes_axe()


async def test_the_board_moves_no_more_than_it_must_between_taps(visit, tmp_path):
    async with demo(tmp_path, "first-blood", library=UNDRAWN) as game:
        you = await visit(game.url)
        await you.page.emulate_media(reduced_motion="reduce")
        await you.lit()
        opening = await you.where("D6")
        row = dist(await you.where("B6"), opening) / 2
        await you.press("Order Three Units Center")
        ordered = await you.where("D6")
        assert dist(ordered, opening) < 2 * row
        await you.tap("B6")
        assert await you.where("D6") == pytest.approx(ordered, abs=1)


async def test_the_news_keeps_the_gravest_of_what_the_computer_did(visit, war):
    you = await visit(war.url)
    await you.press("Pass")
    await you.press("Confirm")
    news = you.page.locator("#news")
    await expect(news).to_contain_text("Turn 2", timeout=30_000)
    await expect(news.get_by_text("Sparta takes Argos")).to_be_visible()
