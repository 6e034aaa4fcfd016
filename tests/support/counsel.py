"""Asking for hints and using a sandbox, as a person would."""

from bot.table.commands import catalogue, controls
from bot.table.messages import Select


class Asker:
    """One person, and the last private message that he was sent."""

    def __init__(self, game, caller):
        self.game, self.caller = game, caller

    async def run(self, name, **options):
        command = catalogue.find(self.game.referee.library, name)
        self.message = await self.game.ask(self.caller, command.run, options)
        return self.message.text

    async def use(self, control, *values):
        self.message = await self.game.ask(self.caller, controls.press, control, values)
        return self.message.text

    async def press(self, label):
        if label not in self.labels and "More…" in self.labels:
            await self.press("More…")
        [button] = [button for button in self.message.buttons if button.label == label]
        return await self.use(button.control)

    async def pick(self, words):
        control, option = next(
            (row.control, option)
            for row in self.selects
            for option in row.options
            if words in f"{option.label} {option.detail}"
        )
        return await self.use(control, option.value)

    async def tap_at_random(self, random, never=()):
        """A move is likelier than a tool, so that he gets somewhere."""
        ways = [(b.control,) for b in self.message.buttons if b.label not in never]
        ways += [(s.control, random.choice(s.options).value) for s in self.selects] * 3
        onward = ("Try it", "Move for", "On to")
        ways += [(b.control,) for b in self.message.buttons if b.label.startswith(onward)] * 6
        return await self.use(*random.choice(ways))

    @property
    def labels(self):
        return [button.label for button in self.message.buttons]

    @property
    def selects(self):
        return [row for row in self.message.rows if isinstance(row, Select)]

    @property
    def sandbox(self):
        return self.game.referee.sandboxes.find(self.message.game, self.caller.user)


async def asker(game, seat=None):
    return Asker(game, await game.player(seat) if seat else game.spectator)


def fits_discord(message):
    assert len(message.text) <= 2000
    assert len(message.rows) <= 5
    for row in message.rows:
        assert 0 < len(row.options) <= 25 if isinstance(row, Select) else 0 < len(row) <= 5
    ids = [p.control for r in message.rows for p in ([r] if isinstance(r, Select) else r)]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 80 for each in ids)
