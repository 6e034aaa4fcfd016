import os

import pytest
from playwright.async_api import async_playwright

from tests.support import chromium
from tests.support.visitor import PHONE, Visitor


@pytest.fixture
async def visit():
    """Opens an address in a browser of its own. Any error in a page fails the test."""
    if not (program := chromium.installed()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
    visitors = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])

        async def visit(address, screen=PHONE):
            visitors.append(Visitor(await browser.new_page(**screen)))
            await visitors[-1].page.goto(address)
            return visitors[-1]

        yield visit
        await browser.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
