"""Scripted play: dice by what they are thrown for, and a campaign that sets Greece alight."""

from bot.store.records import Origin
from bot.table.core.dice import TableDice
from rules.core import Roll

REVOLT = {
    "interception": 1,
    "siege": 6,
    "revolt list": 4,
    "revolt": (3, 5),
    "spread": 6,
    "north": 1,
}
"""Sicyon falls, Orchomenus revolts, the revolt spreads, and the northern states stay."""


def load_dice(monkeypatch, faces):
    """Have each kind of throw show one face every time, or a tuple of faces once."""
    fair, faces = TableDice.roll, dict(faces)

    def roll(self, throw):
        rolled, given = fair(self, throw), faces.get(throw.kind)
        if given is None:
            return rolled
        return Roll(rolled.number, faces.pop(throw.kind) if isinstance(given, tuple) else (given,))

    monkeypatch.setattr(TableDice, "roll", roll)


async def march_on_sicyon(game):
    """Play the first turn of the Theban war: Epaminondas besieges Sicyon, and all others pass."""
    marched = False
    while (sitting := await game.look()).head.step.turn_after == 0:
        if sitting.decision().seat == "thebes" and not marched:
            await game.do("objective sicyon; leader epaminondas; take all; march")
            marched = True
        else:
            await game.do(str(sitting.game.default_action(sitting.state)))


async def arrange(game, change):
    """Change a game's state behind the rules' back, as a step of its own."""
    async with game.referee.sitting(game.gm) as sitting:
        change(sitting.state)
        sitting.state = sitting.game.load(sitting.game.dump(sitting.state))
        sitting.log(Origin.EDIT)
        sitting.run_on()
