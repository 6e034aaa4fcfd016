"""One Chromium serves every test here, so they share an event loop."""

import os

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.support import chromium
from tests.support.visitor import PHONE, Visitor

_LEAN = ["--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    if not (program := chromium.installed()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_LEAN)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Opens an address with cookies and storage of its own. Any error in a page fails the test."""
    visitors = []

    async def visit(address, screen=PHONE):
        visitors.append(Visitor(await browser.new_page(**screen)))
        await visitors[-1].page.goto(address)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        await visitor.page.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
