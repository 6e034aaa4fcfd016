"""Keryx, put together: the only place that knows which games there are."""

from os import PathLike
from pathlib import Path

from bot import cli
from bot.chat.client import Keryx
from bot.cli.environment import Settings
from bot.systems.ancients import AncientsSystem
from bot.systems.peloponnesian import PeloponnesianSystem
from bot.table.library import Library

LIBRARY = Library([PeloponnesianSystem, AncientsSystem])


def create_bot(db_path: str | PathLike[str], seed: int | None = None) -> Keryx:
    """An unstarted client, which serves the board page too if `KERYX_PUBLIC_URL` is set.

    `seed` fixes the dice secrets, so it is only for tests and demos.
    """
    return Keryx(Path(db_path), LIBRARY, seed, Settings.read().page)


def main() -> None:
    cli.run(LIBRARY)
