"""Someone at the board page, who taps only what he can see."""

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

_STILL = {"reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True, **_STILL}
DESKTOP = {"viewport": {"width": 1440, "height": 860}, **_STILL}

expect.set_options(timeout=15_000)

_ON_MAP = """([x, y]) => document.elementFromPoint(x, y)?.id === "window" """
_CENTRE = """(area) => {
    const { x, y } = area.dataset;
    const at = new DOMPoint(x, y).matrixTransform(area.getScreenCTM());
    return [at.x, at.y];
}"""


class Visitor:
    def __init__(self, page):
        self.page, self.errors = page, []
        self.panel, self.answer = page.locator("#panel"), page.locator("#answer")
        self.posts = page.locator(".post")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._read_console)

    def _read_console(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def on_phone(self):
        return self.page.viewport_size == PHONE["viewport"]

    async def lit(self, *shades):
        await self.page.wait_for_load_state("domcontentloaded")
        marks = ",".join(f"[data-light={shade}]" for shade in shades or ["lit"])
        return await self.page.locator(marks).evaluate_all("all => all.map(a => a.dataset.place)")

    async def where(self, place):
        return await self.page.locator(f'.area[data-place="{place}"]').evaluate(_CENTRE)

    async def sees(self, place):
        return await self.page.evaluate(_ON_MAP, await self.where(place))

    async def drag_to(self, place):
        """Drag the map until a place is clear of its edges and of what floats on it."""
        box = await self.page.locator("#window").bounding_box()
        grip = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.6
        x, y = await self.where(place)
        await self.page.mouse.move(*grip)
        await self.page.mouse.down()
        await self.page.mouse.move(2 * grip[0] - x, 2 * grip[1] - y)
        await self.page.mouse.up()

    async def tap(self, place, wide=0):
        """Tap a space or hex, missing its middle by `wide` pixels."""
        if not await self.sees(place):
            await self.drag_to(place)
        x, y = await self.where(place)
        finger = self.page.touchscreen.tap if self.on_phone else self.page.mouse.click
        await finger(x + wide, y)
        await self.answered()

    async def press(self, name, within=None):
        button = (within or self.page).get_by_role("button", name=name).first
        await button.wait_for()
        await self.page.wait_for_load_state("domcontentloaded")  # A button shows before it works.
        await (button.tap() if self.on_phone else button.click())
        await self.answered()

    async def choose(self, name):
        """Say what was meant by a tap that could mean several things."""
        await self.press(name, within=self.page.locator("#chooser"))

    async def play_on(self, answers):
        """Press the first of these buttons that is offered, until the game is over."""
        buttons = self.panel.get_by_role("button", name=answers)
        verdict = self.panel.locator(".verdict")
        while True:
            await buttons.or_(verdict).first.wait_for()
            if await verdict.count():
                return
            await self.press(answers, within=self.panel)

    async def type(self, line):
        if self.on_phone:
            await self.press("Type")
        await self.page.get_by_role("combobox", name="Command").fill(line)
        await self.page.keyboard.press("Enter")
        await self.answered()

    async def answered(self):
        await expect(self.page.locator("[aria-busy]")).to_have_count(0)

    async def passes_axe(self):
        results = await Axe().run(
            self.page, options={"preload": False, "resultTypes": ["violations"]}
        )
        assert not results.violations_count, results.generate_report()
